/* Each point of a round wall moves onto the circle that best fits the wall near it, by Kåsa's
 * weighted least squares. So a circle of cells becomes a circle, and an oval or an apse is smooth.
 */
#include "interior.h"

/* The faces on each side that have a say. */
#define MOST_FACES 16
#define LARGEST_RADIUS 24
/* A room is a little larger than its circle, so that less is cut off its outermost cells. */
#define ROOM_TO_SPARE 0.1
#define FARTHEST_MOVE 0.8

typedef struct {
    double weight, x, y, xx, xy, yy, z, xz, yz;
} Sums;

/* A passage that is one cell wide. */
static gboolean
is_doorway(const Interior *interior, const Face *face)
{
    return interior_beside(interior, face->edge.cell, opposite_of(face->edge.side))->kind ==
           CELL_WALL;
}

static gboolean
is_round(const Face *face)
{
    return face->look == LOOK_ROUND_WALL;
}

static gboolean
is_beside_arc(const Face *face)
{
    return is_round(face->before) || is_round(face->after) ||
           (is_round(face->before->before) && is_round(face->after->after));
}

/* The wall of a passage is straight, and up to three plain cells in a round wall are part of it. */
static void
choose_faces(const Interior *interior, GArray *faces, GPtrArray *round)
{
    guint first = round->len;

    for (guint i = 0; i < faces->len; i++) {
        Face *face = &g_array_index(faces, Face, i);

        if (is_round(face) && is_doorway(interior, face))
            face->look = LOOK_WALL;
    }
    for (guint i = 0; i < faces->len; i++) {
        Face *face = &g_array_index(faces, Face, i);

        if (is_round(face) ||
            (face->look == LOOK_WALL && is_beside_arc(face) && !is_doorway(interior, face)))
            g_ptr_array_add(round, face);
    }
    for (guint i = first; i < round->len; i++)
        ((Face *)round->pdata[i])->look = LOOK_ROUND_WALL;
}

/* Returns the arc that begins straight ahead of the end of another, or NULL. `starts` has the place
 * of each in `round`, plus one, at the seed of its edge. */
static Face *
find_next_arc(const Face *end, const GPtrArray *round, const MwGrid *starts)
{
    MwDirection heading = right_of(end->edge.side);

    for (int steps = 2; steps <= ARC_GAP; steps++) {
        MwPoint cell = mw_point_step(end->edge.cell, heading, steps);
        MwCell number = mw_grid_get(starts, cell.x, cell.y);
        Face *next = number ? round->pdata[number - 1] : NULL;

        if (next && !next->arc_before && next->edge.side != opposite_of(end->edge.side))
            return next;
    }
    return NULL;
}

static void
link_arcs(const GPtrArray *round)
{
    g_autoptr(MwGrid) starts = mw_grid_new();

    for (guint i = 0; i < round->len; i++) {
        const Face *face = round->pdata[i];

        if (!is_round(face->before))
            mw_grid_set(starts, face->edge.cell.x, face->edge.cell.y, i + 1);
    }
    for (guint i = 0; i < round->len; i++) {
        Face *face = round->pdata[i];

        face->arc_after = is_round(face->after) ? face->after : find_next_arc(face, round, starts);
        if (face->arc_after)
            face->arc_after->arc_before = face;
    }
}

static void
add_faces(Sums *sums, const Face *face, MwPointF from, gboolean forwards, double steps)
{
    for (; face && steps < MOST_FACES; face = forwards ? face->arc_after : face->arc_before) {
        MwPointF middle =
            point_add(cell_middle(face->edge.cell), side_vector(face->edge.side), 0.5);
        double x = middle.x - from.x;
        double y = middle.y - from.y;
        double z = x * x + y * y;
        double w = (1 - steps / MOST_FACES) * (1 - z / (ARC_REACH * ARC_REACH));

        if (w <= 0)
            break;
        *sums = (Sums){sums->weight + w,     sums->x + w * x,      sums->y + w * y,
                       sums->xx + w * x * x, sums->xy + w * x * y, sums->yy + w * y * y,
                       sums->z + w * z,      sums->xz + w * x * z, sums->yz + w * y * z};
        steps++;
    }
}

