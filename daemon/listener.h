/* The daemon's claim on its socket. */
#pragma once

#include <glib.h>

typedef struct {
    char *path;
    int fd;
    /* Locked for as long as the process lives. */
    int lock;
    /* The socket is systemd's, and stays when the daemon goes. */
    gboolean borrowed;
} Listener;

/* Listens on the socket that systemd has passed, or else on `path`. Fails with MW_ERROR_UNAVAILABLE
 * if another daemon has it. */
gboolean listener_open(Listener *listener, const char *path, GError **error);

/* Stops listening, and removes a socket of its own. */
void listener_close(Listener *listener);
