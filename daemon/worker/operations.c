#include "operations.h"

#include <mapwright/validate.h>

const char *
map_name(JsonObject *params)
{
    return input_name(mw_json_peek_object(params, "input"), "input");
}

MwMap *
load_input(MwRun *run, JsonObject *params, const char **format, GError **error)
{
    mw_run_progress(run, 0, "reading");

    MwReading reading = {mw_json_peek_object(params, "input"),
                         mw_json_peek_object(params, "outputOptions")};
    g_autoptr(GBytes) bytes = input_read(run, reading.input, "input", TRUE, error);
    MwMap *map = bytes ? mw_run_load(run, map_name(params), bytes, &reading, error) : NULL;

    if (map)
        g_ptr_array_add(run->maps, map);
    if (map && format && reading.loader->write)
        *format = reading.loader->id;
    return map;
}

gboolean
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
    MwReading reading = {mw_json_peek_object(params, "input")};
    g_autoptr(GBytes) bytes = input_read(run, reading.input, "input", FALSE, error);
    g_autoptr(MwMap) parent =
        bytes ? mw_run_load(run, map_name(params), bytes, &reading, error) : NULL;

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
        mw_run_finds(shelf->run, path) ? mw_run_read(shelf->run, path, FALSE, error) : NULL;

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
        mw_json_set_point(entry, finding->at);
        json_object_set_string_member(entry, "message", finding->message);
    }
    return TRUE;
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
        {"node.generate", nodes_generate},
        {"node.expand", nodes_generate},
        {"node.preview", generate},
        {"node.import", nodes_import},
        {"node.export", nodes_export},
        {"node.render", nodes_render},
        {"node.art", art_of_node},
        {"catalog.get", art_of_catalog},
        {"party.move", nodes_generate},
        {"party.leave", nodes_generate},
        {"campaign.import", nodes_import_campaign},
        {"tileset.detect", tileset_detect},
        {"tileset.build", tileset_build},
        {"tileset.merge", tileset_merge},
        {"tileset.open", tileset_open},
        {"probe", probe},
    };

    for (guint i = 0; i < G_N_ELEMENTS(operations); i++) {
        if (!g_str_equal(operations[i].method, method))
            continue;
        if (!prepare_files(run, params, error) || !operations[i].run(run, params, result, error))
            return FALSE;

        JsonArray *warnings = mw_json_add_array(result, "warnings");

        for (guint j = 0; j < run->warnings->len; j++)
            json_array_add_string_element(warnings, run->warnings->pdata[j]);
        if (json_object_get_size(run->report))
            json_object_set_object_member(result, "report", json_object_ref(run->report));
        if (json_array_get_length(run->summary))
            json_object_set_array_member(result, "summary", json_array_ref(run->summary));
        return TRUE;
    }
    return mw_fail(error, MW_ERROR_UNKNOWN_METHOD, "a worker cannot run %s", method);
}
