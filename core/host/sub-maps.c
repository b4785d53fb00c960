/* Generates the maps of sites, breadth first. Many are made at once, but they are taken into the
 * budget one by one and in order, so the number of threads changes nothing. */
#include "generator-pool.h"

#define USUAL_BUDGET 300
/* Only generators that lead to each other without end have a taller stack. */
#define MAX_STACK 64
/* What is made beyond the budget is thrown away, so only one site is under way for so many maps
 * that are left of it. */
#define MAPS_PER_SITE 4

/* A site on its way to a map. */
typedef struct SubMap {
    /* First, so that the pool's answer leads back here. */
    MwGeneration generation;
    const MwMap *parent;
    const MwSite *site;
    /* Levels of optional sub-maps that may lie below it. */
    int depth;
    /* The first of its stack, and its own place there from 1. */
    struct SubMap *first;
    int height;
    /* In the first of a stack: how many of the stack the pool has. */
    guint unfinished;
    /* Of SubMap: what its stairs lead to. NULL until it has been generated. */
    GPtrArray *forced;
} SubMap;

typedef struct {
    MwRequestContext *context;
    /* The context's host, without its line to the daemon. */
    MwHost quiet;
    MwGeneratorPool *pool;
    /* Of SubMap: the sites behind the top map's stairs; and the optional ones, in turn. */
    GPtrArray *stairs, *optional;
} Expansion;

static void
sub_map_free(gpointer data)
{
    SubMap *sub_map = data;

    g_clear_pointer(&sub_map->generation.context, mw_context_free);
    g_clear_error(&sub_map->generation.error);
    g_clear_pointer(&sub_map->forced, g_ptr_array_unref);
    g_free(sub_map);
}

static void
ignore(const char *event G_GNUC_UNUSED, JsonObject *details G_GNUC_UNUSED,
       gpointer user G_GNUC_UNUSED)
{
}

static Expansion
expansion_new(MwRequestContext *context, int threads)
{
    Expansion expansion = {context, *context->host, mw_generator_pool_new(context, threads),
                           g_ptr_array_new_with_free_func(sub_map_free),
                           g_ptr_array_new_with_free_func(sub_map_free)};

    expansion.quiet.notify = ignore;
    return expansion;
}

static void
expansion_clear(Expansion *expansion)
{
    mw_generator_pool_free(expansion->pool);
    g_ptr_array_unref(expansion->stairs);
    g_ptr_array_unref(expansion->optional);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Expansion, expansion_clear)

static gboolean
has_map(const MwRequestContext *context, const char *name)
{
    for (guint i = 0; i < context->maps->len; i++)
        if (g_strcmp0(((const MwMap *)context->maps->pdata[i])->name, name) == 0)
            return TRUE;
    return FALSE;
}

/* Appends a SubMap for each site of the context's maps that is behind stairs, or for each other. */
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

            *sub_map = (SubMap){{site->archetype, site->options}, map,     site,
                                context->depth - !forced,         sub_map, 1};
            g_ptr_array_add(sub_maps, sub_map);
        }
    }
}

static void
begin(const Expansion *expansion, SubMap *sub_map)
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
    sub_map->generation.context = context;
    sub_map->first->unfinished++;
    mw_generator_pool_add(expansion->pool, &sub_map->generation, sub_map->height > 1);
}

static void
follow_stairs(const Expansion *expansion, SubMap *sub_map)
{
    sub_map->forced = g_ptr_array_new_with_free_func(sub_map_free);
    gather(sub_map->forced, sub_map->generation.context, TRUE);
    for (guint i = 0; i < sub_map->forced->len; i++) {
        SubMap *next = sub_map->forced->pdata[i];

        next->first = sub_map->first;
        next->height = sub_map->height + 1;
        if (next->height > MAX_STACK)
            mw_error_set(&next->generation.error, MW_ERROR_LIMIT,
                         "stairs lead on for more than %d maps", MAX_STACK);
        else
            begin(expansion, next);
    }
}

/* Returns when a site that has begun, and all that its stairs lead to, are generated. */
static void
finish_stack(const Expansion *expansion, const SubMap *first)
{
    while (first->unfinished) {
        SubMap *done = (SubMap *)mw_generator_pool_next(expansion->pool);

        done->first->unfinished--;
        if (!done->generation.error)
            follow_stairs(expansion, done);
    }
}

