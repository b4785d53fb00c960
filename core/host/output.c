/* Picks the plugin for each output of a request, and runs it. */
#include "host.h"

#include <string.h>

#define FOLDER_FORMAT "tiled-json"
/* Leaves room for base64 in a reply of the longest line. */
#define MAX_INLINE_MEGABYTES 40

static const char *
ability(const MwOutputs *outputs)
{
    return outputs->renderers_only ? "renders" : "writes";
}

static gboolean
is_folder(const MwRun *run, const char *path)
{
    return path && (g_str_has_suffix(path, "/") || mw_run_test(run, path, G_FILE_TEST_IS_DIR));
}

static JsonObject *
find_id(const GPtrArray *descriptions, const char *id)
{
    for (guint i = 0; i < descriptions->len; i++)
        if (g_str_equal(mw_json_peek_string(descriptions->pdata[i], "id"), id))
            return descriptions->pdata[i];
    return NULL;
}

static gboolean
format_suits(MwRun *run, const char *format, JsonObject *output)
{
    const char *path = mw_json_peek_string(output, "path");

    if (!path || is_folder(run, path))
        return TRUE;

    g_autoptr(GPtrArray) claimants = mw_host_select(run->host, "writes", mw_text_extension(path));

    return claimants->len == 0 || find_id(claimants, format);
}

/* The request's format is for the outputs that it suits, or for all if it suits none. */
static const char *
named_format(MwRun *run, const MwOutputs *outputs, JsonObject *output)
{
    const char *own = mw_json_peek_string(output, "format");

    if (own || !outputs->format || format_suits(run, outputs->format, output))
        return own ? own : outputs->format;
    for (guint i = 0; i < json_array_get_length(outputs->outputs); i++)
        if (format_suits(run, outputs->format, json_array_get_object_element(outputs->outputs, i)))
            return NULL;
    return outputs->format;
}

/* Returns a new array of the descriptions of the plugins that could write `output`, or NULL. */
static GPtrArray *
find_candidates(MwRun *run, const MwOutputs *outputs, JsonObject *output, GError **error)
{
    const char *path = mw_json_peek_string(output, "path");
    const char *format = named_format(run, outputs, output);

    if (!format && !path)
        format = outputs->fallback;
    else if (!format && is_folder(run, path))
        format = outputs->renderers_only ? "png" : FOLDER_FORMAT;

    /* A format is a plugin's id, or else an extension. */
    g_autoptr(GPtrArray) all = mw_host_select(run->host, ability(outputs), NULL);
    g_autoptr(GPtrArray) found =
        mw_host_select(run->host, ability(outputs), format ? format : mw_text_extension(path));

    if (format && find_id(all, format)) {
        g_ptr_array_set_size(found, 0);
        g_ptr_array_add(found, find_id(all, format));
    }
    if (found->len)
        return g_steal_pointer(&found);

    g_autofree char *known = mw_host_name_all(run->host, ability(outputs));

    if (format)
        return mw_fail_null(error, MW_ERROR_INVALID_PARAMS,
                            "there is no format \"%s\"; choose from %s", format, known);
    return mw_fail_null(error, MW_ERROR_INVALID_PARAMS,
                        "%s: the extension names none of these formats: %s", path, known);
}

gboolean
mw_run_check_outputs(MwRun *run, const MwOutputs *outputs, GError **error)
{
    for (guint i = 0; i < mw_json_length(outputs->outputs); i++) {
        JsonObject *output = json_array_get_object_element(outputs->outputs, i);
        const char *path = mw_json_peek_string(output, "path");
        g_autoptr(GPtrArray) candidates = find_candidates(run, outputs, output, error);

        if (!candidates)
            return FALSE;
        if (path && !is_folder(run, path) &&
            !g_hash_table_insert(run->claimed, mw_run_real_path(run, path), NULL))
            return mw_fail(error, MW_ERROR_INVALID_PARAMS, "%s: named as an output twice", path);
    }
    return TRUE;
}

static const MwPlugin *
choose_plugin(MwRun *run, const GPtrArray *candidates, const MwMap *map, GError **error)
{
    const MwPlugin *best = NULL;
    int best_rating = G_MININT;

    for (guint i = 0; i < candidates->len; i++) {
        const MwPlugin *plugin = mw_run_open(run, candidates->pdata[i], error);

        if (!plugin)
            return NULL;

        const char *caller = mw_run_enter(run, plugin->id);
        int rating = plugin->kind == MW_PLUGIN_RENDERER && plugin->rate ? plugin->rate(map) : 1;

        mw_run_enter(run, caller);
        if (!best || rating > best_rating) {
            best = plugin;
            best_rating = rating;
        }
    }
    return best;
}

