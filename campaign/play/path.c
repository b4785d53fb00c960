/* Walks, and places to stand. Each search costs what it visits, whatever the size of the node. */
#include "play.h"

#include <mapwright/search.h>

/* A node may be two billion empty cells across. */
#define MAX_SEARCHED_CELLS (1 << 22)
#define FARTHEST_LANDING 256

/* In half steps: how much farther a landing may lie to avoid each. */
enum {
    ON_A_LINK = 5,
    IN_WATER = 9,
    ON_THE_AVOIDED = 1000
};

gboolean
mw_meaning_is_solid(MwMeaning meaning)
{
    return meaning == MW_MEANING_WALL || meaning == MW_MEANING_OBSTACLE ||
           meaning == MW_MEANING_TREE;
}

gboolean
mw_meaning_is_passable(MwMeaning meaning)
{
    return !mw_meaning_is_solid(meaning) && meaning != MW_MEANING_DEEP_WATER &&
           meaning != MW_MEANING_LAVA;
}

typedef struct {
    MwNode *node;
    const MwNode *seen;
    MwPoint to;
    gboolean over_links, found;
    /* The steps to each cell, plus one. */
    MwGrid *reached;
} Search;

static gboolean
may_step_on(const Search *search, MwPoint at)
{
    const MwNode *known = search->seen ? search->seen : search->node;

    if (!mw_rect_contains(known->bounds, at) || (search->seen && !mw_node_has_tile(known, at)))
        return FALSE;
    if (!search->over_links && !mw_points_equal(at, search->to) && mw_plane_get(known->links, at))
        return FALSE;
    return mw_meaning_is_passable(mw_node_meaning(search->node, at));
}

/* The start is not checked, so that a party can walk off a wall that was painted under it. */
static gboolean
reach(MwPoint at, int distance, gpointer user)
{
    Search *search = user;

    if (search->found || mw_grid_get(search->reached, at.x, at.y) ||
        mw_grid_count(search->reached) > MAX_SEARCHED_CELLS ||
        (distance && !may_step_on(search, at)))
        return FALSE;
    mw_grid_set(search->reached, at.x, at.y, distance + 1);
    search->found = mw_points_equal(at, search->to);
    return TRUE;
}

/* Of the shortest ways back, it takes the one that keeps nearest to a straight line. */
static GArray *
trace_back(const Search *search, MwPoint from)
{
    MwPoint at = search->to;
    guint count = mw_grid_get(search->reached, at.x, at.y);
    GArray *walk = g_array_set_size(g_array_new(FALSE, FALSE, sizeof(MwPoint)), count);

    while (count--) {
        MwPoint here = g_array_index(walk, MwPoint, count) = at;
        double least = G_MAXDOUBLE;

        for (MwDirection side = MW_NORTH; side <= MW_WEST; side++) {
            MwPoint next = mw_point_step(here, side, 1);
            double off = (double)(next.x - from.x) * (search->to.y - from.y) -
                         (double)(next.y - from.y) * (search->to.x - from.x);

            if (mw_grid_get(search->reached, next.x, next.y) == count && ABS(off) < least) {
                least = ABS(off);
                at = next;
            }
        }
    }
    return walk;
}

GArray *
mw_find_walk(MwNode *node, const MwNode *seen, MwPoint from, MwPoint to)
{
    Search search = {node, seen, to};

    if (mw_steps_between(from, to) <= 1) {
        MwPoint ends[] = {from, to};
        guint count = 1 + !mw_points_equal(from, to);

        return count == 1 || may_step_on(&search, to)
                   ? g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(MwPoint)), ends, count)
                   : NULL;
    }
    /* A walk past a shop does not go through it, but a road may run through a town. */
    for (int round = may_step_on(&search, to) ? 0 : 2; round < 2; round++) {
        g_autoptr(MwGrid) reached = mw_grid_new();

        search.reached = reached;
        search.over_links = round;
        mw_flood(from, reach, &search, NULL);
        if (search.found)
            return trace_back(&search, from);
    }
    return NULL;
}

typedef struct {
    MwNode *node;
    MwCell avoided;
    MwGrid *tried;
    MwPoint best;
    int least;
} Landing;

static gboolean
try_landing(MwPoint at, int distance, gpointer user)
{
    Landing *landing = user;
    MwNode *node = landing->node;

    if (2 * distance >= landing->least || distance > FARTHEST_LANDING ||
        !mw_rect_contains(node->bounds, at) || mw_grid_get(landing->tried, at.x, at.y))
        return FALSE;
    mw_grid_set(landing->tried, at.x, at.y, 1);

    MwMeaning meaning = mw_node_meaning(node, at);
    MwCell link = mw_plane_get(node->links, at);
    int cost = 2 * distance +
               (meaning == MW_MEANING_WATER || meaning == MW_MEANING_SHALLOWS ? IN_WATER : 0) +
               (!link                      ? 0
                : link == landing->avoided ? ON_THE_AVOIDED
                                           : ON_A_LINK);

    if (cost < landing->least && mw_meaning_is_passable(meaning) && mw_node_has_tile(node, at)) {
        landing->least = cost;
        landing->best = at;
    }
    return TRUE;
}

MwPoint
mw_find_landing(MwNode *node, MwPoint near, MwCell avoided)
{
    g_autoptr(MwGrid) tried = mw_grid_new();
    Landing landing = {node, avoided, tried, .least = G_MAXINT};

    mw_flood(mw_rect_clamp(node->bounds, near), try_landing, &landing, NULL);
    return landing.least < G_MAXINT ? landing.best : mw_node_find_footing(node, near);
}
