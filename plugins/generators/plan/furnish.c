/* Brings the features of each room, and of the whole plan, to the amounts that were asked for. */
#include "plan.h"

/* The whole plan's "many" covers this part of what a room's does. */
#define THINNING 3
#define SOFT_GROUND (1U << TILE_GRASS | 1U << TILE_FLOOR_ALT)
#define LIQUIDS (1U << TILE_WATER | 1U << TILE_DEEP_WATER | 1U << TILE_LAVA)

/* By Amount: the quarters of a tile's `many` that a word stands for, and the least that it does. */
static const struct {
    int quarters, least, least_centrepieces;
} amounts[] = {[AMOUNT_FEW] = {1, 2, 1}, [AMOUNT_SOME] = {2, 3, 1}, [AMOUNT_MANY] = {4, 5, 3}};

static int
count_for(Constraint constraint, Tile tile, int floor)
{
    if (constraint.amount == AMOUNT_EXACT)
        return constraint.count;
    return MAX(floor * tile_info[tile].many * amounts[constraint.amount].quarters / 400,
               tile_info[tile].placement == PLACEMENT_MIDDLE
                   ? amounts[constraint.amount].least_centrepieces
                   : amounts[constraint.amount].least);
}

/* Returns the tiles that another may cover: none that was counted, and no last one of its sort that
 * was asked for. Unless it `must`, only ground. */
static guint32
spare_tiles(const Plan *plan, const Room *room, Tile placed, gboolean must)
{
    guint32 spare = must ? ALL_FEATURES : SOFT_GROUND | (placed == TILE_BRIDGE ? LIQUIDS : 0);

    for (Tile tile = FIRST_FEATURE; tile < TILES; tile++) {
        Amount own = room->constraints[tile].amount;
        Amount all = plan->constraints[tile].amount;

        if (spare >> tile & 1 && (own || all) &&
            (own == AMOUNT_EXACT || all == AMOUNT_EXACT || stamp_count(room->stamp, tile) < 2))
            spare &= ~(1U << tile);
    }
    return spare;
}

/* Returns how many were added, of which the first `needed` may push others aside. */
static int
add_tiles(Plan *plan, Room *room, Tile tile, int wanted, int needed)
{
    int added = 0;

    for (; added < wanted; added++) {
        gboolean must = added < needed;

        if (!stamp_place(room->stamp, tile, spare_tiles(plan, room, tile, must), must, &plan->rng,
                         NULL))
            break;
    }
    return added;
}

/* Takes them from the outside in. A pillar deep in a pool can only go when the pool is open. */
static int
remove_tiles(Room *room, Tile tile, int unwanted)
{
    Stamp *stamp = room->stamp;
    int removed = 0;

    for (int sides = 4; sides >= 0 && removed < unwanted;) {
        int before = removed;

        MW_FOR_CELLS (at, stamp_inside(stamp)) {
            if (removed < unwanted && stamp_tile(stamp, at) == tile &&
                stamp_count_walkable_sides(stamp, at) >= sides) {
                stamp_spot(stamp, at)->tile = TILE_FLOOR;
                removed++;
            }
        }
        sides -= removed == before;
    }
    if (removed)
        stamp_reconnect(stamp, TILE_FLOOR);
    return removed;
}

static gboolean
has_liquid(const Room *room)
{
    return stamp_count(room->stamp, TILE_WATER) || stamp_count(room->stamp, TILE_DEEP_WATER) ||
           stamp_count(room->stamp, TILE_LAVA);
}

/* Fills the arms of a passage that lead nowhere. One with a single opening is meant as it is. */
static void
trim_passage(Room *room)
{
    Stamp *stamp = room->stamp;
    int ends = stamp_count(stamp, TILE_STAIRS_UP) + stamp_count(stamp, TILE_STAIRS_DOWN);

    MW_FOR_CELLS (at, stamp_area(stamp))
        ends += !mw_rect_contains(stamp_inside(stamp), at) && tile_is_inside(stamp_tile(stamp, at));
    for (gboolean trimmed = ends > 1; trimmed;) {
        trimmed = FALSE;
        MW_FOR_CELLS (at, stamp_inside(stamp)) {
            if (stamp_tile(stamp, at) == TILE_FLOOR && stamp_count_walkable_sides(stamp, at) < 2) {
                stamp_spot(stamp, at)->tile = TILE_WALL;
                trimmed = TRUE;
            }
        }
    }
}

