/* Gets a client the daemon that it expects: starts one, or makes sure of the one that is there. */
#include "paths.h"
#include "wire.h"

#include <mapwright/client.h>

#include <string.h>
#include <unistd.h>

#define IDLE_SECONDS "300"
#define START_PATIENCE (10 * G_TIME_SPAN_SECOND)
/* Commands that start together are each other's reason to find an older daemon busy. */
#define BUSY_PATIENCE G_TIME_SPAN_SECOND
#define RETRY_TIME (20 * G_TIME_SPAN_MILLISECOND)

static void
leave_session(gpointer unused G_GNUC_UNUSED)
{
    setsid();
}

/* Returns once the daemon listens or has given up, with what it said as a new string; or NULL. */
static char *
start_daemon(const char *path, const char *program, GError **error)
{
    const char *argv[] = {program, "--detach", "--idle-exit", IDLE_SECONDS, NULL};
    g_auto(GStrv) environment = g_environ_setenv(g_get_environ(), "MAPWRIGHT_SOCKET", path, TRUE);
    g_autoptr(GError) cause = NULL;
    MwLines said = {0};
    int fd;

    if (!g_spawn_async_with_pipes(NULL, (char **)argv, environment,
                                  G_SPAWN_SEARCH_PATH | G_SPAWN_STDOUT_TO_DEV_NULL, leave_session,
                                  NULL, NULL, NULL, NULL, &fd, &cause))
        return mw_fail_null(error, MW_ERROR_FAILED, "cannot start the daemon: %s", cause->message);
    while (!said.ended)
        mw_lines_fill(&said, fd);
    close(fd);

    char *text = g_strchomp(g_strndup(said.bytes, said.length));

    mw_lines_clear(&said);
    return text;
}

static MwClient *
reach_daemon(const char *path, const char *program, GError **error)
{
    g_autofree char *complaint = NULL;
    gint64 deadline = g_get_monotonic_time() + START_PATIENCE;

    /* A daemon that meets another, starting or stopping, leaves without a word. */
    for (guint tries = 0;; tries++) {
        g_autoptr(GError) cause = NULL;
        MwClient *client = mw_client_connect(path, &cause);

        if (client)
            return client;
        if (complaint && *complaint)
            return mw_fail_null(error, MW_ERROR_UNAVAILABLE, "cannot start the daemon: %s",
                                complaint);
        if (cause->code != MW_ERROR_UNAVAILABLE || g_get_monotonic_time() > deadline) {
            g_propagate_error(error, g_steal_pointer(&cause));
            return NULL;
        }
        if (tries > 0)
            g_usleep(RETRY_TIME);
        g_free(complaint);
        if (!(complaint = start_daemon(path, program, error)))
            return NULL;
    }
}

/* Returns a new spelling of folders between colons that is the same for the same folders. */
static char *
resolve_folders(const char *list)
{
    g_auto(GStrv) folders = g_strsplit(list, G_SEARCHPATH_SEPARATOR_S, -1);

    for (char **folder = folders; *folder; folder++) {
        g_autofree char *real = mw_real_path(*folder);

        g_free(*folder);
        *folder = g_utf8_make_valid(real, -1);
    }
    return g_strjoinv(G_SEARCHPATH_SEPARATOR_S, folders);
}

/* `theirs` is NULL if the daemon is too old to tell. */
static gboolean
check_setting(const char *socket_path, const char *variable, const char *theirs, const char *ours,
              GError **error)
{
    if (!theirs || g_str_equal(theirs, ours))
        return TRUE;

    g_autofree char *their_folders = resolve_folders(theirs);
    g_autofree char *our_folders = resolve_folders(ours);

    return g_str_equal(their_folders, our_folders) ||
           mw_fail(error, MW_ERROR_CONFLICT,
                   "the daemon on %s has %s as its %s, and this command has %s; stop the daemon "
                   "with \"mapwright stop\", or set MAPWRIGHT_SOCKET to run a second one",
                   socket_path, their_folders, variable, our_folders);
}

static gboolean
check_folders(const char *socket_path, JsonObject *greeting, GError **error)
{
    g_autofree char *data = mw_data_folder("");
    g_auto(GStrv) folders = mw_plugin_folders();
    g_autofree char *plugins = g_strjoinv(G_SEARCHPATH_SEPARATOR_S, folders);

    return check_setting(socket_path, "MAPWRIGHT_DATA_DIR",
                         mw_json_peek_string(greeting, "dataDir"), data, error) &&
           check_setting(socket_path, "MAPWRIGHT_PLUGIN_PATH",
                         mw_json_peek_string(greeting, "pluginPath"), plugins, error);
}

/* Returns whether it has stopped, which it does only if this is its one client. */
static gboolean
stop_if_idle(MwClient *client)
{
    g_autoptr(JsonObject) status = mw_client_call(client, "daemon.status", NULL, NULL);
    g_autoptr(JsonObject) stopped = mw_json_peek_int(status, "clients", 0) == 1
                                        ? mw_client_call(client, "daemon.stop", NULL, NULL)
                                        : NULL;

    /* The connection ends once the socket is free for another daemon. */
    if (stopped)
        mw_client_listen(client);
    return stopped != NULL;
}

MwClient *
mw_client_connect_or_start(const char *socket_path, const char *program, GError **error)
{
    g_autofree char *path = socket_path ? g_strdup(socket_path) : mw_socket_path();
    gint64 deadline = g_get_monotonic_time() + BUSY_PATIENCE;

    for (gboolean replaced = FALSE;;) {
        g_autoptr(MwClient) client = reach_daemon(path, program, error);

        if (!client || !check_folders(path, mw_client_greeting(client), error))
            return NULL;

        const char *version = mw_json_peek_string(mw_client_greeting(client), "version");

        if (!version || strverscmp(version, MW_VERSION) >= 0)
            return g_steal_pointer(&client);
        if (replaced || g_get_monotonic_time() > deadline)
            return mw_fail_null(
                error, MW_ERROR_CONFLICT,
                "the daemon on %s is version %s, and this command is version " MW_VERSION "; %s",
                path, version,
                replaced ? "it was stopped, and that version was started again"
                         : "it has other clients, so close them or run \"mapwright stop\"");
        replaced = stop_if_idle(client);
        g_clear_pointer(&client, mw_client_free);
        if (!replaced)
            g_usleep(g_random_int_range(0, 4 * RETRY_TIME));
    }
}
