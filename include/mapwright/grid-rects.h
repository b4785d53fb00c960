/* The filled cells of a grid as rectangles. */
#pragma once

#include <mapwright/grid.h>

G_BEGIN_DECLS

/* Returns a new array of MwRect that cover just the filled cells, without overlap. It stops at one
 * more than `most`. */
GArray *mw_grid_rects(const MwGrid *grid, guint most);

G_END_DECLS
