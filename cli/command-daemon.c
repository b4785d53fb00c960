/* The commands that speak to the daemon about itself. */
#include "cli.h"

#include <string.h>
#include <unistd.h>

gboolean
command_call(Session *session, GError **error)
{
    const char *text = session->arguments.words[1] ? session->arguments.words[1] : "{}";
    g_autoptr(GBytes) bytes =
        g_str_equal(text, "-") ? files_read_stream(text, error) : g_bytes_new(text, strlen(text));

    if (!bytes)
        return FALSE;

    g_autoptr(JsonObject) params = mw_json_parse_file(bytes, NULL, NULL, error);

    if (!params) {
        (*error)->code = MW_ERROR_INVALID_PARAMS;
        return mw_fail_in(error, "the parameters: ");
    }

    g_autoptr(JsonObject) result =
        session_call(session, session->arguments.words[0], params, error);

    if (result)
        print_json(result);
    return result != NULL;
}

static gboolean
become(const Session *session, const char *name, const char *folder, GError **error)
{
    g_autofree char *program = mw_program_path(name, folder);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();

    g_strv_builder_add(builder, program);
    g_strv_builder_addv(builder, (const char **)session->arguments.words);

    g_auto(GStrv) argv = g_strv_builder_end(builder);

    execv(program, argv);
    return mw_fail_errno(error, program);
}

gboolean
command_serve(Session *session, GError **error)
{
    return become(session, "mapwrightd", "daemon", error);
}

gboolean
command_web(Session *session, GError **error)
{
    return become(session, "mapwright-web", "web", error);
}

static void
print_versions(JsonArray *plugins, const char *kind)
{
    g_autoptr(GString) line = g_string_new(NULL);

    for (guint i = 0; i < mw_json_length(plugins); i++) {
        JsonObject *plugin = json_array_get_object_element(plugins, i);

        if (g_str_equal(text_of(plugin, "kind"), kind))
            g_string_append_printf(line, "%s%s v%lld%s", line->len ? ", " : "",
                                   text_of(plugin, "id"), number_of(plugin, "version"),
                                   mw_json_peek_bool(plugin, "bundled", TRUE) ? "" : " (yours)");
    }
    print_line(stdout, "%ss: %s", kind, line->len ? line->str : "none yet");
}

static void
print_status(JsonObject *status)
{
    static const char *const kinds[] = {"generator", "loader", "optimizer", "renderer"};
    JsonObject *jobs = mw_json_peek_object(status, "jobs");
    JsonArray *workers = mw_json_peek_array(status, "workers");

    print_line(stdout, "mapwrightd %s, process %d, up %d s", mw_json_peek_string(status, "version"),
               (int)mw_json_peek_int(status, "pid", 0), (int)mw_json_peek_int(status, "uptime", 0));
    print_line(stdout, "socket: %s", mw_json_peek_string(status, "socket"));
    if (mw_json_member(status, "dataDir")) {
        print_line(stdout, "data: %s", text_of(status, "dataDir"));
        print_line(stdout, "plugin path: %s", text_of(status, "pluginPath"));
    }
    print_line(stdout, "clients: %d", (int)mw_json_peek_int(status, "clients", 0));
    print_line(stdout, "jobs: %d running, %d queued", (int)mw_json_peek_int(jobs, "running", 0),
               (int)mw_json_peek_int(jobs, "queued", 0));
    for (guint i = 0; i < mw_json_length(workers); i++) {
        JsonObject *worker = json_array_get_object_element(workers, i);
        const char *method = mw_json_peek_string(worker, "method");
        const char *plugin = mw_json_peek_string(worker, "plugin");

        print_line(stdout, "worker %d: %s%s%s", (int)mw_json_peek_int(worker, "pid", 0),
                   method ? method : "idle", plugin ? " in " : "", plugin ? plugin : "");
    }
    for (guint i = 0; i < G_N_ELEMENTS(kinds); i++)
        print_versions(mw_json_peek_array(status, "plugins"), kinds[i]);
}

gboolean
command_status(Session *session, GError **error)
{
    session->client = mw_client_connect(NULL, error);

    g_autoptr(JsonObject) status =
        session->client ? session_call(session, "daemon.status", NULL, error) : NULL;

    if (status)
        (session->arguments.json ? print_json : print_status)(status);
    return status != NULL;
}

gboolean
command_stop(Session *session, GError **error)
{
    g_autoptr(JsonObject) outcome = json_object_new();

    session->client = mw_client_connect(NULL, error);
    if (!session->client && !g_error_matches(*error, MW_ERROR, MW_ERROR_UNAVAILABLE))
        return FALSE;
    g_clear_error(error);
    if (session->client) {
        g_autoptr(JsonObject) result = session_call(session, "daemon.stop", NULL, error);

        if (!result)
            return FALSE;
        /* The connection ends once the socket is free for another daemon. */
        mw_client_listen(session->client);
    }
    json_object_set_boolean_member(outcome, "stopped", session->client != NULL);
    if (session->arguments.json)
        print_json(outcome);
    else
        puts(session->client ? "stopped" : "no daemon is running");
    return TRUE;
}
