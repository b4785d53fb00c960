/* Backups: copies of a campaign's file, on their way out and in. */
#include "campaign-directory.h"
#include "paths.h"

#include <string.h>

static gboolean
copy_file(const char *source, gboolean foreign, const Part *part, GError **error)
{
    g_autoptr(Db) db = store_connect(source, foreign, error);

    if (db)
        db_run(db, "VACUUM INTO ?", "t", part);
    return db && db_check(db, error);
}

/* Puts the user's file in the place of our copy in a message. */
static void
replace_path_in_error(const char *copy, const char *path, GError **error)
{
    GString *message = g_string_new((*error)->message);

    g_string_replace(message, copy, path, 0);
    g_free((*error)->message);
    (*error)->message = g_string_free(message, FALSE);
}

gboolean
campaign_directory_is_backup(const char *path)
{
    g_autoptr(Db) db =
        g_file_test(path, G_FILE_TEST_IS_REGULAR) ? db_open_without_journal(path) : NULL;
    guint8 header[DB_HEADER_BYTES] = {0};

    if (db)
        db_read_header(db, header);
    return memcmp(header, SQLITE_MAGIC, sizeof SQLITE_MAGIC) == 0;
}

/* Returns the new name of the campaign in a copy that is sound, or NULL. */
static char *
check_copy(const Part *part, GError **error)
{
    g_autoptr(Store) store = store_open(part, error);

    if (!store || !store_check_history(store, error))
        return NULL;
    return g_strdup(
        mw_json_peek_string(mw_campaign_get(store->campaign, MW_KEY(CAMPAIGN, "", "")), "name"));
}

char *
campaign_directory_import(const char *folder, const char *source, const char *called,
                          GError **error)
{
    g_autoptr(Part) part = part_new(folder, error);
    g_autofree char *name =
        part && copy_file(source, TRUE, part, error) ? check_copy(part, error) : NULL;

    if (name)
        return campaign_directory_add(folder, part, name, error);
    if (part && !*error)
        mw_error_set(error, MW_ERROR_DAMAGED, "%s is damaged: it has no name", source);
    if (part)
        replace_path_in_error(part, source, error);
    replace_path_in_error(source, called, error);
    return NULL;
}

/* Writes the copy, and stores the revision that it has. */
static gboolean
copy_campaign(const char *path, const Part *part, gint64 *revision, GError **error)
{
    g_autoptr(Db) copy =
        copy_file(path, FALSE, part, error) ? store_connect(part, TRUE, error) : NULL;

    if (!copy)
        return FALSE;
    *revision = db_number(copy, "SELECT max(revision) FROM log", "");
    return db_check(copy, error);
}

gboolean
campaign_directory_copy(const char *path, const Part *part, gint64 most_bytes, gint64 *revision,
                        GError **error)
{
    g_autoptr(Db) db = store_connect(path, FALSE, error);

    if (!db)
        return FALSE;

    gint64 pages =
        db_number(db, "PRAGMA page_count", "") - db_number(db, "PRAGMA freelist_count", "");
    gint64 bytes = pages * db_number(db, "PRAGMA page_size", "");

    if (bytes > most_bytes)
        return mw_fail(error, MW_ERROR_LIMIT,
                       "the campaign takes %d MiB, and a backup that is sent holds up to %d; "
                       "\"mapwright campaign export\" writes one of any size",
                       (int)(bytes >> 20), (int)(most_bytes >> 20));
    return db_check(db, error) && copy_campaign(path, part, revision, error);
}

gboolean
campaign_directory_export(const char *path, const char *target, gint64 *revision, GError **error)
{
    g_autofree char *real = mw_real_path(target);
    g_autofree char *nearest = mw_existing_folder(real);

    if (!mw_check_outside_data(target, real, error))
        return FALSE;
    if (g_file_test(real, G_FILE_TEST_EXISTS) && !g_file_test(real, G_FILE_TEST_IS_REGULAR))
        return mw_fail(error, MW_ERROR_IO, "%s: it exists and is not a plain file", target);

    g_autoptr(Part) part = part_new(nearest, error);

    if (!part)
        return FALSE;
    if (!copy_campaign(path, part, revision, error))
        return mw_fail_in(error, "cannot write %s from ", target);
    return part_commit(part, real, error);
}
