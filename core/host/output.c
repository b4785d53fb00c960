/* Writes every map of a context to each output of its request. */
#include "collision-plans.h"
#include "output-needs.h"

#include <string.h>

static gboolean
is_alone(JsonObject *output)
{
    return mw_json_peek_bool(output, "alone", FALSE);
}

static gboolean
check_output(MwRequestContext *context, const MwOutputs *outputs, JsonObject *output,
             GError **error)
{
    const char *path = mw_json_peek_string(output, "path");
    gboolean is_map = !mw_json_member(output, "report");
    g_autoptr(GPtrArray) writers =
        is_map ? mw_context_find_writers(context, outputs, output, error) : NULL;
    g_autofree char *place = path ? mw_context_real_path(context, path) : NULL;

    if ((is_map && !writers) ||
        (place && !context->given && !mw_check_outside_data(path, place, error)))
        return FALSE;
    if (mw_context_is_folder(context, path))
        return is_map ||
               mw_fail(error, MW_ERROR_INVALID_PARAMS, "%s: not a file but a folder", path);
    return !place || g_hash_table_insert(context->claimed, g_steal_pointer(&place), NULL) ||
           mw_fail(error, MW_ERROR_INVALID_PARAMS, "%s: named as an output twice", path);
}

gboolean
mw_context_check_outputs(MwRequestContext *context, const MwOutputs *outputs, GError **error)
{
    for (guint i = 0; i < mw_json_length(outputs->outputs); i++)
        if (!check_output(context, outputs, json_array_get_object_element(outputs->outputs, i),
                          error))
            return FALSE;
    return TRUE;
}

/* One map on its way to one output. */
typedef struct {
    const MwOutputs *outputs;
    JsonObject *output;
    /* The descriptions of the plugins that could write it. */
    const GPtrArray *writers;
    /* Beside a file that the request named, STEM.png is the likely name of a picture. */
    const char *sheet_suffix;
    const MwPlugin *plugin;
    const MwMap *map;
    /* The skin's terrains have been laid, and its writer has no more to do with it. */
    gboolean is_skinned;
} Delivery;

/* Returns whether a map has tiles, and none of them says what it is. */
static gboolean
is_only_art(const MwMap *map)
{
    g_autofree gboolean *used = mw_map_used_tiles(map);
    gboolean has_tiles = FALSE;

    for (MwCell cell = 1; cell < map->palette->len; cell++) {
        if (used[cell] && (mw_map_tile(map, cell)->name || mw_map_tile(map, cell)->meaning))
            return FALSE;
        has_tiles |= used[cell];
    }
    return has_tiles;
}

/* Returns a new array of the writers to choose from. Whatever their ratings, only those that take a
 * style can draw ink, or paint a glyph map. A map that is only art goes to its usual one, and the
 * style gets a warning. */
static GPtrArray *
able_writers(MwRequestContext *context, const Delivery *delivery)
{
    GPtrArray *able = g_ptr_array_new();
    const char *style = mw_output_style(delivery->outputs, delivery->output);
    gboolean styled = style && (g_str_equal(style, "ink") || !delivery->map->tilesets->len) &&
                      !is_only_art(delivery->map);

    for (guint i = 0; i < delivery->writers->len && styled; i++) {
        const MwPlugin *plugin = mw_context_open(context, delivery->writers->pdata[i], NULL);

        if (plugin && mw_options_find(plugin->options, "style"))
            g_ptr_array_add(able, delivery->writers->pdata[i]);
    }
    if (!able->len)
        g_ptr_array_extend(able, (GPtrArray *)delivery->writers, NULL, NULL);
    return able;
}

static gboolean
choose_map(MwRequestContext *context, Delivery *delivery, guint index, GError **error)
{
    mw_context_progress(context, (double)index / context->maps->len, "writing");
    delivery->map = context->maps->pdata[index];

    g_autoptr(GPtrArray) writers = able_writers(context, delivery);

    delivery->plugin = mw_context_choose_writer(context, writers, delivery->map, error);
    if (delivery->plugin && delivery->outputs->whole && index == 0 && !delivery->is_skinned &&
        mw_options_find(delivery->plugin->options, "z"))
        delivery->map = delivery->outputs->whole;
    return delivery->plugin != NULL;
}

