#include "campaign/model/fields.h"
#include "campaign/play/play.h"
#include "invariants.h"
#include "ops.h"

#define MAX_SIDE 16384

static const MwOption settable[] = {NODE_FIELDS, {0}};

gboolean
mw_campaign_find_parent(MwCampaign *campaign, const char *word, int levels, MwNode **parent,
                        GError **error)
{
    *parent = word ? mw_campaign_find_node(campaign, word, error) : NULL;
    if (word && !*parent)
        return FALSE;
    return (word ? mw_campaign_depth(campaign, (*parent)->id) + 1 : 0) + levels <= MW_MAX_NESTING ||
           mw_fail(error, MW_ERROR_LIMIT, "nodes may nest %d deep", MW_MAX_NESTING);
}

static JsonObject *
patch_node(MwEdit *edit, const char *id)
{
    JsonObject *record = mw_edit_patch(edit, MW_KEY(NODES, id, ""), settable);

    if (!mw_json_member(record, "kind"))
        json_object_set_string_member(record, "kind", "region");
    return record;
}

static gboolean
check_fields(MwEdit *edit, const char *id, GError **error)
{
    JsonObject *start = mw_json_peek_object(edit->op, "start");
    const char *scale = mw_json_peek_string(edit->op, "scale");

    if (scale && mw_scale_parse(scale, error) == 0)
        return FALSE;
    return !start ||
           mw_node_check_point(mw_campaign_node(edit->campaign, id), mw_record_point(start), error);
}

/* A map that came larger from a file may stay as large as its `present` bounds. */
static gboolean
check_size(const MwEdit *edit, MwRect present, GError **error)
{
    gint64 width = mw_json_peek_int(edit->op, "width", 1);
    gint64 height = mw_json_peek_int(edit->op, "height", 1);

    return (width <= MAX(MAX_SIDE, present.width) && height <= MAX(MAX_SIDE, present.height)) ||
           mw_fail(error, MW_ERROR_LIMIT,
                   "the size is %" G_GINT64_FORMAT "x%" G_GINT64_FORMAT
                   "; a map may be up to %d cells a side",
                   width, height, MAX_SIDE);
}

static gboolean
check_hex_side(const MwProjection *projection, GError **error)
{
    int most = projection->stagger_columns ? projection->tile_width : projection->tile_height;

    return projection->hex_side <= most ||
           mw_fail(error, MW_ERROR_INVALID_INPUT,
                   "hexSide is %d; it cannot be more than %s, which is %d", projection->hex_side,
                   projection->stagger_columns ? "tileWidth" : "tileHeight", most);
}

gboolean
mw_op_node_create(MwEdit *edit, GError **error)
{
    const char *asked = mw_json_peek_string(edit->op, "id");
    const char *name = mw_json_peek_string(edit->op, "name");
    MwProjection projection = mw_projection_from_json(mw_json_peek_object(edit->op, "projection"));
    MwNode *parent;

    if (!check_size(edit, (MwRect){0}, error) || !check_hex_side(&projection, error) ||
        !mw_campaign_find_parent(edit->campaign, mw_json_peek_string(edit->op, "parent"), 1,
                                 &parent, error))
        return FALSE;
    if (mw_campaign_node(edit->campaign, asked))
        return mw_fail(error, MW_ERROR_CONFLICT, "there is a node \"%s\" already", asked);

    g_autofree char *id = asked ? g_strdup(asked) : mw_campaign_new_id(edit->campaign, 'n');
    JsonObject *record = patch_node(edit, id);

    mw_campaign_symbol(edit->campaign, id);
    json_object_set_string_member(record, "name", name);
    if (parent)
        json_object_set_string_member(record, "parent", parent->id);
    mw_json_set_rect(record, mw_record_rect(edit->op));
    mw_record_set_projection(record, projection);
    if (!mw_edit_put(edit, MW_KEY(NODES, id, ""), record, error))
        return FALSE;
    mw_node_add_plain_layer(mw_campaign_node(edit->campaign, id));
    json_array_add_string_element(edit->ids, id);
    return check_fields(edit, id, error);
}

