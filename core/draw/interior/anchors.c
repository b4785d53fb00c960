/* Moves the middles of wall cells to where their walls are drawn: a little behind a round, slanting
 * or rugged face, and onto the thin wall of a house. Furniture is moved as it is drawn. */
#include "../wall-anchors.h"
#include "interior.h"

/* How far behind its face a shaped wall's anchor lies. */
#define DEPTH BAND
/* Two faces that are nearer than this are the sides of one wall, whose anchors lie between them. */
#define THICKEST 1.6
/* A face has a say in the cells this far from it. */
#define REACH 2

/* The point of a face that is nearest to a cell's middle. */
typedef struct {
    /* To the middle: how far it is, less than 0 if the middle is on the floor's side; and the unit
     * vector into the wall. */
    double distance;
    MwPointF inwards;
    gboolean shaped;
} Foot;

typedef struct {
    MwPoint cell;
    /* On the nearest face, and on the nearest that looks the other way. */
    Foot front, back;
} Candidate;

typedef struct {
    const Interior *interior;
    /* Of Candidate; and for each of their cells, its place among those, plus one. */
    GArray *candidates;
    MwGrid *places;
} Search;

typedef void (*Visit)(Search *search, MwPoint cell, const Stretch *here, const Stretch *next);

static double
dot(MwPointF a, MwPointF b)
{
    return a.x * b.x + a.y * b.y;
}

static gboolean
is_shaped(Look look)
{
    return look == LOOK_ROUND_WALL || look == LOOK_SLANT_WALL || look == LOOK_CAVE_WALL;
}

static Foot
find_foot(MwPoint cell, const Stretch *here, const Stretch *next)
{
    MwPointF way = point_add(next->at, here->at, -1);
    MwPointF from = point_add(cell_middle(cell), here->at, -1);
    double share = CLAMP(dot(from, way) / MAX(1e-9, dot(way, way)), 0, 1);
    MwPointF gap = point_add(from, way, -share);
    MwPointF out = point_between(here->out, next->out, share);
    double distance = sqrt(dot(gap, gap)) * (dot(gap, out) < 0 ? -1 : 1);
    /* Close to a face, the way to the middle says little. */
    MwPointF inwards = distance > DEPTH / 2 ? gap : out;

    return (Foot){distance,
                  point_add((MwPointF){0}, inwards, 1 / MAX(1e-9, sqrt(dot(inwards, inwards)))),
                  is_shaped(here->look)};
}

static Candidate *
candidate_at(const Search *search, MwPoint cell)
{
    MwCell place = mw_grid_get(search->places, cell.x, cell.y);

    return place ? &g_array_index(search->candidates, Candidate, place - 1) : NULL;
}

static void
enlist(Search *search, MwPoint cell, const Stretch *here, const Stretch *next G_GNUC_UNUSED)
{
    if (!is_shaped(here->look) || interior_cell(search->interior, cell)->kind > CELL_WALL ||
        candidate_at(search, cell))
        return;
    g_array_append_vals(search->candidates, &(Candidate){cell, {REACH}, {REACH}}, 1);
    mw_grid_set(search->places, cell.x, cell.y, search->candidates->len);
}

static void
measure_front(Search *search, MwPoint cell, const Stretch *here, const Stretch *next)
{
    Candidate *candidate = candidate_at(search, cell);

    if (!candidate)
        return;

    Foot foot = find_foot(cell, here, next);

    if (fabs(foot.distance) < fabs(candidate->front.distance))
        candidate->front = foot;
}

static void
measure_back(Search *search, MwPoint cell, const Stretch *here, const Stretch *next)
{
    Candidate *candidate = candidate_at(search, cell);

    if (!candidate)
        return;

    Foot foot = find_foot(cell, here, next);

    if (foot.distance > 0 && foot.distance < candidate->back.distance &&
        dot(foot.inwards, candidate->front.inwards) < -0.6)
        candidate->back = foot;
}

static void
visit_faces(Search *search, Visit visit)
{
    const Interior *interior = search->interior;

    for (guint i = 0; i < interior->outline->len; i++) {
        const GArray *loop = interior->outline->pdata[i];

        for (guint j = 0; j < loop->len; j++) {
            const Stretch *here = stretch_at(loop, j);
            MwRect first = {(int)floor(here->at.x), (int)floor(here->at.y), 1, 1};
            MwRect near = mw_rect_intersect(interior->scene->extent, mw_rect_grow(first, REACH));

            MW_FOR_CELLS (cell, near)
                visit(search, cell, here, stretch_at(loop, j + 1));
        }
    }
}

static void
anchor_shaped_walls(const Interior *interior, MwDrawnWalls *walls)
{
    g_autoptr(GArray) candidates = g_array_new(FALSE, FALSE, sizeof(Candidate));
    g_autoptr(MwGrid) places = mw_grid_new();
    Search search = {interior, candidates, places};

    visit_faces(&search, enlist);
    if (candidates->len == 0)
        return;
    visit_faces(&search, measure_front);
    visit_faces(&search, measure_back);
    for (guint i = 0; i < candidates->len; i++) {
        const Candidate *each = &g_array_index(candidates, Candidate, i);
        double thickness = each->front.distance + each->back.distance;
        double depth = thickness < THICKEST ? thickness / 2 : DEPTH;

        if (each->front.shaped)
            drawn_walls_anchor(
                walls, each->cell,
                (MwWallAnchor){point_add(cell_middle(each->cell), each->front.inwards,
                                         depth - each->front.distance)});
    }
}

static gboolean
is_indoors(const InteriorCell *cell)
{
    return cell->kind > CELL_WALL && cell->kind < CELL_OUTDOORS;
}

/* Returns the way from a house's wall to its rooms: -1, 0 or 1 on each axis. */
static MwPointF
way_indoors(const Interior *interior, MwPoint at)
{
    MwPointF sides = {0};
    MwPointF corners = {0};
    gboolean has_side = FALSE;

    for (MwDirection side = MW_NORTH; side <= MW_WEST; side++) {
        if (is_indoors(interior_beside(interior, at, side))) {
            sides = point_add(sides, side_vector(side), 1);
            has_side = TRUE;
        }
        if (is_indoors(interior_cell(interior, across_corner(at, side))))
            corners =
                point_add(point_add(corners, side_vector(side), 1), side_vector(right_of(side)), 1);
    }
    return has_side ? sides : (MwPointF){CLAMP(corners.x, -1, 1), CLAMP(corners.y, -1, 1)};
}

static MwPointF
find_shift(const Interior *interior, MwPoint at)
{
    const InteriorCell *cell = interior_cell(interior, at);

    if (cell->kind >= CELL_HOUSE_WALL)
        return point_add((MwPointF){0}, way_indoors(interior, at), (1 - BAND) / 2);
    return cell->kind == CELL_FLOOR && cell->furniture
               ? mw_furniture_shift(interior, at, cell->furniture)
               : (MwPointF){0};
}

void
mw_interior_find_anchors(const MwScene *scene, const Area *area, MwDrawnWalls *walls)
{
    g_auto(Interior) interior = mw_interior_of(scene, area);

    anchor_shaped_walls(&interior, walls);
    MW_FOR_CELLS (at, scene->extent) {
        MwPointF shift = find_shift(&interior, at);

        if (shift.x != 0 || shift.y != 0)
            drawn_walls_anchor(walls, at, (MwWallAnchor){point_add(cell_middle(at), shift, 1)});
    }
}
