#include "state.h"

#include <string.h>

int
mw_key_compare(gconstpointer a, gconstpointer b, gpointer unused G_GNUC_UNUSED)
{
    const MwKey *p = a;
    const MwKey *q = b;

    if (p->table != q->table)
        return (int)p->table - (int)q->table;

    int order = strcmp(p->scope, q->scope);

    return order ? order : strcmp(p->name, q->name);
}

static void
forget_journal(MwSlot *slot)
{
    slot->touched = slot->unchecked = FALSE;
    g_clear_pointer(&slot->before, json_object_unref);
    g_clear_pointer(&slot->old, mw_grid_free);
    g_clear_pointer(&slot->written, mw_grid_free);
}

static void
slot_free(gpointer data)
{
    MwSlot *slot = data;

    forget_journal(slot);
    g_clear_pointer(&slot->record, json_object_unref);
    g_clear_pointer(&slot->cells, mw_grid_free);
    g_free((char *)slot->key.scope);
    g_free((char *)slot->key.name);
    g_free(slot);
}

MwCampaign *
mw_campaign_new(void)
{
    MwCampaign *campaign = g_new0(MwCampaign, 1);

    campaign->slots = g_tree_new_full(mw_key_compare, NULL, NULL, slot_free);
    campaign->symbols = g_ptr_array_new_with_free_func(g_free);
    campaign->numbers = g_hash_table_new(g_str_hash, g_str_equal);
    campaign->touched = g_ptr_array_new();
    campaign->unchecked = g_ptr_array_new();
    campaign->current_nodes = g_hash_table_new(g_str_hash, g_str_equal);
    campaign->features = g_hash_table_new_full(g_str_hash, g_str_equal, g_free,
                                               (GDestroyNotify)mw_feature_index_free);
    campaign->repainted_doors = g_array_new(FALSE, FALSE, sizeof(MwRepaintedDoor));
    campaign->stale = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    campaign->spans =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)mw_grid_free);
    campaign->in_sight = g_ptr_array_new();
    campaign->non_creatures = g_hash_table_new(NULL, NULL);
    g_ptr_array_add(campaign->symbols, NULL);
    return campaign;
}

void
mw_campaign_free(MwCampaign *campaign)
{
    g_hash_table_unref(campaign->current_nodes);
    g_clear_pointer(&campaign->nodes, g_hash_table_unref);
    g_clear_pointer(&campaign->floors, g_hash_table_unref);
    g_hash_table_unref(campaign->features);
    g_array_unref(campaign->repainted_doors);
    g_hash_table_unref(campaign->stale);
    g_hash_table_unref(campaign->spans);
    g_ptr_array_unref(campaign->in_sight);
    g_hash_table_unref(campaign->non_creatures);
    g_tree_unref(campaign->slots);
    g_hash_table_unref(campaign->numbers);
    g_ptr_array_unref(campaign->symbols);
    g_ptr_array_unref(campaign->touched);
    g_ptr_array_unref(campaign->unchecked);
    g_free(campaign);
}

MwCell
mw_campaign_symbol(MwCampaign *campaign, const char *name)
{
    MwCell number = GPOINTER_TO_UINT(g_hash_table_lookup(campaign->numbers, name));

    if (number)
        return number;
    number = campaign->symbols->len;
    g_ptr_array_add(campaign->symbols, g_strdup(name));
    g_hash_table_insert(campaign->numbers, campaign->symbols->pdata[number],
                        GUINT_TO_POINTER(number));
    return number;
}

MwFeatureIndex *
mw_campaign_features(MwCampaign *campaign, const char *node)
{
    MwFeatureIndex *index = g_hash_table_lookup(campaign->features, node);

    if (!index) {
        index = mw_feature_index_new();
        g_hash_table_insert(campaign->features, g_strdup(node), index);
    }
    return index;
}

MwRect *
mw_campaign_stale(MwCampaign *campaign, const char *node)
{
    MwRect *area = g_hash_table_lookup(campaign->stale, node);

    if (!area) {
        area = g_new0(MwRect, 1);
        g_hash_table_insert(campaign->stale, g_strdup(node), area);
    }
    return area;
}

static void
mark_cell_stale(const MwSlot *plane, MwPoint at)
{
    if (plane->stale && !mw_rect_contains(*plane->stale, at))
        *plane->stale = mw_rect_union(*plane->stale, (MwRect){at.x, at.y, 1, 1});
}

