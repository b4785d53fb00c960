/* An SQLite connection. Its first fault sticks: later calls do nothing, and one check at the end
 * does. */
#pragma once

#include <mapwright/error.h>

#include <sqlite3.h>

#define DB_HEADER_BYTES 100
#define DB_BUSY_MILLISECONDS 5000

typedef struct {
    sqlite3 *handle;
    char *path;
    gboolean read_only;
    /* By the address of their text, which must be static. */
    GHashTable *statements;
    GError *fault;
} Db;

/* Returns a new connection to a file that exists, or NULL. One that cannot be written is opened for
 * reading. Until db_trust(), nothing that the connection does by itself changes the file. */
Db *db_open(const char *path, gboolean read_only, GError **error);
void db_trust(Db *db);

/* Returns a new connection that reads the file as a plain copy of it would be, or NULL. */
Db *db_open_without_journal(const char *path);

void db_close(Db *db);

/* Returns TRUE if there has been no fault; otherwise hands it over, and starts afresh. */
gboolean db_check(Db *db, GError **error);

/* Records a fault of kind MW_ERROR_DAMAGED. */
void db_damaged(Db *db, const char *what);

/* Reads the start of the file, or zeroes. Opening and closing it for that would give up the locks
 * that this process has on it. */
void db_read_header(Db *db, guint8 header[DB_HEADER_BYTES]);

/* Runs statements that take no values. */
void db_script(Db *db, const char *sql);

/* `types` has a letter for each value: i for a gint64, t for a string or NULL, b for GBytes. */
void db_run(Db *db, const char *sql, const char *types, ...);

/* Writes the blob, which has that size, of the row that has just been inserted. */
void db_fill_new_blob(Db *db, const char *table, const char *column, GBytes *bytes);

/* Returns the first column of the first row; 0 if there is none. */
gint64 db_number(Db *db, const char *sql, const char *types, ...);

typedef sqlite3_stmt Rows;

/* Returns rows to step through and then to reset, as g_autoptr() does; NULL after a fault. */
Rows *db_query(Db *db, const char *sql, const char *types, ...);
gboolean db_step(Db *db, Rows *rows);

/* Returns a column's text, valid until the next step; "" for NULL. */
const char *db_text(Rows *rows, int column);

/* Returns a column's new bytes. */
GBytes *db_bytes(Rows *rows, int column);

/* Returns new compressed bytes with a checksum, and the new contents of such a column or NULL. */
GBytes *db_compress(GBytes *bytes);
GBytes *db_decompress(Db *db, Rows *rows, int column);

/* Returns the size that such a column claims for its contents; 0 if it is damaged. */
guint64 db_decompressed_size(Rows *rows, int column);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Db, db_close)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Rows, sqlite3_reset)
