#include "channel.h"

#include <errno.h>
#include <glib-unix.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

/* Then the other channels get their turn. */
#define LINES_PER_TURN 32

struct Channel {
    GSource source;
    int fd;
    gpointer tag;
    GIOCondition watched;
    const ChannelEvents *events;
    gpointer user;
    MwLines input;
    GString *output;
    gsize sent;
    /* The socket took no more, or will never again. */
    gboolean full, broken;
    gboolean abandoned;
};

gsize
channel_backlog(const Channel *channel)
{
    return channel->output->len - channel->sent;
}

static gboolean
wants_lines(const Channel *channel)
{
    return !channel->abandoned &&
           (!channel->events->wants_lines || channel->events->wants_lines(channel->user));
}

static gboolean
has_line(Channel *channel)
{
    return mw_lines_peek(&channel->input) != MW_LINE_NONE;
}

static gboolean
is_finished(Channel *channel)
{
    if (channel->abandoned)
        return TRUE;
    return channel->input.ended && !has_line(channel) && channel_backlog(channel) == 0 &&
           !(channel->events->owes_lines && channel->events->owes_lines(channel->user));
}

static void
flush(Channel *channel)
{
    channel->full = FALSE;
    while (channel_backlog(channel) > 0 && !channel->full && !channel->broken) {
        gssize count = send(channel->fd, channel->output->str + channel->sent,
                            channel_backlog(channel), MSG_NOSIGNAL);

        if (count >= 0)
            channel->sent += count;
        else if (errno == EAGAIN)
            channel->full = TRUE;
        else if (errno != EINTR)
            channel->broken = TRUE;
    }
    if (channel->broken)
        channel->sent = channel->output->len;
    /* A new string also gives back the room that a large reply took. */
    if (channel->sent > 0 && channel->sent >= channel_backlog(channel)) {
        GString *rest = g_string_new_len(channel->output->str + channel->sent,
                                         (gssize)channel_backlog(channel));

        g_string_free(channel->output, TRUE);
        channel->output = rest;
        channel->sent = 0;
    }
}

static gboolean
prepare(GSource *source, int *timeout)
{
    Channel *channel = (Channel *)source;
    gboolean hungry = wants_lines(channel);
    GIOCondition watched =
        (hungry && !channel->input.ended ? G_IO_IN : 0) | (channel->full ? G_IO_OUT : 0);

    if (watched != channel->watched)
        g_source_modify_unix_fd(source, channel->tag, watched | G_IO_HUP | G_IO_ERR);
    channel->watched = watched;
    *timeout = -1;
    return (hungry && has_line(channel)) || (channel_backlog(channel) > 0 && !channel->full) ||
           is_finished(channel);
}

static gboolean
dispatch(GSource *source, GSourceFunc callback G_GNUC_UNUSED, gpointer data G_GNUC_UNUSED)
{
    Channel *channel = (Channel *)source;
    gboolean gone = (g_source_query_unix_fd(source, channel->tag) & (G_IO_HUP | G_IO_ERR)) != 0;

    if (wants_lines(channel) && !has_line(channel) && !channel->input.ended)
        mw_lines_fill(&channel->input, channel->fd);
    for (int i = 0; i < LINES_PER_TURN && wants_lines(channel) && has_line(channel); i++) {
        const char *line = NULL;
        gsize length = 0;

        mw_lines_take(&channel->input, &line, &length);
        channel->events->on_line(line, length, channel->user);
        if (g_source_is_destroyed(source))
            return G_SOURCE_REMOVE;
    }
    flush(channel);
    if (channel->events->on_written && !channel->broken)
        channel->events->on_written(channel->user);

    /* What a peer wrote before it left still counts, unless it would have had to wait. */
    gboolean drained = !wants_lines(channel) || (channel->input.ended && !has_line(channel));

    if (!is_finished(channel) && !(gone && drained))
        return G_SOURCE_CONTINUE;
    channel->events->on_closed(channel->user);
    return G_SOURCE_REMOVE;
}

static void
finalize(GSource *source)
{
    Channel *channel = (Channel *)source;

    close(channel->fd);
    mw_lines_clear(&channel->input);
    g_string_free(channel->output, TRUE);
}

Channel *
channel_new(int fd, const ChannelEvents *events, gpointer user)
{
    static GSourceFuncs functions = {
        .prepare = prepare, .dispatch = dispatch, .finalize = finalize};
    Channel *channel = (Channel *)g_source_new(&functions, sizeof *channel);

    g_unix_set_fd_nonblocking(fd, TRUE, NULL);
    channel->fd = fd;
    channel->events = events;
    channel->user = user;
    channel->output = g_string_new(NULL);
    channel->tag = g_source_add_unix_fd(&channel->source, fd, G_IO_HUP | G_IO_ERR);
    g_source_attach(&channel->source, NULL);
    return channel;
}

void
channel_free(Channel *channel)
{
    g_source_destroy(&channel->source);
    g_source_unref(&channel->source);
}

void
channel_send_text(Channel *channel, const char *line, gsize length)
{
    if (!channel->broken)
        g_string_append_c(g_string_append_len(channel->output, line, (gssize)length), '\n');
}

void
channel_send_object(Channel *channel, JsonObject *message)
{
    g_autofree char *line = mw_json_object_text(message);

    channel_send_text(channel, line, strlen(line));
}

void
channel_abandon(Channel *channel)
{
    channel->abandoned = channel->broken = TRUE;
    flush(channel);
}
