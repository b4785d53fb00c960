/* Reads the drawings that tools/art_shapes.py compiles. */
#pragma once

#include <mapwright/shapes.h>

/* An affine map: a point goes to x * across + y * down + origin. */
typedef struct {
    MwPointF across, down, origin;
} MwAffine;

static inline MwPointF
mw_affine_apply(const MwAffine *map, MwPointF at)
{
    return (MwPointF){at.x * map->across.x + at.y * map->down.x + map->origin.x,
                      at.x * map->across.y + at.y * map->down.y + map->origin.y};
}

/* Returns whether a tile's drawing is one that is never flipped or turned. */
gboolean mw_shape_file_is_upright(GBytes *file, const MwCatalogTile *tile);

/* Gives `draw` the shapes that the file has for a catalog tile. It may change their paths. */
void mw_shape_file_play(GBytes *file, const MwCatalogTile *tile, MwShapeFunc draw, gpointer user);
