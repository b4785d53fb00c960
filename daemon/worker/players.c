#include "players.h"

#include <mapwright/walking.h>

void
players_clear(Players *players)
{
    g_clear_pointer(&players->layers, g_hash_table_unref);
    g_clear_pointer(&players->hidden, g_ptr_array_unref);
    g_clear_pointer(&players->made, mw_map_free);
}

/* Returns a new map, or NULL. `areas` may be NULL. */
static MwMap *
pass_through_view(MwRequestContext *context, const MwMap *map, const MwSecretAreas *areas,
                  GError **error)
{
    g_autoptr(MwBundle) bundle = NULL;
    MwNode *node = mw_map_to_public_node(map, areas, &bundle, error);

    if (!node)
        return NULL;

    g_autoptr(MwView) view = mw_bundle_view(bundle);

    return mw_map_for_players(context, map, view, node, areas ? areas->cells : NULL,
                              areas ? MW_COPY_OF_FILE : MW_COPY_FOR_TABLE, error);
}

const MwMap *
players_map_for_table(MwRequestContext *context, const MwMap *map, gpointer user, GError **error)
{
    Players *players = user;

    if (context->for_players) {
        if (!g_hash_table_contains(players->layers, map))
            return map;
        players->borrowed = *map;
        if (g_hash_table_contains(players->layers, map))
            players->borrowed.layers = g_hash_table_lookup(players->layers, map);
        return &players->borrowed;
    }
    g_clear_pointer(&players->made, mw_map_free);
    players->made = pass_through_view(context, map, NULL, error);
    return players->made;
}

MwGrid *
players_find_secrets(const MwMap *map, GError **error)
{
    g_autoptr(MwGrid) arrivals = mw_grid_new();
    MwSecretAreas areas;

    if (!mw_map_find_secret_areas(map, arrivals, &areas, error))
        g_clear_pointer(&areas.cells, mw_grid_free);
    return areas.cells;
}

static void
set_hidden_layers_aside(Players *players, MwMap *map)
{
    GPtrArray *all = g_ptr_array_new();

    g_ptr_array_extend(all, map->layers, NULL, NULL);
    g_hash_table_insert(players->layers, map, all);
    for (guint i = map->layers->len; i-- > 0;)
        if (!((const MwLayer *)map->layers->pdata[i])->visible)
            g_ptr_array_add(players->hidden, g_ptr_array_steal_index(map->layers, i));
}

/* Takes over `maps`. */
static gboolean
replace_maps(Players *players, MwRequestContext *context, GPtrArray *maps, GError **error)
{
    g_ptr_array_set_size(context->maps, 0);
    g_ptr_array_extend_and_steal(context->maps, maps);
    players->layers = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
    players->hidden = g_ptr_array_new_with_free_func((GDestroyNotify)mw_layer_free);
    context->for_players = TRUE;
    /* They are the recipes and lists that go with a generator's maps. */
    json_object_unref(context->extras);
    context->extras = json_object_new();
    /* The GM's file would lose its secrets. */
    for (guint i = 0; i < context->inputs->len; i++)
        g_array_index(context->inputs, MwInputFile, i).is_subject = FALSE;
    for (guint i = 0; i < context->maps->len; i++) {
        set_hidden_layers_aside(players, context->maps->pdata[i]);
        if (!mw_map_reduce_tilesets(context, context->maps->pdata[i], error))
            return FALSE;
    }
    return TRUE;
}

/* A map, and the one by which players first come to it. */
typedef struct {
    const MwMap *map;
    /* As the GM and as players have it; NULL for the first map. */
    const MwMap *above, *seen_above;
} Visit;

static gpointer
stairway_at(const MwMap *map, MwPoint at)
{
    g_autofree char *name = mw_cell_name(at);

    return GINT_TO_POINTER(
        mw_json_peek_int(mw_json_peek_object(map->cell_notes, name), "stairway", 0));
}

