/* JSON-RPC: from a line to a method's handler. */
#include "server.h"

#include <mapwright/text.h>

#include <string.h>

/* What a value adds to an open request, though its text may be two bytes. */
#define BYTES_PER_VALUE 128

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
    for (const MethodTable *table = method_tables; table->methods; table++)
        if (look_up(table->methods, name))
            return look_up(table->methods, name);

    g_autoptr(GPtrArray) names = g_ptr_array_new();

    for (const MethodTable *table = method_tables; table->methods; table++)
        for (const Method *method = table->methods; method->name; method++)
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

    client_reply(client, batch, mw_message_error(id, error, NULL));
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

    Batch *batch = batch_new(client);

    for (guint i = 0; i < count; i++)
        dispatch_message(client, batch, json_array_get_element(messages, i), bytes / count);
    batch_unref(batch);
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
