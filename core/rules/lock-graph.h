/* The floors of a place as one graph. Its nodes are the regions between locks, the locked doors and
 * the keys. */
#pragma once

#include <mapwright/validate.h>

typedef struct {
    /* The first of its edges, or 0. */
    guint edges;
    /* Of a locked door: the feature, its floor, and the node of its key or 0. */
    JsonObject *door;
    guint floor, key;
} MwLockNode;

typedef struct {
    guint to;
    /* The next edge of the same node, or 0. */
    guint next;
    /* The cell that the step begins on. */
    MwPoint from;
} MwLockEdge;

/* Entry 0 of each array stands for none. */
typedef struct {
    GArray *nodes, *edges;
    /* Where the party is before it comes in. It leads to the entrance, and to keys already found.
     */
    guint start;
    gboolean has_entrance;
} MwLockGraph;

/* Fills in a graph that is all zeroes. It must be cleared even if this fails. */
gboolean mw_lock_graph_build(MwLockGraph *graph, const MwFloor *floors, guint count,
                             GError **error);
void mw_lock_graph_clear(MwLockGraph *graph);

void mw_lock_graph_join(MwLockGraph *graph, guint from, guint to, MwPoint at);

static inline MwLockNode *
mw_lock_node(const MwLockGraph *graph, guint node)
{
    return &g_array_index(graph->nodes, MwLockNode, node);
}

/* Returns whether a feature, which may be NULL, is a locked door that names a key. */
gboolean mw_feature_needs_key(JsonObject *feature);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MwLockGraph, mw_lock_graph_clear)
