/* Between cells and the pixels that Tiled places objects in. */
#include "feature-layers.h"

#include <math.h>

#define STEPS_IN_A_CELL 1000

/* Every other row or column is moved by half a cell. The projection takes the middle way, so the
 * centre of each cell falls in that cell. */
static void
stagger(Projection *projection, gboolean columns, double side)
{
    double *along = columns ? &projection->pitch.x : &projection->pitch.y;
    double tile = *along;

    *along = (tile + CLAMP(side, 0, MW_MAX_TILE_SIDE)) / 2;
    projection->origin = columns ? (MwVertex){(tile - *along) / 2, projection->pitch.y / 4}
                                 : (MwVertex){projection->pitch.x / 4, (tile - *along) / 2};
}

Projection
tiled_projection(const MwMap *map, JsonObject *header)
{
    gboolean isometric = g_strcmp0(map->orientation, "isometric") == 0;
    gboolean hexagonal = g_strcmp0(map->orientation, "hexagonal") == 0;
    Projection projection = {
        .pitch = {isometric ? map->tile_height : map->tile_width, map->tile_height},
        .isometric = isometric,
        .tile_width = map->tile_width,
        .tile_height = map->tile_height,
    };

    if (hexagonal || g_strcmp0(map->orientation, "staggered") == 0)
        stagger(&projection, g_strcmp0(mw_json_peek_string(header, "staggeraxis"), "x") == 0,
                hexagonal ? mw_json_peek_number(header, "hexsidelength", 0) : 0);
    return projection;
}

MwVertex
tiled_to_pixels(const Projection *projection, MwVertex cells)
{
    return (MwVertex){projection->origin.x + cells.x * projection->pitch.x,
                      projection->origin.y + cells.y * projection->pitch.y};
}

/* Adding 0 turns a negative zero into a plain one. */
static double
round_finely(double cells)
{
    return round(cells * STEPS_IN_A_CELL) / STEPS_IN_A_CELL + 0.0;
}

MwVertex
tiled_to_cells(const Projection *projection, MwVertex pixels)
{
    return (MwVertex){round_finely((pixels.x - projection->origin.x) / projection->pitch.x),
                      round_finely((pixels.y - projection->origin.y) / projection->pitch.y)};
}

MwVertex
tiled_layer_offset(const Projection *projection, const MwLayer *layer)
{
    double across = layer->offset_x * projection->tile_height / projection->tile_width;

    return projection->isometric ? (MwVertex){layer->offset_y + across, layer->offset_y - across}
                                 : (MwVertex){layer->offset_x, layer->offset_y};
}
