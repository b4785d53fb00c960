/* Takes nodes out of a campaign as a bundle, for a worker to write or draw. */
#include "campaign/exchange/pictures.h"
#include "campaign/model/sites.h"
#include "work.h"

/* A file keeps layers and art, which the players' campaign lacks. So the worker gets the real nodes
 * and applies the view itself. It is told of no node or site that players do not know. */
static MwDelta *
extract_for_view(const Task *task, const GPtrArray *slots, GHashTable *assets)
{
    MwDelta *delta = mw_campaign_extract(task->thread->store->campaign, slots, assets);

    for (guint i = delta->len; i-- > 0;) {
        MwKey key = ((const MwChange *)delta->pdata[i])->key;

        if (key.table == MW_TABLE_SITES ||
            (key.table == MW_TABLE_NODES && !mw_campaign_get(task->campaign, key)))
            g_ptr_array_remove_index(delta, i);
    }
    return delta;
}

gboolean
work_extract_nodes(Task *task, const MwNode *top, gint64 depth, GError **error)
{
    g_autoptr(GPtrArray) slots = mw_campaign_subtree(task->campaign, top ? top->id : NULL, depth);
    g_autoptr(GHashTable) assets =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref);
    g_autoptr(GHashTable) ids = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    /* Only the GM's node.export has outputs. */
    gboolean needs_view =
        task->audience == AUDIENCE_PLAYERS && mw_json_member(task->params, "outputs");
    g_autoptr(MwDelta) delta = needs_view ? extract_for_view(task, slots, ids)
                                          : mw_campaign_extract(task->campaign, slots, ids);

    if (needs_view)
        g_string_append(task_add(task, "needsView"), "true");
    else if (top && task->audience == AUDIENCE_PLAYERS)
        mw_delta_add_own_art(delta, mw_campaign_node(task->thread->store->campaign, top->id), ids);
    if (!store_read_assets(task->thread->store, ids, assets, error))
        return FALSE;
    task->bundle = mw_bundle_encode(needs_view ? task->thread->store->campaign : task->campaign,
                                    delta, assets);
    g_string_append_c(task_add(task, "nodes"), '[');
    for (guint i = 0; i < slots->len; i++)
        mw_json_append_string(g_string_append(task->result, i ? "," : ""),
                              ((const MwSlot *)slots->pdata[i])->key.scope);
    g_string_append_c(task->result, ']');
    return TRUE;
}
