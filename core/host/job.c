/* Calling a plugin, and what it may ask about its call. */
#include "host.h"

#include "core/generate/settings/setting.h"

#define MAX_WARNINGS 200
#define PROGRESS_INTERVAL (50 * G_TIME_SPAN_MILLISECOND)

MwRequestContext *
mw_context_new(const MwHost *host)
{
    MwRequestContext *context = g_new0(MwRequestContext, 1);

    context->host = host;
    context->approach.level = 1;
    context->maps = g_ptr_array_new_with_free_func((GDestroyNotify)mw_map_free);
    context->warnings = g_ptr_array_new_with_free_func(g_free);
    context->inputs = g_array_new(FALSE, FALSE, sizeof(MwInputFile));
    context->claimed =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref);
    context->files = json_array_new();
    context->extras = json_object_new();
    context->report = json_object_new();
    context->summary = json_array_new();
    context->borrowed_references = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    context->taken_options = g_hash_table_new(g_str_hash, g_str_equal);
    context->taken_maps = g_hash_table_new(NULL, NULL);
    return context;
}

void
mw_context_free(MwRequestContext *context)
{
    g_ptr_array_unref(context->maps);
    g_ptr_array_unref(context->warnings);
    g_array_unref(context->inputs);
    g_clear_pointer(&context->given, g_hash_table_unref);
    g_clear_pointer(&context->staged, g_ptr_array_unref);
    g_hash_table_unref(context->claimed);
    g_bytes_unref(context->ledger);
    g_clear_pointer(&context->folder_uses, g_hash_table_unref);
    json_array_unref(context->files);
    json_object_unref(context->extras);
    json_object_unref(context->report);
    json_array_unref(context->summary);
    g_hash_table_unref(context->borrowed_references);
    g_hash_table_unref(context->taken_options);
    g_hash_table_unref(context->taken_maps);
    g_free(context);
}

void
mw_context_warn(MwRequestContext *context, const char *format, ...)
{
    va_list args;

    va_start(args, format);
    g_autofree char *whole = g_strdup_vprintf(format, args);
    va_end(args);

    g_autofree char *text = mw_text_abridge(whole);

    if (context->warnings->len < MAX_WARNINGS &&
        !g_ptr_array_find_with_equal_func(context->warnings, text, g_str_equal, NULL))
        g_ptr_array_add(context->warnings, g_steal_pointer(&text));
}

void
mw_context_progress(MwRequestContext *context, double fraction, const char *stage)
{
    gint64 now = g_get_monotonic_time();

    if (context->last_progress && now - context->last_progress < PROGRESS_INTERVAL)
        return;

    g_autoptr(JsonObject) details = json_object_new();

    context->last_progress = now;
    json_object_set_double_member(details, "fraction", CLAMP(fraction, 0, 1));
    json_object_set_string_member(details, "stage", stage);
    context->host->notify("progress", details, context->host->user);
}

JsonObject *
mw_context_share_options(MwRequestContext *context, const MwPlugin *plugin, JsonObject *shared)
{
    JsonObject *options = json_object_new();

    for (const MwOption *option = plugin->options; option && option->name; option++) {
        mw_json_copy_member(options, shared, option->name);
        g_hash_table_add(context->taken_options, (gpointer)option->name);
    }
    return options;
}

gboolean
mw_job_begin(MwJob *job, MwRequestContext *context, const MwPlugin *plugin, JsonObject *options,
             GError **error)
{
    g_autoptr(GPtrArray) unknown = g_ptr_array_new_with_free_func(g_free);

    *job = (MwJob){.context = context, .plugin = plugin};
    job->options =
        mw_options_check(plugin->options, options, &(MwOptionRules){.warnings = unknown}, error);
    if (!job->options)
        return mw_fail_in(error, "%s: ", plugin->id);
    for (guint i = 0; i < unknown->len; i++)
        mw_job_warn(job, "%s", (const char *)unknown->pdata[i]);
    context->maps_may_share |= !(plugin->flags & MW_PLUGIN_REENTRANT) && !plugin->render;
    job->earlier_maps = context->maps->len;
    job->earlier_warnings = context->warnings->len;
    job->earlier_summary = json_array_get_length(context->summary);
    job->caller = mw_context_enter(context, plugin->id);
    return TRUE;
}

gboolean
mw_job_end(MwJob *job, gboolean done, const char *culprit, GError **error)
{
    mw_context_enter(job->context, job->caller);
    g_clear_pointer(&job->options, json_object_unref);
    g_clear_pointer(&job->attached, g_hash_table_unref);
    g_clear_slist(&job->themes, (GDestroyNotify)mw_theme_free);
    g_clear_slist(&job->plan_settings, (GDestroyNotify)mw_plan_setting_free);
    g_clear_pointer(&job->site_names, g_hash_table_unref);
    g_clear_pointer(&job->namer, mw_namer_unref);
    if (done) {
        g_clear_error(error);
        job->context->blamed = NULL;
        return TRUE;
    }
    if (error && !*error)
        mw_error_set(error, MW_ERROR_FAILED, "plugin \"%s\" failed and gave no reason",
                     job->plugin->id);
    /* A failure that passes through several plugins is the innermost's. */
    if (job->context->blamed)
        return FALSE;
    job->context->blamed = job->plugin->id;
    return mw_fail_in(error, "%s: ", culprit);
}

gboolean
mw_job_is_for_players(MwJob *job)
{
    return job->context->for_players;
}

