#include "listener.h"
#include "service.h"
#include "wire.h"

#include <errno.h>
#include <fcntl.h>
#include <glib-unix.h>
#include <sys/file.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

static gboolean
refuse_as_second(const char *path, GError **error)
{
    return mw_fail(error, MW_ERROR_UNAVAILABLE, "a daemon is already running on %s", path);
}

/* The lock file is never removed: a third daemon could then lock a new one beside the second. */
static gboolean
take_lock(Listener *listener, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(listener->path);
    g_autofree char *path = g_strconcat(listener->path, ".lock", NULL);

    if (g_mkdir_with_parents(folder, 0700) < 0)
        return mw_fail_errno(error, folder);
    listener->lock = open(path, O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0600);
    if (listener->lock < 0)
        return mw_fail_errno(error, path);
    if (flock(listener->lock, LOCK_EX | LOCK_NB) == 0)
        return TRUE;
    return errno == EWOULDBLOCK ? refuse_as_second(listener->path, error)
                                : mw_fail_errno(error, path);
}

static gboolean
reclaim(const char *path, GError **error)
{
    struct stat status;

    if (lstat(path, &status) < 0)
        return TRUE;
    if (!S_ISSOCK(status.st_mode))
        return mw_fail(error, MW_ERROR_IO, "%s: it exists and is not a socket", path);

    /* Something may listen there although the lock was free, if its lock file was cleaned away. */
    int fd = mw_socket_connect(path, NULL);

    if (fd >= 0) {
        close(fd);
        return refuse_as_second(path, error);
    }
    return unlink(path) == 0 || mw_fail_errno(error, path);
}

static gboolean
borrow(Listener *listener, int fd, GError **error)
{
    struct sockaddr_un address = {0};
    socklen_t size = sizeof address - 1;
    int listens = FALSE;

    getsockopt(fd, SOL_SOCKET, SO_ACCEPTCONN, &listens, &(socklen_t){sizeof listens});
    if (getsockname(fd, (struct sockaddr *)&address, &size) < 0 || !listens ||
        address.sun_family != AF_UNIX || !*address.sun_path)
        return mw_fail(error, MW_ERROR_IO,
                       "the socket that was passed must be a listening one, with a path");
    *listener = (Listener){g_strdup(address.sun_path), fd, -1, TRUE};
    fcntl(fd, F_SETFD, FD_CLOEXEC);
    return g_unix_set_fd_nonblocking(fd, TRUE, error) && take_lock(listener, error);
}

gboolean
listener_open(Listener *listener, const char *path, GError **error)
{
    struct sockaddr_un address;

    if (service_socket() >= 0)
        return borrow(listener, service_socket(), error);
    *listener = (Listener){g_strdup(path), -1, -1};
    if (!mw_socket_address(path, &address, error) || !take_lock(listener, error) ||
        !reclaim(path, error))
        return FALSE;

    int fd = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);

    if (fd < 0)
        return mw_fail_errno(error, path);

    mode_t mask = umask(0177);
    gboolean bound = bind(fd, (struct sockaddr *)&address, sizeof address) == 0;

    umask(mask);
    if (!bound || listen(fd, SOMAXCONN) < 0) {
        mw_error_set_errno(error, path);
        close(fd);
        return FALSE;
    }
    listener->fd = fd;
    return TRUE;
}

void
listener_close(Listener *listener)
{
    if (listener->fd < 0)
        return;
    if (!listener->borrowed)
        unlink(listener->path);
    close(listener->fd);
    listener->fd = -1;
}
