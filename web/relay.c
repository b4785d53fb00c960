/* One WebSocket and its connection to the daemon. That connection is made a guest before any word
 * of the browser's goes down it, so only a token gives it a role. */
#include "web.h"

#include <linux/tcp.h>
#include <netinet/in.h>

#define MAX_RELAYS 400
#define MAX_HELLO_BYTES 4096
#define MAX_MESSAGE_BYTES ((gsize)MW_MAX_LINE_MEGABYTES << 20)
#define HELLO_PATIENCE (10 * G_TIME_SPAN_SECOND)
#define WATCH_MILLISECONDS 200
#define PING_SECONDS 10
#define PART_BYTES (32 << 10)
/* More than a browser's answer to a ping. */
#define PROGRESS_BYTES 256
/* Room for the frames' own bytes, and for what the kernel holds of later messages. */
#define SLACK_BYTES (16 << 20)

typedef struct {
    SoupWebsocketConnection *browser;
    GSocket *socket;
    /* NULL until it has been dialled, and once it has closed. */
    Channel *daemon;
    GCancellable *dialling;
    /* The lines that came meanwhile. */
    GPtrArray *early;
    gboolean in_parts;
    /* Whether the daemon has taken its token. */
    gboolean admitted;
    gint64 opened;
    /* The bytes that had come in when the last message ended. */
    guint64 taken;
    /* Likewise at the last sign that more of one was coming in. */
    guint64 acknowledged;
    guint watch;
} Relay;

static guint relays;

gboolean
relay_has_room(void)
{
    return relays < MAX_RELAYS;
}

static guint64
bytes_received(const Relay *relay)
{
    struct tcp_info info = {0};
    socklen_t size = sizeof info;

    getsockopt(g_socket_get_fd(relay->socket), IPPROTO_TCP, TCP_INFO, &info, &size);
    return info.tcpi_bytes_received;
}

/* libsoup 3.7.1 bounds a whole message as well as a frame, and a server's at 128 KiB. Distributions
 * have patched that into older versions, so only the loaded library can say whether it does. */
static void
limit_messages(SoupWebsocketConnection *browser, guint64 bytes)
{
    static const char total[] = "max-total-message-size";

    soup_websocket_connection_set_max_incoming_payload_size(browser, bytes);
    if (g_object_class_find_property(G_OBJECT_GET_CLASS(browser), total))
        g_object_set(browser, total, bytes, NULL);
}

static gboolean
is_open(const Relay *relay)
{
    return soup_websocket_connection_get_state(relay->browser) == SOUP_WEBSOCKET_STATE_OPEN;
}

static void
hang_up(Relay *relay, gushort code, const char *reason)
{
    g_cancellable_cancel(relay->dialling);
    g_clear_pointer(&relay->daemon, channel_free);
    if (is_open(relay))
        soup_websocket_connection_close(relay->browser, code, reason);
}

static gboolean
gives_a_role(const char *line, gsize length)
{
    g_autoptr(JsonObject) reply = mw_json_parse_own(line, length, NULL);

    return mw_json_member(mw_json_peek_object(reply, "result"), "role") != NULL;
}

/* A page hears nothing of a message until it is whole, and would take a slow one for a hang. */
static void
send_line(Relay *relay, const char *line, gsize length)
{
    gboolean split = relay->in_parts && length > PART_BYTES;
    g_autoptr(GBytes) text = g_bytes_new_static(line, split ? 0 : length);

    for (gsize sent = 0; split && sent < length; sent += PART_BYTES)
        soup_websocket_connection_send_binary(relay->browser, line + sent,
                                              MIN(PART_BYTES, length - sent));
    soup_websocket_connection_send_message(relay->browser, SOUP_WEBSOCKET_DATA_TEXT, text);
}

static void
on_line(const char *line, gsize length, gpointer user)
{
    Relay *relay = user;
    gboolean good = line && (relay->admitted || gives_a_role(line, length));

    if (line && is_open(relay))
        send_line(relay, line, length);
    if (!good)
        hang_up(relay, SOUP_WEBSOCKET_CLOSE_POLICY_VIOLATION, "refused");
    else if (!relay->admitted)
        limit_messages(relay->browser, MAX_MESSAGE_BYTES);
    relay->admitted = good;
}

static void
on_daemon_gone(gpointer user)
{
    hang_up(user, SOUP_WEBSOCKET_CLOSE_GOING_AWAY, "the daemon has closed the connection");
}

/* libsoup queues without limit. So a slow browser's lines are left with the daemon, which knows how
 * to let a subscriber catch up. */
static gboolean
wants_lines(gpointer user)
{
    return g_socket_condition_check(((Relay *)user)->socket, G_IO_OUT) != 0;
}

