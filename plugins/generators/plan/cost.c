#include "cost.h"

/* The weights, for each cell or each time. */
enum {
    CROWDING = 3,
    DOUBLE_WALL = 8,
    LENGTH = 3,
    OFFSET = 2,
    NOT_IN_LINE = 6,
    BEND = 14,
    CROSSING = 130,
    THROUGH_ROOM = 60,
    OUTSIDE_FRAME = 14,
    UNFILLED = 5,
    BLOCKED_GATE = 90,
    /* Steps that the farthest room should have in hand, as walks are only estimated. */
    FAR_MARGIN = 4,
    NO_WAY = 1 << 20,
    LONG_WAY = 4096,
};

static gint64
turn(MwPoint a, MwPoint b, MwPoint c)
{
    return (gint64)(b.x - a.x) * (c.y - a.y) - (gint64)(b.y - a.y) * (c.x - a.x);
}

static gboolean
lines_cross(MwPoint a, MwPoint b, MwPoint c, MwPoint d)
{
    return (turn(a, b, c) < 0) != (turn(a, b, d) < 0) && (turn(c, d, a) < 0) != (turn(c, d, b) < 0);
}

static gboolean
line_cuts_box(MwPoint a, MwPoint b, MwRect box)
{
    if (MAX(a.x, b.x) < box.x || MIN(a.x, b.x) >= box.x + box.width || MAX(a.y, b.y) < box.y ||
        MIN(a.y, b.y) >= box.y + box.height)
        return FALSE;
    return 2 * ABS(turn(a, b, box_middle(box))) <=
           (gint64)box.width * ABS(b.y - a.y) + (gint64)box.height * ABS(b.x - a.x);
}

int
level_cost_of_way(const Level *level, const Room *a, const Room *b)
{
    MwPoint from = box_middle(a->box);
    MwPoint to = box_middle(b->box);
    int cost = 0;

    for (guint i = 0; i < level->rooms->len; i++) {
        const Room *room = room_at(level->rooms, i);

        if (line_cuts_box(from, to, room->box) && room != a && room != b)
            cost += THROUGH_ROOM;
    }
    for (guint i = 0; i < level->links->len; i++) {
        const Link *link = link_at(level->links, i);

        if (!link_touches(link, a) && !link_touches(link, b) &&
            lines_cross(from, to, box_middle(link->ends[0]->box), box_middle(link->ends[1]->box)))
            cost += CROSSING;
    }
    return cost;
}

/* A passage is met at its mouth. */
static MwRect
end_box(const Link *link, int end)
{
    const Room *room = link->ends[end];
    MwPoint mouth = room_to_level(room, link->mouths[end]);

    return room->preset->passage ? (MwRect){mouth.x, mouth.y, 1, 1} : room->box;
}

static int
cost_of_link(const Level *level, const Link *link)
{
    MwRect a = end_box(link, 0);
    MwRect b = end_box(link, 1);
    MwPoint gaps = box_gaps(a, b);
    int offset = gaps.x > gaps.y ? ABS(box_middle(a).y - box_middle(b).y)
                                 : ABS(box_middle(a).x - box_middle(b).x);

    return LENGTH * ABS(MAX(gaps.x, gaps.y) - link->gap) + OFFSET * offset +
           (offset ? NOT_IN_LINE : 0) + (offset && MIN(gaps.x, gaps.y) > -3 ? BEND : 0) +
           level_cost_of_way(level, link->ends[0], link->ends[1]);
}

/* North of a room is best right above it, unless another hint says otherwise. */
static int
cost_of_relations(const Layout *layout, const Room *room, const Room *other)
{
    int cost = 0;

    for (int relation = 0; relation < (int)G_N_ELEMENTS(room->beside); relation++) {
        if (room->beside[relation] != other)
            continue;

        int miss = room_misses_relation(room, relation);
        MwPoint gaps = box_gaps(room->box, other->box);
        int along = MAX(gaps.x, gaps.y);
        int askew = relation == 4 ? MIN(gaps.x, gaps.y) : relation % 2 ? gaps.y : gaps.x;

        cost += layout->strictness * (miss ? miss + 2 : 0) + 5 * MAX(askew + 4, 0) +
                MAX(along - layout->level->gap, 0);
    }
    return cost;
}

static int
cost_of_pair(const Layout *layout, const Room *room, const Room *other)
{
    const Level *level = layout->level;
    MwPoint gaps = box_gaps(room->box, other->box);
    int gap = MAX(gaps.x, gaps.y);
    int elbow_room = layout->joined ? MIN(level->gap, MAX(level->gap - 2, 3)) : level->gap;
    int cost = cost_of_relations(layout, room, other) + cost_of_relations(layout, other, room);

    if (gap < -1)
        cost += layout->strictness * (1 - gap);
    cost += gap == 0 ? DOUBLE_WALL : 0;
    cost += CROWDING * MAX(elbow_room - gap, 0);
    if (layout->hops && layout->hops[room->index * level->rooms->len + other->index]) {
        /* Keeping rooms as far apart as they are in the graph unfolds it. */
        int hops = layout->hops[room->index * level->rooms->len + other->index];
        int dx = ABS(box_middle(room->box).x - box_middle(other->box).x);
        int dy = ABS(box_middle(room->box).y - box_middle(other->box).y);
        int error = MAX(dx, dy) + 3 * MIN(dx, dy) / 8 - hops * (8 + MAX(level->gap, 2));

        cost += MIN(error * error / (2 * hops * hops), LONG_WAY);
    }
    return cost;
}

