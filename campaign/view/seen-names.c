/* The places and labels that players know: a place once they see its cell, and a label once they
 * have seen every point of its line. An id follows from what they are told. */
#include "seen.h"

#include <math.h>
#include <stdlib.h>

static gboolean
is_known(const MwSeenNode *shown, JsonObject *feature)
{
    MwPoint at;

    if (mw_json_peek_bool(feature, "secret", FALSE))
        return FALSE;
    if (mw_feature_kind(feature) == MW_FEATURE_PLACE)
        return mw_feature_cell(feature, &at) && mw_seen_is_revealed(shown, at) &&
               !mw_node_is_undiscovered(shown->node, at) &&
               !mw_grid_get(shown->disguised, at.x, at.y);

    g_autoptr(GArray) points = mw_feature_points(feature);

    for (guint i = 0; i < points->len; i++) {
        MwVertex point = g_array_index(points, MwVertex, i);

        at =
            mw_rect_clamp(shown->node->bounds, (MwPoint){(int)floor(point.x), (int)floor(point.y)});
        if (!mw_seen_is_revealed(shown, at))
            return FALSE;
    }
    return TRUE;
}

static JsonObject *
new_public_copy(JsonObject *source)
{
    MwFeatureKind kind = mw_feature_kind(source);
    JsonObject *copy = mw_seen_feature_new("", kind, source);

    if (kind == MW_FEATURE_PLACE)
        mw_json_set_point(copy, mw_record_point(source));
    else
        mw_json_copy_member(copy, source, "points");

    g_autofree char *text = mw_json_object_text(copy);
    g_autofree char *id = mw_seen_hashed_id(kind, text);

    json_object_set_string_member(copy, "id", id);
    return copy;
}

static int
compare_ids(gconstpointer a, gconstpointer b)
{
    return g_strcmp0(mw_feature_id(*(JsonObject *const *)a),
                     mw_feature_id(*(JsonObject *const *)b));
}

/* Returns a new array of the copies that players are to have, by id, since the real ones' order
 * would show in that of the changes. */
static GPtrArray *
list_known(const MwSeenNode *shown, MwRect area)
{
    GPtrArray *known = g_ptr_array_new_with_free_func((GDestroyNotify)json_object_unref);
    g_autoptr(GPtrArray) real =
        shown->node ? mw_feature_index_find(shown->node->features, area) : NULL;

    for (guint i = 0; real && i < real->len; i++) {
        if (mw_feature_is_name(real->pdata[i]) && is_known(shown, real->pdata[i]))
            g_ptr_array_add(known, new_public_copy(real->pdata[i]));
    }
    g_ptr_array_sort(known, compare_ids);
    return known;
}

void
mw_seen_show_names(const MwSeenNode *shown, MwRect area)
{
    MwCampaign *seen = shown->view->seen;
    g_autoptr(GPtrArray) known = list_known(shown, area);
    g_autoptr(GPtrArray) old = mw_feature_index_find(mw_campaign_features(seen, shown->id), area);

    for (guint i = 0; i < old->len; i++)
        if (mw_feature_is_name(old->pdata[i]) &&
            !(known->len &&
              bsearch(&old->pdata[i], known->pdata, known->len, sizeof(gpointer), compare_ids)))
            mw_campaign_put(seen, MW_KEY(FEATURES, shown->id, mw_feature_id(old->pdata[i])), NULL);
    for (guint i = 0; i < known->len; i++) {
        MwKey key = MW_KEY(FEATURES, shown->id, mw_feature_id(known->pdata[i]));

        if (!mw_campaign_get(seen, key))
            mw_campaign_put(seen, key, json_object_ref(known->pdata[i]));
    }
}
