/* Requests that run plugins: their parameters from the flags, and their files. */
#include "cli.h"

#include <unistd.h>

static gboolean
apply_settings(JsonObject *options, GStrv settings, GError **error)
{
    for (guint i = 0; settings && settings[i]; i++)
        if (!arguments_apply_setting(options, settings[i], error))
            return FALSE;
    return TRUE;
}

gboolean
job_add_settings(JsonObject *options, const Arguments *arguments, GError **error)
{
    return apply_settings(options, arguments->settings, error);
}

gboolean
job_add_skin(JsonObject *options, const Arguments *arguments, GError **error)
{
    JsonObject *match = arguments->matches ? mw_json_add_object(options, "match") : NULL;

    set_text_if_given(options, "skin", arguments->skin);
    if (match && !mw_json_member(options, "skin"))
        return mw_fail(error, MW_ERROR_INVALID_PARAMS, "--match needs a --skin");
    for (guint i = 0; match && arguments->matches[i]; i++) {
        g_auto(GStrv) sides = g_strsplit(arguments->matches[i], "=", 2);

        if (g_strv_length(sides) != 2)
            return mw_fail(error, MW_ERROR_INVALID_PARAMS,
                           "--match is \"%s\"; expected KIND=TERRAIN, such as road=Dirt",
                           arguments->matches[i]);
        json_object_set_string_member(match, g_strstrip(sides[0]), g_strstrip(sides[1]));
    }
    return TRUE;
}

gboolean
job_add_input(JsonObject *params, const char *path, const Arguments *arguments, GError **error)
{
    JsonObject *input = mw_json_add_object(params, "input");
    JsonObject *options = mw_json_add_object(input, "options");

    set_text_if_given(options, "grid", arguments->grid);
    set_text_if_given(options, "cell", arguments->cell);
    set_text_if_given(options, "offset", arguments->offset);
    set_text_if_given(input, "format", arguments->from);
    set_text_if_given(input, "z", arguments->z);
    set_text_if_given(input, "collisions", arguments->collisions);
    return apply_settings(options, arguments->read_settings, error) &&
           files_describe_input(input, path, error);
}

gboolean
job_add_options(JsonObject *params, const Arguments *arguments, GError **error)
{
    JsonObject *options = mw_json_add_object(params, "options");
    const char *path = arguments->options_file;

    if (path && files_is_stream(path)) {
        g_autoptr(GBytes) bytes = files_read_stream(path, error);
        g_autoptr(JsonObject) given = bytes ? mw_json_parse_file(bytes, NULL, NULL, error) : NULL;

        if (!given)
            return mw_fail_in(error, "--options: ");
        mw_json_merge(options, given);
    } else {
        set_text_if_given(params, "optionsFile", path);
    }
    set_text_if_given(options, "factor", arguments->factor);
    set_text_if_given(options, "extrude", arguments->extrude);
    return job_add_settings(options, arguments, error);
}

void
job_add_hexes(JsonObject *params, const Arguments *arguments)
{
    if (arguments->hex)
        json_object_set_boolean_member(params, "hex", TRUE);
    set_text_if_given(params, "hexSize", arguments->hex_size);
    set_text_if_given(params, "hexTop", arguments->hex_top);
}

JsonObject *
job_call(Session *session, const char *method, JsonObject *params, GError **error)
{
    json_object_set_boolean_member(params, "progress", isatty(STDERR_FILENO));

    JsonObject *result =
        session_add_cwd(params, error) ? session_call(session, method, params, error) : NULL;

    print_warnings(result);
    return result;
}

static void
print_usual_file(JsonObject *file)
{
    g_autofree char *name = g_path_get_basename(text_of(file, "path"));
    const char *format = text_of(file, "format");
    const char *what = "";

    if (g_str_equal(format, "key"))
        what = ": the key";
    else if (g_str_equal(format, "tiled-json"))
        what = ": the map, for Tiled and for other commands";
    else if (g_str_has_suffix(name, ".png"))
        what = *format ? ": the picture" : ": the map's tiles";
    print_line(stdout, "wrote %s%s", name, what);
}

/* `paths` has that of each of the request's outputs. */
static gboolean
report_files(const Arguments *arguments, const char *const *paths, JsonObject *result,
             GError **error)
{
    JsonArray *files = mw_json_peek_array(result, "files");
    FILE *stream = stdout;

    for (guint i = 0; paths[i]; i++)
        if (files_is_stream(paths[i]))
            stream = stderr;
    if (!files_deliver(result, paths, error))
        return FALSE;
    print_summary(stream, result);
    if (mw_json_member(result, "seed") && !arguments->seed)
        print_line(stream, "seed %" G_GINT64_FORMAT, mw_json_peek_int(result, "seed", 0));
    for (guint i = 0; i < mw_json_length(files); i++) {
        JsonObject *file = json_array_get_object_element(files, i);

        if (!mw_json_member(file, "path") || mw_json_member(file, "report"))
            continue;
        if (arguments->outputs)
            print_line(stream, "wrote %s", text_of(file, "path"));
        else
            print_usual_file(file);
    }
    return TRUE;
}

