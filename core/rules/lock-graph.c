#include "lock-graph.h"

#include <mapwright/json.h>
#include <mapwright/walking.h>

typedef struct {
    guint floor, node;
    const MwLink *link;
    MwWay way;
} Staircase;

typedef struct {
    MwLockGraph *graph;
    const MwFloor *floors;
    /* Nodes by name: keys, doors that are lines, floors not at hand, and where stairs arrive. */
    GHashTable *named;
    GArray *staircases;
    /* The likeliest way into the place so far. */
    int entrance_rating;
    guint entrance_node;
    MwPoint entrance;
    /* The floor being added. Its region N is node `base + N`. */
    guint floor, base;
    const MwWalkMap *walk;
    const MwGrid *regions;
} Builder;

gboolean
mw_feature_needs_key(JsonObject *feature)
{
    return mw_feature_is_locked(feature) && mw_json_member(feature, "key");
}

static gboolean
divides_regions(JsonObject *barrier)
{
    return mw_feature_stops_walking(barrier) || mw_feature_needs_key(barrier);
}

void
mw_lock_graph_join(MwLockGraph *graph, guint from, guint to, MwPoint at)
{
    if (!from || !to)
        return;
    g_array_append_vals(graph->edges, &(MwLockEdge){to, mw_lock_node(graph, from)->edges, at}, 1);
    mw_lock_node(graph, from)->edges = graph->edges->len - 1;
}

static guint
add_node(MwLockGraph *graph)
{
    return g_array_set_size(graph->nodes, graph->nodes->len + 1)->len - 1;
}

/* These take over `name`. */
static guint
find_node(const Builder *builder, char *name)
{
    g_autofree char *owned = name;

    return GPOINTER_TO_UINT(g_hash_table_lookup(builder->named, owned));
}

/* The first use of a name gives it to `node`, or if that is 0 to a new one. */
static guint
name_node(const Builder *builder, char *name, guint node)
{
    g_autofree char *owned = name;

    if (!g_hash_table_contains(builder->named, owned))
        g_hash_table_insert(builder->named, g_strdup(owned),
                            GUINT_TO_POINTER(node ? node : add_node(builder->graph)));
    return GPOINTER_TO_UINT(g_hash_table_lookup(builder->named, owned));
}

static guint
node_at(const Builder *builder, MwPoint at)
{
    guint region = mw_grid_get(builder->regions, at.x, at.y);

    return region ? builder->base + region : 0;
}

static void
set_door(const Builder *builder, guint node, JsonObject *door)
{
    mw_lock_node(builder->graph, node)->door = door;
    mw_lock_node(builder->graph, node)->floor = builder->floor;
}

static void
add_cell(const Builder *builder, MwPoint at)
{
    guint node = node_at(builder, at);
    MwWay way = mw_meaning_way(mw_walk_tile(builder->walk, at)->meaning);

    if (mw_feature_needs_key(mw_walk_door(builder->walk, at)))
        set_door(builder, node, mw_walk_door(builder->walk, at));
    if (way != MW_WAY_IN)
        name_node(builder, g_strdup_printf("stairs %u %d", builder->floor, way), node);
    MW_FOR_SIDES (side, &builder->walk->projection) {
        guint beyond =
            node_at(builder, mw_projection_neighbour(&builder->walk->projection, at, side));
        JsonObject *barrier = mw_walk_barrier(builder->walk, at, side);

        if (mw_feature_needs_key(barrier)) {
            guint door = name_node(builder, g_strdup_printf("door %p", (void *)barrier), 0);

            set_door(builder, door, barrier);
            mw_lock_graph_join(builder->graph, node, door, at);
            mw_lock_graph_join(builder->graph, door, node, at);
        } else if (beyond != node && !mw_feature_stops_walking(barrier)) {
            mw_lock_graph_join(builder->graph, node, beyond, at);
        }
    }
}

/* A key on a table or in a pool is taken from beside it. */
static void
add_key(const Builder *builder, JsonObject *key)
{
    guint node = name_node(builder, g_strconcat("key ", mw_feature_id(key), NULL), 0);
    MwPoint at = {0};

    mw_feature_cell(key, &at);
    mw_lock_graph_join(builder->graph, node_at(builder, at), node, at);
    if (mw_json_peek_bool(key, "found", FALSE))
        mw_lock_graph_join(builder->graph, builder->graph->start, node, at);
    if (mw_walk_footing(builder->walk, at) != MW_FOOTING_BLOCKING ||
        mw_walk_tile(builder->walk, at)->meaning == MW_MEANING_WALL)
        return;
    MW_FOR_SIDES (side, &builder->walk->projection)
        if (!divides_regions(mw_walk_barrier(builder->walk, at, side)))
            mw_lock_graph_join(
                builder->graph,
                node_at(builder, mw_projection_neighbour(&builder->walk->projection, at, side)),
                node, at);
}

/* Returns one more than the floor that a link's target is, or 0 if that is not at hand. */
static guint
floor_called(const MwFloor *from, const char *target)
{
    return from->targets ? GPOINTER_TO_UINT(g_hash_table_lookup(from->targets, target)) : 0;
}

