#include "gateways.h"
#include "web.h"

#include <mapwright/text.h>

#include <glib-unix.h>
#include <stdio.h>

#define EXIT_USAGE 2
#define TOKEN_LABEL "mapwright web"

typedef struct {
    int port;
    char *listen, *campaign;
    GStrv hosts;
    gboolean json;
} Settings;

static gboolean
parse_arguments(Settings *settings, int argc, char **argv, GError **error)
{
    const GOptionEntry entries[] = {
        {"port", 0, 0, G_OPTION_ARG_INT, &settings->port,
         "0 for any free one (default: 7411 if that is free)", "N"},
        {"listen", 0, 0, G_OPTION_ARG_FILENAME, &settings->listen,
         "0.0.0.0 lets phones on your network in (default: 127.0.0.1)", "ADDRESS"},
        {"host", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &settings->hosts,
         "Another name that browsers reach it by; may repeat", "NAME"},
        {"json", 0, 0, G_OPTION_ARG_NONE, &settings->json, "Print the address as JSON", NULL},
        G_OPTION_ENTRY_NULL,
    };
    g_autoptr(GOptionContext) context = g_option_context_new("[CAMPAIGN]");

    g_option_context_set_summary(context, "Serve the editor, and print the GM's address.");
    g_option_context_add_main_entries(context, entries, NULL);
    if (!g_option_context_parse(context, &argc, &argv, error))
        return FALSE;
    if (argc > 2)
        return mw_fail(error, MW_ERROR_INVALID_PARAMS, "unexpected argument \"%s\"", argv[2]);
    if (settings->port < -1 || settings->port > G_MAXUINT16)
        return mw_fail(error, MW_ERROR_INVALID_PARAMS, "--port is %d; expected 0 to %d",
                       settings->port, G_MAXUINT16);
    settings->campaign = argc > 1 ? argv[1] : NULL;
    if (!settings->listen)
        settings->listen = g_strdup("127.0.0.1");
    return TRUE;
}

/* Returns the GM's token as a new string, or NULL. It is the same each time until it is revoked, so
 * that bookmarks and open tabs go on working. */
static char *
find_token(MwClient *client, GError **error)
{
    g_autoptr(JsonObject) listed = mw_client_call(client, "access.list", NULL, error);
    JsonArray *tokens = mw_json_peek_array(listed, "tokens");
    g_autoptr(JsonObject) wish = json_object_new();

    for (guint i = 0; i < mw_json_length(tokens); i++) {
        JsonObject *grant = json_array_get_object_element(tokens, i);

        if (g_strcmp0(mw_json_peek_string(grant, "label"), TOKEN_LABEL) == 0 &&
            g_strcmp0(mw_json_peek_string(grant, "role"), "gm") == 0)
            return g_strdup(mw_json_peek_string(grant, "token"));
    }
    json_object_set_string_member(wish, "role", "gm");
    json_object_set_string_member(wish, "label", TOKEN_LABEL);

    g_autoptr(JsonObject) made =
        listed ? mw_client_call(client, "access.create", wish, error) : NULL;

    return g_strdup(mw_json_peek_string(made, "token"));
}

static gboolean
check_campaign(MwClient *client, const char *campaign, GError **error)
{
    g_autoptr(JsonObject) params = json_object_new();

    json_object_set_string_member(params, "campaign", campaign);

    g_autoptr(JsonObject) result = mw_client_call(client, "campaign.get", params, error);

    return result != NULL;
}

/* The token goes in the fragment, which a browser sends to no server and no log. */
static gboolean
announce(const Settings *settings, const char *address, GError **error)
{
    const char *campaign = settings->campaign;
    g_autoptr(MwClient) client = dial_client(error);
    g_autofree char *token = client && (!campaign || check_campaign(client, campaign, error))
                                 ? find_token(client, error)
                                 : NULL;

    if (!token)
        return FALSE;

    g_autofree char *socket_path = mw_socket_path();
    g_autoptr(GError) cause = NULL;

    if (!gateways_add(socket_path, address, &cause))
        g_printerr("mapwright: invitations will need the address: %s\n", cause->message);

    g_autofree char *escaped = g_uri_escape_string(campaign ? campaign : "", NULL, FALSE);
    g_autofree char *url =
        g_strconcat(address, "#token=", token, campaign ? "&campaign=" : "", escaped, NULL);
    g_autoptr(JsonObject) result = json_object_new();

    json_object_set_string_member(result, "url", url);

    g_autofree char *text = settings->json ? mw_json_object_text(result) : g_strdup(url);

    puts(text);
    fflush(stdout);
    g_printerr("That address makes whoever has it the GM. Ctrl+C stops serving.\n");
    return TRUE;
}

/* Returns a new list of the host names to answer to. */
static GStrv
list_names(const Settings *settings)
{
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    g_autofree char *local = g_strconcat(g_get_host_name(), ".local", NULL);

    g_strv_builder_add_many(names, "localhost", settings->listen, g_get_host_name(), local, NULL);
    if (settings->hosts)
        g_strv_builder_addv(names, (const char **)settings->hosts);
    return g_strv_builder_end(names);
}

static gboolean
on_stop(gpointer loop)
{
    g_main_loop_quit(loop);
    return G_SOURCE_CONTINUE;
}

static gboolean
serve(const Settings *settings, GError **error)
{
    g_auto(GStrv) names = list_names(settings);
    g_autoptr(GMainLoop) loop = g_main_loop_new(NULL, FALSE);
    g_autoptr(SoupServer) server = soup_server_new(NULL, NULL);
    g_autofree char *address = address_listen(server, settings->listen, settings->port, error);

    signal(SIGPIPE, SIG_IGN);
    g_unix_signal_add(SIGINT, on_stop, loop);
    g_unix_signal_add(SIGTERM, on_stop, loop);
    routes_add(server, (const char *const *)names);
    if (!address || !announce(settings, address, error))
        return FALSE;
    g_main_loop_run(loop);
    return TRUE;
}

int
main(int argc, char **argv)
{
    Settings settings = {.port = -1};
    g_autoptr(GError) error = NULL;

    g_set_prgname("mapwright web");

    int status = !parse_arguments(&settings, argc, argv, &error) ? EXIT_USAGE
                 : serve(&settings, &error)                      ? EXIT_SUCCESS
                                                                 : EXIT_FAILURE;

    if (error) {
        g_autofree char *text = mw_text_printable(error->message);

        fprintf(stderr, "mapwright: %s\n", text);
    }
    g_free(settings.listen);
    g_strfreev(settings.hosts);
    return status;
}
