/* What the renderers share for drawing isometric, staggered and hexagonal maps: the order of cells,
 * and how square art is fitted to them. Pixels are those of mw_projection_origin(). */
#pragma once

#include <mapwright/display-list.h>
#include <mapwright/projection.h>

G_BEGIN_DECLS

/* The flip bit that only a hex has. On one, MW_CELL_FLIP_DIAGONAL is a turn of 60 degrees. */
#define MW_CELL_TURN_120 0x10000000U

/* Return the box round one cell, and round some that are not none. */
MwRectF mw_projection_box(const MwProjection *projection, MwPoint cell);
MwRectF mw_projection_bounds(const MwProjection *projection, MwRect cells);

/* Returns what a picture of some cells has: their bounds, and room above for a built-in wall. It is
 * in squares, each a tile's width a side. */
MwRectF mw_projection_frame(const MwProjection *projection, MwRect cells);

/* Returns a rectangle of `cells` with all whose boxes meet some pixels. */
MwRect mw_projection_cells_in(const MwProjection *projection, MwRect cells, MwRectF pixels);

/* Cells that lie side by side in the picture, from the left. */
typedef struct {
    MwPoint first, step;
    int count;
} MwCellRow;

static inline MwPoint
mw_cell_row_at(const MwCellRow *row, int index)
{
    return (MwPoint){row->first.x + index * row->step.x, row->first.y + index * row->step.y};
}

/* Returns a new array of MwCellRow, from the top, which is the order that Tiled draws them in. They
 * hold those of `cells` whose boxes meet some pixels, and a few beside those. */
GArray *mw_projection_rows(const MwProjection *projection, MwRect cells, MwRectF pixels);

/* Returns how far a cell is turned, in degrees, and takes the turn out of its flips. Only a hex is.
 */
int mw_projection_take_turn(const MwProjection *projection, MwCell *cell);

/* How a built-in tile, which is drawn for a square, is put on a cell of another shape. */
typedef enum {
    /* It covers the cell. */
    MW_STANCE_FLAT,
    /* It is the top of a block, on a diamond. */
    MW_STANCE_WALL,
    /* A thing that is seen from above, which keeps within the cell. */
    MW_STANCE_LYING,
    /* Hills or trees that are seen from the side, on a ground of one colour. */
    MW_STANCE_LANDSCAPE,
    /* A thing that is seen from the side, and a token or a mark. Neither is ever slanted. */
    MW_STANCE_STANDING,
    MW_STANCE_BADGE,
} MwStance;

MwStance mw_tile_stance(const MwCatalogTile *tile);

/* Returns the `box` and `fit` of such a tile's image, in a cell that has that box. */
MwImageItem mw_projection_fit(const MwProjection *projection, MwStance stance, MwRectF cell);

/* Returns a new image of that size, with `source` flipped and fitted. Each pixel is the mean of
 * `samples` squared; with 1, the images of cells meet without gap or overlap. */
MwImage *mw_image_fit(const MwImage *source, MwCell flips, MwFit fit, MwPoint size, int samples);

G_END_DECLS
