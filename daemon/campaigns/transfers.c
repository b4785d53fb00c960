/* A bundle passes through a file in memory, which the worker opens by its path in /proc. So it
 * needs no room on a disk, and leaves nothing behind. */
#include "requests.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

static void
name_bundle(Request *request)
{
    g_autofree char *path = g_strdup_printf("/proc/%d/fd/%d", getpid(), request->bundle);

    json_object_set_string_member(request->params, "bundle", path);
}

/* Adds the `bundle` parameter. If it fails, so does the request. */
static gboolean
open_bundle(Request *request, GBytes *contents)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(MwSink) sink = NULL;

    request->bundle = memfd_create("mapwright-bundle", MFD_CLOEXEC | MFD_ALLOW_SEALING);
    if (request->bundle < 0)
        mw_error_set_errno(&error, "a file in memory");
    else if (contents)
        sink = mw_sink_new(fcntl(request->bundle, F_DUPFD_CLOEXEC, 0));
    if (sink) {
        mw_sink_write(sink, g_bytes_get_data(contents, NULL), g_bytes_get_size(contents));
        mw_sink_flush(sink, "a file in memory", FALSE, &error);
    }
    if (error) {
        request_fail(request, error, NULL);
        return FALSE;
    }
    name_bundle(request);
    return TRUE;
}

/* Starts the method's task on the bundle that a job has made. Returns FALSE if the request failed.
 */
static gboolean
start_on_bundle(Request *request, JsonObject *result, TaskKind kind)
{
    g_autoptr(GError) error = NULL;

    /* A mapped file that shrank would crash the daemon. */
    fcntl(request->bundle, F_ADD_SEALS, F_SEAL_SHRINK | F_SEAL_WRITE);

    g_autoptr(GMappedFile) file = g_mapped_file_new_from_fd(request->bundle, FALSE, &error);

    if (!file) {
        request_fail(request, error, NULL);
        return FALSE;
    }
    json_object_remove_member(request->params, "input");
    json_object_remove_member(request->params, "files");
    json_object_set_object_member(request->params, "job", json_object_ref(result));

    Task *task = request_task(request, kind);

    if (!task)
        return FALSE;
    task->bundle = g_mapped_file_get_bytes(file);
    task_start(task);
    return TRUE;
}

static void
insertion(Request *request, JsonObject *result)
{
    if (start_on_bundle(request, result, TASK_EDIT))
        request_yield_turn(request);
}

void
handle_nodes_in(Request *request)
{
    g_autoptr(GError) error = NULL;

    if (!campaign_service_find(request->client->server->service,
                               mw_json_peek_string(request->params, "campaign"), &error)) {
        request_fail(request, error, NULL);
        return;
    }
    request_hold_turn(request);
    request->after_job = insertion;
    if (open_bundle(request, NULL))
        handle_in_worker(request);
}

/* Adds what a task has found to its request's parameters. If it has failed, so does the request. */
static gboolean
take_findings(Task *task)
{
    Request *request = task->user;

    if (!task->error && (!request->client->channel || request->client->server->stopping))
        mw_error_set(&task->error, MW_ERROR_UNAVAILABLE, "the daemon is stopping");
    if (task->error) {
        task_answer(task);
        return FALSE;
    }
    g_string_append_c(task->result, '}');

    g_autoptr(JsonObject) found = mw_json_parse_own(task->result->str, task->result->len, NULL);

    mw_json_merge(request->params, found);
    return TRUE;
}

static void
on_surveyed(Task *task)
{
    Request *request = task->user;

    if (!take_findings(task))
        return;
    if (!mw_json_member(request->params, "place"))
        handle_edit(request);
    else if (request->method->work)
        handle_nodes_in(request);
    else
        handle_in_worker(request);
}

void
handle_generate(Request *request)
{
    if (request->method->work)
        request_hold_turn(request);

    Task *task = request_task(request, TASK_READ);

    if (!task)
        return;
    task->work = work_survey;
    task->done = on_surveyed;
    task_start(task);
}

static void
on_travelled(Task *task)
{
    if (task->error || !task->wants_site)
        task_answer(task);
    else if (take_findings(task))
        handle_nodes_in(task->user);
}

void
handle_trip(Request *request)
{
    const char *key = mw_json_peek_string(request->params, "key");

    /* A repeated key gets the first result, which must not be another's. */
    if (key && request->role != ROLE_GM) {
        g_autofree char *own = g_strdup_printf(
            "\t%s\t%s", request->client->character ? request->client->character : "", key);
        g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, own, -1);

        json_object_set_string_member(request->params, "key", digest);
    }
    request_hold_turn(request);
    request_start_task(request, TASK_EDIT, on_travelled);
}

static void
on_extracted(Task *task)
{
    Request *request = task->user;

    if (!take_findings(task))
        return;
    if (task->file >= 0) {
        request->bundle = g_steal_fd(&task->file);
        name_bundle(request);
    } else if (!open_bundle(request, task->bundle)) {
        return;
    }
    handle_in_worker(request);
}

void
handle_nodes_out(Request *request)
{
    request_start_task(request, TASK_READ, on_extracted);
}

static void
adopt(Request *request, JsonObject *result)
{
    start_on_bundle(request, result, TASK_BACKGROUND);
}

static void
import_in_worker(Request *request)
{
    request->after_job = adopt;
    if (open_bundle(request, NULL))
        handle_in_worker(request);
}

static void
on_looked_at(Task *task)
{
    if (task->label)
        task_answer(task);
    else if (take_findings(task))
        import_in_worker(task->user);
}

static void
import_sent_backup(Request *request)
{
    Task *task = request_task(request, TASK_BACKGROUND);

    if (!task)
        return;
    task->work = work_import_sent;
    task_start(task);
}

/* A background task adds a backup at once. JSON goes to a worker, and its bundle to a second
 * background task. */
void
handle_import(Request *request)
{
    request_hold_turn(request);
    if (find_sent_backup(request->params))
        import_sent_backup(request);
    else if (mw_json_member(request->params, "files"))
        import_in_worker(request);
    else if (request_settle_path(request))
        request_start_task(request, TASK_BACKGROUND, on_looked_at);
}
