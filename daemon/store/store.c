#include "store.h"
#include "campaign/play/play.h"

/* "MpWr" */
#define APPLICATION_ID 1299208050

/* What a backup's log and checkpoints may unpack to: the first, and the second times its size. */
#define FREE_HISTORY_MEGABYTES 256
#define MAX_HISTORY_RATIO 100

/* Entry N takes a file from format version N to N + 1. Released entries never change. */
/* clang-format off */
static const char *const migrations[] = {
    "PRAGMA application_id = " G_STRINGIFY(APPLICATION_ID) ";"
    "CREATE TABLE symbols (number INTEGER PRIMARY KEY, name TEXT NOT NULL, sum INTEGER NOT NULL);"
    "CREATE TABLE records (kind TEXT, scope TEXT, name TEXT, value TEXT NOT NULL,"
    " sum INTEGER NOT NULL, PRIMARY KEY (kind, scope, name)) WITHOUT ROWID;"
    "CREATE TABLE chunks (kind TEXT, scope TEXT, name TEXT, x INTEGER, y INTEGER,"
    " sum INTEGER NOT NULL, cells BLOB NOT NULL, PRIMARY KEY (kind, scope, name, y, x));"
    "CREATE TABLE assets (id TEXT PRIMARY KEY, bytes BLOB NOT NULL);"
    "CREATE TABLE log (revision INTEGER PRIMARY KEY, time INTEGER NOT NULL, client TEXT NOT NULL,"
    " label TEXT NOT NULL, key TEXT, action TEXT NOT NULL, target INTEGER NOT NULL,"
    " undone INTEGER NOT NULL, assets TEXT, delta BLOB NOT NULL);"
    "CREATE INDEX log_assets ON log (revision) WHERE assets IS NOT NULL;"
    "CREATE TABLE keys (revision INTEGER PRIMARY KEY, key TEXT UNIQUE, result TEXT NOT NULL);"
    "CREATE TABLE checkpoints (name TEXT PRIMARY KEY, revision INTEGER NOT NULL,"
    " time INTEGER NOT NULL, assets TEXT, parcel BLOB NOT NULL);",

    /* From here on, records and the log may also hold features, stories and traits. */
    "CREATE TABLE exports (node TEXT NOT NULL, details TEXT NOT NULL, sum TEXT NOT NULL,"
    " features BLOB NOT NULL, UNIQUE (node, details, sum));"
    "ALTER TABLE log ADD COLUMN player INTEGER NOT NULL DEFAULT 0;"
    "ALTER TABLE log ADD COLUMN players_revision INTEGER;",
};
/* clang-format on */

#define VERSION ((gint64)G_N_ELEMENTS(migrations))

static gint64
read_version(Db *db)
{
    return db_number(db, "PRAGMA user_version", "");
}

Db *
store_connect(const char *path, gboolean read_only, GError **error)
{
    g_autoptr(Db) db = store_wait_for_file(path, error) ? db_open(path, read_only, error) : NULL;

    if (!db)
        return NULL;

    gint64 application = db_number(db, "PRAGMA application_id", "");
    gint64 version = read_version(db);

    if (sqlite3_errcode(db->handle) == SQLITE_NOTADB ||
        (!db->fault && (application != APPLICATION_ID || version < 1)))
        return mw_fail_null(error, MW_ERROR_DAMAGED, "%s is damaged, or not a Mapwright campaign",
                            path);
    if (!db_check(db, error))
        return NULL;
    if (version > VERSION)
        return mw_fail_null(error, MW_ERROR_UNSUPPORTED,
                            "%s is from a newer Mapwright: its format is version %" G_GINT64_FORMAT
                            ", and this one reads up to %" G_GINT64_FORMAT,
                            path, version, VERSION);
    return g_steal_pointer(&db);
}

static void
check_pages(Db *db)
{
    g_autoptr(Rows) rows = db_query(db, "PRAGMA quick_check(1)", "");

    if (db_step(db, rows) && !g_str_equal(db_text(rows, 0), "ok"))
        db_damaged(db, "its pages do not fit together");
}

/* Within a transaction, so that a crash leaves the file at its old version. */
static void
migrate(Db *db)
{
    for (gint64 version = read_version(db); version < VERSION; version++) {
        g_autofree char *script = g_strdup_printf("%s PRAGMA user_version = %" G_GINT64_FORMAT,
                                                  migrations[version], version + 1);

        db_script(db, script);
    }
}

