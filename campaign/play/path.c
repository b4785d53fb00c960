/* Walks, and places to stand. Each search costs what it visits, whatever the size of the node. */
#include "campaign/model/collisions.h"
#include "doorways.h"
#include "free-walls.h"
#include "play.h"

#include <mapwright/walking.h>

/* A node may be two billion empty cells across. */
#define MAX_SEARCHED_CELLS (1 << 22)
/* More than any step costs. */
#define COST_BUCKETS 101
#define COST_OF_A_KNOWN_TRAP 100
#define FARTHEST_LANDING 256

/* In half steps: how much farther a landing may lie to avoid each. */
enum {
    ON_A_LINK = 5,
    OFF_THE_FLOOR = 9,
    ON_THE_AVOIDED = 1000
};

typedef struct {
    MwNode *node, *seen;
    MwPoint to;
    gboolean is_picture, over_links, through_locks;
    /* Whether a door has been gone round that `through_locks` would have led through. */
    gboolean has_met_lock;
    /* The cost of the way to each cell, plus one. */
    MwGrid *reached;
} WalkSearch;

/* For players it goes by the door as they remember it. */
static gboolean
is_known_to_be_barred(const WalkSearch *search, JsonObject *door, MwPoint at)
{
    if (!search->seen)
        return mw_door_is_secret(search->node, door, at) ||
               (mw_door_is_barred(search->node, door, at) &&
                !mw_door_key_is_found(search->node, door));

    const char *state = mw_door_remembered_state(search->node, door, at);

    return mw_feature_says(door, "type", "portcullis") ? !g_str_equal(state, "open")
                                                       : g_str_equal(state, "locked");
}

/* `barrier` is a door, a window or a free wall; or NULL for a door tile. */
static gboolean
may_pass(WalkSearch *search, JsonObject *barrier, MwPoint at)
{
    if (mw_feature_stops_walking(barrier) ||
        (search->seen && mw_door_is_secret(search->node, barrier, at)))
        return FALSE;
    if (search->through_locks || !is_known_to_be_barred(search, barrier, at))
        return TRUE;
    search->has_met_lock = TRUE;
    return FALSE;
}

/* A door that is a line has no cell to walk onto, so a player may step through it into the fog. */
static gboolean
may_step(WalkSearch *search, MwPoint from, MwPoint to)
{
    JsonObject *line = mw_free_wall_between(search->node, from, to);

    if (mw_node_is_fenced(search->node, from, to))
        return FALSE;
    return line ? may_pass(search, line, to)
                : !search->seen || mw_plane_get(search->seen->revealed, to);
}

/* A battle map only shows its cell more closely, so the road there stays a road. */
static gboolean
is_kept_off(const MwNode *node, MwPoint at)
{
    MwCell link = mw_plane_get(node->links, at);
    const MwNode *target =
        link ? mw_campaign_node(node->campaign, mw_campaign_name(node->campaign, link)) : NULL;

    return link && !(target && mw_node_is_outdoors(target) && mw_node_has_line_of_sight(target) &&
                     !mw_node_has_line_of_sight(node));
}

/* Returns 0 if the cell cannot be stepped on. A trap that has not been found makes no difference.
 */
static int
step_cost(WalkSearch *search, MwPoint at)
{
    MwNode *known = search->seen ? search->seen : search->node;

    if (!mw_rect_contains(known->bounds, at))
        return 0;
    if (search->seen && !(mw_plane_get(known->revealed, at)
                              ? mw_node_has_tile(known, at) ||
                                    (search->is_picture && mw_node_has_ground(search->node, at))
                              : mw_points_equal(at, search->to)))
        return 0;
    if (!search->over_links && !mw_points_equal(at, search->to) && is_kept_off(known, at))
        return 0;

    JsonObject *door = mw_node_feature_at(search->node, at, MW_FEATURE_DOOR);

    if (door)
        return may_pass(search, door, at) ? 1 : 0;

    MwTraits traits = mw_node_traits(search->node, at);
    gboolean found = mw_grid_get(search->node->features->found_traps, at.x, at.y) != 0;

    if (traits.hidden_until_found && mw_node_find_door(search->node, at, &door))
        return may_pass(search, door, at) ? 1 : 0;
    if (traits.hidden_until_found && !found)
        traits =
            mw_node_bare_traits(mw_node_bare_meaning(search->node, at) ? search->node : known, at);
    return !mw_traits_passable(&traits) ? 0 : found ? COST_OF_A_KNOWN_TRAP : traits.cost;
}

/* Returns how many it has put in the buckets. */
static guint
reach_neighbours(WalkSearch *search, MwPoint here, MwCell cost, GArray **buckets)
{
    const MwProjection projection = search->node->projection;
    guint count = 0;

    MW_FOR_SIDES (side, &projection) {
        MwPoint next = mw_projection_neighbour(&projection, here, side);
        int step = mw_grid_get(search->reached, next.x, next.y) ? 0 : step_cost(search, next);

        if (!step || !may_step(search, here, next))
            continue;
        mw_grid_set(search->reached, next.x, next.y, cost + step);
        g_array_append_val(buckets[(cost + step) % COST_BUCKETS], next);
        count++;
    }
    return count;
}