static void
mark_record_stale(const MwSlot *slot)
{
    static const MwRect all = {-MW_MAX_COORDINATE, -MW_MAX_COORDINATE, 2 * MW_MAX_COORDINATE + 1,
                               2 * MW_MAX_COORDINATE + 1};
    MwTable table = slot->key.table;

    if (table == MW_TABLE_NODES ||
        (table == MW_TABLE_CELLS && mw_json_member(slot->record, "span")))
        g_hash_table_remove(slot->campaign->spans, slot->key.scope);
    if (table == MW_TABLE_FEATURES || (table >= MW_TABLE_NODES && table <= MW_TABLE_TILES)) {
        MwRect *stale = mw_campaign_stale(slot->campaign, slot->key.scope);

        *stale = mw_rect_union(*stale, table == MW_TABLE_FEATURES
                                           ? mw_rect_intersect(mw_feature_bounds(slot->record), all)
                                           : all);
    }
}

static MwSlot *
find_slot(const MwCampaign *campaign, MwKey key)
{
    return key.scope && key.name ? g_tree_lookup(campaign->slots, &key) : NULL;
}

static MwSlot *
add_slot(MwCampaign *campaign, MwKey key)
{
    MwSlot *slot = g_new0(MwSlot, 1);

    slot->key = (MwKey){key.table, g_strdup(key.scope), g_strdup(key.name)};
    slot->cells = MW_TABLE_IS_PLANE(key.table) ? mw_grid_new() : NULL;
    slot->campaign = campaign;
    if (key.table == MW_TABLE_PAINT) {
        slot->features = mw_campaign_features(campaign, key.scope);
        slot->stale = mw_campaign_stale(campaign, key.scope);
    }
    g_tree_insert(campaign->slots, &slot->key, slot);
    return slot;
}

static void
touch(MwSlot *slot)
{
    if (!slot->unchecked)
        g_ptr_array_add(slot->campaign->unchecked, slot);
    slot->unchecked = TRUE;
    if (slot->touched)
        return;
    slot->touched = TRUE;
    g_ptr_array_add(slot->campaign->touched, slot);
    slot->before = slot->record ? json_object_ref(slot->record) : NULL;
    slot->old = slot->cells ? mw_grid_new() : NULL;
    slot->written = slot->cells ? mw_grid_new() : NULL;
}

JsonObject *
mw_campaign_get(const MwCampaign *campaign, MwKey key)
{
    const MwSlot *slot = find_slot(campaign, key);

    return slot ? slot->record : NULL;
}

JsonObject *
mw_campaign_get_before(const MwCampaign *campaign, MwKey key)
{
    const MwSlot *slot = find_slot(campaign, key);

    if (!slot)
        return NULL;
    return slot->touched ? slot->before : slot->record;
}

static void
index_record(const MwSlot *slot, int change)
{
    const char *node =
        slot->key.table == MW_TABLE_MARKERS ? mw_marker_feature_node(slot->record) : NULL;

    if (slot->record)
        mark_record_stale(slot);
    if (node)
        mw_feature_index_count_creature(mw_campaign_features(slot->campaign, node), slot->key.scope,
                                        mw_feature_id(mw_json_peek_object(slot->record, "feature")),
                                        change);
    else if (slot->key.table == MW_TABLE_FEATURES && slot->record)
        mw_feature_index_count(mw_campaign_features(slot->campaign, slot->key.scope), slot->record,
                               change);
}

static void
replace_record(MwSlot *slot, JsonObject *record)
{
    index_record(slot, -1);
    g_clear_pointer(&slot->record, json_object_unref);
    slot->record = record;
    index_record(slot, 1);
    if (slot->key.table == MW_TABLE_MARKERS && record && !mw_marker_is(record, "creature"))
        g_hash_table_add(slot->campaign->non_creatures, slot);
    else if (slot->key.table == MW_TABLE_MARKERS)
        g_hash_table_remove(slot->campaign->non_creatures, slot);
    if (slot->key.table == MW_TABLE_NODES)
        g_clear_pointer(&slot->campaign->floors, g_hash_table_unref);
    if (slot->key.table >= MW_TABLE_NODES && slot->key.table <= MW_TABLE_TILES)
        g_hash_table_remove(slot->campaign->current_nodes, slot->key.scope);
}

void
mw_campaign_put(MwCampaign *campaign, MwKey key, JsonObject *record)
{
    MwSlot *slot = find_slot(campaign, key);

    if (!record && !(slot && slot->record))
        return;
    if (!slot)
        slot = add_slot(campaign, key);
    touch(slot);
    replace_record(slot, record);
}

void
mw_campaign_put_member(MwCampaign *campaign, MwKey key, const char *name, JsonNode *value)
{
    JsonObject *record = mw_json_clone(mw_campaign_get(campaign, key));

    if (value)
        json_object_set_member(record, name, value);
    else
        json_object_remove_member(record, name);
    mw_campaign_put(campaign, key, record);
}

MwSlot *
mw_campaign_plane(MwCampaign *campaign, MwKey key)
{
    MwSlot *slot = find_slot(campaign, key);

    return slot ? slot : add_slot(campaign, key);
}

