/* Backups that travel over the protocol, in pieces. Each waits in a temporary file, under an id
 * that outlives its connection, so that a lost link does not end the transfer. */
#include "requests.h"

#define MAX_BACKUPS 16
#define IDLE_SECONDS 600

typedef struct {
    CampaignService *service;
    char *id;
    Part *file;
    guint timer;
    /* Of an upload: what its file is called, and its size. NULL and 0 for a download. */
    char *name;
    gint64 size;
    /* Of Request: those that wait for it to be restored. Then the campaign that it has become. */
    GQueue restoring;
    char *campaign;
} Backup;

static void
backup_free(gpointer data)
{
    Backup *backup = data;

    g_clear_handle_id(&backup->timer, g_source_remove);
    g_clear_pointer(&backup->file, part_free);
    g_free(backup->id);
    g_free(backup->name);
    g_free(backup->campaign);
    g_free(backup);
}

/* One that is being restored stays. Returns whether it went. */
static gboolean
discard(Backup *backup)
{
    return !backup->restoring.length && g_hash_table_remove(backup->service->backups, backup->id);
}

static gboolean
on_idle(gpointer backup)
{
    return discard(backup) ? G_SOURCE_REMOVE : G_SOURCE_CONTINUE;
}

static void
keep_alive(Backup *backup)
{
    g_clear_handle_id(&backup->timer, g_source_remove);
    backup->timer = g_timeout_add_seconds(IDLE_SECONDS, on_idle, backup);
}

static CampaignService *
service_of(const Request *request)
{
    return request->client->server->service;
}

/* Returns a backup, which the service owns; or fails the request, and returns NULL. */
static Backup *
add_backup(Request *request)
{
    CampaignService *service = service_of(request);
    g_autoptr(GError) error = NULL;
    Part *file = NULL;

    if (!service->backups)
        service->backups = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, backup_free);
    if (g_hash_table_size(service->backups) >= MAX_BACKUPS)
        mw_error_set(&error, MW_ERROR_LIMIT,
                     "%d backups are on their way already; try again in %d minutes", MAX_BACKUPS,
                     IDLE_SECONDS / 60);
    else if (campaign_service_claim(service, &error))
        file = part_new(service->folder, &error);
    if (!file) {
        request_fail(request, error, NULL);
        return NULL;
    }

    Backup *backup = g_new(Backup, 1);

    *backup = (Backup){service, g_uuid_string_random(), file};
    g_hash_table_insert(service->backups, backup->id, backup);
    keep_alive(backup);
    return backup;
}

static Backup *
look_up(const Request *request)
{
    GHashTable *backups = service_of(request)->backups;

    return backups ? g_hash_table_lookup(backups, mw_json_peek_string(request->params, "backup"))
                   : NULL;
}

/* Like add_backup(), for the one that the request names. */
static Backup *
find_backup(Request *request)
{
    Backup *backup = look_up(request);
    g_autoptr(GError) error = NULL;

    if (backup) {
        keep_alive(backup);
        return backup;
    }
    mw_error_set(&error, MW_ERROR_NOT_FOUND,
                 "the backup's transfer was cut off, as by a restart; begin it again");
    request_fail(request, error, NULL);
    return NULL;
}

/* Returns a new background task on the backup's file; or fails the request, and returns NULL. */
static Task *
new_background_task(Request *request, const Backup *backup)
{
    json_object_set_string_member(request->params, "backup", backup->id);
    json_object_set_string_member(request->params, "file", backup->file);
    json_object_set_int_member(request->params, "size", backup->size);
    if (backup->name)
        json_object_set_string_member(request->params, "name", backup->name);
    return request_task(request, TASK_BACKGROUND);
}

static void
on_made(Task *task)
{
    Backup *backup = look_up(task->user);

    if (task->error && backup)
        discard(backup);
    task_answer(task);
}

static void
on_ready_to_make(Task *task)
{
    if (task->error) {
        task_answer(task);
        return;
    }

    Backup *backup = add_backup(task->user);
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

void
handle_backup_upload(Request *request)
{
    gint64 size = mw_json_peek_int(request->params, "size", 0);
    const char *name = mw_json_peek_string(request->params, "name");
    g_autoptr(GError) error = NULL;

    if (mw_check_name("name", name, &error) && size > (gint64)MAX_BACKUP_MEGABYTES << 20)
        mw_error_set(&error, MW_ERROR_LIMIT,
                     "%s is over %d MiB, the most that can be sent; \"mapwright campaign import\" "
                     "reads a backup of any size",
                     name, MAX_BACKUP_MEGABYTES);
    if (error) {
        request_fail(request, error, NULL);
        return;
    }

    Backup *backup = add_backup(request);

    if (!backup)
        return;

    JsonObject *result = json_object_new();

    backup->name = g_strdup(name);
    backup->size = size;
    json_object_set_string_member(result, "backup", backup->id);
    request_succeed(request, result);
}

void
handle_backup_piece(Request *request)
{
    const Backup *backup = find_backup(request);

    if (!backup)
        return;
    request_hold_turn(request);

    Task *task = new_background_task(request, backup);

    if (task)
        task_start(task);
}

static void
answer_restored(Request *request, const Backup *backup)
{
    JsonObject *result = json_object_new();

    json_object_set_string_member(result, "campaign", backup->campaign);
    request_succeed(request, result);
}

static void
on_restored(Task *task)
{
    Backup *backup = look_up(task->user);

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
    Backup *backup = find_backup(request);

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

void
handle_backup_discard(Request *request)
{
    Backup *backup = look_up(request);

    if (backup)
        discard(backup);
    request_succeed(request, json_object_new());
}