static void
clear_room(const Plan *plan, Room *room)
{
    if (room->preset->passage)
        trim_passage(room);
    if (plan_usual_door(plan) == TILE_FLOOR) {
        remove_tiles(room, TILE_DOOR, G_MAXINT);
        remove_tiles(room, TILE_DOOR_OPEN, G_MAXINT);
    }
    for (Tile tile = FIRST_FEATURE; tile < TILES; tile++) {
        Constraint constraint = constraint_rules_out(plan->constraints[tile])
                                    ? plan->constraints[tile]
                                    : room->constraints[tile];

        if (constraint.amount == AMOUNT_EXACT)
            remove_tiles(room, tile, stamp_count(room->stamp, tile) - constraint.count);
    }
    if (!has_liquid(room) && !room->constraints[TILE_BRIDGE].amount)
        remove_tiles(room, TILE_BRIDGE, G_MAXINT);
}

/* A bridge that was asked for gets water to cross, unless the plan speaks of water itself. */
static void
give_bridge_water(Plan *plan, Room *room)
{
    if (!has_liquid(room) && !room->constraints[TILE_WATER].amount &&
        !plan->constraints[TILE_WATER].amount)
        add_tiles(plan, room, TILE_WATER,
                  count_for((Constraint){AMOUNT_MANY}, TILE_WATER, stamp_count_floor(room->stamp)),
                  0);
}

/* With `needs`, only as many as the constraint cannot do without. */
static gboolean
meet_room_constraint(Plan *plan, Room *room, Tile tile, gboolean needs, GError **error)
{
    Constraint constraint = room->constraints[tile];
    int have = stamp_count(room->stamp, tile);
    int needed = constraint.amount == AMOUNT_EXACT ? constraint.count : 1;

    if (!constraint.amount) {
        /* What a door or stairs displaced finds another place. */
        if (!needs && tile_info[tile].placement < PLACEMENT_PATCH &&
            !constraint_rules_out(plan->constraints[tile]))
            add_tiles(plan, room, tile, room->drawn[tile] - have, 0);
        return TRUE;
    }
    if (tile == TILE_BRIDGE && needed && needs)
        give_bridge_water(plan, room);

    int wanted = needs ? needed : count_for(constraint, tile, stamp_count_floor(room->stamp));

    have += add_tiles(plan, room, tile, wanted - have, needed - have);
    return have >= needed ||
           mw_fail(error, MW_ERROR_FAILED,
                   "room \"%s\" has floor for only %d of its %d %s, with a way left through it",
                   room->id, have, needed, tile_info[tile].name);
}

static int
count_everywhere(const Plan *plan, Tile tile)
{
    int count = 0;

    for (guint i = 0; i < plan->rooms->len; i++)
        count += stamp_count(room_at(plan->rooms, i)->stamp, tile);
    return count;
}

/* Returns the rooms whose own constraints leave the tile open, in a random order. */
static GArray *
list_open_rooms(Plan *plan, Tile tile)
{
    GArray *rooms = g_array_new(FALSE, FALSE, sizeof(Room *));

    for (guint i = 0; i < plan->rooms->len; i++)
        if (room_at(plan->rooms, i)->constraints[tile].amount != AMOUNT_EXACT)
            g_array_append_val(rooms, plan->rooms->pdata[i]);
    mw_rng_shuffle(&plan->rng, rooms);
    /* A bridge goes to the water, if there is any. */
    for (guint i = 0; i < rooms->len && tile == TILE_BRIDGE; i++) {
        Room *room = g_array_index(rooms, Room *, i);

        if (has_liquid(room))
            g_array_prepend_val(g_array_remove_index(rooms, i), room);
    }
    return rooms;
}

