#include "campaign-directory.h"

#include <mapwright/text.h>

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#define MAX_ID_LENGTH 40

gboolean
campaign_directory_is_claimed(const char *folder)
{
    int fd = open(folder, O_RDONLY | O_CLOEXEC);
    gboolean claimed = fd >= 0 && flock(fd, LOCK_SH | LOCK_NB) < 0;

    if (fd >= 0)
        close(fd);
    return claimed;
}

int
campaign_directory_claim(const char *folder, GError **error)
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
        if (*name != '.' && g_str_has_suffix(name, CAMPAIGN_FILE_EXTENSION))
            sorted = g_list_prepend(sorted, mw_text_stem(name));
    sorted = g_list_sort(sorted, (GCompareFunc)g_strcmp0);
    for (GList *id = sorted; id; id = id->next)
        g_ptr_array_add(ids, id->data);
    return ids;
}

static char *
path_of(const char *folder, const char *id)
{
    return g_strconcat(folder, "/", id, CAMPAIGN_FILE_EXTENSION, NULL);
}

char *
campaign_directory_find(const char *folder, const char *id, GError **error)
{
    g_autofree char *path = path_of(folder, id);

    if (*id && *id != '.' && !strchr(id, '/') && g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return g_steal_pointer(&path);
    return mw_fail_null(error, MW_ERROR_NOT_FOUND, "there is no campaign \"%.80s\"", id);
}

static void
describe_maps(JsonObject *entry, Db *db)
{
    g_autoptr(Rows) top =
        db_query(db,
                 "SELECT json_extract(value, '$.name') FROM records"
                 " WHERE kind = 'nodes' AND json_extract(value, '$.parent') IS NULL"
                 " ORDER BY 1 LIMIT 1",
                 "");

    json_object_set_int_member(
        entry, "maps", db_number(db, "SELECT count(*) FROM records WHERE kind = 'nodes'", ""));
    if (db_step(db, top) && g_utf8_validate(db_text(top, 0), -1, NULL))
        json_object_set_string_member(entry, "firstMap", db_text(top, 0));
}

gboolean
campaign_directory_describe(JsonObject *entry, const char *path, gboolean read_only, GError **error)
{
    g_autoptr(Db) db = store_connect(path, read_only, error);

    if (!db)
        return FALSE;

    g_autoptr(JsonObject) facts = json_object_new();
    g_autoptr(Rows) rows = db_query(db, "SELECT value FROM records WHERE kind = 'campaign'", "");
    g_autoptr(JsonObject) record =
        db_step(db, rows) ? mw_record_parse(MW_KEY(CAMPAIGN, "", ""), db_text(rows, 0), NULL)
                          : NULL;

    if (!record)
        db_damaged(db, "it has no name");
    mw_json_copy_member(facts, record, "name");
    json_object_set_int_member(facts, "revision",
                               db_number(db, "SELECT max(revision) FROM log", ""));
    json_object_set_int_member(
        facts, "changed", db_number(db, "SELECT time FROM log ORDER BY revision DESC LIMIT 1", ""));
    describe_maps(facts, db);
    if (!db_check(db, error))
        return FALSE;
    mw_json_merge(entry, facts);
    return TRUE;
}

JsonArray *
campaign_directory_list(const char *folder)
{
    g_autoptr(GPtrArray) ids = list_ids(folder);
    JsonArray *list = json_array_new();

    for (guint i = 0; i < ids->len; i++) {
        g_autoptr(GError) error = NULL;
        g_autofree char *path = campaign_directory_find(folder, ids->pdata[i], &error);
        JsonObject *entry = mw_json_push_object(list);

        json_object_set_string_member(entry, "campaign", ids->pdata[i]);
        if (path)
            campaign_directory_describe(entry, path, FALSE, &error);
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

static gboolean
exists(const char *path, const char *ending)
{
    g_autofree char *whole = g_strconcat(path, ending, NULL);

    return access(whole, F_OK) == 0;
}

/* A deleted campaign's id is not given again, lest its old subscribers resume on a stranger. */
char *
campaign_directory_admit(const char *folder, const char *file, const char *stem, GError **error)
{
    static GMutex choosing;
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&choosing);

    for (int number = 1;; number++) {
        g_autofree char *id = number > 1 ? g_strdup_printf("%s-%d", stem, number) : g_strdup(stem);
        g_autofree char *path = path_of(folder, id);
        g_autofree char *deleted = g_strconcat(path, CAMPAIGN_FILE_DELETED, NULL);

        if (exists(path, "") || exists(path, "-wal") ||
            (exists(deleted, "") && !g_str_equal(deleted, file)))
            continue;
        return campaign_directory_rename(file, path, error) ? g_steal_pointer(&id) : NULL;
    }
}

char *
campaign_directory_add(const char *folder, const Part *part, const char *name, GError **error)
{
    g_autofree char *slug = make_slug(name);

    /* Before the lock, so that a large import holds up no other campaign. */
    return sync_path(part, error) ? campaign_directory_admit(folder, part, slug, error) : NULL;
}

char *
campaign_directory_create(const char *folder, const char *name, const MwBundle *contents,
                          GError **error)
{
    g_autoptr(Part) part = part_new(folder, error);

    return part && store_create(part, name, contents, error)
               ? campaign_directory_add(folder, part, name, error)
               : NULL;
}

char *
campaign_directory_name_aside(const char *path, const char *ending)
{
    for (int number = 1;; number++) {
        g_autofree char *aside = number > 1 ? g_strdup_printf("%s%s-%d", path, ending, number)
                                            : g_strconcat(path, ending, NULL);

        if (access(aside, F_OK) < 0)
            return g_steal_pointer(&aside);
    }
}

gboolean
campaign_directory_rename(const char *path, const char *target, GError **error)
{
    static const char *const companions[] = {"", "-wal", "-shm"};
    g_autofree char *folder = g_path_get_dirname(target);

    for (guint i = 0; i < G_N_ELEMENTS(companions); i++) {
        g_autofree char *from = g_strconcat(path, companions[i], NULL);
        g_autofree char *to = g_strconcat(target, companions[i], NULL);

        if (rename(from, to) < 0 && (i == 0 || errno != ENOENT))
            return mw_fail_errno(error, from);
    }
    return sync_path(folder, error);
}
