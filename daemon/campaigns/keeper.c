/* Writes that wait together share one commit, and none is answered before it. */
#include "keeper.h"
#include "log.h"

#include <malloc.h>

#define MAX_GROUP 256
/* How often an open campaign without requests looks after its file. */
#define TICK (400 * G_TIME_SPAN_MILLISECOND)
/* Then a campaign that nobody follows gives back its memory and descriptors. */
#define IDLE_TIME (300 * G_TIME_SPAN_SECOND)

static void
put_away(Keeper *keeper)
{
    g_clear_pointer(&keeper->view, mw_view_free);
    g_clear_pointer(&keeper->store, store_close);
}

static gboolean
on_file_lost(gpointer data)
{
    Keeper *keeper = data;

    keeper->library->on_file_lost(keeper);
    return G_SOURCE_REMOVE;
}

/* Lets go of a file that is no longer the campaign's. The next request opens whatever is. */
static void
check_file(Keeper *keeper)
{
    FileState state = keeper->store ? store_check_file(keeper->store) : FILE_IN_PLACE;

    if (state == FILE_WITHOUT_JOURNAL && store_fold_journal(keeper->store, TRUE))
        put_away(keeper);
    if (state == FILE_IN_PLACE || state == FILE_WITHOUT_JOURNAL)
        return;
    g_clear_pointer(&keeper->view, mw_view_free);
    g_free(keeper->loss);
    keeper->loss = shelf_rescue(g_steal_pointer(&keeper->store), state);
    log_line(LOG_WARNING, "%s", keeper->loss);
    g_idle_add_full(G_PRIORITY_DEFAULT, on_file_lost, keeper, NULL);
}

static gboolean
open_store(Keeper *keeper, gboolean for_gm, GError **error)
{
    g_autofree char *path = shelf_find(keeper->library->folder, keeper->id, error);

    if (!path)
        return keeper->loss && for_gm && mw_fail_in(error, "%s; so ", keeper->loss);
    g_clear_pointer(&keeper->loss, g_free);
    keeper->store = store_open(path, error);
    return keeper->store != NULL;
}

static gboolean
writes(const Task *task)
{
    return task->kind == TASK_WRITE || task->kind == TASK_EDIT;
}

static gboolean
make_ready(Keeper *keeper, const Task *task, GError **error)
{
    gboolean to_write = writes(task);

    /* It may have become writable. */
    if (keeper->store && to_write && keeper->store->db->read_only)
        put_away(keeper);
    if (!keeper->store && !open_store(keeper, task->audience == AUDIENCE_GM, error))
        return FALSE;
    if (to_write && keeper->store->db->read_only)
        return mw_fail(error, MW_ERROR_IO, "%s: the file or its folder is read-only", keeper->path);
    return keeper->store->campaign || store_load(keeper->store, error);
}

static gboolean
check_revision(const Task *task, GError **error)
{
    gint64 revision = task->campaign->revision;
    gint64 expected = mw_json_peek_int(task->params, "ifRevision", revision);

    return expected == revision ||
           mw_fail(error, MW_ERROR_CONFLICT,
                   "the campaign is at revision %" G_GINT64_FORMAT ", not %" G_GINT64_FORMAT,
                   revision, expected);
}

void
task_stand_down(Task *task)
{
    task->idle = TRUE;
    g_string_truncate(task->result, 1);
    task_add_int(task, "revision", task->campaign->revision);
}

static gboolean
edit(Task *task, GError **error)
{
    const char *key = mw_json_peek_string(task->params, "key");
    const char *label = mw_json_peek_string(task->params, "label");
    g_autofree char *earlier = key ? store_recall(task->store, key) : NULL;

    if (earlier) {
        g_string_assign(task->result, earlier);
        return TRUE;
    }
    task->entry = (Entry){.client = task->client, .key = key, .action = "edit"};
    task_add_int(task, "revision", task->campaign->revision + 1);
    if (!mw_check_name("key", key, error) || !mw_check_name("label", label, error) ||
        !check_revision(task, error) || !task->work(task, error) || task->idle) {
        mw_campaign_roll_back(task->campaign);
        return !*error;
    }
    task->entry.label = label ? label : task->label;

    g_autoptr(MwDelta) delta = store_record(task->store, &task->entry);

    if (key)
        store_remember(task->store, key, task->result->str);
    news_announce(task, delta);
    return TRUE;
}

