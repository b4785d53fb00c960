/* Whether each key can be reached before its lock: a breadth-first search in which a locked door
 * waits for its key. When nothing else is left, a waiting door is listed and forced. */
#include "lock-graph.h"

typedef struct {
    gboolean reached, waits;
    /* In the tree of shortest ways with every door open: its parent, and the range of numbers that
     * it and all beyond it have. */
    guint parent, first, size;
} Visit;

typedef struct {
    guint node;
    MwPoint near;
} Waiting;

typedef struct {
    MwLockGraph *graph;
    Visit *visits;
    GArray *queue;
    /* Of Waiting. Those in [0] have their key behind them, and so may be what holds up the rest. */
    GArray *waiting[2];
} KeySearch;

static const MwLockEdge *
edge_at(const MwLockGraph *graph, guint edge)
{
    return edge ? &g_array_index(graph->edges, MwLockEdge, edge) : NULL;
}

static void
number_tree(const MwLockGraph *graph, Visit *visits)
{
    g_autofree guint *order = g_new0(guint, graph->nodes->len);
    g_autofree guint *given = g_new0(guint, graph->nodes->len);
    guint count = 1;

    order[0] = graph->start;
    visits[graph->start].size = 1;
    for (guint i = 0; i < count; i++) {
        for (const MwLockEdge *edge = edge_at(graph, mw_lock_node(graph, order[i])->edges); edge;
             edge = edge_at(graph, edge->next)) {
            if (visits[edge->to].size)
                continue;
            visits[edge->to] = (Visit){.parent = order[i], .size = 1};
            order[count++] = edge->to;
        }
    }
    for (guint i = count; i-- > 1;)
        visits[visits[order[i]].parent].size += visits[order[i]].size;
    for (guint i = 1; i < count; i++) {
        Visit *visit = &visits[order[i]];

        visit->first = visits[visit->parent].first + 1 + given[visit->parent];
        given[visit->parent] += visit->size;
    }
}

static gboolean
is_behind(const Visit *key, const Visit *door)
{
    return key->first > door->first && key->first < door->first + door->size;
}

static void
enter(KeySearch *search, guint node)
{
    search->visits[node].reached = TRUE;
    g_array_append_val(search->queue, node);
}

static void
approach(KeySearch *search, guint node, MwPoint from)
{
    Visit *visit = &search->visits[node];
    guint key = mw_lock_node(search->graph, node)->key;

    if (visit->reached)
        return;
    if (!key || search->visits[key].reached) {
        enter(search, node);
    } else if (!visit->waits) {
        visit->waits = TRUE;
        /* So that taking the key leads here again. */
        mw_lock_graph_join(search->graph, key, node, from);
        g_array_append_vals(search->waiting[!is_behind(&search->visits[key], visit)],
                            &(Waiting){node, from}, 1);
    }
}

static void
spread(KeySearch *search)
{
    for (guint i = 0; i < search->queue->len; i++) {
        guint next = mw_lock_node(search->graph, g_array_index(search->queue, guint, i))->edges;

        while (next) {
            MwLockEdge edge = *edge_at(search->graph, next);

            approach(search, edge.to, edge.from);
            next = edge.next;
        }
    }
    g_array_set_size(search->queue, 0);
}

static void
search_keys(MwLockGraph *graph, GArray *stuck)
{
    g_autofree Visit *visits = g_new0(Visit, graph->nodes->len);
    g_autoptr(GArray) queue = g_array_new(FALSE, FALSE, sizeof(guint));
    g_autoptr(GArray) causes = g_array_new(FALSE, FALSE, sizeof(Waiting));
    g_autoptr(GArray) others = g_array_new(FALSE, FALSE, sizeof(Waiting));
    KeySearch search = {graph, visits, queue, {causes, others}};
    guint done[2] = {0};

    number_tree(graph, visits);
    enter(&search, graph->start);
    spread(&search);
    while (done[0] < causes->len || done[1] < others->len) {
        int list = done[0] == causes->len;
        Waiting door = g_array_index(search.waiting[list], Waiting, done[list]++);
        const MwLockNode *node = mw_lock_node(graph, door.node);

        if (visits[door.node].reached)
            continue;
        g_array_append_vals(stuck, &(MwStuckLock){node->door, node->floor, door.near}, 1);
        enter(&search, door.node);
        spread(&search);
    }
}

static gboolean
has_locks(const MwFloor *floors, guint count)
{
    for (guint i = 0; i < count; i++)
        for (guint j = 0; j < floors[i].map->features->len; j++)
            if (mw_feature_needs_key(floors[i].map->features->pdata[j]))
                return TRUE;
    return FALSE;
}

GArray *
mw_find_stuck_locks(const MwFloor *floors, guint count, gboolean *checked, GError **error)
{
    g_autoptr(GArray) stuck = g_array_new(FALSE, FALSE, sizeof(MwStuckLock));
    g_auto(MwLockGraph) graph = {0};

    *checked = TRUE;
    if (!has_locks(floors, count))
        return g_steal_pointer(&stuck);
    if (!mw_lock_graph_build(&graph, floors, count, error))
        return NULL;
    *checked = graph.has_entrance;
    search_keys(&graph, stuck);
    return g_steal_pointer(&stuck);
}
