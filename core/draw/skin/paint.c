/* Paints patches: the water, walls and planks that a skin has no terrain for. */
#include "pixels.h"

#include <mapwright/rng.h>

/* Patterns repeat in each cell, and are measured in these parts of it. */
#define UNITS 16
/* How far below its level a liquid wets the ground. */
#define BANK 0.085F
#define WET_GROUND ((MwColor){70, 40, 20, 56})
#define SHADOW ((MwColor){8, 20, 60, 90})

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
    if (brush->style.pattern == PATTERN_RIPPLES)
        return shade_ripples(brush, pixel, variant);

    int x = pixel.x * UNITS / brush->width;
    int y = pixel.y * UNITS / brush->height;
    /* A line is one pixel thick at any size. */
    gboolean starts_x = pixel.x * UNITS - x * brush->width < UNITS;
    gboolean starts_y = pixel.y * UNITS - y * brush->height < UNITS;
    int across = brush->turned ? x : y;

    switch (brush->style.pattern) {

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

/* Returns the height of a quadratic B-spline over three cells, at `t` across the middle one. */
static float
spline(const float cells[3], float t)
{
    return (cells[0] + cells[1]) / 2 +
           t * (cells[1] - cells[0] + t * ((cells[0] + cells[2]) / 2 - cells[1]));
}

/* `inside` has a byte for each pixel, with a margin of two all round. */
static void
shape_round(const Brush *brush, guint neighbours, guint8 *inside)
{
    /* A cell with nothing beside it needs a low level to be a pool at all. */
    float level = neighbours & 0252 ? (float)brush->style.level / 100 : 0.4F;
    gboolean has_bank = brush->style.pattern == PATTERN_RIPPLES && !brush->is_shadow;
    float bank = has_bank ? level - BANK : level;
    int stride = brush->width + 4;
    float step = 1 / (float)brush->width;
    float columns[3][3];

    for (int i = 0; i < 9; i++)
        columns[i % 3][i / 3] = (float)(neighbours >> i & 1);
    for (int y = -2; y < brush->height + 2; y++, inside += stride) {
        float t = ((float)y + 0.5F) / (float)brush->height;
        const float row[] = {spline(columns[0], t), spline(columns[1], t), spline(columns[2], t)};

        for (int x = 0; x < stride; x++) {
            float height = spline(row, ((float)x - 1.5F) * step);

            inside[x] = ON_BANK * (height > bank) - (height > level);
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

MwImage *
mw_patch_paint_pattern(const Brush *brush)
{
    MwImage *image = mw_image_new(brush->width, brush->height, NULL);
    MwRect all = {0, 0, brush->width, brush->height};

    MW_FOR_CELLS (at, all)
        image->pixels[at.y * all.width + at.x] =
            brush->is_shadow ? SHADOW : brush->style.colors[shade_at(brush, at, 0)];
    return image;
}

/* Returns the shade of a pixel at or near the edge, or -1. Light comes from the north-west. */
static int
shade_edge(const Brush *brush, const guint8 *inside)
{
    gssize stride = brush->width + 4;
    gboolean is_sunk = brush->style.pattern == PATTERN_RIPPLES;

    if (!(inside[-1] & inside[1] & inside[-stride] & inside[stride] & INSIDE))
        return SHADE_RIM;
    if (brush->is_flat || brush->style.pattern == PATTERN_FURROWS)
        return -1;
    if (!(inside[-2] & inside[-2 * stride] & INSIDE))
        return is_sunk ? SHADE_DARK : SHADE_LIGHT;
    if (!(inside[2] & inside[2 * stride] & INSIDE))
        return is_sunk ? SHADE_LIGHT : SHADE_DARK;
    return -1;
}

static MwImage *
fill(const Brush *brush, const guint8 *inside, guint variant)
{
    g_autoptr(MwImage) image = mw_image_new(brush->width, brush->height, NULL);
    const MwColor *texture = brush->texture && !variant ? brush->texture->pixels : NULL;
    const Brush local = *brush;
    MwColor *pixels = image->pixels;
    guint any = 0;

    for (int y = 0; y < local.height; y++, pixels += local.width) {
        const guint8 *row = &inside[(y + 2) * (local.width + 4) + 2];

        for (int x = 0; x < local.width; x++) {
            if (!row[x])
                continue;

            int shade = row[x] == ON_BANK || local.is_shadow ? -1 : shade_edge(&local, &row[x]);

            if (row[x] == ON_BANK)
                pixels[x] = WET_GROUND;
            else if (shade < 0 && texture)
                pixels[x] = texture[y * local.width + x];
            else
                pixels[x] =
                    local.style
                        .colors[shade < 0 ? shade_at(brush, (MwPoint){x, y}, variant) : shade];
            any = 1;
        }
    }
    return any ? g_steal_pointer(&image) : NULL;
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

static float
ease(int pixel, int side)
{
    float t = CLAMP(((float)pixel + 0.5F) / (float)side, 0, 1);

    return t * t * (3 - 2 * t);
}

MwImage *
mw_patch_paint_corners(const Brush *brush, guint corners)
{
    MwRect all = {-2, -2, brush->width + 4, brush->height + 4};
    g_autofree guint8 *inside = g_malloc0((gsize)all.width * all.height);

    MW_FOR_CELLS (at, all) {
        float u = ease(at.x, brush->width);
        float v = ease(at.y, brush->height);
        float top = (float)(corners & 1) * u + (float)(corners >> 3 & 1) * (1 - u);
        float bottom = (float)(corners >> 1 & 1) * u + (float)(corners >> 2 & 1) * (1 - u);

        inside[(at.y + 2) * all.width + at.x + 2] = top * (1 - v) + bottom * v > 0.45F;
    }
    return fill(brush, inside, 0);
}
