/* What makes the server stop: a request, a signal, or too long without a client. */
#include "server.h"

#include <glib-unix.h>

void
server_stop(Server *server)
{
    server->stopping = TRUE;
}

static gboolean
on_stop_wanted(gpointer user)
{
    server_stop(user);
    return G_SOURCE_CONTINUE;
}

void
server_restart_idle_timer(Server *server)
{
    g_clear_handle_id(&server->idle_timer, g_source_remove);
    if (server->idle_seconds > 0 && !server->stopping && g_queue_is_empty(&server->clients))
        server->idle_timer = g_timeout_add_seconds(server->idle_seconds, on_stop_wanted, server);
}

void
server_catch_signals(Server *server)
{
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    g_unix_signal_add(SIGTERM, on_stop_wanted, server);
    g_unix_signal_add(SIGINT, on_stop_wanted, server);
    g_unix_signal_add(SIGHUP, on_stop_wanted, server);
}
