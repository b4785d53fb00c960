/* Where a plugin's bytes go. Writing never fails: the host hears of a fault when it flushes. */
#pragma once

#include <glib.h>

G_BEGIN_DECLS

typedef struct MwSink MwSink;

void mw_sink_write(MwSink *sink, const void *bytes, gsize length);
void mw_sink_puts(MwSink *sink, const char *text);
void mw_sink_printf(MwSink *sink, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Returns the sink's own buffer, to append to until the next call on the sink. */
GString *mw_sink_buffer(MwSink *sink);

/* Returns a new sink that writes to `fd`, which it then owns, or to memory if `fd` is -1. */
MwSink *mw_sink_new(int fd);

/* Writes out what is buffered, with fsync if `durable`. Reports the first fault under `name`. */
gboolean mw_sink_flush(MwSink *sink, const char *name, gboolean durable, GError **error);

/* Returns all that was written to a memory sink as new bytes, and empties it. */
GBytes *mw_sink_steal(MwSink *sink);

void mw_sink_free(MwSink *sink);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MwSink, mw_sink_free)

G_END_DECLS
