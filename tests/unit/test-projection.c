#include "unit.h"

#include <mapwright/projection.h>
#include <mapwright/sight.h>

#include <math.h>

#define SIDE 7
#define NEAR_ORIGIN ((MwRect){-3, -3, SIDE, SIDE})

/* With the left and the bottom of cell 3,5 as tmxrasterizer 1.8.2 draws it. It moves the isometric
 * map, of 8 rows, right by 256. */
static const struct {
    MwProjection projection;
    MwVertex drawn;
} cases[] = {
    {{MW_PROJECTION_SQUARE, 16, 8}, {48, 48}},
    {{MW_PROJECTION_ISOMETRIC, 64, 32}, {160 - 256, 160}},
    {{MW_PROJECTION_STAGGERED, 64, 32, FALSE, FALSE}, {224, 112}},
    {{MW_PROJECTION_STAGGERED, 33, 17, FALSE, TRUE}, {96, 56}},
    {{MW_PROJECTION_STAGGERED, 64, 32, TRUE, FALSE}, {96, 208}},
    {{MW_PROJECTION_STAGGERED, 33, 17, TRUE, TRUE}, {48, 96}},
    {{MW_PROJECTION_HEX, 14, 12, FALSE, FALSE, 6}, {49, 57}},
    {{MW_PROJECTION_HEX, 29, 33, FALSE, TRUE, 15}, {84, 147}},
    {{MW_PROJECTION_HEX, 60, 60, TRUE, FALSE, 30}, {135, 390}},
    {{MW_PROJECTION_HEX, 33, 29, TRUE, TRUE, 16}, {72, 168}},
};

static gboolean
same_cell(MwPoint a, MwPoint b)
{
    return a.x == b.x && a.y == b.y;
}

static double
pixels_between(MwVertex a, MwVertex b)
{
    return fabs(a.x - b.x) + fabs(a.y - b.y);
}

START_TEST(a_cell_lies_where_tiled_draws_it)
{
    const MwProjection *projection = &cases[_i].projection;
    MwVertex origin = mw_projection_origin(projection, (MwPoint){3, 5});
    MwVertex middle = mw_projection_middle(projection, (MwPoint){3, 5});

    ck_assert_double_eq(origin.x, cases[_i].drawn.x);
    ck_assert_double_eq(2 * middle.y - origin.y, cases[_i].drawn.y);
}

/* A hex whose points are no whole number of pixels high overlaps the next by one. */
START_TEST(neighbours_share_a_side_and_a_cell_holds_its_corners)
{
    const MwProjection *projection = &cases[_i].projection;
    MwVertex own[MW_MAX_SIDES], other[MW_MAX_SIDES];

    MW_FOR_CELLS (at, NEAR_ORIGIN) {
        MwVertex middle = mw_projection_middle(projection, at);

        mw_projection_outline(projection, at, own);
        MW_FOR_SIDES (side, projection) {
            MwPoint next = mw_projection_neighbour(projection, at, side);
            int back = mw_projection_opposite(projection, side);
            MwVertex inside = {0.2 * middle.x + 0.8 * own[side].x,
                               0.2 * middle.y + 0.8 * own[side].y};

            mw_projection_outline(projection, next, other);
            ck_assert(pixels_between(own[side], other[mw_projection_turn(projection, back, 1)]) <=
                      1);
            ck_assert(pixels_between(own[mw_projection_turn(projection, side, 1)], other[back]) <=
                      1);
            ck_assert_int_eq(mw_projection_side_to(projection, next, at), back);
            ck_assert(same_cell(mw_projection_cell_at(projection, inside), at));
        }
    }
}

START_TEST(all_coordinates_agree_on_a_cell)
{
    const MwProjection *projection = &cases[_i].projection;

    for (int far = -1; far <= 1; far++) {
        MW_FOR_CELLS (near, NEAR_ORIGIN) {
            MwPoint at = {near.x + far * (MW_MAX_COORDINATE - SIDE),
                          near.y - far * (MW_MAX_COORDINATE - SIDE)};
            MwPoint axial = mw_projection_to_axial(projection, at);
            MwVertex middle = mw_projection_line_middle(projection, at);

            ck_assert(same_cell(mw_projection_from_axial(projection, axial), at));
            ck_assert(pixels_between(mw_projection_line_to_axial(projection, middle),
                                     (MwVertex){axial.x + 0.5, axial.y + 0.5}) == 0);
            ck_assert(pixels_between(mw_projection_line_to_pixel(projection, middle),
                                     mw_projection_middle(projection, at)) == 0);
        }
    }
}

