#include "mcp.h"

#include <sys/socket.h>
#include <unistd.h>

Request *
request_new(JsonObject *message)
{
    Request *request = g_new0(Request, 1);

    request->message = json_object_ref(message);
    request->fd = -1;
    g_mutex_init(&request->lock);
    return request;
}

void
request_free(Request *request)
{
    if (request->fd >= 0)
        close(request->fd);
    mw_lines_clear(&request->lines);
    g_mutex_clear(&request->lock);
    json_object_unref(request->message);
    g_clear_pointer(&request->methods, json_object_unref);
    g_clear_pointer(&request->plugins, json_object_unref);
    g_free(request);
}

void
request_cancel(Request *request)
{
    g_mutex_lock(&request->lock);
    request->cancelled = TRUE;
    if (request->fd >= 0)
        shutdown(request->fd, SHUT_RDWR);
    g_mutex_unlock(&request->lock);
}

gboolean
request_is_cancelled(Request *request)
{
    g_mutex_lock(&request->lock);

    gboolean cancelled = request->cancelled;

    g_mutex_unlock(&request->lock);
    return cancelled;
}

/* The protocol wants progress to rise with every notification; a job's starts again at each stage.
 */
static void
pass_progress(Request *request, JsonObject *news)
{
    JsonObject *meta =
        mw_json_peek_object(mw_json_peek_object(request->message, "params"), "_meta");
    g_autoptr(JsonObject) params = json_object_new();

    if (!mw_json_member(meta, "progressToken") || request_is_cancelled(request))
        return;

    g_autofree char *text = g_strdup_printf("%s %d%%", text_of(news, "stage"),
                                            (int)(100 * mw_json_peek_number(news, "fraction", 0)));

    mw_json_copy_member(params, meta, "progressToken");
    json_object_set_int_member(params, "progress", ++request->progress);
    json_object_set_string_member(params, "message", text);
    message_send(mw_message_request(NULL, "notifications/progress", params));
}

JsonObject *
request_ask(Request *request, const char *method, JsonObject *params, GError **error)
{
    g_autoptr(JsonNode) id = mw_json_int(1);
    g_autoptr(JsonObject) message = mw_message_request(id, method, params);

    if (request_is_cancelled(request))
        return mw_fail_null(error, MW_ERROR_CANCELLED, "the call was cancelled");
    if (!mw_message_send(request->fd, message, error))
        return NULL;
    for (;;) {
        g_autoptr(JsonObject) reply = mw_message_receive(request->fd, &request->lines, error);
        const char *news = mw_json_peek_string(reply, "method");

        if (!news)
            return reply ? mw_message_open_reply(reply, error) : NULL;
        if (g_str_equal(news, "job.progress"))
            pass_progress(request, mw_json_peek_object(reply, "params"));
    }
}

gboolean
request_connect(Request *request, GError **error)
{
    g_autofree char *daemon = mw_program_path("mapwrightd", "daemon");
    g_autofree char *path = mw_socket_path();
    /* It checks whose socket this is, and keeps an idle daemon from leaving meanwhile. */
    g_autoptr(MwClient) opener = mw_client_connect_or_start(path, daemon, error);
    g_autoptr(JsonObject) hello = json_object_new();
    int fd = opener ? mw_socket_connect(path, error) : -1;

    if (fd < 0)
        return FALSE;
    g_mutex_lock(&request->lock);
    request->fd = fd;
    g_mutex_unlock(&request->lock);
    /* Under this name undo takes back the assistant's changes, and not the GM's. */
    json_object_set_string_member(hello, "client", "mcp");

    g_autoptr(JsonObject) greeting = request_ask(request, "hello", hello, error);

    request->methods = greeting ? request_ask(request, "rpc.discover", NULL, error) : NULL;
    request->plugins = request->methods ? request_ask(request, "plugins.list", NULL, error) : NULL;
    return request->plugins != NULL;
}
