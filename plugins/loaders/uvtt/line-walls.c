/* The walls and doors that are lines on the map and not cells. */
#include "plan.h"

#include <math.h>

/* Segments lie on one line if they differ by less than these: in radians, and in cells. */
#define ANGLE_STEP 1e-5
#define DISTANCE_STEP 1e-3
/* A door this near to a wall is an opening in it, unless they cross more steeply than this. */
#define DOOR_REACH 0.1
#define STEEPEST 0.5
/* A shorter overlap is a slip of rounding. */
#define SLIVER 1e-3

/* A segment that runs east, with its straight line and its place along that. */
typedef struct {
    VttSegment ends;
    gint64 angle, distance;
    double from, to;
} Piece;

static Piece
piece_between(MwVertex a, MwVertex b)
{
    gboolean backwards = b.x < a.x || (b.x == a.x && b.y < a.y);
    VttSegment ends = {backwards ? b : a, backwards ? a : b};
    double angle = atan2(ends.to.y - ends.from.y, ends.to.x - ends.from.x);
    MwVertex way = {cos(angle), sin(angle)};

    return (Piece){
        ends, llround(angle / ANGLE_STEP), llround((a.y * way.x - a.x * way.y) / DISTANCE_STEP),
        ends.from.x * way.x + ends.from.y * way.y, ends.to.x * way.x + ends.to.y * way.y};
}

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

static int
compare_pieces(gconstpointer first, gconstpointer second)
{
    const Piece *a = first;
    const Piece *b = second;

    if (a->angle != b->angle)
        return COMPARE(a->angle, b->angle);
    return a->distance != b->distance ? COMPARE(a->distance, b->distance)
                                      : COMPARE(a->from, b->from);
}

/* Two rooms may each have a wall along one line, and a secret door may lie on a wall. */
static void
merge_overlaps(GArray *pieces)
{
    Piece *all = (Piece *)pieces->data;
    guint last = 0;

    g_array_sort(pieces, compare_pieces);
    for (guint i = 1; i < pieces->len; i++) {
        if (all[i].angle != all[last].angle || all[i].distance != all[last].distance ||
            all[i].from > all[last].to - SLIVER) {
            all[++last] = all[i];
        } else if (all[i].to > all[last].to) {
            all[last].to = all[i].to;
            all[last].ends.to = all[i].ends.to;
        }
    }
    g_array_set_size(pieces, MIN(pieces->len, last + 1));
}

/* The part of a wall that a door takes, in shares of the wall's length. */
typedef struct {
    double from, to;
    /* The points of the door that are nearest to its ends. */
    VttSegment jambs;
} Opening;

/* Narrows an opening to where a value that goes from `first` to `last` lies within bounds. */
static void
narrow(Opening *opening, double first, double last, double least, double most)
{
    if (fabs(last - first) < 1e-12) {
        opening->to = first < least || first > most ? -1 : opening->to;
        return;
    }

    double a = (least - first) / (last - first);
    double b = (most - first) / (last - first);

    opening->from = MAX(opening->from, MIN(a, b));
    opening->to = MIN(opening->to, MAX(a, b));
}

/* Returns a point measured from a door's first end: along the door, and across it. */
static MwVertex
from_door(VttSegment door, double length, MwVertex at)
{
    MwVertex way = {(door.to.x - door.from.x) / length, (door.to.y - door.from.y) / length};
    MwVertex gap = {at.x - door.from.x, at.y - door.from.y};

    return (MwVertex){gap.x * way.x + gap.y * way.y, gap.y * way.x - gap.x * way.y};
}

static gboolean
find_opening(VttSegment wall, VttSegment door, Opening *opening)
{
    double length = hypot(door.to.x - door.from.x, door.to.y - door.from.y);
    MwVertex a = from_door(door, length, wall.from);
    MwVertex b = from_door(door, length, wall.to);

    if (fabs(b.y - a.y) > STEEPEST * fabs(b.x - a.x))
        return FALSE;
    *opening = (Opening){0, 1};
    narrow(opening, a.x, b.x, 0, length);
    narrow(opening, a.y, b.y, -DOOR_REACH, DOOR_REACH);
    opening->jambs =
        (VttSegment){vtt_between(door.from, door.to, vtt_between(a, b, opening->from).x / length),
                     vtt_between(door.from, door.to, vtt_between(a, b, opening->to).x / length)};
    return (opening->to - opening->from) * fabs(b.x - a.x) > SLIVER;
}

