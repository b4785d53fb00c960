#include "wire.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#define READ_BYTES ((gsize)64 << 10)
#define MAX_LINE ((gsize)MW_MAX_LINE_MEGABYTES << 20)

static void
make_room(MwLines *lines)
{
    if (lines->start > 0) {
        memmove(lines->bytes, lines->bytes + lines->start, lines->length - lines->start);
        lines->length -= lines->start;
        lines->searched -= lines->start;
        lines->start = 0;
    }
    /* The second case gives back what one long line took. */
    if (lines->length + READ_BYTES > lines->capacity ||
        lines->capacity > 4 * (lines->length + READ_BYTES)) {
        lines->capacity = lines->length + lines->length / 2 + READ_BYTES;
        lines->bytes = g_realloc(lines->bytes, lines->capacity);
    }
}

void
mw_lines_fill(MwLines *lines, int fd)
{
    make_room(lines);

    gssize count = read(fd, lines->bytes + lines->length, READ_BYTES);

    if (count > 0)
        lines->length += count;
    else if (count == 0 || (errno != EINTR && errno != EAGAIN))
        lines->ended = TRUE;
}

/* Moves `searched` to the next newline, or to the end. Returns whether there is one. */
static gboolean
find_newline(MwLines *lines)
{
    gsize left = lines->length - lines->searched;
    const char *newline = left ? memchr(lines->bytes + lines->searched, '\n', left) : NULL;

    lines->searched = newline ? (gsize)(newline - lines->bytes) : lines->length;
    return newline != NULL;
}

MwLineState
mw_lines_peek(MwLines *lines)
{
    if (lines->skipping) {
        lines->skipping = !find_newline(lines);
        lines->searched += !lines->skipping;
        lines->start = lines->searched;
    }

    gboolean complete = find_newline(lines);

    if (lines->searched - lines->start > MAX_LINE)
        return MW_LINE_TOO_LONG;
    return complete || (lines->ended && lines->start < lines->length) ? MW_LINE_READY
                                                                      : MW_LINE_NONE;
}

MwLineState
mw_lines_take(MwLines *lines, const char **line, gsize *length)
{
    MwLineState state = mw_lines_peek(lines);

    if (state == MW_LINE_READY) {
        *line = lines->bytes + lines->start;
        *length = lines->searched - lines->start;
        lines->start = lines->searched = MIN(lines->searched + 1, lines->length);
    } else if (state == MW_LINE_TOO_LONG) {
        lines->skipping = TRUE;
    }
    return state;
}

void
mw_lines_clear(MwLines *lines)
{
    g_free(lines->bytes);
    *lines = (MwLines){0};
}
