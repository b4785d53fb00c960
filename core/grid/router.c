/* A* over states that are a cell and the direction it was entered in, so that turns can cost. */
#include <mapwright/neighbours.h>

static const MwProjection square;

typedef struct {
    /* The rest is left from an earlier search unless this is the current one. */
    guint32 search;
    gint32 cost;
    /* The direction of the step before, -1 at the start; and of this one. */
    gint8 came;
    guint8 heading;
} State;

typedef struct {
    int priority;
    int cost;
    guint state;
} Entry;

struct MwRouter {
    MwRect area;
    /* The bits of a state's number that hold its direction: 2 or 3, or 0 in a plain router. */
    guint shift;
    guint32 search;
    State *states;
    Entry *heap;
    guint length, room;
    MwProjection projection;
};

MwRouter *
mw_router_new_projected(const MwProjection *projection, int width, int height, gboolean turns_cost)
{
    MwRouter *router = g_new0(MwRouter, 1);
    guint shift = turns_cost ? g_bit_storage(mw_projection_sides(projection) - 1) : 0;

    router->projection = *projection;
    router->area = (MwRect){0, 0, width, height};
    router->shift = shift;
    router->states = g_new0(State, (gsize)width * height << shift);
    return router;
}

MwRouter *
mw_router_new(int width, int height)
{
    return mw_router_new_projected(&square, width, height, TRUE);
}

MwRouter *
mw_router_new_plain(int width, int height)
{
    return mw_router_new_projected(&square, width, height, FALSE);
}

void
mw_router_free(MwRouter *router)
{
    g_free(router->states);
    g_free(router->heap);
    g_free(router);
}

/* A total order, so that equally cheap routes are chosen alike everywhere. */
static gboolean
comes_first(Entry a, Entry b)
{
    return a.priority != b.priority ? a.priority < b.priority : a.state < b.state;
}

G_ALWAYS_INLINE static inline void
heap_push(MwRouter *router, Entry entry)
{
    if (router->length == router->room) {
        router->room = MAX(256, 2 * router->room);
        router->heap = g_renew(Entry, router->heap, router->room);
    }

    guint at = router->length++;
    Entry *entries = router->heap;

    for (; at > 0 && comes_first(entry, entries[(at - 1) / 2]); at = (at - 1) / 2)
        entries[at] = entries[(at - 1) / 2];
    entries[at] = entry;
}

G_ALWAYS_INLINE static inline Entry
heap_pop(MwRouter *router)
{
    Entry *entries = router->heap;
    Entry first = entries[0];
    guint length = --router->length;
    guint at = 0;

    for (guint child = 1; child < length; at = child, child = 2 * at + 1) {
        child += child + 1 < length && comes_first(entries[child + 1], entries[child]);
        if (!comes_first(entries[child], entries[length]))
            break;
        entries[at] = entries[child];
    }
    entries[at] = entries[length];
    return first;
}

static guint
state_index(const MwRouter *router, MwPoint at, guint heading)
{
    return ((guint)at.y * router->area.width + at.x) << router->shift |
           (router->shift ? heading : 0);
}

G_ALWAYS_INLINE static inline void
reach(MwRouter *router, const MwRouteQuery *query, MwPoint at, State how)
{
    guint index = state_index(router, at, how.heading);
    State *state = &router->states[index];

    if (state->search == how.search && state->cost <= how.cost)
        return;
    *state = how;
    heap_push(router, (Entry){how.cost + (query->estimate ? query->estimate(at, query->user) : 0),
                              how.cost, index});
}

static GArray *
trace_back(const MwRouter *router, MwPoint at, int heading)
{
    GArray *route = g_array_new(FALSE, FALSE, sizeof(MwPoint));

    while (heading >= 0) {
        const State *state = &router->states[state_index(router, at, heading)];

        g_array_append_val(route, at);
        at = mw_projection_step(&router->projection, at, state->heading, -1);
        heading = (int)state->came;
    }
    for (MwPoint *a = (MwPoint *)route->data, *b = a + route->len - 1; a < b; a++, b--) {
        MwPoint held = *a;

        *a = *b;
        *b = held;
    }
    return route;
}

/* It is inlined, so that square maps have a copy that asks nothing of the projection. */
G_ALWAYS_INLINE static inline GArray *
find_route(MwRouter *router, const MwProjection *projection, const MwRouteQuery *query)
{
    guint32 search = ++router->search;

    router->length = 0;
    if (mw_rect_contains(router->area, query->start))
        reach(router, query, query->start, (State){search, 0, -1, query->heading});
    while (router->length > 0) {
        Entry entry = heap_pop(router);
        int heading = router->states[entry.state].heading;
        int cell = (int)(entry.state >> router->shift);
        MwPoint at = {cell % router->area.width, cell / router->area.width};

        if (entry.cost > router->states[entry.state].cost)
            continue;
        if (query->is_goal(at, query->user))
            return trace_back(router, at, heading);
        MW_FOR_SIDES (side, projection) {
            MwPoint next = mw_projection_neighbour(projection, at, side);
            int step =
                mw_rect_contains(router->area, next) ? query->cost(next, side, query->user) : 0;
            int turn = side == heading ? 0 : query->turn_cost;

            if (step > 0)
                reach(router, query, next,
                      (State){search, entry.cost + step + turn, (gint8)heading, side});
        }
    }
    return NULL;
}

G_NO_INLINE static GArray *
find_staggered_route(MwRouter *router, const MwRouteQuery *query)
{
    return find_route(router, &router->projection, query);
}

GArray *
mw_router_find(MwRouter *router, const MwRouteQuery *query)
{
    return mw_projection_is_staggered(&router->projection) ? find_staggered_route(router, query)
                                                           : find_route(router, &square, query);
}
