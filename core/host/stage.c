/* Outputs appear whole or not at all: each is written under a temporary name near its place, and
 * no folder is made and no file renamed until the job has written them all. */
#include "host.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

/* Leaves room for base64 in a reply of the longest line. */
#define MAX_INLINE_MEGABYTES 40
/* Less than the first is not worth a transfer, and the second is all that one holds. */
#define MIN_TRANSFER_MEGABYTES 4
#define MAX_TRANSFER_MEGABYTES 1024
#define TRANSFER_CALLED "the transfer's temporary file"

typedef struct {
    /* As the user knows it, and with links followed. */
    char *path, *real_path;
    /* Its real folder, and the nearest of that and those above it that exists. */
    char *folder, *nearest;
    /* NULL once renamed. */
    char *temporary;
    /* NULL once complete, unless it is to be sent back. */
    MwSink *sink;
    gboolean replaces, named;
} MwStagedFile;

static void
staged_file_free(gpointer data)
{
    MwStagedFile *file = data;

    g_clear_pointer(&file->sink, mw_sink_free);
    if (file->temporary)
        unlink(file->temporary);
    g_free(file->path);
    g_free(file->real_path);
    g_free(file->folder);
    g_free(file->nearest);
    g_free(file->temporary);
    g_free(file);
}

static int
create_temporary(MwRequestContext *context, MwStagedFile *file)
{
    g_autofree char *path = g_strdup_printf("%s/.mapwright-%08x%08x.part", file->nearest,
                                            g_random_int(), g_random_int());
    g_autoptr(JsonObject) details = json_object_new();

    /* The daemon removes it if this process is killed. */
    json_object_set_string_member(details, "path", path);
    context->host->notify("staged", details, context->host->user);

    int fd = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);

    if (fd >= 0)
        file->temporary = g_steal_pointer(&path);
    return fd;
}

MwSink *
mw_context_stage(MwRequestContext *context, const char *path, gboolean named, GError **error)
{
    MwStagedFile *file = g_new0(MwStagedFile, 1);
    struct stat old;

    if (!context->staged)
        context->staged = g_ptr_array_new_with_free_func(staged_file_free);
    g_ptr_array_add(context->staged, file);
    file->path = g_strdup(path);
    if (context->given)
        return file->sink = mw_sink_new(-1);
    if (!named && mw_context_test(context, path, G_FILE_TEST_IS_SYMLINK))
        return mw_fail_null(error, MW_ERROR_IO, MW_IS_LINK, path);
    file->named = named;
    file->real_path = mw_context_real_path(context, path);
    file->folder = g_path_get_dirname(file->real_path);

    /* A world has hundreds of files in one folder, which is looked at for the first. */
    const MwStagedFile *last =
        context->staged->len > 1 ? context->staged->pdata[context->staged->len - 2] : NULL;

    if (last && g_strcmp0(last->folder, file->folder) == 0 && last->nearest)
        file->nearest = g_strdup(last->nearest);
    else if (mw_check_outside_data(path, file->real_path, error))
        file->nearest = mw_existing_folder(file->real_path);
    else
        return NULL;
    file->replaces = stat(file->real_path, &old) == 0;
    if (file->replaces && !S_ISREG(old.st_mode))
        return mw_fail_null(error, MW_ERROR_IO, "%s: it exists and is not a plain file", path);

    gboolean writable = file->replaces ? access(file->real_path, W_OK) == 0 : errno == ENOENT;
    int fd = writable ? create_temporary(context, file) : -1;

    if (fd < 0) {
        mw_error_set_errno(error, path);
        return NULL;
    }
    if (file->replaces)
        fchmod(fd, old.st_mode & 0777);
    file->sink = mw_sink_new(fd);
    return file->sink;
}

gboolean
mw_context_seal(MwRequestContext *context, MwSink *sink, GError **error)
{
    for (guint i = context->given ? 0 : context->staged->len; i-- > 0;) {
        MwStagedFile *file = context->staged->pdata[i];

        if (file->sink != sink)
            continue;

        g_autoptr(MwSink) closing = g_steal_pointer(&file->sink);

        /* Only a file that takes another's place has anything to lose to a power cut. */
        return mw_sink_flush(closing, file->path, file->replaces, error);
    }
    return TRUE;
}

