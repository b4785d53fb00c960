#include "cleanup.h"
#include "operations.h"
#include "wire.h"
#include "worker.h"

#include <errno.h>
#include <fcntl.h>
#include <malloc.h>
#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>

/* Several plugins may be running, and the daemon knows of one. An id needs no escapes. */
static void
name_dying_plugin(void)
{
    static const char before[] = "{\"method\":\"plugin\",\"params\":{\"id\":\"";
    static const char after[] = "\"}}\n";
    const char *id = mw_plugin_of_thread();
    struct iovec parts[] = {{(char *)before, strlen(before)},
                            {(char *)id, id ? strlen(id) : 0},
                            {(char *)after, strlen(after)}};

    if (id)
        sendmsg(WORKER_SOCKET_FD, &(struct msghdr){.msg_iov = parts, .msg_iovlen = 3},
                MSG_NOSIGNAL);
}

/* When an allocation fails GLib logs a fatal error, and careless code uses the NULL it got. Either
 * way errno still says why. */
static void
on_fatal_signal(int number)
{
    gboolean is_out_of_memory = errno == ENOMEM;

    name_dying_plugin();
    if (is_out_of_memory)
        _exit(WORKER_EXIT_OUT_OF_MEMORY);
    raise(number);
}

static GLogWriterOutput
on_log(GLogLevelFlags level, const GLogField *fields, gsize count, gpointer user)
{
    if ((level & G_LOG_LEVEL_ERROR) && errno == ENOMEM) {
        name_dying_plugin();
        _exit(WORKER_EXIT_OUT_OF_MEMORY);
    }
    return g_log_writer_default(level, fields, count, user);
}

static void
confine(int megabytes G_GNUC_UNUSED)
{
    static const int fatal[] = {SIGABRT, SIGTRAP, SIGSEGV, SIGBUS, SIGFPE, SIGILL};
    const struct sigaction action = {.sa_handler = on_fatal_signal,
                                     .sa_flags = (int)(SA_RESETHAND | SA_NODEFER)};

    prctl(PR_SET_NAME, "mapwright-work");
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    /* So that the table's small requests do not wait for a core behind big jobs. */
    setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + 10);
    /* A signal to the whole group is for the daemon, which then ends its workers in good order. */
    signal(SIGINT, SIG_IGN);
    signal(SIGTERM, SIG_IGN);
    signal(SIGHUP, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    fcntl(WORKER_SOCKET_FD, F_SETFD, FD_CLOEXEC);
    g_log_set_writer_func(on_log, NULL, NULL);
    for (guint i = 0; i < G_N_ELEMENTS(fatal); i++)
        sigaction(fatal[i], &action, NULL);
        /* The sanitizer maps terabytes for itself. */
#ifndef MW_SANITIZED
    struct rlimit limit;

    getrlimit(RLIMIT_DATA, &limit);
    limit.rlim_cur = MIN(limit.rlim_cur, (rlim_t)megabytes << 20);
    setrlimit(RLIMIT_DATA, &limit);
#endif
}

static void
notify(const char *event, JsonObject *details, gpointer user G_GNUC_UNUSED)
{
    g_autoptr(JsonObject) message = mw_message_request(NULL, event, details);

    mw_message_send(WORKER_SOCKET_FD, message, NULL);
}

/* Returns the job's maps, so that the client need not wait while hundreds of them are freed. */
static GPtrArray *
run_job(const MwHost *host, JsonObject *job, gboolean *share_nothing)
{
    const char *method = mw_json_peek_string(job, "method");
    JsonObject *params = mw_json_peek_object(job, "params");
    g_autoptr(JsonObject) result = json_object_new();
    g_autoptr(JsonObject) reply = NULL;
    g_autoptr(GError) error = NULL;
    MwRequestContext *context = mw_context_new(host);

    errno = 0;
    mw_context_enter(context, NULL);
    if (operation_run(context, method, params, result, &error))
        reply = mw_message_result(NULL, result);
    else
        reply = mw_message_error(NULL, error, context->blamed);

    GPtrArray *maps = g_ptr_array_ref(context->maps);

    *share_nothing = !context->maps_may_share;
    /* Before the reply, so that a failed job's files are gone when the client looks. */
    mw_context_free(context);
    g_clear_error(&error);
    if (!mw_message_send(WORKER_SOCKET_FD, reply, &error)) {
        g_autoptr(JsonObject) excuse = mw_message_error(NULL, error, NULL);

        mw_message_send(WORKER_SOCKET_FD, excuse, NULL);
    }
    return maps;
}

int
worker_main(int megabytes)
{
    MwLines lines = {0};
    Cleanup cleanup = {megabytes};

    confine(megabytes);
    /* Maps are many small blocks, and sweeping glibc's fast bins costs more than they save. */
    mallopt(M_MXFAST, 0);

    g_autoptr(JsonObject) setup = mw_message_receive(WORKER_SOCKET_FD, &lines, NULL);
    const MwHost host = {mw_json_peek_array(mw_json_peek_object(setup, "params"), "plugins"),
                         notify, NULL, ((gsize)megabytes << 20) / 16};

    for (JsonObject *job; (job = mw_message_receive(WORKER_SOCKET_FD, &lines, NULL));) {
        gboolean share_nothing;
        GPtrArray *maps = run_job(&host, job, &share_nothing);
        gboolean has_left_folder = chdir("/") == 0;

        json_object_unref(job);
        cleanup_after_job(&cleanup, maps, share_nothing);
        if (!has_left_folder)
            break;
    }
    mw_lines_clear(&lines);
    return EXIT_SUCCESS;
}
