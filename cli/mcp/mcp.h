/* A Model Context Protocol server: each tool call becomes requests to the daemon. */
#pragma once

#include "../cli.h"
#include "wire.h"

#include <mapwright/option.h>

/* One request of the assistant's, with a connection to the daemon that is its own. So closing that
 * cancels it, and a daemon that has gone between two requests is never missed. */
typedef struct {
    JsonObject *message;
    /* -1 until it has connected. These two are guarded by `lock`. */
    int fd;
    gboolean cancelled;
    GMutex lock;
    MwLines lines;
    gint64 progress;
    /* The results of rpc.discover and plugins.list. */
    JsonObject *methods, *plugins;
} Request;

typedef enum {
    TOOL_READS = 1,
    /* It may replace files or what a campaign holds. */
    TOOL_REPLACES = 2,
    /* Its plugin's options stand among its own parameters. */
    TOOL_FLAT = 4,
    /* It can return a picture, and does so unasked if it writes no file. */
    TOOL_PICTURE = 8,
    TOOL_NEEDS_OUTPUTS = 16,
    /* Its method's `edit` stands among its own parameters, and the ops that come back are applied.
     */
    TOOL_APPLIES_EDIT = 32,
} ToolFlags;

typedef struct {
    const char *name;
    const char *method;
    ToolFlags flags;
    /* The parameter that names its one plugin, and that plugin; or NULL. With "format" the plugin
     * is a renderer of text. */
    const char *role, *plugin;
    /* What an assistant should know beyond the summary, or NULL. */
    const char *advice;
} Tool;

/* The protocol's revisions are of two kinds, which its specification calls eras. */
typedef enum {
    ERA_UNKNOWN,
    /* Up to 2025-11-25: the client opens with `initialize`. */
    ERA_LEGACY,
    /* From 2026-07-28: there is no handshake, and each request names its version. */
    ERA_MODERN,
} Era;

/* The protocol's own keys in `_meta`. */
#define META_KEY(name) "io.modelcontextprotocol/" name

/* The open subscriptions/listen requests. Any thread may use it. */
typedef struct Subscriptions Subscriptions;

/* message.c */

/* Writes one message to standard output, and frees it. */
void message_send(JsonObject *message);

/* Returns the object in the list `list` of `owner` whose `key` is `value`, or NULL. */
JsonObject *find_entry(JsonObject *owner, const char *list, const char *key, const char *value);

/* revision.c */

/* Returns the era that a request shows itself to be of, or ERA_UNKNOWN. */
Era revision_era(JsonObject *message);

/* Returns the new error reply to a modern request that cannot be served, or NULL. */
JsonObject *revision_check(JsonObject *message);

/* Returns the new reply to `message`, which is NULL if it could not be read. It adds to `result`
 * what the era demands; without a result the reply is the error. */
JsonObject *revision_reply(Era era, JsonObject *message, JsonObject *result, const GError *error);

/* Return the new results of initialize and server/discover. */
JsonObject *revision_initialize(JsonObject *params);
JsonObject *revision_discover(void);

/* subscriptions.c */

Subscriptions *subscriptions_new(void);

/* Tells the client that those still open have ended, and frees them all. */
void subscriptions_close(Subscriptions *subscriptions);

/* Opens and acknowledges the subscription that a request asks for. */
gboolean subscriptions_listen(Subscriptions *subscriptions, JsonObject *message, GError **error);

/* Ends the subscription with this id, if there is one, and sends nothing. */
void subscriptions_cancel(Subscriptions *subscriptions, JsonNode *id);

/* Takes the text of the present list of tools, and notifies subscribers if it has changed. */
void subscriptions_update_tools(Subscriptions *subscriptions, const char *tools);

/* request.c */

/* Returns a new request, which takes a reference to `message`. */
Request *request_new(JsonObject *message);
void request_free(Request *request);

/* May be called from another thread. */
void request_cancel(Request *request);
gboolean request_is_cancelled(Request *request);

/* Connects, starting a daemon if need be, and learns its methods and plugins. */
gboolean request_connect(Request *request, GError **error);

/* Returns the method's new result, or NULL. */
JsonObject *request_ask(Request *request, const char *method, JsonObject *params, GError **error);

/* tools.c */

/* Returns the tool of that name, if the daemon has what it needs; or NULL. */
const Tool *tools_find(const Request *request, const char *name);

/* Returns whether an assistant may call a method. */
gboolean tools_allow(JsonObject *method);

/* Returns the new result of tools/list. */
JsonObject *tools_list(const Request *request);

/* schema.c: each returns a new schema that the models' APIs accept. */

JsonObject *schema_portable(JsonObject *schema);
JsonObject *schema_of_method(JsonObject *method);
JsonObject *schema_of_tool(const Request *request, const Tool *tool);

/* call.c: each returns a new result of tools/call, or NULL. */

JsonObject *call_tool(Request *request, const Tool *tool, JsonObject *arguments, GError **error);
JsonObject *call_method(Request *request, JsonObject *arguments, GError **error);
JsonObject *call_lookup(Request *request, JsonObject *arguments, GError **error);

/* content.c: each returns a new result of tools/call. */

JsonObject *content_of_text(const char *text, gboolean is_error);

/* With `words_only` it leaves out what the text that came back says already. */
JsonObject *content_of_result(JsonObject *result, gboolean words_only);
