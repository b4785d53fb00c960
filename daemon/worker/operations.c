#include "operations.h"
#include "builder/builder.h"
#include "play/play.h"

#include <mapwright/validate.h>

#include <fcntl.h>
#include <string.h>

static const char *
map_name(JsonObject *params)
{
    return input_name(mw_json_peek_object(params, "input"), "input");
}

/* Returns the map, which the run owns, or NULL. */
static MwMap *
load_input(MwRun *run, JsonObject *params, const char **format, GError **error)
{
    mw_run_progress(run, 0, "reading");

    g_autoptr(GBytes) bytes =
        input_read(run, mw_json_peek_object(params, "input"), "input", TRUE, error);
    MwMap *map = bytes ? mw_run_load(run, map_name(params), bytes, format, error) : NULL;

    if (map)
        g_ptr_array_add(run->maps, map);
    return map;
}

static gboolean
write_outputs(MwRun *run, const MwOutputs *outputs, JsonObject *result, GError **error)
{
    if (!mw_run_write(run, outputs, error) || !mw_run_commit(run, error))
        return FALSE;

    JsonArray *maps = mw_json_add_array(result, "maps");

    for (guint i = 0; i < run->maps->len; i++) {
        const MwMap *map = run->maps->pdata[i];
        MwRect extent = map->width ? (MwRect){0, 0, map->width, map->height} : mw_map_extent(map);
        JsonObject *entry = mw_json_push_object(maps);

        json_object_set_string_member(entry, "name", map->name);
        json_object_set_int_member(entry, "width", extent.width);
        json_object_set_int_member(entry, "height", extent.height);
    }
    json_object_set_array_member(result, "files", json_array_ref(run->files));
    return TRUE;
}

static gboolean
generate(MwRun *run, JsonObject *params, JsonObject *result, GError **error)
{
    MwOutputs outputs = outputs_of(params);

    return recipe_run(run, params, result, error) && write_outputs(run, &outputs, result, error);
}

static gboolean
expand(MwRun *run, JsonObject *params, JsonObject *result, GError **error)
{
    g_autoptr(GBytes) bytes =
        input_read(run, mw_json_peek_object(params, "input"), "input", FALSE, error);
    g_autoptr(MwMap) parent = bytes ? mw_run_load(run, map_name(params), bytes, NULL, error) : NULL;

    return parent &&
           (recipe_aim(params, parent, error) || mw_fail_in(error, "%s: ", map_name(params))) &&
           generate(run, params, result, error);
}

static gboolean
convert(MwRun *run, JsonObject *params, JsonObject *result, GError **error)
{
    MwOutputs outputs = outputs_of(params);

    return mw_run_check_outputs(run, &outputs, error) &&
           load_input(run, params, &outputs.fallback, error) &&
           write_outputs(run, &outputs, result, error);
}

static gboolean
render(MwRun *run, JsonObject *params, JsonObject *result, GError **error)
{
    MwOutputs outputs = outputs_of(params);

    outputs.renderers_only = TRUE;
    return mw_run_check_outputs(run, &outputs, error) && load_input(run, params, NULL, error) &&
           write_outputs(run, &outputs, result, error);
}

static gboolean
optimize(MwRun *run, JsonObject *params, JsonObject *result, GError **error)
{
    const MwPlugin *optimizer =
        mw_run_find(run, MW_PLUGIN_OPTIMIZER, mw_json_peek_string(params, "optimizer"), error);
    MwOutputs outputs = outputs_of(params);

    if (!optimizer || !mw_run_check_outputs(run, &outputs, error))
        return FALSE;

    g_autoptr(JsonObject) options = options_gather(run, optimizer, params, error);
    MwMap *map = options ? load_input(run, params, &outputs.fallback, error) : NULL;

    return map && mw_run_optimize(run, optimizer, map, options, error) &&
           write_outputs(run, &outputs, result, error);
}

typedef struct {
    MwRun *run;
    const char *path;
} Shelf;

static MwMap *
load_beside(const char *target, gpointer user, GError **error)
{
    const Shelf *shelf = user;
    g_autofree char *folder = g_path_get_dirname(shelf->path);
    g_autofree char *stem = mw_text_file_name(target);
    g_autofree char *name = g_strconcat(stem, ".", mw_text_extension(shelf->path), NULL);
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autoptr(GBytes) bytes =
        g_file_test(path, G_FILE_TEST_EXISTS) ? mw_run_read(shelf->run, path, FALSE, error) : NULL;

    return bytes ? mw_run_load(shelf->run, path, bytes, NULL, error) : NULL;
}

