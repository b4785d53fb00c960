/* Lines are cut at the grid's lines, and merged within each cell, so that a piece depends on
 * nothing outside its cell. Pieces are then rounded, and joined from cell to cell in whole numbers.
 */
#include "wall-runs.h"

#include <math.h>

#define UNITS 100
/* Ends this near meet, and a line this near another lies on it. */
#define TOLERANCE 0.01
/* Rounds up a little before the half, where values such as 0.125 would go either way. */
#define ROUNDING 0.513
/* A piece is compared with this many others of its cell at most. */
#define MOST_MERGED 256

typedef struct {
    MwPoint cell;
    MwSegment segment;
} Piece;

/* In units from the area's corner. `step` is the shortest whole vector along it, and `offset` tells
 * its line from those parallel to it. */
typedef struct {
    int step_x, step_y, offset, x1, y1, x2, y2;
} Run;

static MwVertex
point_at(MwSegment segment, double part)
{
    return (MwVertex){segment.from.x + part * (segment.to.x - segment.from.x),
                      segment.from.y + part * (segment.to.y - segment.from.y)};
}

static double
length_of(MwSegment segment)
{
    return hypot(segment.to.x - segment.from.x, segment.to.y - segment.from.y);
}

static int
compare_parts(gconstpointer a, gconstpointer b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* Adds the parts of the way from `from` to `to` at which it crosses some of the grid's lines. */
static void
add_crossings(GArray *parts, double from, double to, int first, int count)
{
    for (int line = first; line <= first + count; line++) {
        if (line <= MIN(from, to) || line >= MAX(from, to))
            continue;

        double part = (line - from) / (to - from);

        g_array_append_val(parts, part);
    }
}

static void
cut_segment(GArray *pieces, MwSegment segment, MwRect area, GArray *parts)
{
    g_array_append_vals(g_array_set_size(parts, 0), (const double[]){0, 1}, 2);
    add_crossings(parts, segment.from.x, segment.to.x, area.x, area.width);
    add_crossings(parts, segment.from.y, segment.to.y, area.y, area.height);
    g_array_sort(parts, compare_parts);
    for (guint i = 1; i < parts->len; i++) {
        MwSegment cut = {point_at(segment, g_array_index(parts, double, i - 1)),
                         point_at(segment, g_array_index(parts, double, i))};
        MwVertex middle = point_at(cut, 0.5);
        Piece piece = {{(int)floor(middle.x), (int)floor(middle.y)}, cut};

        if (length_of(cut) > 0 && mw_rect_contains(area, piece.cell))
            g_array_append_val(pieces, piece);
    }
}

/* By cell, and there the longest first. */
static int
compare_pieces(gconstpointer a, gconstpointer b)
{
    const Piece *p = a;
    const Piece *q = b;

    if (p->cell.y != q->cell.y)
        return p->cell.y - q->cell.y;
    if (p->cell.x != q->cell.x)
        return p->cell.x - q->cell.x;
    return compare_parts(&(double){length_of(q->segment)}, &(double){length_of(p->segment)});
}

/* Makes `into` cover `other` too, if that lies on its line and touches it. */
static gboolean
absorb(MwSegment *into, MwSegment other)
{
    double length = length_of(*into);
    MwVertex unit = {(into->to.x - into->from.x) / length, (into->to.y - into->from.y) / length};
    MwVertex ends[] = {other.from, other.to};
    double along[2];

    for (guint i = 0; i < 2; i++) {
        MwVertex off = {ends[i].x - into->from.x, ends[i].y - into->from.y};

        if (fabs(off.x * unit.y - off.y * unit.x) > TOLERANCE)
            return FALSE;
        along[i] = off.x * unit.x + off.y * unit.y;
    }

    guint last = along[1] > along[0];

    if (along[last] < -TOLERANCE || along[!last] > length + TOLERANCE)
        return FALSE;
    if (along[!last] < 0)
        into->from = ends[!last];
    if (along[last] > length)
        into->to = ends[last];
    return TRUE;
}

/* Takes into a piece those after it in its cell that continue it, and leaves them with no length.
 */
static void
merge_piece(GArray *pieces, guint index)
{
    Piece *piece = &g_array_index(pieces, Piece, index);

    for (guint i = index + 1; i < MIN(pieces->len, index + MOST_MERGED); i++) {
        Piece *other = &g_array_index(pieces, Piece, i);

        if (other->cell.x != piece->cell.x || other->cell.y != piece->cell.y)
            return;
        if (length_of(other->segment) > 0 && absorb(&piece->segment, other->segment)) {
            other->segment.to = other->segment.from;
            /* It may now touch one that it has passed. */
            i = index;
        }
    }
}

static int
to_units(double value, int origin)
{
    return (int)floor((value - origin) * UNITS + ROUNDING);
}

static int
greatest_divisor(int a, int b)
{
    return b ? greatest_divisor(b, a % b) : a;
}

static void
add_run(GArray *runs, MwSegment segment, MwRect area)
{
    MwPoint p = {to_units(segment.from.x, area.x), to_units(segment.from.y, area.y)};
    MwPoint q = {to_units(segment.to.x, area.x), to_units(segment.to.y, area.y)};
    gboolean forward = p.x != q.x ? p.x < q.x : p.y < q.y;
    MwPoint from = forward ? p : q;
    MwPoint to = forward ? q : p;
    int steps = greatest_divisor(to.x - from.x, ABS(to.y - from.y));

    if (steps == 0)
        return;

    MwPoint step = {(to.x - from.x) / steps, (to.y - from.y) / steps};
    Run run = {step.x, step.y, from.x * step.y - from.y * step.x, from.x, from.y, to.x, to.y};

    g_array_append_val(runs, run);
}

/* By line, and then along it. */
static int
compare_runs(gconstpointer a, gconstpointer b)
{
    const Run *p = a;
    const Run *q = b;
    const int differences[] = {p->step_x - q->step_x, p->step_y - q->step_y, p->offset - q->offset,
                               p->x1 - q->x1,         p->y1 - q->y1,         p->x2 - q->x2,
                               p->y2 - q->y2};

    for (guint i = 0; i < G_N_ELEMENTS(differences); i++)
        if (differences[i])
            return differences[i];
    return 0;
}

static gboolean
continues(const Run *run, const Run *next)
{
    return next->step_x == run->step_x && next->step_y == run->step_y &&
           next->offset == run->offset && next->x1 == run->x2 && next->y1 == run->y2;
}

static MwVertex
to_vertex(int x, int y, MwRect area)
{
    return (MwVertex){((double)area.x * UNITS + x) / UNITS, ((double)area.y * UNITS + y) / UNITS};
}

static GArray *
join_runs(GArray *runs, MwRect area)
{
    GArray *joined = g_array_new(FALSE, FALSE, sizeof(MwSegment));

    g_array_sort(runs, compare_runs);
    for (guint i = 0; i < runs->len; i++) {
        const Run *first = &g_array_index(runs, Run, i);
        const Run *last = first;

        for (; i + 1 < runs->len && continues(last, last + 1); i++)
            last++;

        MwSegment segment = {to_vertex(first->x1, first->y1, area),
                             to_vertex(last->x2, last->y2, area)};

        g_array_append_val(joined, segment);
    }
    return joined;
}

GArray *
mw_wall_runs(const GArray *segments, MwRect area, MwSegmentFunc wanted, gconstpointer user)
{
    g_autoptr(GArray) pieces = g_array_new(FALSE, FALSE, sizeof(Piece));
    g_autoptr(GArray) parts = g_array_new(FALSE, FALSE, sizeof(double));
    g_autoptr(GArray) runs = g_array_new(FALSE, FALSE, sizeof(Run));

    for (guint i = 0; i < segments->len; i++)
        cut_segment(pieces, g_array_index(segments, MwSegment, i), area, parts);
    g_array_sort(pieces, compare_pieces);
    for (guint i = 0; i < pieces->len; i++) {
        MwSegment *segment = &g_array_index(pieces, Piece, i).segment;

        if (length_of(*segment) > 0)
            merge_piece(pieces, i);
        if (length_of(*segment) > TOLERANCE && wanted(segment, user))
            add_run(runs, *segment, area);
    }
    return join_runs(runs, area);
}
