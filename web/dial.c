/* The way to the daemon. */
#include "web.h"

#include <unistd.h>

MwClient *
dial_client(GError **error)
{
    g_autofree char *daemon = mw_program_path("mapwrightd", "daemon");

    return mw_client_connect_or_start(NULL, daemon, error);
}

static gboolean
greet(int fd, gboolean as_guest, GError **error)
{
    g_autoptr(JsonNode) id = mw_json_int(0);
    g_autoptr(JsonObject) params = json_object_new();
    g_autoptr(JsonObject) request = mw_message_request(id, "hello", params);
    MwLines lines = {0};

    json_object_set_boolean_member(params, "guest", as_guest);

    g_autoptr(JsonObject) reply =
        mw_message_send(fd, request, error) ? mw_message_receive(fd, &lines, error) : NULL;
    g_autoptr(JsonObject) result = reply ? mw_message_open_reply(reply, error) : NULL;

    mw_lines_clear(&lines);
    return result != NULL;
}

static int
dial_socket(gboolean as_guest)
{
    g_autoptr(GError) error = NULL;
    /* It has found a daemon of this user's that answers, and keeps it from leaving. */
    g_autoptr(MwClient) scout = dial_client(&error);
    g_autofree char *path = mw_socket_path();
    int fd = scout ? mw_socket_connect(path, &error) : -1;

    if (fd >= 0 && greet(fd, as_guest, &error))
        return fd;
    g_printerr("mapwright: cannot use the daemon: %s\n", error->message);
    if (fd >= 0)
        close(fd);
    return -1;
}

Channel *
dial_channel(const ChannelEvents *events, gpointer user)
{
    int fd = dial_socket(FALSE);

    return fd < 0 ? NULL : channel_new(fd, events, user);
}

static void
dial_in_thread(GTask *task, gpointer source G_GNUC_UNUSED, gpointer data G_GNUC_UNUSED,
               GCancellable *cancellable)
{
    g_task_return_int(task, g_cancellable_is_cancelled(cancellable) ? -1 : dial_socket(TRUE));
}

void
dial_guest(GCancellable *cancellable, GAsyncReadyCallback done, gpointer user)
{
    g_autoptr(GTask) task = g_task_new(NULL, cancellable, done, user);

    /* The socket of a cancelled call must still be closed. */
    g_task_set_check_cancellable(task, FALSE);
    g_task_run_in_thread(task, dial_in_thread);
}

gboolean
dial_guest_finish(GAsyncResult *result, int *fd)
{
    gboolean wanted = !g_cancellable_is_cancelled(g_task_get_cancellable(G_TASK(result)));

    *fd = (int)g_task_propagate_int(G_TASK(result), NULL);
    if (!wanted && *fd >= 0)
        close(*fd);
    return wanted;
}
