/* The daemon as a whole, its clients, and their requests. */
#pragma once

#include "channel.h"
#include "daemon/campaigns/campaign-thread.h"
#include "daemon/kits/service.h"
#include "daemon/plugins/registry.h"
#include "listener.h"

#include <mapwright/option.h>

typedef struct MethodTable MethodTable;

typedef struct {
    const MethodTable *tables;
    Listener listener;
    Pool *pool;
    Registry *registry;
    CampaignService *service;
    KitService kits;
    /* A grant for each token, as access.list gives it; NULL until first needed. */
    JsonObject *grants;
    /* Of Client. */
    GQueue clients;
    /* The user's plugin folders. Not owned. */
    GStrv plugin_path;
    /* 0 to stay for good. */
    int idle_seconds;
    gint64 started;
    gboolean stopping;
    guint accepting, idle_timer, socket_timer;
} Server;

/* In rising order of trust. 0 is no role, so a method that names none is open to nobody. */
typedef enum {
    ROLE_SPECTATOR = 1,
    ROLE_PLAYER,
    ROLE_GM,
} Role;

typedef struct Request Request;
typedef struct Batch Batch;

/* Counts a reference for its connection, and one for each request. */
typedef struct {
    Server *server;
    /* NULL once it has left. */
    Channel *channel;
    Role role;
    /* Of Request: those not yet answered, and the length of their lines. */
    GQueue requests;
    gsize request_bytes;
    /* What `hello` said, or NULL; and what its changes go by if it gave no name. */
    char *name, *character, *alias;
    /* A guest may do nothing but give a token. */
    gboolean guest;
    /* The token that it gave, and the one campaign that this opens; or NULL. */
    char *token, *campaign;
    /* Its campaign and kit requests keep their order: while one holds the turn, later ones wait. */
    Request *turn;
    GQueue waiting;
    /* Of Subscription. */
    GQueue subscriptions;
    gboolean follows_kits;
    /* The monotonic time at which its pings so far no longer count against it. */
    gint64 pings_paid_until;
} Client;

/* In the order that the tables read best. */
typedef struct { /* NOLINT(clang-analyzer-optin.performance.Padding) */
    const char *name;
    const char *summary;
    /* The least role that may call it. */
    Role role;
    const MwOption *params;
    const MwOption *result;
    /* Must see to it that the request is answered, now or later. */
    void (*handle)(Request *request);
    /* Of a campaign method: what its task does, if anything. */
    TaskFunc work;
    /* It reaches the machine itself, so no connection with a token may call it. */
    gboolean local;
    /* Of a kit method: what it does in the store. */
    KitWork kit_work;
} Method;

/* Each list ends with an entry whose name is NULL. The second may be NULL. */
struct MethodTable {
    const Method *methods, *notifications;
};

struct Request {
    Client *client;
    const Method *method;
    /* NULL for a notification. */
    JsonNode *id;
    /* Checked against the method's table. */
    JsonObject *params;
    Batch *batch;
    gsize bytes;
    /* While a worker has it, or it waits for one. */
    Job *job;
    /* Optional: gets the job's result, instead of the client. */
    void (*after_job)(Request *request, JsonObject *result);
    /* A descriptor that the job needs, or -1. */
    int bundle;
    /* The client's, when it asked. */
    Role role;
};

/* server.c */

/* Serves on the open listener until told to stop. */
void server_run(Server *server, const char *const *plugin_folders, PoolLimits limits);

/* stop.c */

/* Makes SIGTERM and its kin stop the server. Called before there is a socket to leave behind. */
void server_catch_signals(Server *server);
void server_stop(Server *server);

/* Called whenever a client comes or goes. */
void server_restart_idle_timer(Server *server);

/* access.c */

/* Returns what a token grants, which the server owns; or NULL. */
JsonObject *access_find(Server *server, const char *token, GError **error);

/* Fails unless the client may make this request, whose parameters have been checked. */
gboolean access_admit(Request *request, GError **error);

/* Revokes the tokens of a campaign. */
gboolean access_close_campaign(Server *server, const char *campaign, GError **error);

void handle_access_create(Request *request);
void handle_access_list(Request *request);
void handle_access_revoke(Request *request);

/* connection.c */

#define MAX_OPEN_REQUESTS 256

Client *client_new(Server *server, int fd);
void client_close(Client *client);

/* client.c */

extern const char *const role_names[];

Client *client_ref(Client *client);
void client_unref(Client *client);

/* Does nothing if the client has left, and drops one that is too far behind. */
void client_send(Client *client, JsonObject *message);
void client_send_text(Client *client, const char *line, gsize length);
void client_notify(Client *client, const char *method, JsonObject *params);

/* Returns the name, which the client owns, under which its changes are logged and undone. */
const char *client_author(Client *client);

/* campaigns/subscriptions.c */

/* Sends what the client has room for. */
void client_feed(Client *client);

/* With a `reason`, the client is told. */
void client_unsubscribe_all(Client *client, const char *reason);

/* Ends a campaign's subscriptions, whose revisions mean nothing in another file. */
void subscriptions_on_file_lost(CampaignThread *thread);

/* dispatch.c */

/* `line` is NULL for one that was too long. */
void dispatch_line(Client *client, const char *line, gsize length);

/* request.c */

/* The replies of a batch are sent when its last reference goes. */
Batch *batch_new(Client *client);
void batch_unref(Batch *batch);

/* Takes over `reply`, and sends it with `batch` unless that is NULL. */
void client_reply(Client *client, Batch *batch, JsonObject *reply);

/* Each answers the request and frees it. The first takes over `result`; `plugin` may be NULL. */
void request_succeed(Request *request, JsonObject *result);
void request_succeed_with_text(Request *request, const char *result);
void request_fail(Request *request, const GError *error, const char *plugin);

/* Has a request that is waiting or running fail with `reason`. */
void request_cancel(Request *request, const GError *reason);
void client_cancel_all(Client *client, const GError *reason);

/* Keeps the client's later campaign and kit requests waiting, until this one yields or is answered.
 */
void request_hold_turn(Request *request);
void request_yield_turn(Request *request);

/* Makes the `path` parameter absolute, by `cwd`; or fails the request, and returns FALSE. */
gboolean request_settle_path(Request *request);

/* tables.c, and the methods.c of each folder */

/* Ends with an entry whose methods are NULL. */
extern const MethodTable method_tables[];

extern const Method methods[], campaign_methods[], play_methods[], draw_methods[], kit_methods[];
extern const Method notifications[], campaign_notifications[], kit_notifications[];

/* discover.c, hello.c and handlers.c */

/* Adds its `dataDir` and `pluginPath`. */
void server_describe_folders(const Server *server, JsonObject *result);

void handle_discover(Request *request);
void handle_hello(Request *request);
void handle_status(Request *request);
void handle_stop(Request *request);
void handle_cancel(Request *request);
void handle_plugins_list(Request *request);
void handle_plugins_load(Request *request);
void handle_plugins_unload(Request *request);
void handle_in_worker(Request *request);
