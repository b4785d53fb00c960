/* A piece of work on its way to a thread and back. */
#include "campaign-thread.h"

#include <string.h>
#include <unistd.h>

#define BACKGROUND_THREADS 4

static void
run_background_task(gpointer data, gpointer unused G_GNUC_UNUSED)
{
    Task *task = data;
    GPtrArray *tasks = g_ptr_array_new();

    task_work(task, task->work);
    g_ptr_array_add(tasks, task);
    tasks_finish(tasks);
}

Task *
task_new(CampaignService *service, CampaignThread *thread, TaskKind kind, JsonObject *params)
{
    Task *task = g_new0(Task, 1);

    task->service = service;
    task->thread = thread;
    task->kind = kind;
    task->file = -1;
    task->params_text = params ? mw_json_object_text(params) : g_strdup("{}");
    task->result = g_string_new("{");
    return task;
}

static void
task_free(Task *task)
{
    g_free(task->params_text);
    g_free(task->client);
    g_free(task->character);
    g_free(task->label);
    g_free(task->for_gm);
    g_bytes_unref(task->bundle);
    if (task->file >= 0)
        close(task->file);
    g_clear_pointer(&task->characters, g_hash_table_unref);
    g_string_free(task->result, TRUE);
    g_clear_error(&task->error);
    for (Audience audience = 0; audience < AUDIENCES; audience++)
        g_clear_pointer(&task->lines[audience], g_ptr_array_unref);
    g_free(task);
}

void
task_start(Task *task)
{
    CampaignService *service = task->service;

    service->open_tasks++;
    if (task->thread) {
        g_async_queue_push(task->thread->tasks, task);
        return;
    }
    if (!service->background_pool)
        service->background_pool =
            g_thread_pool_new(run_background_task, NULL, BACKGROUND_THREADS, FALSE, NULL);
    g_thread_pool_push(service->background_pool, task, NULL);
}

static gboolean
on_finished(gpointer data)
{
    g_autoptr(GPtrArray) tasks = data;

    for (guint i = 0; i < tasks->len; i++) {
        Task *task = tasks->pdata[i];

        task->done(task);
        task->service->open_tasks--;
        task_free(task);
    }
    return G_SOURCE_REMOVE;
}

void
tasks_finish(GPtrArray *tasks)
{
    g_idle_add_full(G_PRIORITY_DEFAULT, on_finished, tasks, NULL);
}

void
task_work(Task *task, TaskFunc work)
{
    task->params = mw_json_parse_own(task->params_text, strlen(task->params_text), &task->error);
    if (task->params && work)
        work(task, &task->error);
    g_clear_pointer(&task->params, json_object_unref);
}

GString *
task_add(Task *task, const char *name)
{
    g_string_append_printf(task->result, "%s\"%s\":", task->result->len > 1 ? "," : "", name);
    return task->result;
}

void
task_add_int(Task *task, const char *name, gint64 value)
{
    g_string_append_printf(task_add(task, name), "%" G_GINT64_FORMAT, value);
}

void
task_add_text(Task *task, const char *name, const char *text)
{
    mw_json_append_string(task_add(task, name), text);
}
