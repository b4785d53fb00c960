#include "wire.h"

#include <mapwright/client.h>

#include <unistd.h>

#define IDLE_SECONDS "300"
#define START_PATIENCE (10 * G_TIME_SPAN_SECOND)
#define START_RETRY (20 * G_TIME_SPAN_MILLISECOND)

struct MwClient {
    int fd;
    MwLines lines;
    gint64 last_id;
    MwNotifyFunc notify;
    gpointer user;
};

void
mw_client_free(MwClient *client)
{
    if (client->fd >= 0)
        close(client->fd);
    mw_lines_clear(&client->lines);
    g_free(client);
}

void
mw_client_on_notify(MwClient *client, MwNotifyFunc func, gpointer user)
{
    client->notify = func;
    client->user = user;
}

/* Returns the next message that is not a notification. */
static JsonObject *
next_reply(MwClient *client, GError **error)
{
    for (;;) {
        g_autoptr(JsonObject) message = mw_message_receive(client->fd, &client->lines, error);
        const char *method = mw_json_peek_string(message, "method");

        if (!method)
            return g_steal_pointer(&message);
        if (client->notify)
            client->notify(method, mw_json_peek_object(message, "params"), client->user);
    }
}

JsonObject *
mw_client_call(MwClient *client, const char *method, JsonObject *params, GError **error)
{
    g_autoptr(JsonNode) id = mw_json_int(++client->last_id);
    g_autoptr(JsonObject) request = mw_message_request(id, method, params);
    g_autoptr(JsonObject) reply =
        mw_message_send(client->fd, request, error) ? next_reply(client, error) : NULL;

    return reply ? mw_message_open_reply(reply, error) : NULL;
}

void
mw_client_listen(MwClient *client)
{
    for (JsonObject *reply; (reply = next_reply(client, NULL));)
        json_object_unref(reply);
}

MwClient *
mw_client_connect(const char *socket_path, GError **error)
{
    g_autofree char *path = socket_path ? g_strdup(socket_path) : mw_socket_path();
    g_autoptr(MwClient) client = g_new0(MwClient, 1);

    client->fd = mw_socket_connect(path, error);
    if (client->fd < 0)
        return NULL;
    if (!mw_socket_peer_is_us(client->fd))
        return mw_fail_null(error, MW_ERROR_FORBIDDEN, "%s: this socket is another user's", path);

    /* A daemon that was just leaving may have let the connection in, but will not answer. */
    g_autoptr(JsonObject) greeting = mw_client_call(client, "hello", NULL, error);

    return greeting ? g_steal_pointer(&client) : NULL;
}

static void
leave_session(gpointer unused G_GNUC_UNUSED)
{
    setsid();
}

/* Returns once the daemon listens or has given up, with what it said as a new string; or NULL. */
static char *
start_daemon(const char *path, const char *program, GError **error)
{
    const char *argv[] = {program, "--detach", "--idle-exit", IDLE_SECONDS, NULL};
    g_auto(GStrv) environment = g_environ_setenv(g_get_environ(), "MAPWRIGHT_SOCKET", path, TRUE);
    g_autoptr(GError) cause = NULL;
    MwLines said = {0};
    int fd;

    if (!g_spawn_async_with_pipes(NULL, (char **)argv, environment,
                                  G_SPAWN_SEARCH_PATH | G_SPAWN_STDOUT_TO_DEV_NULL, leave_session,
                                  NULL, NULL, NULL, NULL, &fd, &cause))
        return mw_fail_null(error, MW_ERROR_FAILED, "cannot start the daemon: %s", cause->message);
    while (!said.ended)
        mw_lines_fill(&said, fd);
    close(fd);

    char *text = g_strchomp(g_strndup(said.bytes, said.length));

    mw_lines_clear(&said);
    return text;
}

MwClient *
mw_client_connect_or_start(const char *socket_path, const char *program, GError **error)
{
    g_autofree char *path = socket_path ? g_strdup(socket_path) : mw_socket_path();
    g_autofree char *complaint = NULL;
    gint64 deadline = g_get_monotonic_time() + START_PATIENCE;

    /* A daemon that meets another, starting or stopping, leaves without a word. */
    for (guint tries = 0;; tries++) {
        g_autoptr(GError) cause = NULL;
        MwClient *client = mw_client_connect(path, &cause);

        if (client)
            return client;
        if (complaint && *complaint)
            return mw_fail_null(error, MW_ERROR_UNAVAILABLE, "cannot start the daemon: %s",
                                complaint);
        if (cause->code != MW_ERROR_UNAVAILABLE || g_get_monotonic_time() > deadline) {
            g_propagate_error(error, g_steal_pointer(&cause));
            return NULL;
        }
        if (tries > 0)
            g_usleep(START_RETRY);
        g_free(complaint);
        if (!(complaint = start_daemon(path, program, error)))
            return NULL;
    }
}
