/* A checkpoint is a whole copy, so that it outlives the log. */
#include "campaign/ops/revert.h"
#include "store.h"

static gboolean
exists(Store *store, const char *name)
{
    return db_number(store->db, "SELECT 1 FROM checkpoints WHERE name = ?", "t", name) != 0;
}

static gboolean
require(Store *store, const char *name, GError **error)
{
    return exists(store, name) ||
           mw_fail(error, MW_ERROR_NOT_FOUND, "there is no checkpoint \"%.200s\"", name);
}

gboolean
store_add_checkpoint(Store *store, const char *name, gboolean replace, GError **error)
{
    if (!mw_check_name("name", name, error))
        return FALSE;
    if (!replace && exists(store, name))
        return mw_fail(error, MW_ERROR_CONFLICT,
                       "there is a checkpoint \"%s\" already; force replaces it", name);

    g_autoptr(MwDelta) all = mw_campaign_snapshot(store->campaign);
    g_autofree char *assets = store_list_assets(all);
    g_autoptr(GBytes) plain = mw_bundle_encode(store->campaign, all, NULL);
    g_autoptr(GBytes) bytes = db_compress(plain);

    db_run(store->db, "REPLACE INTO checkpoints VALUES (?, ?, ?, ?, ?)", "tiitb", name,
           store->campaign->revision, g_get_real_time() / G_TIME_SPAN_SECOND, assets, bytes);
    if (replace)
        store_sweep_assets(store);
    return TRUE;
}

gboolean
store_remove_checkpoint(Store *store, const char *name, GError **error)
{
    if (!require(store, name, error))
        return FALSE;
    db_run(store->db, "DELETE FROM checkpoints WHERE name = ?", "t", name);
    store_sweep_assets(store);
    return TRUE;
}

gboolean
store_restore_checkpoint(Store *store, const char *name, GError **error)
{
    g_autoptr(Rows) rows =
        db_query(store->db, "SELECT parcel FROM checkpoints WHERE name = ?", "t", name);
    g_autoptr(GBytes) bytes = db_step(store->db, rows) ? db_decompress(store->db, rows, 0) : NULL;

    if (!db_check(store->db, error) || !require(store, name, error))
        return FALSE;

    g_autoptr(MwBundle) bundle = mw_bundle_decode(bytes, error);

    if (!bundle)
        return FALSE;
    store_add_projections(store, bundle->campaign);
    mw_campaign_become(store->campaign, bundle->campaign);
    return TRUE;
}

void
store_describe_checkpoints(Store *store, GString *out)
{
    g_autoptr(Rows) rows =
        db_query(store->db, "SELECT name, revision, time FROM checkpoints ORDER BY 2, 1", "");

    g_string_append_c(out, '[');
    for (const char *comma = ""; db_step(store->db, rows); comma = ",") {
        g_string_append_printf(out, "%s{\"revision\":%lld,\"time\":%lld,\"name\":", comma,
                               sqlite3_column_int64(rows, 1), sqlite3_column_int64(rows, 2));
        mw_json_append_string(out, db_text(rows, 0));
        g_string_append_c(out, '}');
    }
    g_string_append_c(out, ']');
}
