/* The main loop's side of the campaign methods. */
#pragma once

#include "daemon/rpc/server.h"
#include "work.h"

/* requests.c */

/* Returns a new task for the method's work on the request's campaign; or fails the request, and
 * returns NULL. Unless its `done` is replaced, that is task_answer(). */
Task *request_task(Request *request, TaskKind kind);

/* Starts such a task, with a `done` unless that is NULL. */
void request_start_task(Request *request, TaskKind kind, void (*done)(Task *task));

/* Calls `done` once the changes that came before the request have been made. */
void request_await_changes(Request *request, void (*done)(Task *task));

/* Tells the subscribers of the task's change, if it made one, and answers its request. */
void task_answer(Task *task);

void handle_read(Request *request);
void handle_write(Request *request);
void handle_edit(Request *request);
void handle_background(Request *request);
void handle_export(Request *request);
void handle_delete(Request *request);

/* file-transfers.c */

void handle_transfer_begin(Request *request);
void handle_transfer_piece(Request *request);
void handle_transfer_discard(Request *request);
void handle_backup_create(Request *request);
void handle_backup_restore(Request *request);

/* transfers.c: nodes between a campaign thread and a worker. */

void handle_nodes_in(Request *request);
void handle_nodes_out(Request *request);
void handle_import(Request *request);

/* A move. If it leads into a site, that is generated and the move is made again. */
void handle_trip(Request *request);

/* Surveys the place first. The maps are then inserted, or if the method has no work, only written.
 */
void handle_generate(Request *request);

/* subscriptions.c */

typedef struct {
    CampaignThread *thread;
    /* NULL once it has ended. */
    Client *client;
    Audience audience;
    /* The last revision that it has been given; -1 if it needs a snapshot. */
    gint64 revision;
    /* Of GBytes: what waits for room in the client's channel. */
    GQueue lines;
    gsize bytes;
    /* While it is behind, it is fed from the log at its own pace and passed over for new changes.
     */
    gboolean behind, fetching;
    /* Presence: its number, where it says it is, and whether it is told of the others. */
    int number;
    char *node;
    gboolean wants_presence, presence_due;
    /* Whether it is yet to be told of a change to its own hidden character. */
    gboolean character_due;
} Subscription;

/* Returns a new subscription, which lasts until subscription_end(). */
Subscription *subscription_new(Client *client, const Task *task, JsonObject *params);

/* Returns the client's subscription to the campaign, or NULL. */
Subscription *subscription_find(const Client *client, const CampaignThread *thread);

/* Sends what the client has room for. */
void subscription_feed(Subscription *subscription);

/* With a `reason`, the client is told. */
void subscription_end(Subscription *subscription, const char *reason);
void subscriptions_end_all(CampaignThread *thread, const char *reason);

void subscriptions_publish(const Task *task);

/* Returns whether the client reads fast enough to be sent more. */
gboolean client_has_room(const Client *client);

/* Tells the GMs who asked for presence, and perhaps the players, that it has changed. */
void presence_announce(CampaignThread *thread, gboolean players_too);

/* presence.c */

/* Returns a new object that lists the subscribers, as a client may know them. */
JsonObject *presence_describe(const CampaignThread *thread, const Client *reader);
void presence_send(const Subscription *subscription);

/* Returns whether all players may know whom a subscriber plays, and where it is looking. */
gboolean presence_is_public(const Subscription *subscription);

/* pings.c */

void handle_ping(Request *request);
gboolean work_ping(Task *task, GError **error);

/* subscribe.c */

void handle_subscribe(Request *request);
void handle_unsubscribe(Request *request);
void handle_presence_set(Request *request);
void handle_presence_list(Request *request);
