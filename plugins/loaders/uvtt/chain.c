/* Joins segments into trails, as in Hierholzer's algorithm: the ends that meet at a point are
 * paired off, so that at most one trail stops there. */
#include "geometry.h"

#include <math.h>

/* Points are rounded to millionths of a cell, as they are written. */
#define UNITS 1e6
/* A point this near to a line lies on it. */
#define STRAIGHT 1e-4
/* Where more ends meet, no search is made for those that lie in line. */
#define MOST_COMPARED 16
#define UNPAIRED G_MAXUINT

/* Segment n has the ends 2n and 2n + 1. */
typedef struct {
    MwVertex at;
    guint partner;
    gboolean at_junction, walked;
} End;

static int
compare_vertices(MwVertex a, MwVertex b)
{
    return a.x != b.x ? (a.x > b.x) - (a.x < b.x) : (a.y > b.y) - (a.y < b.y);
}

static int
compare_segments(gconstpointer first, gconstpointer second)
{
    const VttSegment *a = first;
    const VttSegment *b = second;
    int order = compare_vertices(a->from, b->from);

    return order ? order : compare_vertices(a->to, b->to);
}

static int
compare_ends(gconstpointer a, gconstpointer b, gpointer user)
{
    const End *ends = user;

    return compare_vertices(ends[*(const guint *)a].at, ends[*(const guint *)b].at);
}

static MwVertex
rounded(MwVertex at)
{
    return (MwVertex){round(at.x * UNITS) / UNITS, round(at.y * UNITS) / UNITS};
}

/* Returns a new array of End, of each segment that has a length, once. */
static GArray *
list_ends(const GArray *segments)
{
    g_autoptr(GArray) sorted = g_array_sized_new(FALSE, FALSE, sizeof(VttSegment), segments->len);
    GArray *ends = g_array_sized_new(FALSE, FALSE, sizeof(End), 2 * segments->len);

    for (guint i = 0; i < segments->len; i++) {
        MwVertex from = rounded(g_array_index(segments, VttSegment, i).from);
        MwVertex to = rounded(g_array_index(segments, VttSegment, i).to);
        int order = compare_vertices(from, to);

        if (order)
            vtt_add_segment(sorted, order < 0 ? from : to, order < 0 ? to : from);
    }
    g_array_sort(sorted, compare_segments);
    for (guint i = 0; i < sorted->len; i++) {
        const VttSegment *segment = &g_array_index(sorted, VttSegment, i);

        if (i == 0 || compare_segments(segment - 1, segment) != 0)
            g_array_append_vals(ends, (End[]){{segment->from, UNPAIRED}, {segment->to, UNPAIRED}},
                                2);
    }
    return ends;
}

/* Returns whether `c` lies beyond `b` on the line from `a` through `b`. */
static gboolean
runs_straight(MwVertex a, MwVertex b, MwVertex c)
{
    MwVertex way = {b.x - a.x, b.y - a.y};
    MwVertex on = {c.x - b.x, c.y - b.y};

    return way.x * on.x + way.y * on.y > 0 &&
           fabs(way.x * on.y - way.y * on.x) <= STRAIGHT * hypot(way.x, way.y);
}

static void
pair(End *ends, guint a, guint b)
{
    ends[a].partner = b;
    ends[b].partner = a;
}

/* `group` has the ends at one point. Those that lie in line are paired first. */
static void
pair_group(End *ends, const guint *group, guint count)
{
    guint waiting = UNPAIRED;

    for (guint i = 0; i < count && count > 2 && count <= MOST_COMPARED; i++)
        for (guint j = i + 1; j < count && ends[group[i]].partner == UNPAIRED; j++)
            if (ends[group[j]].partner == UNPAIRED &&
                runs_straight(ends[group[i] ^ 1].at, ends[group[i]].at, ends[group[j] ^ 1].at))
                pair(ends, group[i], group[j]);
    for (guint i = 0; i < count; i++) {
        ends[group[i]].at_junction = count > 2;
        if (ends[group[i]].partner != UNPAIRED)
            continue;
        if (waiting != UNPAIRED)
            pair(ends, waiting, group[i]);
        waiting = waiting == UNPAIRED ? group[i] : UNPAIRED;
    }
}

static void
pair_ends(End *ends, guint count)
{
    g_autoptr(GArray) sorted = g_array_sized_new(FALSE, FALSE, sizeof(guint), count);

    for (guint i = 0; i < count; i++)
        g_array_append_val(sorted, i);
    g_array_sort_with_data(sorted, compare_ends, ends);

    const guint *order = (const guint *)sorted->data;

    for (guint first = 0, next = 0; first < count; first = next) {
        while (next < count && compare_ends(&order[first], &order[next], ends) == 0)
            next++;
        pair_group(ends, order + first, next - first);
    }
}

/* Returns a new array of the MwVertex along the trail that begins with an end. */
static GArray *
walk(End *ends, guint end)
{
    GArray *line = g_array_new(FALSE, FALSE, sizeof(MwVertex));
    /* The second point of the straight run so far, which gives it its direction. */
    MwVertex aim = {0};

    g_array_append_val(line, ends[end].at);
    for (; end != UNPAIRED && !ends[end].walked; end = ends[end ^ 1].partner) {
        MwVertex from = ends[end].at;
        MwVertex to = ends[end ^ 1].at;
        /* Rounded to pixels, a slanting line would miss the wall that ends on it. */
        gboolean is_needed = ends[end].at_junction && from.x != to.x && from.y != to.y;
        MwVertex start = g_array_index(line, MwVertex, MAX(line->len, 2) - 2);

        ends[end].walked = ends[end ^ 1].walked = TRUE;
        if (line->len > 1 && !is_needed && runs_straight(start, aim, to) &&
            runs_straight(start, from, to)) {
            g_array_index(line, MwVertex, line->len - 1) = to;
        } else {
            g_array_append_val(line, to);
            aim = to;
        }
    }
    return line;
}

/* Returns how good a place an end is for a trail to begin: 0 where it must, 1 at a corner that no
 * other line has, and else 2. */
static int
rank_start(const End *ends, guint end)
{
    if (ends[end].partner == UNPAIRED)
        return 0;
    return ends[end].at_junction ||
                   runs_straight(ends[ends[end].partner ^ 1].at, ends[end].at, ends[end ^ 1].at)
               ? 2
               : 1;
}

GPtrArray *
vtt_chain(const GArray *segments)
{
    g_autoptr(GArray) list = list_ends(segments);
    End *ends = (End *)list->data;
    GPtrArray *lines = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);

    pair_ends(ends, list->len);
    for (int rank = 0; rank <= 2; rank++)
        for (guint end = 0; end < list->len; end++)
            if (!ends[end].walked && rank_start(ends, end) == rank)
                g_ptr_array_add(lines, walk(ends, end));
    return lines;
}
