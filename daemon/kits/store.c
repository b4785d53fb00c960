/* The file is opened for each request, and has a rollback journal. So between requests it is whole
 * by itself, and may be copied, replaced or shared with another daemon. */
#include "store.h"

#include <mapwright/text.h>

#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#define FILE_NAME "kits.sqlite"
#define FORMAT_VERSION 1
/* "MwKt" */
#define APPLICATION_ID 1299663732
#define ID_PREFIX "kit-"
#define MAX_KEY_BYTES 200
#define KEPT_KEYS 10000

static const char schema[] =
    "CREATE TABLE kits (id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT, revision INTEGER,"
    " time INTEGER, sheets INTEGER, deleted INTEGER NOT NULL DEFAULT 0, content TEXT);"
    "CREATE TABLE pictures (hash TEXT PRIMARY KEY, bytes BLOB NOT NULL);"
    "CREATE TABLE log (kit INTEGER, revision INTEGER, client TEXT, action TEXT, run TEXT,"
    " reverted_by INTEGER, weight INTEGER, inverse TEXT, PRIMARY KEY (kit, revision));"
    "CREATE TABLE keys (id INTEGER PRIMARY KEY, method TEXT, kit TEXT, key TEXT, result TEXT,"
    " UNIQUE (method, kit, key));"
    "PRAGMA application_id = " G_STRINGIFY(APPLICATION_ID) ";"
                                                           "PRAGMA user_version = " G_STRINGIFY(
                                                               FORMAT_VERSION) ";";

/* Returns a new connection in a transaction, or NULL. */
static Db *
begin(GError **error)
{
    g_autofree char *folder = mw_data_folder("");
    g_autofree char *path = mw_data_folder(FILE_NAME);
    int fd = g_mkdir_with_parents(folder, 0700) == 0
                 ? open(path, O_RDONLY | O_CREAT | O_NONBLOCK | O_CLOEXEC, 0600)
                 : -1;

    if (fd < 0) {
        mw_error_set_errno(error, path);
        return NULL;
    }
    close(fd);

    g_autoptr(Db) db = db_open(path, FALSE, error);

    if (!db)
        return NULL;
    db_script(db, "PRAGMA synchronous = EXTRA");
    db_script(db, db->read_only ? "BEGIN" : "BEGIN IMMEDIATE");
    if (db_number(db, "SELECT count(*) FROM sqlite_master", "") == 0)
        db_script(db, schema);
    if (db_number(db, "PRAGMA application_id", "") != APPLICATION_ID)
        db_damaged(db, "it is not a file of kits");
    if (db_number(db, "PRAGMA user_version", "") > FORMAT_VERSION)
        return mw_fail_null(error, MW_ERROR_UNSUPPORTED, "%s was written by a newer Mapwright",
                            path);
    return db_check(db, error) ? g_steal_pointer(&db) : NULL;
}

/* Returns the id of the kit with this id or, failing that, of the only one with this name; or 0. */
static gint64
find(Db *db, const char *word, gboolean deleted, GError **error)
{
    gint64 id = db_number(db, "SELECT id FROM kits WHERE '" ID_PREFIX "' || id = ?", "t", word);
    g_autoptr(Rows) named =
        id ? NULL
           : db_query(db, "SELECT id FROM kits WHERE name = ? ORDER BY (deleted > 0) <> ?", "ti",
                      word, (gint64)deleted);

    if (named && db_step(db, named))
        id = sqlite3_column_int64(named, 0);
    if (named && db_number(db, "SELECT count(*) FROM kits WHERE name = ? AND (deleted > 0) = ?",
                           "ti", word, (gint64)deleted) > 1)
        return mw_fail(error, MW_ERROR_INVALID_PARAMS,
                       "several kits are called \"%.200s\"; give the id of one", word);
    if (!id)
        mw_error_set(error, MW_ERROR_NOT_FOUND, "there is no kit \"%.200s\"", word);
    return id;
}

gboolean
kit_load(KitTransaction *tx, gboolean deleted, GError **error)
{
    tx->id = find(tx->db, mw_json_peek_string(tx->params, "kit"), deleted, error);
    if (!tx->id)
        return FALSE;

    g_autoptr(Rows) rows = db_query(
        tx->db, "SELECT name, revision, deleted, content FROM kits WHERE id = ?", "i", tx->id);

    if (!db_step(tx->db, rows))
        return FALSE;
    if ((sqlite3_column_int64(rows, 2) > 0) != deleted)
        return mw_fail(error, deleted ? MW_ERROR_CONFLICT : MW_ERROR_NOT_FOUND, "the kit \"%s\" %s",
                       db_text(rows, 0), deleted ? "is not deleted" : "was deleted");
    tx->revision = sqlite3_column_int64(rows, 1);
    tx->content = mw_json_parse_own(db_text(rows, 3), strlen(db_text(rows, 3)), NULL);
    if (!kit_sheets(tx->content) || !mw_json_peek_object(tx->content, "pictures")) {
        db_damaged(tx->db, "a kit cannot be read");
        return FALSE;
    }
    return mw_json_peek_int(tx->params, "ifRevision", tx->revision) == tx->revision ||
           mw_fail(error, MW_ERROR_CONFLICT, "the kit is at revision %" G_GINT64_FORMAT,
                   tx->revision);
}

