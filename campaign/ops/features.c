/* Ops on features. */
#include "campaign/model/features.h"
#include "campaign/model/order.h"
#include "ops.h"

/* By the revision, so that a feature which is brought back by undo never meets another in its
 * place. */
void
mw_edit_name_feature(MwEdit *edit, JsonObject *feature)
{
    const char *kind = mw_feature_kind_name(mw_feature_kind(feature));
    g_autofree char *id = NULL;

    do {
        g_free(id);
        id = g_strdup_printf("%s-r%" G_GINT64_FORMAT "-%u", kind ? kind : "feature",
                             edit->campaign->revision + 1, ++edit->feature_ids);
    } while (mw_campaign_find_feature_floor(edit->campaign, edit->node->id, id));
    json_object_set_string_member(feature, "id", id);
    json_array_add_string_element(edit->ids, id);
}

static gboolean
put_checked(MwEdit *edit, JsonObject *feature, GError **error)
{
    mw_campaign_put_feature(edit->campaign, edit->node->id, feature);
    return mw_campaign_check_feature_limits(edit->campaign, edit->node->id, error) ||
           mw_fail_in(error, "feature \"%s\": ", mw_feature_id(feature));
}

gboolean
mw_edit_put_feature(MwEdit *edit, JsonObject *feature, GError **error)
{
    g_autoptr(JsonObject) checked = mw_feature_check(feature, error);

    return checked && put_checked(edit, checked, error);
}

/* One that came from a file may reach outside, and can still be edited where it is. */
static gboolean
check_place(const MwNode *node, JsonObject *feature, JsonObject *old, GError **error)
{
    MwRect bounds = node->bounds;

    return mw_features_share_place(feature, old) || mw_feature_lies_within(feature, bounds) ||
           mw_fail(error, MW_ERROR_INVALID_INPUT,
                   "feature \"%s\": it reaches outside \"%s\", which runs from %d,%d to %d,%d",
                   mw_feature_id(feature), mw_node_text(node, "name"), bounds.x, bounds.y,
                   bounds.x + bounds.width - 1, bounds.y + bounds.height - 1);
}

static gboolean
check_new(const MwEdit *edit, const char *id, GError **error)
{
    const char *floor =
        id ? mw_campaign_find_feature_floor(edit->campaign, edit->node->id, id) : NULL;

    if (floor)
        return mw_fail(error, MW_ERROR_CONFLICT,
                       "feature \"%s\": the id is taken on \"%s\", another floor of this place", id,
                       mw_node_text(mw_campaign_node(edit->campaign, floor), "name"));
    if (mw_json_member(edit->given, "kind"))
        return TRUE;
    return id ? mw_fail(error, MW_ERROR_NOT_FOUND,
                        "\"%s\" has no feature \"%s\", and a new one needs a kind",
                        mw_node_text(edit->node, "name"), id)
              : mw_fail(error, MW_ERROR_INVALID_PARAMS, "a new feature needs a kind, such as room");
}

static void
merge_text(const MwEdit *edit, JsonObject *feature, JsonObject *old, const char *field,
           const char *base_field)
{
    const char *base = mw_json_peek_string(edit->op, base_field);

    if (!old || !base || !json_object_has_member(edit->given, field))
        return;

    g_autofree char *subject = g_strdup_printf("feature \"%s\"", mw_feature_id(old));
    g_autofree char *merged =
        mw_merge_text(mw_json_peek_string(old, field), base, mw_json_peek_string(feature, field),
                      field, subject, edit->warnings);

    if (merged)
        json_object_set_string_member(feature, field, merged);
}

gboolean
mw_op_feature_set(MwEdit *edit, GError **error)
{
    const char *id = mw_json_peek_string(edit->op, "id");
    g_autoptr(JsonObject) old = mw_campaign_get_feature(edit->campaign, edit->node->id, id);
    g_autoptr(JsonObject) feature = mw_json_clone(old);
    g_autoptr(GList) names = json_object_get_members(edit->given);

    if (!old && !check_new(edit, id, error))
        return FALSE;
    json_object_set_string_member(feature, "id", id);
    for (GList *name = names; name; name = name->next)
        json_object_set_member(feature, name->data,
                               json_object_dup_member(edit->given, name->data));
    if (!id)
        mw_edit_name_feature(edit, feature);
    else if (!old)
        json_array_add_string_element(edit->ids, id);
    merge_text(edit, feature, old, "text", "baseText");
    merge_text(edit, feature, old, "note", "baseNote");

    g_autoptr(JsonObject) checked = mw_feature_check(feature, error);

    return checked && check_place(edit->node, checked, old, error) &&
           put_checked(edit, checked, error);
}

/* Returns a new reference to the feature that the op names. */
static JsonObject *
find_named(const MwEdit *edit, GError **error)
{
    const char *id = mw_json_peek_string(edit->op, "id");
    JsonObject *feature = mw_campaign_get_feature(edit->campaign, edit->node->id, id);

    return feature ? feature
                   : mw_fail_null(error, MW_ERROR_NOT_FOUND, "\"%s\" has no feature \"%s\"",
                                  mw_node_text(edit->node, "name"), id);
}

gboolean
mw_op_feature_remove(MwEdit *edit, GError **error)
{
    g_autoptr(JsonObject) feature = find_named(edit, error);

    if (feature)
        mw_campaign_remove_feature(edit->campaign, edit->node->id, mw_feature_id(feature));
    return feature != NULL;
}

static gboolean
is_shown_already(const MwCampaign *campaign, JsonObject *handout)
{
    g_autoptr(GPtrArray) markers = mw_campaign_list_markers(campaign, "handout");

    for (guint i = 0; i < markers->len; i++)
        if (mw_records_equal(((const MwSlot *)markers->pdata[i])->record, handout))
            return TRUE;
    return FALSE;
}

/* A room's own name is the GM's, and may say more than its text does. */
gboolean
mw_op_feature_show(MwEdit *edit, GError **error)
{
    g_autoptr(JsonObject) feature = find_named(edit, error);
    const char *text = mw_json_peek_string(feature, "text");
    const char *name = mw_json_peek_string(edit->op, "name");

    if (!feature)
        return FALSE;
    if (mw_feature_kind(feature) != MW_FEATURE_ROOM || !text || !*text)
        return mw_fail(error, MW_ERROR_INVALID_INPUT, "feature \"%s\" is not a room with a text",
                       mw_feature_id(feature));

    g_autoptr(JsonObject) handout = json_object_new();

    json_object_set_string_member(handout, "kind", "handout");
    json_object_set_string_member(handout, "name", name ? name : mw_node_text(edit->node, "name"));
    json_object_set_boolean_member(handout, "hidden", FALSE);
    json_object_set_string_member(handout, "text", text);
    if (is_shown_already(edit->campaign, handout))
        return TRUE;

    g_autofree char *id = mw_campaign_new_id(edit->campaign, 'm');

    mw_campaign_symbol(edit->campaign, id);
    json_array_add_string_element(edit->ids, id);
    return mw_edit_put(edit, MW_KEY(MARKERS, id, ""), g_steal_pointer(&handout), error);
}
