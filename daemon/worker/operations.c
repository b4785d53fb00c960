#include "operations.h"
#include "maps.h"

#include <mapwright/validate.h>

#include <fcntl.h>
#include <string.h>

static gboolean
parse_size(MwRun *run, const char *text, GError **error)
{
    guint64 width;
    guint64 height;

    run->width = run->height = mw_preset_side(text);
    if (run->width)
        return TRUE;
    if (!parse_sides(text, &width, &height))
        return mw_fail(error, MW_ERROR_INVALID_PARAMS,
                       "size is \"%s\"; expected small, medium, large, huge, vast, or WxH from 1x1 "
                       "up, such as 80x48",
                       text);
    if (width > MW_MAX_GENERATED_SIDE || height > MW_MAX_GENERATED_SIDE)
        return mw_fail(error, MW_ERROR_LIMIT, "size is %s; the most is %dx%d", text,
                       MW_MAX_GENERATED_SIDE, MW_MAX_GENERATED_SIDE);
    run->width = (int)width;
    run->height = (int)height;
    return TRUE;
}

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

static MwOutputs
outputs_of(JsonObject *params)
{
    return (MwOutputs){
        .outputs = mw_json_peek_array(params, "outputs"),
        .format = mw_json_peek_string(params, "format"),
        .options = mw_json_peek_object(params, "outputOptions"),
        .fallback = "text",
    };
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
run_generator(MwRun *run, JsonObject *params, JsonObject *result, GError **error)
{
    const char *size = mw_json_peek_string(params, "size");
    const MwPlugin *generator =
        mw_run_find(run, MW_PLUGIN_GENERATOR, mw_json_peek_string(params, "archetype"), error);
    MwOutputs outputs = outputs_of(params);

    if (!generator || (size && !parse_size(run, size, error)) ||
        !mw_run_check_outputs(run, &outputs, error))
        return FALSE;

    g_autoptr(JsonObject) options = options_gather(run, generator, params, error);

    /* A drawn seed is short enough to read out. */
    run->seed = mw_json_peek_int(params, "seed", g_random_int_range(0, 1000000000));
    run->depth = (int)mw_json_peek_int(params, "depth", 0);
    json_object_set_int_member(result, "seed", (gint64)run->seed);
    json_object_set_int_member(result, "version", generator->version);
    return options && mw_run_generate(run, generator, options, error);
}

static gboolean
generate(MwRun *run, JsonObject *params, JsonObject *result, GError **error)
{
    MwOutputs outputs = outputs_of(params);

    return run_generator(run, params, result, error) && write_outputs(run, &outputs, result, error);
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

/* Hands the run's maps to the daemon. `origin` may be NULL. */
static gboolean
send_parcel(MwRun *run, JsonObject *params, JsonObject *origin, GError **error)
{
    g_autoptr(MwParcel) parcel =
        mw_parcel_pack(run, mw_json_peek_string(params, "name"), origin, error);

    if (!parcel)
        return FALSE;
    g_ptr_array_set_size(run->maps, 0);

    g_autoptr(MwDelta) all = mw_campaign_snapshot(parcel->campaign);
    g_autoptr(GBytes) bytes = mw_parcel_encode(parcel->campaign, all, parcel->assets);
    int fd = open(mw_json_peek_string(params, "parcel"), O_WRONLY | O_CLOEXEC);

    if (fd < 0)
        return mw_fail_errno(error, "the way to the daemon");

    g_autoptr(MwSink) sink = mw_sink_new(fd);

    mw_sink_write(sink, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    return mw_sink_flush(sink, "the way to the daemon", FALSE, error);
}

static gboolean
generate_nodes(MwRun *run, JsonObject *params, JsonObject *result, GError **error)
{
    static const char *const recipe[] = {"archetype", "size", "depth", "options", "optionsFile"};
    g_autoptr(JsonObject) origin = json_object_new();

    if (!run_generator(run, params, result, error))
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
export_nodes(MwRun *run, JsonObject *params, JsonObject *result, GError **error)
{
    MwOutputs outputs = outputs_of(params);
    g_autoptr(GBytes) bytes =
        mw_run_check_outputs(run, &outputs, error)
            ? mw_run_read(run, mw_json_peek_string(params, "parcel"), FALSE, error)
            : NULL;
    g_autoptr(MwParcel) parcel = bytes ? mw_parcel_decode(bytes, error) : NULL;

    mw_json_copy_member(result, params, "revision");
    return parcel && mw_parcel_unpack(parcel, mw_json_peek_array(params, "nodes"), run, error) &&
           write_outputs(run, &outputs, result, error);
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
        {"map.convert", convert},
        {"map.render", render},
        {"map.optimize", optimize},
        {"map.validate", validate},
        {"node.generate", generate_nodes},
        {"node.import", import_node},
        {"node.export", export_nodes},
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