/* Adds the maps of a sub_map and its stack to `*count`. Returns the first that failed, or NULL. */
static const SubMap *
count_maps(const SubMap *sub_map, guint *count)
{
    const SubMap *failed = sub_map->generation.error ? sub_map : NULL;

    *count += failed ? 0 : sub_map->generation.context->maps->len;
    for (guint i = 0; !failed && i < sub_map->forced->len; i++)
        failed = count_maps(sub_map->forced->pdata[i], count);
    return failed;
}

static void
take(Expansion *expansion, SubMap *sub_map)
{
    MwRequestContext *context = expansion->context;
    MwRequestContext *own = g_steal_pointer(&sub_map->generation.context);

    gather(expansion->optional, own, FALSE);
    while (own->maps->len)
        g_ptr_array_add(context->maps, g_ptr_array_steal_index(own->maps, 0));
    for (guint i = 0; i < own->warnings->len; i++)
        mw_context_warn(context, "%s", (const char *)own->warnings->pdata[i]);
    g_array_append_vals(context->inputs, own->inputs->data, own->inputs->len);
    context->maps_may_share |= own->maps_may_share;
    mw_json_merge(context->extras, own->extras);
    mw_context_free(own);
    for (guint i = 0; i < sub_map->forced->len; i++)
        take(expansion, sub_map->forced->pdata[i]);
}

/* The top map's stairs always get their maps, even past the budget. */
static gboolean
take_forced(Expansion *expansion, GError **error)
{
    GPtrArray *stairs = expansion->stairs;
    guint count = 0;

    gather(stairs, expansion->context, TRUE);
    for (guint i = 0; i < stairs->len; i++)
        begin(expansion, stairs->pdata[i]);
    for (guint i = 0; i < stairs->len; i++) {
        finish_stack(expansion, stairs->pdata[i]);

        const SubMap *failed = count_maps(stairs->pdata[i], &count);

        if (failed) {
            const MwRequestContext *own = failed->generation.context;

            expansion->context->blamed = own ? own->blamed : NULL;
            g_propagate_error(error, g_error_copy(failed->generation.error));
            return mw_fail_in(error, "%s: ", failed->site->title);
        }
        take(expansion, stairs->pdata[i]);
    }
    return TRUE;
}

const GPtrArray *
mw_job_floors(MwJob *job, GError **error)
{
    /* The floors' other sites are gathered again when the job ends. */
    g_auto(Expansion) expansion = expansion_new(job->context, 1);

    return take_forced(&expansion, error) ? job->context->maps : NULL;
}

static void
take_optional(Expansion *expansion, guint budget, guint threads)
{
    const GPtrArray *maps = expansion->context->maps;
    const GPtrArray *sites = expansion->optional;
    guint turn = 0;
    guint unmade = 0;

    for (guint begun = 0; turn < sites->len && maps->len - 1 < budget; turn++) {
        guint count = maps->len - 1;
        guint ahead = MAX((budget - count) / MAPS_PER_SITE, threads);

        mw_generator_pool_progress(expansion->pool,
                                   (double)maps->len / MIN(budget, maps->len + sites->len - turn));
        while (begun < MIN(sites->len, turn + ahead))
            begin(expansion, sites->pdata[begun++]);
        finish_stack(expansion, sites->pdata[turn]);

        const SubMap *failed = count_maps(sites->pdata[turn], &count);

        if (failed)
            mw_context_warn(expansion->context, "a place was left without a map: %s",
                            failed->generation.error->message);
        else if (count <= budget)
            take(expansion, sites->pdata[turn]);
        else
            unmade++;
    }
    unmade += sites->len - turn;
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
    MwJob job;

    if (!mw_job_begin(&job, context, generator, options, error))
        return FALSE;

    guint budget = mw_json_peek_int(job.options, "budget", USUAL_BUDGET);
    int threads = MAX((int)mw_json_peek_int(job.options, "threads", g_get_num_processors()), 1);

    mw_context_progress(context, 0, "generating");
    if (!mw_job_end(&job, mw_job_run_generator(&job, error), generator->id, error))
        return FALSE;

    g_auto(Expansion) expansion = expansion_new(context, threads);

    gather(expansion.optional, context, FALSE);
    if (!take_forced(&expansion, error))
        return FALSE;
    take_optional(&expansion, budget, threads);
    return TRUE;
}
