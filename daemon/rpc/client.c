/* Who a client is, and what is sent to it. */
#include "daemon/system/log.h"
#include "server.h"

#include <string.h>

/* Replies to requests that were already open can still pile up. Past this it is dropped. */
#define DROP_BACKLOG ((gsize)128 << 20)

const char *const role_names[] = {"spectator", "player", "gm", NULL};

Client *
client_ref(Client *client)
{
    return g_rc_box_acquire(client);
}

static void
client_clear(gpointer data)
{
    Client *client = data;

    g_free(client->name);
    g_free(client->character);
    g_free(client->alias);
    g_free(client->token);
    g_free(client->campaign);
}

void
client_unref(Client *client)
{
    g_rc_box_release_full(client, client_clear);
}

const char *
client_author(Client *client)
{
    if (!client->name && !client->alias)
        client->alias = g_strdup_printf("unnamed-%08x%04x", g_random_int(), g_random_int() >> 16);
    return client->name ? client->name : client->alias;
}

void
client_send_text(Client *client, const char *line, gsize length)
{
    if (!client->channel)
        return;
    channel_send_text(client->channel, line, length);
    if (channel_backlog(client->channel) > DROP_BACKLOG) {
        log_line(LOG_WARNING, "dropped a client that does not read its replies");
        channel_abandon(client->channel);
    }
}

void
client_send(Client *client, JsonObject *message)
{
    g_autofree char *line = mw_json_object_text(message);

    client_send_text(client, line, strlen(line));
}

void
client_notify(Client *client, const char *method, JsonObject *params)
{
    g_autoptr(JsonObject) message = mw_message_request(NULL, method, params);

    client_send(client, message);
}
