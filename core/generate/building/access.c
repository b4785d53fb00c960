/* Which room opens off which: a minimum spanning tree (Prim's algorithm) over the walls that rooms
 * share, in which a door costs more the less it suits the programme. */
#include "brief.h"

typedef enum {
    COST_AS_PLANNED,
    COST_OFF_HALL,
    COST_OFF_HALL_INSTEAD,
    COST_THROUGH_ROOM,
    /* To a hall or corridor, by way of a lesser room. */
    COST_BACK_WAY,
    /* The room on the way can be private no longer. */
    COST_THROUGH_PRIVATE,
    COSTS,
} Cost;

static const int cost_faults[COSTS] = {0, 0, 8, 8, 16, 30};

/* Walls, first in and first out, for each cost. */
typedef struct {
    guint32 first[COSTS], last[COSTS];
} Queue;

/* Returns whether nothing is in the eight cells round one, so that it will be outside the walls. */
static gboolean
is_outside(const guint32 *cell, gssize along, gssize out)
{
    return !(cell[-along] | cell[along] | cell[out - along] | cell[out] | cell[out + along]);
}

static void
add_wall(Draft *draft, DraftWall wall)
{
    for (int end = 0; end < 2; end++) {
        DraftRoom *room = wall.rooms[end] ? draft_room(draft, wall.rooms[end]) : NULL;
        guint32 beyond = wall.rooms[!end];

        if (!room)
            continue;
        wall.next[end] = room->first_wall;
        room->first_wall = draft->walls->len + 1;
        room->daylit |= !beyond || draft_room(draft, beyond)->rule->outdoor;
    }
    g_array_append_val(draft->walls, wall);
}

static void
find_walls_along(Draft *draft, MwPoint start, gboolean upright)
{
    const gssize stride = draft->width + 2 * DRAFT_MARGIN;
    const gssize along = upright ? stride : 1;
    const gssize across = upright ? 1 : stride;
    const guint32 *cell = draft_cell(draft, start);
    DraftWall wall = {0};

    for (int i = 0; i < (upright ? draft->height : draft->width); i++, cell += along) {
        if (*cell && !wall.length)
            continue;

        guint32 before = cell[-across];
        guint32 after = cell[across];
        gboolean usable = before != after && !(cell[-along] | cell[0] | cell[along]) &&
                          !((before | after) & DRAFT_STAIRS) &&
                          (before || is_outside(cell - across, along, -across)) &&
                          (after || is_outside(cell + across, along, across));

        if (wall.length && !(usable && wall.rooms[0] == before && wall.rooms[1] == after)) {
            add_wall(draft, wall);
            wall.length = 0;
        }
        if (usable && !wall.length)
            wall = (DraftWall){
                {before, after}, mw_point_step(start, upright ? MW_SOUTH : MW_EAST, i), 0, upright};
        wall.length += usable;
    }
}

/* The front is the south, if a fit room is there. */
static guint32
find_front_wall(const Draft *draft)
{
    guint32 best = 0;
    int highest = 0;

    for (guint32 id = 1; id <= draft->walls->len; id++) {
        const DraftWall *wall = draft_wall(draft, id);
        gboolean south = wall->start.y == draft->height - 1;

        if (!is_in_border(draft, wall))
            continue;

        const RoomRule *rule = draft_room(draft, wall_beyond(wall, 0))->rule;
        int score = 64 * (south ? 1 + rule->front_door : 0) +
                    128 * MIN(rule->access, ACCESS_PUBLIC) + MIN(wall->length, 63);

        if (rule->access != ACCESS_NONE && score > highest) {
            highest = score;
            best = id;
        }
    }
    return best;
}

/* The front door of a footprint is in its front, and perhaps in a given cell of it. */
static guint32
find_asked_wall(const Draft *draft)
{
    MwPoint door = draft_door(draft);
    guint32 best = 0;
    int highest = 0;

    for (guint32 id = 1; id <= draft->walls->len; id++) {
        const DraftWall *wall = draft_wall(draft, id);
        int along = door.x - wall->start.x;

        if (wall->upright || wall->rooms[1] || wall->start.y != door.y ||
            (has_exact_door(draft) && (along < 0 || along >= wall->length)))
            continue;

        const RoomRule *rule = draft_room(draft, wall->rooms[0])->rule;
        int score = 64 * rule->front_door + MIN(wall->length, 63);

        if (takes_front_door(draft, rule) && score > highest) {
            highest = score;
            best = id;
        }
    }
    return best;
}