/* Dijkstra's algorithm with Dial's ring of buckets. MwRouter needs a map of a bounded size, which
 * a node is not. A step costs the same from every side, so the first way to a cell is its best.
 * The start is not checked, so that a party can walk off a wall that was painted under it. */
static gboolean
search_walk(WalkSearch *search, MwPoint from)
{
    GArray *buckets[COST_BUCKETS];
    MwGrid *reached = search->reached;
    guint waiting = 1;

    for (guint i = 0; i < COST_BUCKETS; i++)
        buckets[i] = g_array_new(FALSE, FALSE, sizeof(MwPoint));
    mw_grid_set(reached, from.x, from.y, 1);
    g_array_append_val(buckets[1], from);
    for (MwCell cost = 1; waiting && !mw_grid_get(reached, search->to.x, search->to.y) &&
                          mw_grid_count(reached) <= MAX_SEARCHED_CELLS;
         cost++) {
        GArray *bucket = buckets[cost % COST_BUCKETS];

        for (guint i = 0; i < bucket->len; i++)
            waiting += reach_neighbours(search, g_array_index(bucket, MwPoint, i), cost, buckets);
        waiting -= bucket->len;
        g_array_set_size(bucket, 0);
    }
    for (guint i = 0; i < COST_BUCKETS; i++)
        g_array_unref(buckets[i]);
    return mw_grid_get(reached, search->to.x, search->to.y) != 0;
}

/* Of the cheapest ways back, it takes the one that keeps nearest to a straight line. */
static GArray *
trace_back(WalkSearch *search, MwPoint from)
{
    const MwProjection *projection = &search->node->projection;
    MwVertex first = mw_projection_line_middle(projection, from);
    MwVertex last = mw_projection_line_middle(projection, search->to);
    GArray *walk = g_array_append_val(g_array_new(FALSE, FALSE, sizeof(MwPoint)), search->to);

    for (MwPoint at = search->to; !mw_points_equal(at, from); g_array_append_val(walk, at)) {
        MwPoint here = at;
        MwCell before = mw_grid_get(search->reached, at.x, at.y) - step_cost(search, at);
        double least = G_MAXDOUBLE;

        MW_FOR_SIDES (side, projection) {
            MwPoint next = mw_projection_neighbour(projection, here, side);
            MwVertex middle = mw_projection_line_middle(projection, next);
            double off = (middle.x - first.x) * (last.y - first.y) -
                         (middle.y - first.y) * (last.x - first.x);

            if (mw_grid_get(search->reached, next.x, next.y) == before && ABS(off) < least &&
                may_step(search, next, here)) {
                least = ABS(off);
                at = next;
            }
        }
    }
    for (guint i = 0; i < walk->len / 2; i++) {
        MwPoint early = g_array_index(walk, MwPoint, walk->len - 1 - i);

        g_array_index(walk, MwPoint, walk->len - 1 - i) = g_array_index(walk, MwPoint, i);
        g_array_index(walk, MwPoint, i) = early;
    }
    return walk;
}

static GArray *
try_rounds(WalkSearch *search, MwPoint from)
{
    /* A walk past a shop does not go through it, but a road may run through a town. */
    for (int round = step_cost(search, search->to) ? 0 : 2; round < 2; round++) {
        g_autoptr(MwGrid) reached = mw_grid_new();

        search->reached = reached;
        search->over_links = round;
        if (search_walk(search, from))
            return trace_back(search, from);
    }
    return NULL;
}

GArray *
mw_find_walk(MwNode *node, MwNode *seen, MwPoint from, MwPoint to)
{
    WalkSearch search = {node, seen, to, mw_node_is_picture(node)};

    if (mw_points_equal(from, to))
        return g_array_append_val(g_array_new(FALSE, FALSE, sizeof(MwPoint)), from);

    GArray *walk = try_rounds(&search, from);

    search.through_locks = TRUE;
    return walk || !search.has_met_lock ? walk : try_rounds(&search, from);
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

    MwTraits traits = mw_node_bare_traits(node, at);
    MwCell link = mw_plane_get(node->links, at);
    int cost = 2 * distance + (traits.crossing != MW_CROSSING_WALK ? OFF_THE_FLOOR : 0) +
               (!link                      ? 0
                : link == landing->avoided ? ON_THE_AVOIDED
                                           : ON_A_LINK);

    if (cost < landing->least && mw_traits_passable(&traits) && mw_node_has_ground(node, at) &&
        !mw_door_is_wall_at(node, at)) {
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

    mw_projection_flood(&node->projection, mw_rect_clamp(node->bounds, near), try_landing,
                        &landing);
    return landing.least < G_MAXINT ? landing.best : mw_node_find_footing(node, near);
}
