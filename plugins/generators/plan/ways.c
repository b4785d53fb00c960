/* Keeps a room walkable from end to end. */
#include "stamp.h"

#include <string.h>

/* What it costs a new way to cross each sort of cell. */
#define THROUGH_FEATURE 8
#define THROUGH_WALL 30

typedef struct {
    const Stamp *stamp;
    guint8 reached[LONGEST_ROOM * LONGEST_ROOM];
} StampFlood;

static gboolean
is_reached(MwPoint at, gpointer user)
{
    const StampFlood *flood = user;

    return flood->reached[at.y * flood->stamp->width + at.x];
}

static gboolean
is_crossable(Tile tile)
{
    return tile_is_walkable(tile) && !tile_is_stairs(tile);
}

static gboolean
reach(MwPoint at, int distance G_GNUC_UNUSED, gpointer user)
{
    StampFlood *flood = user;
    Tile tile = stamp_tile(flood->stamp, at);

    if (!tile_is_walkable(tile) || is_reached(at, flood))
        return FALSE;
    flood->reached[at.y * flood->stamp->width + at.x] = TRUE;
    return is_crossable(tile);
}

/* Returns whether a walkable cell is cut off from the first one, and if so stores it. */
static gboolean
find_stray(StampFlood *flood, MwPoint *stray)
{
    const Stamp *stamp = flood->stamp;

    memset(flood->reached, 0, (gsize)stamp->width * stamp->height);
    MW_FOR_CELLS (at, stamp_area(stamp))
        if (is_crossable(stamp_tile(stamp, at)) && mw_flood(at, reach, flood, NULL))
            break;
    MW_FOR_CELLS (at, stamp_area(stamp)) {
        *stray = at;
        if (tile_is_walkable(stamp_tile(stamp, at)) && !is_reached(at, flood))
            return TRUE;
    }
    return FALSE;
}

gboolean
stamp_is_whole(const Stamp *stamp)
{
    StampFlood flood;
    MwPoint stray;

    flood.stamp = stamp;
    return !find_stray(&flood, &stray);
}

static int
clearing_cost(MwPoint to, MwDirection heading G_GNUC_UNUSED, gpointer user)
{
    const Stamp *stamp = ((const StampFlood *)user)->stamp;
    Tile tile = stamp_tile(stamp, to);

    if (!mw_rect_contains(stamp_inside(stamp), to))
        return 0;
    return tile_is_walkable(tile) ? 1 : tile_is_inside(tile) ? THROUGH_FEATURE : THROUGH_WALL;
}

void
stamp_reconnect(Stamp *stamp, Tile crossing)
{
    StampFlood flood = {stamp};
    MwRouteQuery query = {.cost = clearing_cost, .is_goal = is_reached, .user = &flood};

    while (find_stray(&flood, &query.start)) {
        g_autoptr(MwRouter) router = mw_router_new_plain(stamp->width, stamp->height);
        g_autoptr(GArray) way = mw_router_find(router, &query);

        for (guint i = 0; i < way->len; i++) {
            Spot *spot = stamp_spot(stamp, g_array_index(way, MwPoint, i));

            if (!is_crossable(spot->tile))
                spot->tile =
                    tile_info[spot->tile].placement == PLACEMENT_POOL ? crossing : TILE_FLOOR;
        }
        stamp_wall_in(stamp);
    }
}
