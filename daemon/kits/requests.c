#include "requests.h"
#include "store.h"

#include <string.h>

/* Only text crosses between the threads. */
typedef struct {
    Request *request;
    const Method *method;
    char *client, *params;
    /* Gets the result, on the main loop. */
    void (*done)(Request *request, const char *result);
    char *result, *notice;
    GError *error;
} KitTask;

static void
publish(Server *server, const char *summary)
{
    g_autofree char *line = g_strconcat(
        "{\"jsonrpc\":\"2.0\",\"method\":\"kit.changed\",\"params\":", summary, "}", NULL);

    for (GList *each = server->clients.head; each; each = each->next) {
        Client *client = each->data;

        if (client->follows_kits && client->role == ROLE_GM)
            client_send_text(client, line, strlen(line));
    }
}

static gboolean
on_finished(gpointer data)
{
    KitTask *task = data;
    Server *server = task->request->client->server;

    if (task->notice)
        publish(server, task->notice);
    if (task->result)
        task->done(task->request, task->result);
    else
        request_fail(task->request, task->error, NULL);
    server->kits.open_tasks--;
    g_free(task->client);
    g_free(task->params);
    g_free(task->result);
    g_free(task->notice);
    g_clear_error(&task->error);
    g_free(task);
    return G_SOURCE_REMOVE;
}

static void
run_task(gpointer data, gpointer unused G_GNUC_UNUSED)
{
    KitTask *task = data;

    task->result = kit_store_run(task->method->kit_work, task->method->name, task->client,
                                 task->params, &task->notice, &task->error);
    g_idle_add_full(G_PRIORITY_DEFAULT, on_finished, task, NULL);
}

static void
start_task(Request *request, void (*done)(Request *request, const char *result))
{
    KitService *service = &request->client->server->kits;
    KitTask *task = g_new(KitTask, 1);

    *task = (KitTask){request, request->method, g_strdup(client_author(request->client)),
                      mw_json_object_text(request->params), done};
    if (!service->thread)
        service->thread = g_thread_pool_new(run_task, NULL, 1, FALSE, NULL);
    service->open_tasks++;
    g_thread_pool_push(service->thread, task, NULL);
}

void
kit_service_clear(KitService *service)
{
    if (service->thread)
        g_thread_pool_free(g_steal_pointer(&service->thread), FALSE, TRUE);
}

static void
on_checked(Request *request, JsonObject *result G_GNUC_UNUSED)
{
    start_task(request, request_succeed_with_text);
    request_yield_turn(request);
}

/* The client's later changes may build on this one, so they wait. */
static void
ask_worker_first(Request *request, void (*after_job)(Request *request, JsonObject *result))
{
    request_hold_turn(request);
    request->after_job = after_job;
    handle_in_worker(request);
}

void
handle_kit(Request *request)
{
    JsonObject *pictures = mw_json_peek_object(request->params, "pictures");

    if (pictures && json_object_get_size(pictures))
        ask_worker_first(request, on_checked);
    else
        start_task(request, request_succeed_with_text);
}

static void
on_imported(Request *request, JsonObject *result)
{
    json_object_remove_member(request->params, "files");
    json_object_remove_member(request->params, "input");
    mw_json_merge(request->params, result);
    on_checked(request, result);
}

void
handle_kit_import(Request *request)
{
    ask_worker_first(request, on_imported);
}

static void
hand_to_worker(Request *request, const char *kit)
{
    g_autoptr(GError) error = NULL;

    if (request->client->channel && !request->client->server->stopping) {
        json_object_set_string_member(request->params, "stored", kit);
        handle_in_worker(request);
        return;
    }
    mw_error_set(&error, MW_ERROR_UNAVAILABLE, "the daemon is stopping");
    request_fail(request, error, NULL);
}

void
handle_kit_job(Request *request)
{
    start_task(request, hand_to_worker);
}

void
handle_kit_subscribe(Request *request)
{
    request->client->follows_kits = TRUE;
    handle_kit(request);
}

void
handle_kit_unsubscribe(Request *request)
{
    request->client->follows_kits = FALSE;
    request_succeed(request, json_object_new());
}
