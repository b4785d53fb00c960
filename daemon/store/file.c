/* Keeps a store's file whole without its journal, and notices what others do to it. */
#include "paths.h"
#include "store.h"

#include <fcntl.h>
#include <string.h>
#include <unistd.h>

/* Of 4 KiB. */
#define MAX_JOURNAL_PAGES 4000
#define RESERVED_BYTES (64 << 10)
#define MAX_JOURNAL_AGE (10 * G_TIME_SPAN_SECOND)
#define QUIET_TIME G_TIME_SPAN_SECOND
#define CLOSING_PATIENCE (10 * G_TIME_SPAN_SECOND)
/* In SQLite's header, this byte is 2 for a file that has a write-ahead log. */
#define WRITE_VERSION_AT 18

/* Of StoreFile: all that are open, in any thread. */
static GList *watched;
static GMutex watched_lock;
static GCond unwatched;

/* In place of SQLite's own, which would fold the journal in before the commit is answered. */
static int
on_commit(void *user, sqlite3 *handle, const char *name, int pages)
{
    StoreFile *file = user;

    file->edited = TRUE;
    file->journal_pages = pages;
    file->last_commit = g_get_monotonic_time();
    if (!file->first_commit)
        file->first_commit = file->last_commit;
    if (!file->journal.st_ino)
        stat(sqlite3_filename_wal(sqlite3_db_filename(handle, name)), &file->journal);
    return SQLITE_OK;
}

gboolean
store_watch_file(Store *store, const char *path, GError **error)
{
    /* Closing any other kind of descriptor would give up SQLite's locks on the file. */
    int descriptor = open(path, O_PATH | O_CLOEXEC);

    if (descriptor < 0)
        return mw_fail_errno(error, path);
    store->file = g_new0(StoreFile, 1);
    store->file->descriptor = descriptor;
    store->file->path = g_strdup(path);
    fstat(descriptor, &store->file->identity);
    sqlite3_wal_hook(store->db->handle, on_commit, store->file);
    g_mutex_lock(&watched_lock);
    watched = g_list_prepend(watched, store->file);
    g_mutex_unlock(&watched_lock);
    return TRUE;
}

void
store_unwatch_file(Store *store)
{
    if (!store->file)
        return;
    g_mutex_lock(&watched_lock);
    watched = g_list_remove(watched, store->file);
    g_cond_broadcast(&unwatched);
    g_mutex_unlock(&watched_lock);
    close(store->file->descriptor);
    g_free(store->file->path);
    g_clear_pointer(&store->file, g_free);
}

static gboolean
is_contested(const char *path)
{
    struct stat status = {0};

    stat(path, &status);
    for (GList *each = watched; each; each = each->next) {
        const StoreFile *file = each->data;
        gboolean same =
            status.st_dev == file->identity.st_dev && status.st_ino == file->identity.st_ino;

        if (same != g_str_equal(path, file->path) && !mw_path_leads_to(file->path, &file->identity))
            return TRUE;
    }
    return FALSE;
}

gboolean
store_wait_for_file(const char *path, GError **error)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&watched_lock);
    gint64 deadline = g_get_monotonic_time() + CLOSING_PATIENCE;

    while (is_contested(path))
        if (!g_cond_wait_until(&unwatched, &watched_lock, deadline))
            return mw_fail(error, MW_ERROR_UNAVAILABLE,
                           "%s was moved while it was open, and is still being closed", path);
    return TRUE;
}

/* Returns the latest revision in the file without its journal, and stores the time of that; or 0.
 */
static gint64
read_own_revision(const StoreFile *file, gint64 *seconds)
{
    g_autoptr(Db) db = db_open_without_journal(file->path);
    g_autoptr(Rows) rows =
        db ? db_query(db, "SELECT revision, time FROM log ORDER BY 1 DESC LIMIT 1", "") : NULL;
    gboolean found = db && db_step(db, rows);

    *seconds = found ? sqlite3_column_int64(rows, 1) : 0;
    return found ? sqlite3_column_int64(rows, 0) : 0;
}

void
store_note_file(Store *store)
{
    StoreFile *file = store->file;

    fstat(file->descriptor, &file->status);
    db_read_header(store->db, file->header);
    file->revision = read_own_revision(file, &file->seconds);
}

