/* Simulated annealing of the rooms' boxes, in whole numbers so that every machine agrees. Most
 * moves put a room squarely beside another, which is what makes the result look drawn on purpose.
 */
#include "graph.h"

#define MOVES_PER_ROOM 200
#define STAGES 20

static MwPlanRoom *
any_room(const MwGraph *graph)
{
    return mw_plan_room(graph->plan, mw_rng_range(graph->rng, 0, (int)graph->plan->rooms->len - 1));
}

static void
move_middle(const MwGraph *graph, MwPlanRoom *room, MwPoint to)
{
    MwRect *box = &room->box;

    box->x = to.x - box->width / 2;
    box->y = to.y - box->height / 2;
    if (graph->is_bound) {
        box->x = CLAMP(box->x, 1, graph->frame.width - box->width - 1);
        box->y = CLAMP(box->y, 1, graph->frame.height - box->height - 1);
    }
}

/* Returns where the middle of `box` is when it lies on that side of `other`. */
static MwPoint
spot_beside(MwRect box, MwRect other, MwDirection side, int gap)
{
    int own = side % 2 ? box.width : box.height;
    int theirs = side % 2 ? other.width : other.height;
    gboolean onward = side == MW_EAST || side == MW_SOUTH;

    return mw_point_step(mw_rect_middle(other), side,
                         gap + 2 +
                             (onward ? (theirs + 1) / 2 + own / 2 : theirs / 2 + (own + 1) / 2));
}

static MwPoint
propose_spot(const MwGraph *graph, const MwPlanRoom *room)
{
    MwRng *rng = graph->rng;
    MwPoint at = mw_rect_middle(room->box);
    MwDirection side = mw_rng_range(rng, MW_NORTH, MW_WEST);
    int move = mw_rng_range(rng, 0, 9);

    if (move < 3)
        return mw_point_step(at, side, mw_rng_range(rng, 1, 2));
    if (move < 5) {
        at = mw_point_step(at, side, mw_rng_range(rng, 1, 10));
        return mw_point_step(at, (side + 1) % 4, mw_rng_range(rng, -6, 6));
    }

    int links = move < 9 ? (int)room->links->len : 0;
    const MwPlanRoom *other =
        links ? mw_link_beyond(room->links->pdata[mw_rng_range(rng, 0, links - 1)], room)
              : any_room(graph);
    MwPoint theirs = mw_rect_middle(other->box);

    if (move == 5)
        return side % 2 ? (MwPoint){theirs.x, at.y} : (MwPoint){at.x, theirs.y};
    return spot_beside(room->box, other->box, side,
                       move == 6 ? mw_rng_range(rng, -1, graph->gap + 3)
                                 : mw_graph_link_gap(graph, room, other));
}

static int
cost_of_rooms(const MwArranging *arranging, const MwPlanRoom *room, const MwPlanRoom *other)
{
    return mw_graph_cost_of_room(arranging, room) +
           (other == room ? 0 : mw_graph_cost_of_room(arranging, other));
}

/* Moves a room, or swaps two, and takes that back if it costs more than the heat allows. */
static void
try_move(const MwArranging *arranging, int heat, int *whole)
{
    MwGraph *graph = arranging->graph;
    MwRng *rng = graph->rng;
    MwPlanRoom *room = any_room(graph);
    MwPlanRoom *other = mw_rng_chance(rng, 1, 10) ? any_room(graph) : room;
    MwRect boxes[] = {room->box, other->box};
    MwDirection facing = graph->facing;
    MwPoint to = other == room ? propose_spot(graph, room) : mw_rect_middle(other->box);
    int before = *whole + cost_of_rooms(arranging, room, other);
    int allowed = mw_rng_range(rng, 0, heat);

    while (mw_rng_chance(rng, 1, 3))
        allowed += heat;
    move_middle(graph, other, mw_rect_middle(room->box));
    move_middle(graph, room, to);
    if (room == graph->plan->entrance && !graph->is_wing && !stamp_of(graph, room)->passage &&
        mw_rng_chance(rng, 1, 3))
        graph->facing = mw_rng_range(rng, MW_NORTH, MW_WEST);

    int after = cost_of_rooms(arranging, room, other);
    int new_whole = after <= before + allowed ? mw_graph_cost_of_whole(arranging) : 0;

    if (after + new_whole <= before + allowed) {
        *whole = new_whole;
        return;
    }
    other->box = boxes[1];
    room->box = boxes[0];
    graph->facing = facing;
}

