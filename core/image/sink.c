#include <mapwright/error.h>
#include <mapwright/sink.h>

#include <errno.h>
#include <string.h>
#include <unistd.h>

#define DRAIN_BYTES (128 << 10)

struct MwSink {
    int fd;
    /* The errno of the first write that failed. */
    int fault;
    GString *buffer;
};

MwSink *
mw_sink_new(int fd)
{
    MwSink *sink = g_new0(MwSink, 1);

    sink->fd = fd;
    sink->buffer = g_string_new(NULL);
    return sink;
}

void
mw_sink_free(MwSink *sink)
{
    if (sink->fd >= 0)
        close(sink->fd);
    g_string_free(sink->buffer, TRUE);
    g_free(sink);
}

static void
write_all(MwSink *sink, const char *bytes, gsize length)
{
    for (gsize done = 0; done < length && !sink->fault;) {
        gssize written = write(sink->fd, bytes + done, length - done);

        if (written >= 0)
            done += written;
        else if (errno != EINTR)
            sink->fault = errno;
    }
}

static void
drain(MwSink *sink)
{
    write_all(sink, sink->buffer->str, sink->buffer->len);
    g_string_truncate(sink->buffer, 0);
}

GString *
mw_sink_buffer(MwSink *sink)
{
    if (sink->fd >= 0 && sink->buffer->len >= DRAIN_BYTES)
        drain(sink);
    return sink->buffer;
}

void
mw_sink_write(MwSink *sink, const void *bytes, gsize length)
{
    if (sink->fd < 0 || length < DRAIN_BYTES) {
        g_string_append_len(mw_sink_buffer(sink), bytes, (gssize)length);
        return;
    }
    drain(sink);
    write_all(sink, bytes, length);
}

void
mw_sink_puts(MwSink *sink, const char *text)
{
    mw_sink_write(sink, text, strlen(text));
}

void
mw_sink_printf(MwSink *sink, const char *format, ...)
{
    va_list args;

    va_start(args, format);
    g_string_append_vprintf(mw_sink_buffer(sink), format, args);
    va_end(args);
}

gboolean
mw_sink_flush(MwSink *sink, const char *name, gboolean durable, GError **error)
{
    if (sink->fd < 0)
        return TRUE;
    drain(sink);
    if (!sink->fault && durable && fsync(sink->fd) < 0)
        sink->fault = errno;
    errno = sink->fault;
    return !sink->fault || mw_fail_errno(error, name);
}

GBytes *
mw_sink_steal(MwSink *sink)
{
    GBytes *bytes = g_string_free_to_bytes(sink->buffer);

    sink->buffer = g_string_new(NULL);
    return bytes;
}
