/* The methods that the daemon answers itself, and the handing over of the rest. */
#include "server.h"
#include "worker/worker.h"

#include <mapwright/client.h>

#include <unistd.h>

void
handle_hello(Request *request)
{
    Client *client = request->client;
    const char *wanted = mw_json_peek_string(request->params, "role");
    Role role = wanted ? ROLE_SPECTATOR : client->role;

    while (wanted && !g_str_equal(role_names[role - ROLE_SPECTATOR], wanted))
        role++;
    if (role > client->role) {
        g_autoptr(GError) error =
            g_error_new(MW_ERROR, MW_ERROR_FORBIDDEN, "a connection cannot raise its role");

        request_fail(request, error, NULL);
        return;
    }

    JsonObject *result = json_object_new();

    client->role = role;
    json_object_set_int_member(result, "protocol", MW_PROTOCOL_VERSION);
    json_object_set_string_member(result, "version", MW_VERSION);
    json_object_set_string_member(result, "role", role_names[role - ROLE_SPECTATOR]);
    request_succeed(request, result);
}

void
handle_status(Request *request)
{
    const Server *server = request->client->server;
    JsonObject *status = json_object_new();

    json_object_set_string_member(status, "version", MW_VERSION);
    json_object_set_int_member(status, "pid", getpid());
    json_object_set_string_member(status, "socket", server->listener.path);
    json_object_set_int_member(status, "uptime",
                               (g_get_monotonic_time() - server->started) / G_TIME_SPAN_SECOND);
    json_object_set_int_member(status, "clients", server->clients.length);
    pool_describe(server->pool, status);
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
    const char *given = mw_json_peek_string(request->params, "path");
    const char *cwd = mw_json_peek_string(request->params, "cwd");
    g_autoptr(GError) error = NULL;

    if (!check_path(given, cwd, &error)) {
        request_fail(request, error, NULL);
        return;
    }

    g_autofree char *path = g_canonicalize_filename(given, cwd);

    json_object_set_string_member(request->params, "path", path);
    registry_load(registry_of(request), path);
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

static void
on_done(JsonObject *result, const GError *error, const char *plugin, gpointer user)
{
    if (result)
        request_succeed(user, json_object_ref(result));
    else
        request_fail(user, error, plugin);
}

static void
submit(gpointer user)
{
    static const JobEvents events = {on_progress, on_done};
    Request *request = user;
    Server *server = request->client->server;

    request->job = pool_submit(server->pool, registry_current(server->registry), request->client,
                               request->method->name, request->params, &events, request);
}

void
handle_in_worker(Request *request)
{
    registry_settle(registry_of(request), FALSE, submit, request);
}