int
layout_cost_of_room(const Layout *layout, const Room *room)
{
    const Level *level = layout->level;
    MwRect box = room->box;
    int cost = MAX(MAX(-box.x, box.x + box.width - level->frame.width), 0) +
               MAX(MAX(-box.y, box.y + box.height - level->frame.height), 0);

    cost *= layout->hops ? 0 : OUTSIDE_FRAME;
    for (guint i = 0; i < level->rooms->len; i++)
        if (i != room->index)
            cost += cost_of_pair(layout, room, room_at(level->rooms, i));
    for (guint i = 0; i < level->links->len; i++) {
        const Link *link = link_at(level->links, i);

        if (link_touches(link, room))
            cost += cost_of_link(level, link);
        else if (line_cuts_box(box_middle(link->ends[0]->box), box_middle(link->ends[1]->box), box))
            cost += THROUGH_ROOM;
    }
    return cost;
}

static int
steps_between_rooms(const Room *a, const Room *b)
{
    return (int)mw_steps_between(box_middle(a->box), box_middle(b->box));
}

void
level_estimate_walks(const Level *level, const GPtrArray *links, int rounds, int *walks)
{
    for (guint i = 0; i < level->rooms->len; i++)
        walks[i] = i == level->gate->index ? 0 : NO_WAY;
    while (rounds-- > 0) {
        for (guint i = 0; i < links->len; i++) {
            const Link *link = link_at(links, i);
            int steps = steps_between_rooms(link->ends[0], link->ends[1]);
            int *a = &walks[link->ends[0]->index];
            int *b = &walks[link->ends[1]->index];

            *a = MIN(*a, *b + steps);
            *b = MIN(*b, *a + steps);
        }
    }
}

int
level_miss_farthest(const Level *level, const int *walks, int walk)
{
    MwRect far = level->far->box;
    int miss = 0;

    for (guint i = 0; i < level->rooms->len; i++) {
        const Room *room = room_at(level->rooms, i);
        int unlike = ABS(room->box.width + room->box.height - far.width - far.height) / 2;

        if (room != level->far && !room->is_via && walks[i] < NO_WAY)
            miss = MAX(miss, walks[i] + unlike + FAR_MARGIN - walk);
    }
    return miss;
}

/* The far room should look it too: no other is further from the gate as the crow flies. */
static int
cost_of_farthest(const Layout *layout)
{
    const Level *level = layout->level;
    int walks[MOST_ROOMS];

    for (guint i = 0; i < level->rooms->len; i++)
        walks[i] = steps_between_rooms(level->gate, room_at(level->rooms, i));

    int cost = (layout->joined ? 2 : 8) *
               level_miss_farthest(level, walks, steps_between_rooms(level->gate, level->far));

    if (!layout->outward)
        return cost;
    level_estimate_walks(level, layout->outward, level->links->len < level->rooms->len ? 1 : 2,
                         walks);
    return cost +
           layout->strictness * level_miss_farthest(level, walks, walks[level->far->index]) / 3;
}

/* Nothing should stand before the outer door. */
static int
cost_of_gate(const Level *level, MwRect extent)
{
    MwPoint from = box_middle(level->gate->box);
    MwPoint to = mw_point_step(from, level->facing, LONG_WAY);
    int cost = 2 * (int)mw_steps_between(from, mw_rect_clamp(extent, to));

    for (guint i = 0; i < level->rooms->len; i++)
        if (i != level->gate->index && line_cuts_box(from, to, room_at(level->rooms, i)->box))
            cost += BLOCKED_GATE;
    for (guint i = 0; i < level->links->len; i++) {
        const Link *link = link_at(level->links, i);

        if (!link_touches(link, level->gate) &&
            lines_cross(from, to, box_middle(link->ends[0]->box), box_middle(link->ends[1]->box)))
            cost += BLOCKED_GATE;
    }
    return cost;
}

int
layout_cost_of_whole(const Layout *layout)
{
    const Level *level = layout->level;
    MwRect extent = level_extent(level);
    int cost = 0;

    if (level->rooms->len > 2 && !layout->plan->is_wing)
        cost += (layout->plan->bound.width ? 1 : UNFILLED) *
                (MAX(level->frame.width - extent.width, 0) +
                 MAX(level->frame.height - extent.height, 0));
    for (guint i = 0; i < level->rooms->len; i++) {
        const Room *room = room_at(level->rooms, i);
        int miss = room->side == SIDE_ANY ? 0 : room_misses_side(room, level, extent);

        cost += miss ? layout->strictness * (miss + 1) : 0;
    }
    if (level->far)
        cost += cost_of_farthest(layout);
    if (level_has_outer_door(layout->plan, level))
        cost += cost_of_gate(level, extent);
    return cost;
}
