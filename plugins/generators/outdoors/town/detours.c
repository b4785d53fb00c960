/* Streets and walls are drawn as lines, with no regard for what is in their way. Where one meets an
 * obstacle, A* finds a way from a little before it to a little after, close to the straight line.
 */
#include "town.h"

/* How many cells before and after an obstacle may move, and how far a detour may stray. */
#define ROAD_LEAD 4
#define WALL_LEAD 2
#define FARTHEST 10

#define STEP_COST 10
#define STRAYING_COST 5
#define WATER_COST 22
#define GATE_COST 30
#define BRUSHING_COST 9

typedef struct {
    const Town *town;
    Detour detour;
    MwRect window;
    MwPoint from, to;
    Vec way;
} Search;

gboolean
town_crosses_river(const Town *town, MwDirection heading)
{
    return (int)heading % 2 == town->programme->river % 2;
}

static gboolean
is_obstacle(const Town *town, MwPoint at, Detour detour)
{
    static const guint obstacles[] = {
        [DETOUR_ROAD] = IS_WATER | IS_WALL | IS_DOCK | IS_GREEN | IS_RESERVED,
        [DETOUR_BRIDGES] = IS_RIVER,
        [DETOUR_WALL] = IS_WATER | IS_STREET,
    };

    return town_at(town, at)->is & obstacles[detour] ||
           (detour == DETOUR_ROAD && town_at(town, at)->lot);
}

/* Whether a wall may pass through a street's cell on that heading. */
static gboolean
suits_a_gate(const Plot *plot, MwDirection heading)
{
    return !(plot->is & (IS_SQUARE | IS_WATER)) &&
           plot->street == (heading % 2 ? NORTH_SOUTH : EAST_WEST);
}

static int
wall_cost(const Town *town, const Plot *last, MwPoint to, MwDirection heading)
{
    const Plot *plot = town_at(town, to);

    if (!land_margin(town->land, to) || plot->is & last->is & IS_STREET ||
        (last->is & IS_STREET && !suits_a_gate(last, heading)))
        return -1;
    if (plot->is & IS_STREET)
        return suits_a_gate(plot, heading) ? GATE_COST : -1;
    return town_sides(town, to, IS_STREET) ? BRUSHING_COST : 0;
}

static int
step_cost(MwPoint to, MwDirection heading, gpointer user)
{
    const Search *search = user;
    const Town *town = search->town;
    const Plot *plot = town_at(town, to);
    const Plot *last = town_at(town, mw_point_step(to, heading, -1));
    int cost = 0;

    if (!mw_rect_contains(search->window, to) || plot->lot ||
        plot->is & (IS_SEA | IS_WALL | IS_DOCK | IS_GREEN | IS_RESERVED) ||
        ((plot->is | last->is) & IS_RIVER && !town_crosses_river(town, heading)))
        return 0;
    if (search->detour == DETOUR_WALL)
        cost = wall_cost(town, last, to, heading);
    else if (plot->is & IS_RIVER &&
             (plot->is & IS_STREET ||
              town_sides(town, to, IS_STREET) & (heading % 2 ? NORTH_SOUTH : EAST_WEST)))
        cost = -1;
    if (cost < 0)
        return 0;

    Vec off = {to.x - search->from.x, to.y - search->from.y};

    cost += plot->is & IS_RIVER ? WATER_COST : plot->is & IS_SHORE ? BRUSHING_COST : 0;
    return cost + STEP_COST + (int)(STRAYING_COST * MIN(4, fabs(vec_cross(search->way, off))));
}

static gboolean
is_goal(MwPoint at, gpointer user)
{
    return is_same_cell(at, ((Search *)user)->to);
}

static int
estimate(MwPoint at, gpointer user)
{
    return STEP_COST * (int)mw_steps_between(at, ((Search *)user)->to);
}

/* Returns a new path, or NULL. */
static GArray *
find_detour(Town *town, Detour detour, MwPoint from, MwPoint to)
{
    MwRect ends = mw_rect_union((MwRect){from.x, from.y, 1, 1}, (MwRect){to.x, to.y, 1, 1});
    Search search = {town, detour, mw_rect_grow(ends, FARTHEST),
                     from, to,     vec_unit(vec_sub(vec_of_cell(to), vec_of_cell(from)))};

    if (!town->router)
        town->router = mw_router_new_plain(town->bounds.width, town->bounds.height);
    return mw_router_find(town->router, &(MwRouteQuery){from, .cost = step_cost, .is_goal = is_goal,
                                                        .estimate = estimate, .user = &search});
}

/* Returns the index at which the path has been clear for `lead` cells since `first`, or its last.
 */
static guint
find_end(const Town *town, const GArray *path, guint first, guint lead, Detour detour)
{
    guint end = first;

    for (guint clear = 0; clear < lead && end + 1 < path->len;)
        clear = is_obstacle(town, CELL_AT(path, ++end), detour) ? 0 : clear + 1;
    return end;
}

gboolean
town_make_detours(Town *town, GArray *path, Detour detour)
{
    guint lead = detour == DETOUR_WALL ? WALL_LEAD : ROAD_LEAD;
    gboolean is_whole = TRUE;
    /* Cells before it are settled. A path may begin beside a building. */
    guint settled = 0;

    for (guint i = 1; i < path->len; i++) {
        if (!is_obstacle(town, CELL_AT(path, i), detour))
            continue;

        guint start = MAX(settled + lead, i) - lead;
        guint end = find_end(town, path, i, lead, detour);
        g_autoptr(GArray) route =
            town_is(town, CELL_AT(path, start), IS_WATER) ||
                    is_obstacle(town, CELL_AT(path, end), detour)
                ? NULL
                : find_detour(town, detour, CELL_AT(path, start), CELL_AT(path, end));

        if (route) {
            g_array_remove_range(path, start, end - start + 1);
            g_array_insert_vals(path, start, route->data, route->len);
            end = start + route->len - 1;
        }
        is_whole &= route != NULL;
        i = settled = end;
    }
    path_erase_loops(path);
    return is_whole;
}
