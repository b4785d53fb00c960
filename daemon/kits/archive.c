/* A kit's ZIP, in memory. */
#include "core/sheets/session.h"
#include "jobs.h"

#include <mapwright/codec.h>

#include <string.h>
#include <zip.h>

#define MAX_ENTRIES 20000
#define MAX_UNPACKED_MEGABYTES 128
/* 1 January 1980, the format's first day. */
#define DOS_DATE (1 << 5 | 1)

G_DEFINE_AUTOPTR_CLEANUP_FUNC(zip_t, zip_discard)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(zip_file_t, zip_fclose)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(zip_source_t, zip_source_free)

GHashTable *
archive_files_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref);
}

gboolean
archive_is_zip(GBytes *bytes)
{
    return g_bytes_get_size(bytes) >= 2 && memcmp(g_bytes_get_data(bytes, NULL), "PK", 2) == 0;
}

/* Returns a new archive with a reference of its own to the source, or NULL. */
static zip_t *
open_archive(zip_source_t *source, int flags)
{
    zip_t *archive = zip_open_from_source(source, flags, NULL);

    if (archive)
        zip_source_keep(source);
    return archive;
}

static gboolean
add_file(zip_t *archive, const char *name, GBytes *bytes)
{
    zip_source_t *source =
        zip_source_buffer(archive, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), 0);
    zip_int64_t index = zip_file_add(archive, name, source, ZIP_FL_ENC_UTF_8);
    int method = mw_image_format_of_name(name) ? ZIP_CM_STORE : ZIP_CM_DEFLATE;

    if (index < 0)
        zip_source_free(source);
    return index >= 0 && zip_set_file_compression(archive, index, method, 1) == 0 &&
           zip_file_set_dostime(archive, index, 0, DOS_DATE, 0) == 0;
}

GBytes *
archive_write(GHashTable *files, GError **error)
{
    g_autoptr(zip_source_t) target = zip_source_buffer_create(NULL, 0, 0, NULL);
    g_autoptr(GList) names = g_list_sort(g_hash_table_get_keys(files), (GCompareFunc)strcmp);
    zip_t *archive = open_archive(target, ZIP_TRUNCATE);
    GList *name = names;
    zip_stat_t status;

    while (name && add_file(archive, name->data, g_hash_table_lookup(files, name->data)))
        name = name->next;
    if (name || zip_close(archive) < 0) {
        mw_error_set(error, MW_ERROR_FAILED, "cannot make the ZIP: %s", zip_strerror(archive));
        zip_discard(archive);
        return NULL;
    }
    zip_source_stat(target, &status);

    gpointer data = g_malloc(status.size);

    zip_source_open(target);
    zip_source_read(target, data, status.size);
    zip_source_close(target);
    return g_bytes_new_take(data, status.size);
}

/* Returns the new path of the uppermost folder with a state, which is "" or ends in "/"; or NULL. A
 * ZIP that was unpacked and packed again often has one around it all. */
static char *
find_folder(zip_t *archive)
{
    const char *best = NULL;

    for (zip_int64_t i = 0; i < zip_get_num_entries(archive, 0); i++) {
        const char *name = zip_get_name(archive, i, 0);

        if (name && (g_str_equal(name, STATE_FILE) || g_str_has_suffix(name, "/" STATE_FILE)) &&
            (!best || strlen(name) < strlen(best)))
            best = name;
    }
    return best ? g_strndup(best, strlen(best) - strlen(STATE_FILE)) : NULL;
}

/* Returns the new bytes of an entry, or NULL. */
static GBytes *
unpack(zip_t *archive, const zip_stat_t *entry, GError **error)
{
    g_autoptr(zip_file_t) file = zip_fopen_index(archive, entry->index, 0);
    g_autofree guint8 *data = g_malloc(entry->size + 1);

    if (!file)
        return mw_fail_null(error, MW_ERROR_INVALID_INPUT, "\"%.200s\" cannot be unpacked: %s",
                            entry->name, zip_strerror(archive));
    /* The checksum is compared on the read that finds the end. */
    if (zip_fread(file, data, entry->size) != (zip_int64_t)entry->size ||
        zip_fread(file, data + entry->size, 1) != 0)
        return mw_fail_null(error, MW_ERROR_INVALID_INPUT, "\"%.200s\" in it is damaged",
                            entry->name);
    return g_bytes_new_take(g_steal_pointer(&data), entry->size);
}

static gboolean
is_wanted(const char *path)
{
    const char *extension = mw_text_extension(path);

    return !g_str_has_prefix(path, KIT_BUILT_FOLDER) && !g_str_has_prefix(path, "__MACOSX/") &&
           (g_ascii_strcasecmp(extension, "json") == 0 || mw_image_format_of_name(path));
}

GHashTable *
archive_read(GBytes *bytes, GError **error)
{
    g_autoptr(zip_source_t) source =
        zip_source_buffer_create(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), 0, NULL);
    g_autoptr(zip_t) archive = open_archive(source, ZIP_RDONLY);

    if (!archive)
        return mw_fail_null(error, MW_ERROR_INVALID_INPUT, "this ZIP is damaged or cut short");
    if (zip_get_num_entries(archive, 0) > MAX_ENTRIES)
        return mw_fail_null(error, MW_ERROR_LIMIT, "a kit's ZIP holds up to %d files", MAX_ENTRIES);

    g_autofree char *folder = find_folder(archive);
    g_autoptr(GHashTable) files = archive_files_new();
    guint64 room = (guint64)MAX_UNPACKED_MEGABYTES << 20;
    zip_stat_t entry;

    for (guint i = 0; folder && zip_stat_index(archive, i, 0, &entry) == 0; i++) {
        if (!g_str_has_prefix(entry.name, folder) || !is_wanted(entry.name + strlen(folder)))
            continue;
        if (entry.size > room)
            return mw_fail_null(error, MW_ERROR_LIMIT, "a kit's ZIP unpacks to %d MiB at most",
                                MAX_UNPACKED_MEGABYTES);
        room -= entry.size;

        GBytes *file = unpack(archive, &entry, error);

        if (!file)
            return NULL;
        g_hash_table_insert(files, g_strdup(entry.name + strlen(folder)), file);
    }
    if (!g_hash_table_contains(files, STATE_FILE))
        return mw_fail_null(error, MW_ERROR_INVALID_INPUT,
                            "this ZIP is not a kit; it has no " STATE_FILE);
    return g_steal_pointer(&files);
}
