#include "listener.h"
#include "daemon/system/service.h"
#include "paths.h"
#include "wire.h"

#include <errno.h>
#include <fcntl.h>
#include <glib-unix.h>
#include <sys/file.h>
#include <sys/socket.h>
#include <unistd.h>

static gboolean
refuse_as_second(const char *path, GError **error)
{
    return mw_fail(error, MW_ERROR_UNAVAILABLE, "a daemon is already running on %s", path);
}

static char *
lock_path(const char *socket_path)
{
    return g_strconcat(socket_path, ".lock", NULL);
}

/* The lock file is never removed: a third daemon could then lock a new one beside the second. */
static gboolean
take_lock(Listener *listener, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(listener->path);
    g_autofree char *path = lock_path(listener->path);
    struct stat held;

    if (listener->lock >= 0 && fstat(listener->lock, &held) == 0 && mw_path_leads_to(path, &held))
        return TRUE;
    if (listener->lock >= 0)
        close(listener->lock);
    listener->lock = -1;
    if (g_mkdir_with_parents(folder, 0700) < 0)
        return mw_fail_errno(error, folder);

    int lock = open(path, O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0600);

    if (lock >= 0 && flock(lock, LOCK_EX | LOCK_NB) == 0) {
        listener->lock = lock;
        return TRUE;
    }
    if (errno == EWOULDBLOCK)
        refuse_as_second(listener->path, error);
    else
        mw_error_set_errno(error, path);
    if (lock >= 0)
        close(lock);
    return FALSE;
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
    stat(listener->path, &listener->file);
    fcntl(fd, F_SETFD, FD_CLOEXEC);
    return g_unix_set_fd_nonblocking(fd, TRUE, error) && take_lock(listener, error);
}

gboolean
listener_reopen(Listener *listener, GError **error)
{
    const char *path = listener->path;
    struct sockaddr_un address;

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
    if (listener->fd >= 0)
        close(listener->fd);
    listener->fd = fd;
    listener->borrowed = FALSE;
    stat(path, &listener->file);
    return TRUE;
}

gboolean
listener_open(Listener *listener, const char *path, GError **error)
{
    if (service_socket() >= 0)
        return borrow(listener, service_socket(), error);
    *listener = (Listener){g_strdup(path), -1, -1};
    return listener_reopen(listener, error);
}

void
listener_wait_for_owner(const char *path)
{
    g_autofree char *lock = lock_path(path);

    if (service_socket() < 0 && !g_file_test(lock, G_FILE_TEST_EXISTS))
        g_usleep(G_TIME_SPAN_MILLISECOND * 2 * LISTENER_CHECK_MILLISECONDS);
}

gboolean
listener_is_reachable(const Listener *listener)
{
    return mw_path_leads_to(listener->path, &listener->file);
}

void
listener_close(Listener *listener)
{
    if (listener->fd < 0)
        return;
    if (!listener->borrowed && listener_is_reachable(listener))
        unlink(listener->path);
    close(listener->fd);
    listener->fd = -1;
}
