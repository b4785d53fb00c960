/* Supervised worker processes, and the jobs that wait for them. */
#pragma once

#include "plugin-file.h"

typedef struct Pool Pool;
typedef struct Job Job;

typedef struct {
    int workers;
    int seconds;
    int megabytes;
} PoolLimits;

typedef struct {
    /* Optional. */
    void (*on_progress)(JsonObject *progress, gpointer user);
    /* Called once, with a result or an error; `plugin` is the one at fault, or NULL. */
    void (*on_done)(JsonObject *result, const GError *error, const char *plugin, gpointer user);
} JobEvents;

Pool *pool_new(PoolLimits limits);

/* The pool must be quiet. */
void pool_free(Pool *pool);

/* Queues a job for a worker that has `set`. Owners take turns. Returns the job, which is valid
 * until on_done; that is never called from within this function. */
Job *pool_submit(Pool *pool, PluginSet *set, gconstpointer owner, const char *method,
                 JsonObject *params, const JobEvents *events, gpointer user);

/* Fails the job with a copy of `reason`: at once if it waits, else when its worker is dead. */
void pool_cancel(Pool *pool, Job *job, const GError *reason);

/* From now on, keeps a worker ready with `set` and retires the rest as they fall idle. With NULL,
 * it keeps none. */
void pool_keep_warm(Pool *pool, PluginSet *set);

/* Returns whether there are neither jobs nor processes. */
gboolean pool_is_quiet(const Pool *pool);

/* Adds `jobs` and `workers` to a status. */
void pool_describe(const Pool *pool, JsonObject *status);
