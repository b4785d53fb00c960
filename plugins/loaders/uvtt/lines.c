/* The walls and doors that are lines on the map and not cells. */
#include "uvtt.h"

#include <math.h>

/* Lines count as one if they differ by less than these: in radians, and in cells. */
#define ANGLE_STEP 1e-5
#define DISTANCE_STEP 1e-3
#define SHORTEST 1e-6

/* A part of a straight line, in cells along it. */
typedef struct {
    double from, to;
} Interval;

typedef struct {
    /* The same for all segments of one straight line. */
    char key[64];
    MwVertex start, direction;
    Interval along;
} Segment;

static Segment
segment_between(MwVertex a, MwVertex b)
{
    gboolean backwards = b.x < a.x || (b.x == a.x && b.y < a.y);
    double length = hypot(b.x - a.x, b.y - a.y);
    double scale = (backwards ? -1 : 1) / MAX(length, SHORTEST);
    Segment segment = {.start = backwards ? b : a,
                       .direction = {(b.x - a.x) * scale, (b.y - a.y) * scale}};
    MwVertex way = segment.direction;
    double from = segment.start.x * way.x + segment.start.y * way.y;

    segment.along = (Interval){from, from + length};
    g_snprintf(segment.key, sizeof segment.key, "%ld %ld", lround(atan2(way.y, way.x) / ANGLE_STEP),
               lround((a.y * way.x - a.x * way.y) / DISTANCE_STEP));
    return segment;
}

/* Returns a new array of a wall's or a door's points on the picture; NULL for other kinds. */
static GArray *
points_of(const UvttPlan *plan, JsonObject *feature)
{
    if (!mw_feature_is_line(feature))
        return NULL;

    GArray *points = mw_feature_points(feature);

    for (guint i = 0; i < points->len; i++) {
        g_array_index(points, MwVertex, i).x -= plan->extent.x;
        g_array_index(points, MwVertex, i).y -= plan->extent.y;
    }
    return points;
}

static gboolean
is_portal(JsonObject *feature)
{
    return mw_feature_kind(feature) == MW_FEATURE_DOOR;
}

static int
compare_starts(gconstpointer a, gconstpointer b)
{
    double p = ((const Interval *)a)->from;
    double q = ((const Interval *)b)->from;

    return (p > q) - (p < q);
}

/* Sorts intervals, and joins those that touch. */
static void
merge_intervals(GArray *list)
{
    Interval *all = (Interval *)list->data;
    guint last = 0;

    g_array_sort(list, compare_starts);
    for (guint i = 1; i < list->len; i++) {
        if (all[i].from > all[last].to + SHORTEST)
            all[++last] = all[i];
        else
            all[last].to = MAX(all[last].to, all[i].to);
    }
    g_array_set_size(list, MIN(list->len, last + 1));
}

static void
write_part(UvttList *list, const Segment *segment, double from, double to)
{
    if (to - from < SHORTEST)
        return;
    uvtt_list_next(list);
    for (int end = 0; end < 2; end++) {
        double distance = (end ? to : from) - segment->along.from;

        mw_sink_puts(list->sink, end ? "," : "[");
        uvtt_write_vertex(list->sink,
                          (MwVertex){segment->start.x + distance * segment->direction.x,
                                     segment->start.y + distance * segment->direction.y});
    }
    mw_sink_puts(list->sink, "]");
}

/* The segments on one straight line. */
typedef struct {
    Segment first;
    /* Of Interval. */
    GArray *walls, *gaps;
} Line;

static void
line_free(gpointer data)
{
    Line *line = data;

    g_array_unref(line->walls);
    g_array_unref(line->gaps);
    g_free(line);
}

static void
add_segment(GTree *lines, const Segment *segment, gboolean is_gap)
{
    Line *line = g_tree_lookup(lines, segment->key);

    if (!line) {
        line = g_new(Line, 1);
        *line = (Line){*segment, g_array_new(FALSE, FALSE, sizeof(Interval)),
                       g_array_new(FALSE, FALSE, sizeof(Interval))};
        g_tree_insert(lines, line->first.key, line);
    }
    g_array_append_val(is_gap ? line->gaps : line->walls, segment->along);
}

/* Walls are joined, so that a secret door leaves no seam. Importers do not cut a wall where a
 * portal lies, so that is done here. */
static void
write_line(UvttList *list, Line *line)
{
    merge_intervals(line->walls);
    merge_intervals(line->gaps);

    const Interval *gaps = (const Interval *)line->gaps->data;
    guint next = 0;

    for (guint i = 0; i < line->walls->len; i++) {
        Interval wall = g_array_index(line->walls, Interval, i);

        while (next < line->gaps->len && gaps[next].to <= wall.from)
            next++;
        for (guint j = next; j < line->gaps->len && gaps[j].from < wall.to; j++) {
            write_part(list, &line->first, wall.from, gaps[j].from);
            wall.from = gaps[j].to;
        }
        write_part(list, &line->first, wall.from, wall.to);
    }
}

void
uvtt_write_line_walls(const UvttPlan *plan, UvttList *list)
{
    /* Sorted, so that the order does not tell which were doors. */
    g_autoptr(GTree) lines =
        g_tree_new_full((GCompareDataFunc)(GCallback)g_strcmp0, NULL, NULL, line_free);

    for (guint i = 0; i < plan->features->len; i++) {
        g_autoptr(GArray) points = points_of(plan, plan->features->pdata[i]);

        for (guint j = 1; points && j < points->len; j++) {
            Segment segment = segment_between(g_array_index(points, MwVertex, j - 1),
                                              g_array_index(points, MwVertex, j));

            add_segment(lines, &segment, is_portal(plan->features->pdata[i]));
        }
    }
    for (GTreeNode *node = g_tree_node_first(lines); node; node = g_tree_node_next(node))
        write_line(list, g_tree_node_value(node));
}

void
uvtt_write_line_doors(const UvttPlan *plan, UvttList *list)
{
    for (guint i = 0; i < plan->features->len; i++) {
        JsonObject *feature = plan->features->pdata[i];
        g_autoptr(GArray) ends = points_of(plan, feature);

        if (ends && is_portal(feature))
            uvtt_write_portal(list, (const MwVertex *)ends->data, !uvtt_door_is_window(feature),
                              FALSE);
    }
}