typedef struct {
    const MwProjection *projection;
    MwRouter *router;
    MwGrid *seen;
    MwPoint start, goal;
} Field;

static int
cost_one(MwPoint to G_GNUC_UNUSED, MwDirection heading G_GNUC_UNUSED, gpointer user G_GNUC_UNUSED)
{
    return 1;
}

static gboolean
is_goal(MwPoint at, gpointer user)
{
    return same_cell(at, ((const Field *)user)->goal);
}

static gboolean
check_distance(MwPoint at, int distance, gpointer user)
{
    Field *field = user;

    if (!mw_rect_contains((MwRect){0, 0, SIDE, SIDE}, at) || mw_grid_get(field->seen, at.x, at.y))
        return FALSE;
    mw_grid_set(field->seen, at.x, at.y, 1);
    field->goal = at;

    g_autoptr(GArray) route =
        mw_router_find(field->router, &(MwRouteQuery){field->start, .cost = cost_one,
                                                      .is_goal = is_goal, .user = field});

    ck_assert_int_eq(mw_projection_steps(field->projection, field->start, at), distance);
    ck_assert_int_eq(route->len, distance + 1);
    for (guint i = 1; i < route->len; i++)
        ck_assert_int_ge(mw_projection_side_to(field->projection,
                                               g_array_index(route, MwPoint, i - 1),
                                               g_array_index(route, MwPoint, i)),
                         0);
    return TRUE;
}

START_TEST(floods_routes_and_distances_agree)
{
    const MwProjection *projection = &cases[_i].projection;

    for (int turns_cost = 0; turns_cost < 2; turns_cost++) {
        g_autoptr(MwRouter) router = mw_router_new_projected(projection, SIDE, SIDE, turns_cost);
        g_autoptr(MwGrid) seen = mw_grid_new();
        Field field = {projection, router, seen, {2 + turns_cost, 3 - turns_cost}};

        ck_assert_uint_eq(mw_projection_flood(projection, field.start, check_distance, &field),
                          (gsize)SIDE * SIDE);
    }
}

#define TINY ((MwRect){-1, -2, 3, 4})
#define TINY_CELLS 12

static int
bit_of(MwPoint at)
{
    return mw_rect_contains(TINY, at) ? 1 << ((at.y - TINY.y) * TINY.width + at.x - TINY.x) : 0;
}

/* Returns a bit for each cell that is seen. */
static int
see(const MwProjection *projection, int walls, MwPoint eye, GArray *seen)
{
    guint8 cells[TINY_CELLS];
    int bits = 0;

    for (int i = 0; i < TINY_CELLS; i++)
        cells[i] = MW_SIGHT_KNOWN | (walls >> i & 1 ? MW_SIGHT_OPAQUE : 0);
    mw_shadowcast(&(MwSightMap){TINY, cells, .projection = *projection}, eye, TINY_CELLS,
                  g_array_set_size(seen, 0));
    for (guint i = 0; i < seen->len; i++)
        bits |= bit_of(g_array_index(seen, MwPoint, i));
    return bits;
}

/* Every map of that size, of staggered rows and of hexes with flat tops. */
START_TEST(floor_sees_what_sees_it)
{
    const MwProjection *projection = &cases[_i ? 8 : 2].projection;
    g_autoptr(GArray) cells = g_array_new(FALSE, FALSE, sizeof(MwPoint));
    int faults = 0;

    for (int walls = 0; walls < 1 << TINY_CELLS; walls++) {
        int seen[TINY_CELLS] = {0}, index = 0;

        MW_FOR_CELLS (eye, TINY)
            seen[index++] = walls & bit_of(eye) ? 0 : see(projection, walls, eye, cells) & ~walls;
        for (int i = 0; i < TINY_CELLS * TINY_CELLS; i++)
            faults += (seen[i / TINY_CELLS] >> i % TINY_CELLS & 1) !=
                      (seen[i % TINY_CELLS] >> i / TINY_CELLS & 1);
        faults += !walls && seen[0] != (1 << TINY_CELLS) - 1;
    }
    ck_assert_int_eq(faults, 0);
}

void
add_projection_tests(TCase *tests)
{
    int count = G_N_ELEMENTS(cases);

    tcase_add_loop_test(tests, a_cell_lies_where_tiled_draws_it, 0, count);
    tcase_add_loop_test(tests, neighbours_share_a_side_and_a_cell_holds_its_corners, 0, count);
    tcase_add_loop_test(tests, all_coordinates_agree_on_a_cell, 0, count);
    tcase_add_loop_test(tests, floods_routes_and_distances_agree, 0, count);
    tcase_add_loop_test(tests, floor_sees_what_sees_it, 0, 2);
}
