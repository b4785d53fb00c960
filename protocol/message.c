#include "wire.h"

#include <mapwright/text.h>

#include <errno.h>
#include <sys/socket.h>

static JsonObject *
message_new(JsonNode *id)
{
    JsonObject *message = json_object_new();

    json_object_set_string_member(message, "jsonrpc", "2.0");
    if (id)
        json_object_set_member(message, "id", json_node_copy(id));
    return message;
}

JsonObject *
mw_message_request(JsonNode *id, const char *method, JsonObject *params)
{
    JsonObject *message = message_new(id);

    json_object_set_string_member(message, "method", method);
    if (params)
        json_object_set_object_member(message, "params", json_object_ref(params));
    return message;
}

JsonObject *
mw_message_result(JsonNode *id, JsonObject *result)
{
    JsonObject *message = message_new(id);

    json_object_set_object_member(message, "result", json_object_ref(result));
    return message;
}

static int
rpc_code(const GError *error)
{
    switch (mw_error_code(mw_error_kind(error))) {
    case MW_ERROR_PARSE:
        return -32700;
    case MW_ERROR_INVALID_REQUEST:
        return -32600;
    case MW_ERROR_UNKNOWN_METHOD:
        return -32601;
    case MW_ERROR_INVALID_PARAMS:
        return -32602;
    default:
        return -32000;
    }
}

JsonObject *
mw_message_error(JsonNode *id, const GError *error, const char *plugin)
{
    JsonObject *message = message_new(id);

    if (!id)
        json_object_set_null_member(message, "id");

    JsonObject *body = mw_json_add_object(message, "error");
    g_autofree char *text = mw_text_abridge(error->message);

    json_object_set_int_member(body, "code", rpc_code(error));
    json_object_set_string_member(body, "message", text);

    JsonObject *data = mw_json_add_object(body, "data");

    json_object_set_string_member(data, "kind", mw_error_kind(error));
    if (plugin)
        json_object_set_string_member(data, "plugin", plugin);
    return message;
}

JsonObject *
mw_message_open_reply(JsonObject *reply, GError **error)
{
    JsonObject *result = mw_json_peek_object(reply, "result");
    JsonObject *body = mw_json_peek_object(reply, "error");
    const char *kind = mw_json_peek_string(mw_json_peek_object(body, "data"), "kind");
    const char *text = mw_json_peek_string(body, "message");

    if (result)
        return json_object_ref(result);
    return mw_fail_null(error, mw_error_code(kind), "%s", text ? text : "the reply is malformed");
}

gboolean
mw_message_send(int fd, JsonObject *message, GError **error)
{
    g_autoptr(GString) line = g_string_new(NULL);

    mw_json_append_object(line, message);
    if (line->len > (gsize)MW_MAX_LINE_MEGABYTES << 20)
        return mw_fail(error, MW_ERROR_LIMIT, "the message is over %d MiB; use files instead",
                       MW_MAX_LINE_MEGABYTES);
    g_string_append_c(line, '\n');
    for (gsize done = 0; done < line->len;) {
        gssize sent = send(fd, line->str + done, line->len - done, MSG_NOSIGNAL);

        if (sent >= 0)
            done += sent;
        else if (errno != EINTR)
            return mw_fail(error, MW_ERROR_UNAVAILABLE, "the daemon closed the connection");
    }
    return TRUE;
}

JsonObject *
mw_message_receive(int fd, MwLines *lines, GError **error)
{
    const char *line = NULL;
    gsize length = 0;

    while (mw_lines_peek(lines) == MW_LINE_NONE && !lines->ended)
        mw_lines_fill(lines, fd);
    if (mw_lines_take(lines, &line, &length) == MW_LINE_TOO_LONG)
        return mw_fail_null(error, MW_ERROR_LIMIT, "a message is over %d MiB",
                            MW_MAX_LINE_MEGABYTES);
    if (!line || lines->ended)
        return mw_fail_null(error, MW_ERROR_UNAVAILABLE, "the daemon closed the connection");
    return mw_json_parse_own(line, length, error);
}