MwMap *
mw_job_first_map(MwJob *job)
{
    const MwRequestContext *context = job->context;
    g_autofree char *name =
        g_strdup_printf("%s-%" G_GUINT64_FORMAT, job->plugin->id, context->seed);
    MwMap *map = mw_job_add_map(job, context->name ? context->name : name);

    map->title = g_strdup(context->title);
    return map;
}

gboolean
mw_context_optimize(MwRequestContext *context, const MwPlugin *optimizer, MwMap *map,
                    JsonObject *options, GError **error)
{
    MwJob job;

    return mw_job_begin(&job, context, optimizer, options, error) &&
           mw_job_end(&job,
                      optimizer->optimize(&job, map, error) && mw_map_check_features(map, error),
                      optimizer->id, error);
}

gboolean
mw_job_optimize(MwJob *job, const char *optimizer, MwMap *map, JsonObject *options, GError **error)
{
    const MwPlugin *plugin = mw_context_find(job->context, MW_PLUGIN_OPTIMIZER, optimizer, error);

    return plugin && mw_context_optimize(job->context, plugin, map, options, error);
}

gboolean
mw_job_generate(MwJob *job, const char *archetype, MwMap *map, int width, int height,
                JsonObject *options, GError **error)
{
    MwRequestContext *context = job->context;
    const MwPlugin *plugin = mw_context_find(context, MW_PLUGIN_GENERATOR, archetype, error);
    MwPoint asked = {context->width, context->height};
    const char *size_name = context->size_name;
    MwJob inner;

    if (width < 0 || MAX(width, height) > MW_MAX_GENERATED_SIDE || (width && height < 1))
        return plugin && mw_fail(error, MW_ERROR_LIMIT, "size is %dx%d; the most is %dx%d", width,
                                 height, MW_MAX_GENERATED_SIDE, MW_MAX_GENERATED_SIDE);
    if (!plugin || !mw_job_begin(&inner, context, plugin, options, error))
        return FALSE;
    context->width = width;
    context->height = height;
    context->size_name = NULL;

    gboolean done = plugin->generate(&inner, map, error);

    context->width = asked.x;
    context->height = asked.y;
    context->size_name = size_name;
    return mw_job_end(&inner, done, plugin->id, error);
}

gboolean
mw_job_generate_seeded(MwJob *job, const char *archetype, guint64 seed, MwMap *map, int width,
                       int height, JsonObject *options, GError **error)
{
    guint64 own = job->context->seed;

    job->context->seed = seed;

    gboolean done = mw_job_generate(job, archetype, map, width, height, options, error);

    job->context->seed = own;
    return done;
}

void
mw_job_discard(MwJob *job, MwMap *map)
{
    MwRequestContext *context = job->context;
    g_autoptr(GList) reported = json_object_get_members(context->report);
    g_autoptr(MwMap) other = mw_map_new(map->name);
    MwMap empty = *other;

    *other = *map;
    *map = empty;
    while (context->maps->len > job->earlier_maps &&
           context->maps->pdata[context->maps->len - 1] != map)
        g_ptr_array_remove_index(context->maps, context->maps->len - 1);
    g_ptr_array_set_size(context->warnings, (int)job->earlier_warnings);
    while (json_array_get_length(context->summary) > job->earlier_summary)
        json_array_remove_element(context->summary, job->earlier_summary);
    for (GList *name = reported; name; name = name->next)
        json_object_remove_member(context->report, name->data);
    context->blamed = NULL;
}

GBytes *
mw_job_render(MwJob *job, const char *renderer, const MwMap *map, JsonObject *options,
              GError **error)
{
    const MwPlugin *plugin = mw_context_find(job->context, MW_PLUGIN_RENDERER, renderer, error);
    g_autoptr(MwSink) sink = mw_sink_new(-1);
    MwJob inner;

    if (!plugin || !mw_job_begin(&inner, job->context, plugin, options, error) ||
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
    mw_context_progress(job->context, fraction, stage);
}

void
mw_job_warn(MwJob *job, const char *format, ...)
{
    va_list args;

    va_start(args, format);
    g_autofree char *text = g_strdup_vprintf(format, args);
    va_end(args);

    mw_context_warn(job->context, "%s: %s", job->path ? job->path : job->plugin->id, text);
}

JsonObject *
mw_job_report(MwJob *job)
{
    return job->context->report;
}

void
mw_job_tell(MwJob *job, const char *format, ...)
{
    va_list args;

    va_start(args, format);
    g_autofree char *text = g_strdup_vprintf(format, args);
    va_end(args);

    json_array_add_string_element(job->context->summary, text);
}

guint64
mw_job_seed(MwJob *job)
{
    return job->context->seed;
}

int
mw_job_depth(MwJob *job)
{
    return job->context->depth;
}

gboolean
mw_job_size(MwJob *job, int *width, int *height)
{
    if (job->context->width == 0)
        return FALSE;
    *width = job->context->width;
    *height = job->context->height;
    return TRUE;
}

const char *
mw_job_size_name(MwJob *job)
{
    return job->context->size_name;
}

MwMap *
mw_job_add_map(MwJob *job, const char *name)
{
    MwMap *map = mw_map_new(name);

    g_ptr_array_add(job->context->maps, map);
    return map;
}

void
mw_job_add_file(MwJob *job, const char *name, const char *text)
{
    json_object_set_string_member(job->context->extras, name, text);
}
