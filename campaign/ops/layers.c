#include "ops.h"

const MwNodeLayer *
mw_node_find_layer(const MwNode *node, const char *word, GError **error)
{
    const MwNodeLayer *named = NULL;
    guint namesakes = 0;

    for (guint i = 0; i < node->layers->len; i++) {
        const MwNodeLayer *layer = mw_node_layer(node, i);

        if (g_str_equal(layer->id, word))
            return layer;
        if (g_str_equal(mw_json_peek_string(layer->record, "name"), word)) {
            named = layer;
            namesakes++;
        }
    }
    if (namesakes > 1)
        return mw_fail_null(error, MW_ERROR_INVALID_INPUT,
                            "several layers are called \"%s\"; use an id, such as %s", word,
                            named->id);
    return named ? named
                 : mw_fail_null(error, MW_ERROR_NOT_FOUND, "\"%s\" has no layer \"%s\"",
                                mw_node_text(node, "name"), word);
}

/* By the revision, so that a layer which is brought back by undo never meets another in its place.
 */
static char *
make_id(const MwNode *node)
{
    for (guint number = node->layers->len + 1;; number++) {
        g_autofree char *id =
            g_strdup_printf("%" G_GINT64_FORMAT "-%u", node->campaign->revision + 1, number);

        if (!mw_campaign_get(node->campaign, MW_KEY(LAYERS, node->id, id)))
            return g_steal_pointer(&id);
    }
}

MwSlot *
mw_node_add_layer(MwNode *node, const char *id, JsonObject *record)
{
    g_autofree char *own = id ? g_strdup(id) : make_id(node);
    gint64 order = 0;

    for (guint i = 0; i < node->layers->len; i++)
        order = MAX(order, mw_json_peek_int(mw_node_layer(node, i)->record, "order", 0) + 1);
    json_object_set_int_member(record, "order", order);
    mw_campaign_put(node->campaign, MW_KEY(LAYERS, node->id, own), record);
    mw_campaign_node(node->campaign, node->id);
    return mw_campaign_plane(node->campaign, MW_KEY(PAINT, node->id, own));
}

MwSlot *
mw_node_add_plain_layer(MwNode *node)
{
    JsonObject *record = json_object_new();
    g_autofree char *name =
        node->layers->len ? g_strdup_printf("Layer %u", node->layers->len + 1) : g_strdup("Ground");

    json_object_set_string_member(record, "name", name);
    return mw_node_add_layer(node, NULL, record);
}

static void
move_layer(MwEdit *edit, const char *id)
{
    const MwNode *node = mw_campaign_node(edit->campaign, edit->node->id);
    const MwNodeLayer *moved = mw_node_find_layer(node, id, NULL);
    const char *group = mw_json_peek_string(moved->record, "group");
    g_autoptr(GPtrArray) siblings = g_ptr_array_new();

    if (!mw_json_member(edit->op, "index"))
        return;
    for (guint i = 0; i < node->layers->len; i++)
        if (mw_node_layer(node, i) != moved &&
            g_strcmp0(mw_json_peek_string(mw_node_layer(node, i)->record, "group"), group) == 0)
            g_ptr_array_add(siblings, mw_node_layer(node, i));
    g_ptr_array_insert(siblings, (int)MIN(mw_json_peek_int(edit->op, "index", 0), siblings->len),
                       (gpointer)moved);
    for (guint i = 0; i < siblings->len; i++) {
        const MwNodeLayer *layer = siblings->pdata[i];

        if (mw_json_peek_int(layer->record, "order", 0) != i)
            mw_campaign_put_member(edit->campaign, MW_KEY(LAYERS, node->id, layer->id), "order",
                                   mw_json_int(i));
    }
}

gboolean
mw_op_layer_add(MwEdit *edit, GError **error)
{
    const char *id = mw_json_peek_string(edit->op, "id");
    MwKey key = MW_KEY(LAYERS, edit->node->id, id);

    if (mw_campaign_get(edit->campaign, key))
        return mw_fail(error, MW_ERROR_CONFLICT, "there is a layer \"%s\" already", id);
    id = mw_node_add_layer(edit->node, id, mw_edit_patch(edit, key, mw_tables[key.table].fields))
             ->key.name;
    json_array_add_string_element(edit->ids, id);
    move_layer(edit, id);
    return TRUE;
}

gboolean
mw_op_layer_update(MwEdit *edit, GError **error)
{
    const MwNodeLayer *layer =
        mw_node_find_layer(edit->node, mw_json_peek_string(edit->op, "layer"), error);

    if (!layer)
        return FALSE;

    MwKey key = MW_KEY(LAYERS, edit->node->id, layer->id);

    mw_campaign_put(edit->campaign, key, mw_edit_patch(edit, key, mw_tables[key.table].fields));
    move_layer(edit, key.name);
    return TRUE;
}

gboolean
mw_op_layer_remove(MwEdit *edit, GError **error)
{
    const MwNodeLayer *layer =
        mw_node_find_layer(edit->node, mw_json_peek_string(edit->op, "layer"), error);

    if (layer)
        mw_campaign_put(edit->campaign, MW_KEY(LAYERS, edit->node->id, layer->id), NULL);
    return layer != NULL;
}
