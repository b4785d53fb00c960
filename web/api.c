/* GlyphWeave's HTTP routes. They need no token, since each is a job without a disk or a campaign.
 * A body goes to a worker unread. */
#include "web.h"

#include <string.h>

#define MAX_JSON_BYTES (2 << 20)
#define MAX_BINARY_BYTES (16 << 20)
#define MAX_CALLS 16
#define ARCHIVE_TYPE "application/vnd.glyphweave.gemap+zip"
#define NAMES(...) ((const char *const[]){__VA_ARGS__, NULL})

static const char help[] =
    "POST /api/render        a .gemap, as JSON or as a v3 archive, to a picture\n"
    "GET  /api/render?data=  the same for JSON in base64\n"
    "                        z, theme, scale, padding, format (png or svg)\n"
    "POST /api/convert       a PNG, JPEG or WebP to a glyph map\n"
    "                        width, height, theme, alphaThreshold, worldName,\n"
    "                        format (svg, png or gemap)\n"
    "GET  /api/health\n";

/* A request that waits for its job. */
typedef struct {
    SoupServerMessage *message;
    Channel *daemon;
} Call;

static guint calls;

void
api_admit(SoupServerMessage *message, const char *path)
{
    SoupMessageHeaders *answer = soup_server_message_get_response_headers(message);
    const char *given = soup_message_headers_get_content_type(
        soup_server_message_get_request_headers(message), NULL);
    gboolean converts = g_str_equal(path, "/api/convert");
    g_autofree char *type = g_ascii_strdown(given      ? given
                                            : converts ? "image/png"
                                                       : "application/json",
                                            -1);
    gboolean is_json = !converts && g_str_equal(type, "application/json");
    const char *const *binary =
        converts ? NAMES("image/png", "image/jpeg", "image/webp", "application/octet-stream")
                 : NAMES(ARCHIVE_TYPE, "application/zip");

    soup_message_headers_replace(answer, "Access-Control-Allow-Origin", "*");
    soup_message_headers_replace(answer, "Access-Control-Allow-Methods", "GET, POST, OPTIONS");
    soup_message_headers_replace(answer, "Access-Control-Allow-Headers", "Content-Type");
    if (soup_server_message_get_method(message) != SOUP_METHOD_POST ||
        !(converts || g_str_equal(path, "/api/render")))
        return;
    if (!is_json && !g_strv_contains(binary, type)) {
        http_refuse(message, SOUP_STATUS_UNSUPPORTED_MEDIA_TYPE,
                    converts ? "the Content-Type must be image/png, image/jpeg or image/webp"
                             : "the Content-Type must be application/json or " ARCHIVE_TYPE);
        return;
    }
    soup_message_body_set_accumulate(soup_server_message_get_request_body(message), TRUE);
    http_limit_body(message, is_json ? MAX_JSON_BYTES : MAX_BINARY_BYTES);
}

static void
call_free(Call *call)
{
    g_signal_handlers_disconnect_by_data(call->message, call);
    g_object_unref(call->message);
    channel_free(call->daemon);
    g_free(call);
    calls--;
}

static guint
status_of(const GError *error)
{
    switch (error->code) {
    case MW_ERROR_LIMIT:
    case MW_ERROR_OUT_OF_MEMORY:
        return SOUP_STATUS_REQUEST_ENTITY_TOO_LARGE;
    case MW_ERROR_UNAVAILABLE:
    case MW_ERROR_TIMEOUT:
        return SOUP_STATUS_SERVICE_UNAVAILABLE;
    case MW_ERROR_PLUGIN_CRASHED:
    case MW_ERROR_FAILED:
        return SOUP_STATUS_INTERNAL_SERVER_ERROR;
    default:
        return SOUP_STATUS_BAD_REQUEST;
    }
}

static void
send_file(SoupServerMessage *message, JsonObject *result)
{
    JsonObject *file = json_array_get_object_element(mw_json_peek_array(result, "files"), 0);
    gsize length;
    char *bytes = (char *)g_base64_decode(mw_json_peek_string(file, "data"), &length);
    /* The body may have chosen the format. */
    const char *type = !length           ? "text/plain"
                       : bytes[0] == '<' ? "image/svg+xml"
                       : bytes[0] == '{' ? "application/json"
                                         : "image/png";

    soup_server_message_set_status(message, SOUP_STATUS_OK, NULL);
    soup_server_message_set_response(message, type, SOUP_MEMORY_TAKE, bytes, length);
}

/* `line` is NULL if no answer will come. */
static void
on_line(const char *line, gsize length, gpointer user)
{
    Call *call = user;
    g_autoptr(GError) error = NULL;
    g_autoptr(JsonObject) reply = line ? mw_json_parse_own(line, length, NULL) : NULL;
    g_autoptr(JsonObject) result = reply ? mw_message_open_reply(reply, &error) : NULL;

    if (result)
        send_file(call->message, result);
    else if (error)
        http_refuse(call->message, status_of(error), error->message);
    else
        http_refuse(call->message, SOUP_STATUS_BAD_GATEWAY, "the daemon did not answer");
    soup_server_message_unpause(call->message);
    call_free(call);
}

static void
on_daemon_gone(gpointer user)
{
    on_line(NULL, 0, user);
}

static void
on_caller_gone(SoupServerMessage *message G_GNUC_UNUSED, gpointer user)
{
    call_free(user);
}

