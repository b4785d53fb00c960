/* The main thread reads, so that pings and cancellations get through; one other works the calls off
 * in the order that they came. */
#include "mcp.h"

#include <unistd.h>

typedef struct {
    GThreadPool *worker;
    /* Of Request: those that wait or run. */
    GPtrArray *open;
    GMutex lock;
    /* The worker's: the tools as they were last listed to a legacy client, or NULL. */
    char *listed;
    Subscriptions *subscriptions;
    /* The main thread's: how the client opened, which is the era of a message that shows none. */
    Era opened;
} Server;

/* Frees `result`; without one it sends the error. */
static void
answer(Era era, JsonObject *message, JsonObject *result, const GError *error)
{
    message_send(revision_reply(era, message, result, error));
    if (result)
        json_object_unref(result);
}

/* Returns the new list, and tells of a change that the assistant has not asked about. A legacy
 * client is told without a subscription. */
static JsonObject *
list_tools(Server *server, const Request *request, gboolean asked)
{
    JsonObject *list = tools_list(request);
    g_autofree char *text = mw_json_object_text(list);

    subscriptions_update_tools(server->subscriptions, text);
    if (revision_era(request->message) == ERA_MODERN)
        return list;
    if (!asked && server->listed && !g_str_equal(text, server->listed))
        message_send(mw_message_request(NULL, "notifications/tools/list_changed", NULL));
    if (asked || server->listed) {
        g_free(server->listed);
        server->listed = g_steal_pointer(&text);
    }
    return list;
}

/* What goes wrong in a tool is a result, so that the model reads it and can do better. */
static JsonObject *
run_call(Server *server, Request *request, GError **error)
{
    JsonObject *params = mw_json_peek_object(request->message, "params");
    const char *name = text_of(params, "name");
    g_autoptr(JsonObject) arguments = mw_json_clone(mw_json_peek_object(params, "arguments"));
    g_autoptr(GError) cause = NULL;
    JsonObject *result = NULL;

    if (mw_json_member(params, "arguments") && !mw_json_peek_object(params, "arguments"))
        return mw_fail_null(error, MW_ERROR_INVALID_PARAMS, "arguments must be an object");
    if (request_connect(request, &cause)) {
        const Tool *tool = tools_find(request, name);

        json_object_unref(list_tools(server, request, FALSE));
        if (tool)
            result = call_tool(request, tool, arguments, &cause);
        else if (g_str_equal(name, "call"))
            result = call_method(request, arguments, &cause);
        else if (g_str_equal(name, "lookup"))
            result = call_lookup(request, arguments, &cause);
        else
            return mw_fail_null(error, MW_ERROR_INVALID_PARAMS, "there is no tool \"%s\"", name);
    }
    if (result)
        return result;

    g_autofree char *text = g_strdup_printf("%s: %s", mw_error_kind(cause), cause->message);

    return content_of_text(text, TRUE);
}

static void
work(gpointer data, gpointer user)
{
    Request *request = data;
    Server *server = user;
    g_autoptr(GError) error = NULL;
    JsonObject *result = NULL;

    if (g_str_equal(text_of(request->message, "method"), "tools/call"))
        result = run_call(server, request, &error);
    else if (request_connect(request, &error))
        result = list_tools(server, request, TRUE);
    g_mutex_lock(&server->lock);
    g_ptr_array_remove(server->open, request);
    g_mutex_unlock(&server->lock);
    if (!request_is_cancelled(request))
        answer(revision_era(request->message), request->message, result, error);
    else if (result)
        json_object_unref(result);
    request_free(request);
}

static void
cancel(Server *server, JsonNode *id)
{
    subscriptions_cancel(server->subscriptions, id);
    g_mutex_lock(&server->lock);
    for (guint i = 0; id && i < server->open->len; i++) {
        Request *request = server->open->pdata[i];

        if (json_node_equal(mw_json_member(request->message, "id"), id))
            request_cancel(request);
    }
    g_mutex_unlock(&server->lock);
}

