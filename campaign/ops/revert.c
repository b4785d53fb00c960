/* Undo among several authors. A change is taken back cell by cell and field by field, so that what
 * others have written since stays. */
#include "revert.h"
#include "campaign/model/sites.h"
#include "invariants.h"

typedef struct {
    MwKey key;
    /* Of a record: all of it, or these fields. */
    gboolean whole;
    GHashTable *fields;
    MwGrid *cells;
} Claim;

static void
claim_free(gpointer data)
{
    Claim *claim = data;

    g_free((char *)claim->key.scope);
    g_free((char *)claim->key.name);
    g_hash_table_unref(claim->fields);
    mw_grid_free(claim->cells);
    g_free(claim);
}

MwClaims *
mw_claims_new(void)
{
    return g_tree_new_full(mw_key_compare, NULL, NULL, claim_free);
}

/* The record of a cell comes and goes with its fields, so that is no event of its own. */
static gboolean
goes_by_field(const MwChange *change)
{
    return change->key.table == MW_TABLE_CELLS ||
           (mw_tables[change->key.table].by_field && change->before && change->after);
}

/* Returns a new array of the names, which the records own, of the fields that differ. */
static GPtrArray *
list_changed_fields(const MwChange *change)
{
    GPtrArray *changed = g_ptr_array_new();
    g_autoptr(GList) old = change->before ? json_object_get_members(change->before) : NULL;
    g_autoptr(GList) new = change->after ? json_object_get_members(change->after) : NULL;

    for (GList *name = old; name; name = name->next)
        if (!mw_members_equal(change->before, change->after, name->data))
            g_ptr_array_add(changed, name->data);
    for (GList *name = new; name; name = name->next)
        if (!mw_json_member(change->before, name->data))
            g_ptr_array_add(changed, name->data);
    return changed;
}

static void
add_claim(Claim *claim, const MwChange *change)
{
    for (guint i = 0; change->cell_runs && i < change->cell_runs->len; i++) {
        MwCellRun cell_run = g_array_index(change->cell_runs, MwCellRun, i);

        while (cell_run.length-- > 0)
            mw_grid_set(claim->cells, cell_run.at.x++, cell_run.at.y, 1);
    }
    if (change->cell_runs)
        return;
    /* Where a record was written over with itself, it is not known which field was meant. */
    claim->whole |= !goes_by_field(change) || mw_records_equal(change->before, change->after);

    g_autoptr(GPtrArray) fields = claim->whole ? g_ptr_array_new() : list_changed_fields(change);

    for (guint i = 0; i < fields->len; i++)
        g_hash_table_add(claim->fields, g_strdup(fields->pdata[i]));
}

void
mw_claims_add(MwClaims *claims, const MwDelta *delta)
{
    for (guint i = 0; i < delta->len; i++) {
        const MwChange *change = delta->pdata[i];
        Claim *claim = g_tree_lookup(claims, &change->key);

        if (change->key.table == MW_TABLE_SIGHT)
            continue;
        if (!claim) {
            claim = g_new0(Claim, 1);
            claim->key =
                (MwKey){change->key.table, g_strdup(change->key.scope), g_strdup(change->key.name)};
            claim->fields = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
            claim->cells = mw_grid_new();
            g_tree_insert(claims, &claim->key, claim);
        }
        add_claim(claim, change);
    }
}

static gboolean
claims_field(const Claim *claim, const char *name)
{
    return claim && (claim->whole || g_hash_table_contains(claim->fields, name));
}

typedef struct {
    MwCampaign *campaign;
    MwClaims *claims;
    gint64 kept;
} Revert;

/* Fields that were sound with the old kind or place may not be with what others have made of it. */
static gboolean
is_sound_feature(JsonObject *feature)
{
    g_autoptr(JsonObject) checked = mw_feature_check(feature, NULL);

    return mw_records_equal(checked, feature) && mw_feature_kind(feature) != MW_FEATURE_CREATURE;
}

