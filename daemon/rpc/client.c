/* One connection, and the bounds on what it can make the daemon hold. */
#include "daemon/system/log.h"
#include "server.h"

#include <string.h>

/* Past any of these, its further requests are left unread until it catches up. */
#define MAX_OPEN_REQUEST_BYTES ((gsize)64 << 20)
#define PAUSE_BACKLOG ((gsize)1 << 20)
/* Replies to requests that were already open can still pile up. Past this it is dropped. */
#define DROP_BACKLOG ((gsize)128 << 20)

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
client_cancel_all(Client *client, const GError *reason)
{
    g_autoptr(GList) requests = g_list_copy(client->requests.head);

    for (GList *each = requests; each; each = each->next)
        request_cancel(each->data, reason);
}

void
client_close(Client *client)
{
    g_autoptr(GError) reason = g_error_new(MW_ERROR, MW_ERROR_CANCELLED, "the client has left");

    g_clear_pointer(&client->channel, channel_free);
    client_cancel_all(client, reason);
    client_unsubscribe_all(client, NULL);
    server_client_left(client->server, client);
    client_unref(client);
}

static void
on_line(const char *line, gsize length, gpointer user)
{
    dispatch_line(user, line, length);
}

static void
on_closed(gpointer user)
{
    client_close(user);
}

static gboolean
wants_lines(gpointer user)
{
    const Client *client = user;

    return !client->server->stopping && client->requests.length < MAX_OPEN_REQUESTS &&
           client->request_bytes < MAX_OPEN_REQUEST_BYTES &&
           channel_backlog(client->channel) < PAUSE_BACKLOG;
}

static gboolean
owes_lines(gpointer user)
{
    const Client *client = user;

    return client->requests.length > 0 || client->subscriptions.length > 0 || client->follows_kits;
}

static void
on_written(gpointer user)
{
    client_feed(user);
}

Client *
client_new(Server *server, int fd)
{
    static const ChannelEvents events = {on_line, on_closed, wants_lines, owes_lines, on_written};
    Client *client = g_rc_box_new0(Client);

    client->server = server;
    client->role = ROLE_GM;
    client->channel = channel_new(fd, &events, client);
    return client;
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
