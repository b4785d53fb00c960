/* Both protocols are a few lines, where libsystemd would load five libraries into every worker. */
#include "service.h"
#include "wire.h"

#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#define FIRST_PASSED_FD 3

int
service_socket(void)
{
    g_autofree char *self = g_strdup_printf("%d", getpid());
    gboolean passed = g_strcmp0(g_getenv("LISTEN_PID"), self) == 0 && g_getenv("LISTEN_FDS");

    return passed ? FIRST_PASSED_FD : -1;
}

void
service_notify(const char *state)
{
    const char *path = g_getenv("NOTIFY_SOCKET");
    struct sockaddr_un address;

    if (!path || !mw_socket_address(path, &address, NULL))
        return;

    int fd = socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC, 0);

    /* An abstract address. */
    if (*path == '@')
        address.sun_path[0] = '\0';
    sendto(fd, state, strlen(state), MSG_NOSIGNAL | MSG_DONTWAIT, (struct sockaddr *)&address,
           offsetof(struct sockaddr_un, sun_path) + strlen(path));
    close(fd);
}
