#include "campaign/exchange/insert-nodes.h"
#include "campaign/exchange/maps.h"
#include "work.h"

/* Returns what the history calls an op. Most names are plain words already. */
static const char *
describe_op(const char *op)
{
    static const char *const words[][2] = {
        {"rect", "paint a rectangle"},
        {"terrain", "paint terrain"},
        {"room", "draw a room"},
        {"cell", "change a cell"},
        {"feature.set", "set a feature"},
        {"feature.remove", "remove a feature"},
        {"tile.define", "define a tile"},
        {"layer.add", "add a layer"},
        {"layer.update", "change a layer"},
        {"layer.remove", "remove a layer"},
        {"node.create", "create a map"},
        {"node.rename", "rename a map"},
        {"node.update", "change a map"},
        {"node.move", "move a map"},
        {"node.delete", "delete a map"},
        {"campaign.update", "change the campaign"},
        {"party.place", "place the party"},
        {"marker.set", "set a marker"},
        {"marker.remove", "remove a marker"},
        {"entry.set", "set a way in"},
        {"clock.set", "set the time"},
        {"data.set", "keep a value"},
        {"data.remove", "remove a value"},
    };

    for (guint i = 0; i < G_N_ELEMENTS(words); i++)
        if (g_str_equal(op, words[i][0]))
            return words[i][1];
    return op;
}

static MwTileset *
read_tileset(const char *asset, gpointer store, GError **error)
{
    g_autoptr(GBytes) bytes = store_read_asset(store, asset, error);

    return bytes ? mw_details_parse_tileset(bytes, error) : NULL;
}

gboolean
work_apply(Task *task, GError **error)
{
    JsonArray *ops = mw_json_peek_array(task->params, "ops");
    guint count = mw_json_length(ops);
    g_autoptr(JsonNode) ids = mw_json_take_array(json_array_new());
    g_autoptr(JsonNode) warnings = mw_json_take_array(json_array_new());

    if (!mw_campaign_apply(task->campaign, ops, &(MwTilesetSource){read_tileset, task->store},
                           json_node_get_array(ids), json_node_get_array(warnings), error))
        return FALSE;

    const char *first =
        count ? describe_op(mw_json_peek_string(json_array_get_object_element(ops, 0), "op"))
              : "nothing";

    task->label = count > 1 ? g_strdup_printf("%s and %u more", first, count - 1) : g_strdup(first);
    if (mw_json_length(json_node_get_array(ids)))
        mw_json_append(task_add(task, "ids"), ids);
    if (mw_json_length(json_node_get_array(warnings)))
        mw_json_append(task_add(task, "warnings"), warnings);
    return TRUE;
}

static gboolean
revert(Task *task, const char *action, GError **error)
{
    RevertOptions options = {.force = mw_json_peek_bool(task->params, "force", FALSE),
                             .own = mw_json_peek_bool(task->params, "own", FALSE)};
    gint64 kept;

    task->entry.action = action;
    task->entry.target = mw_json_peek_int(task->params, "revision", 0);
    if (!store_revert(task->store, &task->entry, options, &task->label, &kept, error))
        return FALSE;
    task_add_int(task, "target", task->entry.target);
    task_add_text(task, "label", task->label);
    task_add_int(task, "kept", kept);
    return TRUE;
}

gboolean
work_undo(Task *task, GError **error)
{
    return revert(task, "undo", error);
}

gboolean
work_redo(Task *task, GError **error)
{
    return revert(task, "redo", error);
}

gboolean
work_add_checkpoint(Task *task, GError **error)
{
    return store_add_checkpoint(task->store, mw_json_peek_string(task->params, "name"),
                                mw_json_peek_bool(task->params, "force", FALSE), error);
}

gboolean
work_remove_checkpoint(Task *task, GError **error)
{
    return store_remove_checkpoint(task->store, mw_json_peek_string(task->params, "name"), error);
}

gboolean
work_restore_checkpoint(Task *task, GError **error)
{
    const char *name = mw_json_peek_string(task->params, "name");

    task->label = g_strconcat("restore checkpoint ", name, NULL);
    return store_restore_checkpoint(task->store, name, error);
}

typedef struct {
    MwDeltaFunc func;
    gpointer user;
} Visitor;

/* What an undo has taken back may well be wanted again. */
static gboolean
visit_edit(const Entry *entry, const MwDelta *delta, gpointer user)
{
    const Visitor *visitor = user;

    if (!g_str_equal(entry->action, "undo"))
        visitor->func(delta, visitor->user);
    return TRUE;
}

static void
replay_edits(gpointer store, MwDeltaFunc func, gpointer user)
{
    store_replay(store, 0, visit_edit, &(Visitor){func, user});
}

gboolean
work_insert_nodes(Task *task, GError **error)
{
    if (!task->bundle)
        return mw_fail(error, MW_ERROR_CONFLICT, "the key was used too long ago");

    g_autoptr(MwBundle) bundle = mw_bundle_decode(task->bundle, error);
    JsonObject *job = mw_json_peek_object(task->params, "job");
    gboolean generated = mw_json_member(task->params, "place") != NULL;
    const char *word = mw_json_peek_string(task->params, "node");
    const MwNode *old = word ? mw_campaign_find_node(task->campaign, word, NULL) : NULL;
    gboolean revises = bundle && old && !generated;
    g_autoptr(JsonObject) losses = old && generated ? node_list_losses(task->store, old) : NULL;
    g_autoptr(GPtrArray) versions = revises ? store_list_versions(task->store, old, error) : NULL;

    if (revises && !versions)
        return FALSE;

    MwImport import = {bundle ? bundle->campaign : NULL, mw_json_peek_array(job, "warnings"),
                       revises ? replay_edits : NULL, task->store, versions};
    const MwNode *top =
        bundle && mw_check_name("name", mw_json_peek_string(task->params, "name"), error)
            ? mw_campaign_insert_nodes(task->campaign, &import, task->params, error)
            : NULL;

    if (!top)
        return FALSE;

    g_autoptr(GPtrArray) nodes = mw_campaign_list(bundle->campaign, MW_TABLE_NODES, NULL);

    store_add_assets(task->store, bundle->assets);
    task->label = g_strconcat(generated ? "generate " : "import ", mw_node_text(top, "name"), NULL);
    task_add_text(task, "node", top->id);
    task_add_text(task, "name", mw_node_text(top, "name"));
    task_add_int(task, "count", nodes->len);
    if (losses)
        mw_json_append_object(task_add(task, "replaced"), losses);
    mw_json_append_members(g_string_append_c(task->result, ','), job);
    return TRUE;
}
