/* Tokens: what each grants, and the file that keeps them while the daemon is away. */
#include "daemon/system/log.h"
#include "server.h"

#include <gio/gio.h>
#include <sys/random.h>

#define FILE_NAME "access.json"
#define FILE_VERSION 1
#define MAX_TOKENS 10000

static char *
file_path(const Server *server)
{
    return g_build_filename(server->service->folder, FILE_NAME, NULL);
}

static gboolean
check_grants(JsonObject *contents, GError **error)
{
    JsonArray *list = mw_json_peek_array(contents, "tokens");

    if (mw_json_peek_int(contents, "version", 0) != FILE_VERSION)
        return mw_fail(error, MW_ERROR_UNSUPPORTED, "another version of Mapwright wrote it");
    for (guint i = 0; i < mw_json_length(list); i++) {
        JsonNode *node = json_array_get_element(list, i);
        JsonObject *grant = JSON_NODE_HOLDS_OBJECT(node) ? json_node_get_object(node) : NULL;
        const char *role = mw_json_peek_string(grant, "role");

        if (!mw_json_peek_string(grant, "token") || !role || !g_strv_contains(role_names, role))
            return mw_fail(error, MW_ERROR_DAMAGED, "entry %u lacks a token or a role", i + 1);
    }
    return TRUE;
}

static gboolean
load(Server *server, GError **error)
{
    if (server->grants)
        return TRUE;
    if (!campaign_service_claim(server->service, error))
        return FALSE;

    g_autofree char *path = file_path(server);
    g_autoptr(JsonObject) contents = NULL;

    if (g_file_test(path, G_FILE_TEST_EXISTS)) {
        g_autoptr(GFile) file = g_file_new_for_path(path);
        g_autoptr(GBytes) bytes = g_file_load_bytes(file, NULL, NULL, error);

        contents = bytes ? mw_json_parse_file(bytes, NULL, NULL, error) : NULL;
        if (!contents || !check_grants(contents, error))
            return mw_fail_in(error, "%s (deleting it revokes every token): ", path);
    }

    JsonArray *list = mw_json_peek_array(contents, "tokens");

    server->grants = json_object_new();
    for (guint i = 0; i < mw_json_length(list); i++) {
        JsonObject *grant = json_array_get_object_element(list, i);

        json_object_set_object_member(server->grants, mw_json_peek_string(grant, "token"),
                                      json_object_ref(grant));
    }
    return TRUE;
}

/* Adds `tokens`: all of the grants, or those of one campaign. */
static void
list_grants(JsonObject *into, JsonObject *grants, const char *campaign)
{
    JsonArray *list = mw_json_add_array(into, "tokens");
    g_autoptr(GList) tokens = json_object_get_members(grants);

    for (GList *token = tokens; token; token = token->next) {
        JsonObject *grant = mw_json_peek_object(grants, token->data);

        if (!campaign || g_strcmp0(campaign, mw_json_peek_string(grant, "campaign")) == 0)
            json_array_add_object_element(list, json_object_ref(grant));
    }
}

/* Puts `grants` into force once they are on the disk. */
static gboolean
save(Server *server, JsonObject *grants, GError **error)
{
    g_autoptr(JsonObject) contents = json_object_new();
    g_autofree char *path = file_path(server);
    g_autoptr(GError) cause = NULL;

    json_object_set_int_member(contents, "version", FILE_VERSION);
    list_grants(contents, grants, NULL);

    g_autofree char *text = mw_json_object_text(contents);

    if (!g_file_set_contents_full(path, text, -1,
                                  G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE,
                                  0600, &cause))
        return mw_fail(error, MW_ERROR_IO, "%s", cause->message);
    json_object_unref(server->grants);
    server->grants = json_object_ref(grants);
    return TRUE;
}

static void
dismiss_the_revoked(Server *server)
{
    for (GList *each = server->clients.head; each; each = each->next) {
        Client *client = each->data;

        if (client->token && !mw_json_member(server->grants, client->token)) {
            /* Lines that it has sent already may still be read. */
            client->guest = TRUE;
            channel_abandon(client->channel);
        }
    }
}

JsonObject *
access_find(Server *server, const char *token, GError **error)
{
    g_autoptr(GError) cause = NULL;

    /* The cause names the GM's files. */
    if (!load(server, &cause)) {
        log_line(LOG_WARNING, "%s", cause->message);
        return mw_fail_null(error, MW_ERROR_UNAVAILABLE, "the tokens cannot be read");
    }
    if (!mw_json_member(server->grants, token))
        return mw_fail_null(error, MW_ERROR_FORBIDDEN, "this token is wrong or has been revoked");
    return mw_json_peek_object(server->grants, token);
}

