#include "shelf.h"

#include "part.h"
#include "paths.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#define EXTENSION ".sqlite"
#define SQLITE_MAGIC "SQLite format 3"
#define MAX_ID_LENGTH 40

gboolean
shelf_is_claimed(const char *folder)
{
    int fd = open(folder, O_RDONLY | O_CLOEXEC);
    gboolean claimed = fd >= 0 && flock(fd, LOCK_SH | LOCK_NB) < 0;

    if (fd >= 0)
        close(fd);
    return claimed;
}

int
shelf_claim(const char *folder, GError **error)
{
    int fd = g_mkdir_with_parents(folder, 0700) == 0 ? open(folder, O_RDONLY | O_CLOEXEC) : -1;

    if (fd < 0) {
        mw_error_set_errno(error, folder);
        return -1;
    }
    if (flock(fd, LOCK_EX | LOCK_NB) < 0) {
        close(fd);
        mw_error_set(error, MW_ERROR_UNAVAILABLE, "%s: another daemon is keeping these campaigns",
                     folder);
        return -1;
    }

    g_autoptr(GDir) files = g_dir_open(folder, 0, NULL);

    /* What a daemon that was killed had half made. */
    for (const char *name; files && (name = g_dir_read_name(files));)
        if (g_str_has_prefix(name, PART_PREFIX))
            unlinkat(fd, name, 0);
    return fd;
}

/* Returns a new sorted array of the campaigns' ids. */
static GPtrArray *
list_ids(const char *folder)
{
    g_autoptr(GDir) files = g_dir_open(folder, 0, NULL);
    g_autoptr(GList) sorted = NULL;
    GPtrArray *ids = g_ptr_array_new_with_free_func(g_free);

    for (const char *name; files && (name = g_dir_read_name(files));)
        if (*name != '.' && g_str_has_suffix(name, EXTENSION))
            sorted = g_list_prepend(sorted, mw_text_stem(name));
    sorted = g_list_sort(sorted, (GCompareFunc)g_strcmp0);
    for (GList *id = sorted; id; id = id->next)
        g_ptr_array_add(ids, id->data);
    return ids;
}

static char *
path_of(const char *folder, const char *id)
{
    return g_strconcat(folder, "/", id, EXTENSION, NULL);
}

char *
shelf_find(const char *folder, const char *id, GError **error)
{
    g_autofree char *path = path_of(folder, id);

    if (*id && *id != '.' && !strchr(id, '/') && g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return g_steal_pointer(&path);
    return mw_fail_null(error, MW_ERROR_NOT_FOUND, "there is no campaign \"%.80s\"", id);
}

static void
describe_file(JsonObject *entry, const char *path, GError **error)
{
    g_autoptr(Db) db = store_connect(path, FALSE, error);

    if (!db)
        return;

    gint64 revision = db_number(db, "SELECT max(revision) FROM log", "");
    g_autoptr(Rows) rows = db_query(db, "SELECT value FROM records WHERE kind = 'campaign'", "");
    g_autoptr(JsonObject) record =
        db_step(db, rows) ? mw_record_parse(MW_KEY(CAMPAIGN, "", ""), db_text(rows, 0), NULL)
                          : NULL;

    if (!record)
        db_damaged(db, "it has no name");
    if (!db_check(db, error))
        return;
    mw_json_copy_member(entry, record, "name");
    json_object_set_int_member(entry, "revision", revision);
}

JsonArray *
shelf_list(const char *folder)
{
    g_autoptr(GPtrArray) ids = list_ids(folder);
    JsonArray *list = json_array_new();

    for (guint i = 0; i < ids->len; i++) {
        g_autoptr(GError) error = NULL;
        g_autofree char *path = shelf_find(folder, ids->pdata[i], &error);
        JsonObject *entry = mw_json_push_object(list);

        json_object_set_string_member(entry, "campaign", ids->pdata[i]);
        if (path)
            describe_file(entry, path, &error);
        if (error)
            json_object_set_string_member(entry, "problem", error->message);
    }
    return list;
}

static char *
make_slug(const char *name)
{
    g_autofree char *ascii = g_str_to_ascii(name, "C");
    GString *slug = g_string_new(NULL);
    gboolean gap = FALSE;

    for (const char *at = ascii; *at && slug->len < MAX_ID_LENGTH; at++) {
        if (g_ascii_isalnum(*at) && gap && slug->len)
            g_string_append_c(slug, '-');
        if (g_ascii_isalnum(*at))
            g_string_append_c(slug, g_ascii_tolower(*at));
        gap = !g_ascii_isalnum(*at) && *at != '\'';
    }
    return g_string_free(slug->len ? slug : g_string_assign(slug, "campaign"), FALSE);
}

/* A deleted campaign's id is not given again, lest its old subscribers resume on a stranger. */
static char *
shelve(const char *folder, const Part *part, const char *name, GError **error)
{
    static GMutex choosing;
    g_autofree char *slug = make_slug(name);

    /* Before the lock, so that a large import holds up no other campaign. */
    if (!sync_path(part, error))
        return NULL;

    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&choosing);

    for (int number = 1;; number++) {
        g_autofree char *id = number > 1 ? g_strdup_printf("%s-%d", slug, number) : g_strdup(slug);
        g_autofree char *path = path_of(folder, id);
        g_autofree char *deleted = g_strconcat(path, SHELF_DELETED, NULL);
        g_autofree char *journal = g_strconcat(path, "-wal", NULL);

        if (access(path, F_OK) == 0 || access(deleted, F_OK) == 0 || access(journal, F_OK) == 0)
            continue;
        return part_rename(part, path, error) ? g_steal_pointer(&id) : NULL;
    }
}

