/* The gateway: it serves the editor's page, and carries browsers' requests to the daemon, which
 * decides what each may do. */
#pragma once

#include "channel.h"

#include <mapwright/client.h>

#include <libsoup/soup.h>

/* address.c */

/* Listens on `address` (a name or a number), at `port` or with -1 at the usual or any free one.
 * Returns the new "http://HOST:PORT/" at which others find it, or NULL. */
char *address_listen(SoupServer *server, const char *address, int port, GError **error);

/* Returns the socket that a request came by. */
GSocket *address_socket(SoupServerMessage *message);

/* Returns whether a request for this Host is meant for us. `names` ends in NULL. */
gboolean address_is_ours(const char *host, const char *const *names);

/* api.c: GlyphWeave's routes. */

/* Called before the body is read, to refuse what is too large. */
void api_admit(SoupServerMessage *message, const char *path);
void api_answer(SoupServerMessage *message, const char *path, GHashTable *query);

/* dial.c */

/* Returns a new client, of a daemon that is started if need be; or NULL. */
MwClient *dial_client(GError **error);

/* Likewise a new channel, or NULL with the cause on standard error. */
Channel *dial_channel(const ChannelEvents *events, gpointer user);

/* Makes a connection that has no role until it is given a token. It waits in a thread, so that the
 * page is still served while the daemon hangs. */
void dial_guest(GCancellable *cancellable, GAsyncReadyCallback done, gpointer user);

/* Gives the new socket, or -1. Returns FALSE instead if the call was cancelled. */
gboolean dial_guest_finish(GAsyncResult *result, int *fd);

/* fonts.c */

/* Returns a new reference to the font that a path of the page stands for, or NULL. */
GBytes *fonts_find(const char *path);

/* relay.c */

/* The subprotocol of a browser that wants to see a long message move, in either direction. */
#define RELAY_PARTS "mapwright-parts"

/* Returns whether there is room for one more. */
gboolean relay_has_room(void);
void relay_open(SoupServerMessage *message, SoupWebsocketConnection *browser);

/* routes.c */

/* `names` are the host names to answer to, end in NULL, and must outlive the server. */
void routes_add(SoupServer *server, const char *const *names);

/* refusals.c */

/* Answers with a line of plain text. */
void http_refuse(SoupServerMessage *message, guint status, const char *text);

/* Has a request whose body passes `limit` bytes refused, without keeping the rest. */
void http_limit_body(SoupServerMessage *message, gsize limit);
