/* The campaign as it stands: its symbols, its records, and its planes in chunks. Each row has a
 * checksum, since SQLite notices damage only to its own structures. */
#include "campaign/play/play.h"
#include "store.h"

#include <string.h>
#include <zlib.h>

#define SIDE 16

typedef struct {
    /* Little-endian. */
    guint32 cells[SIDE * SIDE];
} Chunk;

static gint64
sum_text(gint64 sum, const char *text)
{
    return (gint64)crc32_z(sum, (const Bytef *)text, strlen(text) + 1);
}

static gint64
sum_key(MwKey key)
{
    return sum_text(sum_text(sum_text(0, mw_tables[key.table].name), key.scope), key.name);
}

static gint64
sum_chunk(MwKey key, MwPoint at, const Chunk *chunk)
{
    const gint32 place[] = {GINT32_TO_LE(at.x), GINT32_TO_LE(at.y)};

    return (gint64)crc32_z(crc32_z(sum_key(key), (const Bytef *)place, sizeof place),
                           (const Bytef *)chunk, sizeof *chunk);
}

static void
save_record(Db *db, MwKey key, JsonObject *record)
{
    const char *kind = mw_tables[key.table].name;
    g_autofree char *text = record ? mw_json_object_text(record) : NULL;

    if (text)
        db_run(db, "REPLACE INTO records VALUES (?, ?, ?, ?, ?)", "tttti", kind, key.scope,
               key.name, text, sum_text(sum_key(key), text));
    else
        db_run(db, "DELETE FROM records WHERE kind = ? AND scope = ? AND name = ?", "ttt", kind,
               key.scope, key.name);
}

static void
save_chunk(Db *db, const MwSlot *plane, MwPoint at)
{
    MwKey key = plane->key;
    const char *kind = mw_tables[key.table].name;
    guint32 any = 0;
    Chunk chunk;

    for (int y = 0; y < SIDE; y++)
        mw_grid_read_row(plane->cells, at.x, at.y + y, SIDE, chunk.cells + y * SIDE);
    for (int i = 0; i < SIDE * SIDE; i++) {
        chunk.cells[i] = GUINT32_TO_LE(chunk.cells[i]);
        any |= chunk.cells[i];
    }

    g_autoptr(GBytes) bytes = g_bytes_new_static(&chunk, sizeof chunk);

    if (any)
        db_run(db,
               "INSERT INTO chunks VALUES (?, ?, ?, ?, ?, ?, ?)"
               " ON CONFLICT DO UPDATE SET sum = excluded.sum, cells = excluded.cells",
               "tttiiib", kind, key.scope, key.name, (gint64)at.x, (gint64)at.y,
               sum_chunk(key, at, &chunk), bytes);
    else
        db_run(db,
               "DELETE FROM chunks WHERE kind = ? AND scope = ? AND name = ? AND x = ? AND y = ?",
               "tttii", kind, key.scope, key.name, (gint64)at.x, (gint64)at.y);
}

static void
save_plane(Store *store, const MwChange *change)
{
    const MwSlot *plane = mw_campaign_plane(store->campaign, change->key);
    g_autoptr(MwGrid) chunks = mw_grid_new();

    for (guint i = 0; i < change->cell_runs->len; i++) {
        MwCellRun each = g_array_index(change->cell_runs, MwCellRun, i);

        for (int x = each.at.x & -SIDE;
             each.before != each.after && x < each.at.x + (int)each.length; x += SIDE)
            mw_grid_set(chunks, x / SIDE, (each.at.y & -SIDE) / SIDE, 1);
    }

    g_auto(MwGridIter) it = mw_grid_iter(chunks);

    while (mw_grid_next(&it))
        save_chunk(store->db, plane, (MwPoint){it.x * SIDE, it.y * SIDE});
}

void
store_save(Store *store, const MwDelta *delta)
{
    for (; store->saved_symbols < store->campaign->symbols->len; store->saved_symbols++) {
        const char *name = mw_campaign_name(store->campaign, store->saved_symbols);

        db_run(store->db, "INSERT INTO symbols VALUES (?, ?, ?)", "iti",
               (gint64)store->saved_symbols, name, sum_text(0, name));
    }
    for (guint i = 0; i < delta->len; i++) {
        const MwChange *change = delta->pdata[i];

        if (change->key.table == MW_TABLE_SIGHT)
            continue;
        if (change->cell_runs)
            save_plane(store, change);
        else
            save_record(store->db, change->key, change->after);
    }
}

