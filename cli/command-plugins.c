#include "cli.h"

static gboolean
call_and_list(Session *session, const char *method, JsonObject *params, GError **error)
{
    g_autoptr(JsonObject) result = session_call(session, method, params, error);
    JsonArray *plugins = mw_json_peek_array(result, "plugins");
    JsonArray *problems = mw_json_peek_array(result, "problems");

    if (result && session->arguments.json) {
        print_json(result);
        return TRUE;
    }
    for (guint i = 0; i < mw_json_length(plugins); i++) {
        JsonObject *plugin = json_array_get_object_element(plugins, i);
        gboolean bundled = mw_json_peek_bool(plugin, "bundled", FALSE);

        print_line(stdout, "%-12s %-9s v%-3d %s%s%s%s", mw_json_peek_string(plugin, "id"),
                   mw_json_peek_string(plugin, "kind"), (int)mw_json_peek_int(plugin, "version", 0),
                   mw_json_peek_string(plugin, "summary"), bundled ? "" : " (",
                   bundled ? "" : mw_json_peek_string(plugin, "path"), bundled ? "" : ")");
    }
    for (guint i = 0; i < mw_json_length(problems); i++) {
        JsonObject *problem = json_array_get_object_element(problems, i);

        print_line(stderr, "mapwright: warning: %s", mw_json_peek_string(problem, "message"));
    }
    return result != NULL;
}

gboolean
command_plugins_list(Session *session, GError **error)
{
    return call_and_list(session, "plugins.list", NULL, error);
}

gboolean
command_plugins_load(Session *session, GError **error)
{
    g_autoptr(JsonObject) params = json_object_new();

    json_object_set_string_member(params, "path", session->arguments.words[0]);
    return session_add_cwd(params, error) && call_and_list(session, "plugins.load", params, error);
}

gboolean
command_plugins_unload(Session *session, GError **error)
{
    g_autoptr(JsonObject) params = json_object_new();

    json_object_set_string_member(params, "id", session->arguments.words[0]);
    return call_and_list(session, "plugins.unload", params, error);
}
