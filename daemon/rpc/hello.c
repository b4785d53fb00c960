/* Who a connection is. It can only ever give up what it has, or trade that for a token's grant. */
#include "paths.h"
#include "server.h"

#include <mapwright/client.h>

static Role
parse_role(const char *name)
{
    Role role = ROLE_SPECTATOR;

    while (!g_str_equal(role_names[role - ROLE_SPECTATOR], name))
        role++;
    return role;
}

static void
change_role(Client *client, Role role)
{
    if (role != client->role)
        client_unsubscribe_all(client, "the role has changed");
    client->role = role;
}

/* A wrong token leaves a guest, so that requests that were sent behind it get nothing. */
static gboolean
enter_as_guest(Client *client, const char *token, GError **error)
{
    if (client->token || (client->role != ROLE_GM && !client->guest))
        return mw_fail(error, MW_ERROR_FORBIDDEN, "this connection has its role already");
    change_role(client, ROLE_SPECTATOR);
    client->guest = TRUE;
    if (!token)
        return TRUE;

    JsonObject *grant = access_find(client->server, token, error);

    if (!grant)
        return FALSE;
    client->guest = FALSE;
    client->role = parse_role(mw_json_peek_string(grant, "role"));
    client->token = g_strdup(token);
    client->campaign = g_strdup(mw_json_peek_string(grant, "campaign"));
    mw_set_string(&client->character, mw_json_peek_string(grant, "character"));
    return TRUE;
}

static gboolean
greet(Client *client, JsonObject *params, GError **error)
{
    const char *token = mw_json_peek_string(params, "token");
    const char *wanted = mw_json_peek_string(params, "role");
    const char *name = mw_json_peek_string(params, "client");
    const char *character = mw_json_peek_string(params, "character");

    if (token || mw_json_peek_bool(params, "guest", FALSE)) {
        if (!enter_as_guest(client, token, error))
            return FALSE;
    } else if (client->guest) {
        return mw_fail(error, MW_ERROR_FORBIDDEN, "a guest must give a token");
    }

    Role role = wanted ? parse_role(wanted) : client->role;

    if (role > client->role)
        return mw_fail(error, MW_ERROR_FORBIDDEN, "a connection cannot raise its role");
    if (client->role != ROLE_GM && (client->character || client->token) && character &&
        g_strcmp0(character, client->character) != 0)
        return mw_fail(error, MW_ERROR_FORBIDDEN, "a player cannot change character");
    if (!mw_check_name("client", name, error) || !mw_check_name("character", character, error))
        return FALSE;
    change_role(client, role);
    if (name)
        mw_set_string(&client->name, name);
    if (character)
        mw_set_string(&client->character, character);
    return TRUE;
}

void
server_describe_folders(const Server *server, JsonObject *result)
{
    g_autofree char *data = mw_data_folder("");
    g_autofree char *plugins = g_strjoinv(G_SEARCHPATH_SEPARATOR_S, server->plugin_path);
    g_autofree char *data_text = g_utf8_make_valid(data, -1);
    g_autofree char *plugins_text = g_utf8_make_valid(plugins, -1);

    json_object_set_string_member(result, "dataDir", data_text);
    json_object_set_string_member(result, "pluginPath", plugins_text);
}

void
handle_hello(Request *request)
{
    Client *client = request->client;
    g_autoptr(GError) error = NULL;

    if (!greet(client, request->params, &error)) {
        request_fail(request, error, NULL);
        return;
    }

    JsonObject *result = json_object_new();

    json_object_set_int_member(result, "protocol", MW_PROTOCOL_VERSION);
    json_object_set_string_member(result, "version", MW_VERSION);
    json_object_set_string_member(result, "role", role_names[client->role - ROLE_SPECTATOR]);
    if (client->role == ROLE_GM && !client->token)
        server_describe_folders(client->server, result);
    if (client->campaign)
        json_object_set_string_member(result, "campaign", client->campaign);
    if (client->token && client->character)
        json_object_set_string_member(result, "character", client->character);
    request_succeed(request, result);
}
