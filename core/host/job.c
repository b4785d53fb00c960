/* Calling a plugin, and what it may ask about its call. */
#include "host.h"

#define MAX_WARNINGS 200
#define PROGRESS_INTERVAL (50 * G_TIME_SPAN_MILLISECOND)

MwRun *
mw_run_new(const MwHost *host)
{
    MwRun *run = g_new0(MwRun, 1);

    run->host = host;
    run->approach.level = 1;
    run->maps = g_ptr_array_new_with_free_func((GDestroyNotify)mw_map_free);
    run->warnings = g_ptr_array_new_with_free_func(g_free);
    run->inputs = g_array_new(FALSE, FALSE, sizeof(MwInputFile));
    run->claimed =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref);
    run->files = json_array_new();
    run->extras = json_object_new();
    run->report = json_object_new();
    run->summary = json_array_new();
    run->taken_options = g_hash_table_new(g_str_hash, g_str_equal);
    run->taken_maps = g_hash_table_new(NULL, NULL);
    return run;
}

void
mw_run_free(MwRun *run)
{
    g_ptr_array_unref(run->maps);
    g_ptr_array_unref(run->warnings);
    g_array_unref(run->inputs);
    g_clear_pointer(&run->given, g_hash_table_unref);
    g_clear_pointer(&run->staged, g_ptr_array_unref);
    g_hash_table_unref(run->claimed);
    g_bytes_unref(run->ledger);
    g_clear_pointer(&run->folder_uses, g_hash_table_unref);
    json_array_unref(run->files);
    json_object_unref(run->extras);
    json_object_unref(run->report);
    json_array_unref(run->summary);
    g_hash_table_unref(run->taken_options);
    g_hash_table_unref(run->taken_maps);
    g_free(run);
}

void
mw_run_warn(MwRun *run, const char *format, ...)
{
    va_list args;

    va_start(args, format);
    g_autofree char *whole = g_strdup_vprintf(format, args);
    va_end(args);

    g_autofree char *text = mw_text_abridge(whole);

    if (run->warnings->len < MAX_WARNINGS &&
        !g_ptr_array_find_with_equal_func(run->warnings, text, g_str_equal, NULL))
        g_ptr_array_add(run->warnings, g_steal_pointer(&text));
}

void
mw_run_progress(MwRun *run, double fraction, const char *stage)
{
    gint64 now = g_get_monotonic_time();

    if (run->last_progress && now - run->last_progress < PROGRESS_INTERVAL)
        return;

    g_autoptr(JsonObject) details = json_object_new();

    run->last_progress = now;
    json_object_set_double_member(details, "fraction", CLAMP(fraction, 0, 1));
    json_object_set_string_member(details, "stage", stage);
    run->host->notify("progress", details, run->host->user);
}

const char *
mw_run_enter(MwRun *run, const char *id)
{
    g_autoptr(JsonObject) details = json_object_new();
    const char *before = run->running;

    run->running = id;
    json_object_set_string_member(details, "id", id);
    run->host->notify("plugin", details, run->host->user);
    return before;
}

JsonObject *
mw_run_share_options(MwRun *run, const MwPlugin *plugin, JsonObject *shared)
{
    JsonObject *options = json_object_new();

    for (const MwOption *option = plugin->options; option && option->name; option++) {
        mw_json_copy_member(options, shared, option->name);
        g_hash_table_add(run->taken_options, (gpointer)option->name);
    }
    return options;
}

gboolean
mw_job_begin(MwJob *job, MwRun *run, const MwPlugin *plugin, JsonObject *options, GError **error)
{
    g_autoptr(GPtrArray) unknown = g_ptr_array_new_with_free_func(g_free);

    *job = (MwJob){.run = run, .plugin = plugin};
    job->options =
        mw_options_check(plugin->options, options, &(MwOptionRules){.warnings = unknown}, error);
    if (!job->options)
        return mw_fail_in(error, "%s: ", plugin->id);
    for (guint i = 0; i < unknown->len; i++)
        mw_job_warn(job, "%s", (const char *)unknown->pdata[i]);
    job->caller = mw_run_enter(run, plugin->id);
    return TRUE;
}

gboolean
mw_job_end(MwJob *job, gboolean done, const char *culprit, GError **error)
{
    mw_run_enter(job->run, job->caller);
    g_clear_pointer(&job->options, json_object_unref);
    g_clear_pointer(&job->attached, g_hash_table_unref);
    g_clear_slist(&job->themes, (GDestroyNotify)mw_theme_free);
    g_clear_pointer(&job->site_names, g_hash_table_unref);
    if (done) {
        g_clear_error(error);
        job->run->blamed = NULL;
        return TRUE;
    }
    if (error && !*error)
        mw_error_set(error, MW_ERROR_FAILED, "plugin \"%s\" failed and gave no reason",
                     job->plugin->id);
    /* A failure that passes through several plugins is the innermost's. */
    if (job->run->blamed)
        return FALSE;
    job->run->blamed = job->plugin->id;
    return mw_fail_in(error, "%s: ", culprit);
}

