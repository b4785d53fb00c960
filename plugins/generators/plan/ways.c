/* Keeps a room walkable from end to end. */
#include "stamp.h"

#include <string.h>

/* What it costs a mending way to cross each sort of cell. */
#define THROUGH_FEATURE 8
#define THROUGH_WALL 30

typedef struct {
    const Stamp *stamp;
    guint8 reached[LONGEST_ROOM * LONGEST_ROOM];
} Walk;

static gboolean
is_reached(MwPoint at, gpointer user)
{
    const Walk *walk = user;

    return walk->reached[at.y * walk->stamp->width + at.x];
}

static gboolean
is_crossable(Tile tile)
{
    return tile_is_walkable(tile) && !tile_is_stairs(tile);
}

static gboolean
reach(MwPoint at, int distance G_GNUC_UNUSED, gpointer user)
{
    Walk *walk = user;
    Tile tile = stamp_tile(walk->stamp, at);

    if (!tile_is_walkable(tile) || is_reached(at, walk))
        return FALSE;
    walk->reached[at.y * walk->stamp->width + at.x] = TRUE;
    return is_crossable(tile);
}

/* Returns whether a walkable cell is cut off from the first one, and if so stores it. */
static gboolean
find_stray(Walk *walk, MwPoint *stray)
{
    const Stamp *stamp = walk->stamp;

    memset(walk->reached, 0, (gsize)stamp->width * stamp->height);
    MW_FOR_CELLS (at, stamp_area(stamp))
        if (is_crossable(stamp_tile(stamp, at)) && mw_flood(at, reach, walk, NULL))
            break;
    MW_FOR_CELLS (at, stamp_area(stamp)) {
        *stray = at;
        if (tile_is_walkable(stamp_tile(stamp, at)) && !is_reached(at, walk))
            return TRUE;
    }
    return FALSE;
}

gboolean
stamp_is_whole(const Stamp *stamp)
{
    Walk walk;
    MwPoint stray;

    walk.stamp = stamp;
    return !find_stray(&walk, &stray);
}

static int
clearing_cost(MwPoint to, MwDirection heading G_GNUC_UNUSED, gpointer user)
{
    const Stamp *stamp = ((const Walk *)user)->stamp;
    Tile tile = stamp_tile(stamp, to);

    if (!mw_rect_contains(stamp_inside(stamp), to))
        return 0;
    return tile_is_walkable(tile) ? 1 : tile_is_inside(tile) ? THROUGH_FEATURE : THROUGH_WALL;
}

void
stamp_mend(Stamp *stamp, Tile crossing)
{
    Walk walk = {stamp};
    MwRouteQuery query = {.cost = clearing_cost, .is_goal = is_reached, .user = &walk};

    while (find_stray(&walk, &query.start)) {
        g_autoptr(MwRouter) router = mw_router_new_plain(stamp->width, stamp->height);
        g_autoptr(GArray) way = mw_router_find(router, &query);

        for (guint i = 0; i < way->len; i++) {
            Spot *spot = stamp_spot(stamp, g_array_index(way, MwPoint, i));

            if (!is_crossable(spot->tile))
                spot->tile = tile_traits[spot->tile].habit == HABIT_POOL ? crossing : TILE_FLOOR;
        }
        stamp_wall_in(stamp);
    }
}