static void
run(Keeper *keeper, Task *task)
{
    gboolean gm = task->audience == AUDIENCE_GM;

    if (!gm && !keeper->view)
        keeper->view = mw_view_new(keeper->store->campaign);
    task->store = gm || task->kind == TASK_EDIT ? keeper->store : NULL;
    task->campaign = task->store ? keeper->store->campaign : mw_view_campaign(keeper->view);
    if (task->kind != TASK_EDIT)
        task_add_int(task, "revision", task->revision = task->campaign->revision);
    task_work(task, task->kind == TASK_EDIT ? edit : task->work);
}

static Task *
take_next_write(Keeper *keeper)
{
    gpointer next = g_async_queue_try_pop(keeper->tasks);

    if (!next || (next != keeper && writes(next)))
        return next;
    g_async_queue_push_front(keeper->tasks, next);
    return NULL;
}

static void
run_writes(Keeper *keeper, Task *first, GPtrArray *group)
{
    Store *store = keeper->store;
    g_autoptr(GError) error = NULL;

    store_begin(store);
    for (Task *task = first; task && !store->db->fault;) {
        run(keeper, task);
        task = group->len < MAX_GROUP && !store->db->fault ? take_next_write(keeper) : NULL;
        if (task)
            g_ptr_array_add(group, task);
    }
    store_compact(store, keeper->library->history);
    if (store_commit(store, &error))
        return;
    g_clear_pointer(&keeper->view, mw_view_free);
    for (guint i = 0; i < group->len; i++) {
        Task *task = group->pdata[i];

        g_clear_error(&task->error);
        task->error = g_error_copy(error);
        g_prefix_error(&task->error, "nothing was changed: ");
    }
}

static void
serve(Keeper *keeper, Task *task)
{
    GPtrArray *group = g_ptr_array_new();

    g_ptr_array_add(group, task);
    if (task->kind == TASK_CLOSED) {
        put_away(keeper);
        task_work(task, task->work);
    } else if (make_ready(keeper, task, &task->error)) {
        if (writes(task)) {
            run_writes(keeper, task, group);
        } else {
            run(keeper, task);
            db_check(keeper->store->db, task->error ? NULL : &task->error);
        }
    }
    tasks_finish(group);
}

/* The keeper itself, in the queue, is the sign to end. */
static gpointer
keep(gpointer data)
{
    Keeper *keeper = data;
    gint64 last_task = 0;

    for (;;) {
        gpointer task = keeper->store ? g_async_queue_timeout_pop(keeper->tasks, TICK)
                                      : g_async_queue_pop(keeper->tasks);

        check_file(keeper);
        if (task == keeper)
            break;
        if (task) {
            serve(keeper, task);
            last_task = g_get_monotonic_time();
        } else if (g_get_monotonic_time() - last_task > IDLE_TIME &&
                   !g_atomic_int_get(&keeper->listening[AUDIENCE_GM]) &&
                   !g_atomic_int_get(&keeper->listening[AUDIENCE_PLAYERS])) {
            put_away(keeper);
            malloc_trim(0);
        }
        if (keeper->store)
            store_tidy(keeper->store);
    }
    put_away(keeper);
    return NULL;
}

Keeper *
keeper_new(Library *library, const char *id, char *path)
{
    Keeper *keeper = g_new0(Keeper, 1);

    keeper->library = library;
    keeper->id = g_strdup(id);
    keeper->path = path;
    keeper->tasks = g_async_queue_new();
    keeper->thread = g_thread_new("campaign", keep, keeper);
    return keeper;
}

void
keeper_free(Keeper *keeper)
{
    g_async_queue_push(keeper->tasks, keeper);
    g_thread_join(keeper->thread);
    while (g_idle_remove_by_data(keeper))
        continue;
    g_async_queue_unref(keeper->tasks);
    g_free(keeper->loss);
    g_free(keeper->id);
    g_free(keeper->path);
    g_free(keeper);
}