MwMap *
mw_job_first_map(MwJob *job)
{
    const MwRun *run = job->run;
    g_autofree char *name = g_strdup_printf("%s-%" G_GUINT64_FORMAT, job->plugin->id, run->seed);
    MwMap *map = mw_job_add_map(job, run->name ? run->name : name);

    map->title = g_strdup(run->title);
    return map;
}

gboolean
mw_run_optimize(MwRun *run, const MwPlugin *optimizer, MwMap *map, JsonObject *options,
                GError **error)
{
    MwJob job;

    return mw_job_begin(&job, run, optimizer, options, error) &&
           mw_job_end(&job, optimizer->optimize(&job, map, error), optimizer->id, error);
}

gboolean
mw_job_optimize(MwJob *job, const char *optimizer, MwMap *map, JsonObject *options, GError **error)
{
    const MwPlugin *plugin = mw_run_find(job->run, MW_PLUGIN_OPTIMIZER, optimizer, error);

    return plugin && mw_run_optimize(job->run, plugin, map, options, error);
}

gboolean
mw_job_generate(MwJob *job, const char *archetype, MwMap *map, int width, int height,
                JsonObject *options, GError **error)
{
    MwRun *run = job->run;
    const MwPlugin *plugin = mw_run_find(run, MW_PLUGIN_GENERATOR, archetype, error);
    MwPoint asked = {run->width, run->height};
    const char *size_name = run->size_name;
    MwJob inner;

    if (width < 0 || MAX(width, height) > MW_MAX_GENERATED_SIDE || (width && height < 1))
        return plugin && mw_fail(error, MW_ERROR_LIMIT, "size is %dx%d; the most is %dx%d", width,
                                 height, MW_MAX_GENERATED_SIDE, MW_MAX_GENERATED_SIDE);
    if (!plugin || !mw_job_begin(&inner, run, plugin, options, error))
        return FALSE;
    run->width = width;
    run->height = height;
    run->size_name = NULL;

    gboolean done = plugin->generate(&inner, map, error);

    run->width = asked.x;
    run->height = asked.y;
    run->size_name = size_name;
    return mw_job_end(&inner, done, plugin->id, error);
}

GBytes *
mw_job_render(MwJob *job, const char *renderer, const MwMap *map, JsonObject *options,
              GError **error)
{
    const MwPlugin *plugin = mw_run_find(job->run, MW_PLUGIN_RENDERER, renderer, error);
    g_autoptr(MwSink) sink = mw_sink_new(-1);
    MwJob inner;

    if (!plugin || !mw_job_begin(&inner, job->run, plugin, options, error) ||
        !mw_job_end(&inner, plugin->render(&inner, map, sink, error), plugin->id, error))
        return NULL;
    return mw_sink_steal(sink);
}

JsonObject *
mw_job_options(MwJob *job)
{
    return job->options;
}

int
mw_job_int(MwJob *job, const char *name)
{
    return (int)mw_json_peek_int(job->options, name, 0);
}

double
mw_job_number(MwJob *job, const char *name)
{
    return mw_json_peek_number(job->options, name, 0);
}

gboolean
mw_job_bool(MwJob *job, const char *name)
{
    return mw_json_peek_bool(job->options, name, FALSE);
}

const char *
mw_job_string(MwJob *job, const char *name)
{
    return mw_json_peek_string(job->options, name);
}

void
mw_job_progress(MwJob *job, double fraction, const char *stage)
{
    mw_run_progress(job->run, fraction, stage);
}

void
mw_job_warn(MwJob *job, const char *format, ...)
{
    va_list args;

    va_start(args, format);
    g_autofree char *text = g_strdup_vprintf(format, args);
    va_end(args);

    mw_run_warn(job->run, "%s: %s", job->path ? job->path : job->plugin->id, text);
}

JsonObject *
mw_job_report(MwJob *job)
{
    return job->run->report;
}

void
mw_job_tell(MwJob *job, const char *format, ...)
{
    va_list args;

    va_start(args, format);
    g_autofree char *text = g_strdup_vprintf(format, args);
    va_end(args);

    json_array_add_string_element(job->run->summary, text);
}

guint64
mw_job_seed(MwJob *job)
{
    return job->run->seed;
}

int
mw_job_depth(MwJob *job)
{
    return job->run->depth;
}

gboolean
mw_job_size(MwJob *job, int *width, int *height)
{
    if (job->run->width == 0)
        return FALSE;
    *width = job->run->width;
    *height = job->run->height;
    return TRUE;
}

const char *
mw_job_size_name(MwJob *job)
{
    return job->run->size_name;
}

MwMap *
mw_job_add_map(MwJob *job, const char *name)
{
    MwMap *map = mw_map_new(name);

    g_ptr_array_add(job->run->maps, map);
    return map;
}

const MwMap *
mw_job_take_map(MwJob *job, const char *name)
{
    for (guint i = 0; i < job->run->maps->len; i++) {
        MwMap *map = job->run->maps->pdata[i];

        if (g_strcmp0(map->name, name) != 0)
            continue;
        g_hash_table_add(job->run->taken_maps, map);
        return map;
    }
    return NULL;
}

void
mw_job_add_file(MwJob *job, const char *name, const char *text)
{
    json_object_set_string_member(job->run->extras, name, text);
}
