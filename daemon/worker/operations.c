#include "operations.h"

#include "daemon/kits/jobs.h"
#include "floors.h"

#include <mapwright/blueprint.h>

static gboolean
generate(MwRequestContext *context, JsonObject *params, JsonObject *result, GError **error)
{
    MwOutputs outputs = outputs_of(params);

    return recipe_run(context, params, result, error) &&
           write_outputs(context, &outputs, result, error);
}

static gboolean
expand(MwRequestContext *context, JsonObject *params, JsonObject *result, GError **error)
{
    MwReading reading = {mw_json_peek_object(params, "input")};
    g_autoptr(GBytes) bytes = input_read(context, reading.input, "input", FALSE, error);
    g_autoptr(MwMap) parent =
        bytes ? mw_context_load(context, map_name(params), bytes, &reading, error) : NULL;

    return parent &&
           (recipe_aim(params, parent, error) || mw_fail_in(error, "%s: ", map_name(params))) &&
           generate(context, params, result, error);
}

static gboolean
convert(MwRequestContext *context, JsonObject *params, JsonObject *result, GError **error)
{
    MwOutputs outputs = outputs_of(params);
    g_auto(Input) input = {0};

    return mw_context_check_outputs(context, &outputs, error) &&
           input_load(&input, context, params, error) &&
           input_aim(&input, &outputs, input_is_an_output(&input), error) &&
           floors_bring_along(&input, &outputs, error) &&
           write_outputs(context, &outputs, result, error);
}

static gboolean
render(MwRequestContext *context, JsonObject *params, JsonObject *result, GError **error)
{
    MwOutputs outputs = outputs_of(params);
    g_auto(Input) input = {0};

    outputs.renderers_only = TRUE;
    return mw_context_check_outputs(context, &outputs, error) &&
           input_load(&input, context, params, error) &&
           floors_bring_along(&input, &outputs, error) &&
           write_outputs(context, &outputs, result, error);
}

static gboolean
optimize(MwRequestContext *context, JsonObject *params, JsonObject *result, GError **error)
{
    const MwPlugin *optimizer = mw_context_find(context, MW_PLUGIN_OPTIMIZER,
                                                mw_json_peek_string(params, "optimizer"), error);
    MwOutputs outputs = outputs_of(params);

    if (!optimizer || !mw_context_check_outputs(context, &outputs, error))
        return FALSE;

    g_autoptr(JsonObject) options = options_gather(context, optimizer, params, error);
    g_auto(Input) input = {0};

    outputs.cells_only = (optimizer->flags & MW_PLUGIN_CELLS_ONLY) != 0;
    return options && input_load(&input, context, params, error) &&
           mw_context_optimize(context, optimizer, input.map, options, error) &&
           input_aim(&input, &outputs, TRUE, error) &&
           write_outputs(context, &outputs, result, error);
}

static gboolean
list_settings(MwRequestContext *context G_GNUC_UNUSED, JsonObject *params G_GNUC_UNUSED,
              JsonObject *result, GError **error G_GNUC_UNUSED)
{
    JsonArray *list = mw_json_add_array(result, "settings");

    for (int of_buildings = 0; of_buildings < 2; of_buildings++) {
        g_autoptr(GPtrArray) names = mw_plan_setting_names(of_buildings);

        for (guint i = 0; i < names->len; i++) {
            JsonObject *entry = mw_json_push_object(list);

            json_object_set_string_member(entry, "name", names->pdata[i]);
            json_object_set_boolean_member(entry, "building", of_buildings);
        }
    }
    return TRUE;
}

static gboolean
probe(MwRequestContext *context G_GNUC_UNUSED, JsonObject *params, JsonObject *result,
      GError **error)
{
    const MwModule *module = mw_module_open(mw_json_peek_string(params, "module"), error);
    JsonArray *plugins = mw_json_add_array(result, "plugins");

    for (guint i = 0; module && module->plugins[i]; i++)
        json_array_add_object_element(plugins, mw_plugin_describe(module->plugins[i]));
    return module != NULL;
}

gboolean
operation_run(MwRequestContext *context, const char *method, JsonObject *params, JsonObject *result,
              GError **error)
{
    static const struct {
        const char *method;
        gboolean (*context)(MwRequestContext *context, JsonObject *params, JsonObject *result,
                            GError **error);
    } operations[] = {
        {"map.generate", generate},
        {"map.expand", expand},
        {"map.convert", convert},
        {"map.render", render},
        {"map.optimize", optimize},
        {"map.validate", validate_input},
        {"map.features", features_of_input},
        {"map.annotate", features_annotate},
        {"node.features", features_of_node},
        {"node.generate", nodes_generate},
        {"node.expand", nodes_generate},
        {"node.preview", generate},
        {"node.import", nodes_import},
        {"node.export", nodes_export},
        {"node.render", nodes_render},
        {"node.art", art_of_node},
        {"catalog.get", art_of_catalog},
        {"setting.list", list_settings},
        {"party.move", nodes_generate},
        {"party.leave", nodes_generate},
        {"campaign.import", nodes_import_campaign},
        {"tileset.detect", tileset_detect},
        {"tileset.build", tileset_build},
        {"tileset.merge", tileset_merge},
        {"tileset.open", tileset_open},
        {"kit.create", kit_job_check_pictures},
        {"kit.apply", kit_job_check_pictures},
        {"kit.import", kit_job_import},
        {"kit.export", kit_job_export},
        {"kit.generate", kit_job_generate},
        {"probe", probe},
    };

    for (guint i = 0; i < G_N_ELEMENTS(operations); i++) {
        if (!g_str_equal(operations[i].method, method))
            continue;
        if (!prepare_files(context, params, error) ||
            !operations[i].context(context, params, result, error))
            return FALSE;

        JsonArray *warnings = mw_json_add_array(result, "warnings");

        for (guint j = 0; j < context->warnings->len; j++)
            json_array_add_string_element(warnings, context->warnings->pdata[j]);
        if (json_object_get_size(context->report))
            json_object_set_object_member(result, "report", json_object_ref(context->report));
        if (json_array_get_length(context->summary))
            json_object_set_array_member(result, "summary", json_array_ref(context->summary));
        return TRUE;
    }
    return mw_fail(error, MW_ERROR_UNKNOWN_METHOD, "a worker cannot run %s", method);
}
