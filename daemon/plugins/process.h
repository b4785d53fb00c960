/* One worker process, seen from the daemon. */
#pragma once

#include "plugin-file.h"

typedef struct Process Process;

typedef struct {
    void (*on_message)(JsonObject *message, gpointer user);
    /* The last call, after which the process frees itself. `signal` is 0 if it exited. */
    void (*on_exit)(int signal, int status, gpointer user);
} ProcessEvents;

/* Returns a new process that has the plugins of `set`, or NULL. */
Process *process_start(PluginSet *set, int megabytes, const ProcessEvents *events, gpointer user,
                       GError **error);

void process_send(Process *process, const char *method, JsonObject *params);

/* Messages that it had already sent are still delivered. */
void process_kill(Process *process);

int process_id(const Process *process);

/* Returns the resident bytes that no file backs, or 0 if it has gone. */
gsize process_held_bytes(const Process *process);
