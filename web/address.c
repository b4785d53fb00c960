/* Where the gateway listens, and which names lead to it. */
#include "web.h"

#include <ifaddrs.h>
#include <net/if.h>
#include <netinet/in.h>
#include <netinet/tcp.h>

#define BACKLOG 128
#define USUAL_PORT 7411

/* Returns this machine's first address on a network as a new string, or else its name. */
static char *
find_own_address(void)
{
    struct ifaddrs *all = NULL;
    char *found = NULL;

    getifaddrs(&all);
    for (const struct ifaddrs *each = all; each && !found; each = each->ifa_next) {
        if (!each->ifa_addr || each->ifa_addr->sa_family != AF_INET ||
            (each->ifa_flags & (IFF_RUNNING | IFF_LOOPBACK)) != IFF_RUNNING)
            continue;

        g_autoptr(GInetAddress) address = g_inet_address_new_from_bytes(
            (const guint8 *)&((struct sockaddr_in *)each->ifa_addr)->sin_addr,
            G_SOCKET_FAMILY_IPV4);

        found = g_inet_address_to_string(address);
    }
    freeifaddrs(all);
    return found ? found : g_strdup(g_get_host_name());
}

/* Returns the port, or 0. */
static int
listen_at(GSocketService *service, GInetAddress *address, int port, GError **error)
{
    g_autoptr(GSocketAddress) place = g_inet_socket_address_new(address, port);
    g_autoptr(GSocketAddress) bound = NULL;

    g_socket_listener_set_backlog(G_SOCKET_LISTENER(service), BACKLOG);
    if (!g_socket_listener_add_address(G_SOCKET_LISTENER(service), place, G_SOCKET_TYPE_STREAM,
                                       G_SOCKET_PROTOCOL_TCP, NULL, &bound, error))
        return 0;
    return g_inet_socket_address_get_port(G_INET_SOCKET_ADDRESS(bound));
}

/* The listener of libsoup 3.2 leaks every socket that it accepts. */
static gboolean
on_incoming(GSocketService *service G_GNUC_UNUSED, GSocketConnection *connection,
            GObject *source G_GNUC_UNUSED, gpointer server)
{
    g_autoptr(GSocketAddress) local = g_socket_connection_get_local_address(connection, NULL);
    g_autoptr(GSocketAddress) remote = g_socket_connection_get_remote_address(connection, NULL);
    GSocket *socket = g_socket_connection_get_socket(connection);

    if (!local || !remote)
        return TRUE;
    g_socket_set_option(socket, IPPROTO_TCP, TCP_NODELAY, TRUE, NULL);
    g_object_set_data_full(G_OBJECT(local), "socket", g_object_ref(socket), g_object_unref);
    soup_server_accept_iostream(server, G_IO_STREAM(connection), local, remote, NULL);
    return TRUE;
}

GSocket *
address_socket(SoupServerMessage *message)
{
    return g_object_get_data(G_OBJECT(soup_server_message_get_local_address(message)), "socket");
}

char *
address_listen(SoupServer *server, const char *address, int port, GError **error)
{
    g_autoptr(GResolver) resolver = g_resolver_get_default();
    g_autolist(GInetAddress) found = g_resolver_lookup_by_name(resolver, address, NULL, error);
    GSocketService *service = g_socket_service_new();
    int bound = found && port < 0 ? listen_at(service, found->data, USUAL_PORT, NULL) : 0;

    g_object_set_data_full(G_OBJECT(server), "service", service, g_object_unref);
    g_signal_connect(service, "incoming", G_CALLBACK(on_incoming), server);
    if (!found || !(bound || (bound = listen_at(service, found->data, MAX(port, 0), error))))
        return NULL;

    g_autofree char *host =
        g_inet_address_get_is_any(found->data) ? find_own_address() : g_strdup(address);

    return g_uri_join(G_URI_FLAGS_NONE, "http", NULL, host, bound, "/", NULL, NULL);
}

/* Another site can point its own name at this machine, but cannot be at a number of ours. */
gboolean
address_is_ours(const char *host, const char *const *names)
{
    g_autoptr(GSocketConnectable) parsed = host ? g_network_address_parse(host, 0, NULL) : NULL;
    const char *name = parsed ? g_network_address_get_hostname(G_NETWORK_ADDRESS(parsed)) : NULL;

    while (name && *names && g_ascii_strcasecmp(*names, name) != 0)
        names++;
    return name && (*names || g_hostname_is_ip_address(name));
}