static gboolean
run_writer(MwRequestContext *context, const Delivery *delivery, const char *path, const char *stem,
           MwSink *sink, GError **error)
{
    const MwPlugin *plugin = delivery->plugin;
    g_autoptr(JsonObject) options =
        mw_context_share_options(context, plugin, delivery->outputs->options);
    g_autofree char *sheet_name = g_strconcat(stem, delivery->sheet_suffix, NULL);
    gboolean is_on_disk = !context->given && mw_json_member(delivery->output, "path");
    const MwInputFile *replaced = is_on_disk ? mw_context_find_input(context, path) : NULL;
    const MwOutputs *outputs = delivery->outputs;
    const MwMap *map = plugin->flags & MW_PLUGIN_SHOWN_TO_PLAYERS
                           ? outputs->for_table(context, delivery->map, outputs->user, error)
                           : delivery->map;
    MwJob job;

    if (!map)
        return mw_fail_in(error, "%s: ", path);
    if (mw_json_peek_bool(delivery->output, "terminal", FALSE) &&
        mw_options_find(plugin->options, "color") && !mw_json_member(options, "color"))
        json_object_set_boolean_member(options, "color", TRUE);
    mw_json_merge(options, mw_json_peek_object(delivery->output, "options"));
    if (delivery->is_skinned) {
        json_object_remove_member(options, "skin");
        json_object_remove_member(options, "match");
    }
    if (!mw_job_begin(&job, context, plugin, options, error))
        return FALSE;
    job.path = path;
    job.sheet_name = sheet_name;
    job.undisguised = delivery->map;
    job.outputs = outputs;
    job.is_on_disk = is_on_disk;
    job.is_alone = is_alone(delivery->output);
    g_hash_table_add(context->taken_maps, (gpointer)delivery->map);
    job.updates_input = delivery->outputs->cells_only && !delivery->is_skinned && replaced &&
                        replaced->is_subject &&
                        g_strcmp0(delivery->outputs->preferred, plugin->id) == 0;

    gboolean done = (plugin->kind == MW_PLUGIN_RENDERER ? plugin->render
                                                        : plugin->write)(&job, map, sink, error);

    return mw_job_end(&job, done, path, error);
}

static JsonObject *
record_file(MwRequestContext *context, const Delivery *delivery)
{
    JsonObject *file = mw_json_push_object(context->files);

    json_object_set_string_member(file, "map", delivery->map->name);
    json_object_set_string_member(file, "format", delivery->plugin->id);
    return file;
}

static gboolean
write_file(MwRequestContext *context, const Delivery *delivery, const char *path, gboolean named,
           GError **error)
{
    g_autofree char *stem = mw_text_stem(path);
    MwSink *sink = mw_context_stage(context, path, named, error);

    json_object_set_string_member(record_file(context, delivery), "path", path);
    return sink && run_writer(context, delivery, path, stem, sink, error) &&
           mw_context_seal(context, sink, error);
}

static gboolean
write_inline(MwRequestContext *context, Delivery *delivery, GError **error)
{
    g_autoptr(MwSink) sink = mw_sink_new(-1);

    if (!choose_map(context, delivery, 0, error))
        return FALSE;

    g_autofree char *name = mw_text_file_name(delivery->map->name);
    JsonObject *file = record_file(context, delivery);

    if (!run_writer(context, delivery, name, name, sink, error))
        return FALSE;

    g_autoptr(GBytes) bytes = mw_sink_steal(sink);

    return mw_inline_file(file, bytes, g_bytes_get_size(bytes), error);
}

/* Returns the new path, now spoken for, of a file whose name is ours to choose; or NULL. */
static char *
claim_name(MwRequestContext *context, const char *folder, const char *name, const char *extension,
           GError **error)
{
    g_autofree char *ending = g_strconcat(*extension ? "." : "", extension, NULL);
    g_autofree char *file = mw_text_file_name_ending(name, ending);
    g_autofree char *path = g_build_filename(folder, file, NULL);

    if (!g_hash_table_insert(context->claimed, mw_context_real_path(context, path), NULL))
        return mw_fail_null(error, MW_ERROR_IO, "%s: two outputs of the job have this name", path);
    return g_steal_pointer(&path);
}

static gboolean
has_picture(const MwRequestContext *context, const char *folder, const MwMap *map)
{
    g_autofree char *file = mw_text_file_name_ending(map->name, ".png");
    g_autofree char *path = g_build_filename(folder, file, NULL);
    g_autofree char *place = mw_context_real_path(context, path);

    return g_hash_table_contains(context->claimed, place);
}