static Cost
door_cost(const RoomRule *from, const RoomRule *to)
{
    if (from->access == ACCESS_PRIVATE)
        return COST_THROUGH_PRIVATE;
    if (opens_off(to, from))
        return COST_AS_PLANNED;
    if (from->access == ACCESS_THROUGH)
        return to->access >= ACCESS_PUBLIC ? COST_BACK_WAY : COST_THROUGH_ROOM;
    if (to->off)
        return COST_OFF_HALL_INSTEAD;
    return from->access == ACCESS_PASSAGE || to->access >= ACCESS_PUBLIC ? COST_AS_PLANNED
                                                                         : COST_OFF_HALL;
}

/* A room that is demanded stays private. One that is behind a prop waits for a room that has it. */
static Cost
claimed_door_cost(const DraftRoom *from, const DraftRoom *to)
{
    if (to->rule->behind && !from->rule->secret && !from->rule->locked)
        return to->rule->demand->hosts[from->rule->index] ? COST_AS_PLANNED
               : from->rule->access == ACCESS_PRIVATE     ? COSTS
                                                          : COST_THROUGH_PRIVATE;
    if (from->demand && from->rule->access == ACCESS_PRIVATE)
        return COSTS;
    return door_cost(from->rule, to->rule);
}

static void
reach(Draft *draft, Queue *queue, guint32 id)
{
    DraftRoom *room = draft_room(draft, id);

    room->reached = TRUE;
    for (guint32 next = room->first_wall; next;) {
        const DraftWall *wall = draft_wall(draft, next);
        guint32 other = wall_beyond(wall, id);
        const DraftRoom *beyond = other ? draft_room(draft, other) : NULL;
        Cost cost = beyond && !beyond->reached && beyond->rule->access != ACCESS_NONE
                        ? claimed_door_cost(room, beyond)
                        : COSTS;

        if (cost < COSTS) {
            *(queue->first[cost] ? &draft_wall(draft, queue->last[cost])->queued
                                 : &queue->first[cost]) = next;
            queue->last[cost] = next;
        }
        next = wall->next[wall->rooms[1] == id];
    }
}

/* Makes a room one that people may walk through. */
static void
open_up(Draft *draft, DraftRoom *room)
{
    const RuleList *spare = &draft->programme->spare;
    const RoomRule *best = spare->rules[0];

    if (room->rule->access != ACCESS_PRIVATE)
        return;
    /* The more floor is lost to it, the worse. */
    draft->faults += 2 * (gint64)room->cells;
    for (int i = 1; i < spare->count; i++)
        if (spare->rules[i]->access >= ACCESS_THROUGH &&
            ABS(spare->rules[i]->area - room->cells) < ABS(best->area - room->cells))
            best = spare->rules[i];
    room->rule = best;
}

static void
span_rooms(Draft *draft)
{
    Queue queue = {0};

    reach(draft, &queue, draft->entrance);
    for (int cost = 0; cost < COSTS;) {
        guint32 next = queue.first[cost];

        if (!next) {
            cost++;
            continue;
        }

        const DraftWall *wall = draft_wall(draft, next);
        guint32 id = wall->rooms[draft_room(draft, wall->rooms[0])->reached];

        queue.first[cost] = wall->queued;
        if (draft_room(draft, id)->reached)
            continue;
        if (!draft_room(draft, id)->rule->behind)
            open_up(draft, draft_room(draft, wall_beyond(wall, id)));
        draft_room(draft, wall_beyond(wall, id))->branches++;
        draft_room(draft, id)->way_in = next;
        draft->faults += cost_faults[cost];
        reach(draft, &queue, id);
        cost = 0;
    }
}

gboolean
mw_draft_connect(Draft *draft, gboolean by_door)
{
    DraftRoom *landing = draft->stairs.at.x ? draft_room_at(draft, draft->stairs.at) : NULL;

    for (int y = 0; y < draft->height; y++)
        find_walls_along(draft, (MwPoint){0, y}, FALSE);
    for (int x = 0; x < draft->width; x++)
        find_walls_along(draft, (MwPoint){x, 0}, TRUE);
    if (landing && landing->rule->access == ACCESS_PRIVATE)
        landing->rule = area_rules(draft->programme, 'M')->rules[0];
    if (by_door)
        draft->front_wall = draft->footprint ? find_asked_wall(draft) : find_front_wall(draft);
    if (by_door ? !draft->front_wall : !landing)
        return FALSE;
    draft->entrance = by_door ? wall_beyond(draft_wall(draft, draft->front_wall), 0)
                              : *draft_cell(draft, draft->stairs.at) & ~DRAFT_STAIRS;
    open_up(draft, draft_room(draft, draft->entrance));
    span_rooms(draft);
    for (guint32 id = 1; id <= draft->rooms->len; id++)
        if (!draft_room(draft, id)->reached && draft_room(draft, id)->rule->access != ACCESS_NONE)
            return FALSE;
    return TRUE;
}
