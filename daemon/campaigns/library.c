#include "keeper.h"
#include "paths.h"

#include <string.h>
#include <unistd.h>

#define ERRAND_THREADS 4

static void
run_errand(gpointer data, gpointer unused G_GNUC_UNUSED)
{
    Task *task = data;
    GPtrArray *tasks = g_ptr_array_new();

    task_work(task, task->work);
    g_ptr_array_add(tasks, task);
    tasks_finish(tasks);
}

Library *
library_new(char *folder, gint64 history)
{
    Library *library = g_new0(Library, 1);

    library->folder = folder;
    library->history = history;
    library->claim = -1;
    library->keepers =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)keeper_free);
    return library;
}

void
library_free(Library *library)
{
    g_hash_table_unref(library->keepers);
    g_clear_pointer(&library->backups, g_hash_table_unref);
    if (library->errands)
        g_thread_pool_free(library->errands, FALSE, TRUE);
    if (library->claim >= 0)
        close(library->claim);
    g_free(library->folder);
    g_free(library);
}

gboolean
library_claim(Library *library, GError **error)
{
    struct stat folder;

    /* The claim went along with the folder, if that was moved or deleted. */
    if (library->claim >= 0 &&
        (fstat(library->claim, &folder) < 0 || !mw_path_leads_to(library->folder, &folder))) {
        close(library->claim);
        library->claim = -1;
    }
    if (library->claim < 0)
        library->claim = shelf_claim(library->folder, error);
    return library->claim >= 0;
}

Keeper *
library_find(Library *library, const char *id, GError **error)
{
    Keeper *keeper = g_hash_table_lookup(library->keepers, id);

    if (keeper)
        return keeper;

    char *path = library_claim(library, error) ? shelf_find(library->folder, id, error) : NULL;

    if (!path)
        return NULL;
    keeper = keeper_new(library, id, path);
    g_hash_table_insert(library->keepers, keeper->id, keeper);
    return keeper;
}

Task *
task_new(Library *library, Keeper *keeper, TaskKind kind, JsonObject *params)
{
    Task *task = g_new0(Task, 1);

    task->library = library;
    task->keeper = keeper;
    task->kind = kind;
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
    g_bytes_unref(task->parcel);
    g_string_free(task->result, TRUE);
    g_clear_error(&task->error);
    for (Audience audience = 0; audience < AUDIENCES; audience++)
        g_clear_pointer(&task->lines[audience], g_ptr_array_unref);
    g_free(task);
}

void
task_start(Task *task)
{
    Library *library = task->library;

    library->open_tasks++;
    if (task->keeper) {
        g_async_queue_push(task->keeper->tasks, task);
        return;
    }
    if (!library->errands)
        library->errands = g_thread_pool_new(run_errand, NULL, ERRAND_THREADS, FALSE, NULL);
    g_thread_pool_push(library->errands, task, NULL);
}

static gboolean
on_finished(gpointer data)
{
    g_autoptr(GPtrArray) tasks = data;

    for (guint i = 0; i < tasks->len; i++) {
        Task *task = tasks->pdata[i];

        task->done(task);
        task->library->open_tasks--;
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
