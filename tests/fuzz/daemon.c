/* The daemon's own side, in this process, with no plugins. With MAPWRIGHT_FUZZ=protocol an input is
 * lines from a connection with a GM's token, which can name no file. With MAPWRIGHT_FUZZ=backup it
 * is a file to import and read. MAPWRIGHT_DATA_DIR must name a scratch folder. */
#include "daemon/rpc/server.h"
#include "daemon/worker/worker.h"
#include "fuzz.h"

#include <glib/gstdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>

static Server server;
static Client *owner;
static char *token;

/* What the daemon has last said. */
static JsonObject *heard;

static void
on_line(const char *line, gsize length, gpointer user G_GNUC_UNUSED)
{
    g_autofree char *wrapped = g_strdup_printf("{\"all\":%.*s}", (int)length, line);

    g_clear_pointer(&heard, json_object_unref);
    heard = mw_json_parse_own(wrapped, strlen(wrapped), NULL);
    g_assert_nonnull(heard);
}

static void
on_closed(gpointer peer)
{
    g_clear_pointer((Channel **)peer, channel_free);
}

/* `*peer` gets the other end, which is freed when this one closes. */
static Client *
connect_client(Channel **peer)
{
    static const ChannelEvents events = {on_line, on_closed};
    int ends[2];

    g_assert_cmpint(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends), ==, 0);
    *peer = channel_new(ends[0], &events, peer);
    g_queue_push_tail(&server.clients, client_new(&server, ends[1]));
    return g_queue_peek_tail(&server.clients);
}

static void
settle(const Client *client)
{
    while (client->requests.length || server.service->open_tasks)
        g_main_context_iteration(NULL, TRUE);
    while (g_main_context_iteration(NULL, FALSE))
        continue;
}

/* Returns the result, which lasts until the daemon speaks again; or NULL. */
static JsonObject *call(Client *client, const char *method, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

static JsonObject *
call(Client *client, const char *method, const char *format, ...)
{
    va_list args;

    va_start(args, format);
    g_autofree char *params = g_strdup_vprintf(format, args);
    va_end(args);

    g_autofree char *line =
        g_strdup_printf("{'jsonrpc':'2.0','id':0,'method':'%s','params':{%s}}", method, params);

    dispatch_line(client, g_strdelimit(line, "'", '"'), strlen(line));
    settle(client);
    return mw_json_peek_object(mw_json_peek_object(heard, "all"), "result");
}

int
LLVMFuzzerInitialize(int *argc, char ***argv)
{
    static Channel *peer;
    const char *const folders[] = {g_getenv("MAPWRIGHT_DATA_DIR"), NULL};

    if (*argc == 3 && g_str_equal((*argv)[1], WORKER_FLAG))
        _Exit(worker_main(2048));
    g_assert_nonnull(folders[0]);
    signal(SIGPIPE, SIG_IGN);

    /* A process that crashed may have left anything. */
    g_autofree char *own = g_mkdtemp(g_build_filename(folders[0], "XXXXXX", NULL));

    server.service = campaign_service_new(g_strdup(own), 100);
    server.service->on_file_lost = subscriptions_on_file_lost;
    server.tables = method_tables;
    server.pool = pool_new((PoolLimits){1, 10, 2048});
    server.registry = registry_new(folders, server.pool, 2048);
    owner = connect_client(&peer);
    return 0;
}

static void
remove_campaigns(void)
{
    g_autoptr(JsonArray) all =
        json_array_ref(mw_json_peek_array(call(owner, "campaign.list", " "), "campaigns"));

    for (guint i = 0; i < json_array_get_length(all); i++)
        call(owner, "campaign.delete", "'campaign':'%s'",
             mw_json_peek_string(json_array_get_object_element(all, i), "campaign"));

    g_autoptr(GDir) files = g_dir_open(server.service->folder, 0, NULL);

    for (const char *name; (name = g_dir_read_name(files));) {
        g_autofree char *path = g_build_filename(server.service->folder, name, NULL);

        g_remove(path);
    }
}

static void
speak(const char *data, gsize size)
{
    static Channel *peer;
    Client *client = client_ref(connect_client(&peer));

    if (!token || !access_find(&server, token, NULL))
        mw_set_string(&token,
                      mw_json_peek_string(call(owner, "access.create", "'role':'gm'"), "token"));
    g_assert_nonnull(call(client, "hello", "'token':'%s'", token));
    call(owner, "campaign.create", "'name':'Test'");
    for (const char *end = data + size, *next; data < end && client->channel; data = next + 1) {
        next = memchr(data, '\n', end - data);
        next = next ? next : end;
        dispatch_line(client, data, next - data);
    }
    settle(client);
    if (client->channel)
        client_close(client);
    client_unref(client);
    while (peer)
        g_main_context_iteration(NULL, TRUE);
}

static void
restore(const char *data, gsize size)
{
    g_autofree char *path = g_build_filename(server.service->folder, "input.backup", NULL);

    g_file_set_contents_full(path, data, (gssize)size, G_FILE_SET_CONTENTS_NONE, 0600, NULL);

    g_autofree char *id = g_strdup(
        mw_json_peek_string(call(owner, "campaign.import", "'path':'%s'", path), "campaign"));
    JsonObject *campaign = id ? call(owner, "campaign.get", "'campaign':'%s'", id) : NULL;
    g_autoptr(JsonArray) nodes =
        campaign ? json_array_ref(mw_json_peek_array(campaign, "nodes")) : NULL;

    for (guint i = 0; i < mw_json_length(nodes); i++)
        for (int players = FALSE; players <= TRUE; players++)
            call(owner, "node.get", "'campaign':'%s','node':'%s','view':'%s'", id,
                 mw_json_peek_string(json_array_get_object_element(nodes, i), "id"),
                 players ? "players" : "gm");
    if (!nodes)
        return;
    call(owner, "party.exits", "'campaign':'%s'", id);
    call(owner, "campaign.history", "'campaign':'%s'", id);
    call(owner, "campaign.undo", "'campaign':'%s','revision':2,'force':true", id);
}

int
LLVMFuzzerTestOneInput(const guint8 *data, size_t size)
{
    (g_strcmp0(g_getenv("MAPWRIGHT_FUZZ"), "backup") == 0 ? restore : speak)((const char *)data,
                                                                             size);
    remove_campaigns();
    return 0;
}
