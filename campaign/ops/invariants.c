#include "invariants.h"
#include "campaign/model/features.h"
#include "campaign/model/sites.h"

void
mw_campaign_empty_node(MwCampaign *campaign, const char *id)
{
    g_autoptr(GList) creatures = g_hash_table_get_keys(mw_campaign_features(campaign, id)->markers);

    for (GList *marker = creatures; marker; marker = marker->next)
        mw_campaign_put(campaign, MW_KEY(MARKERS, marker->data, ""), NULL);
    for (MwTable table = MW_TABLE_LAYERS; table < MW_TABLES; table++) {
        g_autoptr(GPtrArray) slots = mw_campaign_list(campaign, table, id);

        for (guint i = 0; i < slots->len; i++)
            mw_slot_clear(slots->pdata[i]);
    }
}

void
mw_campaign_crop_feature(MwCampaign *campaign, MwKey key)
{
    JsonObject *node = mw_campaign_get(campaign, MW_KEY(NODES, key.scope, ""));
    JsonObject *feature = mw_campaign_get(campaign, key);

    if (!node || !feature || mw_feature_lies_within(feature, mw_record_rect(node)))
        return;

    g_autoptr(JsonObject) part = mw_feature_cropped(feature, mw_record_rect(node));

    if (!mw_records_equal(part, feature))
        mw_campaign_put(campaign, key, g_steal_pointer(&part));
}

/* One that players have met stays in play, and is moved inside like any marker. */
static void
crop_creatures(const MwNode *node)
{
    g_autoptr(GList) ids = g_hash_table_get_keys(node->features->markers);

    for (GList *id = ids; id; id = id->next) {
        JsonObject *marker = mw_campaign_get(node->campaign, MW_KEY(MARKERS, id->data, ""));

        if (mw_marker_is_unmet_feature(marker) &&
            !mw_rect_contains(node->bounds, mw_record_point(mw_json_peek_object(marker, "at"))))
            mw_campaign_put(node->campaign, MW_KEY(MARKERS, id->data, ""), NULL);
    }
}

void
mw_node_crop(MwNode *node)
{
    g_autoptr(GPtrArray) notes = mw_campaign_list(node->campaign, MW_TABLE_CELLS, node->id);
    g_autoptr(GPtrArray) features = mw_campaign_list(node->campaign, MW_TABLE_FEATURES, node->id);
    MwPoint at;

    crop_creatures(node);
    for (guint i = 0; i < features->len; i++)
        mw_campaign_crop_feature(node->campaign, ((const MwSlot *)features->pdata[i])->key);
    for (guint i = 0; i < notes->len; i++)
        if (!mw_cell_parse(((MwSlot *)notes->pdata[i])->key.name, &at) ||
            !mw_rect_contains(node->bounds, at))
            mw_slot_clear(notes->pdata[i]);
    for (MwTable table = MW_TABLE_PAINT; table < MW_TABLES; table++) {
        g_autoptr(GPtrArray) planes = mw_campaign_list(node->campaign, table, node->id);

        for (guint i = 0; i < planes->len; i++) {
            g_auto(MwGridIter) it = mw_grid_iter(((MwSlot *)planes->pdata[i])->cells);

            while (mw_grid_next(&it))
                if (!mw_rect_contains(node->bounds, (MwPoint){it.x, it.y}))
                    mw_plane_set(planes->pdata[i], (MwPoint){it.x, it.y}, 0);
        }
    }
}

static void
fix_node(MwSlot *slot)
{
    MwCampaign *campaign = slot->campaign;
    const char *parent = mw_json_peek_string(slot->record, "parent");
    MwRect was = mw_record_rect(slot->before);
    MwRect is = mw_record_rect(slot->record);
    MwRect kept = mw_rect_intersect(was, is);

    if (!slot->record) {
        mw_campaign_empty_node(campaign, slot->key.scope);
        return;
    }
    if (parent && (!mw_campaign_get(campaign, MW_KEY(NODES, parent, "")) ||
                   mw_campaign_depth(campaign, slot->key.scope) == MW_MAX_NESTING))
        mw_campaign_put_member(campaign, slot->key, "parent", NULL);
    if (slot->before && (kept.width != was.width || kept.height != was.height))
        mw_node_crop(mw_campaign_node(campaign, slot->key.scope));
}

