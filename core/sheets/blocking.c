/* Guesses from its pixels which tiles of a find are in a walker's way.
 *
 * What looks solid blocks. Shadows and slivers do not, and of a crown on a narrow foot, such as a
 * tree's, only the foot does. */
#include "stages.h"

/* Below this, a pixel is shadow or glow. */
#define SOLID_ALPHA 192
/* A tile blocks if it has a quarter as many solid pixels as the fullest. */
#define SLIVER 4
#define WIDEST_FOOT_PERCENT 60

typedef struct {
    const MwTileset *tileset;
    const MwColor *background;
    const GArray *tiles;
} Shape;

/* Some solid pixels: their number, and their bounds on a sheet without gutters. */
typedef struct {
    gint64 count;
    MwRect bounds;
} Mass;

/* Both of these pass over the lines above `top`. */
static Mass
weigh_tile(const Shape *shape, MwPoint tile, int top)
{
    const MwTileset *tileset = shape->tileset;
    MwRect area = grid_area(tileset, tile);
    MwPoint corner = {tile.x * area.width, tile.y * area.height};
    Mass mass = {0};

    for (int y = MAX(0, top - corner.y); y < area.height; y++) {
        for (int x = 0; x < area.width; x++) {
            MwColor pixel = grid_pixel(tileset, area.x + x, area.y + y);

            if (pixel.a < SOLID_ALPHA || !detect_is_ink(pixel, shape->background))
                continue;
            mass.count++;
            mass.bounds = mw_rect_union(mass.bounds, (MwRect){corner.x + x, corner.y + y, 1, 1});
        }
    }
    return mass;
}

/* Stores each tile's count, and returns the bounds of all. */
static MwRect
weigh(const Shape *shape, int top, gint64 *counts)
{
    MwRect bounds = {0};

    for (guint i = 0; i < shape->tiles->len; i++) {
        Mass mass = weigh_tile(shape, g_array_index(shape->tiles, MwPoint, i), top);

        counts[i] = mass.count;
        bounds = mw_rect_union(bounds, mass.bounds);
    }
    return bounds;
}

/* The body is tall, and its foot is narrow and lies under the middle third. */
static gboolean
stands_on_foot(MwRect body, MwRect foot, int tile_height)
{
    int off_center = ABS(2 * foot.x + foot.width - 2 * body.x - body.width);

    return body.height > tile_height && 4 * body.height >= 3 * body.width &&
           100 * foot.width <= WIDEST_FOOT_PERCENT * body.width && 3 * off_center <= body.width;
}

Footing *
blocking_guess(const MwTileset *tileset, const MwColor *background, const GArray *tiles)
{
    const Shape shape = {tileset, background, tiles};
    g_autofree gint64 *whole = g_new(gint64, tiles->len);
    g_autofree gint64 *low = g_new(gint64, tiles->len);
    MwRect body = weigh(&shape, 0, whole);
    MwRect foot = weigh(&shape, body.y + body.height - (tileset->tile_height + 1) / 2, low);
    const gint64 *counts = stands_on_foot(body, foot, tileset->tile_height) ? low : whole;
    Footing *footings = g_new(Footing, tiles->len);
    gint64 most = 1;
    int last_row = 0;

    for (guint i = 0; i < tiles->len; i++)
        most = MAX(most, counts[i]);
    for (guint i = 0; i < tiles->len; i++)
        if (SLIVER * counts[i] >= most)
            last_row = MAX(last_row, g_array_index(tiles, MwPoint, i).y);
    for (guint i = 0; i < tiles->len; i++) {
        gboolean is_high = whole[i] && g_array_index(tiles, MwPoint, i).y < last_row;

        footings[i] = SLIVER * counts[i] >= most ? FOOTING_BLOCKS
                      : is_high                  ? FOOTING_OVERHEAD
                                                 : FOOTING_FLAT;
    }
    return footings;
}
