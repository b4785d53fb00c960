/* Paints patches: the water, walls and planks that a skin has no terrain for. */
#include "pixels.h"

#include <mapwright/rng.h>

/* Patterns repeat in each cell, and are measured in these parts of it. */
#define UNITS 16
/* How far below its level a liquid wets the ground. */
#define BANK 0.085F

enum {
    OUTSIDE,
    INSIDE,
    ON_BANK,
};

static guint
speck(int x, int y, guint variant, guint count)
{
    return mw_variant_at(x + 97 * (int)variant, y, count);
}

/* The nearest two of some scattered points part the rock into lumps. */
static int
shade_crags(int x, int y)
{
    static const MwPoint lumps[] = {{3, 2}, {11, 4}, {6, 9}, {14, 12}, {1, 13}};
    int least[2] = {G_MAXINT, G_MAXINT};
    int down = 0;

    for (guint i = 0; i < G_N_ELEMENTS(lumps); i++) {
        int dx = (x - lumps[i].x + 3 * UNITS / 2) % UNITS - UNITS / 2;
        int dy = (y - lumps[i].y + 3 * UNITS / 2) % UNITS - UNITS / 2;
        int squared = dx * dx + dy * dy;

        least[1] = MIN(least[1], MAX(least[0], squared));
        down = squared < least[0] ? dx + 2 * dy : down;
        least[0] = MIN(least[0], squared);
    }
    return least[1] - least[0] < 9 ? SHADE_DARK : down < -2 ? SHADE_LIGHT : SHADE_MIDDLE;
}

/* Rows of small arcs, of which some catch the light. */
static int
shade_ripples(const Brush *brush, MwPoint pixel, guint variant)
{
    int row = pixel.y * 4 / brush->height;
    int x = (pixel.x * UNITS / brush->width + 5 * row) % UNITS;
    int crest = (2 * row + 1) * brush->height / 8 - (x % 8 == 1 || x % 8 == 2);

    if (pixel.y != crest || x % 8 > 4)
        return SHADE_MIDDLE;

    guint lot = speck(x / 8, row, variant, 5);

    return lot == 0 ? SHADE_LIGHT : lot < 3 ? SHADE_DARK : SHADE_MIDDLE;
}

static int
shade_at(const Brush *brush, MwPoint pixel, guint variant)
{
    int x = pixel.x * UNITS / brush->width;
    int y = pixel.y * UNITS / brush->height;
    /* A line is one pixel thick at any size. */
    gboolean starts_x = !pixel.x || (pixel.x - 1) * UNITS / brush->width != x;
    gboolean starts_y = !pixel.y || (pixel.y - 1) * UNITS / brush->height != y;
    int across = brush->turned ? x : y;

    switch (brush->style.pattern) {
    case PATTERN_RIPPLES:
        return shade_ripples(brush, pixel, variant);
    case PATTERN_BRICKS:
        if ((starts_y && y % 4 == 0) || (starts_x && (x + y / 4 * 4) % 8 == 2))
            return SHADE_DARK;
        return speck((x + 6 + y / 4 * 4) % UNITS / 8, y / 4, 0, 3) ? SHADE_MIDDLE : SHADE_LIGHT;
    case PATTERN_PLANKS:
        if ((brush->turned ? starts_x : starts_y) && across % 4 == 0)
            return SHADE_DARK;
        return across / 4 % 2 ? SHADE_MIDDLE : SHADE_LIGHT;
    case PATTERN_FURROWS:
        if (y % 4 == 3)
            return SHADE_DARK;
        return (y % 4 == 1 ? x % 4 != 3 : x % 4 == 1) ? SHADE_LIGHT : SHADE_MIDDLE;
    case PATTERN_CRAGS:
        return shade_crags(x, y);
    default:
        return !speck(x, y, variant, 14) ? SHADE_LIGHT : SHADE_MIDDLE;
    }
}

/* The weights of a cell's neighbours in a quadratic B-spline. */
static void
weigh(int pixel, int side, float weights[3])
{
    float t = ((float)pixel + 0.5F) / (float)side;

    weights[0] = (1 - t) * (1 - t) / 2;
    weights[2] = t * t / 2;
    weights[1] = 1 - weights[0] - weights[2];
}