static void
leave_lost_group(MwSlot *layer)
{
    const char *group = mw_json_peek_string(layer->record, "group");

    if (group && !mw_campaign_get(layer->campaign, MW_KEY(LAYERS, layer->key.scope, group)))
        mw_campaign_put_member(layer->campaign, layer->key, "group", NULL);
}

static void
fix_layer(MwSlot *slot)
{
    MwCampaign *campaign = slot->campaign;

    if (slot->record) {
        leave_lost_group(slot);
        return;
    }
    mw_slot_clear(mw_campaign_plane(campaign, MW_KEY(PAINT, slot->key.scope, slot->key.name)));
    if (g_strcmp0(mw_json_peek_string(slot->before, "kind"), "group") != 0)
        return;

    g_autoptr(GPtrArray) layers = mw_campaign_list(campaign, MW_TABLE_LAYERS, slot->key.scope);

    for (guint i = 0; i < layers->len; i++)
        leave_lost_group(layers->pdata[i]);
}

static void
fix_slot(MwSlot *slot)
{
    MwTable table = slot->key.table;
    JsonObject *node = mw_campaign_get(slot->campaign, MW_KEY(NODES, slot->key.scope, ""));
    MwPoint at;

    if (table == MW_TABLE_NODES)
        fix_node(slot);
    else if (table == MW_TABLE_LAYERS && node)
        fix_layer(slot);
    else if (!node || (table == MW_TABLE_CELLS && mw_cell_parse(slot->key.name, &at) &&
                       !mw_rect_contains(mw_record_rect(node), at)))
        mw_slot_clear(slot);
}

/* After nodes have gone: their children become roots, and links to them are dropped. */
static void
forget_lost_nodes(MwCampaign *campaign)
{
    g_autoptr(GPtrArray) nodes = mw_campaign_list(campaign, MW_TABLE_NODES, NULL);
    g_autoptr(GPtrArray) planes = mw_campaign_list(campaign, MW_TABLE_LINKS, NULL);

    for (guint i = 0; i < nodes->len; i++) {
        const MwSlot *slot = nodes->pdata[i];
        const char *parent = mw_json_peek_string(slot->record, "parent");

        if (parent && !mw_campaign_get(campaign, MW_KEY(NODES, parent, "")))
            mw_campaign_put_member(campaign, slot->key, "parent", NULL);
    }
    for (guint i = 0; i < planes->len; i++) {
        MwSlot *plane = planes->pdata[i];
        g_auto(MwGridIter) it = mw_grid_iter(plane->cells);

        for (MwCell sound = 0; mw_grid_next(&it);) {
            if (it.cell == sound ||
                mw_campaign_leads(campaign, plane->key.scope, mw_campaign_name(campaign, it.cell)))
                sound = it.cell;
            else
                mw_plane_set(plane, (MwPoint){it.x, it.y}, 0);
        }
    }
}

/* An entry is the cell of the parent through which a traveller came in. */
static void
fix_entries(MwCampaign *campaign)
{
    g_autoptr(GPtrArray) entries = mw_campaign_list(campaign, MW_TABLE_ENTRIES, NULL);

    for (guint i = 0; i < entries->len; i++) {
        MwSlot *entry = entries->pdata[i];
        MwNode *parent = mw_campaign_node(campaign, mw_campaign_parent(campaign, entry->key.scope));
        MwCell link = parent ? mw_plane_get(parent->links, mw_record_point(entry->record)) : 0;

        if (g_strcmp0(mw_campaign_name(campaign, link), entry->key.scope) != 0 ||
            !(g_str_equal(entry->key.name, "party") ||
              mw_campaign_get(campaign, MW_KEY(MARKERS, entry->key.name, ""))))
            mw_slot_clear(entry);
    }
}

/* Returns where a link to `child` lay when the change began, or else the node's start. */
static MwPoint
find_old_link(MwNode *node, const char *child)
{
    MwCell symbol = mw_campaign_symbol(node->campaign, child);

    if (node->links->old) {
        g_auto(MwGridIter) it = mw_grid_iter(node->links->old);

        while (mw_grid_next(&it))
            if (it.cell == symbol)
                return mw_node_find_footing(node, (MwPoint){it.x, it.y});
    }
    return mw_node_start(node);
}

