#include "insert-nodes.h"
#include "campaign/model/features.h"
#include "campaign/ops/invariants.h"
#include "campaign/ops/ops.h"
#include "campaign/play/play.h"
#include "revise.h"
#include "surroundings.h"
#include "survey.h"

typedef struct {
    MwCampaign *campaign;
    const MwCampaign *source;
    /* The id of each node of the source in the campaign, which owns it as a symbol. */
    GHashTable *ids;
    /* Those of the nodes, in the source's order. */
    GPtrArray *added;
    /* NULL, unless the first node is a new version of an old one's map. */
    MwRevision *revision;
} Insertion;

static const char *
new_id(const Insertion *insertion, const char *old)
{
    return old ? g_hash_table_lookup(insertion->ids, old) : NULL;
}

/* Takes over `record`. */
static const char *
add_node(Insertion *insertion, const MwSlot *slot, JsonObject *record, const char *id)
{
    g_autofree char *made = id ? NULL : mw_campaign_new_id(insertion->campaign, 'n');

    id = mw_campaign_name(insertion->campaign,
                          mw_campaign_symbol(insertion->campaign, id ? id : made));
    g_hash_table_insert(insertion->ids, (gpointer)slot->key.scope, (gpointer)id);
    g_ptr_array_add(insertion->added, (gpointer)id);
    mw_campaign_put(insertion->campaign, MW_KEY(NODES, id, ""), record);
    return id;
}

/* Gives the record of a node what it keeps of the one that it replaces. */
static void
inherit(const Insertion *insertion, JsonObject *record, JsonObject *old, gboolean renamed)
{
    static const char *const unless_stated[] = {"environ", "scale", "lit"};
    JsonObject *start = mw_json_peek_object(old, "start");

    mw_json_copy_member(record, old, "lock");
    if (!renamed) {
        mw_json_copy_member(record, old, "name");
        if (insertion->revision || !mw_json_member(old, "file"))
            json_object_remove_member(record, "file");
        if (insertion->revision)
            mw_json_copy_member(record, old, "file");
    }
    if (!insertion->revision)
        return;
    mw_json_copy_member(record, old, "origin");
    /* The file's story is merged into it later. */
    json_object_remove_member(record, "story");
    mw_json_copy_member(record, old, "story");
    for (guint i = 0; i < G_N_ELEMENTS(unless_stated); i++)
        if (!mw_json_member(record, unless_stated[i]))
            mw_json_copy_member(record, old, unless_stated[i]);
    if (!mw_json_member(record, "start") && start &&
        mw_rect_contains(mw_record_rect(record), mw_record_point(start)))
        mw_json_copy_member(record, old, "start");
}

/* The first stands in for the node `old` or the site `site`, unless they are NULL. Parents come
 * before their children. */
static void
add_nodes(Insertion *insertion, const GPtrArray *slots, const char *root, const MwNode *old,
          const char *site, const char *name)
{
    for (guint i = 0; i < slots->len; i++) {
        const MwSlot *slot = slots->pdata[i];
        JsonObject *record = mw_json_clone(slot->record);
        const char *parent = new_id(insertion, mw_json_peek_string(record, "parent"));

        json_object_remove_member(record, "parent");
        if (parent || root)
            json_object_set_string_member(record, "parent", parent ? parent : root);
        if (i == 0 && old)
            inherit(insertion, record, old->record, name != NULL);
        add_node(insertion, slot, record, i ? NULL : old ? old->id : site);
    }
    if (root)
        g_hash_table_insert(insertion->ids, MW_BUNDLE_PARENT, (gpointer)root);
}

/* Returns the id that a site's node will have, which the campaign owns. */
static const char *
name_site(const Insertion *insertion, const MwSlot *slot)
{
    g_autofree char *made = mw_campaign_new_id(insertion->campaign, 'n');
    const char *id =
        mw_campaign_name(insertion->campaign, mw_campaign_symbol(insertion->campaign, made));

    g_hash_table_insert(insertion->ids, (gpointer)slot->key.name, (gpointer)id);
    return id;
}

