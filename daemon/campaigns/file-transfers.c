/* The methods that send and fetch a file in pieces, and those that make and restore a backup so. */
#include "requests.h"
#include "transfer-table.h"

static CampaignService *
service_of(const Request *request)
{
    return request->client->server->service;
}

/* Returns the transfer that the request names, or NULL. */
static Transfer *
look_up(const Request *request, GError **error)
{
    return transfer_find(service_of(request), mw_json_peek_string(request->params, "transfer"),
                         error);
}

/* Returns the transfer that the request names, or else a new one; or fails the request, and returns
 * NULL. */
static Transfer *
transfer_of(Request *request)
{
    g_autoptr(GError) error = NULL;
    Transfer *transfer = mw_json_member(request->params, "transfer")
                             ? look_up(request, &error)
                             : transfer_add(service_of(request), &error);

    if (!transfer)
        request_fail(request, error, NULL);
    return transfer;
}

/* Returns a new background task on the transfer's file; or fails the request, and returns NULL. */
static Task *
new_background_task(Request *request, const Transfer *transfer)
{
    json_object_set_string_member(request->params, "transfer", transfer->id);
    json_object_set_string_member(request->params, "file", transfer->file);
    json_object_set_int_member(request->params, "size", transfer->size);
    if (transfer->name)
        json_object_set_string_member(request->params, "name", transfer->name);
    return request_task(request, TASK_BACKGROUND);
}

void
handle_transfer_begin(Request *request)
{
    gint64 size = mw_json_peek_int(request->params, "size", 0);
    const char *name = mw_json_peek_string(request->params, "name");
    g_autoptr(GError) error = NULL;

    if (mw_check_name("name", name, &error) && size > (gint64)MAX_TRANSFER_MEGABYTES << 20)
        mw_error_set(&error, MW_ERROR_LIMIT,
                     "%s is over %d MiB, the most that can be sent; \"mapwright campaign import\" "
                     "reads a backup of any size",
                     name, MAX_TRANSFER_MEGABYTES);
    if (error) {
        request_fail(request, error, NULL);
        return;
    }

    Transfer *transfer = transfer_of(request);

    if (!transfer)
        return;

    JsonObject *result = json_object_new();

    transfer->name = g_strdup(name);
    transfer->size = size;
    json_object_set_string_member(result, "transfer", transfer->id);
    request_succeed(request, result);
}

void
handle_transfer_piece(Request *request)
{
    const Transfer *transfer = transfer_of(request);

    if (!transfer)
        return;
    request_hold_turn(request);

    Task *task = new_background_task(request, transfer);

    if (task)
        task_start(task);
}

void
handle_transfer_discard(Request *request)
{
    Transfer *transfer = look_up(request, NULL);

    if (transfer)
        transfer_discard(transfer);
    request_succeed(request, json_object_new());
}

static void
on_made(Task *task)
{
    Transfer *backup = look_up(task->user, NULL);

    if (task->error && backup)
        transfer_discard(backup);
    task_answer(task);
}

static void
on_ready_to_make(Task *task)
{
    if (task->error) {
        task_answer(task);
        return;
    }

    Transfer *backup = transfer_of(task->user);
    Task *background = backup ? new_background_task(task->user, backup) : NULL;

    if (!background)
        return;
    background->done = on_made;
    task_start(background);
}

void
handle_backup_create(Request *request)
{
    request_await_changes(request, on_ready_to_make);
}

static void
answer_restored(Request *request, const Transfer *backup)
{
    JsonObject *result = json_object_new();

    json_object_set_string_member(result, "campaign", backup->campaign);
    request_succeed(request, result);
}

static void
on_restored(Task *task)
{
    Transfer *backup = look_up(task->user, NULL);

    backup->campaign = g_strdup(task->label);
    for (Request *request; (request = g_queue_pop_head(&backup->restoring));) {
        if (task->error)
            request_fail(request, task->error, NULL);
        else
            answer_restored(request, backup);
    }
}

/* A repeated request gets the first one's answer, so a retry adds no second campaign. */
void
handle_backup_restore(Request *request)
{
    Transfer *backup = transfer_of(request);

    if (!backup)
        return;
    if (backup->campaign) {
        answer_restored(request, backup);
        return;
    }
    if (!backup->restoring.length) {
        Task *task = new_background_task(request, backup);

        if (!task)
            return;
        task->done = on_restored;
        task_start(task);
    }
    g_queue_push_tail(&backup->restoring, request);
}