static void
revert_fields(Revert *revert, const MwChange *change, const Claim *claim)
{
    JsonObject *now = mw_campaign_get(revert->campaign, change->key);
    g_autoptr(JsonObject) record = mw_json_clone(now);
    g_autoptr(GPtrArray) fields = list_changed_fields(change);

    for (guint i = 0; i < fields->len; i++) {
        const char *name = fields->pdata[i];

        if (claims_field(claim, name) || (!now && change->key.table != MW_TABLE_CELLS) ||
            !mw_members_equal(now, change->after, name)) {
            revert->kept++;
            continue;
        }
        json_object_remove_member(record, name);
        mw_json_copy_member(record, change->before, name);
    }
    if (json_object_get_size(record) == 0 && (!now || change->key.table == MW_TABLE_CELLS))
        g_clear_pointer(&record, json_object_unref);
    if (change->key.table == MW_TABLE_FEATURES && record && !is_sound_feature(record))
        revert->kept++;
    else if (!mw_records_equal(now, record))
        mw_campaign_put(revert->campaign, change->key, g_steal_pointer(&record));
}

/* Whether others have since painted on a layer, or with a tile, that is about to go. */
static gboolean
is_in_use(const Revert *revert, MwKey key)
{
    const MwNode *node = key.table == MW_TABLE_LAYERS || key.table == MW_TABLE_TILES
                             ? mw_campaign_node(revert->campaign, key.scope)
                             : NULL;

    for (guint i = 0; node && i < node->layers->len; i++) {
        const MwSlot *plane = mw_node_layer(node, i)->paint;
        const Claim *claim = g_tree_lookup(revert->claims, &plane->key);

        if (!claim || (key.table == MW_TABLE_LAYERS && !g_str_equal(key.name, plane->key.name)))
            continue;

        g_auto(MwGridIter) it = mw_grid_iter(claim->cells);

        while (mw_grid_next(&it)) {
            const char *tile =
                mw_campaign_name(revert->campaign, mw_plane_get(plane, (MwPoint){it.x, it.y}));

            if (tile && (key.table == MW_TABLE_LAYERS || g_str_equal(tile, key.name)))
                return TRUE;
        }
    }
    return FALSE;
}

static void
revert_record(Revert *revert, const MwChange *change)
{
    const Claim *claim = g_tree_lookup(revert->claims, &change->key);
    JsonObject *now = mw_campaign_get(revert->campaign, change->key);
    /* A node cannot stay without its cells, so whether it may go is judged afterwards. */
    gboolean drops_node = change->key.table == MW_TABLE_NODES && !change->before;

    if (goes_by_field(change))
        revert_fields(revert, change, claim);
    else if (drops_node || (!claim && mw_records_equal(now, change->after) &&
                            (change->before || !is_in_use(revert, change->key))))
        mw_campaign_put(revert->campaign, change->key,
                        change->before ? json_object_ref(change->before) : NULL);
    else
        revert->kept++;
}

static void
revert_cells(Revert *revert, const MwChange *change)
{
    MwCampaign *campaign = revert->campaign;
    MwKey key = change->key;
    const Claim *claim = g_tree_lookup(revert->claims, &key);
    JsonObject *node = mw_campaign_get(campaign, MW_KEY(NODES, key.scope, ""));
    gboolean has_home =
        node && (key.table != MW_TABLE_PAINT ||
                 mw_campaign_get(campaign, MW_KEY(LAYERS, key.scope, key.name)) != NULL);
    MwRect bounds = has_home ? mw_record_rect(node) : (MwRect){0};
    MwSlot *plane = mw_campaign_plane(campaign, key);

    for (guint i = 0; i < change->cell_runs->len; i++) {
        MwCellRun each = g_array_index(change->cell_runs, MwCellRun, i);
        gboolean dangles =
            key.table == MW_TABLE_LINKS &&
            !mw_campaign_leads(campaign, key.scope, mw_campaign_name(campaign, each.before));

        for (; each.before != each.after && each.length > 0; each.length--, each.at.x++) {
            if ((claim && mw_grid_get(claim->cells, each.at.x, each.at.y)) ||
                mw_plane_get(plane, each.at) != each.after ||
                (each.before && (dangles || !mw_rect_contains(bounds, each.at)))) {
                revert->kept++;
                /* A door that comes back without its tile goes again. */
                mw_plane_check_door(plane, each.at, each.before);
            } else {
                mw_plane_set(plane, each.at, each.before);
            }
        }
    }
}

