/* How a map's cells lie on the plane: where each is drawn. The
 * pixels are those of Tiled's renderers, at the map's own tile size. */
#pragma once

#include <mapwright/map.h>
#include <mapwright/neighbours.h>

G_BEGIN_DECLS

MwProjection mw_map_projection(const MwMap *map);

/* Sets the map's orientation, its stagger and its tile size. */
void mw_map_set_projection(MwMap *map, const MwProjection *projection);

/* Returns a new object as the protocol has it, or NULL for a square map. */
JsonObject *mw_projection_to_json(const MwProjection *projection);

/* Reads such an object, which may be NULL. Sizes that it lacks are those of diamonds twice as wide
 * as high, or of regular hexes. */
MwProjection mw_projection_from_json(JsonObject *object);

/* Returns the top left pixel of the box around a cell. The top corner of an isometric map's first
 * cell is at 0,0; Tiled moves all of it right by half a tile for each of the map's rows. */
MwVertex mw_projection_origin(const MwProjection *projection, MwPoint cell);

/* Returns the pixel at the middle of a cell. */
MwVertex mw_projection_middle(const MwProjection *projection, MwPoint cell);

/* Stores a cell's corners, and returns how many there are. Side i runs from corner i to the next.
 */
int mw_projection_outline(const MwProjection *projection, MwPoint cell,
                          MwVertex corners[MW_MAX_SIDES]);

/* Returns the cell that holds a pixel. */
MwPoint mw_projection_cell_at(const MwProjection *projection, MwVertex pixel);

/* Returns where a cell's middle is among the `points` of features. A staggered map's moved rows or
 * columns lie a quarter of a cell past the square grid's, and the others as far before it. */
MwVertex mw_projection_line_middle(const MwProjection *projection, MwPoint cell);

/* Returns such a point in axial coordinates, with a cell's middle half a cell past its own. */
MwVertex mw_projection_line_to_axial(const MwProjection *projection, MwVertex point);

/* Returns the pixel at such a point. */
MwVertex mw_projection_line_to_pixel(const MwProjection *projection, MwVertex point);

G_END_DECLS
