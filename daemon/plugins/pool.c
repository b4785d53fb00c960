#include "pool.h"
#include "daemon/system/log.h"
#include "daemon/worker/worker.h"
#include "process.h"
#include "wire.h"

#include <sys/resource.h>
#include <unistd.h>

/* How long a worker stays without work, unless it is the first and holds little. */
#define SPARE_SECONDS 10
#define RESTING_BYTES (16 << 20)

typedef struct {
    Pool *pool;
    Process *process;
    PluginSet *set;
    Job *job;
    gboolean used, retired;
    /* The job's time limit, or an idle worker's. */
    guint timer;
} Worker;

struct Job {
    PluginSet *set;
    gconstpointer owner;
    const char *method;
    JsonObject *params;
    const JobEvents *events;
    gpointer user;
    Worker *worker;
    gboolean begun, retried;
    /* The plugin that runs now, and the temporary files made so far. */
    char *plugin;
    GPtrArray *staged;
    /* Why its worker was killed. */
    GError *verdict;
};

struct Pool {
    PoolLimits limits;
    PluginSet *warm;
    GPtrArray *workers;
    /* Of GQueue of Job: one line for each owner, the next to be served first. */
    GQueue lines;
    guint scheduler;
};

static void schedule_soon(Pool *pool);

static void
finish(Job *job, JsonObject *result, const GError *error, const char *plugin)
{
    job->events->on_done(result, error, plugin, job->user);
    plugin_set_unref(job->set);
    json_object_unref(job->params);
    g_free(job->plugin);
    g_ptr_array_unref(job->staged);
    g_clear_error(&job->verdict);
    g_free(job);
}

static GQueue *
find_line(Pool *pool, gconstpointer owner)
{
    for (GList *each = pool->lines.head; each; each = each->next)
        if (((Job *)g_queue_peek_head(each->data))->owner == owner)
            return each->data;
    return NULL;
}

static void
enqueue(Pool *pool, Job *job)
{
    GQueue *line = find_line(pool, job->owner);

    if (!line)
        g_queue_push_tail(&pool->lines, line = g_queue_new());
    g_queue_push_tail(line, job);
    schedule_soon(pool);
}

/* Also sends its owner to the back. */
static void
dequeue(Pool *pool, Job *job)
{
    GQueue *line = find_line(pool, job->owner);

    g_queue_remove(line, job);
    g_queue_remove(&pool->lines, line);
    if (g_queue_is_empty(line))
        g_queue_free(line);
    else
        g_queue_push_tail(&pool->lines, line);
}

static void
retire(Worker *worker)
{
    worker->retired = TRUE;
    g_clear_handle_id(&worker->timer, g_source_remove);
    process_kill(worker->process);
}

static Job *
release_job(Worker *worker)
{
    Job *job = g_steal_pointer(&worker->job);

    job->worker = NULL;
    g_clear_handle_id(&worker->timer, g_source_remove);
    schedule_soon(worker->pool);
    return job;
}

/* Returns a new phrase for who was at work. */
static char *
name_culprit(const Job *job)
{
    return job->plugin ? g_strdup_printf("plugin \"%s\"", job->plugin) : g_strdup("the worker");
}

static gboolean
on_overtime(gpointer user)
{
    Worker *worker = user;
    g_autofree char *culprit = name_culprit(worker->job);

    mw_error_set(&worker->job->verdict, MW_ERROR_TIMEOUT,
                 "%s was stopped at the time limit of %d s", culprit, worker->pool->limits.seconds);
    log_line(LOG_WARNING, "%s", worker->job->verdict->message);
    worker->timer = 0;
    retire(worker);
    return G_SOURCE_REMOVE;
}

static void
on_reply(Worker *worker, JsonObject *reply)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(JsonObject) result = mw_message_open_reply(reply, &error);
    JsonObject *data = mw_json_peek_object(mw_json_peek_object(reply, "error"), "data");

    /* A file that failed its probe may have left anything behind. */
    if (error && error->code == MW_ERROR_PLUGIN_REJECTED)
        retire(worker);
    finish(release_job(worker), result, error, mw_json_peek_string(data, "plugin"));
}