char *
shelf_create(const char *folder, const char *name, const MwParcel *contents, GError **error)
{
    g_autoptr(Part) part = part_new(folder, error);

    return part && store_create(part, name, contents, error) ? shelve(folder, part, name, error)
                                                             : NULL;
}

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
blame(const Part *part, const char *path, GError **error)
{
    GString *message = g_string_new((*error)->message);

    g_string_replace(message, part, path, 0);
    g_free((*error)->message);
    (*error)->message = g_string_free(message, FALSE);
}

gboolean
shelf_is_backup(const char *path)
{
    g_autoptr(Db) db =
        g_file_test(path, G_FILE_TEST_IS_REGULAR) ? db_open_without_journal(path) : NULL;
    guint8 header[DB_HEADER_BYTES] = {0};

    if (db)
        db_read_header(db, header);
    return memcmp(header, SQLITE_MAGIC, sizeof SQLITE_MAGIC) == 0;
}

char *
shelf_import(const char *folder, const char *source, GError **error)
{
    g_autoptr(Part) part = part_new(folder, error);

    if (!part || !copy_file(source, TRUE, part, error))
        return NULL;

    g_autoptr(Store) store = store_open(part, error);

    if (!store || !store_check_history(store, error)) {
        blame(part, source, error);
        return NULL;
    }

    g_autofree char *name = g_strdup(
        mw_json_peek_string(mw_campaign_get(store->campaign, MW_KEY(CAMPAIGN, "", "")), "name"));

    g_clear_pointer(&store, store_close);
    return shelve(folder, part, name, error);
}

gboolean
shelf_export(const char *path, const char *target, gint64 *revision, GError **error)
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
    if (!copy_file(path, FALSE, part, error))
        return mw_fail_in(error, "cannot write %s from ", target);

    g_autoptr(Db) copy = store_connect(part, TRUE, error);

    if (!copy)
        return FALSE;
    *revision = db_number(copy, "SELECT max(revision) FROM log", "");
    return db_check(copy, error) && part_commit(part, real, error);
}

char *
shelf_name_aside(const char *path, const char *ending)
{
    for (int number = 1;; number++) {
        g_autofree char *aside = number > 1 ? g_strdup_printf("%s%s-%d", path, ending, number)
                                            : g_strconcat(path, ending, NULL);

        if (access(aside, F_OK) < 0)
            return g_steal_pointer(&aside);
    }
}

static gboolean
rename_with_journal(const char *path, const char *target, GError **error)
{
    static const char *const companions[] = {"", "-wal", "-shm"};

    for (guint i = 0; i < G_N_ELEMENTS(companions); i++) {
        g_autofree char *from = g_strconcat(path, companions[i], NULL);
        g_autofree char *to = g_strconcat(target, companions[i], NULL);

        if (rename(from, to) < 0 && (i == 0 || errno != ENOENT))
            return mw_fail_errno(error, from);
    }
    return TRUE;
}

gboolean
shelf_delete(const char *path, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *deleted = g_strconcat(path, SHELF_DELETED, NULL);
    g_autofree char *spare = shelf_name_aside(path, SHELF_DELETED);

    /* A copy that was put back by hand has the id of one that was deleted before. */
    return (g_str_equal(spare, deleted) || rename_with_journal(deleted, spare, error)) &&
           rename_with_journal(path, deleted, error) && sync_path(folder, error);
}