/* One map on its way to one output. */
typedef struct {
    const MwOutputs *outputs;
    JsonObject *output;
    const MwPlugin *plugin;
    const MwMap *map;
} Delivery;

static gboolean
run_writer(MwRun *run, const Delivery *delivery, const char *path, const char *sheet_name,
           MwSink *sink, GError **error)
{
    const MwPlugin *plugin = delivery->plugin;
    g_autoptr(JsonObject) options = mw_run_share_options(run, plugin, delivery->outputs->options);
    MwJob job;

    if (mw_json_peek_bool(delivery->output, "terminal", FALSE) &&
        mw_options_find(plugin->options, "color") && !mw_json_member(options, "color"))
        json_object_set_boolean_member(options, "color", TRUE);
    mw_json_merge(options, mw_json_peek_object(delivery->output, "options"));
    if (!mw_job_begin(&job, run, plugin, options, error))
        return FALSE;
    job.path = path;
    job.sheet_name = sheet_name;

    gboolean done = (plugin->kind == MW_PLUGIN_RENDERER ? plugin->render : plugin->write)(
        &job, delivery->map, sink, error);

    return mw_job_end(&job, done, path, error);
}

static JsonObject *
record_file(MwRun *run, const Delivery *delivery)
{
    JsonObject *file = mw_json_push_object(run->files);

    json_object_set_string_member(file, "map", delivery->map->name);
    json_object_set_string_member(file, "format", delivery->plugin->id);
    return file;
}

static gboolean
write_file(MwRun *run, const Delivery *delivery, const char *path, gboolean named, GError **error)
{
    g_autofree char *stem = mw_text_stem(path);
    /* Beside a lone map, STEM.png is the likely name of its picture. */
    g_autofree char *sheet_name = g_strconcat(stem, named ? "-tiles" : "", NULL);
    MwSink *sink = mw_run_stage(run, path, named, error);

    json_object_set_string_member(record_file(run, delivery), "path", path);
    return sink && run_writer(run, delivery, path, sheet_name, sink, error) &&
           mw_run_seal(run, sink, error);
}

gboolean
mw_inline_file(JsonObject *file, GBytes *bytes, gsize total, GError **error)
{
    if (total > MAX_INLINE_MEGABYTES << 20)
        return mw_fail(error, MW_ERROR_LIMIT,
                       "the output is over %d MiB, too large to send back; write it to a file",
                       MAX_INLINE_MEGABYTES);

    g_autofree char *data = g_base64_encode(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));

    json_object_set_string_member(file, "data", data);
    return TRUE;
}

static gboolean
write_inline(MwRun *run, const Delivery *delivery, GError **error)
{
    g_autofree char *name = mw_text_file_name(delivery->map->name);
    g_autofree char *sheet_name = g_strconcat(name, "-tiles", NULL);
    g_autoptr(MwSink) sink = mw_sink_new(-1);
    JsonObject *file = record_file(run, delivery);

    if (!run_writer(run, delivery, name, sheet_name, sink, error))
        return FALSE;

    g_autoptr(GBytes) bytes = mw_sink_steal(sink);

    return mw_inline_file(file, bytes, g_bytes_get_size(bytes), error);
}

static gboolean
write_into_folder(MwRun *run, const Delivery *delivery, const char *folder, GError **error)
{
    const char *const *extensions = delivery->plugin->extensions;
    g_autofree char *stem = mw_text_file_name(delivery->map->name);
    g_autofree char *name = g_strconcat(
        stem, ".", extensions && *extensions ? *extensions : delivery->plugin->id, NULL);
    g_autofree char *path = g_build_filename(folder, name, NULL);

    if (!mw_run_make_folder(run, folder, error))
        return FALSE;
    if (!g_hash_table_insert(run->claimed, mw_run_real_path(run, path), NULL))
        return mw_fail(error, MW_ERROR_IO, "%s: two outputs of the job have this name", path);
    return write_file(run, delivery, path, FALSE, error);
}

