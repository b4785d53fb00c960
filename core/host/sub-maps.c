/* Generates the maps of sites, breadth first. Many are made at once, but they are taken into the
 * budget one by one and in order, so the number of threads changes nothing. */
#include "host.h"

#include <stdatomic.h>

#define USUAL_BUDGET 300
/* Only generators that lead to each other without end have a taller stack. */
#define MAX_STACK 64
/* Few sites have more floors than this. */
#define MAPS_PER_SITE 2
#define SMALLEST_WAVE 2

/* A site on its way to a map. */
typedef struct {
    const MwMap *parent;
    const MwSite *site;
    /* Levels of optional sub-maps that may lie below it. */
    int depth;
    /* A context of its own, so that threads share nothing. */
    MwRequestContext *context;
    GError *error;
    /* Of SubMap: what its stairs lead to. NULL until it has been generated. */
    GPtrArray *forced;
} SubMap;

typedef struct {
    MwRequestContext *context;
    /* The context's host, without its line to the daemon. */
    MwHost quiet;
    int threads;
    /* Of SubMap: optional sites, in the order that they get their turn. */
    GPtrArray *waiting;
} Expansion;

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
sub_map_free(gpointer data)
{
    SubMap *sub_map = data;

    g_clear_pointer(&sub_map->context, mw_context_free);
    g_clear_error(&sub_map->error);
    g_clear_pointer(&sub_map->forced, g_ptr_array_unref);
    g_free(sub_map);
}

static void
ignore(const char *event G_GNUC_UNUSED, JsonObject *details G_GNUC_UNUSED,
       gpointer user G_GNUC_UNUSED)
{
}

static gboolean
has_map(const MwRequestContext *context, const char *name)
{
    for (guint i = 0; i < context->maps->len; i++)
        if (g_strcmp0(((const MwMap *)context->maps->pdata[i])->name, name) == 0)
            return TRUE;
    return FALSE;
}

/* Appends a sub_map for each site of the context's maps that is behind stairs, or for each other.
 */
static void
gather(GPtrArray *sub_maps, const MwRequestContext *context, gboolean forced)
{
    for (guint i = 0; i < context->maps->len && (forced || context->depth > 0); i++) {
        const MwMap *map = context->maps->pdata[i];

        for (guint j = 0; j < map->sites->len; j++) {
            const MwSite *site = map->sites->pdata[j];

            if (!site->archetype || (site->way != MW_WAY_IN) != forced ||
                (forced && has_map(context, site->name)))
                continue;

            SubMap *sub_map = g_new(SubMap, 1);

            *sub_map = (SubMap){map, site, context->depth - !forced};
            g_ptr_array_add(sub_maps, sub_map);
        }
    }
}

typedef struct {
    const MwPlugin *plugin;
    GPtrArray *sub_maps;
    atomic_uint next;
    /* Sites may share their options, and JSON values do not count their references atomically. */
    GMutex options_lock;
} Batch;

static void
generate_one(Batch *batch, SubMap *sub_map)
{
    MwJob job;

    g_mutex_lock(&batch->options_lock);

    gboolean begun = mw_job_begin(&job, sub_map->context, batch->plugin, sub_map->site->options,
                                  &sub_map->error);

    g_mutex_unlock(&batch->options_lock);
    if (!begun)
        return;

    gboolean done = generate_checked(&job, &sub_map->error);

    g_mutex_lock(&batch->options_lock);
    mw_job_end(&job, done, batch->plugin->id, &sub_map->error);
    g_mutex_unlock(&batch->options_lock);
}

static gpointer
work(gpointer data)
{
    Batch *batch = data;

    for (guint i; (i = atomic_fetch_add(&batch->next, 1)) < batch->sub_maps->len;)
        generate_one(batch, batch->sub_maps->pdata[i]);
    return NULL;
}

static int
compare_areas(gconstpointer a, gconstpointer b)
{
    const MwSite *one = (*(const SubMap *const *)a)->site;
    const MwSite *other = (*(const SubMap *const *)b)->site;
    gint64 more = (gint64)other->width * other->height - (gint64)one->width * one->height;

    return (more > 0) - (more < 0);
}