/* Without -o, the current folder gets a picture, a key and a map file, or just what --format names.
 * The daemon chooses their names, and so replaces no file of the user's. */
static void
add_usual_outputs(JsonArray *outputs, const char *format)
{
    const char *const usual[] = {"png", "md", "tiled-json", NULL};
    const char *const named[] = {format, NULL};

    for (const char *const *each = format ? named : usual; *each; each++) {
        JsonObject *output = mw_json_push_object(outputs);

        json_object_set_string_member(output, "path", "./");
        json_object_set_string_member(output, "format", *each);
    }
}

/* Adds the `outputs` of -o and of --plan. Returns a new list of their paths. */
static GStrv
add_outputs(JsonObject *params, const Arguments *arguments)
{
    g_autoptr(GStrvBuilder) paths = g_strv_builder_new();

    if (arguments->outputs) {
        files_add_outputs(params, (const char *const *)arguments->outputs);
        g_strv_builder_addv(paths, (const char **)arguments->outputs);
    } else {
        add_usual_outputs(mw_json_add_array(params, "outputs"), arguments->format);
    }
    if (arguments->plan) {
        JsonObject *output = mw_json_push_object(mw_json_peek_array(params, "outputs"));

        set_text_if_given(output, "report", "plan");
        set_text_if_given(output, "path",
                          files_is_stream(arguments->plan) ? NULL : arguments->plan);
        g_strv_builder_add(paths, arguments->plan);
    }
    return g_strv_builder_end(paths);
}

/* `--set grid=true` draws lines, and `--set grid=30x20` is for a picture that is read. */
static void
pass_grid_to_input(JsonObject *params, JsonObject *looks)
{
    JsonObject *reading = mw_json_peek_object(mw_json_peek_object(params, "input"), "options");
    JsonNode *grid = mw_json_member(looks, "grid");
    gboolean draws_lines;

    if (!reading || !grid || mw_json_to_bool(grid, &draws_lines))
        return;
    mw_json_copy_member(reading, looks, "grid");
    json_object_remove_member(looks, "grid");
}

JsonObject *
job_write(Session *session, const char *method, JsonObject *params, GError **error)
{
    const Arguments *arguments = &session->arguments;
    JsonObject *looks = mw_json_peek_object(params, "outputOptions");
    g_auto(GStrv) paths = add_outputs(params, arguments);

    if (!looks)
        looks = mw_json_add_object(params, "outputOptions");
    pass_grid_to_input(params, looks);
    if (arguments->force)
        json_object_set_boolean_member(params, "force", TRUE);
    set_text_if_given(params, "format", arguments->format);
    set_text_if_given(params, "view", arguments->view);
    job_add_hexes(params, arguments);
    set_text_if_given(looks, "scale", arguments->scale);
    set_text_if_given(looks, "style", arguments->style);
    set_text_if_given(looks, "paper", arguments->paper);
    set_text_if_given(looks, "layout", arguments->layout);
    set_text_if_given(looks, "folder", arguments->folder);
    set_text_if_given(looks, "theme", arguments->theme);
    set_text_if_given(looks, "padding", arguments->padding);
    set_text_if_given(looks, "engine", arguments->engine);
    if (arguments->painted)
        json_object_set_boolean_member(looks, "painted", TRUE);

    g_autoptr(JsonObject) result =
        job_add_skin(looks, arguments, error) ? job_call(session, method, params, error) : NULL;

    if (result && arguments->json)
        print_json(result);
    else if (result && !report_files(arguments, (const char *const *)paths, result, error))
        return NULL;
    return g_steal_pointer(&result);
}

gboolean
job_write_maps(Session *session, const char *method, JsonObject *params, GError **error)
{
    g_autoptr(JsonObject) result = job_write(session, method, params, error);

    return result != NULL;
}

gboolean
job_require_output(const Arguments *arguments, GError **error)
{
    return arguments->outputs ||
           mw_fail(error, MW_ERROR_INVALID_PARAMS,
                   "say where to write: -o FILE, -o FOLDER/, or -o - for standard output");
}

gboolean
job_add_recipe(JsonObject *params, const char *archetype, const Arguments *arguments,
               GError **error)
{
    set_text_if_given(params, "archetype", archetype);
    set_text_if_given(params, "seed", arguments->seed);
    set_text_if_given(params, "size", arguments->size);
    set_text_if_given(params, "depth", arguments->depth);
    return job_add_options(params, arguments, error);
}