static gboolean
validate(MwRun *run, JsonObject *params, JsonObject *result, GError **error)
{
    const char *wanted = mw_json_peek_string(params, "setting");
    MwSetting setting = g_strcmp0(wanted, "indoor") == 0 ? MW_SETTING_INDOOR : MW_SETTING_OPEN_AIR;
    const MwMap *map = load_input(run, params, NULL, error);

    if (!map)
        return FALSE;

    g_autoptr(MwReport) report = mw_validate(map, wanted ? setting : MW_SETTING_UNKNOWN, error);

    if (!report)
        return mw_fail_in(error, "%s: ", map_name(params));
    if (!mw_json_member(mw_json_peek_object(params, "input"), "data"))
        mw_validate_stack(report, map, load_beside, &(Shelf){run, map_name(params)});
    json_object_set_boolean_member(result, "valid", report->errors == 0);
    json_object_set_string_member(result, "setting", report->open_air ? "open-air" : "indoor");
    json_object_set_int_member(result, "errorCount", (gint64)report->errors);
    json_object_set_int_member(result, "warningCount", (gint64)report->warnings);

    JsonArray *findings = mw_json_add_array(result, "findings");

    for (guint i = 0; i < report->findings->len; i++) {
        const MwFinding *finding = report->findings->pdata[i];
        JsonObject *entry = mw_json_push_object(findings);

        json_object_set_string_member(entry, "rule", finding->rule);
        json_object_set_string_member(entry, "severity", finding->is_error ? "error" : "warning");
        json_object_set_int_member(entry, "x", finding->at.x);
        json_object_set_int_member(entry, "y", finding->at.y);
        json_object_set_string_member(entry, "message", finding->message);
    }
    return TRUE;
}

