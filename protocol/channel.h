/* Lines over a socket, on the main loop, never blocking. It knows nothing of what they say. */
#pragma once

#include "wire.h"

typedef struct Channel Channel;

typedef struct {
    /* `line` is NULL for one that was too long. */
    void (*on_line)(const char *line, gsize length, gpointer user);
    /* The last call. The owner must then free the channel. */
    void (*on_closed)(gpointer user);
    /* Optional: while it returns FALSE nothing is read, and the peer's writes back up. */
    gboolean (*wants_lines)(gpointer user);
    /* Optional: while it returns TRUE, a peer that has only finished writing stays connected. */
    gboolean (*owes_lines)(gpointer user);
    /* Optional: called when there may be room for more. */
    void (*on_written)(gpointer user);
} ChannelEvents;

/* Returns a new channel, which owns `fd`. */
Channel *channel_new(int fd, const ChannelEvents *events, gpointer user);

/* Closes it at once. Safe within its own callbacks. */
void channel_free(Channel *channel);

/* Queues a line. */
void channel_send_text(Channel *channel, const char *line, gsize length);
void channel_send_object(Channel *channel, JsonObject *message);

/* Returns how many bytes wait to be written. */
gsize channel_backlog(const Channel *channel);

/* Drops the backlog, and has on_closed called from the main loop. */
void channel_abandon(Channel *channel);
