/* The one flood fill and the one route search. */
#pragma once

#include <mapwright/grid.h>

G_BEGIN_DECLS

/* Offered a cell `distance` steps from the start. Returns TRUE to take it and spread from it. It
 * must remember what it took, and refuse a cell the second time. */
typedef gboolean (*MwFloodFunc)(MwPoint at, int distance, gpointer user);

/* Spreads breadth first over side neighbours. Returns how many cells were taken, and puts the last,
 * which is as far from the start as any, in `farthest` unless that is NULL. */
gsize mw_flood(MwPoint start, MwFloodFunc take, gpointer user, MwPoint *farthest);

/* Likewise from `count` cells at once. */
gsize mw_flood_from(const MwPoint *starts, guint count, MwFloodFunc take, gpointer user,
                    MwPoint *farthest);

/* Returns what stands for the set of `member`, in an array where each leads to another of its set
 * or to itself. It shortens the way for the next call. */
static inline guint
mw_find_root(guint *parents, guint member)
{
    while (parents[member] != member)
        member = parents[member] = parents[parents[member]];
    return member;
}

typedef struct {
    MwPoint start;
    /* A first step in any other direction counts as a turn. */
    MwDirection heading;
    /* Returns the cost, at least 1, of stepping onto `to`; 0 if it cannot be done. */
    int (*cost)(MwPoint to, MwDirection heading, gpointer user);
    gboolean (*is_goal)(MwPoint at, gpointer user);
    /* Optional: no more than the cost of getting from `at` to a goal. */
    int (*estimate)(MwPoint at, gpointer user);
    int turn_cost;
    gpointer user;
} MwRouteQuery;

/* Working memory for routes on one map. A search costs what it visits, not the map's area. */
typedef struct MwRouter MwRouter;

/* Returns a new router for the cells from 0,0 up to the given size. */
MwRouter *mw_router_new(int width, int height);

/* Likewise for routes whose turns cost nothing, at a quarter of the work and memory. */
MwRouter *mw_router_new_plain(int width, int height);
void mw_router_free(MwRouter *router);

/* Returns the cheapest route (A*) as a new array of MwPoint with both ends, or NULL if none. */
GArray *mw_router_find(MwRouter *router, const MwRouteQuery *query);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MwRouter, mw_router_free)

G_END_DECLS
