/* A plan for any footprint: the main room lies behind the door, or behind a hall or a courtyard,
 * and the rest is suites. A programme with a nave gets a church, and one with towers a castle. */
#include "areas.h"

#include <math.h>

#define HALL_WIDTH 3
#define HALL_DEPTH 4
#define NARROWEST_MAIN 3
/* A tower is as wide as a range of up to this many cells, and else TOWER_SIDE. */
#define WIDEST_TOWER 7
#define TOWER_SIDE 5
#define SMALLEST_WITH_TOWERS 19
#define WIDEST_NAVE 15
#define DEEPEST_TRANSEPT 7
#define SHORTEST_CHURCH 8
#define LONG_CHANCEL 7
#define LARGEST_STABLES 64
/* A range of this depth has rooms on both sides of its corridor. */
#define DOUBLE_RANGE 9

typedef struct {
    const Outline *outline;
    const Draft *draft;
    GArray *areas;
    MwRng rng;
    /* The floor behind the front door. */
    MwPoint threshold;
    /* The narrowest suite. */
    int least;
} Planner;

static gboolean
has_area(const Planner *planner, char letter)
{
    return area_rules(planner->draft->programme, letter)->count > 0;
}

static MwRect
carve(Planner *planner, Area *suite, char letter, MwRect cells, gboolean flanked)
{
    return mw_areas_carve(planner->areas, suite, (Area){cells, letter}, planner->least, flanked);
}

static void
raise_towers(Planner *planner)
{
    const Draft *draft = planner->draft;

    for (int i = 0; i < 4 && MIN(draft->width, draft->height) >= SMALLEST_WITH_TOWERS; i++) {
        MwPoint corner = {i % 2 ? draft->width - 2 : 1, i / 2 ? draft->height - 2 : 1};
        Area *suite = mw_areas_find(planner->areas, corner);
        int range = suite ? MIN(suite->cells.width, suite->cells.height) : 0;
        int side = range <= WIDEST_TOWER ? range : TOWER_SIDE;
        MwRect cells = {i % 2 ? corner.x - side + 1 : 1, i / 2 ? corner.y - side + 1 : 1, side,
                        side};

        if (suite && !mw_rect_contains(mw_rect_grow(cells, HALL_WIDTH), planner->threshold))
            mw_areas_carve(planner->areas, suite, (Area){cells, 'T'}, 2, FALSE);
    }
}

/* Its south wall is the suite's, and it has the column `x` if the suite does. */
static void
place_main_room(Planner *planner, Area *suite, int x, gboolean centred)
{
    const MwRect whole = suite->cells;
    int cells = planner->outline->main_cells;
    int width = (int)sqrt(cells) * mw_rng_range(&planner->rng, 80, 150) / 100;
    int depth = cells / CLAMP(width, NARROWEST_MAIN, MAX(whole.width, NARROWEST_MAIN));

    if (depth + planner->least >= whole.height)
        depth = whole.height;
    depth = MAX(depth, NARROWEST_MAIN);
    width = MAX((cells + depth / 2) / depth, NARROWEST_MAIN);
    width |= centred;

    int before = centred ? width / 2 : mw_rng_range(&planner->rng, 1, width - 2);
    gboolean flanked = mw_rng_chance(&planner->rng, 1, 2);

    carve(planner, suite, 'M', (MwRect){x - before, whole.y + whole.height - depth, width, depth},
          flanked);
}

/* Returns the first suite to the north of a cell, or NULL. */
static Area *
find_suite_behind(const Planner *planner, MwPoint at)
{
    Area *suite = NULL;

    for (; at.y > 0 && !suite; at.y--)
        suite = mw_areas_find(planner->areas, at);
    return suite;
}

static gboolean
has_court_behind(const Planner *planner)
{
    const MwFootprint *footprint = planner->draft->footprint;

    return footprint_plot(footprint, (MwPoint){footprint->door.x,
                                               planner->outline->massing->blocks[0].y - 1}) >=
           FIRST_COURT;
}

