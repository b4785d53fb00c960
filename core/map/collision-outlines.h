/* The outlines of objects and of tiles' shapes, in the pixels of mapwright/projection.h. They lie
 * where Tiled draws them. */
#pragma once

#include <mapwright/projection.h>

typedef struct {
    /* Of MwVertex. */
    GArray *points;
    gboolean closed;
} MwOutline;

/* Returns a new empty array of MwOutline. */
GArray *mw_outlines_new(void);

/* Returns the points, which the array owns, of a new outline at its end. */
GArray *mw_outlines_add(GArray *outlines, gboolean closed);

/* Convert between the coordinates of a layer's objects and pixels. */
MwVertex mw_layer_to_pixels(const MwMap *map, const MwLayer *layer, MwVertex at);
MwVertex mw_pixels_to_layer(const MwMap *map, const MwLayer *layer, MwVertex pixel);

/* Returns whether a tile, whose `info` may be NULL, has a solid shape that is more than a point. */
gboolean mw_tile_has_shapes(const MwTileInfo *info);

/* Adds an object's outline. For a tile object that is its box, or `by_shapes` its tile's shapes. */
void mw_outline_object(GArray *outlines, const MwMap *map, const MwLayer *layer,
                       const MwObject *object, gboolean by_shapes);

/* Adds the shapes of a tile that lies on a cell. */
void mw_outline_tile(GArray *outlines, const MwMap *map, MwCell cell, MwPoint at);