/* Deals a passage's mouths to its links, each to the nearest that is left. */
static void
deal_mouths(MwArranging *arranging, const MwPlanRoom *room)
{
    const MwGraph *graph = arranging->graph;
    const MwStamp *stamp = stamp_of(graph, room);
    gboolean used[4] = {0};

    used[graph->facing] = room == graph->plan->entrance && graph->has_outer_door;
    for (guint i = 0; i < MIN(room->links->len, G_N_ELEMENTS(used)); i++) {
        MwPoint other = mw_rect_middle(mw_link_beyond(room->links->pdata[i], room)->box);
        gint64 least = G_MAXINT64;
        MwDirection best = MW_NORTH;
        MwDirection side;

        MW_FOR_CELLS (at, mw_stamp_area(stamp)) {
            if (!mw_stamp_takes_door(stamp, at, &side))
                continue;

            gint64 steps =
                mw_steps_between(mw_stamp_to_plan(room, at), other) + (used[side] ? G_MAXINT : 0);

            if (steps < least) {
                least = steps;
                best = side;
                arranging->mouths[room->index][i] = mw_point_step(at, side, 1);
            }
        }
        used[best] = TRUE;
    }
}

static void
anneal(MwArranging *arranging, int heat, int effort)
{
    const MwFloorPlan *plan = arranging->graph->plan;
    int moves = effort * MOVES_PER_ROOM * (int)plan->rooms->len / STAGES;

    for (int stage = 0; stage < STAGES; stage++) {
        int left = STAGES - 1 - stage;

        for (guint i = 0; i < plan->rooms->len; i++)
            if (stamp_of(arranging->graph, mw_plan_room(plan, i))->passage)
                deal_mouths(arranging, mw_plan_room(plan, i));
        arranging->strictness = 12 + stage * stage / 3;

        int whole = mw_graph_cost_of_whole(arranging);

        for (int i = 0; i < moves; i++)
            try_move(arranging, heat * left * left / (STAGES * STAGES), &whole);
    }
}

static void
count_hops(const MwPlanRoom *first, guint8 *hops)
{
    const MwPlanRoom *queue[MW_MOST_GRAPH_ROOMS] = {first};

    for (guint head = 0, length = 1; head < length; head++) {
        for (guint i = 0; i < queue[head]->links->len; i++) {
            const MwPlanRoom *next = mw_link_beyond(queue[head]->links->pdata[i], queue[head]);

            if (!hops[next->index] && next != first) {
                hops[next->index] = hops[queue[head]->index] + 1;
                queue[length++] = next;
            }
        }
    }
}

static void
unfold(MwArranging *arranging, int effort)
{
    const MwGraph *graph = arranging->graph;
    guint count = graph->plan->rooms->len;
    g_autofree guint8 *hops = g_new0(guint8, count * count);

    for (guint i = 0; i < count; i++) {
        int x = mw_rng_range(graph->rng, 0, graph->frame.width);

        move_middle(graph, mw_plan_room(graph->plan, i),
                    (MwPoint){x, mw_rng_range(graph->rng, 0, graph->frame.height)});
        count_hops(mw_plan_room(graph->plan, i), hops + i * count);
    }
    arranging->hops = hops;
    anneal(arranging, 150, effort);
    arranging->hops = NULL;
}

void
mw_graph_anneal(MwGraph *graph, gboolean afresh)
{
    MwArranging arranging = {graph};
    int effort = 1 + MIN(graph->tries / 2, 3);

    if (afresh)
        unfold(&arranging, effort);

    MwRect extent = mw_graph_extent(graph);

    /* So far no notice has been taken of the frame. */
    for (guint i = 0; i < graph->plan->rooms->len; i++) {
        MwPlanRoom *room = mw_plan_room(graph->plan, i);

        move_middle(graph, room, mw_rect_project(extent, graph->frame, mw_rect_middle(room->box)));
    }
    anneal(&arranging, afresh ? 24 : 40, 2 * effort);
}
