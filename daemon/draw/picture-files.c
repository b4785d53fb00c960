#include "picture-files.h"
#include "daemon/store/partial-file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

/* Older files are closed while there are more than these. */
#define MOST_FILES 16
#define MOST_BYTES ((gint64)1 << 30)

typedef struct {
    char *name;
    int fd;
    gsize length;
} PictureFile;

/* Of PictureFile, the latest first. */
static GQueue files;
static GMutex lock;

static void
close_old_files(void)
{
    gint64 bytes = 0;
    guint kept = 0;
    struct stat about;

    for (GList *each = files.head; each && kept < MOST_FILES; each = each->next, kept++) {
        bytes += fstat(((const PictureFile *)each->data)->fd, &about) == 0 ? about.st_size : 0;
        if (kept && bytes > MOST_BYTES)
            break;
    }
    while (files.length > kept) {
        g_autofree PictureFile *oldest = g_queue_pop_tail(&files);

        close(oldest->fd);
        g_free(oldest->name);
    }
}

/* Returns a new descriptor, or -1. */
static int
write_unnamed(const char *folder, GBytes *bytes, GError **error)
{
    g_autoptr(Part) part = part_new(folder, error);
    int fd = part ? open(part, O_RDWR | O_CLOEXEC) : -1;

    if (part && fd < 0)
        mw_error_set_errno(error, part);
    if (fd < 0)
        return -1;

    g_autoptr(MwSink) sink = mw_sink_new(fcntl(fd, F_DUPFD_CLOEXEC, 0));

    mw_sink_write(sink, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    if (mw_sink_flush(sink, part, FALSE, error))
        return fd;
    close(fd);
    return -1;
}

/* Makes a file the latest, and returns a new descriptor of it; or -1 if there is none. */
static int
reopen(const char *name, gsize *length)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);

    for (GList *each = files.head; each; each = each->next) {
        const PictureFile *file = each->data;

        if (!g_str_equal(file->name, name))
            continue;
        g_queue_unlink(&files, each);
        g_queue_push_head_link(&files, each);
        close_old_files();
        *length = file->length;
        return fcntl(file->fd, F_DUPFD_CLOEXEC, 0);
    }
    return -1;
}

int
picture_file_open(Store *store, const char *folder, const MwNodePicture *picture, gsize *length,
                  GError **error)
{
    MwColor key = picture->picture.key;
    g_autofree char *name = g_strdup_printf("%s %d %d %d %d", picture->asset,
                                            picture->picture.has_key, key.r, key.g, key.b);
    int fd = reopen(name, length);

    if (fd >= 0)
        return fd;

    g_autoptr(GBytes) bytes = store_read_asset(store, picture->asset, error);

    if (!bytes || (fd = write_unnamed(folder, bytes, error)) < 0)
        return -1;

    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    PictureFile *file = g_new(PictureFile, 1);

    *length = g_bytes_get_size(bytes);
    *file = (PictureFile){g_steal_pointer(&name), fcntl(fd, F_DUPFD_CLOEXEC, 0), *length};
    g_queue_push_head(&files, file);
    close_old_files();
    return fd;
}
