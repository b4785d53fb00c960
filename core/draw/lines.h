/* Smooth lines through cells that are joined by their sides: roads, rivers, walls and hedges.
 * A point follows from the cells within `passes` + 2 of it, so two areas agree on a line if their
 * windows have that much to spare. */
#pragma once

#include "interior/interior.h"

typedef struct {
    /* The cells that are asked about. */
    MwRect window;
    /* Returns the sides on which a cell's line goes on, as bits. An arm that the next cell does not
     * answer ends on the edge between them. */
    guint (*arms)(gconstpointer user, MwPoint at);
    /* Returns the two arms that are one line through a junction. Without it, or for 0, the junction
     * stays in its cell's middle, and all lines end there. */
    guint (*through)(gconstpointer user, MwPoint at);
    /* Returns whether a line must pass through the cell's middle. It may be NULL. */
    gboolean (*is_fixed)(gconstpointer user, MwPoint at);
    gconstpointer user;
    /* How often each point moves halfway to the mean of its neighbours. 3 straightens a staircase.
     */
    int passes;
    /* How far a point strays after that, in cells. */
    double wander;
} Network;

/* A line is a GArray of these, one to a cell. */
typedef struct {
    MwPointF at;
    /* The curve's derivative, whose length is about that of a step. */
    MwPointF way;
    /* For an end on an edge, the cell beyond that. */
    MwPoint cell;
} LinePoint;

/* Returns a new array of lines, each of two points or more. Which way one runs depends on the
 * window. A loop ends on its first point. */
GPtrArray *mw_lines_trace(const Network *network);

/* Returns the curve's point at `place`, from 0 to the number of points less one. Its `cell` is that
 * of the nearest point. */
LinePoint mw_line_at(const GArray *line, double place);

/* Adds the curve between two such places to a path, as a figure of its own. */
void mw_line_add_part(const Interior *canvas, GArray *path, const GArray *line, double from,
                      double to);

static inline LinePoint *
line_point(const GArray *line, guint index)
{
    return &g_array_index(line, LinePoint, index);
}

static inline void
line_add(const Interior *canvas, GArray *path, const GArray *line)
{
    mw_line_add_part(canvas, path, line, 0, line->len - 1);
}
