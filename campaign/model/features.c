#include "features.h"
#include "order.h"

/* A marker needs a name, and a feature does not. */
#define NAMELESS "Creature"

/* Those that a creature and its marker share. */
static const char *const shared_fields[] = {"name", "count", "note"};

static void
copy_shared_fields(JsonObject *into, JsonObject *from)
{
    for (guint i = 0; i < G_N_ELEMENTS(shared_fields); i++) {
        if (!mw_json_member(from, shared_fields[i]))
            json_object_remove_member(into, shared_fields[i]);
        mw_json_copy_member(into, from, shared_fields[i]);
    }
}

JsonObject *
mw_marker_to_feature(JsonObject *marker)
{
    if (!mw_marker_feature_node(marker))
        return NULL;

    JsonObject *original = mw_json_peek_object(marker, "feature");
    JsonObject *feature = mw_json_clone(original);

    mw_json_set_point(feature, mw_record_point(mw_json_peek_object(marker, "at")));
    copy_shared_fields(feature, marker);
    if (!mw_json_member(original, "name") &&
        g_strcmp0(mw_json_peek_string(marker, "name"), NAMELESS) == 0)
        json_object_remove_member(feature, "name");
    return feature;
}

/* Returns the id, which the campaign owns, of the marker that is a node's feature; or NULL. One
 * whose feature's id is taken, as an undo can bring about, goes by its own. */
static const char *
find_marker(MwCampaign *campaign, const char *node, const char *id)
{
    const MwFeatureIndex *index = mw_campaign_features(campaign, node);

    if (!id || mw_campaign_get(campaign, MW_KEY(FEATURES, node, id)))
        return NULL;

    const char *marker = g_hash_table_lookup(index->markers_by_feature, id);

    return marker ? marker : g_hash_table_lookup(index->markers, id);
}

static JsonObject *
get_marker(const MwCampaign *campaign, const char *id)
{
    return mw_campaign_get(campaign, MW_KEY(MARKERS, id, ""));
}

JsonObject *
mw_campaign_get_feature(MwCampaign *campaign, const char *node, const char *id)
{
    JsonObject *record = mw_campaign_get(campaign, MW_KEY(FEATURES, node, id));

    if (record)
        return json_object_ref(record);

    JsonObject *creature =
        mw_marker_to_feature(get_marker(campaign, find_marker(campaign, node, id)));

    if (creature)
        json_object_set_string_member(creature, "id", id);
    return creature;
}

GPtrArray *
mw_campaign_list_features(MwCampaign *campaign, const char *node)
{
    g_autoptr(GPtrArray) slots = mw_campaign_list(campaign, MW_TABLE_FEATURES, node);
    g_autoptr(GList) markers =
        g_list_sort_with_data(g_hash_table_get_keys(mw_campaign_features(campaign, node)->markers),
                              mw_ids_compare_age, campaign);
    GPtrArray *features = g_ptr_array_new_with_free_func((GDestroyNotify)json_object_unref);

    for (guint i = 0; i < slots->len; i++)
        g_ptr_array_add(features, json_object_ref(((const MwSlot *)slots->pdata[i])->record));
    for (GList *marker = markers; marker; marker = marker->next) {
        JsonObject *creature = mw_marker_to_feature(get_marker(campaign, marker->data));

        if (find_marker(campaign, node, mw_feature_id(creature)) != marker->data)
            json_object_set_string_member(creature, "id", marker->data);
        g_ptr_array_add(features, creature);
    }
    return features;
}

/* A NULL `id` makes a new marker. */
static void
put_creature(MwCampaign *campaign, const char *node, const char *id, JsonObject *creature)
{
    g_autofree char *own = id ? g_strdup(id) : mw_campaign_new_id(campaign, 'm');
    JsonObject *marker = mw_json_clone(get_marker(campaign, id));

    json_object_set_string_member(marker, "kind", "creature");
    copy_shared_fields(marker, creature);
    if (!mw_json_member(marker, "name"))
        json_object_set_string_member(marker, "name", NAMELESS);
    json_object_set_object_member(marker, "at",
                                  mw_record_new_place(node, mw_record_point(creature)));
    if (!id)
        json_object_set_boolean_member(marker, "hidden", TRUE);
    json_object_set_object_member(marker, "feature", json_object_ref(creature));
    mw_campaign_put(campaign, MW_KEY(MARKERS, own, ""), marker);
}

void
mw_campaign_put_feature(MwCampaign *campaign, const char *node, JsonObject *feature)
{
    MwKey key = MW_KEY(FEATURES, node, mw_feature_id(feature));
    const char *marker = find_marker(campaign, node, key.name);

    if (mw_feature_kind(feature) == MW_FEATURE_CREATURE) {
        mw_campaign_put(campaign, key, NULL);
        put_creature(campaign, node, marker, feature);
        return;
    }
    mw_campaign_put(campaign, MW_KEY(MARKERS, marker, ""), NULL);
    mw_campaign_put(campaign, key, json_object_ref(feature));
}

void
mw_campaign_remove_feature(MwCampaign *campaign, const char *node, const char *id)
{
    mw_campaign_put(campaign, MW_KEY(MARKERS, find_marker(campaign, node, id), ""), NULL);
    mw_campaign_put(campaign, MW_KEY(FEATURES, node, id), NULL);
}

void
mw_campaign_rename_feature(MwCampaign *campaign, const char *node, const char *id,
                           const char *new_id)
{
    g_autoptr(JsonObject) old = mw_campaign_get_feature(campaign, node, id);
    g_autoptr(JsonObject) renamed = mw_json_clone(old);
    const char *marker = find_marker(campaign, node, id);

    json_object_set_string_member(renamed, "id", new_id);
    if (marker) {
        put_creature(campaign, node, marker, renamed);
        return;
    }
    mw_campaign_remove_feature(campaign, node, id);
    mw_campaign_put_feature(campaign, node, renamed);
}

gboolean
mw_campaign_check_feature_limits(MwCampaign *campaign, const char *node, GError **error)
{
    const MwFeatureIndex *index = mw_campaign_features(campaign, node);
    const char *name =
        mw_json_peek_string(mw_campaign_get(campaign, MW_KEY(NODES, node, "")), "name");

    if (index->count > MW_MAX_FEATURES)
        return mw_fail(error, MW_ERROR_LIMIT, "\"%s\" would have more than %d features", name,
                       MW_MAX_FEATURES);
    return index->room_cells <= MW_MAX_ROOM_CELLS ||
           mw_fail(error, MW_ERROR_LIMIT, "the rooms of \"%s\" would cover more than %d cells",
                   name, MW_MAX_ROOM_CELLS);
}

gboolean
mw_feature_lies_within(JsonObject *feature, MwRect area)
{
    g_autoptr(JsonObject) part = mw_feature_cropped(feature, area);
    g_autoptr(GArray) points = mw_feature_points(feature);

    for (guint i = 0; i < points->len; i++) {
        MwVertex point = g_array_index(points, MwVertex, i);

        if (point.x < area.x || point.x > area.x + area.width || point.y < area.y ||
            point.y > area.y + area.height)
            return FALSE;
    }
    return part && mw_members_equal(part, feature, "rects");
}

gboolean
mw_features_share_place(JsonObject *a, JsonObject *b)
{
    return mw_members_equal(a, b, "x") && mw_members_equal(a, b, "y") &&
           mw_members_equal(a, b, "rects") && mw_members_equal(a, b, "points");
}
