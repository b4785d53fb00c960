/* Adds the connections that a plan leaves open: the shortest that join all the rooms. */
#include "cost.h"

/* In the units of level_cost_of_way(). */
enum {
    STEP = 4,
    HINTED = 60,
    BUSY_DOOR = 8,
    /* A loop is worth most between rooms that are otherwise a long walk apart. */
    SHORTCUT = 1,
    UNFIT = G_MAXINT,
};

typedef struct {
    Plan *plan;
    Level *level;
    guint *groups;
    int doors[MOST_ROOMS], doorways[MOST_ROOMS], walks[MOST_ROOMS];
} RoomGraph;

/* Returns what a stage adds to the cost of joining two rooms, or UNFIT. */
typedef int (*Rule)(RoomGraph *graph, const Room *a, const Room *b);

static gboolean
is_hinted(const Room *a, const Room *b)
{
    for (int i = 0; relation_names[i]; i++)
        if (a->beside[i] == b || b->beside[i] == a)
            return TRUE;
    return FALSE;
}

static int
cost_of_joining(const RoomGraph *graph, const Room *a, const Room *b)
{
    MwPoint gaps = box_gaps(a->box, b->box);

    return STEP * (MAX(gaps.x, gaps.y) + 2 * MAX(MIN(gaps.x, gaps.y) + 3, 0)) +
           BUSY_DOOR * (graph->doors[a->index] + graph->doors[b->index]) -
           (is_hinted(a, b) ? HINTED : 0) + level_cost_of_way(graph->level, a, b);
}

static gboolean
are_apart(RoomGraph *graph, const Room *a, const Room *b)
{
    return mw_find_root(graph->groups, a->index) != mw_find_root(graph->groups, b->index);
}

static int
join_groups(RoomGraph *graph, const Room *a, const Room *b)
{
    return a->farthest || b->farthest || !are_apart(graph, a, b) ? UNFIT : 0;
}

/* A passage should lead somewhere at every mouth. */
static int
join_passage(RoomGraph *graph, const Room *a, const Room *b)
{
    return a->preset->passage && !b->preset->passage ? join_groups(graph, a, b) : UNFIT;
}

static int
join_far_room(RoomGraph *graph, const Room *a, const Room *b)
{
    if (!a->farthest || graph->doors[a->index] > 0)
        return UNFIT;

    int walk =
        graph->walks[b->index] + (int)mw_steps_between(box_middle(a->box), box_middle(b->box));

    return 4 * STEP * level_miss_farthest(graph->level, graph->walks, walk) -
           (b->preset->passage && graph->doors[b->index] < 2 ? 4 * HINTED : 0);
}

static int
join_again(RoomGraph *graph, const Room *a, const Room *b)
{
    for (guint i = 0; i < graph->level->links->len; i++)
        if (link_beyond(link_at(graph->level->links, i), a) == b)
            return UNFIT;
    if (a->farthest || b->farthest)
        return UNFIT;
    return -SHORTCUT * ABS(graph->walks[a->index] - graph->walks[b->index]) / 2;
}

static int
join_dead_end(RoomGraph *graph, const Room *a, const Room *b)
{
    return a->preset->passage && graph->doors[a->index] < 2 ? join_again(graph, a, b) : UNFIT;
}

static gboolean
has_doorway_left(const RoomGraph *graph, const Room *room)
{
    return !room->is_via && graph->doors[room->index] < graph->doorways[room->index];
}

/* Adds the cheapest link that the rule allows. Returns FALSE if there is none. */
static gboolean
add_cheapest(RoomGraph *graph, Rule rule)
{
    Level *level = graph->level;
    Room *best[2] = {NULL};
    int least = UNFIT;

    for (guint i = 0; i < level->rooms->len * level->rooms->len; i++) {
        Room *a = room_at(level->rooms, i / level->rooms->len);
        Room *b = room_at(level->rooms, i % level->rooms->len);
        int cost = a != b && has_doorway_left(graph, a) && has_doorway_left(graph, b)
                       ? rule(graph, a, b)
                       : UNFIT;
        MwPoint gaps = box_gaps(a->box, b->box);

        /* Most pairs are too far apart to be worth a closer look. */
        if (cost == UNFIT || cost + STEP * MAX(gaps.x, gaps.y) - HINTED >= least)
            continue;
        cost += cost_of_joining(graph, a, b);
        if (cost < least) {
            least = cost;
            best[0] = a;
            best[1] = b;
        }
    }
    if (!best[0])
        return FALSE;

    Link *link = link_add(level->added, best[0], best[1], plan_usual_door(graph->plan));
    guint root = mw_find_root(graph->groups, best[0]->index);

    link->added = TRUE;
    g_ptr_array_add(level->links, link);
    graph->groups[root] = mw_find_root(graph->groups, best[1]->index);
    graph->doors[best[0]->index]++;
    graph->doors[best[1]->index]++;
    return TRUE;
}

static void
add_links(RoomGraph *graph, Rule rule, int most)
{
    while (most > 0 && add_cheapest(graph, rule))
        most--;
}

gboolean
level_join(Plan *plan, Level *level, int loops, GError **error)
{
    g_autofree guint *groups = level_group_rooms(level, level->far);
    RoomGraph graph = {plan, level, groups};

    for (guint i = 0; i < level->rooms->len; i++) {
        const Room *room = room_at(level->rooms, i);

        graph.doors[i] = level_count_doors(plan, level, room);
        graph.doorways[i] = stamp_count_doorways(room->stamp, room->preset);
    }
    if (!level->far || !level->gate->preset->passage)
        add_links(&graph, join_passage, MOST_ROOMS);
    add_links(&graph, join_groups, MOST_ROOMS);
    level_estimate_walks(level, level->links, (int)level->rooms->len, graph.walks);
    add_links(&graph, join_far_room, 1);
    add_links(&graph, join_dead_end, MOST_ROOMS);
    add_links(&graph, join_again, loops);

    g_autofree guint *joined = level_group_rooms(level, NULL);

    for (guint i = 0; i < level->rooms->len; i++)
        if (mw_find_root(joined, i) != mw_find_root(joined, level->gate->index))
            return mw_fail(error, MW_ERROR_FAILED, "no room has a door left for the way to \"%s\"",
                           room_at(level->rooms, i)->id);
    return TRUE;
}
