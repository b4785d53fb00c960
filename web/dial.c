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

Channel *
dial_channel(const ChannelEvents *events, gpointer user, gboolean as_guest)
{
    g_autoptr(GError) error = NULL;
    /* It has found a daemon of this user's that answers, and keeps it from leaving. */
    g_autoptr(MwClient) scout = dial_client(&error);
    g_autofree char *path = mw_socket_path();
    int fd = scout ? mw_socket_connect(path, &error) : -1;

    if (fd >= 0 && greet(fd, as_guest, &error))
        return channel_new(fd, events, user);
    g_printerr("mapwright: cannot use the daemon: %s\n", error->message);
    if (fd >= 0)
        close(fd);
    return NULL;
}
