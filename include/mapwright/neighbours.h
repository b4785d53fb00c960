/* Which cells are neighbours in each projection, how far apart cells are, and the flood fill and
 * route search over them. */
#pragma once

#include <mapwright/search.h>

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

/* Returns whether a cell's neighbours depend on its row or column. */
static inline gboolean
mw_projection_is_staggered(const MwProjection *projection)
{
    return projection->kind == MW_PROJECTION_STAGGERED || projection->kind == MW_PROJECTION_HEX;
}

/* Returns 1 for a staggered row or column that is moved, and otherwise 0. */
static inline int
mw_projection_shift(const MwProjection *projection, int line)
{
    return (line & 1) ^ (projection->stagger_even != 0);
}

/* Returns how many sides a cell has. They are numbered clockwise, and opposite sides are half that
 * many apart. On a square or an isometric map they are the MwDirections. */
static inline int
mw_projection_sides(const MwProjection *projection)
{
    return projection->kind == MW_PROJECTION_HEX ? 6 : 4;
}

/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define MW_FOR_SIDES(side, projection)                                                             \
    for (int side = 0; side < mw_projection_sides(projection); side++)
/* NOLINTEND(bugprone-macro-parentheses) */

/* Returns the side that lies `turns` further clockwise, which may be as low as -4. */
static inline int
mw_projection_turn(const MwProjection *projection, int side, int turns)
{
    return projection->kind == MW_PROJECTION_HEX ? (side + turns + 6) % 6 : (side + turns) & 3;
}

static inline int
mw_projection_opposite(const MwProjection *projection, int side)
{
    return mw_projection_turn(projection, side, mw_projection_sides(projection) / 2);
}

/* Returns whether a side is one of those from 1 on that have each step between two cells once: the
 * east and the south of a square. */
static inline gboolean
mw_projection_leads_on(const MwProjection *projection, int side)
{
    return side >= 1 && side <= mw_projection_sides(projection) / 2;
}

/* Returns a static word such as "north" or "south-east". */
const char *mw_projection_side_name(const MwProjection *projection, int side);

/* Convert between a map's cells and coordinates with straight axes, in which each side is the same
 * step everywhere: those of an isometric map for a staggered one, and axial ones for hexes. Other
 * cells stay as they are. */
MwPoint mw_projection_to_axial(const MwProjection *projection, MwPoint cell);
MwPoint mw_projection_from_axial(const MwProjection *projection, MwPoint axial);

/* Returns the step across a side, in those coordinates. */
MwPoint mw_projection_axial_step(const MwProjection *projection, int side);

/* Use mw_projection_step(), which is quicker on square maps. */
MwPoint mw_projection_step_staggered(const MwProjection *projection, MwPoint cell, int side,
                                     int steps);

/* Returns the cell that lies `steps` from `cell` in a straight line through one side. */
static inline MwPoint
mw_projection_step(const MwProjection *projection, MwPoint cell, int side, int steps)
{
    return mw_projection_is_staggered(projection)
               ? mw_projection_step_staggered(projection, cell, side, steps)
               : mw_point_step(cell, side, steps);
}

/* Returns the cell that lies across one side of `cell`. */
static inline MwPoint
mw_projection_neighbour(const MwProjection *projection, MwPoint cell, int side)
{
    return mw_projection_step(projection, cell, side, 1);
}

/* Returns the side of `cell` that `other` lies across, or -1. */
int mw_projection_side_to(const MwProjection *projection, MwPoint cell, MwPoint other);

/* A cell and all that touch it, by a side or a corner: nine, or seven hexes. */
typedef struct {
    MwPoint cells[9];
    int count;
} MwAround;

/* On a square map they are in reading order. */
MwAround mw_projection_around(const MwProjection *projection, MwPoint cell);

/* Visits those cells. A `break` only goes on to the next. */
/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define MW_FOR_AROUND(near, projection, cell)                                                      \
    for (MwAround near##_all = mw_projection_around(projection, cell); near##_all.count;           \
         near##_all.count = 0)                                                                     \
        for (MwPoint near, *near##_next = near##_all.cells;                                        \
             near##_next < near##_all.cells + near##_all.count && (near = *near##_next, TRUE);     \
             near##_next++)
/* NOLINTEND(bugprone-macro-parentheses) */

/* Returns the fewest steps across sides from one cell to another. */
gint64 mw_projection_steps(const MwProjection *projection, MwPoint a, MwPoint b);

/* Returns the square of the distance that radii go by, in cells: that of a straight line over the
 * ground, and between hexes their steps. */
double mw_projection_distance_squared(const MwProjection *projection, MwPoint a, MwPoint b);

/* Returns a rectangle that holds the cells up to `radius` steps from `area`, even if a step may go
 * past a corner. */
MwRect mw_projection_reach(const MwProjection *projection, MwRect area, int radius);

/* Like mw_flood() and mw_flood_from(), over a projection's sides. */
gsize mw_projection_flood(const MwProjection *projection, MwPoint start, MwFloodFunc take,
                          gpointer user);
gsize mw_projection_flood_from(const MwProjection *projection, const MwPoint *starts, guint count,
                               MwFloodFunc take, gpointer user, MwPoint *farthest);

/* Like mw_router_new(), or without `turns_cost` like mw_router_new_plain(), over a projection's
 * sides. The headings of its queries are those sides. */
MwRouter *mw_router_new_projected(const MwProjection *projection, int width, int height,
                                  gboolean turns_cost);

G_END_DECLS
