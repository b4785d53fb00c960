/* A map's list of features. */
#include "feature-check.h"

#include <mapwright/error.h>
#include <mapwright/json.h>
#include <mapwright/map.h>

JsonObject *
mw_map_find_feature(const MwMap *map, const char *id)
{
    return id ? g_hash_table_lookup(map->features_by_id, id) : NULL;
}

/* Takes over `feature` and a copy of its id, which is free. */
static void
append(MwMap *map, JsonObject *feature, char *id)
{
    g_ptr_array_add(map->features, feature);
    g_hash_table_insert(map->features_by_id, id, feature);
}

/* Returns a new "STEM-NUMBER". Cheaper than g_strdup_printf. */
static char *
make_id(const char *stem, guint number)
{
    char digits[sizeof "-4294967295"] = "";
    char *first = digits + sizeof digits - 1;

    for (; number; number /= 10)
        *--first = (char)('0' + number % 10);
    *--first = '-';
    return g_strconcat(stem, first, NULL);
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
        id = make_id(stem, ++number);
    } while (mw_map_find_feature(map, id));
    g_hash_table_insert(map->feature_numbers, g_steal_pointer(&stem), GUINT_TO_POINTER(number));
    json_object_set_string_member(feature, "id", id);
    json_object_set_string_member(feature, "kind", kind);
    append(map, feature, g_steal_pointer(&id));
    return feature;
}

static gboolean
check_count(guint count, GError **error)
{
    return count <= MW_MAX_FEATURES ||
           mw_fail(error, MW_ERROR_LIMIT, "the map has more than %d features", MW_MAX_FEATURES);
}

/* Adds a checked feature's rects to the cells that the map's rooms cover, if they fit. */
static gboolean
add_room_cells(MwMap *map, JsonObject *feature, GError **error)
{
    if (!mw_json_member(feature, "rects"))
        return TRUE;

    g_autoptr(GArray) rects = mw_feature_rects(feature);
    gint64 cells = map->room_cells;

    for (guint i = 0; i < rects->len; i++) {
        cells +=
            (gint64)g_array_index(rects, MwRect, i).width * g_array_index(rects, MwRect, i).height;
        if (cells > MW_MAX_ROOM_CELLS)
            return mw_fail(error, MW_ERROR_LIMIT,
                           "feature \"%s\": the map's rooms cover more than %d cells",
                           mw_feature_id(feature), MW_MAX_ROOM_CELLS);
    }
    map->room_cells = cells;
    return TRUE;
}

gboolean
mw_map_put_feature(MwMap *map, JsonObject *feature, GError **error)
{
    g_autoptr(JsonObject) checked =
        check_count(map->features->len + 1, error) ? mw_feature_check(feature, error) : NULL;

    if (!checked)
        return FALSE;
    if (mw_map_find_feature(map, mw_feature_id(checked)))
        return mw_fail(error, MW_ERROR_INVALID_INPUT, "feature \"%s\": another has the same id",
                       mw_feature_id(checked));
    if (!add_room_cells(map, checked, error))
        return FALSE;
    append(map, json_object_ref(checked), g_strdup(mw_feature_id(checked)));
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
    map->room_cells = 0;
    for (guint i = 0; i < map->features->len; i++) {
        JsonObject *feature = map->features->pdata[i];

        if (!mw_feature_check_in_place(feature, error) || !add_room_cells(map, feature, error))
            return FALSE;
        if (mw_map_find_feature(map, mw_feature_id(feature)) != feature)
            return mw_fail(error, MW_ERROR_INVALID_INPUT, "feature \"%s\": its id was changed",
                           mw_feature_id(feature));
    }
    return check_count(map->features->len, error);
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
    if (!check_count(mw_json_length(list), error))
        return FALSE;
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
