/* The players' view as a whole: its top records, and which nodes it has. */
#include "campaign/play/play.h"
#include "seen.h"

/* Players know a node that one of them is in, or of which they have seen a cell. */
static gboolean
should_know(const MwView *view, const char *id)
{
    const MwNode *node = mw_campaign_node(view->truth, id);

    return node && (mw_grid_count(node->revealed->cells) || mw_view_is_occupied(view, id));
}

/* The scale is always stated, and so is an interior's light, since a guess may rest on what players
 * do not know. */
static void
show_node_record(const MwView *view, const char *id, gboolean known)
{
    MwKey key = MW_KEY(NODES, id, "");
    MwNode *node = known ? mw_campaign_node(view->truth, id) : NULL;
    g_autoptr(JsonObject) record = mw_record_pick(
        node ? node->record : NULL, NAMES("name", "parent", "kind", "environ", "lit", "x", "y",
                                          "width", "height", "aligned", "projection"));

    if (node)
        json_object_set_string_member(record, "scale", mw_node_scale(node));
    if (node && !mw_node_is_outdoors(node))
        json_object_set_boolean_member(record, "lit", mw_node_is_lit(node));
    if (node && !mw_view_knows(view, mw_node_text(node, "parent")))
        json_object_remove_member(record, "parent");
    if (!mw_records_equal(record, mw_campaign_get(view->seen, key)))
        mw_campaign_put(view->seen, key, g_steal_pointer(&record));
}

/* A node's parent and scale depend on others, and so do its links if `relink` is set. */
static void
show_relatives(const MwView *view, gboolean relink)
{
    g_autoptr(GPtrArray) nodes = mw_campaign_list(view->seen, MW_TABLE_NODES, NULL);

    for (guint i = 0; i < nodes->len; i++) {
        const char *id = ((const MwSlot *)nodes->pdata[i])->key.scope;
        const MwNode *node = mw_campaign_node(view->truth, id);
        g_autoptr(MwDelta) links = mw_delta_new();

        show_node_record(view, id, TRUE);
        if (!relink)
            continue;
        mw_delta_add_slot(links, node->links, mw_grid_bounds(node->revealed->cells));
        mw_seen_node_follow(g_hash_table_lookup(view->nodes, id), links);
    }
}

static void
show_record(const MwView *view, MwKey key)
{
    JsonObject *record = mw_campaign_get(view->truth, key);
    const char *const *fields = key.table == MW_TABLE_CAMPAIGN ? NAMES("name", "splitParty")
                                : key.table == MW_TABLE_PARTY  ? NAMES("node", "x", "y")
                                : key.table == MW_TABLE_CLOCK  ? NAMES("day", "watch", "minutes")
                                                               : NAMES("value", "shared");

    if (key.table == MW_TABLE_DATA && !mw_json_peek_bool(record, "shared", FALSE))
        record = NULL;
    mw_campaign_put(view->seen, key, mw_record_pick(record, fields));
}

/* Returns the list, which `nodes` owns, of the changes within a node. */
static GPtrArray *
note_node(GHashTable *nodes, const char *id)
{
    if (id && !g_hash_table_contains(nodes, id))
        g_hash_table_insert(nodes, (gpointer)id, g_ptr_array_new());
    return id ? g_hash_table_lookup(nodes, id) : NULL;
}

static void
note_places(GHashTable *nodes, JsonObject *record)
{
    note_node(nodes, mw_json_peek_string(record, "node"));
    note_node(nodes, mw_json_peek_string(mw_json_peek_object(record, "at"), "node"));
}

/* Returns whether players have learnt or lost the node. */
static gboolean
show_node(MwView *view, const char *id, const GPtrArray *changes)
{
    MwSeenNode *shown = g_hash_table_lookup(view->nodes, id);
    gboolean known = mw_view_knows(view, id);
    gboolean turned = known != (shown != NULL);

    if (known && !shown) {
        shown = mw_seen_node_new(view, id);
        g_hash_table_insert(view->nodes, shown->id, shown);
    }
    if (shown)
        mw_seen_node_follow(shown, turned ? NULL : changes);
    if (!known)
        g_hash_table_remove(view->nodes, id);
    return turned;
}

/* They go by id, so that the symbols of the view do not depend on what else has changed. */
static void
show_nodes(MwView *view, GHashTable *nodes, gboolean records_changed)
{
    g_autoptr(GList) ids = g_list_sort(g_hash_table_get_keys(nodes), (GCompareFunc)g_strcmp0);
    gboolean turned = FALSE;

    for (GList *id = ids; id; id = id->next)
        show_node_record(view, id->data, should_know(view, id->data));
    for (GList *id = ids; id; id = id->next)
        turned |= show_node(view, id->data, g_hash_table_lookup(nodes, id->data));
    if (turned || records_changed)
        show_relatives(view, turned);
}

static gboolean
makes_a_difference(const MwChange *change)
{
    for (guint i = 0; change->cell_runs && i < change->cell_runs->len; i++) {
        const MwCellRun *run = &g_array_index(change->cell_runs, MwCellRun, i);

        if (run->before != run->after)
            return TRUE;
    }
    return !mw_records_equal(change->before, change->after);
}

/* Returns a new delta of what has really changed in the view, and ends that change. */
static MwDelta *
take_delta(const MwView *view)
{
    MwDelta *delta = mw_campaign_delta(view->seen);

    for (guint i = delta->len; i-- > 0;)
        if (!makes_a_difference(delta->pdata[i]))
            g_ptr_array_remove_index(delta, i);
    mw_campaign_keep(view->seen);
    return delta;
}

MwDelta *
mw_view_follow(MwView *view, const MwDelta *delta)
{
    g_autoptr(GHashTable) nodes =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_ptr_array_unref);
    gboolean records_changed = FALSE;

    for (guint i = 0; i < delta->len; i++) {
        MwChange *change = delta->pdata[i];
        MwTable table = change->key.table;

        records_changed |= table == MW_TABLE_NODES;
        if (table >= MW_TABLE_NODES)
            g_ptr_array_add(note_node(nodes, change->key.scope), change);
        else if (table != MW_TABLE_MARKERS)
            show_record(view, change->key);
        if (table == MW_TABLE_PARTY || table == MW_TABLE_MARKERS) {
            note_places(nodes, change->before);
            note_places(nodes, change->after);
        }
    }
    mw_view_note_markers(view, delta);
    show_nodes(view, nodes, records_changed);
    mw_view_show_markers(view, delta);
    return take_delta(view);
}

MwView *
mw_view_new(MwCampaign *campaign)
{
    MwView *view = g_new(MwView, 1);
    g_autoptr(MwDelta) records = mw_delta_new();

    *view = (MwView){
        campaign, mw_campaign_new(),
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)mw_seen_node_free),
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    /* A node that becomes known is looked at whole, so the top records are enough to start from. */
    for (MwTable table = 0; table <= MW_TABLE_NODES; table++) {
        g_autoptr(GPtrArray) slots = mw_campaign_list(campaign, table, NULL);

        for (guint i = 0; i < slots->len; i++)
            mw_delta_add_slot(records, slots->pdata[i], (MwRect){0});
    }
    g_ptr_array_unref(mw_view_follow(view, records));
    return view;
}

void
mw_view_free(MwView *view)
{
    g_hash_table_unref(view->nodes);
    g_hash_table_unref(view->open_markers);
    mw_campaign_free(view->seen);
    g_free(view);
}

MwCampaign *
mw_view_campaign(const MwView *view)
{
    return view->seen;
}
