/* Replays the log from the change that first gave the node its present origin. What differs from
 * the node as that left it is the user's, whatever was undone, redone or restored in between. */
#include "node-edits.h"
#include "campaign/model/features.h"

typedef struct {
    const MwNode *node;
    /* The node's record as it was generated; NULL until the log comes to that. */
    JsonObject *generated;
    /* For each plane, by its slot: a grid of the XOR of each cell's old and new values. */
    GHashTable *differences;
    /* By the name of each cell whose record has changed: the one that it had first, or NULL. */
    GHashTable *first_records;
    /* Likewise by id for features, and for the markers of creatures. */
    GHashTable *first_features, *first_markers;
} Trace;

static void
free_record(gpointer record)
{
    if (record)
        json_object_unref(record);
}

static void
trace_plane(const Trace *trace, const MwChange *change)
{
    MwSlot *slot = mw_campaign_plane(trace->node->campaign, change->key);
    MwGrid *grid = g_hash_table_lookup(trace->differences, slot);

    if (!grid) {
        grid = mw_grid_new();
        g_hash_table_insert(trace->differences, slot, grid);
    }
    for (guint i = 0; i < change->cell_runs->len; i++) {
        const MwCellRun *run = &g_array_index(change->cell_runs, MwCellRun, i);

        for (int x = run->at.x; x < run->at.x + (int)run->length; x++)
            mw_grid_set(grid, x, run->at.y,
                        mw_grid_get(grid, x, run->at.y) ^ run->before ^ run->after);
    }
}

static void
remember_first(GHashTable *records, const char *name, JsonObject *record)
{
    if (!g_hash_table_contains(records, name))
        g_hash_table_insert(records, g_strdup(name), record ? json_object_ref(record) : NULL);
}

static gboolean
trace_entry(const Entry *entry, const MwDelta *delta, gpointer user)
{
    Trace *trace = user;

    for (guint i = 0; i < delta->len; i++) {
        const MwChange *change = delta->pdata[i];

        if (change->key.table == MW_TABLE_MARKERS && trace->generated)
            remember_first(trace->first_markers, change->key.scope, change->before);
        if (change->key.table < MW_TABLE_NODES || !g_str_equal(change->key.scope, trace->node->id))
            continue;
        if (!trace->generated) {
            if (change->key.table == MW_TABLE_NODES && !entry->target &&
                mw_members_equal(change->after, trace->node->record, "origin") &&
                !mw_members_equal(change->before, change->after, "origin"))
                trace->generated = json_object_ref(change->after);
            break;
        }
        if (MW_TABLE_IS_PLANE(change->key.table))
            trace_plane(trace, change);
        else if (change->key.table == MW_TABLE_CELLS)
            remember_first(trace->first_records, change->key.name, change->before);
        else if (change->key.table == MW_TABLE_FEATURES)
            remember_first(trace->first_features, change->key.name, change->before);
    }
    return TRUE;
}

/* Returns the cells of a plane that are the user's, or NULL for none. */
static const MwGrid *
edited_cells(const Trace *trace, const MwSlot *plane)
{
    return trace->generated ? g_hash_table_lookup(trace->differences, plane) : plane->cells;
}

static void
mark_cells(MwGrid *marks, const MwGrid *cells, MwRect bounds)
{
    if (!cells)
        return;

    g_auto(MwGridIter) it = mw_grid_iter(cells);

    while (mw_grid_next(&it))
        if (mw_rect_contains(bounds, (MwPoint){it.x, it.y}))
            mw_grid_set(marks, it.x, it.y, 1);
}