/* A gate passage or an entrance hall leads to the main room, or through to a courtyard. */
static void
enter_by_hall(Planner *planner, Area *suite, char letter)
{
    MwPoint at = planner->threshold;
    int depth = has_court_behind(planner) || suite->cells.height < 2 * HALL_DEPTH + 2
                    ? suite->cells.height
                    : HALL_DEPTH;

    carve(planner, suite, letter,
          (MwRect){at.x - HALL_WIDTH / 2, at.y - depth + 1, HALL_WIDTH, depth}, FALSE);
    suite = find_suite_behind(planner, at);
    if (!suite || 2 * rect_area(suite->cells) < planner->outline->main_cells)
        suite = mw_areas_largest(planner->areas);
    if (suite)
        place_main_room(planner, suite, at.x, TRUE);
}

/* Finds a wing on each side of the body that lies back from its front. */
static gboolean
find_transepts(const Planner *planner, MwRect body, MwRect *wings)
{
    for (guint i = 1; i < planner->areas->len; i++) {
        MwRect wing = area_at(planner->areas, i)->cells;
        gboolean east = wing.x == body.x + body.width + 1;

        if ((east || wing.x + wing.width + 1 == body.x) && wing.y >= body.y &&
            wing.y + wing.height < body.y + body.height && !wings[east].width)
            wings[east] = wing;
    }
    return wings[0].width && wings[1].width && body.width <= WIDEST_NAVE && has_area(planner, 'X');
}

/* The nave runs back from the door to the chancel, which in a cross is the arm beyond the
 * transepts. If that is long, its end is walled off for a vestry. */
static void
plan_church(Planner *planner, Area *suite)
{
    const MwRect body = suite->cells;
    MwRect wings[2] = {0};
    gboolean is_cross = find_transepts(planner, body, wings);
    int width = is_cross ? body.width : CLAMP(body.height / 2, 5, WIDEST_NAVE) | 1;
    int arm = is_cross ? MIN(wings[0].y, wings[1].y) - body.y - 1 : 0;
    gboolean needs_vestry = !is_cross && planner->areas->len == 1 && body.width <= width + 4 &&
                            body.height >= 2 * LONG_CHANCEL + 1;
    int chancel = arm >= 3       ? arm
                  : needs_vestry ? LONG_CHANCEL
                                 : CLAMP(body.height / 4, 3, LONG_CHANCEL - 1);
    int vestry = chancel >= LONG_CHANCEL ? MAX(2, chancel - LONG_CHANCEL + 1) : 0;
    MwRect nave =
        carve(planner, suite, ANY_SUITE,
              (MwRect){planner->threshold.x - width / 2, body.y, width, body.height}, TRUE);

    *mw_areas_find(planner->areas, planner->threshold) =
        (Area){{nave.x, nave.y + chancel + 1, nave.width, nave.height - chancel - 1}, 'N'};
    g_array_append_vals(planner->areas, &(Area){{nave.x, nave.y, nave.width, chancel}, ANY_SUITE},
                        1);
    mw_areas_carve(
        planner->areas, area_at(planner->areas, planner->areas->len - 1),
        (Area){{nave.x, nave.y + vestry + !!vestry, nave.width, chancel - vestry - !!vestry}, 'A'},
        2, FALSE);
    for (int east = 0; east < 2 && is_cross; east++) {
        MwRect cells = wings[east];

        cells.x += east ? 0 : MAX(0, cells.width - DEEPEST_TRANSEPT);
        cells.width = MIN(cells.width, DEEPEST_TRANSEPT);
        mw_areas_carve(planner->areas, mw_areas_find(planner->areas, (MwPoint){cells.x, cells.y}),
                       (Area){cells, 'X'}, 2, FALSE);
    }
}

