#include "requests.h"
#include "daemon/system/log.h"

static void
refuse(Request *request, const GError *error)
{
    gboolean of_storage = error->code == MW_ERROR_IO || error->code == MW_ERROR_DAMAGED ||
                          error->code == MW_ERROR_UNSUPPORTED ||
                          error->code == MW_ERROR_UNAVAILABLE;
    g_autoptr(GError) plain = NULL;

    /* Those messages name the GM's files. */
    if (of_storage && request->role != ROLE_GM) {
        log_line(LOG_WARNING, "%s", error->message);
        mw_error_set(&plain, error->code, "the campaign cannot be read");
    }
    request_fail(request, plain ? plain : error, NULL);
}

Task *
request_task(Request *request, TaskKind kind)
{
    CampaignService *service = request->client->server->service;
    const char *id = mw_json_peek_string(request->params, "campaign");
    g_autoptr(GError) error = NULL;
    CampaignThread *thread =
        kind == TASK_BACKGROUND ? NULL : campaign_service_find(service, id, &error);

    if (error || !campaign_service_claim(service, &error)) {
        refuse(request, error);
        return NULL;
    }

    Task *task = task_new(service, thread, kind, request->params);

    gboolean gm = request->role == ROLE_GM;
    /* Without fog, a worker takes the secrets out of the GM's maps, as it does for a file. */
    gboolean previews = g_strcmp0(mw_json_peek_string(request->params, "view"), "players") == 0 &&
                        mw_json_peek_bool(request->params, "fog", TRUE);

    task->audience = gm && !previews ? AUDIENCE_GM : AUDIENCE_PLAYERS;
    task->character = gm ? NULL : g_strdup(request->client->character);
    task->client = g_strdup(client_author(request->client));
    task->work = request->method->work;
    task->done = task_answer;
    task->user = request;
    return task;
}

void
task_answer(Task *task)
{
    if (task->error) {
        refuse(task->user, task->error);
        return;
    }
    if (task->kind == TASK_EDIT && task->revisions[AUDIENCE_GM])
        subscriptions_publish(task);
    request_succeed_with_text(task->user, g_string_append_c(task->result, '}')->str);
}

void
request_start_task(Request *request, TaskKind kind, void (*done)(Task *task))
{
    Task *task = request_task(request, kind);

    if (task && done)
        task->done = done;
    if (task)
        task_start(task);
}

void
request_await_changes(Request *request, void (*done)(Task *task))
{
    Task *task = request_task(request, TASK_READ);

    if (!task)
        return;
    task->work = NULL;
    task->done = done;
    task_start(task);
}

void
handle_read(Request *request)
{
    request_start_task(request, TASK_READ, NULL);
}

void
handle_write(Request *request)
{
    request_start_task(request, TASK_WRITE, NULL);
}

void
handle_edit(Request *request)
{
    request_start_task(request, TASK_EDIT, NULL);
}

void
handle_background(Request *request)
{
    request_hold_turn(request);
    if (!mw_json_member(request->params, "path") || request_settle_path(request))
        request_start_task(request, TASK_BACKGROUND, NULL);
}

static void
on_ready_to_export(Task *task)
{
    Request *request = task->user;

    if (task->error)
        task_answer(task);
    else if (request_settle_path(request))
        request_start_task(request, TASK_BACKGROUND, NULL);
}

/* The campaign is copied while later changes go on. */
void
handle_export(Request *request)
{
    request_await_changes(request, on_ready_to_export);
}

static gboolean
revoke_tokens(const Request *request, GError **error)
{
    return access_close_campaign(request->client->server,
                                 mw_json_peek_string(request->params, "campaign"), error);
}

/* Such a deletion may well be refused, so its tokens stay until it is done. */
static gboolean
is_conditional(const Request *request)
{
    return mw_json_peek_bool(request->params, "ifUnused", FALSE);
}

static void
on_deleted(Task *task)
{
    if (!task->error)
        subscriptions_end_all(task->thread, "the campaign was deleted");
    if (!task->error && is_conditional(task->user))
        revoke_tokens(task->user, &task->error);
    task_answer(task);
}

void
handle_delete(Request *request)
{
    g_autoptr(GError) error = NULL;

    request_hold_turn(request);
    /* A backup of it may come back under the same id. */
    if (is_conditional(request) || revoke_tokens(request, &error))
        request_start_task(request, TASK_CLOSED, on_deleted);
    else
        request_fail(request, error, NULL);
}
