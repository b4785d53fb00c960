/* Writes that wait together share one commit, and none is answered before it. */
#include "characters.h"
#include "daemon/system/log.h"

#include <malloc.h>

#define MAX_GROUP 256
/* How often an open campaign without requests looks after its file. */
#define TICK (400 * G_TIME_SPAN_MILLISECOND)
/* Then a campaign that nobody follows gives back its memory and descriptors. */
#define IDLE_TIME (300 * G_TIME_SPAN_SECOND)

static void
close_store(CampaignThread *thread)
{
    players_view_drop(thread);
    g_clear_pointer(&thread->store, store_close);
}

static gboolean
on_file_lost(gpointer data)
{
    CampaignThread *thread = data;

    thread->service->on_file_lost(thread);
    return G_SOURCE_REMOVE;
}

/* Lets go of a file that is no longer the campaign's. The next request opens whatever is. */
static void
check_file(CampaignThread *thread)
{
    FileState state = thread->store ? store_check_file(thread->store) : FILE_IN_PLACE;

    if (state == FILE_WITHOUT_JOURNAL && store_fold_journal(thread->store, TRUE))
        close_store(thread);
    if (state == FILE_IN_PLACE || state == FILE_WITHOUT_JOURNAL)
        return;
    players_view_drop(thread);
    g_free(thread->loss);
    thread->loss = campaign_directory_rescue(g_steal_pointer(&thread->store), state);
    log_line(LOG_WARNING, "%s", thread->loss);
    g_idle_add_full(G_PRIORITY_DEFAULT, on_file_lost, thread, NULL);
}

static gboolean
open_store(CampaignThread *thread, gboolean for_gm, GError **error)
{
    g_autofree char *path = campaign_directory_find(thread->service->folder, thread->id, error);

    if (!path)
        return thread->loss && for_gm && mw_fail_in(error, "%s; so ", thread->loss);
    g_clear_pointer(&thread->loss, g_free);
    thread->store = store_open(path, error);
    return thread->store != NULL;
}

static gboolean
writes(const Task *task)
{
    return task->kind == TASK_WRITE || task->kind == TASK_EDIT;
}

static gboolean
make_ready(CampaignThread *thread, const Task *task, GError **error)
{
    gboolean to_write = writes(task);

    /* It may have become writable. */
    if (thread->store && to_write && thread->store->db->read_only)
        close_store(thread);
    if (!thread->store && !open_store(thread, task->audience == AUDIENCE_GM, error))
        return FALSE;
    if (to_write && thread->store->db->read_only)
        return mw_fail(error, MW_ERROR_IO, "%s: the file or its folder is read-only", thread->path);
    return thread->store->campaign || store_load(thread->store, error);
}

/* Returns the latest revision of the task's audience. */
static gint64
latest_revision(const Task *task)
{
    const Store *store = task->thread->store;

    return task->audience == AUDIENCE_GM ? store->campaign->revision : store->players_revision;
}

static gboolean
check_revision(const Task *task, GError **error)
{
    gint64 revision = latest_revision(task);
    gint64 expected = mw_json_peek_int(task->params, "ifRevision", revision);

    return expected == revision ||
           mw_fail(error, MW_ERROR_CONFLICT,
                   "the campaign is at revision %" G_GINT64_FORMAT ", not %" G_GINT64_FORMAT,
                   revision, expected);
}

void
task_skip_revision(Task *task)
{
    task->idle = TRUE;
}

/* An edit's result begins with the revision before it, since only its outcome tells whether players
 * get a new one. `length` is that of this beginning. */
static void
correct_revision(Task *task, gsize length)
{
    g_autofree char *rest = g_strdup(task->result->str + length);

    g_string_truncate(task->result, 1);
    task_add_int(task, "revision", latest_revision(task));
    g_string_append(task->result, rest);
}

static void
record(Task *task)
{
    g_autoptr(MwDelta) delta = store_keep_change(task->store);
    g_autoptr(MwDelta) seen = players_view_follow(task->thread, delta);

    store_record(task->store, &task->entry, delta);
    notifications_announce(task, delta, seen);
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
    task->entry = (Entry){.client = task->client,
                          .key = key,
                          .action = "edit",
                          .player = task->audience == AUDIENCE_PLAYERS};
    task_add_int(task, "revision", latest_revision(task));

    gsize beginning = task->result->len;

