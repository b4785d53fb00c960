/* Finds the outer door and the corridors. No two of them touch, even at a corner. */
#include "plan.h"

/* The cells round the rooms that corridors may use, where there is no bound. */
#define MARGIN 5
#define ORDERS_TRIED 6

/* What a corridor pays. */
enum {
    STEP = 2,
    TURN = 7,
    /* There it would take the place of other doors. */
    ALONG_WALL = 2,
    OUTSIDE = 4,
    UNMARKED_DOOR = 6,
    DOOR_BY_FEATURE = 24,
    OFF_MIDDLE = 2,
};

typedef struct {
    /* How many boxes hold the cell. */
    guint8 boxes;
    guint8 by_wall;
    /* How many corridors, or the way to the outer door, are on it or next to it. */
    guint8 claims;
} RouteCell;

typedef struct {
    const Level *level;
    MwRect area, extent;
    RouteCell *squares;
    MwRouter *router;
    const Link *link;
    /* Doors that keep to the middle of a wall leave room for fewer. */
    gboolean centres_doors;
} RouteGrid;

static RouteCell *
square_at(const RouteGrid *grid, MwPoint at)
{
    return &grid->squares[at.y * grid->area.width + at.x];
}

static void
claim_around(const RouteGrid *grid, MwPoint at, int change)
{
    MwRect near = mw_rect_intersect(cells_around(at), grid->area);

    MW_FOR_CELLS (cell, near)
        square_at(grid, cell)->claims += change;
}

/* Returns what a door there costs, or -1 if it cannot be there or would not face `side`. */
static int
cost_of_door(const RouteGrid *grid, const Room *room, MwPoint at, MwDirection side)
{
    MwPoint own = room_from_level(room, at);
    MwPoint middle = box_middle(stamp_area(room->stamp));
    MwDirection faces;

    if (!stamp_takes_door(room->stamp, room->preset, own, &faces) || faces != side)
        return -1;

    Tile behind = stamp_tile(room->stamp, mw_point_step(own, side, -1));
    int cost = behind == TILE_FLOOR || behind == TILE_BRIDGE ||
                       tile_info[behind].placement == PLACEMENT_PATCH
                   ? 0
                   : DOOR_BY_FEATURE;

    if (stamp_spot(room->stamp, own)->marks & MARK_DOORWAY)
        return cost;
    return cost + UNMARKED_DOOR +
           grid->centres_doors * OFF_MIDDLE * ABS(side % 2 ? own.y - middle.y : own.x - middle.x);
}

/* A route runs from the middle of one room to the inside of the other. */
static int
cost_of_step(MwPoint to, MwDirection heading, gpointer user)
{
    const RouteGrid *grid = user;
    const RouteCell *square = square_at(grid, to);
    int cost = STEP;
    int boxes = 0;

    for (int end = 0; end < 2; end++) {
        const Room *room = grid->link->ends[end];

        if (mw_rect_contains(mw_rect_grow(room->box, -1), to))
            return 1;
        if (!mw_rect_contains(room->box, to))
            continue;

        int door = cost_of_door(grid, room, to, (heading + 2 * end) % 4);

        if (door < 0)
            return 0;
        cost += door;
        boxes++;
    }
    if (square->claims || square->boxes > boxes ||
        !mw_rect_contains(mw_rect_grow(grid->area, -1), to))
        return 0;
    return cost + (square->by_wall ? ALONG_WALL : 0) +
           (mw_rect_contains(grid->extent, to) ? 0 : OUTSIDE);
}

static int
steps_to_goal(MwPoint at, gpointer user)
{
    MwRect goal = mw_rect_grow(((const RouteGrid *)user)->link->ends[1]->box, -1);

    return (int)mw_steps_between(at, mw_rect_clamp(goal, at));
}

static gboolean
is_goal(MwPoint at, gpointer user)
{
    return mw_rect_contains(mw_rect_grow(((const RouteGrid *)user)->link->ends[1]->box, -1), at);
}

static void
claim_route(const RouteGrid *grid, const Link *link, int change)
{
    for (guint i = 0; link->route && i < link->route->len; i++)
        claim_around(grid, g_array_index(link->route, MwPoint, i), change);
}

static gboolean
route_link(RouteGrid *grid, Link *link)
{
    MwPoint from = box_middle(link->ends[0]->box);
    MwPoint to = box_middle(link->ends[1]->box);
    MwDirection heading = ABS(to.x - from.x) > ABS(to.y - from.y)
                              ? (to.x > from.x ? MW_EAST : MW_WEST)
                              : (to.y > from.y ? MW_SOUTH : MW_NORTH);
    guint inside = 0;

    grid->link = link;
    link->route = mw_router_find(grid->router, &(MwRouteQuery){from, heading, cost_of_step, is_goal,
                                                               steps_to_goal, TURN, grid});
    if (!link->route)
        return FALSE;
    for (guint i = 0; i < link->route->len; i++)
        if (mw_rect_contains(mw_rect_grow(link->ends[0]->box, -1),
                             g_array_index(link->route, MwPoint, i)))
            inside = i + 1;
    g_array_set_size(link->route, link->route->len - 1);
    g_array_remove_range(link->route, 0, inside);
    claim_route(grid, link, 1);
    return TRUE;
}

