#include "daemon/plugins/folders.h"
#include "daemon/rpc/server.h"
#include "daemon/system/log.h"
#include "daemon/worker/worker.h"
#include "paths.h"

#include <mapwright/client.h>

#include <fcntl.h>
#include <locale.h>
#include <stdio.h>
#include <unistd.h>

#define EXIT_USAGE 2
#define MAX_SECONDS 1000000

typedef struct {
    PoolLimits limits;
    int idle_seconds, history;
    gboolean detach;
    gboolean version;
} Settings;

static gboolean
check_range(const char *flag, int value, int min, int max, GError **error)
{
    return (value >= min && value <= max) ||
           mw_fail(error, MW_ERROR_INVALID_PARAMS, "%s is %d; expected %d to %d", flag, value, min,
                   max);
}

static gboolean
parse_arguments(Settings *settings, int argc, char **argv, GError **error)
{
    const GOptionEntry entries[] = {
        {"workers", 0, 0, G_OPTION_ARG_INT, &settings->limits.workers,
         "Jobs that may run at once (default: the cores plus 2)", "N"},
        {"job-seconds", 0, 0, G_OPTION_ARG_INT, &settings->limits.seconds,
         "The time limit of a job (default: 120)", "N"},
        {"job-megabytes", 0, 0, G_OPTION_ARG_INT, &settings->limits.megabytes,
         "The memory limit of a worker (default: 2048)", "N"},
        {"history", 0, 0, G_OPTION_ARG_INT, &settings->history,
         "The changes that a campaign keeps for undo and resuming (default: 100000)", "N"},
        {"idle-exit", 0, 0, G_OPTION_ARG_INT, &settings->idle_seconds,
         "Exit after this long without a client (default: never)", "SECONDS"},
        {"detach", 0, 0, G_OPTION_ARG_NONE, &settings->detach,
         "Once listening, log to SOCKET.log; leave quietly if a daemon is running", NULL},
        {"version", 0, 0, G_OPTION_ARG_NONE, &settings->version, "Print the version", NULL},
        G_OPTION_ENTRY_NULL,
    };
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);

    g_option_context_set_summary(context, "The Mapwright daemon. It listens on MAPWRIGHT_SOCKET.");
    g_option_context_add_main_entries(context, entries, NULL);
    if (!g_option_context_parse(context, &argc, &argv, error))
        return FALSE;
    if (argc > 1)
        return mw_fail(error, MW_ERROR_INVALID_PARAMS, "unexpected argument \"%s\"", argv[1]);
    return check_range("--workers", settings->limits.workers, 1, 1024, error) &&
           check_range("--job-seconds", settings->limits.seconds, 1, MAX_SECONDS, error) &&
           check_range("--job-megabytes", settings->limits.megabytes, 64, 1 << 20, error) &&
           check_range("--history", settings->history, 1, G_MAXINT, error) &&
           check_range("--idle-exit", settings->idle_seconds, 0, MAX_SECONDS, error);
}

/* Letting go of standard error is what tells the client that started us that we listen. */
static void
detach(const char *socket_path)
{
    g_autofree char *path = g_strconcat(socket_path, ".log", NULL);
    int fd = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_APPEND | O_NOFOLLOW | O_CLOEXEC, 0600);

    if (fd < 0) {
        dup2(STDOUT_FILENO, STDERR_FILENO);
        return;
    }
    dup2(fd, STDOUT_FILENO);
    dup2(fd, STDERR_FILENO);
    close(fd);
}

/* Workers change to each job's folder, where a relative path would mean another place. */
static void
pin_data_folder(void)
{
    g_autofree char *folder = mw_data_folder("");
    g_autofree char *absolute = g_canonicalize_filename(folder, NULL);

    g_setenv("MAPWRIGHT_DATA_DIR", absolute, TRUE);
}

static int
serve(const Settings *settings)
{
    g_autofree char *path = mw_socket_path();
    g_auto(GStrv) own_folders = mw_plugin_folders();
    g_auto(GStrv) folders = folders_choose(own_folders);
    g_autofree char *campaigns = mw_data_folder("campaigns");
    g_autoptr(GError) error = NULL;
    Server server = {.idle_seconds = settings->idle_seconds, .plugin_path = own_folders};
    int status = EXIT_SUCCESS;

    server_catch_signals(&server);
    if (campaign_directory_is_claimed(campaigns))
        listener_wait_for_owner(path);
    if (listener_open(&server.listener, path, &error)) {
        server.service = campaign_service_new(g_steal_pointer(&campaigns), settings->history);
        if (settings->detach)
            detach(path);
        /* So as to keep no folder of the user's busy. */
        if (chdir("/") < 0)
            log_line(LOG_WARNING, "cannot change to the root folder");
        log_line(LOG_INFO, "version " MW_VERSION " is listening on %s", server.listener.path);
        server_run(&server, (const char *const *)folders, settings->limits);
        log_line(LOG_INFO, "stopped");
    } else if (!settings->detach || error->code != MW_ERROR_UNAVAILABLE) {
        log_line(LOG_ERR, "%s", error->message);
        status = EXIT_FAILURE;
    }
    g_free(server.listener.path);
    return status;
}

int
main(int argc, char **argv)
{
    Settings settings = {.limits = {(int)g_get_num_processors() + 2, 120, 2048}, .history = 100000};
    g_autoptr(GError) error = NULL;

    if (argc == 3 && g_str_equal(argv[1], WORKER_FLAG))
        return worker_main((int)g_ascii_strtoll(argv[2], NULL, 10));
    /* Characters alone: numbers and messages are the same for every user. */
    setlocale(LC_CTYPE, "");
    /* Watching a folder needs none of the desktop's file system modules. */
    g_setenv("GIO_USE_VFS", "local", TRUE);
    pin_data_folder();
    if (!parse_arguments(&settings, argc, argv, &error)) {
        log_line(LOG_ERR, "%s", error->message);
        return EXIT_USAGE;
    }
    if (!settings.version)
        return serve(&settings);
    puts("mapwrightd " MW_VERSION);
    return EXIT_SUCCESS;
}
