/* The daemon's claim on its socket. */
#pragma once

#include <glib.h>

#include <sys/stat.h>

/* How often a daemon makes sure that its socket is still there. */
#define LISTENER_CHECK_MILLISECONDS 500

typedef struct {
    char *path;
    int fd;
    /* Locked for as long as the process lives. */
    int lock;
    /* The socket is systemd's, and stays when the daemon goes. */
    gboolean borrowed;
    /* Of the socket's file. */
    struct stat file;
} Listener;

/* Listens on the socket that systemd has passed, or else on `path`. Fails with MW_ERROR_UNAVAILABLE
 * if another daemon has it. */
gboolean listener_open(Listener *listener, const char *path, GError **error);

/* For when some daemon is known to run. If the lock of `path` is gone, that daemon may have lost it
 * together with its socket; this gives it the time to listen again. */
void listener_wait_for_owner(const char *path);

/* Returns whether its path still leads to it. */
gboolean listener_is_reachable(const Listener *listener);

/* Listens on a new socket at the same path. Fails as listener_open() does, and then stays as it is.
 */
gboolean listener_reopen(Listener *listener, GError **error);

/* Stops listening, and removes a socket of its own. */
void listener_close(Listener *listener);