static void
copy_slot(const Insertion *insertion, const MwSlot *slot)
{
    MwKey key = {slot->key.table, new_id(insertion, slot->key.scope), slot->key.name};
    gboolean is_merged = key.table == MW_TABLE_CELLS || key.table == MW_TABLE_SITES ||
                         key.table == MW_TABLE_LINKS || key.table == MW_TABLE_FEATURES;

    if (!key.scope || (is_merged && insertion->revision && key.scope == insertion->added->pdata[0]))
        return;
    if (key.table == MW_TABLE_SITES)
        key.name = name_site(insertion, slot);
    if (key.table == MW_TABLE_FEATURES) {
        mw_campaign_put_feature(insertion->campaign, key.scope, slot->record);
        return;
    }
    if (slot->record) {
        mw_campaign_put(insertion->campaign, key, json_object_ref(slot->record));
        return;
    }

    MwSlot *plane = mw_campaign_plane(insertion->campaign, key);
    g_autofree MwCell *known = g_new0(MwCell, insertion->source->symbols->len);
    g_auto(MwGridIter) it = mw_grid_iter(slot->cells);

    while (mw_grid_next(&it)) {
        MwCell *symbol = &known[MW_CELL_INDEX(it.cell)];
        const char *name = *symbol ? NULL : mw_campaign_name(insertion->source, it.cell);

        if (name && key.table == MW_TABLE_LINKS)
            name = new_id(insertion, name);
        if (name)
            *symbol = mw_campaign_symbol(insertion->campaign, name);
        if (*symbol)
            mw_plane_set(plane, (MwPoint){it.x, it.y}, *symbol | (it.cell & MW_CELL_FLAGS));
    }
}

/* Those who stood in the old map would now stand in its walls. */
static void
move_travellers_in(MwNode *node, const GPtrArray *added)
{
    MwCampaign *campaign = node->campaign;
    JsonObject *party = mw_campaign_get(campaign, MW_KEY(PARTY, "", ""));
    const char *where = mw_json_peek_string(party, "node");
    g_autoptr(GPtrArray) markers = mw_campaign_list(campaign, MW_TABLE_MARKERS, NULL);

    if (!mw_campaign_node(campaign, where) || g_str_equal(where, node->id)) {
        party = mw_node_new_beginning(node, added);
        mw_campaign_put(campaign, MW_KEY(PARTY, "", ""), party);
        /* The middle of a picture may be a secret room, or have no walls round it yet. */
        if (!mw_node_shows_picture(node) || mw_json_member(node->record, "start"))
            mw_fog_arrive((MwPlace){mw_campaign_node(campaign, mw_json_peek_string(party, "node")),
                                    mw_record_point(party)});
    }
    for (guint i = 0; i < markers->len; i++) {
        const MwSlot *marker = markers->pdata[i];
        JsonObject *place = mw_json_peek_object(marker->record, "at");

        if (mw_place_is_in(place, node->id) && !mw_marker_feature_node(marker->record))
            mw_campaign_put_member(
                campaign, marker->key, "at",
                mw_json_take_object(mw_record_new_place(
                    node->id, mw_node_find_footing(node, mw_record_point(place)))));
    }
}

/* A battle map of a place does not take the link to that place's own map. */
static gboolean
link_from(MwNode *parent, JsonObject *area, const char *id, JsonObject *options,
          JsonArray *warnings, GError **error)
{
    MwEdit edit = {.campaign = parent->campaign, .op = area, .node = parent};
    MwRect rect;

    if (!mw_edit_area(&edit, &rect, error))
        return mw_fail_in(error, "at: ");
    if (mw_json_member(options, "around"))
        mw_node_link_battle_map(parent, rect, id, warnings);
    else
        mw_plane_fill(parent->links, rect, mw_campaign_symbol(parent->campaign, id));
    return TRUE;
}

