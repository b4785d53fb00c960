/* A blocking client of the daemon. docs/protocol.md describes the methods. */
#pragma once

#include <mapwright/error.h>
#include <mapwright/json.h>

G_BEGIN_DECLS

#define MW_PROTOCOL_VERSION 1

typedef struct MwClient MwClient;

/* Gets each notification that arrives during a call. `params` is valid until it returns. */
typedef void (*MwNotifyFunc)(const char *method, JsonObject *params, gpointer user);

/* Returns a new path: MAPWRIGHT_SOCKET, or the default. */
char *mw_socket_path(void);

/* Returns a new client, or NULL; with MW_ERROR_UNAVAILABLE if no daemon answers. A NULL
 * `socket_path` means mw_socket_path(). */
MwClient *mw_client_connect(const char *socket_path, GError **error);

/* Like mw_client_connect(), but if no daemon answers it starts `program` (looked for in PATH unless
 * it has a slash), which exits again after five idle minutes. An older daemon that is idle is
 * replaced. Fails with MW_ERROR_CONFLICT if it is busy, or if the daemon has another data directory
 * or plugin path than the environment gives. */
MwClient *mw_client_connect_or_start(const char *socket_path, const char *program, GError **error);

/* Returns the result of its first `hello`, which the client owns. */
JsonObject *mw_client_greeting(const MwClient *client);

/* Disconnects, which cancels whatever is under way. */
void mw_client_free(MwClient *client);

void mw_client_on_notify(MwClient *client, MwNotifyFunc func, gpointer user);

/* Calls a method, with `params` or NULL, and waits. Returns its new result, or NULL with the
 * MW_ERROR of the reply's kind. */
JsonObject *mw_client_call(MwClient *client, const char *method, JsonObject *params,
                           GError **error);

/* Handles notifications until the daemon closes the connection. */
void mw_client_listen(MwClient *client);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MwClient, mw_client_free)

G_END_DECLS