/* `inside` has a byte for each pixel, with a margin of two all round. */
static void
shape_round(const Brush *brush, guint neighbours, guint8 *inside)
{
    /* A cell with nothing beside it needs a low level to be a pool at all. */
    float level = neighbours & 0252 ? (float)brush->style.level / 100 : 0.4F;
    gboolean has_bank = brush->style.pattern == PATTERN_RIPPLES && !brush->is_shadow;

    for (int y = -2; y < brush->height + 2; y++) {
        float down[3];
        float columns[3] = {0};

        weigh(y, brush->height, down);
        for (int i = 0; i < 9; i++)
            columns[i % 3] += (float)(neighbours >> i & 1) * down[i / 3];
        for (int x = -2; x < brush->width + 2; x++) {
            float across[3];

            weigh(x, brush->width, across);

            float height = columns[0] * across[0] + columns[1] * across[1] + columns[2] * across[2];

            *inside++ = height > level                      ? INSIDE
                        : has_bank && height > level - BANK ? ON_BANK
                                                            : OUTSIDE;
        }
    }
}

static int
cell_along(int pixel, int side)
{
    return pixel < 0 ? -1 : pixel >= side;
}

/* The cells, shrunk by the inset or grown by a negative one. */
static void
shape_square(const Brush *brush, guint neighbours, guint8 *inside)
{
    int dx = brush->style.inset * brush->width / UNITS;
    int dy = brush->style.inset * brush->height / UNITS;

    for (int y = -2; y < brush->height + 2; y++) {
        int top = cell_along(y - dy, brush->height);
        int bottom = cell_along(y + dy, brush->height);

        for (int x = -2; x < brush->width + 2; x++) {
            int left = cell_along(x - dx, brush->width);
            int right = cell_along(x + dx, brush->width);
            guint near = patch_bit(left, top) | patch_bit(right, top) | patch_bit(left, bottom) |
                         patch_bit(right, bottom);

            *inside++ = dx < 0 ? (neighbours & near) != 0 : (neighbours & near) == near;
        }
    }
}

static MwColor
color_at(const Brush *brush, MwPoint at, const guint8 *inside, guint variant)
{
    int stride = brush->width + 4;
    const MwColor *colors = brush->style.colors;
    const MwImage *texture = brush->texture;
    gboolean is_sunk = brush->style.pattern == PATTERN_RIPPLES;

    if (brush->is_shadow)
        return (MwColor){8, 20, 60, 90};
    if (*inside == ON_BANK)
        return (MwColor){70, 40, 20, 56};
    if (!(inside[-1] & inside[1] & inside[-stride] & inside[stride] & INSIDE))
        return colors[SHADE_RIM];
    /* Light comes from the north-west. */
    if (brush->style.pattern == PATTERN_FURROWS)
        return colors[shade_at(brush, at, variant)];
    if (!(inside[-2] & inside[-2 * stride] & INSIDE))
        return colors[is_sunk ? SHADE_DARK : SHADE_LIGHT];
    if (!(inside[2] & inside[2 * stride] & INSIDE))
        return colors[is_sunk ? SHADE_LIGHT : SHADE_DARK];
    if (texture)
        return texture->pixels[at.y * texture->height / brush->height * texture->width +
                               at.x * texture->width / brush->width];
    return colors[shade_at(brush, at, variant)];
}

static MwImage *
fill(const Brush *brush, const guint8 *inside, guint variant)
{
    MwRect all = {0, 0, brush->width, brush->height};
    MwImage *image = NULL;

    MW_FOR_CELLS (at, all) {
        const guint8 *here = &inside[(at.y + 2) * (all.width + 4) + at.x + 2];

        if (*here && (image || (image = mw_image_new(all.width, all.height, NULL))))
            image->pixels[at.y * all.width + at.x] = color_at(brush, at, here, variant);
    }
    return image;
}

MwImage *
mw_patch_paint(const Brush *brush, guint neighbours, guint variant)
{
    g_autofree guint8 *inside = g_malloc0((gsize)(brush->width + 4) * (brush->height + 4));

    (brush->style.level ? shape_round : shape_square)(brush, neighbours, inside);
    return fill(brush, inside, variant);
}

MwImage *
mw_patch_paint_box(const Brush *brush, MwRect box)
{
    MwRect all = {-2, -2, brush->width + 4, brush->height + 4};
    MwRect pixels = {box.x * brush->width / UNITS, box.y * brush->height / UNITS,
                     box.width * brush->width / UNITS, box.height * brush->height / UNITS};
    g_autofree guint8 *inside = g_malloc0((gsize)all.width * all.height);

    MW_FOR_CELLS (at, all)
        inside[(at.y + 2) * all.width + at.x + 2] = mw_rect_contains(pixels, at);
    return fill(brush, inside, 0);
}
