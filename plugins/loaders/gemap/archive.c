#include "archive.h"

#include <string.h>
#include <zip.h>

/* 1980-01-01, and a regular file with mode 0644. */
#define DOS_DATE (1 << 5 | 1)
#define UNIX_ATTRIBUTES (0100644U << 16)

G_DEFINE_AUTOPTR_CLEANUP_FUNC(zip_t, zip_discard)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(zip_file_t, zip_fclose)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(zip_source_t, zip_source_free)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(zip_error_t, zip_error_fini)

GHashTable *
gemap_entries_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref);
}

/* The archive takes a reference to the source of its own. */
static zip_t *
open_source(zip_source_t *source, int flags, GError **error)
{
    g_auto(zip_error_t) cause;

    zip_error_init(&cause);

    zip_t *archive = zip_open_from_source(source, flags, &cause);

    if (!archive)
        return mw_fail_null(error, MW_ERROR_INVALID_INPUT, "%s", zip_error_strerror(&cause));
    zip_source_keep(source);
    return archive;
}

static gboolean
unzip_entry(zip_t *archive, const zip_stat_t *entry, GHashTable *entries, GError **error)
{
    g_autoptr(zip_file_t) file = zip_fopen_index(archive, entry->index, 0);
    g_autofree guint8 *data = g_malloc(entry->size + 1);

    if (!file)
        return mw_fail(error, MW_ERROR_INVALID_INPUT, "%s", zip_strerror(archive));
    if (entry->size == 0 && entry->crc != 0)
        return mw_fail(error, MW_ERROR_INVALID_INPUT, "it is empty, but its CRC-32 is not 0");

    /* libzip checks any other's CRC-32 and size on the read that finds nothing more. */
    zip_int64_t count = zip_fread(file, data, entry->size);
    zip_int64_t more = zip_fread(file, data + entry->size, 1);

    if (count != (zip_int64_t)entry->size || more != 0)
        return mw_fail(error, MW_ERROR_INVALID_INPUT, "it is damaged: %s",
                       count < 0 || (more < 0 && count == (zip_int64_t)entry->size)
                           ? zip_file_strerror(file)
                           : "its size is not the stated one");
    g_hash_table_insert(entries, g_strdup(entry->name),
                        g_bytes_new_take(g_steal_pointer(&data), entry->size));
    return TRUE;
}

GHashTable *
gemap_unzip(GBytes *bytes, const GemapLimits *limits, GError **error)
{
    if (!gemap_check_archive(bytes, limits, error))
        return NULL;

    g_autoptr(zip_source_t) source =
        zip_source_buffer_create(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), 0, NULL);
    g_autoptr(zip_t) archive = open_source(source, ZIP_RDONLY, error);
    g_autoptr(GHashTable) entries = gemap_entries_new();
    zip_stat_t entry;

    if (!archive)
        return NULL;
    for (guint i = 0; zip_stat_index(archive, i, ZIP_FL_ENC_RAW, &entry) == 0; i++) {
        if (!unzip_entry(archive, &entry, entries, error)) {
            g_prefix_error(error, "entry \"%.200s\": ", entry.name);
            return NULL;
        }
    }
    return g_steal_pointer(&entries);
}

/* Chunks are stored, since a sparse one would deflate past the ratio that readers allow. */
static gboolean
add_entry(zip_t *archive, const char *name, GBytes *bytes)
{
    zip_source_t *source =
        zip_source_buffer(archive, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), 0);
    zip_int64_t index = zip_file_add(archive, name, source, ZIP_FL_ENC_UTF_8);
    int method = g_str_has_suffix(name, ".json") ? ZIP_CM_DEFLATE : ZIP_CM_STORE;

    if (index < 0) {
        zip_source_free(source);
        return FALSE;
    }
    return zip_set_file_compression(archive, index, method, 0) == 0 &&
           zip_file_set_dostime(archive, index, 0, DOS_DATE, 0) == 0 &&
           zip_file_set_external_attributes(archive, index, 0, ZIP_OPSYS_UNIX, UNIX_ATTRIBUTES) ==
               0;
}

static GBytes *
drain(zip_source_t *source, GError **error)
{
    zip_stat_t status;

    if (zip_source_stat(source, &status) == 0 && zip_source_open(source) == 0) {
        g_autofree guint8 *data = g_malloc(status.size);
        zip_int64_t count = zip_source_read(source, data, status.size);

        zip_source_close(source);
        if (count == (zip_int64_t)status.size)
            return g_bytes_new_take(g_steal_pointer(&data), status.size);
    }
    return mw_fail_null(error, MW_ERROR_FAILED, "%s", zip_error_strerror(zip_source_error(source)));
}

GBytes *
gemap_zip(GHashTable *entries, GError **error)
{
    g_autoptr(zip_source_t) source = zip_source_buffer_create(NULL, 0, 0, NULL);
    zip_t *archive = open_source(source, ZIP_TRUNCATE, error);
    g_autoptr(GList) names = g_list_sort(g_hash_table_get_keys(entries), (GCompareFunc)strcmp);
    gboolean added = TRUE;

    if (!archive)
        return NULL;
    for (GList *name = names; name && added; name = name->next)
        added = add_entry(archive, name->data, g_hash_table_lookup(entries, name->data));
    if (added && zip_close(archive) == 0)
        return drain(source, error);
    mw_error_set(error, MW_ERROR_FAILED, "%s", zip_strerror(archive));
    zip_discard(archive);
    return NULL;
}
