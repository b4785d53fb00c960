/* An open request: its turn, its answer and its end. */
#include "daemon/worker/worker.h"
#include "server.h"

#include <string.h>
#include <unistd.h>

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

Batch *
batch_new(Client *client)
{
    Batch *batch = g_rc_box_new(Batch);

    *batch = (Batch){client, g_string_new(NULL)};
    return batch;
}

void
batch_unref(Batch *batch)
{
    g_rc_box_release_full(batch, batch_send);
}

void
client_reply(Client *client, Batch *batch, JsonObject *reply)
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
        batch_unref(request->batch);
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
        client_reply(request->client, request->batch, mw_message_result(request->id, result));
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
        client_reply(request->client, request->batch, mw_message_error(request->id, error, plugin));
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

void
client_cancel_all(Client *client, const GError *reason)
{
    g_autoptr(GList) requests = g_list_copy(client->requests.head);

    for (GList *each = requests; each; each = each->next)
        request_cancel(each->data, reason);
}
