/* The doors and finds on the cells that players know. An id follows from the kind and the cell. */
#include "campaign/model/doors.h"
#include "seen.h"

#define ID_DIGITS 16

char *
mw_seen_hashed_id(MwFeatureKind kind, const char *text)
{
    g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);

    return g_strdup_printf("%s@%.*s", mw_feature_kind_name(kind), ID_DIGITS, hash);
}

JsonObject *
mw_seen_feature_new(const char *id, MwFeatureKind kind, JsonObject *source)
{
    JsonObject *feature = json_object_new();

    json_object_set_string_member(feature, "id", id);
    json_object_set_string_member(feature, "kind", mw_feature_kind_name(kind));
    mw_feature_copy_public_fields(feature, kind, source);
    return feature;
}

/* Every door has the same fields, so that one with a feature is like one without. */
JsonObject *
mw_seen_door_new(MwNode *node, const char *id, JsonObject *door, MwPoint at)
{
    JsonObject *feature = mw_seen_feature_new(id, MW_FEATURE_DOOR, NULL);
    const char *type = mw_json_peek_string(door, "type");

    json_object_set_string_member(feature, "state", mw_door_remembered_state(node, door, at));
    json_object_set_string_member(feature, "type", type ? type : "door");
    return feature;
}

/* Returns a new id for one of the features of a kind on a cell. */
static char *
new_id(MwFeatureKind kind, MwPoint at, guint index)
{
    const char *name = mw_feature_kind_name(kind);

    return index ? g_strdup_printf("%s@%d,%d#%u", name, at.x, at.y, index + 1)
                 : g_strdup_printf("%s@%d,%d", name, at.x, at.y);
}

static void
show_door(const MwSeenNode *shown, MwPoint at, gboolean visible, gboolean has_tile)
{
    MwCampaign *seen = shown->view->seen;
    JsonObject *door = visible ? mw_node_feature_at(shown->node, at, MW_FEATURE_DOOR) : NULL;
    gboolean is_door = door || (visible && has_tile);

    if (!is_door && !mw_grid_get(mw_campaign_features(seen, shown->id)->doors, at.x, at.y))
        return;

    g_autofree char *id = new_id(MW_FEATURE_DOOR, at, 0);

    mw_campaign_put(seen, MW_KEY(FEATURES, shown->id, id),
                    is_door ? mw_json_set_point(mw_seen_door_new(shown->node, id, door, at), at)
                            : NULL);
}

static int
compare_names(gconstpointer a, gconstpointer b)
{
    return g_strcmp0(mw_json_peek_string(*(JsonObject *const *)a, "name"),
                     mw_json_peek_string(*(JsonObject *const *)b, "name"));
}

/* `near` has the features that touch the cell, or is NULL. */
static void
show_finds(const MwSeenNode *shown, MwPoint at, MwFeatureKind kind, const GPtrArray *near)
{
    MwCampaign *seen = shown->view->seen;
    g_autoptr(GPtrArray) found = g_ptr_array_new();

    for (guint i = 0; near && i < near->len; i++)
        if (mw_feature_kind(near->pdata[i]) == kind &&
            mw_json_peek_bool(near->pdata[i], "found", FALSE) &&
            mw_points_equal(mw_record_point(near->pdata[i]), at))
            g_ptr_array_add(found, near->pdata[i]);
    g_ptr_array_sort(found, compare_names);
    for (guint i = 0;; i++) {
        g_autofree char *id = new_id(kind, at, i);
        MwKey key = MW_KEY(FEATURES, shown->id, id);

        if (i >= found->len && !mw_campaign_get(seen, key))
            return;
        mw_campaign_put(seen, key,
                        i < found->len
                            ? mw_json_set_point(mw_seen_feature_new(id, kind, found->pdata[i]), at)
                            : NULL);
    }
}

void
mw_seen_show_features(const MwSeenNode *shown, MwPoint at, const GArray *stack, MwDisguise disguise)
{
    gboolean visible = mw_seen_is_revealed(shown, at) && disguise != MW_DISGUISE_WALL;

    show_door(shown, at, visible, mw_stack_find(stack, MW_MEANING_DOOR) >= 0);
    if (!mw_grid_get(shown->finds, at.x, at.y))
        return;

    g_autoptr(GPtrArray) near =
        mw_seen_is_revealed(shown, at)
            ? mw_feature_index_find(mw_campaign_features(shown->view->truth, shown->id),
                                    (MwRect){at.x, at.y, 1, 1})
            : NULL;

    for (MwFeatureKind kind = MW_FEATURE_KEY; kind <= MW_FEATURE_TRAP; kind++)
        show_finds(shown, at, kind, near);
}
