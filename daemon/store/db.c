#include "db.h"
#include "paths.h"

#include <string.h>
#include <unistd.h>
#include <zstd.h>

#define MAX_DECOMPRESSED ((guint64)2 << 30)

static gboolean
note(Db *db, int status)
{
    int primary = status & 0xff;
    int cause = sqlite3_system_errno(db->handle);

    if (status == SQLITE_OK || status == SQLITE_ROW || status == SQLITE_DONE)
        return TRUE;
    /* Our statements are sound, so one that does not fit has met a damaged schema. */
    if (primary == SQLITE_CORRUPT || primary == SQLITE_NOTADB || primary == SQLITE_ERROR)
        db_damaged(db, sqlite3_errmsg(db->handle));
    else if (!db->fault)
        mw_error_set(&db->fault, primary == SQLITE_TOOBIG ? MW_ERROR_LIMIT : MW_ERROR_IO, "%s: %s",
                     db->path,
                     cause && (primary == SQLITE_IOERR || primary == SQLITE_CANTOPEN)
                         ? g_strerror(cause)
                         : sqlite3_errmsg(db->handle));
    return FALSE;
}

void
db_damaged(Db *db, const char *what)
{
    if (!db->fault)
        mw_error_set(&db->fault, MW_ERROR_DAMAGED, "%s is damaged: %s", db->path, what);
}

gboolean
db_check(Db *db, GError **error)
{
    if (!db->fault)
        return TRUE;
    g_propagate_error(error, g_steal_pointer(&db->fault));
    return FALSE;
}

static void
finalize(gpointer statement)
{
    sqlite3_finalize(statement);
}

static Db *
open_file(const char *path, gboolean read_only, gboolean has_journal, GError **error)
{
    static const int switches[][2] = {
        {SQLITE_DBCONFIG_DEFENSIVE, 1},
        {SQLITE_DBCONFIG_TRUSTED_SCHEMA, 0},
        {SQLITE_DBCONFIG_ENABLE_TRIGGER, 0},
        {SQLITE_DBCONFIG_ENABLE_VIEW, 0},
    };
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *escaped = g_uri_escape_string(path, "/", FALSE);

    if (access(path, R_OK) < 0) {
        mw_error_set_errno(error, path);
        return NULL;
    }

    g_autoptr(Db) db = g_new0(Db, 1);

    db->path = g_strdup(path);
    db->read_only = read_only || access(path, W_OK) < 0 || access(folder, W_OK) < 0;
    db->statements = g_hash_table_new_full(NULL, NULL, NULL, finalize);

    /* Otherwise even a reader would make a journal beside the file. */
    g_autofree char *uri =
        g_strconcat("file://", escaped, db->read_only && !has_journal ? "?immutable=1" : "", NULL);
    int mode = db->read_only ? SQLITE_OPEN_READONLY : SQLITE_OPEN_READWRITE;

    if (note(db, sqlite3_open_v2(uri, &db->handle, mode | SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX,
                                 NULL))) {
        sqlite3_busy_timeout(db->handle, DB_BUSY_MILLISECONDS);
        sqlite3_db_config(db->handle, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, has_journal, NULL);
        for (guint i = 0; i < G_N_ELEMENTS(switches); i++)
            sqlite3_db_config(db->handle, switches[i][0], switches[i][1], NULL);
    }
    return db_check(db, error) ? g_steal_pointer(&db) : NULL;
}

Db *
db_open(const char *path, gboolean read_only, GError **error)
{
    /* SQLite keeps the journal beside the file that a link leads to. */
    g_autofree char *real = mw_real_path(path);
    g_autofree char *journal = g_strconcat(real, "-wal", NULL);

    return open_file(path, read_only, g_file_test(journal, G_FILE_TEST_EXISTS), error);
}

Db *
db_open_without_journal(const char *path)
{
    return open_file(path, TRUE, FALSE, NULL);
}

void
db_trust(Db *db)
{
    sqlite3_db_config(db->handle, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 0, NULL);
}

void
db_close(Db *db)
{
    g_hash_table_unref(db->statements);
    sqlite3_close(db->handle);
    g_clear_error(&db->fault);
    g_free(db->path);
    g_free(db);
}

void
db_read_header(Db *db, guint8 header[DB_HEADER_BYTES])
{
    sqlite3_file *file = NULL;

    memset(header, 0, DB_HEADER_BYTES);
    sqlite3_file_control(db->handle, "main", SQLITE_FCNTL_FILE_POINTER, &file);
    if (file && file->pMethods)
        file->pMethods->xRead(file, header, DB_HEADER_BYTES, 0);
}

void
db_script(Db *db, const char *sql)
{
    if (!db->fault)
        note(db, sqlite3_exec(db->handle, sql, NULL, NULL, NULL));
}

