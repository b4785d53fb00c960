#include "partial-file.h"

#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

void
part_free(Part *path)
{
    unlink(path);
    g_free(path);
}

Part *
part_new(const char *folder, GError **error)
{
    g_autofree char *path = g_build_filename(folder, PART_PREFIX "XXXXXX", NULL);
    int fd = g_mkstemp_full(path, O_RDWR | O_CLOEXEC, 0600);

    if (fd < 0) {
        mw_error_set_errno(error, folder);
        return NULL;
    }
    close(fd);
    return g_steal_pointer(&path);
}

gboolean
sync_path(const char *path, GError **error)
{
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    gboolean done = (fd >= 0 && fsync(fd) == 0) || mw_fail_errno(error, path);

    if (fd >= 0)
        close(fd);
    return done;
}

gboolean
part_rename(const Part *part, const char *path, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(path);

    if (g_mkdir_with_parents(folder, 0777) < 0 || rename(part, path) < 0)
        return mw_fail_errno(error, path);
    return sync_path(folder, error);
}

gboolean
part_commit(const Part *part, const char *path, GError **error)
{
    return sync_path(part, error) && part_rename(part, path, error);
}