static void
plan_ground(Planner *planner)
{
    Area *suite = mw_areas_find(planner->areas, planner->threshold);
    const RoomRule *main = area_rules(planner->draft->programme, 'M')->rules[0];
    gboolean is_grand = main->opening >= OPENING_DOUBLE;
    gboolean has_space = rect_area(suite->cells) > 2 * (gint64)planner->outline->main_cells ||
                         planner->areas->len > 1;

    if (has_area(planner, 'N') && has_area(planner, 'A') && suite->cells.height >= SHORTEST_CHURCH)
        plan_church(planner, suite);
    else if (has_area(planner, 'G') && has_space)
        enter_by_hall(planner, suite, 'G');
    /* A main room that a porter would keep callers from. */
    else if (main->front_door < 5 && has_space && mw_rng_chance(&planner->rng, 2, 3))
        enter_by_hall(planner, suite, 'E');
    else
        place_main_room(planner, suite, planner->threshold.x, is_grand);
    /* The rooms that its layouts have a suite for, as cells or stalls. */
    if (has_area(planner, 'r') && planner->outline->special &&
        (suite = mw_areas_largest(planner->areas)) &&
        (!has_area(planner, 'G') || rect_area(suite->cells) <= LARGEST_STABLES))
        suite->letter = 'r';
}

static int
count_touched(const Planner *planner, const Area *own, MwRect cells)
{
    const MwRect across = {cells.x - 2, cells.y, cells.width + 4, cells.height};
    const MwRect down = {cells.x, cells.y - 2, cells.width, cells.height + 4};
    int count = 0;

    for (guint i = 0; i < planner->areas->len; i++) {
        const Area *area = area_at(planner->areas, i);

        count += area != own && (mw_rect_intersect(across, area->cells).width ||
                                 mw_rect_intersect(down, area->cells).width);
    }
    return count;
}

/* A corridor runs through the largest block, where it meets the most wings. */
static void
plan_upstairs(Planner *planner, MwRng *rng)
{
    Area *suite = mw_areas_largest(planner->areas);
    MwRect best = {0};
    int highest = G_MININT;

    for (int i = 0; i < 6 && suite; i++) {
        const MwRect whole = suite->cells;
        gboolean upright = i % 2;
        int depth = upright ? whole.width : whole.height;
        int along = i / 2 * (depth - 1) / 2;
        int deepest = MAX(along, depth - 1 - along) - 1;
        MwRect cells = upright ? (MwRect){whole.x + along, whole.y, 1, whole.height}
                               : (MwRect){whole.x, whole.y + along, whole.width, 1};
        int score = 4 * count_touched(planner, suite, cells) - MAX(0, deepest - 5) +
                    mw_rng_range(rng, 0, 4);

        if (depth >= (i / 2 == 1 ? DOUBLE_RANGE : 5) && score > highest) {
            highest = score;
            best = cells;
        }
    }
    if (best.width)
        mw_areas_carve(planner->areas, suite, (Area){best, 'C'}, 2, FALSE);
}

GArray *
mw_free_plan(const Outline *outline, const Draft *draft, FloorKind kind, MwRng rng)
{
    Planner planner = {outline, draft, mw_areas_new(draft, outline->massing, 0), rng,
                       mw_point_step(draft_door(draft), MW_NORTH, 1)};
    MwRng own = draft->rng;

    planner.least = mw_rng_range(&planner.rng, 2, 3);
    planner.least = MAX(planner.least, draft->least_room);
    if (kind != FLOOR_CELLAR && has_area(&planner, 'T'))
        raise_towers(&planner);
    if (kind == FLOOR_GROUND) {
        plan_ground(&planner);
    } else if (kind == FLOOR_CELLAR) {
        g_array_set_size(planner.areas, 1);
        place_main_room(&planner, area_at(planner.areas, 0), planner.threshold.x, FALSE);
    } else {
        plan_upstairs(&planner, &own);
    }
    return planner.areas;
}