/* Returns where a point between two faces belongs. Either face may be NULL. */
static MwPointF
project(MwPointF at, const Face *before, const Face *after, MwDirection side)
{
    Sums s = {0};

    add_faces(&s, before, at, FALSE, 0.5);
    add_faces(&s, after, at, TRUE, 0.5);

    double xx = s.xx - s.x * s.x / s.weight;
    double xy = s.xy - s.x * s.y / s.weight;
    double yy = s.yy - s.y * s.y / s.weight;
    double xz = s.xz - s.x * s.z / s.weight;
    double yz = s.yz - s.y * s.z / s.weight;
    double determinant = 2 * (xx * yy - xy * xy);

    if (determinant < 1e-6)
        return at;

    MwPointF centre = {(xz * yy - yz * xy) / determinant, (yz * xx - xz * xy) / determinant};
    double distance = hypot(centre.x, centre.y);
    double radius =
        sqrt((s.z - 2 * (centre.x * s.x + centre.y * s.y)) / s.weight + distance * distance);
    MwPointF out = side_vector(side);
    double spare = centre.x * out.x + centre.y * out.y < 0 ? ROOM_TO_SPARE : 0;

    if (radius > LARGEST_RADIUS || distance < 0.1)
        return at;
    return point_add(at, centre,
                     CLAMP(distance - radius - spare, -FARTHEST_MOVE, FARTHEST_MOVE) / distance);
}

/* Returns how many more faces lie in line with one. Stores whether any is of a plain wall. */
static int
measure_flat(const Face *face, gboolean forwards, gboolean *is_plain)
{
    const Face *next = forwards ? face->after : face->before;
    int count = 0;

    for (*is_plain = FALSE; count < ARC_REACH && next->edge.side == face->edge.side; count++) {
        *is_plain |= next->look == LOOK_WALL;
        next = forwards ? next->after : next->before;
    }
    return count;
}

/* An apse leaves the line of the straight wall that it carries on only near its first step, and
 * never outwards. `at` has been moved from the place that lies `share` along the face. */
static MwPointF
keep_in_line(MwPointF at, const Face *face, double share)
{
    MwPointF out = side_vector(face->edge.side);
    MwPointF moved = point_add(at, mw_edge_start(face->edge), -1);
    double outwards = moved.x * out.x + moved.y * out.y;
    gboolean plain_before, plain_after;
    double before = measure_flat(face, FALSE, &plain_before) + share;
    double after = measure_flat(face, TRUE, &plain_after) + 1 - share;

    if (!plain_before && !plain_after)
        return at;
    return point_add(at, out,
                     -outwards * (outwards > 0 ? 1 : MIN(1, (plain_before ? after : before) / 2)));
}

static void
fit_face(Face *face)
{
    MwDirection side = face->edge.side;
    MwPointF start = mw_edge_start(face->edge);
    MwPointF end = mw_edge_start(face->after->edge);

    face->start = keep_in_line(project(start, face->arc_before, face, side), face, 0);
    if (!is_round(face->after))
        face->after->start = keep_in_line(project(end, face, face->arc_after, side), face, 1);
}

void
mw_round_walls_fit(const Interior *interior, const GPtrArray *loops)
{
    g_autoptr(GPtrArray) round = g_ptr_array_new();

    for (guint i = 0; i < loops->len; i++)
        choose_faces(interior, loops->pdata[i], round);
    link_arcs(round);
    for (guint i = 0; i < round->len; i++)
        fit_face(round->pdata[i]);
    for (guint i = 0; i < round->len; i++) {
        Face *face = round->pdata[i];
        MwPointF chord = point_between(face->start, face->after->start, 0.5);

        face->middle = point_between(project(chord, face->arc_before, face, face->edge.side),
                                     project(chord, face, face->arc_after, face->edge.side), 0.5);
        face->middle = keep_in_line(face->middle, face, 0.5);
    }
}
