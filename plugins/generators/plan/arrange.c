/* Simulated annealing of the rooms' boxes, in whole numbers so that every machine agrees. Most
 * moves put a room squarely beside another, which is what makes the result look drawn on purpose.
 */
#include "cost.h"

#define MOVES_PER_ROOM 200
#define STAGES 20

static Room *
any_room(const Layout *layout)
{
    const GPtrArray *rooms = layout->level->rooms;

    return room_at(rooms, mw_rng_range(&layout->plan->rng, 0, (int)rooms->len - 1));
}

static void
move_middle(const Layout *layout, Room *room, MwPoint to)
{
    MwRect *box = &room->box;
    MwRect bound = layout->plan->bound;

    box->x = to.x - box->width / 2;
    box->y = to.y - box->height / 2;
    if (bound.width) {
        box->x = CLAMP(box->x, 0, bound.width - box->width);
        box->y = CLAMP(box->y, 0, bound.height - box->height);
    }
}

/* Returns where the middle of `box` is when it lies on that side of `other`. */
static MwPoint
spot_beside(MwRect box, MwRect other, MwDirection side, int gap)
{
    int own = side % 2 ? box.width : box.height;
    int theirs = side % 2 ? other.width : other.height;
    gboolean onward = side == MW_EAST || side == MW_SOUTH;

    return mw_point_step(box_middle(other), side,
                         gap + (onward ? (theirs + 1) / 2 + own / 2 : theirs / 2 + (own + 1) / 2));
}

/* Returns one of the room's links, or NULL. */
static const Link *
any_link(const Layout *layout, const Room *room)
{
    const GPtrArray *links = layout->level->links;
    int skip = mw_rng_range(&layout->plan->rng, 0, MAX(room_count_links(room, links), 1) - 1);

    for (guint i = 0; i < links->len; i++)
        if (link_beyond(link_at(links, i), room) && skip-- == 0)
            return link_at(links, i);
    return NULL;
}

static MwPoint
propose_spot(const Layout *layout, const Room *room)
{
    MwRng *rng = &layout->plan->rng;
    MwPoint at = box_middle(room->box);
    MwDirection side = mw_rng_range(rng, MW_NORTH, MW_WEST);
    int move = mw_rng_range(rng, 0, 9);

    if (move < 3)
        return mw_point_step(at, side, mw_rng_range(rng, 1, 2));
    if (move < 5) {
        at = mw_point_step(at, side, mw_rng_range(rng, 1, 10));
        return mw_point_step(at, (side + 1) % 4, mw_rng_range(rng, -6, 6));
    }

    const Link *link = move < 9 ? any_link(layout, room) : NULL;
    const Room *other = link ? link_beyond(link, room) : any_room(layout);
    MwPoint theirs = box_middle(other->box);

    if (move == 5)
        return side % 2 ? (MwPoint){theirs.x, at.y} : (MwPoint){at.x, theirs.y};
    return spot_beside(room->box, other->box, side,
                       move == 6 ? mw_rng_range(rng, -1, layout->level->gap + 3)
                       : link    ? link->gap
                                 : layout->level->gap);
}

static int
cost_of_rooms(const Layout *layout, const Room *room, const Room *other)
{
    return layout_cost_of_room(layout, room) +
           (other == room ? 0 : layout_cost_of_room(layout, other));
}

static gboolean
can_face(const Room *room, MwDirection side)
{
    MwDirection faces;

    MW_FOR_CELLS (at, stamp_area(room->stamp))
        if (stamp_takes_door(room->stamp, room->preset, at, &faces) && faces == side)
            return TRUE;
    return FALSE;
}

/* Moves a room, or swaps two, and takes that back if it costs more than the heat allows. */
static void
try_move(const Layout *layout, int heat, int *whole)
{
    Level *level = layout->level;
    MwRng *rng = &layout->plan->rng;
    Room *room = any_room(layout);
    Room *other = mw_rng_chance(rng, 1, 10) ? any_room(layout) : room;
    MwRect boxes[] = {room->box, other->box};
    MwDirection facing = level->facing;
    MwPoint to = other == room ? propose_spot(layout, room) : box_middle(other->box);
    int before = *whole + cost_of_rooms(layout, room, other);
    int allowed = mw_rng_range(rng, 0, heat);

    while (mw_rng_chance(rng, 1, 3))
        allowed += heat;
    move_middle(layout, other, box_middle(room->box));
    move_middle(layout, room, to);
    if (room == level->gate && !layout->plan->is_wing && !room->preset->passage &&
        mw_rng_chance(rng, 1, 3))
        level->facing = mw_rng_range(rng, MW_NORTH, MW_WEST);

    int after = cost_of_rooms(layout, room, other);
    int new_whole = after <= before + allowed ? layout_cost_of_whole(layout) : 0;

    if (after + new_whole <= before + allowed) {
        *whole = new_whole;
        return;
    }
    other->box = boxes[1];
    room->box = boxes[0];
    level->facing = facing;
}