static int
bind_bytes(Rows *rows, int place, GBytes *bytes)
{
    gsize size;
    const void *data = g_bytes_get_data(bytes, &size);

    return sqlite3_bind_blob64(rows, place, data ? data : "", size, SQLITE_STATIC);
}

static Rows *
prepare(Db *db, const char *sql, const char *types, va_list values)
{
    Rows *rows = g_hash_table_lookup(db->statements, sql);

    if (db->fault || (!rows && !note(db, sqlite3_prepare_v2(db->handle, sql, -1, &rows, NULL))))
        return NULL;
    if (!g_hash_table_contains(db->statements, sql))
        g_hash_table_insert(db->statements, (gpointer)sql, rows);
    for (int i = 0; types[i]; i++) {
        if (types[i] == 'i')
            note(db, sqlite3_bind_int64(rows, i + 1, va_arg(values, gint64)));
        else if (types[i] == 't')
            note(db, sqlite3_bind_text(rows, i + 1, va_arg(values, char *), -1, SQLITE_TRANSIENT));
        else
            note(db, bind_bytes(rows, i + 1, va_arg(values, GBytes *)));
    }
    return rows;
}

Rows *
db_query(Db *db, const char *sql, const char *types, ...)
{
    va_list values;

    va_start(values, types);
    Rows *rows = prepare(db, sql, types, values);
    va_end(values);

    return rows;
}

gboolean
db_step(Db *db, Rows *rows)
{
    int status = db->fault ? SQLITE_DONE : sqlite3_step(rows);

    return note(db, status) && status == SQLITE_ROW;
}

void
db_run(Db *db, const char *sql, const char *types, ...)
{
    va_list values;

    va_start(values, types);
    g_autoptr(Rows) rows = prepare(db, sql, types, values);
    va_end(values);

    db_step(db, rows);
}

void
db_fill_new_blob(Db *db, const char *table, const char *column, GBytes *bytes)
{
    gsize size;
    const void *data = g_bytes_get_data(bytes, &size);
    sqlite3_blob *blob = NULL;

    if (!db->fault && size &&
        note(db, sqlite3_blob_open(db->handle, "main", table, column,
                                   sqlite3_last_insert_rowid(db->handle), TRUE, &blob)))
        note(db, sqlite3_blob_write(blob, data, (int)size, 0));
    note(db, sqlite3_blob_close(blob));
}

gint64
db_number(Db *db, const char *sql, const char *types, ...)
{
    va_list values;

    va_start(values, types);
    g_autoptr(Rows) rows = prepare(db, sql, types, values);
    va_end(values);

    return db_step(db, rows) ? sqlite3_column_int64(rows, 0) : 0;
}

const char *
db_text(Rows *rows, int column)
{
    const char *text = (const char *)sqlite3_column_text(rows, column);

    return text ? text : "";
}

GBytes *
db_bytes(Rows *rows, int column)
{
    const void *data = sqlite3_column_blob(rows, column);

    return g_bytes_new(data, sqlite3_column_bytes(rows, column));
}

static void
free_compressor(gpointer context)
{
    ZSTD_freeCCtx(context);
}

GBytes *
db_compress(GBytes *bytes)
{
    static GPrivate compressor = G_PRIVATE_INIT(free_compressor);
    gsize room = ZSTD_compressBound(g_bytes_get_size(bytes));
    gpointer out = g_malloc(room);

    if (!g_private_get(&compressor)) {
        g_private_set(&compressor, ZSTD_createCCtx());
        ZSTD_CCtx_setParameter(g_private_get(&compressor), ZSTD_c_compressionLevel, 1);
        ZSTD_CCtx_setParameter(g_private_get(&compressor), ZSTD_c_checksumFlag, 1);
    }

    gsize size = ZSTD_compress2(g_private_get(&compressor), out, room,
                                g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));

    /* With that much room, only a lack of memory fails it. */
    if (ZSTD_isError(size))
        g_error("cannot compress: %s", ZSTD_getErrorName(size));
    return g_bytes_new_take(out, size);
}

guint64
db_decompressed_size(Rows *rows, int column)
{
    const void *data = sqlite3_column_blob(rows, column);
    guint64 size = ZSTD_getFrameContentSize(data, sqlite3_column_bytes(rows, column));

    return size < ZSTD_CONTENTSIZE_ERROR ? size : 0;
}

GBytes *
db_decompress(Db *db, Rows *rows, int column)
{
    const void *data = sqlite3_column_blob(rows, column);
    gsize length = sqlite3_column_bytes(rows, column);
    guint64 size = ZSTD_getFrameContentSize(data, length);
    g_autofree gpointer out = size < MAX_DECOMPRESSED ? g_try_malloc(size + 1) : NULL;

    if (out && ZSTD_decompress(out, size, data, length) == size)
        return g_bytes_new_take(g_steal_pointer(&out), size);
    db_damaged(db, "a part of its history cannot be read");
    return NULL;
}