static void
run_batch(const Expansion *expansion, const MwPlugin *plugin, GPtrArray *sub_maps)
{
    guint wanted =
        plugin->flags & MW_PLUGIN_REENTRANT ? MIN((guint)expansion->threads, sub_maps->len) : 1;
    g_autoptr(GPtrArray) threads = g_ptr_array_new();
    const char *caller = mw_context_enter(expansion->context, plugin->id);
    Batch batch = {plugin, sub_maps};

    /* The largest first, so that no thread is left with a long job at the end. */
    if (wanted > 1)
        g_ptr_array_sort(sub_maps, compare_areas);
    /* The work gets done however few of them start. */
    for (GThread *thread;
         threads->len + 1 < wanted && (thread = g_thread_try_new("expansion", work, &batch, NULL));)
        g_ptr_array_add(threads, thread);
    work(&batch);
    for (guint i = 0; i < threads->len; i++)
        g_thread_join(threads->pdata[i]);
    g_mutex_clear(&batch.options_lock);
    mw_context_enter(expansion->context, caller);
}

static MwRequestContext *
new_context(const Expansion *expansion, const SubMap *sub_map)
{
    const MwSite *site = sub_map->site;
    MwRequestContext *context = mw_context_new(&expansion->quiet);

    context->given = expansion->context->given ? g_hash_table_ref(expansion->context->given) : NULL;
    context->seed = site->seed;
    context->depth = sub_map->depth;
    context->width = site->width;
    context->height = site->height;
    context->size_name = site->size_name;
    context->name = site->name;
    context->title = site->title;
    context->approach = (MwApproach){sub_map->parent->name, site->way, site->level};
    return context;
}

/* Generates those of `sub_maps` that have the archetype of the one at `first`. One plugin runs at a
 * time, so that a crash is put down to the right one. */
static void
generate_archetype(const Expansion *expansion, const GPtrArray *sub_maps, guint first)
{
    const char *archetype = ((const SubMap *)sub_maps->pdata[first])->site->archetype;
    g_autoptr(GError) missing = NULL;
    const MwPlugin *plugin =
        mw_context_find(expansion->context, MW_PLUGIN_GENERATOR, archetype, &missing);
    g_autoptr(GPtrArray) batch = g_ptr_array_new();

    for (guint i = first; i < sub_maps->len; i++) {
        SubMap *sub_map = sub_maps->pdata[i];

        if (!g_str_equal(sub_map->site->archetype, archetype))
            continue;
        sub_map->context = new_context(expansion, sub_map);
        sub_map->error = plugin ? NULL : g_error_copy(missing);
        g_ptr_array_add(batch, sub_map);
    }
    if (plugin)
        run_batch(expansion, plugin, batch);
}

/* Generates the sub_maps, and all that their stairs lead to. */
static void
generate_all(const Expansion *expansion, const GPtrArray *sub_maps, int height)
{
    g_autoptr(GPtrArray) next = g_ptr_array_new();

    for (guint i = 0; i < sub_maps->len; i++) {
        SubMap *sub_map = sub_maps->pdata[i];

        if (height > MAX_STACK)
            mw_error_set(&sub_map->error, MW_ERROR_LIMIT, "stairs lead on for more than %d maps",
                         MAX_STACK);
        else if (!sub_map->context)
            generate_archetype(expansion, sub_maps, i);
        if (sub_map->error)
            continue;
        sub_map->forced = g_ptr_array_new_with_free_func(sub_map_free);
        gather(sub_map->forced, sub_map->context, TRUE);
        g_ptr_array_extend(next, sub_map->forced, NULL, NULL);
    }
    if (next->len)
        generate_all(expansion, next, height + 1);
}

/* Adds the maps of a sub_map and its stack to `*count`. Returns the first that failed, or NULL. */
static const SubMap *
count_maps(const SubMap *sub_map, guint *count)
{
    const SubMap *failed = sub_map->error ? sub_map : NULL;

    *count += failed ? 0 : sub_map->context->maps->len;
    for (guint i = 0; !failed && i < sub_map->forced->len; i++)
        failed = count_maps(sub_map->forced->pdata[i], count);
    return failed;
}

