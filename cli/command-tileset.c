/* The commands that lead from a sheet to a composite. */
#include "cli.h"

static gboolean
add_folder(JsonObject *params, const Arguments *arguments, GError **error)
{
    if (!arguments->outputs || arguments->outputs[1] || files_is_stream(arguments->outputs[0]))
        return mw_fail(error, MW_ERROR_INVALID_PARAMS, "say which one folder to write: -o FOLDER");
    set_text_if_given(params, "folder", arguments->outputs[0]);
    set_text_if_given(params, "tileSize", arguments->tile_size);
    set_text_if_given(params, "name", arguments->name);
    if (arguments->force)
        json_object_set_boolean_member(params, "force", TRUE);
    return TRUE;
}

static gboolean
add_state(JsonObject *params, const char *path, GError **error)
{
    return !path || files_describe_input(mw_json_add_object(params, "state"), path, error);
}

static void
print_sheet(JsonObject *sheet)
{
    int clusters = (int)mw_json_peek_int(sheet, "clusters", 0);

    print_line(stdout, "%s: %dx%d tiles of %dx%d pixels; elements: %d, clusters: %d",
               mw_json_peek_string(sheet, "filename"), (int)mw_json_peek_int(sheet, "columns", 0),
               (int)mw_json_peek_int(sheet, "rows", 0),
               (int)mw_json_peek_int(sheet, "tileWidth", 0),
               (int)mw_json_peek_int(sheet, "tileHeight", 0),
               (int)mw_json_peek_int(sheet, "elements", 0) - clusters, clusters);
}

/* A build has two files for every element, so only its configs are named. */
static void
print_result(const char *folder, JsonObject *result)
{
    JsonArray *sheets = mw_json_peek_array(result, "sheets");
    JsonArray *files = mw_json_peek_array(result, "files");
    JsonArray *configs = mw_json_peek_array(result, "configs");

    for (guint i = 0; i < mw_json_length(sheets); i++)
        print_sheet(json_array_get_object_element(sheets, i));
    for (guint i = 0; !configs && i < mw_json_length(files); i++)
        print_line(stdout, "wrote %s",
                   mw_json_peek_string(json_array_get_object_element(files, i), "path"));
    if (!configs)
        return;

    g_autofree char *path =
        g_build_filename(folder, json_array_get_string_element(configs, 0), NULL);

    print_line(stdout, "wrote %u files in %s", mw_json_length(files), folder);
    print_line(stdout, "Next: mapwright generate composite --options %s -o maps/", path);
}

static gboolean
call(Session *session, const char *method, JsonObject *params, GError **error)
{
    g_autoptr(JsonObject) result = job_call(session, method, params, error);

    if (result && session->arguments.json)
        print_json(result);
    else if (result)
        print_result(session->arguments.outputs[0], result);
    return result != NULL;
}

gboolean
command_tileset_detect(Session *session, GError **error)
{
    const Arguments *arguments = &session->arguments;
    g_autoptr(JsonObject) params = json_object_new();
    JsonArray *sheets = mw_json_add_array(params, "sheets");

    if (!arguments->tile_size)
        return mw_fail(error, MW_ERROR_INVALID_PARAMS,
                       "say how large a tile is: --tile-size 32, or --tile-size 16x24");
    if (!add_folder(params, arguments, error) || !add_state(params, arguments->add_to, error))
        return FALSE;
    for (guint i = 0; arguments->words[i]; i++)
        if (!files_describe_input(mw_json_push_object(sheets), arguments->words[i], error))
            return FALSE;
    set_text_if_given(params, "margin", arguments->margin);
    set_text_if_given(params, "spacing", arguments->spacing);
    set_text_if_given(params, "background", arguments->background);
    return call(session, "tileset.detect", params, error);
}

gboolean
command_tileset_build(Session *session, GError **error)
{
    const Arguments *arguments = &session->arguments;
    g_autoptr(JsonObject) params = json_object_new();

    return add_folder(params, arguments, error) && job_add_options(params, arguments, error) &&
           add_state(params, arguments->words[0], error) &&
           call(session, "tileset.build", params, error);
}

gboolean
command_tileset_merge(Session *session, GError **error)
{
    const Arguments *arguments = &session->arguments;
    g_autoptr(JsonObject) params = json_object_new();
    JsonArray *only = mw_json_add_array(params, "only");

    for (guint i = 1; arguments->words[i]; i++)
        json_array_add_string_element(only, arguments->words[i]);
    return add_folder(params, arguments, error) && add_state(params, arguments->words[0], error) &&
           call(session, "tileset.merge", params, error);
}