/* Returns how many cells are free straight ahead of a door; G_MAXINT if all are. */
static int
view_from(const RouteGrid *grid, MwPoint door, MwDirection side)
{
    for (int steps = 1;; steps++) {
        MwPoint at = mw_point_step(door, side, steps);

        if (!mw_rect_contains(grid->area, at))
            return G_MAXINT;
        if (square_at(grid, at)->boxes)
            return steps - 1;
    }
}

/* The way to it stays free, all the way out or at least for `porch` cells. */
static gboolean
place_outer_door(const RouteGrid *grid, Level *level, int porch)
{
    const Room *gate = level->gate;
    MwDirection wanted = level->facing;
    int least = G_MAXINT;
    MwDirection side;

    MW_FOR_CELLS (own, stamp_area(gate->stamp)) {
        MwPoint at = room_to_level(gate, own);

        if (!stamp_takes_door(gate->stamp, gate->preset, own, &side) ||
            square_at(grid, at)->boxes > 1 || view_from(grid, at, side) < porch)
            continue;

        int cost = cost_of_door(grid, gate, at, side) + (side == wanted ? 0 : 100) +
                   (view_from(grid, at, side) < G_MAXINT ? 200 : 0);

        if (cost < least) {
            least = cost;
            level->way_in = own;
            level->facing = side;
        }
    }
    if (least == G_MAXINT)
        return FALSE;

    MwPoint at = room_to_level(gate, level->way_in);

    for (int i = 0; i <= porch && mw_rect_contains(grid->area, at); i++) {
        claim_around(grid, at, 1);
        at = mw_point_step(at, level->facing, 1);
    }
    return TRUE;
}

static int
compare_lengths(gconstpointer a, gconstpointer b)
{
    const Link *links[] = {*(Link *const *)a, *(Link *const *)b};
    int lengths[2];

    for (int i = 0; i < 2; i++) {
        MwPoint gaps = box_gaps(links[i]->ends[0]->box, links[i]->ends[1]->box);

        lengths[i] = MAX(gaps.x, gaps.y) + 2 * MAX(MIN(gaps.x, gaps.y) + 3, 0);
    }
    return lengths[0] - lengths[1];
}

/* Short links go first. One that finds no way goes first the next time. */
static const Link *
route_links(RouteGrid *grid)
{
    g_autoptr(GPtrArray) order = g_ptr_array_copy(grid->level->links, NULL, NULL);
    Link *stuck = NULL;

    g_ptr_array_sort(order, compare_lengths);
    for (guint i = 0; i < order->len; i++)
        g_clear_pointer(&link_at(order, i)->route, g_array_unref);
    for (int tries = 0; tries < ORDERS_TRIED; tries++) {
        guint done = 0;

        grid->centres_doors = tries < ORDERS_TRIED / 2;
        while (done < order->len && route_link(grid, link_at(order, done)))
            done++;
        if (done == order->len)
            return NULL;
        stuck = g_ptr_array_steal_index(order, done);
        if (done == 0)
            break;
        g_ptr_array_insert(order, 0, stuck);
        for (guint i = 1; i <= done; i++) {
            claim_route(grid, link_at(order, i), -1);
            g_clear_pointer(&link_at(order, i)->route, g_array_unref);
        }
    }
    return stuck;
}

gboolean
level_route(Plan *plan, Level *level, int slack, GError **error)
{
    RouteGrid grid = {level, plan->bound, level_extent(level), .centres_doors = TRUE};
    int margin = MARGIN + 2 * slack;

    if (!plan->bound.width) {
        level_shift(level, (MwPoint){margin - grid.extent.x, margin - grid.extent.y});
        grid.extent = level_extent(level);
        grid.area = mw_rect_grow(grid.extent, margin);
    }

    g_autofree RouteCell *squares = g_new0(RouteCell, (gsize)grid.area.width * grid.area.height);
    g_autoptr(MwRouter) router = mw_router_new(grid.area.width, grid.area.height);

    grid.squares = squares;
    grid.router = router;
    grid.extent = mw_rect_grow(grid.extent, -1);
    for (guint i = 0; i < level->rooms->len; i++) {
        MwRect box = room_at(level->rooms, i)->box;
        MwRect near = mw_rect_intersect(mw_rect_grow(box, 1), grid.area);

        MW_FOR_CELLS (at, near) {
            square_at(&grid, at)->boxes += mw_rect_contains(box, at);
            square_at(&grid, at)->by_wall = TRUE;
        }
    }
    if (level_has_outer_door(plan, level) &&
        !place_outer_door(&grid, level, slack < 4 || plan->is_wing ? G_MAXINT : 1))
        return mw_fail(error, MW_ERROR_FAILED, "no outer wall was left for the way into \"%s\"",
                       level->gate->id);

    const Link *stuck = route_links(&grid);

    return !stuck ||
           mw_fail(error, MW_ERROR_FAILED, "no way was left for a corridor from \"%s\" to \"%s\"",
                   stuck->ends[0]->id, stuck->ends[1]->id);
}
