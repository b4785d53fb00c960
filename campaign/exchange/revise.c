#include "revise.h"
#include "campaign/ops/ops.h"

#include <string.h>

static MwNode *
current(const MwRevision *revision)
{
    return mw_campaign_node(revision->node->campaign, revision->node->id);
}

static void
add_former(MwRevision *revision, const char *cell, const char *field, const char *value)
{
    g_hash_table_add(revision->former, g_strjoin("\t", cell, field, value, NULL));
}

static void
remember_notes(MwRevision *revision, const MwChange *change)
{
    g_autoptr(GList) fields = json_object_get_members(change->before);

    for (GList *field = fields; field; field = field->next) {
        JsonNode *value = json_object_get_member(change->before, field->data);
        g_autofree char *text = mw_json_text(value);

        if (!mw_values_equal(value, mw_json_member(change->after, field->data)))
            add_former(revision, change->key.name, field->data, text);
    }
}

static void
remember_links(MwRevision *revision, const MwCellRun *run)
{
    for (guint32 i = 0; run->before && run->before != run->after && i < run->length; i++) {
        g_autofree char *cell = mw_cell_name((MwPoint){run->at.x + (int)i, run->at.y});

        add_former(revision, cell, "link", mw_campaign_name(revision->node->campaign, run->before));
    }
}

static void
remember(const MwDelta *delta, gpointer user)
{
    MwRevision *revision = user;

    for (guint i = 0; i < delta->len; i++) {
        const MwChange *change = delta->pdata[i];

        if (!g_str_equal(change->key.scope, revision->node->id))
            continue;
        if (change->key.table == MW_TABLE_CELLS && change->before)
            remember_notes(revision, change);
        for (guint j = 0; change->key.table == MW_TABLE_LINKS && j < change->cell_runs->len; j++)
            remember_links(revision, &g_array_index(change->cell_runs, MwCellRun, j));
    }
}

gboolean
mw_revision_is_stale(MwRevision *revision, MwPoint at, const char *field, const char *value)
{
    g_autofree char *cell = mw_cell_name(at);
    g_autofree char *key = g_strjoin("\t", cell, field, value, NULL);

    if (!revision->former) {
        revision->former = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
        revision->import->replay(revision->import->history, remember, revision);
    }
    return g_hash_table_contains(revision->former, key);
}

MwGrid *
mw_node_find_stairs(MwNode *node)
{
    MwGrid *stairs = mw_grid_new();

    for (guint i = 0; i < node->layers->len; i++) {
        const MwNodeLayer *layer = mw_node_layer(node, i);
        g_auto(MwGridIter) it = mw_grid_iter(layer->paint->cells);

        while (mw_grid_next(&it)) {
            MwMeaning own = layer->meaning ? layer->meaning : mw_node_tile_meaning(node, it.cell);

            if (mw_meaning_is_stairs(own) && mw_node_meaning(node, (MwPoint){it.x, it.y}) == own)
                mw_grid_set(stairs, it.x, it.y, own);
        }
    }
    return stairs;
}

static MwCell
top_tile(const MwNode *node, MwPoint at)
{
    MwCell cell = 0;

    for (guint i = node->layers->len; !cell && i-- > 0;)
        cell = mw_plane_get(mw_node_layer(node, i)->paint, at);
    return MW_CELL_INDEX(cell);
}

static MwGrid *
find_spanned(const MwNode *node)
{
    g_autoptr(GPtrArray) notes = mw_campaign_list(node->campaign, MW_TABLE_CELLS, node->id);
    MwGrid *spanned = mw_grid_new();
    MwPoint at;

    for (guint i = 0; i < notes->len; i++) {
        const MwSlot *slot = notes->pdata[i];

        if (mw_json_member(slot->record, "span") && mw_cell_parse(slot->key.name, &at))
            mw_grid_set(spanned, at.x, at.y, top_tile(node, at));
    }
    return spanned;
}

/* Returns the place of the party's or a marker's record, or NULL. */
static JsonObject *
place_of(const MwSlot *slot)
{
    return slot->key.table == MW_TABLE_PARTY ? slot->record
                                             : mw_json_peek_object(slot->record, "at");
}

static GPtrArray *
find_standing(MwNode *node)
{
    GPtrArray *slots = mw_campaign_list(node->campaign, MW_TABLE_MARKERS, NULL);

    g_ptr_array_extend_and_steal(slots, mw_campaign_list(node->campaign, MW_TABLE_PARTY, NULL));
    for (guint i = slots->len; i-- > 0;) {
        JsonObject *place = place_of(slots->pdata[i]);
        MwPoint at = mw_record_point(place);

        if (!mw_place_is_in(place, node->id) ||
            mw_marker_is_unmet_feature(((const MwSlot *)slots->pdata[i])->record) ||
            !mw_points_equal(at, mw_node_find_footing(node, at)))
            g_ptr_array_remove_index(slots, i);
    }
    return slots;
}

