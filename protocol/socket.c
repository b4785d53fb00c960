#include "wire.h"

#include <mapwright/client.h>

#include <errno.h>
#include <sys/socket.h>
#include <unistd.h>

char *
mw_socket_path(void)
{
    const char *chosen = g_getenv("MAPWRIGHT_SOCKET");

    if (chosen && *chosen)
        return g_canonicalize_filename(chosen, NULL);
    return g_build_filename(g_get_user_runtime_dir(), "mapwright", "socket", NULL);
}

gboolean
mw_socket_address(const char *path, struct sockaddr_un *address, GError **error)
{
    *address = (struct sockaddr_un){.sun_family = AF_UNIX};
    if (g_strlcpy(address->sun_path, path, sizeof address->sun_path) < sizeof address->sun_path)
        return TRUE;
    return mw_fail(error, MW_ERROR_LIMIT,
                   "%s: a socket's path may have at most %zu bytes; set MAPWRIGHT_SOCKET to a "
                   "shorter one",
                   path, sizeof address->sun_path - 1);
}

int
mw_socket_connect(const char *path, GError **error)
{
    struct sockaddr_un address;

    if (!mw_socket_address(path, &address, error))
        return -1;

    int fd = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);

    if (fd >= 0 && connect(fd, (struct sockaddr *)&address, sizeof address) == 0)
        return fd;
    if (errno == ENOENT || errno == ECONNREFUSED)
        mw_error_set(error, MW_ERROR_UNAVAILABLE, "no daemon is running on %s", path);
    else
        mw_error_set_errno(error, path);
    if (fd >= 0)
        close(fd);
    return -1;
}

gboolean
mw_socket_peer_is_us(int fd)
{
    struct ucred peer;
    socklen_t size = sizeof peer;

    return getsockopt(fd, SOL_SOCKET, SO_PEERCRED, &peer, &size) == 0 && peer.uid == geteuid();
}

char *
mw_program_path(const char *name, const char *folder)
{
    g_autofree char *self = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *here = g_path_get_dirname(self ? self : "");
    g_autofree char *installed = g_build_filename(here, name, NULL);

    if (g_file_test(installed, G_FILE_TEST_EXISTS))
        return g_steal_pointer(&installed);
    return g_build_filename(here, "..", folder, name, NULL);
}
