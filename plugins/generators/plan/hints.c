/* What each hint demands of a layout. */
#include "plan.h"

const char *const relation_names[] = {"northOf", "eastOf", "southOf", "westOf", "near", NULL};

static const struct {
    const char *name;
    MwPoint thirds;
} sides[] = {
    [MW_NORTH] = {"north", {-1, 0}},
    [MW_EAST] = {"east", {2, -1}},
    [MW_SOUTH] = {"south", {-1, 2}},
    [MW_WEST] = {"west", {0, -1}},
    [SIDE_CENTER] = {"center", {1, 1}},
    [SIDE_ANY] = {NULL, {-1, -1}},
    {"northeast", {2, 0}},
    {"southeast", {2, 2}},
    {"southwest", {0, 2}},
    {"northwest", {0, 0}},
};

int
side_named(const char *name)
{
    int side = 0;

    while (g_strcmp0(name, sides[side].name) != 0)
        side++;
    return side;
}

MwPoint
side_thirds(int side)
{
    return sides[side].thirds;
}

int
room_misses_relation(const Room *room, int relation)
{
    MwRect a = room->box;
    MwRect b = room->beside[relation]->box;
    MwPoint gaps = box_gaps(a, b);
    const int misses[] = {
        [MW_NORTH] = a.y + a.height - 1 - b.y,      [MW_EAST] = b.x + b.width - 1 - a.x,
        [MW_SOUTH] = b.y + b.height - 1 - a.y,      [MW_WEST] = a.x + a.width - 1 - b.x,
        MAX(gaps.x, 0) + MAX(gaps.y, 0) - NEAR_GAP,
    };

    return MAX(misses[relation], 0);
}

/* In sixths of a cell, so that halves and thirds are whole. */
static int
miss_third(int start, int length, int extent, int third)
{
    int middle = 6 * start + 3 * length;

    return MAX(MAX(2 * third * extent - middle, middle - 2 * (third + 1) * extent), 0);
}

int
room_misses_side(const Room *room, const Level *level, MwRect extent)
{
    MwRect box = room->box;
    int side = room->side;
    MwPoint thirds = side_thirds(side);
    int miss = 0;

    /* One room is on every side, and of two neither is in the middle. */
    if (side == SIDE_ANY || level->rooms->len < (side == SIDE_CENTER ? 3 : 2))
        return 0;
    if (thirds.x >= 0)
        miss += miss_third(box.x - extent.x, box.width, extent.width, thirds.x);
    if (thirds.y >= 0)
        miss += miss_third(box.y - extent.y, box.height, extent.height, thirds.y);
    return (miss + 5) / 6;
}

gboolean
level_check_boxes(const Level *level, GError **error)
{
    for (guint i = 0; i < level->rooms->len; i++) {
        const Room *room = room_at(level->rooms, i);

        for (int relation = 0; relation_names[relation]; relation++)
            if (room->beside[relation] && room_misses_relation(room, relation))
                return mw_fail(error, MW_ERROR_FAILED, "\"%s\" could not be put %s%s \"%s\"",
                               room->id, relation < 4 ? mw_side_names[relation] : "near",
                               relation < 4 ? " of" : "", room->beside[relation]->id);
        for (guint j = 0; j < i; j++) {
            MwPoint gaps = box_gaps(room->box, room_at(level->rooms, j)->box);

            if (MAX(gaps.x, gaps.y) < -1)
                return mw_fail(error, MW_ERROR_FAILED, "no place was left for \"%s\" beside \"%s\"",
                               room->id, room_at(level->rooms, j)->id);
        }
    }
    return TRUE;
}

typedef struct {
    const MwGrid *tiles;
    /* One more than the steps to each cell. */
    MwGrid *steps;
} DistanceFlood;

static gboolean
step_onto(MwPoint at, int distance, gpointer user)
{
    DistanceFlood *flood = user;

    if (!tile_is_walkable(mw_grid_get(flood->tiles, at.x, at.y)) ||
        mw_grid_get(flood->steps, at.x, at.y))
        return FALSE;
    mw_grid_set(flood->steps, at.x, at.y, distance + 1);
    return TRUE;
}

static void
measure_walks(Level *level)
{
    g_autoptr(MwGrid) steps = mw_grid_new();

    mw_flood(room_to_level(level->gate, level->way_in), step_onto,
             &(DistanceFlood){level->tiles, steps}, NULL);
    for (guint i = 0; i < level->rooms->len; i++) {
        Room *room = room_at(level->rooms, i);

        room->nearest = G_MAXINT;
        room->deepest = 0;
        MW_FOR_CELLS (at, mw_rect_grow(room->box, -1)) {
            int distance = (int)mw_grid_get(steps, at.x, at.y) - 1;

            room->nearest = distance < 0 ? room->nearest : MIN(room->nearest, distance);
            room->deepest = MAX(room->deepest, distance);
        }
    }
}

gboolean
level_check_tiles(Level *level, gboolean wholly, GError **error)
{
    MwRect extent = mw_grid_bounds(level->tiles);
    const Room *far = level->far;

    measure_walks(level);
    for (guint i = 0; i < level->rooms->len; i++) {
        const Room *room = room_at(level->rooms, i);

        if (room_misses_side(room, level, extent))
            return mw_fail(error, MW_ERROR_FAILED, "\"%s\" could not be put in the %s", room->id,
                           sides[room->side].name);
        if (far && room != far && !room->is_via &&
            (room->nearest >= far->nearest || (wholly && room->deepest >= far->deepest)))
            return mw_fail(error, MW_ERROR_FAILED,
                           "\"%s\" could not be made the farthest room, as the walk to \"%s\" is "
                           "longer",
                           far->id, room->id);
    }
    return TRUE;
}
