/* A client's connection from start to end, and the bounds on what it can make the daemon hold. */
#include "server.h"

/* Past any of these, its further requests are left unread until it catches up. */
#define MAX_OPEN_REQUEST_BYTES ((gsize)64 << 20)
#define PAUSE_BACKLOG ((gsize)1 << 20)

void
client_close(Client *client)
{
    g_autoptr(GError) reason = g_error_new(MW_ERROR, MW_ERROR_CANCELLED, "the client has left");

    g_clear_pointer(&client->channel, channel_free);
    client_cancel_all(client, reason);
    client_unsubscribe_all(client, NULL);
    g_queue_remove(&client->server->clients, client);
    server_restart_idle_timer(client->server);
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