static void
refuse(Era era, JsonObject *message, MwErrorCode code, const char *text)
{
    g_autoptr(GError) error = g_error_new_literal(MW_ERROR, code, text);

    answer(era, message, NULL, error);
}

static void
enqueue(Server *server, JsonObject *message)
{
    Request *request = request_new(message);

    g_mutex_lock(&server->lock);
    g_ptr_array_add(server->open, request);
    g_mutex_unlock(&server->lock);
    g_thread_pool_push(server->worker, request, NULL);
}

static void
dispatch(Server *server, Era era, const char *method, JsonObject *message)
{
    gboolean modern = era == ERA_MODERN;
    g_autoptr(GError) error = NULL;

    if (g_str_equal(method, "tools/list") || g_str_equal(method, "tools/call")) {
        enqueue(server, message);
    } else if (g_str_equal(method, "initialize")) {
        server->opened = ERA_LEGACY;
        answer(era, message, revision_initialize(mw_json_peek_object(message, "params")), NULL);
    } else if (!modern && g_str_equal(method, "ping")) {
        answer(era, message, json_object_new(), NULL);
    } else if (modern && g_str_equal(method, "server/discover")) {
        answer(era, message, revision_discover(), NULL);
    } else if (modern && g_str_equal(method, "subscriptions/listen")) {
        if (!subscriptions_listen(server->subscriptions, message, &error))
            answer(era, message, NULL, error);
    } else {
        refuse(era, message, MW_ERROR_UNKNOWN_METHOD, "this server has tools, and nothing else");
    }
}

static void
take_request(Server *server, const char *method, JsonObject *message)
{
    Era shown = revision_era(message);
    Era era = shown == ERA_UNKNOWN ? server->opened : shown;
    JsonObject *refusal = era == ERA_MODERN ? revision_check(message) : NULL;

    if (refusal) {
        message_send(refusal);
        return;
    }
    if (era == ERA_MODERN && server->opened == ERA_UNKNOWN)
        server->opened = ERA_MODERN;
    dispatch(server, era, method, message);
}

static void
take_message(Server *server, JsonObject *message)
{
    const char *method = mw_json_peek_string(message, "method");
    JsonObject *params = mw_json_peek_object(message, "params");

    if (!method) {
        if (!mw_json_member(message, "result") && !mw_json_member(message, "error"))
            refuse(server->opened, message, MW_ERROR_INVALID_REQUEST,
                   "a message must be one object with a method");
    } else if (mw_json_member(message, "id")) {
        take_request(server, method, message);
    } else if (g_str_equal(method, "notifications/cancelled")) {
        cancel(server, mw_json_member(params, "requestId"));
    }
}

static void
take_line(Server *server, const char *line, gsize length)
{
    g_autoptr(GError) error = NULL;
    gsize blanks = 0;

    while (blanks < length && g_ascii_isspace(line[blanks]))
        blanks++;
    if (blanks == length)
        return;

    g_autoptr(JsonNode) node = mw_json_parse(line, length, &error);

    if (node)
        take_message(server, JSON_NODE_HOLDS_OBJECT(node) ? json_node_get_object(node) : NULL);
    else
        answer(server->opened, NULL, NULL, error);
}

gboolean
command_mcp(Session *session G_GNUC_UNUSED, GError **error G_GNUC_UNUSED)
{
    Server server = {.open = g_ptr_array_new(), .subscriptions = subscriptions_new()};
    MwLines lines = {0};

    server.worker = g_thread_pool_new(work, &server, 1, FALSE, NULL);
    while (!lines.ended) {
        const char *line;
        gsize length;

        mw_lines_fill(&lines, STDIN_FILENO);
        for (MwLineState state; (state = mw_lines_take(&lines, &line, &length)) != MW_LINE_NONE;)
            if (state == MW_LINE_READY)
                take_line(&server, line, length);
            else
                refuse(server.opened, NULL, MW_ERROR_LIMIT, "the message is too long");
    }
    g_thread_pool_free(server.worker, FALSE, TRUE);
    subscriptions_close(server.subscriptions);
    g_ptr_array_unref(server.open);
    g_free(server.listed);
    mw_lines_clear(&lines);
    return TRUE;
}
