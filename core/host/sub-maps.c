/* Generates the maps of sites, breadth first. Many are made at once, but they are taken into the
 * budget one by one and in order, so the number of threads changes nothing. */
#include "host.h"

#include <stdatomic.h>

#define USUAL_BUDGET 300
/* Only generators that lead to each other without end have a taller stack. */
#define MAX_STACK 64

/* A site on its way to a map. */
typedef struct {
    const MwMap *parent;
    const MwSite *site;
    /* Levels of optional sub-maps that may lie below it. */
    int depth;
    /* A context of its own, so that threads share nothing. */
    MwRequestContext *context;
    MwJob job;
    gboolean done;
    GError *error;
    /* Of Shoot: what its stairs lead to. */
    GPtrArray *forced;
} Shoot;

typedef struct {
    MwRequestContext *context;
    /* The context's host, without its line to the daemon. */
    MwHost quiet;
    int threads;
    /* Of Shoot: optional sites, in the order that they get their turn. */
    GPtrArray *waiting;
} Nest;

static gboolean
generate_checked(MwJob *job, GError **error)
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
shoot_free(gpointer data)
{
    Shoot *shoot = data;

    g_clear_pointer(&shoot->context, mw_context_free);
    g_clear_error(&shoot->error);
    g_ptr_array_unref(shoot->forced);
    g_free(shoot);
}

static void
ignore(const char *event G_GNUC_UNUSED, JsonObject *details G_GNUC_UNUSED,
       gpointer user G_GNUC_UNUSED)
{
}

/* Appends a shoot for each site of the context's maps that is behind stairs, or for each other. */
static void
gather(GPtrArray *shoots, const MwRequestContext *context, gboolean forced)
{
    for (guint i = 0; i < context->maps->len && (forced || context->depth > 0); i++) {
        const MwMap *map = context->maps->pdata[i];

        for (guint j = 0; j < map->sites->len; j++) {
            const MwSite *site = map->sites->pdata[j];

            if (!site->archetype || (site->way != MW_WAY_IN) != forced)
                continue;

            Shoot *shoot = g_new(Shoot, 1);

            *shoot = (Shoot){map, site, context->depth - !forced,
                             .forced = g_ptr_array_new_with_free_func(shoot_free)};
            g_ptr_array_add(shoots, shoot);
        }
    }
}

typedef struct {
    GPtrArray *shoots;
    atomic_uint next;
} Batch;

static gpointer
work(gpointer data)
{
    Batch *batch = data;

    for (guint i; (i = atomic_fetch_add(&batch->next, 1)) < batch->shoots->len;) {
        Shoot *shoot = batch->shoots->pdata[i];

        shoot->done = generate_checked(&shoot->job, &shoot->error);
    }
    return NULL;
}

static void
run_batch(const Nest *nest, const MwPlugin *plugin, GPtrArray *shoots)
{
    guint wanted = plugin->flags & MW_PLUGIN_REENTRANT ? MIN((guint)nest->threads, shoots->len) : 1;
    g_autoptr(GPtrArray) threads = g_ptr_array_new();
    const char *caller = mw_context_enter(nest->context, plugin->id);
    Batch batch = {shoots};

    /* The work gets done however few of them start. */
    for (GThread *thread;
         threads->len + 1 < wanted && (thread = g_thread_try_new("nest", work, &batch, NULL));)
        g_ptr_array_add(threads, thread);
    work(&batch);
    for (guint i = 0; i < threads->len; i++)
        g_thread_join(threads->pdata[i]);
    mw_context_enter(nest->context, caller);
}

static MwRequestContext *
new_run(const Nest *nest, const Shoot *shoot)
{
    const MwSite *site = shoot->site;
    MwRequestContext *context = mw_context_new(&nest->quiet);

    context->given = nest->context->given ? g_hash_table_ref(nest->context->given) : NULL;
    context->seed = site->seed;
    context->depth = shoot->depth;
    context->width = site->width;
    context->height = site->height;
    context->name = site->name;
    context->title = site->title;
    context->approach = (MwApproach){shoot->parent->name, site->way, site->level};
    return context;
}

/* Generates those of `shoots` that have the archetype of the one at `first`. One plugin runs at a
 * time, so that a crash is put down to the right one. */
static void
grow_archetype(const Nest *nest, const GPtrArray *shoots, guint first)
{
    const char *archetype = ((const Shoot *)shoots->pdata[first])->site->archetype;
    g_autoptr(GError) missing = NULL;
    const MwPlugin *plugin =
        mw_context_find(nest->context, MW_PLUGIN_GENERATOR, archetype, &missing);
    g_autoptr(GPtrArray) batch = g_ptr_array_new();

    for (guint i = first; i < shoots->len; i++) {
        Shoot *shoot = shoots->pdata[i];

        if (!g_str_equal(shoot->site->archetype, archetype))
            continue;
        shoot->context = new_run(nest, shoot);
        if (!plugin)
            shoot->error = g_error_copy(missing);
        else if (mw_job_begin(&shoot->job, shoot->context, plugin, shoot->site->options,
                              &shoot->error))
            g_ptr_array_add(batch, shoot);
    }
    if (plugin && batch->len)
        run_batch(nest, plugin, batch);
    for (guint i = 0; i < batch->len; i++) {
        Shoot *shoot = batch->pdata[i];

        mw_job_end(&shoot->job, shoot->done, archetype, &shoot->error);
    }
}

