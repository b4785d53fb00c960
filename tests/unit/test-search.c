#include "unit.h"

#define SIDE 4
#define LAST (SIDE * SIDE - 1)

/* A tiny map, with a bit for each wall. */
typedef struct {
    int walls, seen;
    int distance;
} Maze;

static int
bit_of(MwPoint at)
{
    return mw_rect_contains((MwRect){0, 0, SIDE, SIDE}, at) ? 1 << (at.y * SIDE + at.x) : 0;
}

static gboolean
is_last(MwPoint at, gpointer user G_GNUC_UNUSED)
{
    return bit_of(at) == 1 << LAST;
}

static gboolean
take(MwPoint at, int distance, gpointer user)
{
    Maze *maze = user;

    if (!(bit_of(at) & ~maze->walls & ~maze->seen))
        return FALSE;
    maze->seen |= bit_of(at);
    if (is_last(at, NULL))
        maze->distance = distance;
    return TRUE;
}

static int
step(MwPoint to, MwDirection heading G_GNUC_UNUSED, gpointer user)
{
    return (bit_of(to) & ~((const Maze *)user)->walls) != 0;
}

START_TEST(on_every_tiny_map_a_route_is_as_long_as_the_flood_says)
{
    g_autoptr(MwRouter) router = mw_router_new(SIDE, SIDE);
    int routes = 0;

    for (int walls = 0; walls < 1 << LAST; walls += 2) {
        Maze maze = {.walls = walls, .distance = -1};
        gsize taken = mw_flood((MwPoint){0}, take, &maze, NULL);
        g_autoptr(GArray) route = mw_router_find(
            router, &(MwRouteQuery){.cost = step, .is_goal = is_last, .user = &maze});

        if (taken != (gsize)__builtin_popcount(maze.seen) ||
            (route ? (int)route->len : 0) != maze.distance + 1)
            ck_abort_msg("walls %04x", walls);
        routes += route != NULL;
    }
    /* So many of the 16,384 maps join their two corners. */
    ck_assert_int_eq(routes, 3828);
}
END_TEST

START_TEST(a_route_turns_as_seldom_as_it_can)
{
    g_autoptr(MwRouter) router = mw_router_new(SIDE, SIDE);
    Maze maze = {0};
    MwRouteQuery query = {
        .heading = MW_SOUTH, .cost = step, .is_goal = is_last, .turn_cost = 5, .user = &maze};
    g_autoptr(GArray) route = mw_router_find(router, &query);

    ck_assert_uint_eq(route->len, 7);
    ck_assert_int_eq(g_array_index(route, MwPoint, 3).x, 0);
}
END_TEST

void
add_search_tests(TCase *tests)
{
    tcase_add_test(tests, on_every_tiny_map_a_route_is_as_long_as_the_flood_says);
    tcase_add_test(tests, a_route_turns_as_seldom_as_it_can);
}