gboolean
kit_save(KitTransaction *tx, GError **error)
{
    if (!kit_content_check(tx->content, error) || !kit_pictures_check(tx, error))
        return FALSE;

    g_autofree char *text = mw_json_object_text(tx->content);

    db_run(tx->db,
           "UPDATE kits SET name = ?, revision = ?, time = ?, sheets = ?, content = ? WHERE id = ?",
           "tiiiti", mw_json_peek_string(tx->content, "name"), ++tx->revision,
           g_get_real_time() / G_USEC_PER_SEC, (gint64)mw_json_length(kit_sheets(tx->content)),
           text, tx->id);
    tx->changed = TRUE;
    return TRUE;
}

void
kit_describe(Rows *rows, JsonObject *entry)
{
    g_autofree char *id = g_strconcat(ID_PREFIX, db_text(rows, 0), NULL);

    json_object_set_string_member(entry, "kit", id);
    json_object_set_string_member(entry, "name", db_text(rows, 1));
    json_object_set_int_member(entry, "revision", sqlite3_column_int64(rows, 2));
    json_object_set_int_member(entry, "time", sqlite3_column_int64(rows, 3));
    json_object_set_int_member(entry, "sheets", sqlite3_column_int64(rows, 4));
    json_object_set_boolean_member(entry, "deleted", sqlite3_column_int64(rows, 5) > 0);
}

static void
summarize(KitTransaction *tx, JsonObject *entry)
{
    g_autoptr(Rows) rows =
        db_query(tx->db, "SELECT " KIT_SUMMARY " FROM kits WHERE id = ?", "i", tx->id);

    if (db_step(tx->db, rows))
        kit_describe(rows, entry);
}

void
kit_report(KitTransaction *tx)
{
    summarize(tx, tx->result);
    json_object_set_boolean_member(tx->result, "canUndo", kit_next_undo(tx) > 0);
    json_object_set_boolean_member(tx->result, "canRedo", kit_next_redo(tx) > 0);
}

/* Returns the new JSON of the work's result, or of the one that its key had before; or NULL. */
static char *
run_once(KitTransaction *tx, KitWork work, const char *method, GError **error)
{
    const char *key = mw_json_peek_string(tx->params, "key");
    const char *named = mw_json_peek_string(tx->params, "kit");
    const char *kit = named ? named : "";

    if (key && strlen(key) > MAX_KEY_BYTES)
        return mw_fail_null(error, MW_ERROR_LIMIT, "key is over %d bytes", MAX_KEY_BYTES);

    g_autoptr(Rows) earlier =
        db_query(tx->db, "SELECT result FROM keys WHERE method = ? AND kit = ? AND key = ?", "ttt",
                 method, kit, key);

    if (db_step(tx->db, earlier))
        return g_strdup(db_text(earlier, 0));
    if (!work(tx, error))
        return NULL;

    char *result = mw_json_object_text(tx->result);

    if (!key)
        return result;
    db_run(tx->db, "INSERT INTO keys (method, kit, key, result) VALUES (?, ?, ?, ?)", "tttt",
           method, kit, key, result);
    /* The key that made a kit stays, since a browser may offer its old work again much later. */
    db_run(tx->db, "DELETE FROM keys WHERE id = last_insert_rowid() - ? AND kit <> ''", "i",
           (gint64)KEPT_KEYS);
    return result;
}

static void
transaction_clear(KitTransaction *tx)
{
    /* Closing rolls back what was not committed. */
    g_clear_pointer(&tx->db, db_close);
    g_clear_pointer(&tx->params, json_object_unref);
    g_clear_pointer(&tx->result, json_object_unref);
    g_clear_pointer(&tx->content, json_object_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(KitTransaction, transaction_clear)

char *
kit_store_run(KitWork work, const char *method, const char *client, const char *params,
              char **notice, GError **error)
{
    g_auto(KitTransaction) tx = {.client = client, .result = json_object_new()};
    g_autoptr(JsonObject) summary = json_object_new();
    g_autoptr(GError) refusal = NULL;

    tx.params = mw_json_parse_own(params, strlen(params), error);
    tx.db = tx.params ? begin(error) : NULL;
    if (!tx.db)
        return NULL;

    g_autofree char *result = run_once(&tx, work, method, &refusal);

    if (result) {
        summarize(&tx, summary);
        db_script(tx.db, "COMMIT");
    }
    /* A fault of the file is the cause of whatever else went wrong. */
    if (!db_check(tx.db, error))
        return NULL;
    if (refusal)
        g_propagate_error(error, g_steal_pointer(&refusal));
    else if (tx.changed)
        *notice = mw_json_object_text(summary);
    return g_steal_pointer(&result);
}

gint64
kit_next_undo(KitTransaction *tx)
{
    return db_number(tx->db,
                     "SELECT revision FROM log WHERE kit = ? AND client = ? AND action <> 'undo'"
                     " AND reverted_by IS NULL ORDER BY revision DESC LIMIT 1",
                     "it", tx->id, tx->client);
}

/* A new edit ends what could be redone. */
gint64
kit_next_redo(KitTransaction *tx)
{
    return db_number(tx->db,
                     "SELECT revision * (action = 'undo') FROM log WHERE kit = ? AND client = ? AND"
                     " (action = 'edit' OR action = 'undo' AND reverted_by IS NULL)"
                     " ORDER BY revision DESC LIMIT 1",
                     "it", tx->id, tx->client);
}