/* The file's time or size has changed. That is harmless if it was only touched, or if another
 * program that has it open has folded our journal into it. */
static gboolean
is_still_ours(Store *store)
{
    const StoreFile *file = store->file;
    guint8 header[DB_HEADER_BYTES];
    gint64 seconds;
    gint64 revision = read_own_revision(file, &seconds);

    db_read_header(store->db, header);
    if (revision == file->revision)
        return seconds == file->seconds && memcmp(header, file->header, sizeof header) == 0;
    return store->campaign && header[WRITE_VERSION_AT] == 2 && revision > file->revision &&
           revision <= store->campaign->revision && seconds >= file->seconds;
}

FileState
store_check_file(Store *store)
{
    StoreFile *file = store->file;
    struct stat now;

    fstat(file->descriptor, &now);
    if (!mw_path_leads_to(file->path, &file->identity))
        return now.st_nlink ? FILE_MOVED : FILE_REMOVED;
    if (now.st_size != file->status.st_size || now.st_mtim.tv_sec != file->status.st_mtim.tv_sec ||
        now.st_mtim.tv_nsec != file->status.st_mtim.tv_nsec) {
        if (!is_still_ours(store))
            return FILE_OVERWRITTEN;
        store_note_file(store);
    }

    const char *journal = sqlite3_filename_wal(sqlite3_db_filename(store->db->handle, "main"));

    return !file->journal.st_ino || mw_path_leads_to(journal, &file->journal)
               ? FILE_IN_PLACE
               : FILE_WITHOUT_JOURNAL;
}

gboolean
store_fold_journal(Store *store, gboolean wait)
{
    sqlite3 *handle = store->db->handle;

    /* A backup that is being made reads the journal, and edits must not wait for it. */
    sqlite3_busy_timeout(handle, wait ? DB_BUSY_MILLISECONDS : 0);

    int status = sqlite3_wal_checkpoint_v2(handle, NULL, SQLITE_CHECKPOINT_TRUNCATE, NULL, NULL);

    sqlite3_busy_timeout(handle, DB_BUSY_MILLISECONDS);
    return status == SQLITE_OK;
}

/* A commit that makes the journal grow takes longer, and at a table's pace every edit would be one.
 * To SQLite, a journal of zeroes is as empty as one of no length. */
static void
reserve_journal(Store *store)
{
    static const guint8 zeroes[RESERVED_BYTES];
    sqlite3 *handle = store->db->handle;
    sqlite3_file *journal = NULL;
    sqlite3_int64 size = -1;

    /* The write lock keeps other programs from beginning a journal meanwhile. */
    if (sqlite3_exec(handle, "BEGIN IMMEDIATE", NULL, NULL, NULL) != SQLITE_OK)
        return;
    sqlite3_file_control(handle, "main", SQLITE_FCNTL_JOURNAL_POINTER, &journal);
    if (journal && journal->pMethods)
        journal->pMethods->xFileSize(journal, &size);
    if (size == 0 && journal->pMethods->xWrite(journal, zeroes, sizeof zeroes, 0) == SQLITE_OK)
        journal->pMethods->xSync(journal, SQLITE_SYNC_NORMAL);
    sqlite3_exec(handle, "ROLLBACK", NULL, NULL, NULL);
}

/* Whatever fails here, the journal still holds everything. */
void
store_tidy(Store *store)
{
    StoreFile *file = store->file;
    gint64 now = g_get_monotonic_time();
    gboolean quiet = file->last_commit && now - file->last_commit >= QUIET_TIME;
    gboolean old = file->first_commit && now - file->first_commit >= MAX_JOURNAL_AGE;

    if (!quiet && !old && file->journal_pages < MAX_JOURNAL_PAGES)
        return;
    if (store_check_file(store) != FILE_IN_PLACE)
        return;
    if (!quiet) {
        sqlite3_wal_checkpoint(store->db->handle, NULL);
    } else if (store_fold_journal(store, FALSE)) {
        reserve_journal(store);
        file->last_commit = 0;
    }
    file->first_commit = 0;
    file->journal_pages = 0;
    store_note_file(store);
}
