/* JSON-RPC: from a line to a method's handler, and from its answer to a line. */
#include "daemon/worker/worker.h"
#include "server.h"

#include <mapwright/text.h>

#include <string.h>
#include <unistd.h>

/* What a value adds to an open request, though its text may be two bytes. */
#define BYTES_PER_VALUE 128

/* The replies of a batch leave together. Counts a reference for each of its requests. */
struct Batch {
    Client *client;
    GString *replies;
};

static void
batch_send(gpointer data)
{
    Batch *batch = data;
    g_autoptr(GString) replies = batch->replies;

    if (replies->len == 0)
        return;
    g_string_append_c(replies, ']');
    client_send_text(batch->client, replies->str, replies->len);
}

static void
send_text(Client *client, Batch *batch, const char *reply)
{
    if (batch)
        g_string_append(g_string_append_c(batch->replies, batch->replies->len ? ',' : '['), reply);
    else
        client_send_text(client, reply, strlen(reply));
}

/* Takes over `reply`. */
static void
send_reply(Client *client, Batch *batch, JsonObject *reply)
{
    g_autofree char *text = mw_json_object_text(reply);

    send_text(client, batch, text);
    json_object_unref(reply);
}

void
request_hold_turn(Request *request)
{
    request->client->turn = request;
}

void
request_yield_turn(Request *request)
{
    Client *client = request->client;

    if (client->turn != request)
        return;
    client->turn = NULL;
    for (Request *next; !client->turn && (next = g_queue_pop_head(&client->waiting));)
        next->method->handle(next);
}

gboolean
request_settle_path(Request *request)
{
    const char *given = mw_json_peek_string(request->params, "path");
    const char *cwd = mw_json_peek_string(request->params, "cwd");
    g_autoptr(GError) error = NULL;

    if (request->client->token)
        mw_error_set(&error, MW_ERROR_FORBIDDEN, "a connection with a token has no disk");
    if (error || !check_path(given, cwd, &error)) {
        request_fail(request, error, NULL);
        return FALSE;
    }

    g_autofree char *path = g_canonicalize_filename(given, cwd);

    json_object_set_string_member(request->params, "path", path);
    return TRUE;
}

static void
request_free(Request *request)
{
    Client *client = request->client;

    g_queue_remove(&client->requests, request);
    client->request_bytes -= request->bytes;
    if (request->batch)
        g_rc_box_release_full(request->batch, batch_send);
    request_yield_turn(request);
    if (request->bundle >= 0)
        close(request->bundle);
    g_clear_pointer(&request->id, json_node_unref);
    g_clear_pointer(&request->params, json_object_unref);
    g_free(request);
    client_unref(client);
}

void
request_succeed(Request *request, JsonObject *result)
{
    if (request->id)
        send_reply(request->client, request->batch, mw_message_result(request->id, result));
    json_object_unref(result);
    request_free(request);
}

void
request_succeed_with_text(Request *request, const char *result)
{
    g_autoptr(GString) reply = g_string_new("{\"jsonrpc\":\"2.0\",\"id\":");
    g_autoptr(GError) error = NULL;

    mw_json_append(reply, request->id);
    g_string_append_c(g_string_append(g_string_append(reply, ",\"result\":"), result), '}');
    if (reply->len > (gsize)MW_MAX_LINE_MEGABYTES << 20) {
        mw_error_set(&error, MW_ERROR_LIMIT, "the result is over %d MiB; ask for less at a time",
                     MW_MAX_LINE_MEGABYTES);
        request_fail(request, error, NULL);
        return;
    }
    if (request->id)
        send_text(request->client, request->batch, reply->str);
    request_free(request);
}

void
request_fail(Request *request, const GError *error, const char *plugin)
{
    if (request->id)
        send_reply(request->client, request->batch, mw_message_error(request->id, error, plugin));
    request_free(request);
}

void
request_cancel(Request *request, const GError *reason)
{
    Server *server = request->client->server;

    if (request->job)
        pool_cancel(server->pool, request->job, reason);
    else if (registry_forget(server->registry, request) ||
             g_queue_remove(&request->client->waiting, request))
        request_fail(request, reason, NULL);
}

static const Method *
look_up(const Method *table, const char *name)
{
    while (table->name && !g_str_equal(table->name, name))
        table++;
    return table->name ? table : NULL;
}

static const Method *
find_method(const char *name, GError **error)
{
    const Method *const tables[] = {methods, campaign_methods, kit_methods};

    for (guint i = 0; i < G_N_ELEMENTS(tables); i++)
        if (look_up(tables[i], name))
            return look_up(tables[i], name);

    g_autoptr(GPtrArray) names = g_ptr_array_new();

    for (guint i = 0; i < G_N_ELEMENTS(tables); i++)
        for (const Method *method = tables[i]; method->name; method++)
            g_ptr_array_add(names, (gpointer)method->name);

    g_autofree char *hint = mw_text_suggest(name, names);

    return mw_fail_null(error, MW_ERROR_UNKNOWN_METHOD, "there is no method \"%.80s\"%s", name,
                        hint);
}

