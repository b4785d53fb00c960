#include "cli.h"

#include <unistd.h>

#define QUIET_TIME (300 * G_TIME_SPAN_MILLISECOND)
#define ERASE_LINE "\r\033[K"

static void
show_progress(const char *method, JsonObject *params, gpointer user)
{
    Session *session = user;
    const char *stage = mw_json_peek_string(params, "stage");

    if (!g_str_equal(method, "job.progress") || !stage || !isatty(STDERR_FILENO) ||
        g_get_monotonic_time() - session->started < QUIET_TIME)
        return;

    g_autofree char *text = mw_text_printable(stage);

    fprintf(stderr, ERASE_LINE "%s %d%%", text,
            (int)(mw_json_peek_number(params, "fraction", 0) * 100));
    session->progress_shown = TRUE;
}

/* Each command is a new connection, so undo needs them to share a name. */
static gboolean
greet(const Session *session, GError **error)
{
    g_autoptr(JsonObject) params = json_object_new();

    set_text_if_given(params, "client",
                      session->arguments.client ? session->arguments.client : "cli");
    set_text_if_given(params, "role", session->arguments.role);
    set_text_if_given(params, "character", session->arguments.character);

    g_autoptr(JsonObject) result = mw_client_call(session->client, "hello", params, error);

    return result != NULL;
}

JsonObject *
session_call(Session *session, const char *method, JsonObject *params, GError **error)
{
    if (!session->client) {
        g_autofree char *daemon = mw_program_path("mapwrightd", "daemon");

        session->client = mw_client_connect_or_start(NULL, daemon, error);
        if (!session->client || !greet(session, error))
            return NULL;
        mw_client_on_notify(session->client, show_progress, session);
    }

    JsonObject *result = mw_client_call(session->client, method, params, error);

    if (session->progress_shown)
        fputs(ERASE_LINE, stderr);
    session->progress_shown = FALSE;
    return result;
}

gboolean
session_add_cwd(JsonObject *params, GError **error)
{
    g_autofree char *cwd = getcwd(NULL, 0);

    if (!cwd)
        return mw_fail_errno(error, "the working folder");
    if (!g_utf8_validate(cwd, -1, NULL))
        return mw_fail(error, MW_ERROR_IO, "the name of the working folder is not UTF-8 text");
    json_object_set_string_member(params, "cwd", cwd);
    return TRUE;
}

void
set_text_if_given(JsonObject *object, const char *name, const char *text)
{
    if (text)
        json_object_set_string_member(object, name, text);
}