gboolean
access_admit(Request *request, GError **error)
{
    const Client *client = request->client;
    const char *campaign = mw_json_peek_string(request->params, "campaign");

    if (client->token && request->method->local)
        return mw_fail(error, MW_ERROR_FORBIDDEN, "a connection with a token may not call %s",
                       request->method->name);
    if (client->campaign && campaign && !g_str_equal(campaign, client->campaign))
        return mw_fail(error, MW_ERROR_FORBIDDEN, "this token is for another campaign");
    return TRUE;
}

gboolean
access_close_campaign(Server *server, const char *campaign, GError **error)
{
    if (!load(server, error))
        return FALSE;

    g_autoptr(JsonObject) left = mw_json_clone(server->grants);
    g_autoptr(GList) tokens = json_object_get_members(server->grants);

    for (GList *token = tokens; token; token = token->next)
        if (g_strcmp0(campaign,
                      mw_json_peek_string(mw_json_peek_object(left, token->data), "campaign")) == 0)
            json_object_remove_member(left, token->data);
    if (json_object_get_size(left) < json_object_get_size(server->grants) &&
        !save(server, left, error))
        return FALSE;
    dismiss_the_revoked(server);
    return TRUE;
}

static gboolean
check_wish(Server *server, JsonObject *asked, GError **error)
{
    const char *role = mw_json_peek_string(asked, "role");
    const char *campaign = mw_json_peek_string(asked, "campaign");
    const char *character = mw_json_peek_string(asked, "character");

    if (g_str_equal(role, "gm") == (campaign != NULL))
        return mw_fail(error, MW_ERROR_INVALID_PARAMS, "%s",
                       campaign ? "a gm's token opens every campaign, so it names none"
                                : "a player's or spectator's token needs a campaign");
    if (character && !g_str_equal(role, "player"))
        return mw_fail(error, MW_ERROR_INVALID_PARAMS, "only a player's token has a character");
    if (json_object_get_size(server->grants) >= MAX_TOKENS)
        return mw_fail(error, MW_ERROR_LIMIT, "there are %d tokens; revoke some", MAX_TOKENS);
    return mw_check_name("character", character, error) &&
           mw_check_name("label", mw_json_peek_string(asked, "label"), error) &&
           (!campaign || campaign_service_find(server->service, campaign, error));
}

/* Returns a new grant, or NULL. */
static JsonObject *
create(Server *server, JsonObject *asked, GError **error)
{
    guint64 bits[2];

    if (!load(server, error) || !check_wish(server, asked, error) ||
        (getentropy(bits, sizeof bits) < 0 && !mw_fail_errno(error, "random numbers")))
        return NULL;

    g_autofree char *token =
        g_strdup_printf("%016" G_GINT64_MODIFIER "x%016" G_GINT64_MODIFIER "x", bits[0], bits[1]);
    g_autoptr(JsonObject) grants = mw_json_clone(server->grants);
    JsonObject *grant = mw_json_add_object(grants, token);

    json_object_set_string_member(grant, "token", token);
    mw_json_merge(grant, asked);
    return save(server, grants, error) ? json_object_ref(grant) : NULL;
}

void
handle_access_create(Request *request)
{
    g_autoptr(GError) error = NULL;
    JsonObject *grant = create(request->client->server, request->params, &error);

    if (grant)
        request_succeed(request, grant);
    else
        request_fail(request, error, NULL);
}

void
handle_access_list(Request *request)
{
    Server *server = request->client->server;
    g_autoptr(GError) error = NULL;

    if (!load(server, &error)) {
        request_fail(request, error, NULL);
        return;
    }

    JsonObject *result = json_object_new();

    list_grants(result, server->grants, mw_json_peek_string(request->params, "campaign"));
    request_succeed(request, result);
}

static gboolean
revoke_token(Server *server, const char *token, GError **error)
{
    if (!load(server, error))
        return FALSE;
    if (!mw_json_member(server->grants, token))
        return mw_fail(error, MW_ERROR_NOT_FOUND, "there is no such token");

    g_autoptr(JsonObject) left = mw_json_clone(server->grants);

    json_object_remove_member(left, token);
    return save(server, left, error);
}

void
handle_access_revoke(Request *request)
{
    Server *server = request->client->server;
    g_autoptr(GError) error = NULL;

    if (!revoke_token(server, mw_json_peek_string(request->params, "token"), &error)) {
        request_fail(request, error, NULL);
        return;
    }
    request_succeed(request, json_object_new());
    dismiss_the_revoked(server);
}