/* Returns a new grid of MwArrival. Stairs with a number lead to those with the same. */
static MwGrid *
find_arrivals(const Visit *visit)
{
    g_autoptr(GHashTable) stairways = g_hash_table_new(NULL, NULL);
    MwGrid *arrivals = mw_grid_new();

    for (guint i = 0; visit->above && i < visit->seen_above->links->len; i++) {
        const MwLink *link = visit->seen_above->links->pdata[i];
        MwRect area =
            g_str_equal(link->target, visit->map->name) ? mw_link_area(link) : (MwRect){0};

        MW_FOR_CELLS (at, area)
            g_hash_table_add(stairways, stairway_at(visit->above, at));
    }
    for (guint i = 0; visit->above && i < visit->map->links->len; i++) {
        const MwLink *link = visit->map->links->pdata[i];
        gpointer stairway = stairway_at(visit->map, link->at);

        if (g_str_equal(link->target, visit->above->name))
            mw_grid_set(arrivals, link->at.x, link->at.y,
                        !stairway || g_hash_table_contains(stairways, stairway)
                            ? MW_ARRIVAL_PUBLIC
                            : MW_ARRIVAL_SECRET);
    }
    return arrivals;
}

/* Returns a new map, or NULL. */
static MwMap *
visit_map(MwRequestContext *context, const Visit *visit, GError **error)
{
    g_autoptr(MwGrid) arrivals = find_arrivals(visit);
    MwSecretAreas areas;
    MwMap *seen = mw_map_find_secret_areas(visit->map, arrivals, &areas, error)
                      ? pass_through_view(context, visit->map, &areas, error)
                      : NULL;

    mw_grid_free(areas.cells);
    return seen;
}

static void
warn_of_other_levels(MwRequestContext *context, const MwMap *map)
{
    for (guint i = 1; i < map->layers->len; i++) {
        if (((const MwLayer *)map->layers->pdata[i])->z !=
            ((const MwLayer *)map->layers->pdata[0])->z) {
            mw_context_warn(context, "players get one level of this map; choose another with --z");
            return;
        }
    }
}

gboolean
players_take_maps(Players *players, MwRequestContext *context, GError **error)
{
    g_autoptr(GHashTable) unvisited = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GArray) visits = g_array_new(FALSE, FALSE, sizeof(Visit));
    g_autoptr(GPtrArray) maps = g_ptr_array_new_with_free_func((GDestroyNotify)mw_map_free);

    for (guint i = 1; i < context->maps->len; i++)
        g_hash_table_insert(unvisited, ((MwMap *)context->maps->pdata[i])->name,
                            context->maps->pdata[i]);
    warn_of_other_levels(context, context->maps->pdata[0]);
    g_array_append_vals(visits, &(Visit){context->maps->pdata[0]}, 1);
    for (guint i = 0; i < visits->len; i++) {
        Visit visit = g_array_index(visits, Visit, i);
        MwMap *seen = visit_map(context, &visit, error);

        if (!seen)
            return FALSE;
        g_ptr_array_add(maps, seen);
        mw_context_progress(context, (double)i / context->maps->len, "leaving out secrets");
        for (guint j = 0; j < seen->links->len; j++) {
            gpointer next;

            if (g_hash_table_steal_extended(
                    unvisited, ((const MwLink *)seen->links->pdata[j])->target, NULL, &next))
                g_array_append_vals(visits, &(Visit){next, visit.map, seen}, 1);
        }
    }
    if (!replace_maps(players, context, g_steal_pointer(&maps), error))
        return FALSE;
    players_rename(context, TRUE);
    return TRUE;
}

gboolean
players_take_nodes(Players *players, MwRequestContext *context, MwCampaign *campaign, MwView *view,
                   JsonArray *ids, GError **error)
{
    g_autoptr(GPtrArray) maps = g_ptr_array_new_with_free_func((GDestroyNotify)mw_map_free);

    for (guint i = 0; i < context->maps->len; i++) {
        MwNode *node = mw_campaign_node(campaign, json_array_get_string_element(ids, i));
        MwMap *seen = mw_map_for_players(context, context->maps->pdata[i], view, node, NULL,
                                         MW_COPY_OF_NODE, error);

        if (!seen)
            return FALSE;
        mw_set_string(&seen->title, mw_node_text(node, "name"));
        /* Where the party began is not among the things that players are told. */
        seen->has_start = FALSE;
        g_ptr_array_add(maps, seen);
    }
    if (!replace_maps(players, context, g_steal_pointer(&maps), error))
        return FALSE;
    players_rename(context, FALSE);
    return TRUE;
}