/* Counts the notes, and marks the cells whose span or point of interest was set. */
static gint64
count_notes(const Trace *trace, MwGrid *marks)
{
    g_autoptr(GPtrArray) slots =
        mw_campaign_list(trace->node->campaign, MW_TABLE_CELLS, trace->node->id);
    gint64 notes = 0;

    for (guint i = 0; i < slots->len; i++) {
        const MwSlot *slot = slots->pdata[i];
        gpointer first = NULL;
        MwPoint at;

        if (trace->generated &&
            !g_hash_table_lookup_extended(trace->first_records, slot->key.name, NULL, &first))
            continue;
        notes +=
            mw_json_member(slot->record, "note") && !mw_members_equal(first, slot->record, "note");
        if ((!mw_members_equal(first, slot->record, "span") ||
             !mw_members_equal(first, slot->record, "poi")) &&
            mw_cell_parse(slot->key.name, &at))
            mw_grid_set(marks, at.x, at.y, 1);
    }
    return notes;
}

/* Counts the user's cells of the links or the fog that are filled. A link to a child goes with it.
 */
static gint64
count_filled(const Trace *trace, const MwSlot *plane)
{
    const MwGrid *cells = edited_cells(trace, plane);
    gint64 count = 0;

    if (!cells)
        return 0;

    g_auto(MwGridIter) it = mw_grid_iter(cells);

    while (mw_grid_next(&it)) {
        MwCell cell = mw_grid_get(plane->cells, it.x, it.y);
        const char *target =
            plane == trace->node->links ? mw_campaign_name(plane->campaign, cell) : NULL;

        count += cell && !(target && g_strcmp0(mw_campaign_parent(plane->campaign, target),
                                               trace->node->id) == 0);
    }
    return count;
}

static gboolean
is_edited(const Trace *trace, GHashTable *first_records, const char *name, JsonObject *record)
{
    gpointer first;

    return !trace->generated || (g_hash_table_lookup_extended(first_records, name, NULL, &first) &&
                                 !mw_records_equal(first, record));
}

static gint64
count_features(const Trace *trace)
{
    MwCampaign *campaign = trace->node->campaign;
    g_autoptr(GPtrArray) slots = mw_campaign_list(campaign, MW_TABLE_FEATURES, trace->node->id);
    g_autoptr(GList) markers =
        g_hash_table_get_keys(mw_campaign_features(campaign, trace->node->id)->markers);
    gint64 count = 0;

    for (guint i = 0; i < slots->len; i++) {
        const MwSlot *slot = slots->pdata[i];

        count += is_edited(trace, trace->first_features, slot->key.name, slot->record);
    }
    for (GList *id = markers; id; id = id->next)
        count += is_edited(trace, trace->first_markers, id->data,
                           mw_campaign_get(campaign, MW_KEY(MARKERS, id->data, "")));
    return count;
}

static GHashTable *
new_record_table(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_record);
}

NodeEdits
node_edits_find(Store *store, const MwNode *node)
{
    g_autoptr(GHashTable) differences =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)mw_grid_free);
    g_autoptr(GHashTable) first_records = new_record_table();
    g_autoptr(GHashTable) first_features = new_record_table();
    g_autoptr(GHashTable) first_markers = new_record_table();
    g_autoptr(MwGrid) marks = mw_grid_new();
    Trace trace = {node, NULL, differences, first_records, first_features, first_markers};

    if (mw_json_member(node->record, "origin"))
        store_replay(store, 0, trace_entry, &trace);

    g_autoptr(JsonObject) generated = trace.generated;
    NodeEdits edits = {
        .traced = generated != NULL,
        .resized = generated && !(mw_members_equal(generated, node->record, "width") &&
                                  mw_members_equal(generated, node->record, "height")),
        .notes = count_notes(&trace, marks),
        .story = mw_json_member(node->record, "story") &&
                 !mw_members_equal(generated, node->record, "story"),
        .features = count_features(&trace),
        .links = count_filled(&trace, node->links),
        .explored = count_filled(&trace, node->revealed),
    };

    for (guint i = 0; i < node->layers->len; i++)
        mark_cells(marks, edited_cells(&trace, mw_node_layer(node, i)->paint), node->bounds);
    edits.cells = (gint64)mw_grid_count(marks);
    return edits;
}