/* A tile that the GM has defined and that the file does not use is still there to paint with. */
static gboolean
outlasts_map(const MwSlot *slot, const MwCampaign *source)
{
    return slot->key.table == MW_TABLE_TILES && !mw_json_member(slot->record, "art") &&
           !strchr(slot->key.name, ':') && !g_hash_table_contains(source->numbers, slot->key.name);
}

MwRevision *
mw_revision_begin(MwNode *node, const MwImport *import, const char *source_id)
{
    static const MwTable replaced[] = {MW_TABLE_LAYERS, MW_TABLE_TILES, MW_TABLE_PAINT};
    MwRevision *revision = g_new(MwRevision, 1);

    *revision = (MwRevision){node,
                             import,
                             source_id,
                             mw_node_find_stairs(node),
                             find_spanned(node),
                             find_standing(node)};
    for (guint i = 0; i < G_N_ELEMENTS(replaced); i++) {
        g_autoptr(GPtrArray) slots = mw_campaign_list(node->campaign, replaced[i], node->id);

        for (guint j = 0; j < slots->len; j++)
            if (!outlasts_map(slots->pdata[j], import->nodes))
                mw_slot_clear(slots->pdata[j]);
    }
    return revision;
}

/* A span belongs to its tile, unless the file says that the new tile has one too. */
static void
drop_lost_spans(const MwRevision *revision)
{
    MwNode *node = current(revision);
    g_auto(MwGridIter) it = mw_grid_iter(revision->spanned);

    while (mw_grid_next(&it)) {
        MwPoint at = {it.x, it.y};
        g_autofree char *cell = mw_cell_name(at);
        JsonObject *given =
            mw_campaign_get(revision->import->nodes, MW_KEY(CELLS, revision->source_id, cell));

        if (top_tile(node, at) != it.cell && !mw_json_member(given, "span"))
            mw_node_set_span(node, at, 1);
    }
}

static void
merge_notes(MwRevision *revision, const MwSlot *given)
{
    MwCampaign *campaign = revision->node->campaign;
    MwKey key = MW_KEY(CELLS, revision->node->id, given->key.name);
    g_autoptr(GList) fields = json_object_get_members(given->record);
    g_autoptr(JsonObject) record = mw_json_clone(mw_campaign_get(campaign, key));
    gboolean changed = FALSE;
    MwPoint at;

    for (GList *field = fields; field && mw_cell_parse(key.name, &at); field = field->next) {
        JsonNode *value = json_object_get_member(given->record, field->data);
        g_autofree char *text = mw_json_text(value);

        if (mw_values_equal(value, mw_json_member(record, field->data)) ||
            mw_revision_is_stale(revision, at, field->data, text))
            continue;
        mw_json_copy_member(record, given->record, field->data);
        changed = TRUE;
    }
    if (changed)
        mw_campaign_put(campaign, key, g_steal_pointer(&record));
}

static void
step_aside(MwNode *node, const MwSlot *slot)
{
    MwPoint at = mw_record_point(place_of(slot));
    MwPoint footing = mw_node_find_footing(node, at);

    if (mw_points_equal(at, footing))
        return;

    JsonObject *place = mw_record_new_place(node->id, footing);

    if (slot->key.table == MW_TABLE_PARTY)
        mw_campaign_put(node->campaign, slot->key, place);
    else
        mw_campaign_put_member(node->campaign, slot->key, "at", mw_json_take_object(place));
}

void
mw_revision_merge(MwRevision *revision)
{
    g_autoptr(GPtrArray) notes =
        mw_campaign_list(revision->import->nodes, MW_TABLE_CELLS, revision->source_id);

    drop_lost_spans(revision);
    for (guint i = 0; i < notes->len; i++)
        merge_notes(revision, notes->pdata[i]);
    for (guint i = 0; i < revision->standing->len; i++)
        step_aside(current(revision), revision->standing->pdata[i]);
}

void
mw_revision_free(MwRevision *revision)
{
    mw_grid_free(revision->stairs);
    mw_grid_free(revision->spanned);
    g_ptr_array_unref(revision->standing);
    g_clear_pointer(&revision->former, g_hash_table_unref);
    g_free(revision);
}