static void
anneal(Layout *layout, int heat, int effort)
{
    int moves = effort * MOVES_PER_ROOM * (int)layout->level->rooms->len / STAGES;

    for (int stage = 0; stage < STAGES; stage++) {
        int left = STAGES - 1 - stage;

        layout->strictness = 12 + stage * stage / 3;

        int whole = layout_cost_of_whole(layout);

        for (int i = 0; i < moves; i++)
            try_move(layout, heat * left * left / (STAGES * STAGES), &whole);
    }
}

/* Returns the links in the order of a breadth-first search from `first`, and counts the hops. */
static GPtrArray *
search_links(const Level *level, const Room *first, guint8 *hops)
{
    GPtrArray *found = g_ptr_array_new();
    const Room *queue[MOST_ROOMS] = {first};
    gboolean done[MOST_ROOMS] = {0};

    for (guint head = 0, length = 1; head < length; head++) {
        for (guint i = 0; i < level->links->len; i++) {
            const Room *next = link_beyond(link_at(level->links, i), queue[head]);

            if (!next || done[next->index])
                continue;
            g_ptr_array_add(found, link_at(level->links, i));
            if (!hops[next->index]) {
                hops[next->index] = hops[queue[head]->index] + 1;
                queue[length++] = next;
            }
        }
        done[queue[head]->index] = TRUE;
    }
    return found;
}

/* Deals a passage's mouths to its links, each to the nearest that is left. */
static void
deal_mouths(const Plan *plan, const Level *level, const Room *room)
{
    gboolean used[4] = {0};

    used[level->facing] = room == level->gate && level_has_outer_door(plan, level);
    for (guint i = 0; i < level->links->len; i++) {
        Link *link = link_at(level->links, i);
        const Room *other = link_beyond(link, room);
        gint64 least = G_MAXINT64;
        MwDirection best = MW_NORTH;
        MwDirection side;

        MW_FOR_CELLS (at, other ? stamp_area(room->stamp) : (MwRect){0}) {
            if (!stamp_takes_door(room->stamp, room->preset, at, &side))
                continue;

            gint64 steps = mw_steps_between(room_to_level(room, at), box_middle(other->box)) +
                           (used[side] ? G_MAXINT : 0);

            if (steps < least) {
                least = steps;
                best = side;
                link->mouths[link->ends[1] == room] = mw_point_step(at, side, 1);
            }
        }
        used[best] |= other != NULL;
    }
}

static void
prepare_links(Plan *plan, const Level *level)
{
    for (guint i = 0; i < level->links->len; i++) {
        Link *link = link_at(level->links, i);
        const Room *a = link->ends[0];
        const Room *b = link->ends[1];

        link->gap = MAX(level->gap + mw_rng_range(&plan->rng, -1, 1), -1);
        if (a->preset->passage || b->preset->passage || NEAR_ROOM(a) == b || NEAR_ROOM(b) == a)
            link->gap = MIN(link->gap, 2);
        /* Two walls back to back look like a slip, and so do two doors with one cell between. */
        if (link->gap == 0 || link->gap == 1)
            link->gap = link->gap ? 2 : -1;
    }
    for (guint i = 0; i < level->rooms->len; i++)
        if (room_at(level->rooms, i)->preset->passage)
            deal_mouths(plan, level, room_at(level->rooms, i));
}

void
level_scatter(Plan *plan, Level *level, int effort)
{
    guint count = level->rooms->len;
    g_autofree guint8 *hops = g_new0(guint8, count * count);
    Layout layout = {plan, level, .hops = plan->joins_rest ? NULL : hops};

    level->facing = plan->is_wing ? plan->facing : (MwDirection)mw_rng_range(&plan->rng, 0, 3);
    for (guint i = 0; i < count; i++) {
        Room *room = room_at(level->rooms, i);
        int x = mw_rng_range(&plan->rng, 0, level->frame.width);
        int mirrors = mw_rng_range(&plan->rng, 0, 3);

        move_middle(&layout, room, (MwPoint){x, mw_rng_range(&plan->rng, 0, level->frame.height)});
        stamp_mirror(&room->stamp, mirrors & 1, room->preset->passage && mirrors & 2, FALSE);
        g_ptr_array_unref(search_links(level, room, hops + i * count));
    }
    while (level->gate->preset->passage && !can_face(level->gate, level->facing))
        level->facing = (level->facing + 1) % 4;
    prepare_links(plan, level);
    anneal(&layout, plan->joins_rest ? 40 : 150, effort);
}

/* The unfolded graph has taken no notice of the frame. */
static void
centre_rooms(const Layout *layout)
{
    const Level *level = layout->level;
    MwRect extent = level_extent(level);

    for (guint i = 0; i < level->rooms->len; i++) {
        MwPoint at = box_middle(room_at(level->rooms, i)->box);

        move_middle(layout, room_at(level->rooms, i), mw_rect_project(extent, level->frame, at));
    }
}

void
level_settle(Plan *plan, Level *level, int effort)
{
    guint8 hops[MOST_ROOMS] = {0};
    g_autoptr(GPtrArray) outward = search_links(level, level->gate, hops);
    Layout layout = {plan, level, .joined = TRUE, .outward = outward};

    if (!plan->joins_rest)
        centre_rooms(&layout);
    prepare_links(plan, level);
    anneal(&layout, 24, 2 * effort);
}