static gboolean
destroys_claim(const MwChange *change, const Claim *claim)
{
    for (guint i = 0; change->cell_runs && i < change->cell_runs->len; i++) {
        MwCellRun each = g_array_index(change->cell_runs, MwCellRun, i);

        while (each.before != each.after && each.length-- > 0)
            if (mw_grid_get(claim->cells, each.at.x++, each.at.y))
                return TRUE;
    }

    g_autoptr(GPtrArray) fields = list_changed_fields(change);

    for (guint i = 0; i < fields->len; i++)
        if (claims_field(claim, fields->pdata[i]))
            return TRUE;
    return FALSE;
}

static gboolean
check_claims(const Revert *revert, GError **error)
{
    g_autoptr(MwDelta) done =
        g_tree_nnodes(revert->claims) ? mw_campaign_delta(revert->campaign) : mw_delta_new();

    for (guint i = 0; i < done->len; i++) {
        const MwChange *change = done->pdata[i];
        const Claim *claim = g_tree_lookup(revert->claims, &change->key);
        const char *node = mw_json_peek_string(
            mw_campaign_get_before(revert->campaign, MW_KEY(NODES, change->key.scope, "")), "name");

        if (claim && destroys_claim(change, claim))
            return mw_fail(error, MW_ERROR_CONFLICT,
                           "that would destroy another client's later work on the %s%s%s%s; "
                           "force does it anyway",
                           mw_tables[change->key.table].name, node ? " of \"" : "",
                           node ? node : "", node ? "\"" : "");
    }
    return TRUE;
}

/* Another client may have made their node smaller since. */
static void
crop_returned_features(MwCampaign *campaign, const MwDelta *delta)
{
    for (guint i = 0; i < delta->len; i++) {
        const MwChange *change = delta->pdata[i];

        if (change->key.table == MW_TABLE_FEATURES &&
            mw_campaign_get_before(campaign, MW_KEY(NODES, change->key.scope, "")))
            mw_campaign_crop_feature(campaign, change->key);
    }
}

gboolean
mw_campaign_revert(MwCampaign *campaign, const MwDelta *delta, MwClaims *claims, gboolean force,
                   gint64 *kept, GError **error)
{
    Revert revert = {campaign, claims, 0};

    /* Records come first in a delta, so cells find their nodes and layers back in place. */
    for (guint i = 0; i < delta->len; i++) {
        const MwChange *change = delta->pdata[i];

        if (change->key.table != MW_TABLE_SIGHT)
            (change->cell_runs ? revert_cells : revert_record)(&revert, change);
    }
    crop_returned_features(campaign, delta);
    mw_campaign_restore_invariants(campaign);
    *kept = revert.kept;
    return mw_campaign_finish_change(campaign, NULL, error) &&
           (force || check_claims(&revert, error));
}

static void
follow_plane(MwSlot *plane, const MwSlot *model, const MwGrid *cells)
{
    g_auto(MwGridIter) it = mw_grid_iter(cells);

    for (MwCell last = 0, wanted = 0; mw_grid_next(&it);) {
        MwPoint at = {it.x, it.y};

        if (mw_plane_get(model, at) != last) {
            last = mw_plane_get(model, at);
            wanted =
                mw_campaign_translate(plane->campaign, model->campaign, plane->key.table, last);
        }
        if (mw_plane_get(plane, at) != wanted)
            mw_plane_set(plane, at, wanted);
    }
}

void
mw_campaign_become(MwCampaign *campaign, MwCampaign *model)
{
    for (MwTable table = 0; table < MW_TABLE_SIGHT; table++) {
        g_autoptr(GPtrArray) slots = mw_campaign_list(campaign, table, NULL);

        g_ptr_array_extend_and_steal(slots, mw_campaign_list(model, table, NULL));
        for (guint i = 0; i < slots->len; i++) {
            const MwSlot *slot = slots->pdata[i];
            JsonObject *wanted = mw_campaign_get(model, slot->key);

            if (slot->cells)
                follow_plane(mw_campaign_plane(campaign, slot->key),
                             mw_campaign_plane(model, slot->key), slot->cells);
            else if (!mw_records_equal(mw_campaign_get(campaign, slot->key), wanted))
                mw_campaign_put(campaign, slot->key, wanted ? json_object_ref(wanted) : NULL);
        }
    }
    /* The model's doors are as they should be, whatever tiles were here before. */
    g_array_set_size(campaign->repainted_doors, 0);
    mw_campaign_restore_invariants(campaign);
}