/* Generates the shoots, and all that their stairs lead to. */
static void
grow(const Nest *nest, const GPtrArray *shoots, int height)
{
    g_autoptr(GPtrArray) next = g_ptr_array_new();

    for (guint i = 0; i < shoots->len; i++) {
        Shoot *shoot = shoots->pdata[i];

        if (height > MAX_STACK)
            mw_error_set(&shoot->error, MW_ERROR_LIMIT, "stairs lead on for more than %d maps",
                         MAX_STACK);
        else if (!shoot->context)
            grow_archetype(nest, shoots, i);
        if (shoot->error)
            continue;
        gather(shoot->forced, shoot->context, TRUE);
        g_ptr_array_extend(next, shoot->forced, NULL, NULL);
    }
    if (next->len)
        grow(nest, next, height + 1);
}

/* Adds the maps of a shoot and its stack to `*count`. Returns the first that failed, or NULL. */
static const Shoot *
weigh(const Shoot *shoot, guint *count)
{
    const Shoot *failed = shoot->error ? shoot : NULL;

    *count += failed ? 0 : shoot->context->maps->len;
    for (guint i = 0; i < shoot->forced->len && !failed; i++)
        failed = weigh(shoot->forced->pdata[i], count);
    return failed;
}

static void
take(Nest *nest, Shoot *shoot)
{
    MwRequestContext *context = nest->context;
    MwRequestContext *own = shoot->context;

    gather(nest->waiting, own, FALSE);
    while (own->maps->len)
        g_ptr_array_add(context->maps, g_ptr_array_steal_index(own->maps, 0));
    for (guint i = 0; i < own->warnings->len; i++)
        mw_context_warn(context, "%s", (const char *)own->warnings->pdata[i]);
    g_array_append_vals(context->inputs, own->inputs->data, own->inputs->len);
    mw_json_merge(context->extras, own->extras);
    for (guint i = 0; i < shoot->forced->len; i++)
        take(nest, shoot->forced->pdata[i]);
}

/* The top map's stairs always get their maps, even past the budget. */
static gboolean
take_forced(Nest *nest, GError **error)
{
    g_autoptr(GPtrArray) shoots = g_ptr_array_new_with_free_func(shoot_free);
    guint count = 0;

    gather(shoots, nest->context, TRUE);
    grow(nest, shoots, 1);
    for (guint i = 0; i < shoots->len; i++) {
        const Shoot *failed = weigh(shoots->pdata[i], &count);

        if (failed) {
            nest->context->blamed = failed->context ? failed->context->blamed : NULL;
            g_propagate_error(error, g_error_copy(failed->error));
            return mw_fail_in(error, "%s: ", failed->site->title);
        }
        take(nest, shoots->pdata[i]);
    }
    return TRUE;
}

static void
take_optional(Nest *nest, guint budget)
{
    const GPtrArray *maps = nest->context->maps;
    guint unmade = 0;

    while (nest->waiting->len && maps->len - 1 < budget) {
        g_autoptr(GPtrArray) wave = g_ptr_array_new_with_free_func(shoot_free);

        mw_context_progress(nest->context,
                            (double)maps->len / MIN(budget, maps->len + nest->waiting->len),
                            "generating");
        while (wave->len < MIN(nest->waiting->len, budget - (maps->len - 1)))
            g_ptr_array_add(wave, nest->waiting->pdata[wave->len]);
        g_ptr_array_remove_range(nest->waiting, 0, wave->len);
        grow(nest, wave, 1);
        for (guint i = 0; i < wave->len; i++) {
            guint count = maps->len - 1;
            const Shoot *failed = weigh(wave->pdata[i], &count);

            if (failed)
                mw_context_warn(nest->context, "a place was left without a map: %s",
                                failed->error->message);
            else if (count <= budget)
                take(nest, wave->pdata[i]);
            else
                unmade++;
        }
    }
    unmade += nest->waiting->len;
    if (unmade)
        mw_context_warn(nest->context,
                        "the budget of %u sub-maps is spent, and %u more can be expanded later; "
                        "--set budget=N raises it",
                        budget, unmade);
}

gboolean
mw_context_generate(MwRequestContext *context, const MwPlugin *generator, JsonObject *options,
                    GError **error)
{
    g_autoptr(GPtrArray) waiting = g_ptr_array_new();
    Nest nest = {context, *context->host, .waiting = waiting};
    MwJob job;

    if (!mw_job_begin(&job, context, generator, options, error))
        return FALSE;

    guint budget = mw_json_peek_int(job.options, "budget", USUAL_BUDGET);

    nest.quiet.notify = ignore;
    nest.threads = (int)mw_json_peek_int(job.options, "threads", g_get_num_processors());
    mw_context_progress(context, 0, "generating");
    if (!mw_job_end(&job, generate_checked(&job, error), generator->id, error))
        return FALSE;
    gather(waiting, context, FALSE);

    gboolean done = take_forced(&nest, error);

    if (done)
        take_optional(&nest, budget);
    g_ptr_array_set_free_func(waiting, shoot_free);
    return done;
}