gboolean
mw_op_node_rename(MwEdit *edit, GError **error G_GNUC_UNUSED)
{
    MwKey key = MW_KEY(NODES, edit->node->id, "");
    g_autofree char *old = g_strdup(mw_node_text(edit->node, "name"));

    mw_campaign_put_member(edit->campaign, key, "name", json_object_dup_member(edit->op, "name"));
    /* From now on its files, too, go by its name. */
    mw_campaign_put_member(edit->campaign, key, "file", NULL);
    mw_node_retitle_below(mw_campaign_node(edit->campaign, key.scope), old);
    return TRUE;
}

gboolean
mw_op_node_update(MwEdit *edit, GError **error)
{
    const char *id = edit->node->id;
    g_autofree char *subject = g_strdup_printf("\"%s\"", mw_node_text(edit->node, "name"));

    mw_edit_merge_text(edit, MW_KEY(NODES, id, ""), "story", "baseStory", subject);
    return mw_edit_put(edit, MW_KEY(NODES, id, ""), patch_node(edit, id), error) &&
           check_fields(edit, id, error);
}

gboolean
mw_op_node_move(MwEdit *edit, GError **error)
{
    MwCampaign *campaign = edit->campaign;
    MwNode *node = edit->node;
    MwNode *old = mw_node_parent(node);
    g_autoptr(GPtrArray) below = mw_campaign_descendants(campaign, node->id);
    int depth = mw_campaign_depth(campaign, node->id);
    int deepest = depth;
    MwNode *parent;

    for (guint i = 0; i < below->len; i++)
        deepest = MAX(deepest, mw_campaign_depth(campaign, ((MwSlot *)below->pdata[i])->key.scope));
    if (!mw_campaign_find_parent(campaign, mw_json_peek_string(edit->op, "parent"),
                                 deepest - depth + 1, &parent, error))
        return FALSE;
    for (const char *id = parent ? parent->id : NULL; id; id = mw_campaign_parent(campaign, id))
        if (g_str_equal(id, node->id))
            return mw_fail(error, MW_ERROR_INVALID_INPUT, "\"%s\" cannot be moved into itself",
                           mw_node_text(node, "name"));
    if (old && old != parent) {
        mw_node_unlink(old, node->id);
        mw_node_unlink(node, old->id);
    }
    mw_campaign_put_member(campaign, MW_KEY(NODES, node->id, ""), "parent",
                           parent ? mw_json_string(parent->id) : NULL);
    return TRUE;
}

void
mw_campaign_remove_descendants(MwCampaign *campaign, const char *id)
{
    g_autoptr(GPtrArray) below = mw_campaign_descendants(campaign, id);

    for (guint i = 0; i < below->len; i++)
        mw_slot_clear(below->pdata[i]);
}

gboolean
mw_op_node_delete(MwEdit *edit, GError **error G_GNUC_UNUSED)
{
    mw_campaign_remove_descendants(edit->campaign, edit->node->id);
    mw_campaign_put(edit->campaign, MW_KEY(NODES, edit->node->id, ""), NULL);
    return TRUE;
}

gboolean
mw_op_resize(MwEdit *edit, GError **error)
{
    if (!check_size(edit, edit->node->bounds, error))
        return FALSE;

    MwKey key = MW_KEY(NODES, edit->node->id, "");
    JsonObject *record = mw_edit_patch(
        edit, key,
        FIELDS({"x", REQUIRED}, {"y", REQUIRED}, {"width", REQUIRED}, {"height", REQUIRED}));
    JsonObject *start = mw_json_peek_object(record, "start");

    mw_json_set_rect(record, mw_record_rect(record));
    if (start && !mw_rect_contains(mw_record_rect(record), mw_record_point(start)))
        json_object_remove_member(record, "start");
    mw_campaign_put(edit->campaign, key, record);
    mw_node_crop(mw_campaign_node(edit->campaign, key.scope));
    return TRUE;
}
