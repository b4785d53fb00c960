#include "server.h"
#include "daemon/system/log.h"
#include "daemon/system/service.h"

#include <errno.h>
#include <glib-unix.h>
#include <sys/socket.h>
#include <unistd.h>

#define MAX_CLIENTS 512
/* How long a stopping daemon waits for clients to read their last replies. */
#define FAREWELL_MILLISECONDS 1000
#define ACCEPT_RETRY_MILLISECONDS 100

/* The new socket's buffer is empty, so this one line cannot block. */
static void
turn_away(int fd, MwErrorCode code, const char *reason)
{
    g_autoptr(GError) error = g_error_new_literal(MW_ERROR, (int)code, reason);
    g_autoptr(JsonObject) message = mw_message_error(NULL, error, NULL);

    log_line(LOG_WARNING, "refused a connection: %s", reason);
    mw_message_send(fd, message, NULL);
    close(fd);
}

static gboolean start_accepting(gpointer user);

static gboolean
on_connection(int listener, GIOCondition condition G_GNUC_UNUSED, gpointer user)
{
    Server *server = user;
    int fd = accept4(listener, NULL, NULL, SOCK_CLOEXEC | SOCK_NONBLOCK);

    if (fd < 0 && (errno == EMFILE || errno == ENFILE)) {
        server->accepting = g_timeout_add(ACCEPT_RETRY_MILLISECONDS, start_accepting, server);
        return G_SOURCE_REMOVE;
    }
    if (fd < 0)
        return G_SOURCE_CONTINUE;
    if (!mw_socket_peer_is_us(fd))
        turn_away(fd, MW_ERROR_FORBIDDEN, "the daemon serves only the user that it runs as");
    else if (server->clients.length >= MAX_CLIENTS)
        turn_away(fd, MW_ERROR_LIMIT,
                  "the daemon has " G_STRINGIFY(MAX_CLIENTS) " clients already");
    else
        g_queue_push_tail(&server->clients, client_new(server, fd));
    server_restart_idle_timer(server);
    return G_SOURCE_CONTINUE;
}

static gboolean
start_accepting(gpointer user)
{
    Server *server = user;

    server->accepting = g_unix_fd_add(server->listener.fd, G_IO_IN, on_connection, server);
    return G_SOURCE_REMOVE;
}

/* A cleaner of temporary files may remove the socket, and no client could then reach the campaigns
 * that this daemon has claimed. */
static gboolean
check_socket(gpointer user)
{
    Server *server = user;
    g_autoptr(GError) error = NULL;

    if (listener_is_reachable(&server->listener))
        return G_SOURCE_CONTINUE;
    if (listener_reopen(&server->listener, &error)) {
        log_line(LOG_WARNING, "the socket was removed; listening again on %s",
                 server->listener.path);
        g_clear_handle_id(&server->accepting, g_source_remove);
        start_accepting(server);
    } else if (error->code == MW_ERROR_UNAVAILABLE) {
        log_line(LOG_WARNING, "the socket was removed, and %s", error->message);
        server_stop(server);
    }
    return G_SOURCE_CONTINUE;
}

static gboolean
on_farewell_over(gpointer user)
{
    *(guint *)user = 0;
    return G_SOURCE_REMOVE;
}

static gboolean
has_backlog(const Server *server)
{
    for (GList *each = server->clients.head; each; each = each->next)
        if (channel_backlog(((Client *)each->data)->channel) > 0)
            return TRUE;
    return FALSE;
}

static void
shut_down(Server *server)
{
    g_autoptr(GError) reason =
        g_error_new(MW_ERROR, MW_ERROR_UNAVAILABLE, "the daemon is stopping");
    guint farewell = g_timeout_add(FAREWELL_MILLISECONDS, on_farewell_over, &farewell);

    g_clear_handle_id(&server->accepting, g_source_remove);
    g_clear_handle_id(&server->idle_timer, g_source_remove);
    g_clear_handle_id(&server->socket_timer, g_source_remove);
    listener_close(&server->listener);
    for (GList *each = server->clients.head; each; each = each->next)
        client_cancel_all(each->data, reason);
    registry_stop(server->registry);
    pool_keep_warm(server->pool, NULL);
    while (!pool_is_quiet(server->pool) || !registry_is_quiet(server->registry) ||
           server->service->open_tasks > 0 || server->kits.open_tasks > 0 ||
           (farewell && has_backlog(server)))
        g_main_context_iteration(NULL, TRUE);
    g_clear_handle_id(&farewell, g_source_remove);
    registry_free(server->registry);
    pool_free(server->pool);
    for (GList *each = server->clients.head; each; each = each->next)
        client_unsubscribe_all(each->data, NULL);
    g_clear_pointer(&server->service, campaign_service_free);
    kit_service_clear(&server->kits);
    g_clear_pointer(&server->grants, json_object_unref);
    /* Before the clients hear of it, so that one of them can start the next daemon at once. */
    close(server->listener.lock);
    while (!g_queue_is_empty(&server->clients))
        client_close(g_queue_peek_head(&server->clients));
}

void
server_run(Server *server, const char *const *plugin_folders, PoolLimits limits)
{
    server->tables = method_tables;
    server->started = g_get_monotonic_time();
    server->service->on_file_lost = subscriptions_on_file_lost;
    server->pool = pool_new(limits);
    server->registry = registry_new(plugin_folders, server->pool, limits.megabytes);
    start_accepting(server);
    server_restart_idle_timer(server);
    server->socket_timer = g_timeout_add(LISTENER_CHECK_MILLISECONDS, check_socket, server);
    service_notify("READY=1");
    while (!server->stopping)
        g_main_context_iteration(NULL, TRUE);
    service_notify("STOPPING=1");
    shut_down(server);
}