Store *
store_open(const char *path, GError **error)
{
    g_autoptr(Store) store = g_new0(Store, 1);

    store->db = store_connect(path, FALSE, error);
    if (!store->db || !store_watch_file(store, path, error))
        return NULL;
    check_pages(store->db);
    /* The campaign is in memory, so a larger cache would only fill with history. A commit may still
     * gather 16 MiB before it writes any. */
    db_script(store->db,
              "PRAGMA synchronous = FULL; PRAGMA cache_size = -128; PRAGMA cache_spill = 4000");
    /* An older file reads as it is. If the disk is full, its first change migrates it instead. */
    store->outdated = read_version(store->db) < VERSION;
    if (!store_load(store, error))
        return NULL;
    if (store->outdated && !store->db->read_only) {
        store_begin(store);
        store_try_commit(store);
        store->file->edited = FALSE;
    }
    db_trust(store->db);
    if (!store->db->read_only)
        db_script(store->db, "PRAGMA journal_mode = WAL; PRAGMA journal_size_limit = 25165824");
    store_note_file(store);
    /* A daemon that was killed has left changes in the journal alone. */
    if (!store->db->read_only && store->file->revision < store->campaign->revision &&
        store_fold_journal(store, FALSE))
        store_note_file(store);
    return db_check(store->db, error) ? g_steal_pointer(&store) : NULL;
}

gboolean
store_check_history(Store *store, GError **error)
{
    Db *db = store->db;
    g_autoptr(Rows) blobs =
        db_query(db,
                 "SELECT delta FROM log UNION ALL SELECT parcel FROM checkpoints"
                 " UNION ALL SELECT features FROM exports",
                 "");
    g_autoptr(Rows) assets = db_query(db, "SELECT id FROM assets", "");
    guint64 file_bytes =
        db_number(db, "PRAGMA page_count", "") * db_number(db, "PRAGMA page_size", "");
    guint64 room = ((guint64)FREE_HISTORY_MEGABYTES << 20) + MAX_HISTORY_RATIO * file_bytes;

    while (db_step(db, blobs)) {
        if (db_decompressed_size(blobs, 0) > room)
            return mw_fail(
                error, MW_ERROR_LIMIT,
                "%s: its history unpacks to more than %d MiB and %d times the file's size",
                db->path, FREE_HISTORY_MEGABYTES, MAX_HISTORY_RATIO);
        room -= db_decompressed_size(blobs, 0);
        g_bytes_unref(db_decompress(db, blobs, 0));
    }
    while (db_step(db, assets)) {
        g_autoptr(GBytes) bytes = store_read_asset(store, db_text(assets, 0), error);

        if (!bytes)
            return FALSE;
    }
    return db_check(db, error);
}

void
store_close(Store *store)
{
    g_clear_pointer(&store->campaign, mw_campaign_free);
    g_clear_pointer(&store->db, db_close);
    store_unwatch_file(store);
    g_free(store);
}

static void
fill(Store *store, const MwBundle *contents, const char *name)
{
    const MwCampaign *source = contents->campaign;
    g_autoptr(MwDelta) all = mw_campaign_snapshot(source);

    /* Its ids are among them, and must never be made again. */
    for (guint i = 1; i < source->symbols->len; i++)
        mw_campaign_symbol(store->campaign, source->symbols->pdata[i]);
    mw_campaign_write(store->campaign, all, source);
    mw_campaign_put_member(store->campaign, MW_KEY(CAMPAIGN, "", ""), "name", mw_json_string(name));
    mw_campaign_find_sight(store->campaign);
    store_add_assets(store, contents->assets);
}

gboolean
store_create(const char *path, const char *name, const MwBundle *contents, GError **error)
{
    g_autoptr(Store) store = g_new0(Store, 1);
    Entry entry = {.client = "", .label = "create the campaign", .action = "create"};

    store->campaign = mw_campaign_new();
    store->saved_symbols = 1;
    if (!mw_campaign_begin(store->campaign, name, error) ||
        !(store->db = db_open(path, FALSE, error)))
        return FALSE;
    store->outdated = TRUE;
    store_begin(store);
    if (contents)
        fill(store, contents, name);

    g_autoptr(MwDelta) delta = store_keep_change(store);

    store->players_revision = 1;
    store_record(store, &entry, delta);
    return store_commit(store, error);
}

void
store_begin(Store *store)
{
    db_run(store->db, "BEGIN IMMEDIATE", "");
    if (store->outdated)
        migrate(store->db);
}

static gboolean
commit(Store *store, GError **error)
{
    db_run(store->db, "COMMIT", "");
    if (db_check(store->db, error)) {
        store->outdated = FALSE;
        return TRUE;
    }
    /* SQLite may have rolled back already. */
    sqlite3_exec(store->db->handle, "ROLLBACK", NULL, NULL, NULL);
    return FALSE;
}

void
store_try_commit(Store *store)
{
    g_autoptr(GError) ignored = NULL;

    commit(store, &ignored);
}

gboolean
store_commit(Store *store, GError **error)
{
    if (commit(store, error))
        return TRUE;
    /* What the file holds is read again. */
    g_clear_pointer(&store->campaign, mw_campaign_free);
    return FALSE;
}
