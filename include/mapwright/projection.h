/* How a map's cells lie on the plane: where each is drawn, and which are its neighbours. The
 * pixels are those of Tiled's renderers, at the map's own tile size. */
#pragma once

#include <mapwright/map.h>

G_BEGIN_DECLS

#define MW_MAX_SIDES 6

typedef enum {
    MW_PROJECTION_SQUARE,
    MW_PROJECTION_ISOMETRIC,
    /* Diamonds in rows or columns, of which every other is moved by half a cell. */
    MW_PROJECTION_STAGGERED,
    MW_PROJECTION_HEX,
} MwProjectionKind;

/* One that is all zeroes has the neighbours of a square grid. */
typedef struct {
    MwProjectionKind kind;
    int tile_width, tile_height;
    /* Whether columns are moved rather than rows, and the even ones rather than the odd. */
    gboolean stagger_columns, stagger_even;
    /* The length of a hex's two sides that run with the grid, in pixels. */
    int hex_side;
} MwProjection;

MwProjection mw_map_projection(const MwMap *map);

/* Sets the map's orientation, its stagger and its tile size. */
void mw_map_set_projection(MwMap *map, const MwProjection *projection);

/* Returns whether a cell's neighbours depend on its row or column. */
static inline gboolean
mw_projection_is_staggered(const MwProjection *projection)
{
    return projection->kind == MW_PROJECTION_STAGGERED || projection->kind == MW_PROJECTION_HEX;
}

/* Returns how many sides a cell has. They are numbered clockwise, and opposite sides are half that
 * many apart. On a square or an isometric map they are the MwDirections. */
static inline int
mw_projection_sides(const MwProjection *projection)
{
    return projection->kind == MW_PROJECTION_HEX ? 6 : 4;
}

/* Convert between a map's cells and coordinates with straight axes, in which each side is the same
 * step everywhere: those of an isometric map for a staggered one, and axial ones for hexes. Other
 * cells stay as they are. */
MwPoint mw_projection_to_axial(const MwProjection *projection, MwPoint cell);
MwPoint mw_projection_from_axial(const MwProjection *projection, MwPoint axial);

/* Returns the cell that lies across one side of `cell`. */
MwPoint mw_projection_neighbour(const MwProjection *projection, MwPoint cell, int side);

/* Returns the fewest steps across sides from one cell to another. */
gint64 mw_projection_steps(const MwProjection *projection, MwPoint a, MwPoint b);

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

G_END_DECLS