    if (!mw_check_name("key", key, error) || !mw_check_name("label", label, error) ||
        !check_revision(task, error) || !task_work_as_character(task, task->work, error) ||
        task->idle) {
        mw_campaign_roll_back(task->campaign);
        return !*error;
    }
    mw_campaign_look(task->campaign);
    task->entry.label = label ? label : task->label;
    record(task);
    correct_revision(task, beginning);
    if (key)
        store_remember(task->store, key, task->result->str);
    return TRUE;
}

static gboolean
answer(Task *task, GError **error)
{
    task->revisions[task->audience] = latest_revision(task);
    task_add_int(task, "revision", latest_revision(task));
    return !task->work || task_work_as_character(task, task->work, error);
}

static void
run(CampaignThread *thread, Task *task)
{
    gboolean gm = task->audience == AUDIENCE_GM;
    MwCampaign *known = !gm || task->kind == TASK_EDIT ? players_view_get(thread) : NULL;

    task->store = gm || task->kind == TASK_EDIT ? thread->store : NULL;
    task->campaign = task->store ? thread->store->campaign : known;
    task_work(task, task->kind == TASK_EDIT ? edit : answer);
    task->characters = thread->characters ? g_hash_table_ref(thread->characters) : NULL;
}

static Task *
take_next_write(CampaignThread *thread)
{
    gpointer next = g_async_queue_try_pop(thread->tasks);

    if (!next || (next != thread && writes(next)))
        return next;
    g_async_queue_push_front(thread->tasks, next);
    return NULL;
}

static void
run_writes(CampaignThread *thread, Task *first, GPtrArray *group)
{
    Store *store = thread->store;
    g_autoptr(GError) error = NULL;

    store_begin(store);
    for (Task *task = first; task && !store->db->fault;) {
        run(thread, task);
        task = group->len < MAX_GROUP && !store->db->fault ? take_next_write(thread) : NULL;
        if (task)
            g_ptr_array_add(group, task);
    }
    store_compact(store, thread->service->history);
    if (store_commit(store, &error))
        return;
    players_view_drop(thread);
    for (guint i = 0; i < group->len; i++) {
        Task *task = group->pdata[i];

        g_clear_error(&task->error);
        task->error = g_error_copy(error);
        g_prefix_error(&task->error, "nothing was changed: ");
    }
}

static void
serve(CampaignThread *thread, Task *task)
{
    GPtrArray *group = g_ptr_array_new();

    g_ptr_array_add(group, task);
    if (task->kind == TASK_CLOSED) {
        close_store(thread);
        task_work(task, task->work);
    } else if (make_ready(thread, task, &task->error)) {
        if (writes(task)) {
            run_writes(thread, task, group);
        } else {
            run(thread, task);
            db_check(thread->store->db, task->error ? NULL : &task->error);
        }
    }
    tasks_finish(group);
}

/* The campaign thread itself, in the queue, is the sign to end. */
static gpointer
run_tasks(gpointer data)
{
    CampaignThread *thread = data;
    gint64 last_task = 0;

    for (;;) {
        gpointer task = thread->store ? g_async_queue_timeout_pop(thread->tasks, TICK)
                                      : g_async_queue_pop(thread->tasks);

        check_file(thread);
        if (task == thread)
            break;
        if (task) {
            serve(thread, task);
            last_task = g_get_monotonic_time();
        } else if (g_get_monotonic_time() - last_task > IDLE_TIME &&
                   !g_atomic_int_get(&thread->listening[AUDIENCE_GM]) &&
                   !g_atomic_int_get(&thread->listening[AUDIENCE_PLAYERS])) {
            close_store(thread);
            malloc_trim(0);
        }
        if (thread->store)
            store_tidy(thread->store);
    }
    close_store(thread);
    return NULL;
}

CampaignThread *
campaign_thread_new(CampaignService *service, const char *id, char *path)
{
    CampaignThread *thread = g_new0(CampaignThread, 1);

    thread->service = service;
    thread->id = g_strdup(id);
    thread->path = path;
    thread->tasks = g_async_queue_new();
    thread->handle = g_thread_new("campaign", run_tasks, thread);
    return thread;
}

void
campaign_thread_free(CampaignThread *thread)
{
    g_async_queue_push(thread->tasks, thread);
    g_thread_join(thread->handle);
    while (g_idle_remove_by_data(thread))
        continue;
    g_async_queue_unref(thread->tasks);
    g_clear_pointer(&thread->announced_characters, g_hash_table_unref);
    g_free(thread->loss);
    g_free(thread->id);
    g_free(thread->path);
    g_free(thread);
}