void
mw_plane_check_door(const MwSlot *plane, MwPoint at, MwCell old)
{
    if (plane->features && plane->features->count &&
        mw_grid_get(plane->features->doors, at.x, at.y))
        g_array_append_vals(plane->campaign->repainted_doors, &(MwRepaintedDoor){plane, at, old},
                            1);
}

void
mw_plane_set(MwSlot *plane, MwPoint at, MwCell cell)
{
    MwCell old = mw_plane_get(plane, at);

    /* Writing a tile over itself still counts, as a claim that others' undo must respect. */
    if (!old && !cell)
        return;
    touch(plane);
    if (old != cell) {
        mw_plane_check_door(plane, at, old);
        mark_cell_stale(plane, at);
    }
    if (!mw_grid_get(plane->written, at.x, at.y)) {
        mw_grid_set(plane->written, at.x, at.y, 1);
        mw_grid_set(plane->old, at.x, at.y, old);
    }
    mw_grid_set(plane->cells, at.x, at.y, cell);
}

static void
copy_differences(MwSlot *plane, const MwGrid *among, const MwGrid *wanted)
{
    g_auto(MwGridIter) it = mw_grid_iter(among);

    while (mw_grid_next(&it))
        if (mw_grid_get(plane->cells, it.x, it.y) != mw_grid_get(wanted, it.x, it.y))
            mw_plane_set(plane, (MwPoint){it.x, it.y}, mw_grid_get(wanted, it.x, it.y));
}

void
mw_plane_assign(MwSlot *plane, MwGrid *cells)
{
    copy_differences(plane, plane->cells, cells);
    copy_differences(plane, cells, cells);
    /* The old grid would keep the room of every cell that it ever held. */
    mw_grid_free(plane->cells);
    plane->cells = cells;
}

void
mw_slot_clear(MwSlot *slot)
{
    if (!slot->cells) {
        mw_campaign_put(slot->campaign, slot->key, NULL);
        return;
    }

    g_auto(MwGridIter) it = mw_grid_iter(slot->cells);

    while (mw_grid_next(&it))
        mw_plane_set(slot, (MwPoint){it.x, it.y}, 0);
}

gboolean
mw_campaign_has_any(const MwCampaign *campaign, MwTable table, const char *scope)
{
    GTreeNode *first = g_tree_lower_bound(campaign->slots, &(MwKey){table, scope, ""});
    const MwSlot *slot = first ? g_tree_node_value(first) : NULL;

    return slot && slot->key.table == table && g_str_equal(slot->key.scope, scope);
}

GPtrArray *
mw_campaign_list(const MwCampaign *campaign, MwTable table, const char *scope)
{
    GPtrArray *slots = g_ptr_array_new();
    MwKey first = {table, scope ? scope : "", ""};

    for (GTreeNode *each = g_tree_lower_bound(campaign->slots, &first); each;
         each = g_tree_node_next(each)) {
        MwSlot *slot = g_tree_node_value(each);

        if (slot->key.table != table || (scope && !g_str_equal(slot->key.scope, scope)))
            break;
        if (slot->record || (slot->cells && mw_grid_count(slot->cells)))
            g_ptr_array_add(slots, slot);
    }
    return slots;
}

void
mw_campaign_keep(MwCampaign *campaign)
{
    for (guint i = 0; i < campaign->touched->len; i++) {
        MwSlot *slot = campaign->touched->pdata[i];

        forget_journal(slot);
        /* A grid keeps the room that its cells once took. */
        if (slot->cells && mw_grid_count(slot->cells) == 0) {
            mw_grid_free(slot->cells);
            slot->cells = mw_grid_new();
        }
        if (!slot->cells && !slot->record)
            g_tree_remove(campaign->slots, &slot->key);
    }
    g_ptr_array_set_size(campaign->touched, 0);
    g_ptr_array_set_size(campaign->unchecked, 0);
    g_array_set_size(campaign->repainted_doors, 0);
}

static void
roll_back_cells(MwSlot *plane)
{
    g_auto(MwGridIter) it = mw_grid_iter(plane->written);

    while (mw_grid_next(&it)) {
        mw_grid_set(plane->cells, it.x, it.y, mw_grid_get(plane->old, it.x, it.y));
        mark_cell_stale(plane, (MwPoint){it.x, it.y});
    }
}

void
mw_campaign_roll_back(MwCampaign *campaign)
{
    for (guint i = 0; i < campaign->touched->len; i++) {
        MwSlot *slot = campaign->touched->pdata[i];

        if (slot->cells)
            roll_back_cells(slot);
        else
            replace_record(slot, g_steal_pointer(&slot->before));
    }
    mw_campaign_keep(campaign);
}
