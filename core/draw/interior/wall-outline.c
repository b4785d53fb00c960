/* The line at which floors end and walls begin: square, slanting, round or rugged. */
#include "interior.h"

/* How far the rock of a cave strays from its smoothed line. */
#define RUGGED 0.13
#define CHIPPED 0.045
#define SHORTEST_STONE 0.3

static gboolean
is_clear(const Interior *interior, MwPoint at, int unused G_GNUC_UNUSED)
{
    return interior_cell(interior, at)->kind > CELL_WALL;
}

static gboolean
is_in_house(const Interior *interior, MwPoint at, int unused G_GNUC_UNUSED)
{
    CellKind kind = interior_cell(interior, at)->kind;

    return kind > CELL_VOID && kind < CELL_OUTDOORS;
}

static Look
look_of(const Interior *interior, Edge edge, CellKind wall)
{
    const InteriorCell *own = interior_cell(interior, edge.cell);
    const InteriorCell *other = interior_beside(interior, edge.cell, edge.side);

    if (other->kind != wall)
        return LOOK_NONE;
    return other->look == LOOK_WINDOW || own->look == LOOK_DOOR ? LOOK_WALL : other->look;
}

/* Returns a new array of Face. */
static GArray *
make_faces(const Interior *interior, const GArray *edges, CellKind wall)
{
    GArray *loop = g_array_set_size(g_array_new(FALSE, FALSE, sizeof(Face)), edges->len);
    Face *faces = &g_array_index(loop, Face, 0);

    for (guint i = 0; i < edges->len; i++) {
        Edge edge = edge_at(edges, i);
        MwPointF start = mw_edge_start(edge);

        faces[i] = (Face){edge,
                          look_of(interior, edge, wall),
                          start,
                          point_add(start, side_vector(right_of(edge.side)), 0.5),
                          &faces[(i + edges->len - 1) % edges->len],
                          &faces[(i + 1) % edges->len]};
    }
    return loop;
}

/* Returns whether a face begins at a corner of its wall that juts into the room. */
static gboolean
juts(const Face *face)
{
    return right_of(face->edge.side) == face->before->edge.side;
}

/* Rock leaves room for what stands before it. */
static gboolean
is_furnished(const Interior *interior, const Face *face)
{
    return interior_cell(interior, face->edge.cell)->furniture != 0;
}

static MwPointF
shape_start(const Interior *interior, const Face *face)
{
    MwPointF before = mw_edge_start(face->before->edge);
    MwPointF after = mw_edge_start(face->after->edge);
    MwPointF cut = point_between(before, after, 0.5);

    if (face->look != face->before->look)
        return face->start;
    /* The end of a wall, and the corner of a passage's mouth, stay square. */
    if (face->look == LOOK_SLANT_WALL && juts(face) && !juts(face->before) && !juts(face->after) &&
        (face->before->before->edge.side != face->before->edge.side ||
         face->after->edge.side != face->edge.side))
        return cut;
    if (face->look == LOOK_CAVE_WALL && !juts(face) &&
        (is_furnished(interior, face) || is_furnished(interior, face->before)))
        return jitter(point_add(face->start, left_normal(before, after), CHIPPED),
                      mw_edge_seed(face->edge), 0, CHIPPED);
    if (face->look == LOOK_CAVE_WALL)
        return jitter(point_between(face->start, cut, juts(face) ? 0.5 : 0.36),
                      mw_edge_seed(face->edge), 0, RUGGED);
    return face->start;
}

static MwPointF
shape_middle(const Interior *interior, const Face *face)
{
    MwPointF straight = point_between(face->start, face->after->start, 0.5);
    MwPoint seed = mw_edge_seed(face->edge);

    if (face->look == LOOK_ROUND_WALL)
        return face->middle;
    if (face->look != LOOK_CAVE_WALL)
        return straight;
    /* A lone rock keeps its bulk. */
    if (juts(face) && juts(face->after))
        return jitter(face->middle, seed, 2, CHIPPED);
    return point_add(straight, left_normal(face->start, face->after->start),
                     RUGGED * (2.2 * chance(seed, 2) - (is_furnished(interior, face) ? 0 : 0.7)));
}

