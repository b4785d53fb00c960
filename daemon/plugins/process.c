#include "process.h"
#include "channel.h"
#include "daemon/worker/worker.h"

#include <fcntl.h>
#include <gio/gio.h>
#include <stdio.h>
#include <sys/socket.h>
#include <unistd.h>

struct Process {
    GSubprocess *child;
    int id;
    /* NULL once closed. */
    Channel *channel;
    /* The channel's descriptor. */
    int fd;
    gboolean exited;
    const ProcessEvents *events;
    gpointer user;
};

/* Only when both have happened has every message been seen. */
static void
finish_if_over(Process *process)
{
    GSubprocess *child = process->child;

    if (process->channel || !process->exited)
        return;
    if (g_subprocess_get_if_signaled(child))
        process->events->on_exit(g_subprocess_get_term_sig(child), 0, process->user);
    else
        process->events->on_exit(0, g_subprocess_get_exit_status(child), process->user);
    g_object_unref(child);
    g_free(process);
}

static void
on_line(const char *line, gsize length, gpointer user)
{
    Process *process = user;
    g_autoptr(JsonNode) message = line ? mw_json_parse(line, length, NULL) : NULL;

    if (message && JSON_NODE_HOLDS_OBJECT(message))
        process->events->on_message(json_node_get_object(message), process->user);
    else
        process_kill(process);
}

static void
on_closed(gpointer user)
{
    Process *process = user;

    g_clear_pointer(&process->channel, channel_free);
    process_kill(process);
    finish_if_over(process);
}

static void
on_reaped(GObject *child, GAsyncResult *result, gpointer user)
{
    Process *process = user;

    g_subprocess_wait_finish(G_SUBPROCESS(child), result, NULL);
    process->exited = TRUE;
    /* A child of the plugin's may still hold the other end. */
    if (process->channel)
        shutdown(process->fd, SHUT_RDWR);
    finish_if_over(process);
}

static GSubprocess *
spawn(PluginSet *set, int megabytes, int socket, GError **error)
{
    g_autoptr(GSubprocessLauncher) launcher = g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_NONE);
    g_autofree char *limit = g_strdup_printf("%d", megabytes);

    /* Before GLib 2.76, its own allocator keeps from later jobs what one has freed. */
    g_subprocess_launcher_setenv(launcher, "G_SLICE", "always-malloc", TRUE);
    g_subprocess_launcher_take_fd(launcher, socket, WORKER_SOCKET_FD);
    for (guint i = 0; i < set->files->len; i++) {
        int fd = fcntl(((PluginFile *)set->files->pdata[i])->fd, F_DUPFD_CLOEXEC, 0);

        if (fd < 0) {
            mw_error_set_errno(error, "a plugin file");
            return NULL;
        }
        g_subprocess_launcher_take_fd(launcher, fd, WORKER_FIRST_MODULE_FD + (int)i);
    }
    /* This very program, even if an upgrade has since replaced its file. */
    return g_subprocess_launcher_spawn(launcher, error, "/proc/self/exe", WORKER_FLAG, limit, NULL);
}

Process *
process_start(PluginSet *set, int megabytes, const ProcessEvents *events, gpointer user,
              GError **error)
{
    static const ChannelEvents channel_events = {.on_line = on_line, .on_closed = on_closed};
    int ends[2];

    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) < 0) {
        mw_error_set_errno(error, "a socket pair");
        return NULL;
    }

    GSubprocess *child = spawn(set, megabytes, ends[1], error);

    if (!child) {
        close(ends[0]);
        return NULL;
    }

    Process *process = g_new0(Process, 1);
    g_autoptr(JsonObject) setup = json_object_new();
    const char *id = g_subprocess_get_identifier(child);

    process->child = child;
    process->id = id ? (int)g_ascii_strtoll(id, NULL, 10) : 0;
    process->fd = ends[0];
    process->channel = channel_new(ends[0], &channel_events, process);
    process->events = events;
    process->user = user;
    g_subprocess_wait_async(child, NULL, on_reaped, process);
    json_object_set_array_member(setup, "plugins", json_array_ref(set->plugins));
    process_send(process, "setup", setup);
    return process;
}

void
process_send(Process *process, const char *method, JsonObject *params)
{
    g_autoptr(JsonObject) message = mw_message_request(NULL, method, params);

    if (process->channel)
        channel_send_object(process->channel, message);
}

void
process_kill(Process *process)
{
    g_subprocess_force_exit(process->child);
}

int
process_id(const Process *process)
{
    return process->id;
}

gsize
process_held_bytes(const Process *process)
{
    g_autofree char *path = g_strdup_printf("/proc/%d/statm", process->id);
    g_autofree char *text = NULL;
    gsize resident = 0;
    gsize shared = 0;

    if (!g_file_get_contents(path, &text, NULL, NULL) ||
        sscanf(text, "%*u %zu %zu", &resident, &shared) != 2)
        return 0;
    return (resident - shared) * (gsize)sysconf(_SC_PAGESIZE);
}