static void
on_message(JsonObject *message, gpointer user)
{
    Worker *worker = user;
    Job *job = worker->job;
    const char *event = mw_json_peek_string(message, "method");
    JsonObject *details = mw_json_peek_object(message, "params");

    if (!job)
        return;
    job->begun = TRUE;
    if (!event) {
        on_reply(worker, message);
    } else if (g_str_equal(event, "plugin") && !job->verdict) {
        g_free(job->plugin);
        job->plugin = g_strdup(mw_json_peek_string(details, "id"));
    } else if (g_str_equal(event, "staged") && mw_json_peek_string(details, "path")) {
        g_ptr_array_add(job->staged, g_strdup(mw_json_peek_string(details, "path")));
    } else if (g_str_equal(event, "progress") && job->events->on_progress) {
        job->events->on_progress(details, job->user);
    }
}

/* A worker also inherits the limits that the daemon was started under. */
static int
megabytes_in_force(int megabytes)
{
    struct rlimit space;
    struct rlimit data;

    getrlimit(RLIMIT_AS, &space);
    getrlimit(RLIMIT_DATA, &data);
    return (int)MIN((rlim_t)megabytes, MIN(space.rlim_cur, data.rlim_cur) >> 20);
}

static void
explain_death(Job *job, const PoolLimits *limits, int signal, int status)
{
    g_autofree char *culprit = name_culprit(job);

    if (status == WORKER_EXIT_OUT_OF_MEMORY)
        mw_error_set(&job->verdict, MW_ERROR_OUT_OF_MEMORY,
                     "%s was stopped at the memory limit of %d MiB", culprit,
                     megabytes_in_force(limits->megabytes));
    else if (signal)
        mw_error_set(&job->verdict, MW_ERROR_PLUGIN_CRASHED, "%s crashed (%s)", culprit,
                     g_strsignal(signal));
    else
        mw_error_set(&job->verdict, MW_ERROR_PLUGIN_CRASHED, "%s ended its process, with status %d",
                     culprit, status);
    log_line(LOG_WARNING, "%s", job->verdict->message);
}

static void
on_process_exit(int signal, int status, gpointer user)
{
    Worker *worker = user;
    Pool *pool = worker->pool;
    Job *job = worker->job ? release_job(worker) : NULL;

    g_clear_handle_id(&worker->timer, g_source_remove);
    g_ptr_array_remove(pool->workers, worker);
    plugin_set_unref(worker->set);
    g_free(worker);
    if (!job)
        return;
    /* The worker may have died while it was idle, through no fault of this job. */
    if (!job->begun && !job->retried && !job->verdict) {
        job->retried = TRUE;
        enqueue(pool, job);
        return;
    }
    for (guint i = 0; i < job->staged->len; i++)
        unlink(job->staged->pdata[i]);
    if (!job->verdict)
        explain_death(job, &pool->limits, signal, status);
    finish(job, NULL, job->verdict, job->plugin);
}

static Worker *
start_worker(Pool *pool, PluginSet *set, GError **error)
{
    static const ProcessEvents events = {on_message, on_process_exit};
    Worker *worker = g_new0(Worker, 1);

    worker->process = process_start(set, pool->limits.megabytes, &events, worker, error);
    if (!worker->process) {
        g_prefix_error(error, "cannot start a worker: ");
        g_free(worker);
        return NULL;
    }
    worker->pool = pool;
    worker->set = plugin_set_ref(set);
    g_ptr_array_add(pool->workers, worker);
    return worker;
}

static gboolean
is_idle(const Worker *worker)
{
    return !worker->job && !worker->retired;
}

static Worker *
find_idle(const Pool *pool, const PluginSet *set)
{
    for (guint i = 0; i < pool->workers->len; i++) {
        Worker *worker = pool->workers->pdata[i];

        if (is_idle(worker) && worker->set == set)
            return worker;
    }
    return NULL;
}

/* Counts the running jobs of `owner`, or of all if it is NULL. */
static int
count_running(const Pool *pool, gconstpointer owner)
{
    int count = 0;

    for (guint i = 0; i < pool->workers->len; i++) {
        const Job *job = ((const Worker *)pool->workers->pdata[i])->job;

        count += job && (!owner || job->owner == owner);
    }
    return count;
}

/* No owner gets the last worker to add to others, so that one client cannot shut out the rest. */
static Job *
next_job(const Pool *pool)
{
    if (count_running(pool, NULL) >= pool->limits.workers)
        return NULL;
    for (GList *line = pool->lines.head; line; line = line->next) {
        Job *job = g_queue_peek_head(line->data);

        if (count_running(pool, job->owner) < MAX(1, pool->limits.workers - 1))
            return job;
    }
    return NULL;
}