static void
take(Expansion *expansion, SubMap *sub_map)
{
    MwRequestContext *context = expansion->context;
    MwRequestContext *own = sub_map->context;

    gather(expansion->waiting, own, FALSE);
    while (own->maps->len)
        g_ptr_array_add(context->maps, g_ptr_array_steal_index(own->maps, 0));
    for (guint i = 0; i < own->warnings->len; i++)
        mw_context_warn(context, "%s", (const char *)own->warnings->pdata[i]);
    g_array_append_vals(context->inputs, own->inputs->data, own->inputs->len);
    context->maps_may_share |= own->maps_may_share;
    mw_json_merge(context->extras, own->extras);
    for (guint i = 0; i < sub_map->forced->len; i++)
        take(expansion, sub_map->forced->pdata[i]);
}

/* The top map's stairs always get their maps, even past the budget. */
static gboolean
take_forced(Expansion *expansion, GError **error)
{
    g_autoptr(GPtrArray) sub_maps = g_ptr_array_new_with_free_func(sub_map_free);
    guint count = 0;

    gather(sub_maps, expansion->context, TRUE);
    generate_all(expansion, sub_maps, 1);
    for (guint i = 0; i < sub_maps->len; i++) {
        const SubMap *failed = count_maps(sub_maps->pdata[i], &count);

        if (failed) {
            expansion->context->blamed = failed->context ? failed->context->blamed : NULL;
            g_propagate_error(error, g_error_copy(failed->error));
            return mw_fail_in(error, "%s: ", failed->site->title);
        }
        take(expansion, sub_maps->pdata[i]);
    }
    return TRUE;
}

const GPtrArray *
mw_job_floors(MwJob *job, GError **error)
{
    /* The floors' other sites are gathered again when the job ends. */
    g_autoptr(GPtrArray) waiting = g_ptr_array_new_with_free_func(sub_map_free);
    Expansion expansion = {job->context, *job->context->host, 1, waiting};

    expansion.quiet.notify = ignore;
    return take_forced(&expansion, error) ? job->context->maps : NULL;
}

static void
take_optional(Expansion *expansion, guint budget)
{
    const GPtrArray *maps = expansion->context->maps;
    guint unmade = 0;

    while (expansion->waiting->len && maps->len - 1 < budget) {
        g_autoptr(GPtrArray) wave = g_ptr_array_new_with_free_func(sub_map_free);

        mw_context_progress(expansion->context,
                            (double)maps->len / MIN(budget, maps->len + expansion->waiting->len),
                            "generating");
        /* A site may take several maps, and what is made beyond the budget is thrown away. */
        guint size = MAX((budget - (maps->len - 1)) / MAPS_PER_SITE, SMALLEST_WAVE);

        while (wave->len < MIN(expansion->waiting->len, size))
            g_ptr_array_add(wave, expansion->waiting->pdata[wave->len]);
        g_ptr_array_remove_range(expansion->waiting, 0, wave->len);
        generate_all(expansion, wave, 1);
        for (guint i = 0; i < wave->len; i++) {
            guint count = maps->len - 1;
            const SubMap *failed = count_maps(wave->pdata[i], &count);

            if (failed && maps->len - 1 < budget)
                mw_context_warn(expansion->context, "a place was left without a map: %s",
                                failed->error->message);
            else if (!failed && count <= budget)
                take(expansion, wave->pdata[i]);
            else
                unmade++;
        }
    }
    unmade += expansion->waiting->len;
    if (unmade)
        mw_context_warn(expansion->context,
                        "the budget of %u sub-maps is spent, and %u more can be expanded later; "
                        "--set budget=N raises it",
                        budget, unmade);
}

gboolean
mw_context_generate(MwRequestContext *context, const MwPlugin *generator, JsonObject *options,
                    GError **error)
{
    g_autoptr(GPtrArray) waiting = g_ptr_array_new();
    Expansion expansion = {context, *context->host, .waiting = waiting};
    MwJob job;

    if (!mw_job_begin(&job, context, generator, options, error))
        return FALSE;

    guint budget = mw_json_peek_int(job.options, "budget", USUAL_BUDGET);

    expansion.quiet.notify = ignore;
    expansion.threads = (int)mw_json_peek_int(job.options, "threads", g_get_num_processors());
    mw_context_progress(context, 0, "generating");
    if (!mw_job_end(&job, generate_checked(&job, error), generator->id, error))
        return FALSE;
    gather(waiting, context, FALSE);

    gboolean done = take_forced(&expansion, error);

    if (done)
        take_optional(&expansion, budget);
    g_ptr_array_set_free_func(waiting, sub_map_free);
    return done;
}
