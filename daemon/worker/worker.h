/* A worker is the daemon's own program, started with WORKER_FLAG and its memory limit. It reads one
 * job at a time from its socket, sends the events of host.h as notifications, and then replies. */
#pragma once

#include <mapwright/json.h>

#define WORKER_FLAG "--worker"
#define WORKER_SOCKET_FD 3
/* The files of its plugin set follow, in order. */
#define WORKER_FIRST_MODULE_FD 4
#define WORKER_EXIT_OUT_OF_MEMORY 86

int worker_main(int megabytes);

/* Refuses a path (which may be NULL) that is relative without an absolute `cwd` to start from. */
gboolean check_path(const char *path, const char *cwd, GError **error);
