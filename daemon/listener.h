/* The daemon's claim on its socket. */
#pragma once

#include <glib.h>

typedef struct {
    char *path;
    int fd;
    /* Locked for as long as the process lives. */
    int lock;
} Listener;

/* Listens on `path`. Fails with MW_ERROR_UNAVAILABLE if another daemon has it. */
gboolean listener_open(Listener *listener, const char *path, GError **error);

/* Stops listening, and removes the socket. */
void listener_close(Listener *listener);
