/* The commands that make, read and write map files. */
#include "cli.h"

#include <unistd.h>

static void
add_text(JsonObject *object, const char *name, const char *text)
{
    if (text)
        json_object_set_string_member(object, name, text);
}

static gboolean
add_settings(JsonObject *options, const Arguments *arguments, GError **error)
{
    for (guint i = 0; arguments->settings && arguments->settings[i]; i++)
        if (!arguments_apply_setting(options, arguments->settings[i], error))
            return FALSE;
    return TRUE;
}

/* Adds --options and --set, for the generator or optimizer. */
static gboolean
add_options(JsonObject *params, const Arguments *arguments, GError **error)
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
        add_text(params, "optionsFile", path);
    }
    add_text(options, "factor", arguments->factor);
    add_text(options, "extrude", arguments->extrude);
    return add_settings(options, arguments, error);
}

static JsonObject *
call_job(Session *session, const char *method, JsonObject *params, GError **error)
{
    json_object_set_boolean_member(params, "progress", isatty(STDERR_FILENO));

    JsonObject *result =
        session_add_cwd(params, error) ? session_call(session, method, params, error) : NULL;

    print_warnings(result);
    return result;
}

static gboolean
report_files(const Arguments *arguments, JsonObject *result, GError **error)
{
    JsonArray *files = mw_json_peek_array(result, "files");
    FILE *stream = stdout;

    for (guint i = 0; arguments->outputs[i]; i++)
        if (files_is_stream(arguments->outputs[i]))
            stream = stderr;
    if (!files_deliver(result, (const char *const *)arguments->outputs, error))
        return FALSE;
    if (mw_json_member(result, "seed") && !arguments->seed)
        print_line(stream, "seed %" G_GINT64_FORMAT, mw_json_peek_int(result, "seed", 0));
    for (guint i = 0; i < mw_json_length(files); i++) {
        const char *path = mw_json_peek_string(json_array_get_object_element(files, i), "path");

        if (path)
            print_line(stream, "wrote %s", path);
    }
    return TRUE;
}

static gboolean
write_maps(Session *session, const char *method, JsonObject *params, GError **error)
{
    const Arguments *arguments = &session->arguments;
    JsonObject *looks = mw_json_peek_object(params, "outputOptions");

    if (!looks)
        looks = mw_json_add_object(params, "outputOptions");
    files_add_outputs(params, (const char *const *)arguments->outputs);
    add_text(params, "format", arguments->format);
    add_text(looks, "scale", arguments->scale);
    add_text(looks, "theme", arguments->theme);
    add_text(looks, "padding", arguments->padding);

    g_autoptr(JsonObject) result = call_job(session, method, params, error);

    if (result && arguments->json)
        print_json(result);
    return result && (arguments->json || report_files(arguments, result, error));
}

/* Before standard input is read, so that a slip of the hand does not wait for it. */
static gboolean
require_output(const Arguments *arguments, GError **error)
{
    return arguments->outputs ||
           mw_fail(error, MW_ERROR_INVALID_PARAMS,
                   "say where to write: -o FILE, -o FOLDER/, or -o - for standard output");
}

gboolean
command_generate(Session *session, GError **error)
{
    const Arguments *arguments = &session->arguments;
    g_autoptr(JsonObject) params = json_object_new();

    add_text(params, "archetype", arguments->words[0]);
    add_text(params, "seed", arguments->seed);
    add_text(params, "size", arguments->size);
    add_text(params, "depth", arguments->depth);
    return require_output(arguments, error) && add_options(params, arguments, error) &&
           write_maps(session, "map.generate", params, error);
}

gboolean
command_convert(Session *session, GError **error)
{
    Arguments *arguments = &session->arguments;
    g_autoptr(JsonObject) params = json_object_new();

    if (arguments->words[1]) {
        g_autoptr(GStrvBuilder) outputs = g_strv_builder_new();

        g_strv_builder_add(outputs, arguments->words[1]);
        if (arguments->outputs)
            g_strv_builder_addv(outputs, (const char **)arguments->outputs);
        g_strfreev(arguments->outputs);
        arguments->outputs = g_strv_builder_end(outputs);
    }
    return require_output(arguments, error) &&
           files_add_input(params, arguments->words[0], error) &&
           write_maps(session, "map.convert", params, error);
}

gboolean
command_render(Session *session, GError **error)
{
    const Arguments *arguments = &session->arguments;
    g_autoptr(JsonObject) params = json_object_new();

    return require_output(arguments, error) &&
           add_settings(mw_json_add_object(params, "outputOptions"), arguments, error) &&
           files_add_input(params, arguments->words[0], error) &&
           write_maps(session, "map.render", params, error);
}

gboolean
command_optimize(Session *session, GError **error)
{
    const Arguments *arguments = &session->arguments;
    g_autoptr(JsonObject) params = json_object_new();

    add_text(params, "optimizer", arguments->optimizer);
    return require_output(arguments, error) && add_options(params, arguments, error) &&
           files_add_input(params, arguments->words[0], error) &&
           write_maps(session, "map.optimize", params, error);
}

static void
print_findings(const char *path, JsonObject *result)
{
    JsonArray *findings = mw_json_peek_array(result, "findings");
    gint64 errors = mw_json_peek_int(result, "errorCount", 0);
    gint64 warnings = mw_json_peek_int(result, "warningCount", 0);

    for (guint i = 0; i < mw_json_length(findings); i++) {
        JsonObject *finding = json_array_get_object_element(findings, i);

        print_line(stdout, "%s: %d,%d: %s: %s: %s", path, (int)mw_json_peek_int(finding, "x", 0),
                   (int)mw_json_peek_int(finding, "y", 0), mw_json_peek_string(finding, "severity"),
                   mw_json_peek_string(finding, "rule"), mw_json_peek_string(finding, "message"));
    }
    print_line(stdout,
               "%s: %s as an %s map, with %" G_GINT64_FORMAT " error%s and %" G_GINT64_FORMAT
               " warning%s%s",
               path, errors ? "not valid" : "valid", mw_json_peek_string(result, "setting"), errors,
               errors == 1 ? "" : "s", warnings, warnings == 1 ? "" : "s",
               errors + warnings > mw_json_length(findings) ? ", not all of them listed" : "");
}

gboolean
command_validate(Session *session, GError **error)
{
    const Arguments *arguments = &session->arguments;
    g_autoptr(JsonObject) params = json_object_new();

    add_text(params, "setting", arguments->setting);
    if (!files_add_input(params, arguments->words[0], error))
        return FALSE;

    g_autoptr(JsonObject) result = call_job(session, "map.validate", params, error);

    if (result && arguments->json)
        print_json(result);
    else if (result)
        print_findings(arguments->words[0], result);
    return mw_json_peek_bool(result, "valid", FALSE);
}