/* The two faces of a wall that is one cell thick meet in its middle. */
static double
depth_of(const Interior *interior, const Face *face)
{
    Edge edge = face->edge;
    gboolean shared = interior_beside(interior, edge.cell, edge.side)->kind == CELL_WALL &&
                      is_clear(interior, mw_point_step(edge.cell, edge.side, 2), 0);

    return shared && face->look != LOOK_CAVE_WALL ? 0.5 : BAND;
}

/* Returns how far along a straight face its two stones meet. One that a corner stone covers is just
 * as long as that. */
static double
find_joint(const Interior *interior, const Face *face)
{
    if (juts(face))
        return depth_of(interior, face->before);
    if (juts(face->after))
        return 1 - depth_of(interior, face->after);
    return 0.36 + 0.28 * chance(mw_edge_seed(face->edge), 3);
}

static void
add_stretch(GArray *loop, Stretch stretch, MwPointF end)
{
    g_array_append_val(loop, stretch);
    if (stretch.look != LOOK_CAVE_WALL)
        return;
    stretch.seed.y++;
    stretch.at =
        point_add(point_between(stretch.at, end, 0.35 + 0.3 * chance(stretch.seed, 4)),
                  left_normal(stretch.at, end), CHIPPED * (2 * chance(stretch.seed, 5) - 1));
    g_array_append_val(loop, stretch);
}

static void
note_gap(const Interior *interior, const Face *face, MwPointF middle)
{
    MwPointF side = side_vector(face->edge.side);
    MwPointF out = left_normal(face->start, face->after->start);
    MwPointF moved = point_add(middle, point_add(cell_middle(face->edge.cell), side, 0.5), -1);
    double gap = (moved.x * out.x + moved.y * out.y) / MAX(0.6, side.x * out.x + side.y * out.y);

    interior->cells[interior_index(interior, face->edge.cell)].gaps[face->edge.side] =
        (gint8)lround(100 * CLAMP(gap, -0.2, 0.45));
}

/* Returns a new array of Stretch. */
static GArray *
shape_loop(const Interior *interior, GArray *faces)
{
    GArray *loop = g_array_new(FALSE, FALSE, sizeof(Stretch));

    for (guint i = 0; i < faces->len; i++)
        g_array_index(faces, Face, i).start = shape_start(interior, &g_array_index(faces, Face, i));
    for (guint i = 0; i < faces->len; i++) {
        const Face *face = &g_array_index(faces, Face, i);
        Stretch stretch = {
            face->start, .look = face->look, .depth = depth_of(interior, face),
            .enclosed = is_enclosed(interior, mw_point_step(face->edge.cell, face->edge.side, 1)),
            .seed = mw_edge_seed(face->edge)};
        MwPointF middle = shape_middle(interior, face);

        if (face->look == LOOK_WALL)
            middle = point_between(face->start, face->after->start, find_joint(interior, face));
        else if (face->look)
            note_gap(interior, face, middle);
        add_stretch(loop, stretch, middle);
        if (face->look == LOOK_ROUND_WALL &&
            hypot(middle.x - face->start.x, middle.y - face->start.y) < SHORTEST_STONE)
            continue;
        stretch.at = middle;
        stretch.seed.y += 2;
        add_stretch(loop, stretch, face->after->start);
    }
    mw_loop_find_normals(loop);
    return loop;
}

static GPtrArray *
trace(const Interior *interior, InsideFunc inside, CellKind wall)
{
    g_autoptr(GPtrArray) edges = mw_contours_trace(interior, interior->window, inside, 0);
    g_autoptr(GPtrArray) faces = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    GPtrArray *loops = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);

    for (guint i = 0; i < edges->len; i++)
        g_ptr_array_add(faces, make_faces(interior, edges->pdata[i], wall));
    mw_round_walls_fit(interior, faces);
    for (guint i = 0; i < faces->len; i++)
        g_ptr_array_add(loops, shape_loop(interior, faces->pdata[i]));
    return loops;
}

static gboolean
has_house_wall(const Interior *interior)
{
    MW_FOR_CELLS (at, interior->window)
        if (interior_cell(interior, at)->kind == CELL_HOUSE_WALL)
            return TRUE;
    return FALSE;
}

void
mw_interior_trace_walls(Interior *interior)
{
    interior->outline = trace(interior, is_clear, CELL_WALL);
    interior->houses = has_house_wall(interior) ? trace(interior, is_in_house, CELL_HOUSE_WALL)
                                                : g_ptr_array_new();
}
