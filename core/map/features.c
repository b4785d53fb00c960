/* A map's list of features. */
#include <mapwright/error.h>
#include <mapwright/json.h>
#include <mapwright/map.h>

JsonObject *
mw_map_find_feature(const MwMap *map, const char *id)
{
    return id ? g_hash_table_lookup(map->features_by_id, id) : NULL;
}

/* Takes over `feature`, whose id is free. */
static void
append(MwMap *map, JsonObject *feature)
{
    g_ptr_array_add(map->features, feature);
    g_hash_table_insert(map->features_by_id, g_strdup(mw_feature_id(feature)), feature);
}

JsonObject *
mw_map_add_feature(MwMap *map, const char *kind, const char *floor)
{
    JsonObject *feature = json_object_new();
    g_autofree char *stem = g_strjoin("-", kind, floor, NULL);
    g_autofree char *id = NULL;
    guint number = GPOINTER_TO_UINT(g_hash_table_lookup(map->feature_numbers, stem));

    do {
        g_free(id);
        id = g_strdup_printf("%s-%u", stem, ++number);
    } while (mw_map_find_feature(map, id));
    g_hash_table_insert(map->feature_numbers, g_steal_pointer(&stem), GUINT_TO_POINTER(number));
    json_object_set_string_member(feature, "id", id);
    json_object_set_string_member(feature, "kind", kind);
    append(map, feature);
    return feature;
}

static gint64
count_cells(JsonObject *feature)
{
    g_autoptr(GArray) rects = mw_feature_rects(feature);
    gint64 cells = 0;

    for (guint i = 0; i < rects->len && cells <= MW_MAX_ROOM_CELLS; i++)
        cells +=
            (gint64)g_array_index(rects, MwRect, i).width * g_array_index(rects, MwRect, i).height;
    return cells;
}

gboolean
mw_map_put_feature(MwMap *map, JsonObject *feature, GError **error)
{
    if (map->features->len >= MW_MAX_FEATURES)
        return mw_fail(error, MW_ERROR_LIMIT, "the map has more than %d features", MW_MAX_FEATURES);

    g_autoptr(JsonObject) checked = mw_feature_check(feature, error);

    if (!checked)
        return FALSE;

    const char *id = mw_feature_id(checked);
    gint64 cells = map->room_cells + count_cells(checked);

    if (mw_map_find_feature(map, id))
        return mw_fail(error, MW_ERROR_INVALID_INPUT, "feature \"%s\": another has the same id",
                       id);
    if (cells > MW_MAX_ROOM_CELLS)
        return mw_fail(error, MW_ERROR_LIMIT,
                       "feature \"%s\": the map's rooms cover more than %d cells", id,
                       MW_MAX_ROOM_CELLS);
    map->room_cells = cells;
    append(map, g_steal_pointer(&checked));
    return TRUE;
}

GPtrArray *
mw_map_take_features(MwMap *map)
{
    GPtrArray *taken = map->features;

    map->features = g_ptr_array_new_with_free_func((GDestroyNotify)json_object_unref);
    map->room_cells = 0;
    g_hash_table_remove_all(map->features_by_id);
    return taken;
}

gboolean
mw_map_check_features(MwMap *map, GError **error)
{
    g_autoptr(GPtrArray) features = mw_map_take_features(map);

    for (guint i = 0; i < features->len; i++)
        if (!mw_map_put_feature(map, features->pdata[i], error))
            return FALSE;
    return TRUE;
}

JsonArray *
mw_map_write_features(const MwMap *map)
{
    JsonArray *list = json_array_sized_new(map->features->len);

    for (guint i = 0; i < map->features->len; i++)
        json_array_add_object_element(list, json_object_ref(map->features->pdata[i]));
    return list;
}

gboolean
mw_map_read_features(MwMap *map, JsonArray *list, GError **error)
{
    if (mw_json_length(list) > MW_MAX_FEATURES)
        return mw_fail(error, MW_ERROR_LIMIT, "the map has more than %d features", MW_MAX_FEATURES);
    for (guint i = 0; i < mw_json_length(list); i++) {
        JsonNode *item = json_array_get_element(list, i);

        if (!JSON_NODE_HOLDS_OBJECT(item))
            mw_json_set_mismatch(error, "it", item, "an object");
        else if (mw_map_put_feature(map, json_node_get_object(item), error))
            continue;
        return mw_fail_in(error, "features[%u]: ", i);
    }
    return TRUE;
}
