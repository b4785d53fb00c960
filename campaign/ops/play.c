/* Ops on what belongs to no one node: the party, markers, the clock and other tools' data. */
#include "campaign/model/features.h"
#include "campaign/model/fields.h"
#include "ops.h"

static JsonObject *
new_clock(void)
{
    JsonObject *clock = json_object_new();

    json_object_set_int_member(clock, "day", 1);
    json_object_set_int_member(clock, "watch", 0);
    json_object_set_int_member(clock, "minutes", 0);
    return clock;
}

gboolean
mw_campaign_begin(MwCampaign *campaign, const char *name, GError **error)
{
    mw_campaign_put_member(campaign, MW_KEY(CAMPAIGN, "", ""), "name", mw_json_string(name));
    mw_campaign_put(campaign, MW_KEY(CLOCK, "", ""), new_clock());
    return mw_check_name("name", name, error);
}

gboolean
mw_op_campaign_update(MwEdit *edit, GError **error)
{
    MwKey key = MW_KEY(CAMPAIGN, "", "");

    return mw_edit_put(edit, key,
                       mw_edit_patch(edit, key, FIELDS({"name", REQUIRED}, {"splitParty"})), error);
}

gboolean
mw_op_clock_set(MwEdit *edit, GError **error)
{
    MwKey key = MW_KEY(CLOCK, "", "");
    const MwOption *fields = FIELDS({"day", REQUIRED}, {"watch", REQUIRED}, {"minutes", REQUIRED});

    return mw_edit_put(edit, key, mw_edit_patch(edit, key, fields), error);
}

gboolean
mw_op_party_place(MwEdit *edit, GError **error)
{
    MwPoint at = mw_record_point(edit->op);

    return mw_node_check_point(edit->node, at, error) &&
           mw_edit_put(edit, MW_KEY(PARTY, "", ""), mw_record_new_place(edit->node->id, at), error);
}

/* Has the op's `at` name its node by id. */
static gboolean
settle_place(MwEdit *edit, GError **error)
{
    JsonObject *place = mw_json_peek_object(edit->op, "at");
    const MwNode *node =
        place ? mw_campaign_find_node(edit->campaign, mw_json_peek_string(place, "node"), error)
              : NULL;

    if (node)
        json_object_set_string_member(place, "node", node->id);
    return !place || (node && mw_node_check_point(node, mw_record_point(place), error));
}

gboolean
mw_op_marker_set(MwEdit *edit, GError **error)
{
    const char *asked = mw_json_peek_string(edit->op, "id");
    JsonObject *old = mw_campaign_get(edit->campaign, MW_KEY(MARKERS, asked, ""));
    gboolean is_new = !old;

    if (!settle_place(edit, error))
        return FALSE;
    if (old) {
        g_autofree char *subject = g_strdup_printf("\"%s\"", mw_json_peek_string(old, "name"));

        mw_edit_merge_text(edit, MW_KEY(MARKERS, asked, ""), "text", "baseText", subject);
        mw_edit_merge_text(edit, MW_KEY(MARKERS, asked, ""), "note", "baseNote", subject);
    }

    g_autoptr(JsonObject) record =
        mw_edit_patch(edit, MW_KEY(MARKERS, asked, ""), mw_tables[MW_TABLE_MARKERS].fields);
    const char *kind = mw_json_peek_string(record, "kind");
    const char *name = mw_json_peek_string(record, "name");

    if (!kind || !name)
        return mw_fail(error, MW_ERROR_INVALID_PARAMS,
                       "a marker needs a name, and a kind: character, creature or handout");
    if (g_strcmp0(asked, "party") == 0)
        return mw_fail(error, MW_ERROR_INVALID_PARAMS, "the id \"party\" is the party's own");
    if (g_str_equal(kind, "handout") && !mw_json_member(record, "hidden"))
        json_object_set_boolean_member(record, "hidden", TRUE);

    g_autofree char *id = asked ? g_strdup(asked) : mw_campaign_new_id(edit->campaign, 'm');

    /* On another node, its feature's id may be taken. */
    if (mw_marker_feature_node(record) &&
        g_strcmp0(mw_marker_feature_node(record), mw_marker_feature_node(old)) != 0) {
        JsonObject *feature = mw_json_clone(mw_json_peek_object(record, "feature"));

        json_object_set_string_member(feature, "id", id);
        json_object_set_object_member(record, "feature", feature);
    }

    /* It must stay fit to be exported. */
    g_autoptr(JsonObject) creature = mw_marker_to_feature(record);
    g_autoptr(JsonObject) checked = creature ? mw_feature_check(creature, error) : NULL;

    if (creature && !checked)
        return FALSE;
    mw_campaign_symbol(edit->campaign, id);
    if (is_new)
        json_array_add_string_element(edit->ids, id);
    return mw_edit_put(edit, MW_KEY(MARKERS, id, ""), g_steal_pointer(&record), error);
}

static gboolean
check_marker(const MwEdit *edit, const char *id, GError **error)
{
    return mw_campaign_get(edit->campaign, MW_KEY(MARKERS, id, "")) ||
           mw_fail(error, MW_ERROR_NOT_FOUND, "there is no marker \"%s\"", id);
}

gboolean
mw_op_marker_remove(MwEdit *edit, GError **error)
{
    const char *id = mw_json_peek_string(edit->op, "id");

    if (!check_marker(edit, id, error))
        return FALSE;
    mw_campaign_put(edit->campaign, MW_KEY(MARKERS, id, ""), NULL);
    return TRUE;
}

gboolean
mw_op_entry_set(MwEdit *edit, GError **error)
{
    const char *traveller = mw_json_peek_string(edit->op, "traveller");
    const MwNode *parent = mw_node_parent(edit->node);
    MwPoint at = mw_record_point(edit->op);

    if (!g_str_equal(traveller, "party") && !check_marker(edit, traveller, error))
        return FALSE;
    if (!parent ||
        mw_plane_get(parent->links, at) != mw_campaign_symbol(edit->campaign, edit->node->id))
        return mw_fail(error, MW_ERROR_INVALID_INPUT, "%d,%d of its parent does not lead to \"%s\"",
                       at.x, at.y, mw_node_text(edit->node, "name"));
    return mw_edit_put(edit, MW_KEY(ENTRIES, edit->node->id, traveller),
                       mw_json_set_point(json_object_new(), at), error);
}

static gboolean
find_data_key(const MwEdit *edit, MwKey *key, GError **error)
{
    *key = MW_KEY(DATA, mw_json_peek_string(edit->op, "namespace"),
                  mw_json_peek_string(edit->op, "key"));
    return mw_check_name("namespace", key->scope, error) && mw_check_name("key", key->name, error);
}

gboolean
mw_op_data_set(MwEdit *edit, GError **error)
{
    MwKey key;

    if (!find_data_key(edit, &key, error))
        return FALSE;

    JsonObject *record = json_object_new();

    mw_json_copy_member(record, edit->op, "value");
    mw_json_copy_member(record, edit->op, "shared");
    return mw_edit_put(edit, key, record, error);
}

gboolean
mw_op_data_remove(MwEdit *edit, GError **error)
{
    MwKey key;

    if (!find_data_key(edit, &key, error))
        return FALSE;
    mw_campaign_put(edit->campaign, key, NULL);
    return TRUE;
}
