/* Who is answered at all, and with what: the page, the socket or GlyphWeave's routes. */
#include "web.h"

#include <mapwright/text.h>

#include <string.h>

#define SOCKET_PATH "/socket"
#define POLICY                                                                                     \
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob: data:; "        \
    "font-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors "   \
    "'none'"

static const char *const safeguards[][2] = {
    {"Content-Security-Policy", POLICY},
    {"X-Content-Type-Options", "nosniff"},
    {"Referrer-Policy", "no-referrer"},
    {"Cache-Control", "no-cache"},
};

static const char *const media_types[][2] = {
    {"html", "text/html; charset=utf-8"},
    {"js", "text/javascript; charset=utf-8"},
    {"css", "text/css; charset=utf-8"},
    {"json", "application/json"},
    {"svg", "image/svg+xml"},
    {"png", "image/png"},
    {"otf", "font/otf"},
};

static gboolean
is_api(const char *path)
{
    return g_str_equal(path, "/api") || g_str_has_prefix(path, "/api/");
}

/* Programs send no Origin. A proxy in front may speak HTTPS. */
static gboolean
is_same_origin(SoupMessageHeaders *headers)
{
    const char *origin = soup_message_headers_get_one(headers, "Origin");
    const char *host = soup_message_headers_get_one(headers, "Host");

    return !origin ||
           (g_str_has_prefix(origin, "http://") && g_ascii_strcasecmp(origin + 7, host) == 0) ||
           (g_str_has_prefix(origin, "https://") && g_ascii_strcasecmp(origin + 8, host) == 0);
}

static void
on_headers(SoupServer *server G_GNUC_UNUSED, SoupServerMessage *message, const char *path,
           GHashTable *query G_GNUC_UNUSED, gpointer names)
{
    SoupMessageHeaders *asked = soup_server_message_get_request_headers(message);
    SoupMessageHeaders *answer = soup_server_message_get_response_headers(message);

    for (guint i = 0; i < G_N_ELEMENTS(safeguards); i++)
        soup_message_headers_replace(answer, safeguards[i][0], safeguards[i][1]);
    if (!address_is_ours(soup_message_headers_get_one(asked, "Host"), names))
        http_refuse(message, SOUP_STATUS_FORBIDDEN,
                    "this host name is not known; mapwright web --host NAME allows one");
    else if (is_api(path))
        api_admit(message, path);
    else if (!is_same_origin(asked))
        http_refuse(message, SOUP_STATUS_FORBIDDEN, "another site may not use the editor");
    else if (g_str_has_prefix(path, SOCKET_PATH) && !relay_has_room())
        http_refuse(message, SOUP_STATUS_SERVICE_UNAVAILABLE, "too many tabs are open");
    /* It is out of reach once the connection has become a WebSocket. */
    g_object_set_data_full(G_OBJECT(message), "socket", g_object_ref(address_socket(message)),
                           g_object_unref);
}

/* A request that never reaches a handler, such as OPTIONS *, must not fill the memory either. */
static void
on_request(SoupServer *server G_GNUC_UNUSED, SoupServerMessage *message,
           gpointer user G_GNUC_UNUSED)
{
    soup_message_body_set_accumulate(soup_server_message_get_request_body(message), FALSE);
}

static void
serve_page(SoupServerMessage *message, const char *path)
{
    const char *method = soup_server_message_get_method(message);
    g_autofree char *name =
        g_strconcat("/page", g_str_equal(path, "/") ? "/index.html" : path, NULL);
    g_autoptr(GBytes) font = fonts_find(path);
    g_autoptr(GBytes) bytes = font ? g_bytes_ref(font) : g_resources_lookup_data(name, 0, NULL);
    SoupMessageHeaders *headers = soup_server_message_get_response_headers(message);

    if (method != SOUP_METHOD_GET && method != SOUP_METHOD_HEAD) {
        soup_message_headers_replace(headers, "Allow", "GET, HEAD");
        http_refuse(message, SOUP_STATUS_METHOD_NOT_ALLOWED, "the page can only be fetched");
        return;
    }
    if (!bytes) {
        http_refuse(message, SOUP_STATUS_NOT_FOUND, "there is no such page");
        return;
    }
    if (font)
        soup_message_headers_replace(headers, "Cache-Control", "max-age=604800");
    for (guint i = 0; i < G_N_ELEMENTS(media_types); i++)
        if (g_str_equal(media_types[i][0], mw_text_extension(name)))
            soup_message_headers_replace(headers, "Content-Type", media_types[i][1]);
    soup_message_body_append_bytes(soup_server_message_get_response_body(message), bytes);
    soup_server_message_set_status(message, SOUP_STATUS_OK, NULL);
}

static void
on_body(SoupServer *server G_GNUC_UNUSED, SoupServerMessage *message, const char *path,
        GHashTable *query, gpointer user G_GNUC_UNUSED)
{
    if (is_api(path))
        api_answer(message, path, query);
    else
        serve_page(message, path);
}

static void
on_socket(SoupServer *server G_GNUC_UNUSED, SoupServerMessage *message,
          const char *path G_GNUC_UNUSED, SoupWebsocketConnection *browser,
          gpointer user G_GNUC_UNUSED)
{
    relay_open(message, browser);
}

/* A handler for a path hides those for its parents, early ones too. */
void
routes_add(SoupServer *server, const char *const *names)
{
    g_signal_connect(server, "request-started", G_CALLBACK(on_request), NULL);
    /* A small compressed frame could unpack to any size. */
    soup_server_remove_websocket_extension(server, SOUP_TYPE_WEBSOCKET_EXTENSION_DEFLATE);
    soup_server_add_early_handler(server, "/", on_headers, (gpointer)names, NULL);
    soup_server_add_handler(server, "/", on_body, NULL, NULL);
    soup_server_add_early_handler(server, SOCKET_PATH, on_headers, (gpointer)names, NULL);
    soup_server_add_websocket_handler(server, SOCKET_PATH, NULL, (char *[]){RELAY_PARTS, NULL},
                                      on_socket, NULL, NULL);
}
