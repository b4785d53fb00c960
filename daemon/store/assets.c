/* Images, tilesets and maps' details, which never change and are found by their SHA-256. */
#include "store.h"

/* SQLite would make a copy of a value that is bound, and a picture may be very large. */
static void
add_asset(gpointer id, gpointer bytes, gpointer db)
{
    if (db_number(db, "SELECT 1 FROM assets WHERE id = ?", "t", id))
        return;
    db_run(db, "INSERT INTO assets VALUES (?, zeroblob(?))", "ti", id,
           (gint64)g_bytes_get_size(bytes));
    db_fill_new_blob(db, "assets", "bytes", bytes);
}

void
store_add_assets(Store *store, GHashTable *assets)
{
    g_hash_table_foreach(assets, add_asset, store->db);
}

GBytes *
store_read_asset(Store *store, const char *id, GError **error)
{
    g_autoptr(Rows) rows = db_query(store->db, "SELECT bytes FROM assets WHERE id = ?", "t", id);
    g_autoptr(GBytes) bytes = db_step(store->db, rows) ? db_bytes(rows, 0) : NULL;
    g_autofree char *sum = bytes ? g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, bytes) : NULL;

    if (sum && !g_str_equal(sum, id))
        db_damaged(store->db, "an asset does not match its checksum");
    if (!db_check(store->db, error))
        return NULL;
    return bytes ? g_steal_pointer(&bytes)
                 : mw_fail_null(error, MW_ERROR_NOT_FOUND, "there is no asset \"%.80s\"", id);
}

gboolean
store_read_assets(Store *store, GHashTable *ids, GHashTable *assets, GError **error)
{
    g_autoptr(GList) needed = g_hash_table_get_keys(ids);

    for (GList *id = needed; id; id = id->next) {
        GBytes *bytes = store_read_asset(store, id->data, error);

        if (!bytes)
            return FALSE;
        g_hash_table_insert(assets, g_strdup(id->data), bytes);
    }
    return TRUE;
}

static GHashTable *
new_set(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

char *
store_list_assets(const MwDelta *delta)
{
    g_autoptr(GHashTable) ids = new_set();

    for (guint i = 0; i < delta->len; i++) {
        const MwChange *change = delta->pdata[i];

        if (change->key.table != MW_TABLE_NODES)
            continue;
        mw_record_gather_assets(change->before, ids);
        mw_record_gather_assets(change->after, ids);
    }

    g_autofree gpointer *list = g_hash_table_get_keys_as_array(ids, NULL);

    return *list ? g_strjoinv(" ", (char **)list) : NULL;
}

static GHashTable *
find_needed(Store *store)
{
    GHashTable *needed = new_set();
    g_autoptr(GPtrArray) nodes = mw_campaign_list(store->campaign, MW_TABLE_NODES, NULL);
    g_autoptr(Rows) rows = db_query(store->db,
                                    "SELECT assets FROM log WHERE assets IS NOT NULL"
                                    " UNION ALL SELECT assets FROM checkpoints",
                                    "");

    for (guint i = 0; i < nodes->len; i++)
        mw_record_gather_assets(((const MwSlot *)nodes->pdata[i])->record, needed);
    while (db_step(store->db, rows)) {
        g_autofree char **ids = g_strsplit(db_text(rows, 0), " ", -1);

        for (guint i = 0; ids[i]; i++)
            g_hash_table_add(needed, ids[i]);
    }
    return needed;
}

void
store_sweep_assets(Store *store)
{
    g_autoptr(GHashTable) needed = find_needed(store);
    g_autoptr(GPtrArray) spare = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(Rows) rows = db_query(store->db, "SELECT id FROM assets", "");

    while (db_step(store->db, rows))
        if (!g_hash_table_contains(needed, db_text(rows, 0)))
            g_ptr_array_add(spare, g_strdup(db_text(rows, 0)));
    for (guint i = 0; i < spare->len; i++)
        db_run(store->db, "DELETE FROM assets WHERE id = ?", "t", spare->pdata[i]);
}