/* All names are claimed first, so that a map which is about to be replaced holds on to no sheet. */
static gboolean
write_into_folder(MwRequestContext *context, Delivery *delivery, const char *folder, GError **error)
{
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    guint count = is_alone(delivery->output) ? 1 : context->maps->len;
    g_autofree Delivery *each = g_new(Delivery, count);

    for (guint i = 0; i < count; i++) {
        if (!choose_map(context, delivery, i, error))
            return FALSE;
        delivery->sheet_suffix = has_picture(context, folder, delivery->map) ? "-tiles" : "";

        const char *const *extensions = delivery->plugin->extensions;
        char *path =
            claim_name(context, folder, delivery->map->name,
                       extensions && *extensions ? *extensions : delivery->plugin->id, error);

        if (!path)
            return FALSE;
        g_ptr_array_add(paths, path);
        each[i] = *delivery;
    }
    for (guint i = 0; i < paths->len; i++) {
        mw_context_progress(context, (double)i / paths->len, "writing");
        /* A key has taken its place's other floors along. */
        if (each[i].plugin->kind == MW_PLUGIN_RENDERER &&
            g_hash_table_contains(context->taken_maps, each[i].map))
            continue;
        if (!write_file(context, &each[i], paths->pdata[i], FALSE, error))
            return FALSE;
    }
    return TRUE;
}

/* The maps that the first one's writer has not taken along go beside it. */
static gboolean
write_with_others(MwRequestContext *context, Delivery *delivery, const char *path, GError **error)
{
    g_autofree char *folder = mw_path_folder(path);

    if (!choose_map(context, delivery, 0, error) ||
        !write_file(context, delivery, path, TRUE, error))
        return FALSE;
    for (guint i = 1; i < context->maps->len; i++) {
        const MwMap *map = context->maps->pdata[i];

        if (g_hash_table_contains(context->taken_maps, map))
            continue;

        g_autofree char *beside =
            claim_name(context, folder, map->name, mw_text_extension(path), error);

        if (!beside || !choose_map(context, delivery, i, error) ||
            !write_file(context, delivery, beside, FALSE, error))
            return FALSE;
    }
    return TRUE;
}

/* A link finds its map by the name of that map's file, so the maps take those names meanwhile. */
static gboolean
write_named(MwRequestContext *context, Delivery *delivery, const char *path, GError **error)
{
    if (context->maps->len == 1 || is_alone(delivery->output))
        return choose_map(context, delivery, 0, error) &&
               write_file(context, delivery, path, TRUE, error);

    g_autofree char *stem = mw_text_stem(path);
    g_autoptr(GHashTable) old_names = mw_context_name_floors(context, stem);
    guint first = json_array_get_length(context->files);
    gboolean done = write_with_others(context, delivery, path, error);

    mw_context_rename(context, old_names);
    for (guint i = first; i < json_array_get_length(context->files); i++) {
        JsonObject *file = json_array_get_object_element(context->files, i);
        const char *name = mw_json_peek_string(file, "map");

        if (name && g_hash_table_contains(old_names, name))
            json_object_set_string_member(file, "map", g_hash_table_lookup(old_names, name));
    }
    return done;
}

static gboolean
write_report(MwRequestContext *context, JsonObject *output, GError **error)
{
    const char *name = mw_json_peek_string(output, "report");
    const char *path = mw_json_peek_string(output, "path");
    JsonObject *part = mw_json_peek_object(context->report, name);

    if (!part)
        return mw_fail(error, MW_ERROR_INVALID_PARAMS, "the job's report has no object \"%s\"",
                       name);

    g_autoptr(GBytes) bytes = mw_json_pretty(part);
    JsonObject *file = mw_json_push_object(context->files);

    json_object_set_string_member(file, "report", name);
    if (!path)
        return mw_inline_file(file, bytes, g_bytes_get_size(bytes), error);
    json_object_set_string_member(file, "path", path);
    return mw_context_stage_bytes(context, path, TRUE, bytes, error);
}

static gboolean
write_extras(MwRequestContext *context, const char *folder, GHashTable *served, GError **error)
{
    g_autoptr(GList) names = json_object_get_members(context->extras);

    if (!names || !g_hash_table_add(served, mw_context_real_path(context, *folder ? folder : ".")))
        return TRUE;
    for (GList *name = names; name; name = name->next) {
        const char *text = mw_json_peek_string(context->extras, name->data);
        g_autoptr(GBytes) bytes = g_bytes_new_static(text, strlen(text));
        g_autofree char *path = claim_name(context, folder, name->data, "", error);

        if (!path || !mw_context_stage_bytes(context, path, FALSE, bytes, error))
            return FALSE;
        json_object_set_string_member(mw_json_push_object(context->files), "path", path);
    }
    return TRUE;
}