/* Returns a new place for a party whose node, if it had one, is gone; NULL if no node is left. */
static JsonObject *
find_fallback_place(MwCampaign *campaign, const char *lost)
{
    for (int depth = 0; lost && depth < MW_MAX_NESTING; depth++) {
        const char *above = mw_json_peek_string(
            mw_campaign_get_before(campaign, MW_KEY(NODES, lost, "")), "parent");
        MwNode *parent = mw_campaign_node(campaign, above);

        if (parent)
            return mw_record_new_place(parent->id, find_old_link(parent, lost));
        lost = above;
    }

    g_autoptr(GPtrArray) nodes = mw_campaign_descendants(campaign, NULL);
    MwNode *first =
        nodes->len ? mw_campaign_node(campaign, ((MwSlot *)nodes->pdata[0])->key.scope) : NULL;

    return first ? mw_record_new_place(first->id, mw_node_start(first)) : NULL;
}

/* Returns whether a place is sound. If not, `*better` is a new one in its node, or NULL. */
static gboolean
check_place(MwCampaign *campaign, JsonObject *place, JsonObject **better)
{
    MwNode *node = mw_campaign_node(campaign, mw_json_peek_string(place, "node"));
    MwPoint at = mw_record_point(place);

    if (node && mw_rect_contains(node->bounds, at))
        return TRUE;
    *better = node ? mw_record_new_place(node->id, mw_node_find_footing(node, at)) : NULL;
    return FALSE;
}

static void
fix_marker(MwSlot *marker)
{
    JsonObject *place = mw_json_peek_object(marker->record, "at");
    JsonObject *better;

    if (place && !check_place(marker->campaign, place, &better))
        mw_campaign_put_member(marker->campaign, marker->key, "at",
                               better ? mw_json_take_object(better) : NULL);
}

static void
fix_party(MwCampaign *campaign)
{
    JsonObject *party = mw_campaign_get(campaign, MW_KEY(PARTY, "", ""));
    JsonObject *better;

    if (!check_place(campaign, party, &better))
        mw_campaign_put(campaign, MW_KEY(PARTY, "", ""),
                        better ? better
                               : find_fallback_place(campaign, mw_json_peek_string(party, "node")));
}

/* What a round itself changes is looked at in the next round. */
static void
fix_round(MwCampaign *campaign)
{
    g_autoptr(GPtrArray) slots = g_steal_pointer(&campaign->unchecked);
    gboolean seen[MW_TABLES] = {0};
    gboolean gone[MW_TABLES] = {0};

    campaign->unchecked = g_ptr_array_new();
    for (guint i = 0; i < slots->len; i++) {
        MwSlot *slot = slots->pdata[i];

        slot->unchecked = FALSE;
        seen[slot->key.table] = TRUE;
        gone[slot->key.table] |= !slot->record;
        /* A site that has become a node is not lost. */
        gone[MW_TABLE_NODES] |= slot->key.table == MW_TABLE_SITES &&
                                !mw_campaign_leads(campaign, slot->key.scope, slot->key.name);
        if (slot->key.table >= MW_TABLE_NODES && !slot->cells)
            fix_slot(slot);
        else if (slot->key.table == MW_TABLE_MARKERS)
            fix_marker(slot);
    }
    if (gone[MW_TABLE_NODES])
        forget_lost_nodes(campaign);
    if (seen[MW_TABLE_NODES] || seen[MW_TABLE_LINKS] || seen[MW_TABLE_ENTRIES] ||
        gone[MW_TABLE_MARKERS])
        fix_entries(campaign);
    if (seen[MW_TABLE_NODES] || seen[MW_TABLE_PARTY])
        fix_party(campaign);
    if (!seen[MW_TABLE_NODES])
        return;

    g_autoptr(GPtrArray) markers = mw_campaign_list(campaign, MW_TABLE_MARKERS, NULL);

    for (guint i = 0; i < markers->len; i++)
        fix_marker(markers->pdata[i]);
}

void
mw_campaign_restore_invariants(MwCampaign *campaign)
{
    while (campaign->unchecked->len || campaign->repainted_doors->len) {
        fix_round(campaign);
        mw_campaign_remove_lost_doors(campaign);
    }
}