MwNode *
mw_campaign_insert_nodes(MwCampaign *campaign, const MwImport *import, JsonObject *params,
                         GError **error)
{
    const MwCampaign *nodes = import->nodes;
    const char *word = mw_json_peek_string(params, "node");
    const char *above = mw_json_peek_string(params, "parent");
    JsonObject *area = mw_json_peek_object(params, "at");
    g_autoptr(GPtrArray) slots = mw_campaign_list(nodes, MW_TABLE_NODES, NULL);
    g_autoptr(GHashTable) ids = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) added = g_ptr_array_new();
    Insertion insertion = {campaign, nodes, ids, added};
    const char *site = mw_json_peek_string(params, "site");
    MwNode *old = word ? mw_campaign_find_node(campaign, word, error) : NULL;
    MwNode *parent;
    int levels = 1;

    if (word && !old)
        return NULL;
    if (slots->len == 0)
        return mw_fail_null(error, MW_ERROR_FAILED, "the job made no map");
    for (guint i = 0; i < slots->len; i++)
        levels = MAX(levels, mw_campaign_depth(nodes, ((MwSlot *)slots->pdata[i])->key.scope) + 1);
    if (old && above)
        return mw_fail_null(error, MW_ERROR_INVALID_PARAMS,
                            "a node that is replaced keeps its parent");
    if (!mw_campaign_find_parent(campaign, old ? mw_node_text(old, "parent") : above, levels,
                                 &parent, error))
        return NULL;
    if (area && !parent)
        return mw_fail_null(error, MW_ERROR_INVALID_PARAMS, "at needs a parent to link from");
    if (site && !mw_campaign_get(campaign, MW_KEY(SITES, above, site)))
        return mw_fail_null(error, MW_ERROR_CONFLICT, "the site has been expanded or removed");
    if (site)
        mw_campaign_put(campaign, MW_KEY(SITES, above, site), NULL);

    g_autofree char *old_name = old ? g_strdup(mw_node_text(old, "name")) : NULL;
    g_autoptr(MwRevision) revision =
        old && import->replay
            ? mw_revision_begin(old, import, ((MwSlot *)slots->pdata[0])->key.scope)
            : NULL;

    insertion.revision = revision;
    if (old && !revision) {
        mw_campaign_remove_descendants(campaign, old->id);
        mw_campaign_empty_node(campaign, old->id);
    }
    add_nodes(&insertion, slots, parent ? parent->id : NULL, old, site,
              mw_json_peek_string(params, "name"));
    for (MwTable table = MW_TABLE_LAYERS; table <= MW_TABLE_LINKS; table++) {
        g_autoptr(GPtrArray) contents = mw_campaign_list(nodes, table, NULL);

        for (guint i = 0; i < contents->len; i++)
            copy_slot(&insertion, contents->pdata[i]);
    }

    const char *top = added->pdata[0];
    JsonObject *origin = mw_json_peek_object(((MwSlot *)slots->pdata[0])->record, "origin");
    JsonObject *options = mw_json_peek_object(origin, "options");

    if (area && !link_from(parent, area, top, options, import->warnings, error))
        return NULL;
    if (!mw_json_peek_bool(options, "guideBiomes", TRUE))
        mw_node_repaint_block(mw_campaign_node(campaign, top));
    if (revision) {
        mw_revision_merge(revision);
        mw_revision_merge_features(revision);
        mw_revision_link(revision, ids);
        mw_node_retitle_below(mw_campaign_node(campaign, top), old_name);
    } else {
        /* The new map's doors are as they should be, whatever tiles the old one had. */
        g_array_set_size(campaign->repainted_doors, 0);
        move_travellers_in(mw_campaign_node(campaign, top), added);
    }
    mw_campaign_restore_invariants(campaign);
    return mw_campaign_finish_change(campaign, import->warnings, error)
               ? mw_campaign_node(campaign, top)
               : NULL;
}