/* `served` has the folders that have got the context's extra files. */
static gboolean
deliver(MwRequestContext *context, Delivery *delivery, GHashTable *served, GError **error)
{
    const char *path = mw_json_peek_string(delivery->output, "path");

    if (!path)
        return write_inline(context, delivery, error);
    if (mw_context_is_folder(context, path))
        return write_into_folder(context, delivery, path, error) &&
               write_extras(context, path, served, error);

    g_autofree char *folder = mw_path_folder(path);

    return write_named(context, delivery, path, error) &&
           (is_alone(delivery->output) || write_extras(context, folder, served, error));
}

/* While an output with a skin of terrains is written, the context's maps are those laid with it. */
static gboolean
write_maps(MwRequestContext *context, const MwOutputs *outputs, JsonObject *output,
           GHashTable *served, GError **error)
{
    g_autoptr(GPtrArray) writers = mw_context_find_writers(context, outputs, output, error);
    g_autoptr(JsonObject) options = mw_json_clone(outputs->options);
    g_autoptr(GPtrArray) skinned = NULL;
    GPtrArray *plain = context->maps;
    Delivery delivery = {outputs, output, writers, "-tiles"};

    g_hash_table_remove_all(context->taken_maps);
    mw_json_copy_member(options, mw_json_peek_object(output, "options"), "skin");
    mw_json_copy_member(options, mw_json_peek_object(output, "options"), "match");
    if (!writers ||
        (mw_json_member(options, "skin") && mw_output_shows_art(context, outputs, output) &&
         !mw_context_skin(context, options, outputs->find_secrets, &skinned, error)))
        return FALSE;
    delivery.is_skinned = skinned != NULL;
    context->maps = skinned ? skinned : plain;

    gboolean done = deliver(context, &delivery, served, error);

    context->maps = plain;
    return done;
}

static gboolean
write_maps_or_plans(MwRequestContext *context, const MwOutputs *outputs, JsonObject *output,
                    GHashTable *served, GError **error)
{
    GPtrArray *maps = mw_output_wants_plans(context, outputs, output)
                          ? mw_context_draft_plans(context, outputs)
                          : NULL;
    gboolean done = write_maps(context, outputs, output, served, error);

    if (maps)
        mw_context_restore_maps(context, maps);
    return done;
}

/* Bytes that come back are one file for each output, and nothing can lie beside them. */
static void
warn_of_unsent(MwRequestContext *context)
{
    g_autoptr(GList) extras = json_object_get_members(context->extras);

    if (g_hash_table_size(context->taken_maps) < context->maps->len)
        mw_context_warn(context,
                        "this output holds %u of the %u maps; a file or a folder gets them all",
                        g_hash_table_size(context->taken_maps), context->maps->len);
    if (extras)
        mw_context_warn(context, "%s was not written; a file or a folder gets it",
                        (char *)extras->data);
}

gboolean
mw_context_write(MwRequestContext *context, const MwOutputs *outputs, GError **error)
{
    g_autoptr(GList) names = outputs->options ? json_object_get_members(outputs->options) : NULL;
    g_autoptr(GHashTable) served = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    gboolean sent = FALSE;
    gboolean written = FALSE;

    for (guint i = 0; i < mw_json_length(outputs->outputs); i++) {
        JsonObject *output = json_array_get_object_element(outputs->outputs, i);
        gboolean is_map = !mw_json_member(output, "report");

        if (!(is_map ? write_maps_or_plans(context, outputs, output, served, error)
                     : write_report(context, output, error)))
            return FALSE;
        if (!is_map || is_alone(output))
            continue;
        if (mw_json_member(output, "path"))
            written = TRUE;
        else
            sent = TRUE;
    }
    if (sent && !written)
        warn_of_unsent(context);
    for (GList *name = names; name; name = name->next)
        if (!g_hash_table_contains(context->taken_options, name->data))
            mw_context_warn(context, "option \"%s\" was ignored: no format that was written has it",
                            (const char *)name->data);
    return TRUE;
}

GBytes *
mw_context_encode(MwRequestContext *context, const char *loader, const char *name, const MwMap *map,
                  GError **error)
{
    const MwPlugin *plugin = mw_context_find(context, MW_PLUGIN_LOADER, loader, error);
    g_autoptr(MwSink) sink = mw_sink_new(-1);
    MwJob job;

    if (plugin && !plugin->write)
        return mw_fail_null(error, MW_ERROR_UNSUPPORTED, "%s cannot write maps", loader);
    if (!plugin || !mw_job_begin(&job, context, plugin, NULL, error))
        return NULL;
    job.path = name;
    job.images_in_place = TRUE;
    job.undisguised = map;
    return mw_job_end(&job, plugin->write(&job, map, sink, error), name, error)
               ? mw_sink_steal(sink)
               : NULL;
}
