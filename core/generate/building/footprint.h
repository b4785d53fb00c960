/* A footprint, turned so that its door is to the south as in every layout. The plan that is made in
 * it is turned back. */
#pragma once

#include <mapwright/footprint.h>

#define MOST_MASSINGS 3

/* What a cell of a footprint is. Each courtyard has a number of its own from FIRST_COURT on. */
enum {
    PLOT_OUTSIDE,
    PLOT_BUILT,
    FIRST_COURT
};

/* A footprint as rectangles of its cells: the body, which has the door in its south wall, and then
 * the wings. */
typedef struct {
    int count;
    MwRect *blocks;
} Massing;

struct MwFootprint {
    int columns, rows;
    /* Row after row; NULL if all are built. */
    guint16 *plots;
    int courts;
    /* Where its north side is on the map. */
    MwDirection back;
    /* The cell with the door. Unless it is `exact`, the door may be anywhere along that front. */
    MwPoint door;
    gboolean exact, allows_back_door;
    /* With the largest body first. */
    int massing_count;
    Massing massings[MOST_MASSINGS];
};

static inline int
footprint_plot(const MwFootprint *footprint, MwPoint at)
{
    if (!mw_rect_contains((MwRect){0, 0, footprint->columns, footprint->rows}, at))
        return PLOT_OUTSIDE;
    return footprint->plots ? footprint->plots[at.y * footprint->columns + at.x] : PLOT_BUILT;
}

/* Returns the floor within the walls of a block of cells, in a draft of that size. */
static inline MwRect
footprint_floor(const MwFootprint *footprint, int width, int height, MwRect block)
{
    int x = block.x * (width - 1) / footprint->columns + 1;
    int y = block.y * (height - 1) / footprint->rows + 1;

    return (MwRect){x, y, (block.x + block.width) * (width - 1) / footprint->columns - x,
                    (block.y + block.height) * (height - 1) / footprint->rows - y};
}

/* massing.c */

/* Finds the massings of a footprint that has its plots and its door. */
void mw_footprint_find_massings(MwFootprint *footprint);
