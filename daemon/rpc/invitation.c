/* A token's link, at an address that a phone can reach, and its QR code. */
#include "invitation.h"

#include "gateways.h"
#include "option-table.h"
#include "qr-code.h"

#include <gio/gio.h>
#include <string.h>

#define MAX_ADDRESS_BYTES 300

/* Returns the new parts of the editor's address, or NULL. */
static GUri *
parse_address(const char *address, GError **error)
{
    g_autoptr(GUri) uri = strlen(address) <= MAX_ADDRESS_BYTES
                              ? g_uri_parse(address, G_URI_FLAGS_ENCODED, NULL)
                              : NULL;

    if (uri &&
        g_strv_contains((const char *const[]){"http", "https", NULL}, g_uri_get_scheme(uri)) &&
        g_uri_get_host(uri) && *g_uri_get_host(uri))
        return g_steal_pointer(&uri);
    /* It is not quoted, since it may hold the GM's token. */
    return mw_fail_null(error, MW_ERROR_INVALID_PARAMS,
                        "address: expected one such as http://192.168.1.20:7411 or "
                        "https://maps.example.org, of up to %d bytes",
                        MAX_ADDRESS_BYTES);
}

/* Returns whether the address means "this machine" to whoever opens it. */
static gboolean
is_local(GUri *uri)
{
    g_autofree char *host = g_ascii_strdown(g_uri_get_host(uri), -1);
    g_autoptr(GInetAddress) number = g_inet_address_new_from_string(host);

    if (number)
        return g_inet_address_get_is_loopback(number) || g_inet_address_get_is_any(number);
    return g_str_equal(host, "localhost") || g_str_has_suffix(host, ".localhost");
}

/* Returns a new address, or NULL: the first that other machines can open of the one asked for and
 * those of the running gateways, or else just the first. */
static GUri *
choose_address(const Server *server, const char *asked, GError **error)
{
    g_auto(GStrv) served = gateways_list(server->listener.path);
    GUri *best = asked ? parse_address(asked, error) : NULL;

    if (asked && !best)
        return NULL;
    for (guint i = 0; served[i]; i++) {
        g_autoptr(GUri) uri = parse_address(served[i], NULL);

        if (uri && (!best || (is_local(best) && !is_local(uri)))) {
            g_clear_pointer(&best, g_uri_unref);
            best = g_steal_pointer(&uri);
        }
    }
    if (!best)
        mw_error_set(error, MW_ERROR_NOT_FOUND,
                     "the editor is not being served; run mapwright web --listen 0.0.0.0 first, or "
                     "give its address");
    return best;
}

static gboolean
add_code(JsonObject *result, const char *url, GError **error)
{
    g_auto(GStrv) rows = qr_code_rows(url, error);
    g_autoptr(MwImage) image = rows ? qr_code_image(rows, error) : NULL;

    if (!image)
        return FALSE;

    JsonArray *list = mw_json_add_array(result, "modules");
    g_autofree char *png =
        g_base64_encode(g_bytes_get_data(image->bytes, NULL), g_bytes_get_size(image->bytes));

    for (guint i = 0; rows[i]; i++)
        json_array_add_string_element(list, rows[i]);
    json_object_set_string_member(result, "png", png);
    return TRUE;
}

/* Returns the new result, or NULL. */
static JsonObject *
make_link(Server *server, JsonObject *params, GError **error)
{
    const char *token = mw_json_peek_string(params, "token");
    g_autoptr(GUri) address =
        access_find(server, token, error)
            ? choose_address(server, mw_json_peek_string(params, "address"), error)
            : NULL;

    if (!address)
        return NULL;

    /* The rest of the address is dropped: the GM's own has the GM's token. */
    g_autofree char *fragment = g_strconcat("token=", token, NULL);
    const char *path = g_uri_get_path(address);
    g_autofree char *url =
        g_uri_join(G_URI_FLAGS_ENCODED, g_uri_get_scheme(address), NULL, g_uri_get_host(address),
                   g_uri_get_port(address), *path ? path : "/", NULL, fragment);
    g_autoptr(JsonObject) result = json_object_new();

    json_object_set_string_member(result, "url", url);
    json_object_set_boolean_member(result, "local", is_local(address));
    if (is_local(address) || !mw_json_peek_bool(params, "qr", FALSE) ||
        add_code(result, url, error))
        return g_steal_pointer(&result);
    return NULL;
}

static void
handle_access_link(Request *request)
{
    g_autoptr(GError) error = NULL;
    JsonObject *result = make_link(request->client->server, request->params, &error);

    if (result)
        request_succeed(request, result);
    else
        request_fail(request, error, NULL);
}

/* clang-format off */
const Method invitation_methods[] = {
    {"access.link", "Give a token's link, at an address that other machines can open if there is one",
     ROLE_GM,
     FIELDS({"token", REQUIRED},
            {"address", .help = "The editor's. A running gateway's is taken if this is absent or local"},
            {"qr", BOOLEAN, .help = "Add its QR code, unless it is local"}),
     FIELDS({"url", REQUIRED},
            {"local", BOOLEAN, REQUIRED, .help = "Only this machine can open it"},
            {"png", .help = "The QR code, in base64"},
            {"modules", LIST_OF(.type = MW_OPTION_STRING),
             .help = "The same as rows, with 1 for dark and 0 for light"}),
     handle_access_link},
    {NULL},
};
/* clang-format on */
