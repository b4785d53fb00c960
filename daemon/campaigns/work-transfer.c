/* The files that travel over the protocol, and the backups among them. */
#include "work.h"

#include <mapwright/sink.h>

#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#define PIECE_BYTES ((gsize)TRANSFER_PIECE_MEGABYTES << 20)
/* Its path would mean nothing to the user. */
#define FILE_CALLED "the transfer's temporary file"

static const char *
file_of(const Task *task)
{
    return mw_json_peek_string(task->params, "file");
}

/* Returns -1 if it is gone. */
static gint64
size_of(const char *path)
{
    struct stat status;

    return stat(path, &status) == 0 ? status.st_size : -1;
}

gboolean
work_make_backup(Task *task, GError **error)
{
    g_autofree char *path = campaign_directory_find(
        task->service->folder, mw_json_peek_string(task->params, "campaign"), error);
    gint64 revision;

    if (!path || !campaign_directory_copy(path, file_of(task), (gint64)MAX_TRANSFER_MEGABYTES << 20,
                                          &revision, error))
        return FALSE;
    task_add_text(task, "transfer", mw_json_peek_string(task->params, "transfer"));
    task_add_int(task, "size", size_of(file_of(task)));
    task_add_int(task, "revision", revision);
    return TRUE;
}

gboolean
work_read_piece(Task *task, GError **error)
{
    g_autofree guint8 *piece = g_malloc(PIECE_BYTES);
    int fd = open(file_of(task), O_RDONLY | O_CLOEXEC);
    gssize length =
        fd < 0 ? -1 : pread(fd, piece, PIECE_BYTES, mw_json_peek_int(task->params, "offset", 0));

    if (length < 0)
        mw_error_set_errno(error, FILE_CALLED);
    if (fd >= 0)
        close(fd);
    if (length < 0)
        return FALSE;

    g_autofree char *data = g_base64_encode(piece, length);

    task_add_text(task, "data", data);
    return TRUE;
}

static gboolean
write_at(const char *path, gint64 offset, const guint8 *bytes, gsize length, GError **error)
{
    int fd = open(path, O_WRONLY | O_CLOEXEC);

    if (fd < 0)
        return mw_fail_errno(error, FILE_CALLED);

    g_autoptr(MwSink) sink = mw_sink_new(fd);

    if (lseek(fd, offset, SEEK_SET) < 0)
        return mw_fail_errno(error, FILE_CALLED);
    mw_sink_write(sink, bytes, length);
    return mw_sink_flush(sink, FILE_CALLED, FALSE, error);
}

gboolean
work_write_piece(Task *task, GError **error)
{
    gint64 offset = mw_json_peek_int(task->params, "offset", 0);
    gint64 size = mw_json_peek_int(task->params, "size", 0);
    gsize length;
    g_autofree guint8 *piece = g_base64_decode(mw_json_peek_string(task->params, "data"), &length);

    if (offset > size_of(file_of(task)))
        return mw_fail(error, MW_ERROR_INVALID_PARAMS,
                       "offset is past the bytes that have come; send the pieces in order");
    if (offset + (gint64)length > size)
        return mw_fail(error, MW_ERROR_INVALID_PARAMS,
                       "the piece ends past the file's size of %" G_GINT64_FORMAT " bytes", size);
    return write_at(file_of(task), offset, piece, length, error);
}

static gboolean
restore(Task *task, const char *file, const char *called, GError **error)
{
    if (!campaign_directory_is_backup(file))
        return mw_fail(error, MW_ERROR_INVALID_INPUT, "%s is not a backup of a Mapwright campaign",
                       called);
    task->label = campaign_directory_import(task->service->folder, file, called, error);
    if (task->label)
        task_add_text(task, "campaign", task->label);
    return task->label != NULL;
}

gboolean
work_restore_backup(Task *task, GError **error)
{
    const char *called = mw_json_peek_string(task->params, "name");
    gint64 size = mw_json_peek_int(task->params, "size", 0);

    if (!called)
        return mw_fail(error, MW_ERROR_INVALID_PARAMS,
                       "only a backup that was uploaded is restored");
    if (size_of(file_of(task)) != size)
        return mw_fail(error, MW_ERROR_INVALID_INPUT,
                       "%s: only %" G_GINT64_FORMAT " of its %" G_GINT64_FORMAT " bytes have come",
                       called, size_of(file_of(task)), size);
    return restore(task, file_of(task), called, error);
}

const char *
find_sent_backup(JsonObject *params)
{
    JsonArray *files = mw_json_peek_array(params, "files");
    /* These 15 bytes are a whole number of base64's groups. */
    g_autofree char *start = g_base64_encode((const guchar *)SQLITE_MAGIC, strlen(SQLITE_MAGIC));

    for (guint i = 0; i < mw_json_length(files); i++) {
        JsonObject *file = json_array_get_object_element(files, i);
        const char *data = mw_json_peek_string(file, "data");

        if (g_str_equal(mw_json_peek_string(file, "path"), mw_json_peek_string(params, "path")))
            return data && g_str_has_prefix(data, start) ? data : NULL;
    }
    return NULL;
}

gboolean
work_import_sent(Task *task, GError **error)
{
    const char *called = mw_json_peek_string(task->params, "path");

    if (mw_json_member(task->params, "name"))
        return mw_fail(error, MW_ERROR_INVALID_PARAMS, NAME_IS_FOR_EXPORTS, called);

    gsize length;
    g_autofree guint8 *bytes = g_base64_decode(find_sent_backup(task->params), &length);
    g_autoptr(Part) part = part_new(task->service->folder, error);

    return part && write_at(part, 0, bytes, length, error) && restore(task, part, called, error);
}