gboolean
mw_context_stage_bytes(MwRequestContext *context, const char *path, gboolean named, GBytes *bytes,
                       GError **error)
{
    MwSink *sink = mw_context_stage(context, path, named, error);

    if (!sink)
        return FALSE;
    mw_sink_write(sink, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    return mw_context_seal(context, sink, error);
}

static gboolean
spare_input(const MwRequestContext *context, const MwStagedFile *file, GError **error)
{
    const MwInputFile *input = mw_context_find_input(context, file->real_path);
    struct stat name;

    return !input ||
           (file->named && input->is_subject && lstat(file->path, &name) == 0 &&
            name.st_ino == input->name_inode) ||
           mw_fail(error, MW_ERROR_IO, MW_DESTROYS_INPUT, file->path);
}

/* `contents` are what is to take the place of a file whose name we chose. */
static gboolean
spare_work(MwRequestContext *context, const MwStagedFile *file, GBytes *contents, GError **error)
{
    if (context->force || mw_context_holds(context, file->real_path, contents))
        return TRUE;
    if (!mw_context_wrote(context, file->real_path))
        return mw_fail(error, MW_ERROR_CONFLICT, MW_MAY_HOLD_WORK, file->path);

    const char *user = mw_context_find_dependent(context, file->real_path);

    return !user ||
           mw_fail(error, MW_ERROR_CONFLICT,
                   "%s: %s depends on it; choose another output, or replace it with --force",
                   file->path, user);
}

/* Fails if the file must not be written, and otherwise adds what the ledger is to know of it. */
static gboolean
admit(MwRequestContext *context, const MwStagedFile *file, GString *entries, GError **error)
{
    gboolean exists = mw_context_test(context, file->real_path, G_FILE_TEST_EXISTS);

    if (exists && !spare_input(context, file, error))
        return FALSE;
    if (file->named)
        return TRUE;

    g_autoptr(GBytes) contents = mw_context_peek(context, file->temporary);

    if (!contents)
        return mw_fail_errno(error, file->path);
    mw_ledger_add_entry(entries, file->real_path, contents);
    return !exists || spare_work(context, file, contents, error);
}

static gboolean
make_folders(const MwStagedFile *file, GError **error)
{
    return g_str_equal(file->folder, file->nearest) ||
           g_mkdir_with_parents(file->folder, 0777) == 0 || mw_fail_errno(error, file->path);
}

/* Returns a new sink on the emptied file of the context's transfer, or NULL. */
static MwSink *
open_transfer(const MwRequestContext *context, gsize size, GError **error)
{
    if (size > (gsize)MAX_TRANSFER_MEGABYTES << 20)
        return mw_fail_null(error, MW_ERROR_LIMIT,
                            "the output is over %d MiB, too large to send back; write it to a file",
                            MAX_TRANSFER_MEGABYTES);

    int fd = open(context->transfer_file, O_WRONLY | O_TRUNC | O_CLOEXEC);

    if (fd < 0)
        mw_error_set_errno(error, TRANSFER_CALLED);
    return fd < 0 ? NULL : mw_sink_new(fd);
}

static gboolean
send_back(MwRequestContext *context, GError **error)
{
    g_autoptr(GHashTable) made =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_bytes_unref);
    g_autoptr(MwSink) transfer = NULL;
    gsize all = 0;
    gsize sent = 0;

    for (guint i = 0; context->staged && i < context->staged->len; i++) {
        const MwStagedFile *file = context->staged->pdata[i];
        GBytes *bytes = mw_sink_steal(file->sink);

        all += g_bytes_get_size(bytes);
        g_hash_table_insert(made, file->path, bytes);
    }
    if (context->transfer_file && all > MIN_TRANSFER_MEGABYTES << 20) {
        transfer = open_transfer(context, all, error);
        if (!transfer)
            return FALSE;
    }
    for (guint i = 0; i < json_array_get_length(context->files); i++) {
        JsonObject *entry = json_array_get_object_element(context->files, i);
        const char *path = mw_json_peek_string(entry, "path");
        GBytes *bytes = path ? g_hash_table_lookup(made, path) : NULL;
        gsize size = bytes ? g_bytes_get_size(bytes) : 0;

        if (bytes && transfer) {
            json_object_set_int_member(entry, "offset", (gint64)sent);
            json_object_set_int_member(entry, "size", (gint64)size);
            mw_sink_write(transfer, g_bytes_get_data(bytes, NULL), size);
        } else if (bytes && !mw_inline_file(entry, bytes, sent + size, error)) {
            return FALSE;
        }
        sent += size;
    }
    return !transfer || mw_sink_flush(transfer, TRANSFER_CALLED, FALSE, error);
}

gboolean
mw_context_commit(MwRequestContext *context, GError **error)
{
    if (context->given)
        return send_back(context, error);

    g_autoptr(GString) entries = g_string_new(NULL);
    guint count = context->staged ? context->staged->len : 0;

    /* Only now is it known what all the writers read. */
    for (guint i = 0; i < count; i++)
        if (!admit(context, context->staged->pdata[i], entries, error))
            return FALSE;
    for (guint i = 0; i < count; i++)
        if (!make_folders(context->staged->pdata[i], error))
            return FALSE;
    /* Backwards, so that a map's images are in place before the map. */
    for (guint i = count; i-- > 0;) {
        MwStagedFile *file = context->staged->pdata[i];

        if (rename(file->temporary, file->real_path) < 0)
            return mw_fail_errno(error, file->path);
        g_clear_pointer(&file->temporary, g_free);
    }
    mw_ledger_append(entries);
    return TRUE;
}

gboolean
mw_inline_file(JsonObject *file, GBytes *bytes, gsize total, GError **error)
{
    if (total > MAX_INLINE_MEGABYTES << 20)
        return mw_fail(error, MW_ERROR_LIMIT,
                       "the output is over %d MiB, too large to send back; write it to a file",
                       MAX_INLINE_MEGABYTES);

    g_autofree char *data = g_base64_encode(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));

    json_object_set_string_member(file, "data", data);
    return TRUE;
}
