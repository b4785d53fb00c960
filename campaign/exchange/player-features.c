/* The features in a players' file: the view's, and the lights. */
#include "player-copy.h"

/* Returns a new light with its public fields, and an id that follows from them. */
static JsonObject *
new_light(JsonObject *source)
{
    JsonObject *light = json_object_new();

    json_object_set_string_member(light, "kind", "light");
    mw_json_set_point(light, mw_record_point(source));
    mw_feature_copy_public_fields(light, MW_FEATURE_LIGHT, source);

    g_autofree char *text = mw_json_object_text(light);
    g_autofree char *id = g_strdup_printf("light@%d,%d#%x", mw_record_point(light).x,
                                          mw_record_point(light).y, g_str_hash(text));

    json_object_set_string_member(light, "id", id);
    return light;
}

static int
compare_ids(gconstpointer a, gconstpointer b)
{
    return g_strcmp0(mw_feature_id(*(JsonObject *const *)a),
                     mw_feature_id(*(JsonObject *const *)b));
}

/* The view has a door for every door tile. The mouth of a cave would get a leaf by it. */
static gboolean
is_mere_opening(const MwPlayerCopy *copy, JsonObject *feature)
{
    MwPoint at;

    return mw_feature_kind(feature) == MW_FEATURE_DOOR && mw_feature_cell(feature, &at) &&
           mw_feature_says(feature, "state", "open") &&
           !mw_node_feature_at(copy->node, at, MW_FEATURE_DOOR);
}

/* In play the daemon works out the light. A file leaves that to a virtual tabletop. */
gboolean
mw_player_copy_features(const MwPlayerCopy *copy, GError **error)
{
    const char *id = copy->node->id;
    g_autoptr(GPtrArray) seen = mw_campaign_list(copy->seen->campaign, MW_TABLE_FEATURES, id);
    g_autoptr(GPtrArray) real = mw_campaign_list(copy->node->campaign, MW_TABLE_FEATURES, id);
    g_autoptr(GPtrArray) all = g_ptr_array_new_with_free_func((GDestroyNotify)json_object_unref);

    for (guint i = 0; i < seen->len; i++)
        if (!is_mere_opening(copy, ((const MwSlot *)seen->pdata[i])->record))
            g_ptr_array_add(all, json_object_ref(((const MwSlot *)seen->pdata[i])->record));
    for (guint i = 0; i < real->len; i++) {
        JsonObject *feature = ((const MwSlot *)real->pdata[i])->record;

        if (mw_feature_kind(feature) == MW_FEATURE_LIGHT &&
            mw_plane_get(copy->node->revealed, mw_record_point(feature)))
            g_ptr_array_add(all, new_light(feature));
    }
    g_ptr_array_sort(all, compare_ids);
    for (guint i = 0; i < all->len; i++)
        if (!mw_map_find_feature(copy->map, mw_feature_id(all->pdata[i])) &&
            !mw_map_put_feature(copy->map, all->pdata[i], error))
            return FALSE;
    return TRUE;
}
