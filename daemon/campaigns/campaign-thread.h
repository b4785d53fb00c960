/* Each campaign in use has a thread that alone touches its file and its memory,
 * and so puts its changes in one order. json-glib's trees cannot be shared between threads, so only
 * text and bytes pass to and from it. */
#pragma once

#include "campaign/view/view.h"
#include "daemon/store/campaign-directory.h"

/* All that players are told of a job that failed. */
#define MW_NO_MAP_FOR_PLAYERS "the map could not be made; the daemon's log says why"

typedef struct CampaignService CampaignService;
typedef struct Task Task;

typedef enum {
    AUDIENCE_GM,
    AUDIENCE_PLAYERS,
    AUDIENCES,
} Audience;

typedef struct {
    CampaignService *service;
    char *id, *path;
    GThread *handle;
    GAsyncQueue *tasks;
    /* Atomic: how many subscribers there are of each audience. */
    int listening[AUDIENCES];
    /* The main loop's: of Subscription, and how many there have been. */
    GQueue subscriptions;
    int arrivals;
    /* The main loop's: the table of characters as subscribers know it, or NULL. */
    GHashTable *announced_characters;
    /* The thread's. Each is NULL until it is needed; the last two come and go together. */
    Store *store;
    MwView *view;
    /* See characters.h. */
    GHashTable *characters;
    /* What became of its last file, if that went while it was open and no other has come. */
    char *loss;
} CampaignThread;

typedef enum {
    TASK_READ,
    /* Writes to the file, and makes no revision. */
    TASK_WRITE,
    /* Leaves a change open in the campaign, which becomes the next revision. */
    TASK_EDIT,
    /* Runs with the file closed. */
    TASK_CLOSED,
    /* Has no campaign thread, and runs in a thread of the service's. */
    TASK_BACKGROUND,
} TaskKind;

typedef gboolean (*TaskFunc)(Task *task, GError **error);

struct Task {
    CampaignService *service;
    CampaignThread *thread;
    TaskKind kind;
    Audience audience;
    /* Runs in the thread, and may be NULL; then the other runs in the main loop. */
    TaskFunc work;
    void (*done)(Task *task);
    gpointer user;
    /* The last is the character that a player's connection is bound to, or NULL. */
    char *params_text, *client, *character;
    /* Nodes on their way in or out, or NULL. */
    GBytes *bundle;
    /* A descriptor that goes to a worker in the place of a bundle, or -1. */
    int file;

    /* While it works. The campaign is as its audience may know it; only a GM's task has a store.
     * An edit has the truth and the store, whoever asks for it. */
    JsonObject *params;
    MwCampaign *campaign;
    Store *store;
    /* Of an edit: for the log, with the text of its label. */
    Entry entry;
    char *label;
    /* Members, each after a comma, that the GM's campaign.changed gets but the log does not. */
    char *for_gm;
    /* An edit that makes no revision after all; and one that first needs a site's map. */
    gboolean idle, wants_site;

    /* The result so far: an open object, to which each member is added after a comma. */
    GString *result;
    GError *error;
    /* For each audience, the revision that it made or read; 0 if it made none for them. */
    gint64 revisions[AUDIENCES];
    /* Of a subscriber's catching up: whether it has reached the latest. */
    gboolean current;
    /* The thread's table of characters once the work was done, or NULL. */
    GHashTable *characters;
    /* Of a ping: whether all players know its node. */
    gboolean known_to_players;
    /* Of GBytes: notifications for each audience, or NULL. */
    GPtrArray *lines[AUDIENCES];
};

/* campaign-service.c: all in the main loop. */

struct CampaignService {
    char *folder;
    /* How many changes a log keeps. */
    gint64 history;
    /* -1 until the folder has been claimed. */
    int claim;
    /* CampaignThread by id. */
    GHashTable *threads;
    /* The files on their way over the protocol, by id; or NULL. See transfer-table.h. */
    GHashTable *transfers;
    GThreadPool *background_pool;
    guint open_tasks;
    /* Called when a campaign's file has been taken away or exchanged while it was open. */
    void (*on_file_lost)(CampaignThread *thread);
};

/* Takes over `folder`. */
CampaignService *campaign_service_new(char *folder, gint64 history);

/* No task may be open. */
void campaign_service_free(CampaignService *service);

gboolean campaign_service_claim(CampaignService *service, GError **error);

/* Returns the campaign thread, which the service owns, of a campaign that exists; or NULL. */
CampaignThread *campaign_service_find(CampaignService *service, const char *id, GError **error);

/* task.c */

/* Returns a new task. `thread` is NULL for a background task, and `params` may be. */
Task *task_new(CampaignService *service, CampaignThread *thread, TaskKind kind, JsonObject *params);

/* Runs the task, and frees it once it is done. */
void task_start(Task *task);

/* For the threads: hands an array of tasks back to the main loop. */
void tasks_finish(GPtrArray *tasks);

/* Also for the threads. The first calls `work` with the parameters parsed; the others add a member
 * to the result. */
void task_work(Task *task, TaskFunc work);
GString *task_add(Task *task, const char *name);
void task_add_int(Task *task, const char *name, gint64 value);
void task_add_text(Task *task, const char *name, const char *text);

/* campaign-thread.c */

/* Has an edit, whose result is still empty, rolled back when its work is done. */
void task_skip_revision(Task *task);

/* Takes over `path`. */
CampaignThread *campaign_thread_new(CampaignService *service, const char *id, char *path);
void campaign_thread_free(CampaignThread *thread);

/* players-view.c: in the campaign's thread. */

/* Returns the campaign as players know it, which the thread owns. It has the players' revision. No
 * change may be open. */
MwCampaign *players_view_get(CampaignThread *thread);
void players_view_drop(CampaignThread *thread);

/* Follows a change that has been kept, from the view as it was before. If players can see any of
 * it, raises their revision and returns a new delta of the view; otherwise returns NULL. */
MwDelta *players_view_follow(CampaignThread *thread, const MwDelta *delta);

/* notifications.c: in the campaign's thread. */

/* Adds the notifications of a change that has just been recorded to an edit's lines. `seen` is what
 * players see of it, or NULL. */
void notifications_announce(Task *task, const MwDelta *delta, const MwDelta *seen);

/* Work: adds those that follow `since`, or a snapshot. */
gboolean notifications_catch_up(Task *task, GError **error);
