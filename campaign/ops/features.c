/* Ops on features. */
#include "ops.h"

gboolean
mw_op_feature_set(MwEdit *edit, GError **error)
{
    MwKey key = MW_KEY(FEATURES, edit->node->id, mw_json_peek_string(edit->op, "id"));
    g_autoptr(JsonObject) feature = mw_json_clone(mw_campaign_get(edit->campaign, key));
    g_autoptr(GList) names = json_object_get_members(edit->given);

    mw_json_copy_member(feature, edit->op, "id");
    for (GList *name = names; name; name = name->next)
        json_object_set_member(feature, name->data,
                               json_object_dup_member(edit->given, name->data));

    JsonObject *checked = mw_feature_check(feature, error);

    if (checked)
        mw_campaign_put(edit->campaign, key, checked);
    return checked != NULL;
}

gboolean
mw_op_feature_remove(MwEdit *edit, GError **error)
{
    MwKey key = MW_KEY(FEATURES, edit->node->id, mw_json_peek_string(edit->op, "id"));

    if (!mw_campaign_get(edit->campaign, key))
        return mw_fail(error, MW_ERROR_NOT_FOUND, "\"%s\" has no feature \"%s\"",
                       mw_node_text(edit->node, "name"), key.name);
    mw_campaign_put(edit->campaign, key, NULL);
    return TRUE;
}
