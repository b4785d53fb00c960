/* The commands that make, read and write map files. */
#include "cli.h"

gboolean
command_generate(Session *session, GError **error)
{
    const Arguments *arguments = &session->arguments;
    g_autoptr(JsonObject) params = json_object_new();

    return job_add_recipe(params, arguments->words[0], arguments, error) &&
           (arguments->seeds ? seeds_generate(session, params, error)
                             : job_write_maps(session, "map.generate", params, error));
}

gboolean
command_expand(Session *session, GError **error)
{
    const Arguments *arguments = &session->arguments;
    g_autoptr(JsonObject) params = json_object_new();

    set_text_if_given(params, "site", arguments->words[1]);
    return job_require_output(arguments, error) && job_add_recipe(params, NULL, arguments, error) &&
           job_add_input(params, arguments->words[0], arguments, error) &&
           job_write_maps(session, "map.expand", params, error);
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
    return job_require_output(arguments, error) &&
           job_add_settings(mw_json_add_object(params, "outputOptions"), arguments, error) &&
           job_add_input(params, arguments->words[0], arguments, error) &&
           job_write_maps(session, "map.convert", params, error);
}

gboolean
command_render(Session *session, GError **error)
{
    const Arguments *arguments = &session->arguments;
    g_autoptr(JsonObject) params = json_object_new();

    if (arguments->campaign)
        return job_require_output(arguments, error) && command_render_node(session, error);
    return job_require_output(arguments, error) &&
           job_add_settings(mw_json_add_object(params, "outputOptions"), arguments, error) &&
           job_add_input(params, arguments->words[0], arguments, error) &&
           job_write_maps(session, "map.render", params, error);
}

gboolean
command_optimize(Session *session, GError **error)
{
    const Arguments *arguments = &session->arguments;
    g_autoptr(JsonObject) params = json_object_new();

    set_text_if_given(params, "optimizer", arguments->optimizer);
    return job_require_output(arguments, error) && job_add_options(params, arguments, error) &&
           job_add_input(params, arguments->words[0], arguments, error) &&
           job_write_maps(session, "map.optimize", params, error);
}

static void
print_findings(const char *path, JsonObject *result)
{
    JsonArray *findings = mw_json_peek_array(result, "findings");
    gint64 errors = mw_json_peek_int(result, "errorCount", 0);
    gint64 warnings = mw_json_peek_int(result, "warningCount", 0);
    JsonObject *collisions = mw_json_peek_object(result, "collisions");

    if (collisions)
        print_line(stdout, "%s: collisions are read from %s", path, text_of(collisions, "text"));
    for (guint i = 0; i < mw_json_length(findings); i++) {
        JsonObject *finding = json_array_get_object_element(findings, i);
        g_autofree char *level =
            mw_json_member(finding, "z")
                ? g_strdup_printf("level %lld: ", number_of(finding, "z"))
                : g_strconcat(text_of(finding, "map"), mw_json_member(finding, "map") ? ": " : "",
                              NULL);

        print_line(stdout, "%s: %s%d,%d: %s: %s: %s", path, level,
                   (int)mw_json_peek_int(finding, "x", 0), (int)mw_json_peek_int(finding, "y", 0),
                   mw_json_peek_string(finding, "severity"), mw_json_peek_string(finding, "rule"),
                   mw_json_peek_string(finding, "message"));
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

    set_text_if_given(params, "setting", arguments->setting);
    if (!job_add_input(params, arguments->words[0], arguments, error))
        return FALSE;

    g_autoptr(JsonObject) result = job_call(session, "map.validate", params, error);

    if (result && arguments->json)
        print_json(result);
    else if (result)
        print_findings(arguments->words[0], result);
    return mw_json_peek_bool(result, "valid", FALSE);
}
