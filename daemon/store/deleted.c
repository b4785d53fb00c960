/* Deleted campaigns, whose files stay in the folder as ID.sqlite.deleted. Further ones of an id end
 * in -2, -3 and so on, and are asked for as ID~2 and ID~3. */
#include "campaign-directory.h"

#include <fcntl.h>

/* Held while such files are read or renamed. */
static GMutex lock;

typedef struct {
    /* The id that it had, and the word that names this file alone. */
    char *id, *handle;
    char *path;
    gint64 microseconds;
} Deleted;

static void
deleted_free(gpointer data)
{
    Deleted *file = data;

    g_free(file->id);
    g_free(file->handle);
    g_free(file->path);
    g_free(file);
}

static int
compare_latest_first(gconstpointer a, gconstpointer b)
{
    const Deleted *p = *(Deleted *const *)a;
    const Deleted *q = *(Deleted *const *)b;

    if (p->microseconds != q->microseconds)
        return p->microseconds > q->microseconds ? -1 : 1;
    return g_strcmp0(p->handle, q->handle);
}

/* Returns a new array of Deleted, the latest first. */
static GPtrArray *
find_deleted(const char *folder)
{
    g_autoptr(GRegex) pattern = g_regex_new("^([^.].*)\\" CAMPAIGN_FILE_EXTENSION
                                            "\\" CAMPAIGN_FILE_DELETED "(?:-([0-9]+))?$",
                                            0, 0, NULL);
    g_autoptr(GDir) names = g_dir_open(folder, 0, NULL);
    GPtrArray *files = g_ptr_array_new_with_free_func(deleted_free);

    for (const char *name; names && (name = g_dir_read_name(names));) {
        g_autoptr(GMatchInfo) match = NULL;
        g_autofree char *path = g_build_filename(folder, name, NULL);
        struct stat status;

        if (!g_utf8_validate(name, -1, NULL) || !g_regex_match(pattern, name, 0, &match) ||
            stat(path, &status) < 0 || !S_ISREG(status.st_mode))
            continue;

        g_autofree char *number = g_match_info_fetch(match, 2);
        Deleted *file = g_new(Deleted, 1);

        file->id = g_match_info_fetch(match, 1);
        file->handle =
            number && *number ? g_strconcat(file->id, "~", number, NULL) : g_strdup(file->id);
        file->path = g_steal_pointer(&path);
        file->microseconds =
            status.st_mtim.tv_sec * G_TIME_SPAN_SECOND + status.st_mtim.tv_nsec / 1000;
        g_ptr_array_add(files, file);
    }
    g_ptr_array_sort(files, compare_latest_first);
    return files;
}

JsonArray *
campaign_directory_list_deleted(const char *folder)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    g_autoptr(GPtrArray) files = find_deleted(folder);
    JsonArray *list = json_array_new();

    for (guint i = 0; i < files->len; i++) {
        const Deleted *file = files->pdata[i];
        g_autoptr(GError) error = NULL;
        JsonObject *entry = mw_json_push_object(list);

        json_object_set_string_member(entry, "campaign", file->handle);
        json_object_set_int_member(entry, "deleted", file->microseconds / G_TIME_SPAN_SECOND);
        if (!campaign_directory_describe(entry, file->path, TRUE, &error))
            json_object_set_string_member(entry, "problem", error->message);
    }
    return list;
}

gboolean
campaign_directory_delete(const char *path, GError **error)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    g_autofree char *deleted = g_strconcat(path, CAMPAIGN_FILE_DELETED, NULL);
    g_autofree char *spare = campaign_directory_name_aside(path, CAMPAIGN_FILE_DELETED);

    /* A copy that was put back by hand has the id of one that was deleted before. */
    if ((!g_str_equal(spare, deleted) && !campaign_directory_rename(deleted, spare, error)) ||
        !campaign_directory_rename(path, deleted, error))
        return FALSE;
    /* The file's time says when it was deleted. */
    utimensat(AT_FDCWD, deleted, NULL, 0);
    return TRUE;
}

/* Returns the file with that handle, or else the latest of that id, or NULL. */
static const Deleted *
choose(const GPtrArray *files, const char *word)
{
    const Deleted *latest = NULL;

    for (guint i = 0; i < files->len; i++) {
        const Deleted *file = files->pdata[i];

        if (g_str_equal(file->handle, word))
            return file;
        if (!latest && g_str_equal(file->id, word))
            latest = file;
    }
    return latest;
}

char *
campaign_directory_undelete(const char *folder, const char *word, GError **error)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    g_autoptr(GPtrArray) files = find_deleted(folder);
    const Deleted *file = choose(files, word);

    if (!file)
        return mw_fail_null(error, MW_ERROR_NOT_FOUND, "there is no deleted campaign \"%.80s\"",
                            word);

    g_autofree char *journal = g_strconcat(file->path, "-wal", NULL);
    g_autoptr(GError) ignored = NULL;
    /* Opening folds a journal in, so that one rename moves all. A damaged file comes back as it is.
     */
    Store *store =
        g_file_test(journal, G_FILE_TEST_EXISTS) ? store_open(file->path, &ignored) : NULL;

    g_clear_pointer(&store, store_close);
    return campaign_directory_admit(folder, file->path, file->id, error);
}
