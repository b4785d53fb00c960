/* How a gateway lets the daemon know its address. It keeps a file in a folder beside the socket,
 * with a lock that ends with the process, so the record outlasts a daemon but never the gateway. */
#pragma once

#include <glib.h>

/* Records `address` for as long as this process lives. Returns FALSE if it cannot. */
gboolean gateways_add(const char *socket_path, const char *address, GError **error);

/* Returns a new list of the addresses of this user's running gateways, in a steady order. */
GStrv gateways_list(const char *socket_path);