/* Takes over `params`. */
static void
start_call(SoupServerMessage *message, JsonObject *params)
{
    static const ChannelEvents events = {on_line, on_daemon_gone};
    g_autoptr(JsonObject) own = params;
    g_autoptr(JsonNode) id = mw_json_int(1);
    g_autoptr(JsonObject) request = mw_message_request(id, "map.convert", own);
    Call *call = g_new0(Call, 1);

    mw_json_add_array(own, "files");
    call->daemon = dial_channel(&events, call);
    if (!call->daemon) {
        http_refuse(message, SOUP_STATUS_BAD_GATEWAY, "the daemon cannot be reached");
        g_free(call);
        return;
    }
    channel_send_object(call->daemon, request);
    calls++;
    call->message = g_object_ref(message);
    g_signal_connect(message, "finished", G_CALLBACK(on_caller_gone), call);
    soup_server_message_pause(message);
}

/* Returns a parameter that is there and is text, or NULL. */
static const char *
ask(GHashTable *query, const char *name)
{
    const char *value = query ? g_hash_table_lookup(query, name) : NULL;

    return value && *value ? value : NULL;
}

static void
pass_on(JsonObject *into, GHashTable *query, const char *const *names)
{
    for (; *names; names++) {
        g_autofree char *text =
            ask(query, *names) ? g_utf8_make_valid(ask(query, *names), -1) : NULL;

        if (text)
            json_object_set_string_member(into, *names, text);
    }
}

/* Adds the request's input, and returns the options for reading it. */
static JsonObject *
add_input(JsonObject *params, SoupServerMessage *message, GHashTable *query, const char *loader)
{
    const SoupMessageBody *body = soup_server_message_get_request_body(message);
    JsonObject *input = mw_json_add_object(params, "input");
    gboolean posted = soup_server_message_get_method(message) == SOUP_METHOD_POST;
    /* A plus that was not escaped has become a space. */
    g_autofree char *data = posted
                                ? g_base64_encode((const guchar *)body->data, body->length)
                                : g_strdelimit(g_utf8_make_valid(ask(query, "data"), -1), " ", '+');

    json_object_set_string_member(input, "path", "map");
    json_object_set_string_member(input, "data", data);
    json_object_set_string_member(input, "format", loader);
    pass_on(input, query, NAMES("z"));
    return mw_json_add_object(input, "options");
}

static JsonObject *
add_output(JsonObject *params, const char *format)
{
    JsonObject *output = mw_json_push_object(mw_json_add_array(params, "outputs"));

    json_object_set_string_member(output, "format", format);
    return mw_json_add_object(output, "options");
}

static void
render(SoupServerMessage *message, GHashTable *query)
{
    JsonObject *params = json_object_new();
    JsonObject *reading = add_input(params, message, query, "gemap");

    json_object_set_string_member(reading, "reading", "render");
    json_object_set_string_member(reading, "limits", "http");
    pass_on(add_output(params, "glyphweave"), query, NAMES("format", "scale", "padding", "theme"));
    start_call(message, params);
}

static void
convert(SoupServerMessage *message, GHashTable *query)
{
    const char *format = ask(query, "format") ? ask(query, "format") : "svg";

    if (!g_strv_contains(NAMES("svg", "png", "gemap"), format)) {
        http_refuse(message, SOUP_STATUS_BAD_REQUEST, "format must be svg, png or gemap");
        return;
    }

    JsonObject *params = json_object_new();
    JsonObject *reading = add_input(params, message, query, "picture");
    gboolean draws = !g_str_equal(format, "gemap");
    JsonObject *looks = add_output(params, draws ? "glyphweave" : format);

    pass_on(reading, query, NAMES("themeId"));
    if (mw_json_member(reading, "themeId")) {
        json_object_set_string_member(reading, "theme", mw_json_peek_string(reading, "themeId"));
        json_object_remove_member(reading, "themeId");
    }
    pass_on(reading, query, NAMES("width", "height", "theme", "alphaThreshold", "worldName"));
    if (draws)
        json_object_set_string_member(looks, "format", format);
    start_call(message, params);
}

static void
say(SoupServerMessage *message, const char *type, const char *text)
{
    soup_server_message_set_status(message, SOUP_STATUS_OK, NULL);
    soup_server_message_set_response(message, type, SOUP_MEMORY_STATIC, text, strlen(text));
}

void
api_answer(SoupServerMessage *message, const char *path, GHashTable *query)
{
    const char *method = soup_server_message_get_method(message);
    gboolean gets = method == SOUP_METHOD_GET || method == SOUP_METHOD_HEAD;
    gboolean renders = g_str_equal(path, "/api/render");
    gboolean converts = g_str_equal(path, "/api/convert");
    gboolean health = g_str_equal(path, "/api/health");

    if (!renders && !converts && !health && !g_strv_contains(NAMES("/api", "/api/"), path))
        http_refuse(message, SOUP_STATUS_NOT_FOUND, "there is no such route; /api lists them");
    else if (method == SOUP_METHOD_OPTIONS)
        soup_server_message_set_status(message, SOUP_STATUS_NO_CONTENT, NULL);
    else if (method == SOUP_METHOD_POST ? !renders && !converts : !gets || converts)
        http_refuse(message, SOUP_STATUS_METHOD_NOT_ALLOWED, "not this method; /api lists them");
    else if (health)
        say(message, "application/json", "{\"ok\":true,\"version\":1}");
    else if (!renders && !converts)
        say(message, "text/plain; charset=utf-8", help);
    else if (gets && !ask(query, "data"))
        http_refuse(message, SOUP_STATUS_BAD_REQUEST, "data must hold a map's JSON in base64");
    else if (calls >= MAX_CALLS)
        http_refuse(message, SOUP_STATUS_SERVICE_UNAVAILABLE, "too many pictures at once");
    else
        (renders ? render : convert)(message, query);
}
