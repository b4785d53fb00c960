/* The methods that the daemon answers itself, and the handing over of the rest. */
#include "daemon/campaigns/transfer-table.h"
#include "daemon/system/log.h"
#include "server.h"

#include <unistd.h>

static void
list_versions(Registry *registry, JsonArray *versions)
{
    static const char *const names[] = {"id", "kind", "version", "bundled"};
    g_autoptr(JsonObject) listed = json_object_new();

    registry_describe(registry, listed);

    JsonArray *plugins = mw_json_peek_array(listed, "plugins");

    for (guint i = 0; i < mw_json_length(plugins); i++) {
        JsonObject *entry = mw_json_push_object(versions);

        for (guint j = 0; j < G_N_ELEMENTS(names); j++)
            mw_json_copy_member(entry, json_array_get_object_element(plugins, i), names[j]);
    }
}

void
handle_status(Request *request)
{
    const Server *server = request->client->server;
    JsonObject *status = json_object_new();

    json_object_set_string_member(status, "version", MW_VERSION);
    json_object_set_int_member(status, "pid", getpid());
    json_object_set_string_member(status, "socket", server->listener.path);
    server_describe_folders(server, status);
    json_object_set_int_member(status, "uptime",
                               (g_get_monotonic_time() - server->started) / G_TIME_SPAN_SECOND);
    json_object_set_int_member(status, "clients", server->clients.length);
    pool_describe(server->pool, status);
    list_versions(server->registry, mw_json_add_array(status, "plugins"));
    request_succeed(request, status);
}

void
handle_stop(Request *request)
{
    server_stop(request->client->server);
    request_succeed(request, json_object_new());
}

void
handle_cancel(Request *request)
{
    g_autoptr(GError) reason =
        g_error_new(MW_ERROR, MW_ERROR_CANCELLED, "the request was cancelled");
    JsonNode *id = mw_json_member(request->params, "id");
    JsonObject *result = json_object_new();
    Request *found = NULL;

    for (GList *each = request->client->requests.head; each; each = each->next) {
        Request *other = each->data;

        if (other != request && other->id && json_node_equal(other->id, id))
            found = other;
    }
    json_object_set_boolean_member(result, "found", found != NULL);
    if (found)
        request_cancel(found, reason);
    request_succeed(request, result);
}

static Registry *
registry_of(const Request *request)
{
    return request->client->server->registry;
}

static void
answer_list(gpointer user)
{
    JsonObject *result = json_object_new();

    registry_describe(registry_of(user), result);
    request_succeed(user, result);
}

void
handle_plugins_list(Request *request)
{
    registry_settle(registry_of(request), FALSE, answer_list, request);
}

static void
answer_load(gpointer user)
{
    Request *request = user;
    g_autoptr(GError) error = NULL;
    JsonArray *plugins =
        registry_loaded(registry_of(request), mw_json_peek_string(request->params, "path"), &error);

    if (!plugins) {
        request_fail(request, error, NULL);
        return;
    }

    JsonObject *result = json_object_new();

    json_object_set_array_member(result, "plugins", plugins);
    request_succeed(request, result);
}

void
handle_plugins_load(Request *request)
{
    if (!request_settle_path(request))
        return;
    registry_load(registry_of(request), mw_json_peek_string(request->params, "path"));
    registry_settle(registry_of(request), TRUE, answer_load, request);
}

static void
answer_unload(gpointer user)
{
    Request *request = user;
    g_autoptr(GError) error = NULL;

    if (registry_unload(registry_of(request), mw_json_peek_string(request->params, "id"), &error))
        request_succeed(request, json_object_new());
    else
        request_fail(request, error, NULL);
}

void
handle_plugins_unload(Request *request)
{
    registry_settle(registry_of(request), FALSE, answer_unload, request);
}

static void
on_progress(JsonObject *progress, gpointer user)
{
    Request *request = user;

    if (!progress || !request->id || !mw_json_peek_bool(request->params, "progress", FALSE))
        return;
    json_object_set_member(progress, "id", json_node_copy(request->id));
    client_notify(request->client, "job.progress", progress);
}

/* A worker's messages may name hidden places, and the GM's files. */
static void
fail_plainly(Request *request, const GError *cause)
{
    g_autoptr(GError) error = NULL;

    log_line(LOG_WARNING, "%s: %s", request->method->name, cause->message);
    mw_error_set(&error, cause->code == MW_ERROR_CANCELLED ? MW_ERROR_CANCELLED : MW_ERROR_FAILED,
                 MW_NO_MAP_FOR_PLAYERS);
    request_fail(request, error, NULL);
}

static void
on_done(JsonObject *result, const GError *error, const char *plugin, gpointer user)
{
    Request *request = user;

    request->job = NULL;
    if (!result && request->role != ROLE_GM)
        fail_plainly(request, error);
    else if (!result)
        request_fail(request, error, plugin);
    else if (request->after_job)
        request->after_job(request, result);
    else
        request_succeed(request, json_object_ref(result));
}

static void
submit(gpointer user)
{
    static const JobEvents events = {on_progress, on_done};
    Request *request = user;
    Server *server = request->client->server;

    /* Whatever the method, and whatever recipe it has found in a campaign. */
    if (request->client->token && !mw_json_member(request->params, "files"))
        mw_json_add_array(request->params, "files");
    request->job = pool_submit(server->pool, registry_current(server->registry), request->client,
                               request->method->name, request->params, &events, request);
}

void
handle_in_worker(Request *request)
{
    g_autoptr(GError) error = NULL;

    if (transfers_locate(request->client->server->service, request->params, &error))
        registry_settle(registry_of(request), FALSE, submit, request);
    else
        request_fail(request, error, NULL);
}
