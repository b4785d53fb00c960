#include "generator-pool.h"

struct MwGeneratorPool {
    MwRequestContext *context;
    /* The plugin that ran before the pool did. */
    const char *caller;
    /* Of MwPlugin, by archetype. */
    GHashTable *plugins;
    GPtrArray *threads;
    guint most_threads;
    /* Sites may share their options, and JSON values do not count their references atomically. */
    GMutex options_lock;
    /* Guards the rest, and what the context tells the daemon. */
    GMutex lock;
    GCond changed;
    /* Of MwGeneration. Those in `solitary` have a plugin that is not reentrant. */
    GQueue queued, solitary, running, done;
    gboolean paused, closed;
};

gboolean
mw_job_run_generator(MwJob *job, GError **error)
{
    const GPtrArray *maps = job->context->maps;

    if (!job->plugin->generate(job, mw_job_first_map(job), error))
        return FALSE;
    for (guint i = 0; i < maps->len; i++)
        if (!mw_map_check_features(maps->pdata[i], error))
            return FALSE;
    return TRUE;
}

static void
generate(MwGeneratorPool *pool, MwGeneration *generation)
{
    MwJob job;

    g_mutex_lock(&pool->options_lock);

    gboolean begun = mw_job_begin(&job, generation->context, generation->plugin,
                                  generation->options, &generation->error);

    g_mutex_unlock(&pool->options_lock);
    if (!begun)
        return;

    gboolean done = mw_job_run_generator(&job, &generation->error);

    g_mutex_lock(&pool->options_lock);
    mw_job_end(&job, done, generation->plugin->id, &generation->error);
    g_mutex_unlock(&pool->options_lock);
}

/* The daemon is told of the plugin that has run longest, so that it blames the one that hangs. */
static void
announce(MwGeneratorPool *pool)
{
    const MwGeneration *oldest = g_queue_peek_head(&pool->running);

    if (oldest && oldest->plugin->id != pool->context->running)
        mw_context_enter(pool->context, oldest->plugin->id);
}

/* Gives up the lock while the first generation of `queue` runs. */
static void
run_first(MwGeneratorPool *pool, GQueue *queue)
{
    MwGeneration *generation = g_queue_pop_head(queue);

    g_queue_push_tail(&pool->running, generation);
    announce(pool);
    g_mutex_unlock(&pool->lock);
    generate(pool, generation);
    g_mutex_lock(&pool->lock);
    g_queue_remove(&pool->running, generation);
    g_queue_push_tail(&pool->done, generation);
    if (pool->closed || pool->paused || !pool->queued.length)
        announce(pool);
    g_cond_broadcast(&pool->changed);
}

static gpointer
work(gpointer data)
{
    MwGeneratorPool *pool = data;

    g_mutex_lock(&pool->lock);
    while (!pool->closed) {
        if (pool->queued.length && !pool->paused)
            run_first(pool, &pool->queued);
        else
            g_cond_wait(&pool->changed, &pool->lock);
    }
    g_mutex_unlock(&pool->lock);
    return NULL;
}

MwGeneratorPool *
mw_generator_pool_new(MwRequestContext *context, int threads)
{
    MwGeneratorPool *pool = g_new(MwGeneratorPool, 1);

    *pool = (MwGeneratorPool){context, context->running, g_hash_table_new(g_str_hash, g_str_equal),
                              g_ptr_array_new(), MAX(threads, 1) - 1};
    g_mutex_init(&pool->options_lock);
    g_mutex_init(&pool->lock);
    g_cond_init(&pool->changed);
    return pool;
}

void
mw_generator_pool_free(MwGeneratorPool *pool)
{
    g_mutex_lock(&pool->lock);
    pool->closed = TRUE;
    g_cond_broadcast(&pool->changed);
    g_mutex_unlock(&pool->lock);
    for (guint i = 0; i < pool->threads->len; i++)
        g_thread_join(pool->threads->pdata[i]);
    if (g_hash_table_size(pool->plugins))
        mw_context_enter(pool->context, pool->caller);
    g_hash_table_unref(pool->plugins);
    g_ptr_array_unref(pool->threads);
    g_queue_clear(&pool->queued);
    g_queue_clear(&pool->solitary);
    g_queue_clear(&pool->done);
    g_mutex_clear(&pool->options_lock);
    g_mutex_clear(&pool->lock);
    g_cond_clear(&pool->changed);
    g_free(pool);
}

static const MwPlugin *
find_plugin(MwGeneratorPool *pool, const char *archetype, GError **error)
{
    const MwPlugin *plugin = g_hash_table_lookup(pool->plugins, archetype);

    if (!plugin && (plugin = mw_context_find(pool->context, MW_PLUGIN_GENERATOR, archetype, error)))
        g_hash_table_insert(pool->plugins, (gpointer)plugin->id, (gpointer)plugin);
    return plugin;
}

/* The work gets done however few of them start. */
static void
add_thread(MwGeneratorPool *pool)
{
    GThread *thread = g_thread_try_new("generator", work, pool, NULL);

    if (thread)
        g_ptr_array_add(pool->threads, thread);
    else
        pool->most_threads = pool->threads->len;
}

void
mw_generator_pool_add(MwGeneratorPool *pool, MwGeneration *generation, gboolean urgent)
{
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&pool->lock);
    const MwPlugin *plugin = find_plugin(pool, generation->archetype, &generation->error);
    GQueue *queue = !plugin                               ? &pool->done
                    : plugin->flags & MW_PLUGIN_REENTRANT ? &pool->queued
                                                          : &pool->solitary;

    generation->plugin = plugin;
    g_queue_push_nth(queue, generation, urgent ? 0 : -1);
    if (pool->threads->len < pool->most_threads && pool->threads->len + 1 < pool->queued.length)
        add_thread(pool);
    g_cond_signal(&pool->changed);
}

/* A plugin that is not reentrant runs on the caller's thread, while no other does. */
static void
run_solitary(MwGeneratorPool *pool)
{
    pool->paused = TRUE;
    while (pool->running.length)
        g_cond_wait(&pool->changed, &pool->lock);
    run_first(pool, &pool->solitary);
    pool->paused = FALSE;
}

MwGeneration *
mw_generator_pool_next(MwGeneratorPool *pool)
{
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&pool->lock);

    while (!pool->done.length) {
        if (pool->solitary.length) {
            run_solitary(pool);
        } else if (pool->queued.length) {
            run_first(pool, &pool->queued);
        } else {
            announce(pool);
            g_cond_wait(&pool->changed, &pool->lock);
        }
    }
    return g_queue_pop_head(&pool->done);
}

void
mw_generator_pool_progress(MwGeneratorPool *pool, double fraction)
{
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&pool->lock);

    mw_context_progress(pool->context, fraction, "generating");
}
