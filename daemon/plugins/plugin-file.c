#include "plugin-file.h"
#include "daemon/worker/worker.h"

#include <mapwright/error.h>

#include <fcntl.h>
#include <link.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

#define MAX_FILE_MEGABYTES 256

static void
plugin_file_clear(gpointer data)
{
    PluginFile *file = data;

    g_free(file->path);
    if (file->fd >= 0)
        close(file->fd);
    g_clear_pointer(&file->plugins, json_array_unref);
}

PluginFile *
plugin_file_ref(PluginFile *file)
{
    return g_rc_box_acquire(file);
}

void
plugin_file_unref(PluginFile *file)
{
    g_rc_box_release_full(file, plugin_file_clear);
}

static gboolean
copy_contents(int from, int to, GError **error)
{
    struct stat status;
    gssize count;

    if (fstat(from, &status) < 0 || !S_ISREG(status.st_mode))
        return mw_fail(error, MW_ERROR_PLUGIN_REJECTED, "it is not a plain file");
    if (status.st_size > MAX_FILE_MEGABYTES << 20)
        return mw_fail(error, MW_ERROR_PLUGIN_REJECTED, "it is over %d MiB", MAX_FILE_MEGABYTES);
    do
        count = sendfile(to, from, NULL, status.st_size);
    while (count > 0 && (status.st_size -= count) > 0);
    if (count < 0 || fcntl(to, F_ADD_SEALS, F_SEAL_WRITE | F_SEAL_SHRINK | F_SEAL_GROW) < 0)
        return mw_fail_errno(error, "it cannot be copied");
    return TRUE;
}

/* A file cut short within its last page of data would load, and run on zeroes. The section table
 * comes last in a shared object, so its end tells. */
static gboolean
check_whole(int fd, GError **error)
{
    ElfW(Ehdr) header = {0};
    gssize count = pread(fd, &header, sizeof header, 0);
    guint64 size = lseek(fd, 0, SEEK_END);

    if (count > 0 && memcmp(header.e_ident, ELFMAG, MIN(count, SELFMAG)) != 0)
        return mw_fail(error, MW_ERROR_PLUGIN_REJECTED, "it is not a shared object");
    if (size < sizeof header ||
        size < header.e_shoff + (guint64)header.e_shnum * header.e_shentsize)
        return mw_fail(error, MW_ERROR_PLUGIN_REJECTED,
                       "it is truncated, after %" G_GUINT64_FORMAT " bytes", size);
    return TRUE;
}

PluginFile *
plugin_file_copy(const char *path, GError **error)
{
    g_autoptr(PluginFile) file = g_rc_box_new0(PluginFile);

    file->path = g_strdup(path);
    file->fd = memfd_create("mapwright-plugin", MFD_CLOEXEC | MFD_ALLOW_SEALING);

    int original = file->fd < 0 ? -1 : open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);

    if (original < 0) {
        mw_error_set_errno(error, "it cannot be read");
        return NULL;
    }

    gboolean copied = copy_contents(original, file->fd, error);

    close(original);
    return copied && check_whole(file->fd, error) ? g_steal_pointer(&file) : NULL;
}

PluginSet *
plugin_set_new(void)
{
    PluginSet *set = g_rc_box_new0(PluginSet);

    set->files = g_ptr_array_new_with_free_func((GDestroyNotify)plugin_file_unref);
    set->plugins = json_array_new();
    return set;
}

PluginSet *
plugin_set_ref(PluginSet *set)
{
    return g_rc_box_acquire(set);
}

static void
plugin_set_clear(gpointer data)
{
    PluginSet *set = data;

    g_ptr_array_unref(set->files);
    json_array_unref(set->plugins);
}

void
plugin_set_unref(PluginSet *set)
{
    g_rc_box_release_full(set, plugin_set_clear);
}

char *
plugin_set_add_file(PluginSet *set, PluginFile *file)
{
    guint index = set->files->len;

    if (!g_ptr_array_find(set->files, file, &index))
        g_ptr_array_add(set->files, plugin_file_ref(file));
    return g_strdup_printf("/proc/self/fd/%u", WORKER_FIRST_MODULE_FD + index);
}