static gboolean
admit(Request *request, JsonObject *message, GError **error)
{
    const Method *method = find_method(mw_json_peek_string(message, "method"), error);
    JsonNode *params = mw_json_member(message, "params");

    if (!method)
        return FALSE;
    if (request->client->guest && method->handle != handle_hello)
        return mw_fail(error, MW_ERROR_FORBIDDEN, "a guest must first give a token in hello");
    if (!method->role || request->client->role < method->role)
        return mw_fail(error, MW_ERROR_FORBIDDEN, "a %s may not call %s",
                       role_names[request->client->role - ROLE_SPECTATOR], method->name);
    /* Some libraries send an empty list for no parameters. */
    if (params && !JSON_NODE_HOLDS_OBJECT(params) &&
        !(JSON_NODE_HOLDS_ARRAY(params) && mw_json_length(json_node_get_array(params)) == 0))
        return mw_fail(error, MW_ERROR_INVALID_PARAMS, "params must be an object of named values");
    request->method = method;
    request->params = mw_options_check(method->params, mw_json_peek_object(message, "params"),
                                       &(MwOptionRules){0}, error);
    return request->params && access_admit(request, error);
}

static gboolean
is_id(JsonNode *id)
{
    return JSON_NODE_HOLDS_NULL(id) ||
           (JSON_NODE_HOLDS_VALUE(id) && json_node_get_value_type(id) != G_TYPE_BOOLEAN);
}

/* Returns what keeps a message from being a request, or NULL. */
static const char *
find_flaw(JsonObject *message, JsonNode *id)
{
    if (!message)
        return "a request must be an object";
    if (id && !is_id(id))
        return "id must be a number or a string";
    if (g_strcmp0(mw_json_peek_string(message, "jsonrpc"), "2.0") != 0)
        return "jsonrpc must be \"2.0\"";
    return mw_json_peek_string(message, "method") ? NULL : "method must be a string";
}

static void
refuse(Client *client, Batch *batch, JsonNode *id, MwErrorCode code, const char *reason)
{
    g_autoptr(GError) error = g_error_new_literal(MW_ERROR, (int)code, reason);

    send_reply(client, batch, mw_message_error(id, error, NULL));
}

static void
dispatch_message(Client *client, Batch *batch, JsonNode *node, gsize bytes)
{
    JsonObject *message = JSON_NODE_HOLDS_OBJECT(node) ? json_node_get_object(node) : NULL;
    JsonNode *id = message ? json_object_get_member(message, "id") : NULL;
    const char *flaw = find_flaw(message, id);
    g_autoptr(GError) error = NULL;

    if (flaw) {
        refuse(client, batch, id && is_id(id) ? id : NULL, MW_ERROR_INVALID_REQUEST, flaw);
        return;
    }

    Request *request = g_new0(Request, 1);

    request->client = client_ref(client);
    request->id = id ? json_node_copy(id) : NULL;
    request->batch = batch ? g_rc_box_acquire(batch) : NULL;
    request->bytes = bytes;
    request->bundle = -1;
    request->role = client->role;
    client->request_bytes += bytes;
    g_queue_push_head(&client->requests, request);
    if (!admit(request, message, &error))
        request_fail(request, error, NULL);
    else if (client->turn && !look_up(methods, request->method->name))
        g_queue_push_tail(&client->waiting, request);
    else
        request->method->handle(request);
}

static void
dispatch_batch(Client *client, JsonArray *messages, gsize bytes)
{
    guint count = json_array_get_length(messages);

    if (count == 0 || count > MAX_OPEN_REQUESTS) {
        refuse(client, NULL, NULL, count ? MW_ERROR_LIMIT : MW_ERROR_INVALID_REQUEST,
               "a batch holds 1 to " G_STRINGIFY(MAX_OPEN_REQUESTS) " requests");
        return;
    }

    Batch *batch = g_rc_box_new(Batch);

    *batch = (Batch){client, g_string_new(NULL)};
    for (guint i = 0; i < count; i++)
        dispatch_message(client, batch, json_array_get_element(messages, i), bytes / count);
    g_rc_box_release_full(batch, batch_send);
}

void
dispatch_line(Client *client, const char *line, gsize length)
{
    g_autoptr(GError) error = NULL;

    if (!line) {
        refuse(client, NULL, NULL, MW_ERROR_LIMIT,
               "the line is over " G_STRINGIFY(MW_MAX_LINE_MEGABYTES) " MiB");
        return;
    }
    while (length > 0 && g_ascii_isspace(line[length - 1]))
        length--;
    if (length == 0)
        return;

    guint values;
    g_autoptr(JsonNode) message = mw_json_parse_counting(line, length, &values, &error);
    gsize bytes = length + (gsize)values * BYTES_PER_VALUE;

    if (!message)
        refuse(client, NULL, NULL, error->code, error->message);
    else if (JSON_NODE_HOLDS_ARRAY(message))
        dispatch_batch(client, json_node_get_array(message), bytes);
    else
        dispatch_message(client, NULL, message, bytes);
}