static void
on_message(SoupWebsocketConnection *browser G_GNUC_UNUSED, int type G_GNUC_UNUSED, GBytes *message,
           gpointer user)
{
    Relay *relay = user;
    gsize length;
    const char *bytes = g_bytes_get_data(message, &length);

    relay->taken = relay->acknowledged = relay->admitted ? bytes_received(relay) : 0;
    if (!is_open(relay))
        return;
    if (length > (relay->admitted ? MAX_MESSAGE_BYTES : MAX_HELLO_BYTES) ||
        (relay->daemon && channel_backlog(relay->daemon) > MAX_MESSAGE_BYTES)) {
        hang_up(relay, SOUP_WEBSOCKET_CLOSE_TOO_BIG, "too much at once");
        return;
    }

    g_autofree char *line = g_memdup2(bytes, length);

    /* In JSON a line break is only a space. */
    for (gsize i = 0; i < length; i++)
        if (line[i] == '\n')
            line[i] = ' ';
    if (relay->daemon)
        channel_send_text(relay->daemon, line, length);
    else
        g_ptr_array_add(relay->early, g_bytes_new(line, length));
}

/* An empty part tells the page that its upload is getting through. */
static void
acknowledge(Relay *relay, guint64 received)
{
    if (!relay->in_parts || !is_open(relay) || received < relay->acknowledged + PROGRESS_BYTES)
        return;
    relay->acknowledged = received;
    soup_websocket_connection_send_binary(relay->browser, "", 0);
}

/* An older libsoup bounds a frame, but gathers a message of any number of them. This also wakes a
 * relay that waits for its browser. */
static gboolean
on_watch(gpointer user)
{
    Relay *relay = user;
    gboolean admitted = relay->admitted;
    guint64 received = bytes_received(relay);

    if (received > relay->taken + (admitted ? MAX_MESSAGE_BYTES + SLACK_BYTES : 1 << 20))
        g_socket_shutdown(relay->socket, TRUE, TRUE, NULL);
    else if (!admitted && g_get_monotonic_time() - relay->opened > HELLO_PATIENCE)
        hang_up(relay, SOUP_WEBSOCKET_CLOSE_POLICY_VIOLATION, "no token came");
    else if (admitted)
        acknowledge(relay, received);
    return G_SOURCE_CONTINUE;
}

static void
on_closed(SoupWebsocketConnection *browser, gpointer user)
{
    Relay *relay = user;

    g_signal_handlers_disconnect_by_data(browser, relay);
    g_source_remove(relay->watch);
    g_cancellable_cancel(relay->dialling);
    g_object_unref(relay->dialling);
    g_ptr_array_unref(relay->early);
    g_clear_pointer(&relay->daemon, channel_free);
    g_object_unref(relay->socket);
    g_object_unref(relay->browser);
    g_free(relay);
    relays--;
}

static void
on_dialled(GObject *source G_GNUC_UNUSED, GAsyncResult *result, gpointer user)
{
    static const ChannelEvents events = {on_line, on_daemon_gone, wants_lines};
    Relay *relay = user;
    int fd;

    if (!dial_guest_finish(result, &fd))
        return;
    if (fd < 0) {
        hang_up(relay, SOUP_WEBSOCKET_CLOSE_GOING_AWAY, "the daemon cannot be reached");
        return;
    }
    relay->daemon = channel_new(fd, &events, relay);
    for (guint i = 0; i < relay->early->len; i++) {
        GBytes *line = relay->early->pdata[i];

        channel_send_text(relay->daemon, g_bytes_get_data(line, NULL), g_bytes_get_size(line));
    }
    g_ptr_array_set_size(relay->early, 0);
}

void
relay_open(SoupServerMessage *message, SoupWebsocketConnection *browser)
{
    Relay *relay = g_new0(Relay, 1);

    relays++;
    relay->browser = g_object_ref(browser);
    relay->socket = g_object_ref(g_object_get_data(G_OBJECT(message), "socket"));
    relay->dialling = g_cancellable_new();
    relay->early = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    relay->in_parts = soup_websocket_connection_get_protocol(browser) != NULL;
    relay->opened = g_get_monotonic_time();
    relay->watch = g_timeout_add(WATCH_MILLISECONDS, on_watch, relay);
    limit_messages(browser, MAX_HELLO_BYTES);
    soup_websocket_connection_set_keepalive_interval(browser, PING_SECONDS);
    g_signal_connect(browser, "message", G_CALLBACK(on_message), relay);
    g_signal_connect(browser, "closed", G_CALLBACK(on_closed), relay);
    dial_guest(relay->dialling, on_dialled, relay);
}