static void
load_symbols(Db *db, MwCampaign *campaign)
{
    g_autoptr(Rows) rows = db_query(db, "SELECT number, name, sum FROM symbols ORDER BY 1", "");

    while (db_step(db, rows))
        if (sum_text(0, db_text(rows, 1)) != sqlite3_column_int64(rows, 2) ||
            mw_campaign_symbol(campaign, db_text(rows, 1)) != sqlite3_column_int64(rows, 0))
            db_damaged(db, "a name does not match its checksum");
}

static MwKey
key_of(Rows *rows)
{
    return (MwKey){mw_table_find(db_text(rows, 0)), db_text(rows, 1), db_text(rows, 2)};
}

static void
load_records(Db *db, MwCampaign *campaign)
{
    g_autoptr(Rows) rows = db_query(db, "SELECT kind, scope, name, value, sum FROM records", "");

    while (db_step(db, rows)) {
        g_autoptr(GError) cause = NULL;
        MwKey key = key_of(rows);

        if (MW_TABLE_IS_PLANE(key.table) ||
            sum_text(sum_key(key), db_text(rows, 3)) != sqlite3_column_int64(rows, 4))
            db_damaged(db, "a record does not match its checksum");
        else
            mw_campaign_put(campaign, key, mw_record_parse(key, db_text(rows, 3), &cause));
        if (cause)
            db_damaged(db, cause->message);
    }
    mw_campaign_keep(campaign);
}

static gboolean
load_chunk(MwCampaign *campaign, Rows *rows)
{
    MwKey key = key_of(rows);
    MwPoint at = {sqlite3_column_int(rows, 3), sqlite3_column_int(rows, 4)};
    const void *cells = sqlite3_column_blob(rows, 6);
    Chunk chunk;

    if (!MW_TABLE_IS_PLANE(key.table) || key.table == MW_TABLES ||
        sqlite3_column_bytes(rows, 6) != sizeof chunk ||
        MAX(ABS((gint64)at.x), ABS((gint64)at.y)) > MW_MAX_COORDINATE)
        return FALSE;
    memcpy(&chunk, cells, sizeof chunk);

    MwGrid *grid = mw_campaign_plane(campaign, key)->cells;

    for (int i = 0; i < SIDE * SIDE; i++) {
        MwCell cell = GUINT32_FROM_LE(chunk.cells[i]);

        if (!mw_campaign_knows(campaign, key.table, cell))
            return FALSE;
        if (cell)
            mw_grid_set(grid, at.x + i % SIDE, at.y + i / SIDE, cell);
    }
    return sum_chunk(key, at, &chunk) == sqlite3_column_int64(rows, 5);
}

static void
load_chunks(Db *db, MwCampaign *campaign)
{
    g_autoptr(Rows) rows =
        db_query(db, "SELECT kind, scope, name, x, y, sum, cells FROM chunks", "");

    while (db_step(db, rows))
        if (!load_chunk(campaign, rows))
            db_damaged(db, "some cells do not match their checksum");
}

static gboolean
is_consistent(const MwCampaign *campaign)
{
    g_autoptr(GPtrArray) all = mw_campaign_list(campaign, MW_TABLE_NODES, NULL);

    for (guint i = 0; i < all->len; i++)
        if (mw_campaign_depth(campaign, ((MwSlot *)all->pdata[i])->key.scope) == MW_MAX_NESTING)
            return FALSE;
    return campaign->revision > 0 &&
           mw_json_member(mw_campaign_get(campaign, MW_KEY(CAMPAIGN, "", "")), "name");
}

/* In version 1 players had the GM's revision, and were shown other things at it. One more makes
 * those who resume from it start afresh. */
static gint64
read_players_revision(Store *store)
{
    return db_number(store->db,
                     store->outdated ? "SELECT max(revision) + 1 FROM log"
                                     : "SELECT coalesce(players_revision, revision + 1) FROM log"
                                       " ORDER BY revision DESC LIMIT 1",
                     "");
}

gboolean
store_load(Store *store, GError **error)
{
    g_autoptr(MwCampaign) campaign = mw_campaign_new();
    Db *db = store->db;

    load_symbols(db, campaign);
    load_records(db, campaign);
    store_add_projections(store, campaign);
    load_chunks(db, campaign);
    campaign->revision = db_number(db, "SELECT max(revision) FROM log", "");
    store->players_revision = read_players_revision(store);
    store->oldest = db_number(db, "SELECT min(revision) FROM log", "");
    store->log_bytes = db_number(db, "SELECT sum(length(delta)) FROM log", "");
    store->saved_symbols = campaign->symbols->len;
    if (!is_consistent(campaign))
        db_damaged(db, "its records do not fit together");
    if (!db_check(db, error))
        return FALSE;
    mw_campaign_find_sight(campaign);
    mw_campaign_keep(campaign);
    store->campaign = g_steal_pointer(&campaign);
    return TRUE;
}
