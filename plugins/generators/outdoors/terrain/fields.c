/* Curves, and fields with a value for each cell. Nothing here needs more than a square root, so
 * every machine gets the same results. */
#include "terrain.h"

#define BINS 1024

static void
set_heading(Walker *walker, float dx, float dy)
{
    float length = sqrtf(dx * dx + dy * dy);

    walker->dx = length > 0 ? dx / length : 1;
    walker->dy = length > 0 ? dy / length : 0;
}

Walker
walker_new(MwRng *rng, float x, float y)
{
    Walker walker = {x, y};
    float dx = draw_between(rng, -1, 1);
    float dy = draw_between(rng, -1, 1);

    set_heading(&walker, dx, dy);
    return walker;
}

void
walker_step(Walker *walker, float turn, float length)
{
    set_heading(walker, walker->dx - turn * walker->dy, walker->dy + turn * walker->dx);
    walker->x += length * walker->dx;
    walker->y += length * walker->dy;
}

float *
field_noise(Terrain *terrain, float coarsest, float finest)
{
    MwRect bounds = terrain->land->bounds;
    int octaves = 1;

    while (coarsest / (float)(1 << octaves) >= finest)
        octaves++;
    return mw_noise_new(&terrain->rng, bounds.width, bounds.height, coarsest, octaves);
}

float
field_quantile(const float *values, gsize count, double below)
{
    guint histogram[BINS + 1] = {0};
    float low = G_MAXFLOAT;
    float high = -G_MAXFLOAT;

    for (gsize i = 0; i < count; i++) {
        low = MIN(low, values[i]);
        high = MAX(high, values[i]);
    }
    if (below < 0.5 || count == 0)
        return count ? low : 0;
    if (below > (double)count - 0.5 || high - low < 0.001F)
        return 2 * below > (double)count ? high + 0.001F : low;

    float scale = BINS / (high - low);
    int bin = 0;

    for (gsize i = 0; i < count; i++)
        histogram[(int)((values[i] - low) * scale)]++;
    for (; below > histogram[bin]; bin++)
        below -= histogram[bin];
    return low + ((float)bin + (float)(below / histogram[bin])) / scale;
}

void
field_raise_cone(const Land *land, float *field, const Walker *at, float radius, float peak,
                 float foot)
{
    int left = MAX(0, (int)(at->x - radius + 0.5F));
    int right = MIN(land->bounds.width, (int)(at->x + radius + 0.5F));
    int top = MAX(0, (int)(at->y - radius + 0.5F));
    int bottom = MIN(land->bounds.height, (int)(at->y + radius + 0.5F));
    float slope = (peak - foot) / radius;

    for (int y = top; y < bottom; y++) {
        float *row = field + (gsize)y * land->bounds.width;
        float dy = (float)y + 0.5F - at->y;

        for (int x = left; x < right; x++) {
            float dx = (float)x + 0.5F - at->x;
            float value = peak - slope * sqrtf(dx * dx + dy * dy);

            row[x] = value > foot && value > row[x] ? value : row[x];
        }
    }
}
