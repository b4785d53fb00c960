/* Scenes whose cells are diamonds or hexes. Pixels are the picture's. */
#pragma once

#include "../scene.h"

/* Of a built-in wall, as a share of a diamond's height. */
#define WALL_HEIGHT 0.45

/* cells.c */

/* Returns the pixel of a point of the map's own plane, which mw_projection_origin() measures in. */
MwPointF mw_plane_pixel(const MwScene *scene, MwVertex at);

MwPointF mw_cell_center(const MwScene *scene, MwPoint cell);
MwRectF mw_cell_box(const MwScene *scene, MwPoint cell);

/* Stores a cell's corners, and returns how many there are. Side i runs from corner i to the next.
 */
int mw_cell_corners(const MwScene *scene, MwPoint cell, MwPointF corners[MW_MAX_SIDES]);

/* Adds a cell's outline to a path, about `inset` pixels inside its edge. */
void mw_cell_trace(const MwScene *scene, GArray *path, MwPoint cell, double inset);

/* Returns a new array of MwPoint, in the order of drawing: the map's cells that may lie within
 * `reach` of some pixels. */
GArray *mw_cells_near(const MwScene *scene, MwRect pixels, double reach);

/* Returns a rectangle that holds the cells in and next to some pixels. */
MwRect mw_cells_around(const MwScene *scene, MwRect pixels);

/* tiles.c */

/* Sets the scene's `stances`, its `reach`, which is in squares, and what tiles it has. */
void mw_projected_tiles_survey(MwScene *scene);

/* Draws one layer. A `placer`, which may be NULL, can leave tiles out but not move them. */
void mw_projected_layer_add(const MwScene *scene, const TileLayer *layer, const Area *area,
                            const Placer *placer);

/* Draws all the layers that lie under the fog, or all above it. */
void mw_projected_tiles_add(const MwScene *scene, const Area *area, gboolean above_fog);

/* built-in.c */

/* Draws a built-in tile or a glyph on a cell, whose box is moved by the layer's offset. */
void mw_projected_built_in_add(const MwScene *scene, const TileLayer *layer, const Area *area,
                               MwPoint at, MwCell cell, MwRectF box);

/* fog.c: for a map that has a stage. The first comes before the tiles, and the second after. */

void mw_projected_fog_add_under(const MwScene *scene, const Area *area);
void mw_projected_fog_add_over(const MwScene *scene, const Area *area);

/* overlays.c */

void mw_projected_grid_add(const MwScene *scene, const Area *area, MwDrawLayer layer,
                           MwColor color);
void mw_projected_regions_add(const MwScene *scene, const Area *area);
