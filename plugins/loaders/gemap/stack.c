#include "voxels.h"

static void
skip_layer(Stack *stack, const MwMap *plain, const MwLayer *layer, int z)
{
    JsonObject *entry = mw_json_push_object(stack->skipped);
    gsize count = mw_grid_count(layer->cells);

    json_object_set_string_member(entry, "id", layer->key);
    json_object_set_string_member(entry, "name", layer->name);
    json_object_set_int_member(entry, "tileCount", (gint64)count);
    if (count)
        gemap_write_hidden(stack->hidden, plain, layer, z);
}

/* `known` is as for mw_map_name_cell(). */
static MwLayer *
lay(Stack *stack, const MwMap *plain, const MwLayer *layer, int z, MwCell *known)
{
    MwLayer *level = gemap_level_layer(stack->levels, z);
    g_auto(MwGridIter) it = mw_grid_iter(layer->cells);

    while (mw_grid_next(&it)) {
        MwCell covered = mw_grid_get(level->cells, it.x, it.y);

        stack->overwritten += covered != 0;
        if (covered && stack->under)
            gemap_add_under(stack->under, z, (MwPoint){it.x, it.y}, covered);
        mw_grid_set(level->cells, it.x, it.y,
                    gemap_name_cell(stack->levels, plain, layer, it.cell, known));
    }
    return level;
}

/* Has a reader turn the level back into the layer that it was made from. */
static void
describe_level(JsonArray *list, MwLayer *level, const MwLayer *layer)
{
    JsonObject *entry = mw_json_push_object(list);

    gemap_describe_layer(entry, layer);
    json_object_set_int_member(entry, "z", level->z);
    mw_set_string(&level->key, layer->key);
}

/* Returns whether each layer has a level to itself, and an id that is not just the level's. */
static gboolean
were_layers(const MwMap *plain)
{
    g_autoptr(GHashTable) levels = g_hash_table_new(NULL, NULL);
    gboolean named = FALSE;

    for (guint i = 0; i < plain->layers->len; i++) {
        const MwLayer *layer = plain->layers->pdata[i];
        g_autofree char *id = g_strdup_printf(GEMAP_LEVEL_ID, layer->z);

        named |= !g_str_equal(layer->key, id);
        if (!g_hash_table_add(levels, GINT_TO_POINTER(layer->z)))
            return FALSE;
    }
    return named;
}

/* A level that is hidden as a whole is only not on show. */
static gboolean
is_left_out(const MwMap *plain, const MwLayer *layer)
{
    if (layer->visible || gemap_was_hidden(layer))
        return !layer->visible;
    for (guint i = 0; i < plain->layers->len; i++) {
        const MwLayer *other = plain->layers->pdata[i];

        if (other->z == layer->z && other->visible)
            return TRUE;
    }
    return !gemap_has_levels(plain);
}

/* Lays the map's levels `rise` above their own. Those that were layers are described in `list`. */
static void
lay_map(Stack *stack, const MwMap *plain, int rise, JsonArray *list)
{
    g_autofree MwCell *known = g_new0(MwCell, plain->palette->len);

    for (guint i = 0; i < plain->layers->len; i++) {
        const MwLayer *layer = plain->layers->pdata[i];

        if (list)
            describe_level(list, lay(stack, plain, layer, layer->z, known), layer);
        else if (is_left_out(plain, layer))
            skip_layer(stack, plain, layer, layer->z + rise);
        else
            lay(stack, plain, layer, layer->z + rise, known);
    }
}

static const MwMap *
take_next(MwJob *job, const MwMap *map, MwWay way, GHashTable *taken)
{
    for (guint i = 0; i < map->links->len; i++) {
        const MwLink *link = map->links->pdata[i];
        const MwMap *next =
            mw_map_link_way(map, link) == way ? mw_job_take_map(job, link->target) : NULL;

        if (next && g_hash_table_add(taken, (gpointer)next))
            return next;
    }
    return NULL;
}

/* Lays the maps that stairs lead to, and adds the notes of each to `places`. */
static void
follow_stairs(MwJob *job, Stack *stack, const MwMap *map, MwWay way, JsonObject *places)
{
    g_autoptr(GHashTable) taken = g_hash_table_new(NULL, NULL);
    int step = way == MW_WAY_UP ? 1 : -1;

    g_hash_table_add(taken, (gpointer)map);
    for (int z = step; (map = take_next(job, map, way, taken)); z += step) {
        g_autoptr(MwMap) plain = gemap_reduce(map);
        g_autofree char *key = g_strdup_printf("%d", z);
        JsonObject *place = gemap_write_place(map, plain);

        lay_map(stack, plain, z, NULL);
        json_object_set_string_member(place, "title", map->title ? map->title : map->name);
        json_object_set_object_member(places, key, place);
    }
}

Stack
gemap_stack(MwJob *job, const MwMap *map)
{
    Stack stack = {
        .levels = mw_map_new(map->name),
        .under = gemap_is_legacy(map)
                     ? NULL
                     : g_ptr_array_new_with_free_func((GDestroyNotify)mw_layer_free),
        .hidden = json_array_new(),
        .layer_z = json_object_new(),
        .skipped = json_array_new(),
    };
    g_autoptr(MwMap) plain = gemap_reduce(map);
    g_autoptr(JsonArray) list = json_array_new();
    g_autoptr(JsonObject) places = json_object_new();
    gboolean has_levels = gemap_has_levels(plain);
    gboolean preserve = !has_levels && g_str_equal(mw_job_string(job, "mode"), "preserve-layers");

    for (guint i = 0; preserve && i < plain->layers->len; i++) {
        MwLayer *layer = plain->layers->pdata[i];

        layer->z = (int)i;
        json_object_set_int_member(stack.layer_z, layer->key, i);
    }

    gboolean describes = preserve ? gemap_needs_layers(map) : has_levels && were_layers(plain);

    lay_map(&stack, plain, 0, describes ? list : NULL);
    if (!has_levels && !preserve) {
        follow_stairs(job, &stack, map, MW_WAY_DOWN, places);
        follow_stairs(job, &stack, map, MW_WAY_UP, places);
    }
    stack.notes = gemap_write_notes(map, stack.levels, FALSE);
    if (stack.under)
        gemap_write_under(stack.notes, stack.under, stack.levels);
    if (mw_json_length(stack.hidden))
        json_object_set_array_member(stack.notes, "hidden", json_array_ref(stack.hidden));
    if (json_object_get_size(places))
        json_object_set_object_member(stack.notes, "levels", g_steal_pointer(&places));
    if (mw_json_length(list))
        json_object_set_array_member(stack.notes, "layers", g_steal_pointer(&list));
    return stack;
}

void
gemap_stack_clear(Stack *stack)
{
    mw_map_free(stack->levels);
    g_clear_pointer(&stack->under, g_ptr_array_unref);
    json_object_unref(stack->notes);
    json_array_unref(stack->hidden);
    json_object_unref(stack->layer_z);
    json_array_unref(stack->skipped);
}
