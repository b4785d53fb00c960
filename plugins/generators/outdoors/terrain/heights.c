/* The height of the ground, and the level of the sea. */
#include "terrain.h"

/* At this `falloff` the continent's shore has its usual slope. */
#define FULL_FALLOFF 0.7F
/* Of the water. */
#define DEEP_SHARE 0.45
#define DEEP_SHARE_OF_OCEAN 0.6
/* A sea border sinks the land across this share of the side, or it would cut it off straight. */
#define SHELF 0.08F
#define TRIES_FOR_THE_SEA 3
#define NEAR_ENOUGH 0.008

static void
lower_by(Terrain *terrain, float level)
{
    for (gsize i = 0, area = land_area(terrain->land); i < area; i++)
        terrain->height[i] -= level;
}

static void
level_to_share(Terrain *terrain, double water)
{
    gsize area = land_area(terrain->land);

    lower_by(terrain, field_quantile(terrain->height, area, water * (double)area));
}

/* Open country slopes one way, so that its water gathers and its rivers run long. */
static void
tilt(Terrain *terrain, float fall)
{
    MwRect bounds = terrain->land->bounds;
    Walker down = walker_new(&terrain->rng, 0, 0);
    float slope =
        fall * draw_between(&terrain->rng, 0, 1) / (float)MAX(bounds.width, bounds.height);
    float *row = terrain->height;

    for (int y = 0; y < bounds.height; y++, row += bounds.width)
        for (int x = 0; x < bounds.width; x++)
            row[x] += slope * (down.dx * (float)x + down.dy * (float)y);
}

static void
sink_border(Terrain *terrain, float depth)
{
    const Land *land = terrain->land;
    float shelf =
        (float)terrain->sea_margin + SHELF * (float)MIN(land->bounds.width, land->bounds.height);
    float *height = terrain->height;

    MW_FOR_CELLS (at, land->bounds) {
        float out = MAX(0, 1 - (float)land_margin(land, at) / shelf);

        *height++ -= depth * out * out;
    }
}

void
heights_raise(Terrain *terrain)
{
    const Land *land = terrain->land;
    float weight = (float)mw_job_number(land->job, "falloff") / FULL_FALLOFF;
    float shaped = MIN(weight, 1);
    float feature = terrain->feature;
    float relief = MIN(feature, (float)land->side / 5);
    g_autofree float *crags = field_noise(terrain, MAX(feature / 2.6F, 2.5F), 1.5F);
    /* Some coasts are ragged, and some smooth. */
    g_autofree float *ragged = field_noise(terrain, 2 * feature, 2 * feature);
    float *height = terrain->height =
        field_noise(terrain, feature * (1.4F - 0.2F * shaped), feature / 2.5F);

    for (gsize i = 0, area = land_area(land); i < area; i++)
        height[i] = relief * ((1.6F - 0.4F * shaped) * height[i] +
                              (0.3F + shaped * 0.8F * ragged[i]) * (crags[i] - 0.5F));
    if (weight > 0)
        continent_raise(terrain, weight);
    if (shaped < 1)
        tilt(terrain, 1.1F * relief * (1 - shaped));
    if (terrain->sea_margin)
        sink_border(terrain, relief * (1.8F - shaped));
    level_to_share(terrain, mw_job_number(land->job, "water"));
}

void
heights_add_uplift(Terrain *terrain)
{
    const Land *land = terrain->land;
    gsize width = land->bounds.width;
    gsize area = land_area(land);
    float *height = terrain->height;
    float rise = 0.3F * MIN(terrain->feature, (float)land->side / 5);

    for (gsize i = 0; i < area; i++)
        height[i] += rise * terrain->uplift[i] * terrain->uplift[i];
    /* With each cell as high as the highest of four, land is two cells wide at any sea level, as
     * the coast pieces need. Widening the water instead would wear every cape away. */
    for (gsize row = 0; row < area; row += width)
        for (gsize i = row; i + 1 < row + width; i++)
            height[i] = MAX(height[i], height[i + 1]);
    for (gsize i = 0; i + width < area; i++)
        height[i] = MAX(height[i], height[i + width]);
    level_to_share(terrain, mw_job_number(land->job, "water"));
}

double
heights_flood(Terrain *terrain)
{
    Land *land = terrain->land;
    Cell *cells = land->cells;
    const float *height = terrain->height;

    for (gsize i = 0, area = land_area(land); i < area; i++)
        cells[i].biome = height[i] < 0 ? WATER : GRASS;
    for (MwDirection side = MW_NORTH; side <= MW_WEST; side++)
        for (int inward = 0; inward < terrain->sea_margin; inward++)
            for (int along = 0; along < land_side_length(land, side); along++)
                land_at(land, land_border_cell(land, side, along, inward))->biome = WATER;
    return (double)coast_shape(land, terrain->sea_margin, land->side < 30 ? 4 : 6) /
           (double)land_area(land);
}

void
heights_settle_sea(Terrain *terrain)
{
    double wanted = mw_job_number(terrain->land->job, "water");
    double asked = wanted;

    for (int tries = 1;; tries++) {
        level_to_share(terrain, asked);

        double excess = heights_flood(terrain) - wanted;

        if (tries == TRIES_FOR_THE_SEA || fabs(excess) < NEAR_ENOUGH)
            return;
        asked -= excess;
    }
}

void
heights_mark_depths(Terrain *terrain)
{
    Land *land = terrain->land;
    gsize area = land_area(land);
    double share = terrain->sea_margin ? DEEP_SHARE_OF_OCEAN : DEEP_SHARE;
    float deep = field_quantile(terrain->height, area,
                                share * mw_job_number(land->job, "water") * (double)area);

    for (gsize i = 0; i < area; i++)
        if (terrain->height[i] < deep && is_water(&land->cells[i]))
            land->cells[i].biome = DEEP_WATER;
}
