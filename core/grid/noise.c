#include <mapwright/noise-window.h>
#include <mapwright/noise.h>

static float
draw_fraction(MwRng *rng)
{
    return (float)(mw_rng_next(rng) >> 40) / (float)(1 << 24);
}

/* A place between two lines of the lattice. */
typedef struct {
    int line;
    float weight;
} Between;

static Between
locate(int cell, float period, float shift)
{
    float place = (float)cell / period + shift;
    float part = place - (float)(int)place;

    return (Between){(int)place, part * part * (3 - 2 * part)};
}

/* Draws the next line of the lattice, and spreads it over a row of cells. */
static void
draw_line(MwRng *rng, const Between *columns, int width, float *row)
{
    float left = draw_fraction(rng);
    float right = draw_fraction(rng);

    for (int x = 0, line = columns[0].line; x < width; x++) {
        for (; line < columns[x].line; line++) {
            left = right;
            right = draw_fraction(rng);
        }
        row[x] = left + (right - left) * columns[x].weight;
    }
}

/* Adds a row that lies between the two lines in `rows`. */
static void
add_row(float *field, const float *rows, int width, Between row, float strength)
{
    const float *above = rows + row.line % 2 * width;
    const float *below = rows + (row.line + 1) % 2 * width;

    for (int x = 0; x < width; x++)
        field[x] += strength * (above[x] + (below[x] - above[x]) * row.weight);
}

static void
add_octave(MwRng *rng, float *field, int width, int height, float period, float strength)
{
    g_autofree Between *columns = g_new(Between, width);
    g_autofree float *rows = g_new(float, 2 * (gsize)width);
    /* Shifted, so that the octaves' lattices do not line up. */
    float shift_x = draw_fraction(rng);
    float shift_y = draw_fraction(rng);

    for (int x = 0; x < width; x++)
        columns[x] = locate(x, period, shift_x);
    for (int y = 0, drawn = 0; y < height; y++, field += width) {
        Between row = locate(y, period, shift_y);

        for (; drawn < row.line + 2; drawn++)
            draw_line(rng, columns, width, rows + drawn % 2 * width);
        add_row(field, rows, width, row, strength);
    }
}

float *
mw_noise_new(MwRng *rng, int width, int height, float feature, int octaves)
{
    float *field = g_new0(float, (gsize)width *height);

    for (int i = 0; i < octaves; i++)
        add_octave(rng, field, width, height, MAX(feature / (float)(1 << i), 1),
                   1 / (float)(1 << i));
    mw_noise_stretch(field, (gsize)width * height);
    return field;
}

/* Spreads a line of the endless lattice over a row of cells. */
static void
draw_line_at(guint64 seed, int line, const Between *columns, int width, float *row)
{
    MwRng rng = {seed + ((guint64)line << 32)};

    /* Each line has a stream of its own, and each point its place in that. */
    rng.state = mw_rng_next(&rng);
    for (int skipped = 0; skipped < columns[0].line; skipped++)
        mw_rng_next(&rng);
    draw_line(&rng, columns, width, row);
}

float *
mw_noise_new_window(guint64 seed, MwRect window, float feature, int octaves)
{
    gsize width = window.width;
    float *field = g_new0(float, width *window.height);
    g_autofree Between *columns = g_new0(Between, width);
    g_autofree float *rows = g_new0(float, 2 * width);
    MwRng rng = {seed};
    float strength = 1 / (2 - 2 / (float)(1 << octaves));

    for (int octave = 0; octave < octaves; octave++, strength /= 2) {
        float period = MAX(feature / (float)(1 << octave), 1);
        /* Each cell is taken at its middle, so that a window at another scale agrees too. */
        float shift_x = draw_fraction(&rng) + 0.5F / period;
        float shift_y = draw_fraction(&rng) + 0.5F / period;
        guint64 lattice = mw_rng_next(&rng);

        for (int x = 0; x < window.width; x++)
            columns[x] = locate(window.x + x, period, shift_x);
        for (int y = 0, drawn = locate(window.y, period, shift_y).line; y < window.height; y++) {
            Between row = locate(window.y + y, period, shift_y);

            for (; drawn < row.line + 2; drawn++)
                draw_line_at(lattice, drawn, columns, window.width, rows + drawn % 2 * width);
            add_row(field + y * width, rows, window.width, row, strength);
        }
    }
    return field;
}

void
mw_noise_stretch(float *field, gsize count)
{
    float low = G_MAXFLOAT;
    float high = -G_MAXFLOAT;

    for (gsize i = 0; i < count; i++) {
        low = MIN(low, field[i]);
        high = MAX(high, field[i]);
    }
    for (gsize i = 0; i < count; i++)
        field[i] = high > low ? (field[i] - low) / (high - low) : 0.5F;
}