/* Goes round the rooms. Water and the like come by the pool, and the rest one by one. */
static void
spread_tiles(Plan *plan, const GArray *rooms, Tile tile, int wanted, int needed)
{
    for (int must = FALSE; must <= TRUE; must++) {
        for (int before = G_MAXINT; (must ? needed : wanted) > 0 && wanted < before;) {
            before = wanted;
            for (guint i = 0; i < rooms->len && (must ? needed : wanted) > 0; i++) {
                Room *room = g_array_index(rooms, Room *, i);
                int floor = stamp_count_floor(room->stamp);
                int batch = tile_info[tile].placement >= PLACEMENT_PATCH
                                ? count_for((Constraint){AMOUNT_MANY}, tile, 3 * floor / 4)
                                : 1 + floor / 50;

                batch = MIN(batch, must ? needed : wanted);
                if (tile == TILE_BRIDGE)
                    give_bridge_water(plan, room);
                batch = add_tiles(plan, room, tile, batch, must ? batch : 0);
                wanted -= batch;
                needed -= batch;
            }
        }
    }
}

static void
thin_tiles(const GArray *rooms, Tile tile, int unwanted)
{
    for (int before = G_MAXINT; unwanted > 0 && unwanted < before;) {
        before = unwanted;
        for (guint i = 0; i < rooms->len && unwanted > 0; i++) {
            Room *room = g_array_index(rooms, Room *, i);

            if (!room->constraints[tile].amount || stamp_count(room->stamp, tile) > 1)
                unwanted -= remove_tiles(room, tile, 1);
        }
    }
}

static void
meet_plan_constraint(Plan *plan, Tile tile)
{
    g_autoptr(GArray) rooms = list_open_rooms(plan, tile);
    Constraint constraint = plan->constraints[tile];
    int have = count_everywhere(plan, tile);
    int floor = 0;

    for (guint i = 0; i < rooms->len; i++)
        floor += stamp_count_floor(g_array_index(rooms, Room *, i)->stamp);
    if (constraint.amount != AMOUNT_EXACT)
        spread_tiles(plan, rooms, tile, count_for(constraint, tile, floor / THINNING), 1 - have);
    else if (have < constraint.count)
        spread_tiles(plan, rooms, tile, constraint.count - have, constraint.count - have);
    else
        thin_tiles(rooms, tile, have - constraint.count);
}

static gboolean
is_met(Constraint constraint, int count)
{
    return constraint.amount == AMOUNT_EXACT ? count == constraint.count
                                             : !constraint.amount || count > 0;
}

/* Clearing a way may have undone what an earlier stage did. */
static gboolean
check_counts(const Plan *plan, Tile tile, GError **error)
{
    if (plan->constraints[tile].amount &&
        !is_met(plan->constraints[tile], count_everywhere(plan, tile)))
        return mw_fail(error, MW_ERROR_FAILED,
                       "the rooms that may have %s hold %d of it, and the plan asks for %d",
                       tile_info[tile].name, count_everywhere(plan, tile),
                       MAX(plan->constraints[tile].count, 1));
    for (guint i = 0; i < plan->rooms->len; i++) {
        const Room *room = room_at(plan->rooms, i);

        if (room->constraints[tile].amount &&
            !is_met(room->constraints[tile], stamp_count(room->stamp, tile)))
            return mw_fail(error, MW_ERROR_FAILED, "room \"%s\" cannot keep its %s and a way round",
                           room->id, tile_info[tile].name);
    }
    return TRUE;
}

gboolean
plan_furnish(Plan *plan, GError **error)
{
    for (guint i = 0; i < plan->rooms->len; i++) {
        Room *room = room_at(plan->rooms, i);

        clear_room(plan, room);
        for (int needs = TRUE; needs >= FALSE; needs--)
            for (Tile tile = FIRST_FEATURE; tile < TILES; tile++)
                if (!meet_room_constraint(plan, room, tile, needs, error))
                    return FALSE;
    }
    for (int exact = TRUE; exact >= FALSE; exact--)
        for (Tile tile = FIRST_FEATURE; tile < TILES; tile++)
            if (plan->constraints[tile].amount &&
                (plan->constraints[tile].amount == AMOUNT_EXACT) == exact)
                meet_plan_constraint(plan, tile);
    for (Tile tile = FIRST_FEATURE; tile < TILES; tile++)
        if (!check_counts(plan, tile, error))
            return FALSE;
    return TRUE;
}
