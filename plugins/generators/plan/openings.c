/* Where the rooms meet the rest: their doors and their stairs. */
#include "plan.h"

/* Returns the side of a room that faces the way into its level. */
static MwDirection
side_entered(const Plan *plan, const Level *level, const Room *room)
{
    MwPoint gate = box_middle(level->gate->box);
    const Room *best = NULL;

    if (room == level->gate)
        return level_has_outer_door(plan, level) ? level->facing : MW_SOUTH;
    for (guint i = 0; i < level->links->len; i++) {
        const Room *other = link_beyond(link_at(level->links, i), room);

        if (other && (!best || mw_steps_between(gate, box_middle(other->box)) <
                                   mw_steps_between(gate, box_middle(best->box))))
            best = other;
    }
    if (!best)
        return MW_SOUTH;

    MwPoint gaps = box_gaps(room->box, best->box);

    if (gaps.x > gaps.y)
        return best->box.x < room->box.x ? MW_WEST : MW_EAST;
    return best->box.y < room->box.y ? MW_NORTH : MW_SOUTH;
}

/* Presets are drawn to be entered from the south. Only a square one can take a quarter turn. */
void
level_turn_rooms(Plan *plan, Level *level)
{
    for (guint i = 0; i < level->rooms->len; i++) {
        Room *room = room_at(level->rooms, i);
        MwDirection side = side_entered(plan, level, room);

        if (!room->preset->passage && (side % 2 == 0 || room->box.width == room->box.height))
            stamp_mirror(&room->stamp, FALSE, side == MW_NORTH || side == MW_WEST, side % 2);
    }
}

/* The stamp gets floor there; the door itself is drawn with the corridor. */
static void
cut_opening(Room *room, MwPoint at)
{
    MwPoint step = mw_rect_clamp(stamp_inside(room->stamp), at);
    Spot *inside = stamp_spot(room->stamp, step);

    stamp_spot(room->stamp, at)->tile = TILE_FLOOR;
    inside->marks |= MARK_CLEAR;
    if (tile_info[inside->tile].placement != PLACEMENT_PATCH && inside->tile != TILE_BRIDGE &&
        !(room->preset->passage && tile_is_walkable(inside->tile)))
        inside->tile = TILE_FLOOR;
}

static gboolean
put_stairs(Plan *plan, Room *room, Tile stairs, MwPoint *at, GError **error)
{
    return stamp_place(room->stamp, stairs, ALL_FEATURES, TRUE, &plan->rng, at) ||
           mw_fail(error, MW_ERROR_FAILED, "\"%s\" has no floor to spare for stairs", room->id);
}

static gboolean
put_link_stairs(Plan *plan, Link *link, int end, GError **error)
{
    gboolean back = !link->ends[!end] || link->ends[!end]->level < link->ends[end]->level;

    return put_stairs(plan, link->ends[end],
                      back != plan->rises ? TILE_STAIRS_UP : TILE_STAIRS_DOWN, &link->stairs[end],
                      error);
}

/* Stairs that lead nowhere are sound only as a pair, on a map that has no others. */
static gboolean
put_drawn_stairs(Plan *plan, Room *room, GError **error)
{
    if (plan->levels->len > 1 || tile_is_stairs(plan->way_in) ||
        !stamp_has_mark(room->stamp, MARK_UP) || !stamp_has_mark(room->stamp, MARK_DOWN))
        return TRUE;
    return put_stairs(plan, room, TILE_STAIRS_UP, NULL, error) &&
           put_stairs(plan, room, TILE_STAIRS_DOWN, NULL, error);
}

static gboolean
put_level_stairs(Plan *plan, Level *level, GError **error)
{
    if (level->number == 1 && tile_is_stairs(plan->way_in) &&
        !put_stairs(plan, level->gate, plan->way_in, &level->way_in, error))
        return FALSE;
    for (guint i = 0; i < plan->links->len; i++) {
        Link *link = link_at(plan->links, i);

        for (int end = link->added; end < 2 && link_is_stairs(link); end++) {
            if (link->ends[end]->level != level->number)
                continue;
            if (!put_link_stairs(plan, link, end, error))
                return FALSE;
            if (link == level->approach)
                level->way_in = link->stairs[end];
        }
    }
    return TRUE;
}

gboolean
level_open_rooms(Plan *plan, Level *level, GError **error)
{
    for (guint i = 0; i < level->rooms->len; i++)
        for (Tile tile = FIRST_FEATURE; tile < TILES; tile++) {
            Room *room = room_at(level->rooms, i);

            room->drawn[tile] =
                MAX(stamp_count(room->stamp, tile), MIN(stamp_count(room->preset->stamp, tile), 1));
        }
    if (level_has_outer_door(plan, level))
        cut_opening(level->gate, level->way_in);
    for (guint i = 0; i < level->links->len; i++) {
        const Link *link = link_at(level->links, i);

        for (int end = 0; end < 2; end++)
            cut_opening(link->ends[end], room_from_level(link->ends[end], link_door(link, end)));
    }
    for (guint i = 0; i < level->rooms->len; i++) {
        Room *room = room_at(level->rooms, i);

        stamp_reconnect(room->stamp, TILE_BRIDGE);
        if (!put_drawn_stairs(plan, room, error))
            return FALSE;
    }
    return put_level_stairs(plan, level, error);
}

static int
merit_for_stairs(const Room *room)
{
    /* Each outweighs any walk. */
    return room->nearest + (room->preset->passage ? 0 : 2 << 20) +
           (stamp_has_mark(room->stamp, MARK_DOWN) ? 1 << 20 : 0);
}

gboolean
level_descend(Plan *plan, Level *level, GError **error)
{
    Link *link = level->number < (int)plan->levels->len
                     ? plan_level(plan, level->number + 1)->approach
                     : NULL;

    if (!link || !link->added)
        return TRUE;
    link->ends[0] = level->gate;
    for (guint i = 0; i < level->rooms->len; i++) {
        Room *room = room_at(level->rooms, i);

        if (!room->is_via && merit_for_stairs(room) > merit_for_stairs(link->ends[0]))
            link->ends[0] = room;
    }
    return put_link_stairs(plan, link, 0, error);
}