static int
compare_openings(gconstpointer a, gconstpointer b)
{
    return COMPARE(((const Opening *)a)->from, ((const Opening *)b)->from);
}

/* Returns where a wall ends at a door. If that is not on the door, the two are joined. */
static MwVertex
join_jamb(GArray *walls, MwVertex end, MwVertex jamb)
{
    if (hypot(end.x - jamb.x, end.y - jamb.y) < SLIVER)
        return jamb;
    vtt_add_segment(walls, end, jamb);
    return end;
}

/* No importer cuts a wall where a portal lies, so that is done here. */
static void
add_cut_wall(GArray *walls, VttSegment wall, GArray *openings)
{
    MwVertex start = wall.from;
    double done = 0;

    g_array_sort(openings, compare_openings);
    for (guint i = 0; i < openings->len; i++) {
        const Opening *opening = &g_array_index(openings, Opening, i);
        MwVertex end =
            join_jamb(walls, vtt_between(wall.from, wall.to, opening->from), opening->jambs.from);
        MwVertex next =
            join_jamb(walls, vtt_between(wall.from, wall.to, opening->to), opening->jambs.to);

        if (opening->from > done)
            vtt_add_segment(walls, start, end);
        if (opening->to > done) {
            done = opening->to;
            start = next;
        }
    }
    if (done < 1)
        vtt_add_segment(walls, start, wall.to);
}

static int
compare_west_ends(gconstpointer a, gconstpointer b)
{
    return COMPARE(((const Piece *)a)->ends.from.x, ((const Piece *)b)->ends.from.x);
}

/* Sweeps from west to east, so that a wall is tried only against the doors in its columns. */
static void
cut_walls(GArray *pieces, GArray *doors, GArray *walls)
{
    g_autoptr(GArray) openings = g_array_new(FALSE, FALSE, sizeof(Opening));
    const Piece *door = (const Piece *)doors->data;
    guint first = 0;

    g_array_sort(pieces, compare_west_ends);
    g_array_sort(doors, compare_west_ends);
    for (guint i = 0; i < pieces->len; i++) {
        VttSegment wall = g_array_index(pieces, Piece, i).ends;
        Opening opening;

        while (first < doors->len && door[first].ends.to.x < wall.from.x - DOOR_REACH)
            first++;
        g_array_set_size(openings, 0);
        for (guint j = first; j < doors->len && door[j].ends.from.x <= wall.to.x + DOOR_REACH; j++)
            if (find_opening(wall, door[j].ends, &opening))
                g_array_append_val(openings, opening);
        add_cut_wall(walls, wall, openings);
    }
}

void
vtt_add_line_walls(const VttPlan *plan, VttGeometry *geometry)
{
    g_autoptr(GArray) pieces = g_array_new(FALSE, FALSE, sizeof(Piece));
    g_autoptr(GArray) doors = g_array_new(FALSE, FALSE, sizeof(Piece));

    for (guint i = 0; i < plan->features->len; i++) {
        JsonObject *feature = plan->features->pdata[i];

        if (!mw_feature_is_line(feature))
            continue;

        g_autoptr(GArray) points = mw_feature_points(feature);
        const MwVertex *point = (const MwVertex *)points->data;
        gboolean is_portal = mw_feature_kind(feature) == MW_FEATURE_DOOR &&
                             (plan->with_secrets || !mw_feature_is_secret(feature));

        for (guint j = 1; j < points->len; j++) {
            MwVertex from = vtt_place(plan, point[j - 1].x, point[j - 1].y);
            MwVertex to = vtt_place(plan, point[j].x, point[j].y);
            Piece piece = piece_between(from, to);

            if (from.x == to.x && from.y == to.y)
                continue;
            if (mw_feature_says(feature, "type", OBJECT_WALL))
                vtt_add_segment(geometry->segments[VTT_OBSTACLES], from, to);
            else
                g_array_append_val(is_portal ? doors : pieces, piece);
            if (is_portal)
                g_array_append_vals(geometry->portals,
                                    &(VttPortal){{from, to},
                                                 vtt_fitting_of(plan, feature, VTT_CLOSED),
                                                 .rest = mw_json_peek_object(feature, UVTT_FAMILY)},
                                    1);
        }
    }
    merge_overlaps(pieces);
    cut_walls(pieces, doors, geometry->segments[VTT_WALLS]);
}