static gboolean
write_extra(MwRun *run, const char *folder, const char *given, GError **error)
{
    g_autofree char *name = mw_text_file_name(given);
    g_autofree char *path = g_build_filename(folder, name, NULL);
    const char *text = mw_json_peek_string(run->extras, given);

    if (mw_run_find_input(run, path) ||
        !g_hash_table_insert(run->claimed, mw_run_real_path(run, path), NULL))
        return mw_fail(error, MW_ERROR_IO, "%s: the job reads or writes another file of this name",
                       path);

    g_autoptr(GBytes) bytes = g_bytes_new_static(text, strlen(text));

    json_object_set_string_member(mw_json_push_object(run->files), "path", path);
    return mw_run_stage_bytes(run, path, bytes, error);
}

static gboolean
write_extras(MwRun *run, JsonArray *outputs, GError **error)
{
    g_autoptr(GList) names = json_object_get_members(run->extras);
    g_autoptr(GHashTable) served = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

    for (guint i = 0; i < mw_json_length(outputs); i++) {
        const char *path = mw_json_peek_string(json_array_get_object_element(outputs, i), "path");

        if (!is_folder(run, path) || !g_hash_table_add(served, mw_run_real_path(run, path)))
            continue;
        for (GList *name = names; name; name = name->next)
            if (!write_extra(run, path, name->data, error))
                return FALSE;
    }
    if (names && mw_json_length(outputs) && !g_hash_table_size(served))
        mw_run_warn(run, "%s was not written; a folder (-o NAME/) gets it", (char *)names->data);
    return TRUE;
}

static gboolean
deliver(MwRun *run, Delivery *delivery, GError **error)
{
    const char *path = mw_json_peek_string(delivery->output, "path");
    gboolean folder = is_folder(run, path);
    g_autoptr(GPtrArray) candidates =
        find_candidates(run, delivery->outputs, delivery->output, error);
    gboolean done = candidates != NULL;

    for (guint i = 0; done && i < (folder ? run->maps->len : 1); i++) {
        mw_run_progress(run, (double)i / run->maps->len, "writing");
        delivery->map = run->maps->pdata[i];
        delivery->plugin = choose_plugin(run, candidates, delivery->map, error);
        if (!delivery->plugin)
            return FALSE;
        if (folder)
            done = write_into_folder(run, delivery, path, error);
        else
            done = path ? write_file(run, delivery, path, TRUE, error)
                        : write_inline(run, delivery, error);
    }
    return done;
}

static void
warn_of_unwritten(MwRun *run)
{
    g_hash_table_add(run->taken_maps, run->maps->pdata[0]);

    guint written = g_hash_table_size(run->taken_maps);

    if (written == 1)
        mw_run_warn(run, "only the first of %u maps was written; a folder (-o NAME/) gets them all",
                    run->maps->len);
    else if (written < run->maps->len)
        mw_run_warn(run, "only %u of %u maps were written; a folder (-o NAME/) gets them all",
                    written, run->maps->len);
}

gboolean
mw_run_write(MwRun *run, const MwOutputs *outputs, GError **error)
{
    g_autoptr(GList) names = outputs->options ? json_object_get_members(outputs->options) : NULL;
    gboolean all_maps = run->maps->len == 1 || mw_json_length(outputs->outputs) == 0;

    for (guint i = 0; i < mw_json_length(outputs->outputs); i++) {
        Delivery delivery = {
            .outputs = outputs,
            .output = json_array_get_object_element(outputs->outputs, i),
        };

        if (!deliver(run, &delivery, error))
            return FALSE;
        all_maps = all_maps || is_folder(run, mw_json_peek_string(delivery.output, "path"));
    }
    if (!all_maps)
        warn_of_unwritten(run);
    for (GList *name = names; name; name = name->next)
        if (!g_hash_table_contains(run->taken_options, name->data))
            mw_run_warn(run, "option \"%s\" was ignored: no format that was written has it",
                        (const char *)name->data);
    /* Only now is it known what all the writers read. */
    return write_extras(run, outputs->outputs, error) && mw_run_spare_inputs(run, error);
}

GBytes *
mw_run_encode(MwRun *run, const char *loader, const char *name, const MwMap *map, GError **error)
{
    const MwPlugin *plugin = mw_run_find(run, MW_PLUGIN_LOADER, loader, error);
    g_autoptr(MwSink) sink = mw_sink_new(-1);
    MwJob job;

    if (plugin && !plugin->write)
        return mw_fail_null(error, MW_ERROR_UNSUPPORTED, "%s cannot write maps", loader);
    if (!plugin || !mw_job_begin(&job, run, plugin, NULL, error))
        return NULL;
    job.path = name;
    job.images_in_place = TRUE;
    return mw_job_end(&job, plugin->write(&job, map, sink, error), name, error)
               ? mw_sink_steal(sink)
               : NULL;
}
