#include "campaign/exchange/maps.h"
#include "campaign/exchange/survey.h"
#include "characters.h"
#include "work.h"

static MwNode *
find_node(const Task *task, GError **error)
{
    return mw_campaign_find_node(task->campaign, mw_json_peek_string(task->params, "node"), error);
}

gboolean
work_get(Task *task, GError **error G_GNUC_UNUSED)
{
    /* One revision is one state for all players, so a hidden character is not among the rest. */
    mw_campaign_roll_back(task->campaign);
    task_add_text(task, "campaign", task->thread->id);
    mw_campaign_describe(task->result, task->campaign);
    task_add_own_character(task);
    return TRUE;
}

gboolean
work_subscribe(Task *task, GError **error G_GNUC_UNUSED)
{
    task_add_own_character(task);
    return TRUE;
}

gboolean
work_get_node(Task *task, GError **error)
{
    MwNode *node = find_node(task, error);
    JsonObject *area = mw_json_peek_object(task->params, "area");
    MwRect part = area ? mw_record_rect(area) : (MwRect){0};

    if (node)
        mw_node_describe(task->result, node, part);
    if (node && task->audience == AUDIENCE_GM && mw_json_peek_bool(task->params, "blocked", FALSE))
        mw_node_describe_blocked(task->result, node, part);
    return node != NULL;
}

gboolean
work_find_node(Task *task, GError **error)
{
    const MwNode *node = mw_json_member(task->params, "node") ? find_node(task, error) : NULL;

    task->label = node ? g_strdup(node->id) : NULL;
    return !*error;
}

gboolean
work_get_data(Task *task, GError **error G_GNUC_UNUSED)
{
    mw_campaign_describe_scope(task_add(task, "entries"), task->campaign, MW_TABLE_DATA,
                               mw_json_peek_string(task->params, "namespace"));
    return TRUE;
}

gboolean
work_get_asset(Task *task, GError **error)
{
    g_autoptr(GBytes) bytes =
        store_read_asset(task->store, mw_json_peek_string(task->params, "id"), error);

    if (!bytes)
        return FALSE;

    gint64 size = (gint64)g_bytes_get_size(bytes);
    gint64 offset = MIN(mw_json_peek_int(task->params, "offset", 0), size);
    gint64 length = MIN(mw_json_peek_int(task->params, "length", size), size - offset);
    g_autoptr(GBytes) piece = g_bytes_new_from_bytes(bytes, offset, length);
    g_autofree char *data = g_base64_encode(g_bytes_get_data(piece, NULL), length);

    task_add_text(task, "data", data);
    task_add_int(task, "size", size);
    return TRUE;
}

gboolean
work_history(Task *task, GError **error G_GNUC_UNUSED)
{
    gint64 next = store_find_undo(task->store, task->client, FALSE);

    task_add_int(task, "oldest", task->store->oldest);
    if (next)
        store_describe_log(task->store, next + 1, 1, task_add(task, "undo"));
    store_describe_log(task->store, mw_json_peek_int(task->params, "before", G_MAXINT64),
                       mw_json_peek_int(task->params, "limit", 0),
                       g_string_append_c(task_add(task, "entries"), '['));
    g_string_append_c(task->result, ']');
    return TRUE;
}

gboolean
work_list_checkpoints(Task *task, GError **error G_GNUC_UNUSED)
{
    store_describe_checkpoints(task->store, task_add(task, "checkpoints"));
    return TRUE;
}

gboolean
work_extract(Task *task, GError **error)
{
    gboolean is_whole = !mw_json_member(task->params, "node");
    gboolean has_fog = mw_json_peek_bool(task->params, "fog", TRUE);

    if (is_whole && !has_fog)
        return mw_fail(error, MW_ERROR_INVALID_PARAMS,
                       "maps without fog need a node, from which players would come to the others");
    if (!is_whole && mw_json_member(task->params, "view") && has_fog)
        return work_stage(task, error);

    const MwNode *top = is_whole ? NULL : find_node(task, error);
    gint64 depth = mw_json_peek_int(task->params, "depth", is_whole ? MW_MAX_NESTING : 0);

    if (!is_whole && !top)
        return FALSE;

    g_autoptr(GPtrArray) slots = mw_campaign_subtree(task->campaign, top ? top->id : NULL, depth);

    if (!slots->len)
        return mw_fail(error, MW_ERROR_NOT_FOUND, "the campaign has no map%s yet",
                       task->audience == AUDIENCE_GM ? "" : " that players know");
    if (!work_extract_nodes(task, top, depth, error))
        return FALSE;
    if (is_whole)
        task_add_text(
            task, "titleOfAll",
            mw_json_peek_string(mw_campaign_get(task->campaign, MW_KEY(CAMPAIGN, "", "")), "name"));
    if (!mw_json_member(task->params, "view") && !mw_json_peek_bool(task->params, "preview", FALSE))
        store_note_export(task->store, slots);
    return TRUE;
}

static JsonObject *
survey_site(Task *task, const char *word, GError **error)
{
    const MwNode *node = find_node(task, error);
    const MwSlot *site = node ? mw_node_find_site(node, word, error) : NULL;

    if (!site)
        return NULL;
    g_string_append(task_add(task, "node"), "null");
    task_add_text(task, "parent", node->id);
    task_add_text(task, "site", site->key.name);
    return mw_site_new_place(site);
}

gboolean
work_survey(Task *task, GError **error)
{
    const char *site = mw_json_peek_string(task->params, "site");
    const char *key = mw_json_peek_string(task->params, "key");
    g_autofree char *earlier = key ? store_recall(task->store, key) : NULL;

    /* A retry gets its first result, whatever has become of the place. */
    if (earlier)
        return TRUE;

    g_autoptr(JsonObject) place = site ? survey_site(task, site, error)
                                       : mw_campaign_survey(task->campaign, task->params, error);

    if (!place)
        return FALSE;
    mw_json_append_object(task_add(task, "place"), place);
    if (!site && mw_json_member(task->params, "node"))
        task_add_own_recipe(task, find_node(task, NULL));
    return TRUE;
}