/* Returns whether `entrance` is on one of the linked staircases. */
static gboolean
add_staircases(const Builder *builder, MwPoint entrance)
{
    const MwFloor *floor = &builder->floors[builder->floor];
    gboolean covers_entrance = FALSE;

    for (guint i = 0; i < floor->map->links->len; i++) {
        const MwLink *link = floor->map->links->pdata[i];
        Staircase stairs = {builder->floor, node_at(builder, link->at), link,
                            mw_meaning_way(mw_walk_tile(builder->walk, link->at)->meaning)};
        guint other = floor_called(floor, link->target);

        if (stairs.way == MW_WAY_IN || !stairs.node)
            continue;
        g_array_append_val(builder->staircases, stairs);
        covers_entrance |= mw_rect_contains(mw_link_area(link), entrance);
        name_node(builder, g_strdup_printf("to %u from %u", other, builder->floor + 1),
                  stairs.node);
        name_node(builder,
                  g_strdup_printf("to %u from %u at %d,%d", other, builder->floor + 1, link->at.x,
                                  link->at.y),
                  stairs.node);
    }
    return covers_entrance;
}

/* The party comes in on a floor that is no site of another, and by choice not by its stairs. */
static gboolean
add_floor(Builder *builder, gboolean is_site, GError **error)
{
    const MwMap *map = builder->floors[builder->floor].map;
    g_autoptr(MwWalkMap) walk = mw_walk_map_new(map, error);
    guint count = 0;
    MwPoint entrance;

    if (!walk)
        return FALSE;

    g_autoptr(MwGrid) regions = mw_walk_regions(walk, divides_regions, &count);
    g_auto(MwGridIter) it = mw_grid_iter(regions);
    gboolean has_entrance = mw_walk_find_entrance(walk, &entrance);

    builder->walk = walk;
    builder->regions = regions;
    builder->base = builder->graph->nodes->len - 1;
    g_array_set_size(builder->graph->nodes, builder->graph->nodes->len + count);
    while (mw_grid_next(&it))
        add_cell(builder, (MwPoint){it.x, it.y});
    for (guint i = 0; i < map->features->len; i++)
        if (mw_feature_kind(map->features->pdata[i]) == MW_FEATURE_KEY)
            add_key(builder, map->features->pdata[i]);

    int rating = 1 + 4 * !is_site + 2 * map->has_start + !add_staircases(builder, entrance);

    if (has_entrance && rating > builder->entrance_rating) {
        builder->entrance_rating = rating;
        builder->entrance_node = node_at(builder, entrance);
        builder->entrance = entrance;
    }
    return TRUE;
}

/* Stairs arrive at those that link back from the same cell, or else at the first that link back, or
 * else at the first of the other way. A floor that is not at hand is one node, with every key. */
static void
join_staircase(const Builder *builder, const Staircase *stairs)
{
    MwPoint at = stairs->link->at;
    guint own = stairs->floor + 1;
    guint other = floor_called(&builder->floors[stairs->floor], stairs->link->target);
    guint end =
        find_node(builder, g_strdup_printf("to %u from %u at %d,%d", own, other, at.x, at.y));

    if (!end)
        end = find_node(builder, g_strdup_printf("to %u from %u", own, other));

    gboolean links_back = end != 0;

    if (!end && other)
        end =
            find_node(builder, g_strdup_printf("stairs %u %d", other - 1,
                                               stairs->way == MW_WAY_UP ? MW_WAY_DOWN : MW_WAY_UP));
    if (!other) {
        end = name_node(builder, g_strconcat("absent ", stairs->link->target, NULL), 0);
        mw_lock_graph_join(builder->graph, end, name_node(builder, g_strdup("any key"), 0), at);
    }
    mw_lock_graph_join(builder->graph, stairs->node, end, at);
    if (!links_back)
        mw_lock_graph_join(builder->graph, end, stairs->node, at);
}

static void
give_locks_their_keys(const Builder *builder)
{
    guint any_key = find_node(builder, g_strdup("any key"));

    for (guint i = 1; i < builder->graph->nodes->len; i++) {
        MwLockNode *node = mw_lock_node(builder->graph, i);

        if (!node->door)
            continue;
        node->key =
            find_node(builder, g_strconcat("key ", mw_json_peek_string(node->door, "key"), NULL));
        node->key = node->key ? node->key : any_key;
    }
}

gboolean
mw_lock_graph_build(MwLockGraph *graph, const MwFloor *floors, guint count, GError **error)
{
    g_autoptr(GHashTable) named = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GArray) staircases = g_array_new(FALSE, FALSE, sizeof(Staircase));
    g_autofree gboolean *is_site = g_new0(gboolean, count + 1);
    Builder builder = {graph, floors, named, staircases};

    graph->nodes = g_array_set_size(g_array_new(FALSE, TRUE, sizeof(MwLockNode)), 1);
    graph->edges = g_array_set_size(g_array_new(FALSE, TRUE, sizeof(MwLockEdge)), 1);
    graph->start = add_node(graph);
    for (guint i = 0; i < count; i++)
        for (guint j = 0; j < floors[i].map->sites->len; j++)
            is_site[floor_called(&floors[i],
                                 ((const MwSite *)floors[i].map->sites->pdata[j])->name)] = TRUE;
    for (; builder.floor < count; builder.floor++)
        if (!add_floor(&builder, is_site[builder.floor + 1], error))
            return FALSE;
    for (guint i = 0; i < staircases->len; i++)
        join_staircase(&builder, &g_array_index(staircases, Staircase, i));
    give_locks_their_keys(&builder);
    mw_lock_graph_join(graph, graph->start, builder.entrance_node, builder.entrance);
    graph->has_entrance = builder.entrance_node != 0;
    return TRUE;
}

void
mw_lock_graph_clear(MwLockGraph *graph)
{
    g_clear_pointer(&graph->nodes, g_array_unref);
    g_clear_pointer(&graph->edges, g_array_unref);
}
