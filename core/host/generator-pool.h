/* Runs generators on several threads. Only the thread that made a pool may call these. */
#pragma once

#include "host.h"

/* One map to generate. The caller owns all of it, and leaves it alone while the pool has it. */
typedef struct {
    const char *archetype;
    JsonObject *options;
    /* A context of its own, so that threads share nothing. */
    MwRequestContext *context;
    GError *error;
    /* Set by the pool. */
    const MwPlugin *plugin;
} MwGeneration;

typedef struct MwGeneratorPool MwGeneratorPool;

/* Returns a new pool that finds plugins through `context`. The caller counts among the threads. */
MwGeneratorPool *mw_generator_pool_new(MwRequestContext *context, int threads);

/* Waits for the generations that have begun, and drops the rest. */
void mw_generator_pool_free(MwGeneratorPool *pool);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MwGeneratorPool, mw_generator_pool_free)

/* Queues a generation. An urgent one goes before the others. */
void mw_generator_pool_add(MwGeneratorPool *pool, MwGeneration *generation, gboolean urgent);

/* Works or waits until a generation is done or has failed, and returns it. One must be owed. */
MwGeneration *mw_generator_pool_next(MwGeneratorPool *pool);

/* As mw_context_progress(), which is not safe while the pool's threads run. */
void mw_generator_pool_progress(MwGeneratorPool *pool, double fraction);

/* Has a job that has begun make its first map, and checks the features of what it made. */
gboolean mw_job_run_generator(MwJob *job, GError **error);
