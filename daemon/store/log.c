/* The log of changes, which serves resuming and undo, and the keys that make a retry safe. */
#include "store.h"

/* However short the log is kept. */
#define KEYS_KEPT 100000

#define ENTRY_COLUMNS "revision, time, client, label, key, action, target"
/* A query whose rows entry_of() reads. A file of version 1 has no column `player`. */
#define SELECT_ENTRIES(store, rest)                                                                \
    ((store)->outdated ? "SELECT " ENTRY_COLUMNS ", 0, " rest                                      \
                       : "SELECT " ENTRY_COLUMNS ", player, " rest)
#define AFTER_ENTRY 8

MwDelta *
store_keep_change(Store *store)
{
    MwDelta *delta = mw_campaign_delta(store->campaign);

    mw_campaign_keep(store->campaign);
    store->campaign->revision++;
    return delta;
}

void
store_record(Store *store, Entry *entry, const MwDelta *delta)
{
    g_autoptr(GBytes) plain = mw_delta_encode(delta);
    g_autoptr(GBytes) bytes = db_compress(plain);
    g_autofree char *assets = store_list_assets(delta);

    entry->revision = store->campaign->revision;
    entry->time = g_get_real_time() / G_TIME_SPAN_SECOND;
    store->log_bytes += (gint64)g_bytes_get_size(bytes);
    store_save(store, delta);
    db_run(store->db, "INSERT INTO log VALUES (?, ?, ?, ?, ?, ?, ?, 0, ?, ?, ?, ?)", "iittttitbii",
           entry->revision, entry->time, entry->client, entry->label, entry->key, entry->action,
           entry->target, assets, bytes, (gint64)entry->player, store->players_revision);
    if (entry->target)
        db_run(store->db, "UPDATE log SET undone = 1 WHERE revision = ?", "i", entry->target);
}

/* Returns whether a change that goes has assets. A hundredth more goes than must, so that it is not
 * done at every commit. The latest change always stays. */
static gboolean
choose_oldest(Store *store, gint64 most, gint64 most_bytes)
{
    gint64 latest = store->campaign->revision;
    g_autoptr(Rows) rows = db_query(
        store->db, "SELECT revision, length(delta), assets IS NOT NULL FROM log ORDER BY 1", "");
    gboolean assets = FALSE;

    while (db_step(store->db, rows)) {
        store->oldest = sqlite3_column_int64(rows, 0);
        if (store->oldest == latest || (latest - store->oldest < most - most / 100 &&
                                        store->log_bytes <= most_bytes - most_bytes / 100))
            break;
        store->log_bytes -= sqlite3_column_int64(rows, 1);
        assets |= sqlite3_column_int(rows, 2);
    }
    return assets;
}

void
store_compact(Store *store, gint64 most)
{
    gint64 most_bytes = (gint64)MAX_LOG_MEGABYTES << 20;

    if (store->campaign->revision - store->oldest < most && store->log_bytes <= most_bytes)
        return;

    gboolean assets = choose_oldest(store, most, most_bytes);

    db_run(store->db, "DELETE FROM log WHERE revision < ?", "i", store->oldest);
    if (assets)
        store_sweep_assets(store);
}

static Entry
entry_of(Rows *rows)
{
    return (Entry){
        .revision = sqlite3_column_int64(rows, 0),
        .time = sqlite3_column_int64(rows, 1),
        .client = db_text(rows, 2),
        .label = db_text(rows, 3),
        .key = (const char *)sqlite3_column_text(rows, 4),
        .action = db_text(rows, 5),
        .target = sqlite3_column_int64(rows, 6),
        .player = sqlite3_column_int(rows, 7),
    };
}

MwDelta *
store_read_delta(Store *store, Rows *rows, int column)
{
    g_autoptr(GError) cause = NULL;
    g_autoptr(GBytes) bytes = db_decompress(store->db, rows, column);
    MwDelta *delta = bytes ? mw_delta_decode(store->campaign, bytes, &cause) : NULL;

    if (cause)
        db_damaged(store->db, cause->message);
    if (delta)
        store_add_projections_to_delta(store, delta);
    return delta;
}

void
store_replay(Store *store, gint64 since, EntryFunc func, gpointer user)
{
    g_autoptr(Rows) rows =
        db_query(store->db, SELECT_ENTRIES(store, "delta FROM log WHERE revision > ? ORDER BY 1"),
                 "i", since);

    for (gboolean more = TRUE; more && db_step(store->db, rows);) {
        g_autoptr(MwDelta) delta = store_read_delta(store, rows, AFTER_ENTRY);
        Entry entry = entry_of(rows);

        more = delta && func(&entry, delta, user);
    }
}

static void
append_text(GString *out, const char *name, const char *text)
{
    if (!text)
        return;
    g_string_append_printf(out, ",\"%s\":", name);
    mw_json_append_string(out, text);
}

void
entry_describe(const Entry *entry, GString *out)
{
    g_string_append_printf(out, ",\"time\":%" G_GINT64_FORMAT, entry->time);
    append_text(out, "client", entry->client);
    append_text(out, "action", entry->action);
    append_text(out, "label", entry->label);
    append_text(out, "key", entry->key);
    if (entry->target)
        g_string_append_printf(out, ",\"target\":%" G_GINT64_FORMAT, entry->target);
    if (entry->player)
        g_string_append(out, ",\"player\":true");
}

void
store_describe_log(Store *store, gint64 before, gint64 count, GString *out)
{
    g_autoptr(Rows) rows = db_query(
        store->db,
        SELECT_ENTRIES(store, "undone FROM log WHERE revision < ? ORDER BY 1 DESC LIMIT ?"), "ii",
        before, count);

    for (const char *comma = ""; db_step(store->db, rows); comma = ",") {
        Entry entry = entry_of(rows);

        g_string_append_printf(out, "%s{\"revision\":%" G_GINT64_FORMAT, comma, entry.revision);
        entry_describe(&entry, out);
        g_string_append_printf(out, ",\"undone\":%s}",
                               sqlite3_column_int(rows, AFTER_ENTRY) ? "true" : "false");
    }
}

char *
store_recall(Store *store, const char *key)
{
    g_autoptr(Rows) rows = db_query(store->db, "SELECT result FROM keys WHERE key = ?", "t", key);

    return db_step(store->db, rows) ? g_strdup(db_text(rows, 0)) : NULL;
}

void
store_remember(Store *store, const char *key, const char *result)
{
    gint64 revision = store->campaign->revision;

    db_run(store->db, "INSERT INTO keys VALUES (?, ?, ?)", "itt", revision, key, result);
    db_run(store->db, "DELETE FROM keys WHERE revision <= ?", "i", revision - KEYS_KEPT);
}
