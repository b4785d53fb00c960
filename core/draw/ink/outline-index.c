/* Sorts the stretches of an outline by the cell that their middle lies in. */
#include "outline-index.h"

#include "../outdoor/outdoor.h"
#include "plan.h"

/* The middle of each piece in a point's vicinity lies within this distance. */
#define SEARCH (VICINITY + 0.45)

struct Piece {
    const Stretch *from, *to;
    gboolean is_rock;
    /* The place of the next piece in the same cell, plus one. */
    guint next;
};

struct OutlineIndex {
    /* Of Piece; and for each cell the place of its first, plus one. */
    GArray *pieces;
    MwRect cells;
    guint *first;
};

static guint *
first_at(const OutlineIndex *index, MwPoint at)
{
    MwRect cells = index->cells;

    return &index->first[(gsize)(at.y - cells.y) * cells.width + (at.x - cells.x)];
}

static void
index_loop(const OutlineIndex *index, const Interior *interior, const GArray *loop)
{
    for (guint i = 0; i < loop->len; i++) {
        Piece piece = {stretch_at(loop, i), stretch_at(loop, i + 1)};
        MwPoint cell = cell_of(point_between(piece.from->at, piece.to->at, 0.5));

        if (!mw_rect_contains(index->cells, cell))
            continue;
        piece.is_rock = ink_is_rock(interior, loop, i);
        piece.next = *first_at(index, cell);
        g_array_append_val(index->pieces, piece);
        *first_at(index, cell) = index->pieces->len;
    }
}

OutlineIndex *
mw_outline_index_new(const Interior *interior)
{
    MwRect cells = mw_rect_grow(interior->area->cells, 3);
    OutlineIndex *index = g_new(OutlineIndex, 1);

    *index = (OutlineIndex){g_array_new(FALSE, FALSE, sizeof(Piece)), cells,
                            g_new0(guint, (gsize)cells.width * cells.height)};
    for (guint i = 0; i < interior->outline->len; i++)
        index_loop(index, interior, interior->outline->pdata[i]);
    return index;
}

void
mw_outline_index_free(OutlineIndex *index)
{
    g_array_unref(index->pieces);
    g_free(index->first);
    g_free(index);
}

/* Returns the square of the distance to a piece, and stores how far along it the nearest point is.
 */
static double
measure(const Piece *piece, MwPointF at, double *share)
{
    MwPointF way = point_add(piece->to->at, piece->from->at, -1);
    MwPointF off = point_add(at, piece->from->at, -1);

    *share = CLAMP(point_dot(off, way) / MAX(1e-9, point_dot(way, way)), 0, 1);
    off = point_add(off, way, -*share);
    return point_dot(off, off);
}

double
mw_outline_gather(const OutlineIndex *index, MwPointF point, Vicinity *vicinity)
{
    MwPoint from = cell_of(point_add(point, (MwPointF){1, 1}, -SEARCH));
    MwPoint to = cell_of(point_add(point, (MwPointF){1, 1}, SEARCH));
    MwRect near = mw_rect_intersect(index->cells,
                                    (MwRect){from.x, from.y, to.x - from.x + 1, to.y - from.y + 1});
    double least = INFINITY;
    double share;

    vicinity->at = point;
    vicinity->count = 0;
    MW_FOR_CELLS (at, near)
        for (guint i = *first_at(index, at); i && vicinity->count < MOST_PIECES;) {
            const Piece *piece = &g_array_index(index->pieces, Piece, i - 1);
            double squared = measure(piece, point, &share);

            if (squared < VICINITY * VICINITY)
                vicinity->pieces[vicinity->count++] = piece;
            if (piece->is_rock)
                least = MIN(least, squared);
            i = piece->next;
        }
    return sqrt(least);
}

gboolean
mw_vicinity_is_solid(const Vicinity *vicinity, MwPointF at)
{
    double least = INFINITY;
    double side = 0;
    double share;

    for (guint i = 0; i < vicinity->count; i++) {
        const Piece *piece = vicinity->pieces[i];
        double squared = measure(piece, at, &share);
        const Stretch *end = share < 1 ? piece->from : piece->to;

        if (squared >= least)
            continue;
        least = squared;
        /* Past an end, the corner's own normal decides. */
        side = point_dot(point_add(at, end->at, -1),
                         share > 0 && share < 1
                             ? (MwPointF){piece->to->at.y - end->at.y, end->at.x - piece->to->at.x}
                             : end->out);
    }
    return side > 0;
}

gboolean
mw_vicinity_clip(const Vicinity *vicinity, MwPointF ends[2], double shortest)
{
    guint kept = !mw_vicinity_is_solid(vicinity, ends[0]);
    MwPointF way = point_add(ends[!kept], ends[kept], -1);
    double length = 1;

    if (kept && !mw_vicinity_is_solid(vicinity, ends[1]))
        return FALSE;
    for (guint i = 0; i < vicinity->count; i++) {
        MwPointF a = point_add(vicinity->pieces[i]->from->at, ends[kept], -1);
        MwPointF b = point_add(vicinity->pieces[i]->to->at, ends[kept], -1);
        double aside[] = {a.x * way.y - a.y * way.x, b.x * way.y - b.y * way.x};

        if ((aside[0] < 0) == (aside[1] < 0))
            continue;

        double share = point_dot(point_between(a, b, aside[0] / (aside[0] - aside[1])), way) /
                       point_dot(way, way);

        if (share >= 0)
            length = MIN(length, share);
    }
    ends[!kept] = point_add(ends[kept], way, length);
    return length * length * point_dot(way, way) > shortest * shortest;
}