static void
start_job(Pool *pool, Job *job)
{
    g_autoptr(GError) error = NULL;
    Worker *worker = find_idle(pool, job->set);

    dequeue(pool, job);
    if (!worker && !(worker = start_worker(pool, job->set, &error))) {
        finish(job, NULL, error, NULL);
        return;
    }
    worker->job = job;
    worker->used = TRUE;
    job->worker = worker;
    g_clear_handle_id(&worker->timer, g_source_remove);
    worker->timer = g_timeout_add(pool->limits.seconds * 1000U, on_overtime, worker);
    process_send(worker->process, job->method, job->params);
}

static gboolean
on_spare_too_long(gpointer user)
{
    Worker *worker = user;

    worker->timer = 0;
    if (worker != find_idle(worker->pool, worker->set) ||
        (worker->used && process_held_bytes(worker->process) > RESTING_BYTES)) {
        retire(worker);
        schedule_soon(worker->pool);
    }
    return G_SOURCE_REMOVE;
}

static gboolean
schedule(gpointer user)
{
    Pool *pool = user;
    gboolean warm = FALSE;

    pool->scheduler = 0;
    for (Job *job; (job = next_job(pool));)
        start_job(pool, job);
    for (guint i = 0; i < pool->workers->len; i++) {
        Worker *worker = pool->workers->pdata[i];

        if (is_idle(worker) && worker->set != pool->warm)
            retire(worker);
        else if (is_idle(worker) && !worker->timer)
            worker->timer = g_timeout_add_seconds(SPARE_SECONDS, on_spare_too_long, worker);
        warm = warm || (!worker->retired && worker->set == pool->warm);
    }
    if (pool->warm && !warm)
        start_worker(pool, pool->warm, NULL);
    return G_SOURCE_REMOVE;
}

static void
schedule_soon(Pool *pool)
{
    if (!pool->scheduler)
        pool->scheduler = g_idle_add_full(G_PRIORITY_DEFAULT, schedule, pool, NULL);
}

Pool *
pool_new(PoolLimits limits)
{
    Pool *pool = g_new0(Pool, 1);

    pool->limits = limits;
    pool->workers = g_ptr_array_new();
    return pool;
}

void
pool_free(Pool *pool)
{
    g_clear_handle_id(&pool->scheduler, g_source_remove);
    g_clear_pointer(&pool->warm, plugin_set_unref);
    g_ptr_array_unref(pool->workers);
    g_free(pool);
}

Job *
pool_submit(Pool *pool, PluginSet *set, gconstpointer owner, const char *method, JsonObject *params,
            const JobEvents *events, gpointer user)
{
    Job *job = g_new(Job, 1);

    *job = (Job){
        .set = plugin_set_ref(set),
        .owner = owner,
        .method = method,
        .params = json_object_ref(params),
        .events = events,
        .user = user,
        .staged = g_ptr_array_new_with_free_func(g_free),
    };
    enqueue(pool, job);
    return job;
}

void
pool_cancel(Pool *pool, Job *job, const GError *reason)
{
    if (!job->worker) {
        dequeue(pool, job);
        finish(job, NULL, reason, NULL);
    } else if (!job->verdict) {
        job->verdict = g_error_copy(reason);
        g_clear_pointer(&job->plugin, g_free);
        retire(job->worker);
    }
}

void
pool_keep_warm(Pool *pool, PluginSet *set)
{
    g_clear_pointer(&pool->warm, plugin_set_unref);
    pool->warm = set ? plugin_set_ref(set) : NULL;
    schedule_soon(pool);
}

gboolean
pool_is_quiet(const Pool *pool)
{
    return pool->workers->len == 0 && pool->lines.length == 0;
}

void
pool_describe(const Pool *pool, JsonObject *status)
{
    JsonObject *jobs = mw_json_add_object(status, "jobs");
    JsonArray *workers = mw_json_add_array(status, "workers");
    guint queued = 0;

    for (GList *line = pool->lines.head; line; line = line->next)
        queued += g_queue_get_length(line->data);
    json_object_set_int_member(jobs, "running", count_running(pool, NULL));
    json_object_set_int_member(jobs, "queued", queued);
    for (guint i = 0; i < pool->workers->len; i++) {
        const Worker *worker = pool->workers->pdata[i];
        JsonObject *entry = mw_json_push_object(workers);

        json_object_set_int_member(entry, "pid", process_id(worker->process));
        json_object_set_string_member(entry, "method", worker->job ? worker->job->method : NULL);
        json_object_set_string_member(entry, "plugin", worker->job ? worker->job->plugin : NULL);
    }
}
