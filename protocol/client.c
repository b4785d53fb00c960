#include "wire.h"

#include <mapwright/client.h>

#include <unistd.h>

struct MwClient {
    int fd;
    MwLines lines;
    gint64 last_id;
    JsonObject *greeting;
    MwNotifyFunc notify;
    gpointer user;
};

void
mw_client_free(MwClient *client)
{
    if (client->fd >= 0)
        close(client->fd);
    mw_lines_clear(&client->lines);
    g_clear_pointer(&client->greeting, json_object_unref);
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
    client->greeting = mw_client_call(client, "hello", NULL, error);
    return client->greeting ? g_steal_pointer(&client) : NULL;
}

JsonObject *
mw_client_greeting(const MwClient *client)
{
    return client->greeting;
}
