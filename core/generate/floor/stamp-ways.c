/* Keeps a stamp walkable from end to end. */
#include <mapwright/search.h>
#include <mapwright/stamp.h>

#include <string.h>

/* What it costs a new way to cross each sort of cell. */
#define THROUGH_THING 8
#define THROUGH_WALL 30

typedef struct {
    const MwStamp *stamp;
    guint8 reached[MW_LONGEST_STAMP * MW_LONGEST_STAMP];
} StampFlood;

static gboolean
is_reached(MwPoint at, gpointer user)
{
    const StampFlood *flood = user;

    return flood->reached[at.y * flood->stamp->width + at.x];
}

static gboolean
is_walkable(const MwStamp *stamp, MwPoint at)
{
    guint tile = mw_stamp_tile(stamp, at);

    return tile >= MW_STAMP_FLOOR && !(stamp->legend->blocking >> tile & 1);
}

static gboolean
reach(MwPoint at, int distance G_GNUC_UNUSED, gpointer user)
{
    StampFlood *flood = user;

    if (!is_walkable(flood->stamp, at) || is_reached(at, flood))
        return FALSE;
    flood->reached[at.y * flood->stamp->width + at.x] = TRUE;
    return TRUE;
}

/* Returns whether a walkable cell is cut off from the first one, and if so stores it. */
static gboolean
find_stray(StampFlood *flood, MwPoint *stray)
{
    const MwStamp *stamp = flood->stamp;
    gsize reached = 0;

    memset(flood->reached, 0, (gsize)stamp->width * stamp->height);
    MW_FOR_CELLS (at, mw_stamp_inside(stamp)) {
        if (!is_walkable(stamp, at) || is_reached(at, flood))
            continue;
        *stray = at;
        if (reached)
            return TRUE;
        reached = mw_flood(at, reach, flood, NULL);
    }
    return FALSE;
}

static int
clearing_cost(MwPoint to, MwDirection heading G_GNUC_UNUSED, gpointer user)
{
    const MwStamp *stamp = ((const StampFlood *)user)->stamp;

    if (!mw_rect_contains(mw_stamp_inside(stamp), to))
        return 0;
    if (is_walkable(stamp, to))
        return 1;
    return mw_stamp_tile(stamp, to) > MW_STAMP_FLOOR ? THROUGH_THING : THROUGH_WALL;
}

void
mw_stamp_reconnect(MwStamp *stamp)
{
    StampFlood flood = {stamp};
    MwRouteQuery query = {.cost = clearing_cost, .is_goal = is_reached, .user = &flood};

    while (find_stray(&flood, &query.start)) {
        g_autoptr(MwRouter) router = mw_router_new_plain(stamp->width, stamp->height);
        g_autoptr(GArray) way = mw_router_find(router, &query);

        for (guint i = 0; i < way->len; i++) {
            MwPoint at = g_array_index(way, MwPoint, i);
            MwStampCell *cell = mw_stamp_cell(stamp, at);

            if (!is_walkable(stamp, at))
                cell->tile =
                    stamp->legend->areas >> cell->tile & 1 ? stamp->legend->bridge : MW_STAMP_FLOOR;
        }
    }
}