static gboolean
hand_over(const MwParcel *parcel, JsonObject *params, GError **error)
{
    g_autoptr(MwDelta) all = mw_campaign_snapshot(parcel->campaign);
    g_autoptr(GBytes) bytes = mw_parcel_encode(parcel->campaign, all, parcel->assets);
    int fd = open(mw_json_peek_string(params, "parcel"), O_WRONLY | O_CLOEXEC);

    if (fd < 0)
        return mw_fail_errno(error, "the way to the daemon");

    g_autoptr(MwSink) sink = mw_sink_new(fd);

    mw_sink_write(sink, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    return mw_sink_flush(sink, "the way to the daemon", FALSE, error);
}

/* Hands the run's maps to the daemon. `origin` may be NULL. */
static gboolean
send_parcel(MwRun *run, JsonObject *params, JsonObject *origin, GError **error)
{
    g_autoptr(MwParcel) parcel =
        mw_parcel_pack(run, mw_json_peek_string(params, "name"), origin, error);

    if (!parcel)
        return FALSE;
    g_ptr_array_set_size(run->maps, 0);
    return hand_over(parcel, params, error);
}

static gboolean
generate_nodes(MwRun *run, JsonObject *params, JsonObject *result, GError **error)
{
    static const char *const recipe[] = {"archetype", "size",        "depth",
                                         "options",   "optionsFile", "nested"};
    g_autoptr(JsonObject) origin = json_object_new();

    if (!recipe_run(run, params, result, error))
        return FALSE;
    for (guint i = 0; i < G_N_ELEMENTS(recipe); i++)
        mw_json_copy_member(origin, params, recipe[i]);
    mw_json_merge(origin, result);
    return send_parcel(run, params, origin, error);
}

static gboolean
import_node(MwRun *run, JsonObject *params, JsonObject *result G_GNUC_UNUSED, GError **error)
{
    return load_input(run, params, NULL, error) &&
           (send_parcel(run, params, NULL, error) || mw_fail_in(error, "%s: ", map_name(params)));
}

static gboolean
import_campaign(MwRun *run, JsonObject *params, JsonObject *result G_GNUC_UNUSED, GError **error)
{
    const char *path = mw_json_peek_string(params, "path");
    g_autoptr(GBytes) bytes = mw_run_read(run, path, TRUE, error);
    g_autoptr(MwParcel) parcel = bytes ? mw_builder_read(run, bytes, error) : NULL;

    if (!parcel)
        return bytes && mw_fail_in(error, "%s: ", path);
    return hand_over(parcel, params, error);
}

/* Only the art renderer draws tokens on any map. Returns whether every output can blend. */
static gboolean
prefer_art(const MwOutputs *outputs)
{
    gboolean all = TRUE;

    for (guint i = 0; i < mw_json_length(outputs->outputs); i++) {
        JsonObject *output = json_array_get_object_element(outputs->outputs, i);
        const char *path = mw_json_peek_string(output, "path");
        const char *format = mw_json_peek_string(output, "format");

        format = format            ? format
                 : outputs->format ? outputs->format
                                   : mw_text_extension(path ? path : "");
        if (g_ascii_strcasecmp(format, "png") == 0)
            json_object_set_string_member(output, "format", "art-png");
        else
            all =
                all && (g_ascii_strcasecmp(format, "svg") == 0 || g_str_has_prefix(format, "art-"));
    }
    return all && !mw_json_member(outputs->options, "theme");
}

static gboolean
export_nodes(MwRun *run, JsonObject *params, JsonObject *result, GError **error)
{
    MwOutputs outputs = outputs_of(params);
    g_autoptr(GBytes) bytes =
        mw_run_check_outputs(run, &outputs, error)
            ? mw_run_read(run, mw_json_peek_string(params, "parcel"), FALSE, error)
            : NULL;
    g_autoptr(MwParcel) parcel = bytes ? mw_parcel_decode(bytes, error) : NULL;
    JsonArray *nodes = mw_json_peek_array(params, "nodes");
    JsonObject *stage = mw_json_peek_object(params, "stage");

    mw_json_copy_member(result, params, "revision");
    if (!parcel || !mw_parcel_unpack(parcel, nodes, run, error))
        return FALSE;

    MwNode *first = mw_campaign_node(parcel->campaign, json_array_get_string_element(nodes, 0));

    return (!stage ||
            mw_stage_node(run->maps->pdata[0], first, stage, prefer_art(&outputs), error)) &&
           write_outputs(run, &outputs, result, error);
}

/* Whoever asks, it writes no file and takes no option that names one. */
static gboolean
render_node(MwRun *run, JsonObject *params, JsonObject *result, GError **error)
{
    static const char *const passed[] = {"scale", "grid", "coordinates", "color"};
    JsonObject *options = mw_json_add_object(params, "outputOptions");

    mw_json_copy_member(mw_json_push_object(mw_json_add_array(params, "outputs")), params,
                        "format");
    for (guint i = 0; i < G_N_ELEMENTS(passed); i++)
        mw_json_copy_member(options, params, passed[i]);

    gboolean done = export_nodes(run, params, result, error);

    /* They could name the GM's files. */
    g_ptr_array_set_size(run->warnings, 0);
    return done;
}

static gboolean
probe(MwRun *run G_GNUC_UNUSED, JsonObject *params, JsonObject *result, GError **error)
{
    const MwModule *module = mw_module_open(mw_json_peek_string(params, "module"), error);
    JsonArray *plugins = mw_json_add_array(result, "plugins");

    for (guint i = 0; module && module->plugins[i]; i++)
        json_array_add_object_element(plugins, mw_plugin_describe(module->plugins[i]));
    return module != NULL;
}

gboolean
operation_run(MwRun *run, const char *method, JsonObject *params, JsonObject *result,
              GError **error)
{
    static const struct {
        const char *method;
        gboolean (*run)(MwRun *run, JsonObject *params, JsonObject *result, GError **error);
    } operations[] = {
        {"map.generate", generate},
        {"map.expand", expand},
        {"map.convert", convert},
        {"map.render", render},
        {"map.optimize", optimize},
        {"map.validate", validate},
        {"node.generate", generate_nodes},
        {"node.expand", generate_nodes},
        {"node.preview", generate},
        {"node.import", import_node},
        {"node.export", export_nodes},
        {"node.render", render_node},
        {"party.move", generate_nodes},
        {"party.leave", generate_nodes},
        {"campaign.import", import_campaign},
        {"tileset.detect", tileset_detect},
        {"tileset.build", tileset_build},
        {"tileset.merge", tileset_merge},
        {"probe", probe},
    };

    for (guint i = 0; i < G_N_ELEMENTS(operations); i++) {
        if (!g_str_equal(operations[i].method, method))
            continue;
        if (!enter_cwd(params, error) || !operations[i].run(run, params, result, error))
            return FALSE;

        JsonArray *warnings = mw_json_add_array(result, "warnings");

        for (guint j = 0; j < run->warnings->len; j++)
            json_array_add_string_element(warnings, run->warnings->pdata[j]);
        return TRUE;
    }
    return mw_fail(error, MW_ERROR_UNKNOWN_METHOD, "a worker cannot run %s", method);
}
