#include "ascii.h"

#include <string.h>

#define TAB_STOP 8

/* Backticks are savanna too, so only a language's name may follow the three. */
static gboolean
is_fence(const char *at, const char *end)
{
    if (end - at < 3 || memcmp(at, "```", 3) != 0)
        return FALSE;
    for (at += 3; at < end && (g_ascii_isalnum(*at) || *at == ' ' || *at == '\t');)
        at++;
    return at == end || *at == '\n' || *at == '\r';
}

/* Moves to the next line that opens or closes a fence, and returns whether there is one. The other
 * kind of fence, ~~~, is water here. */
static gboolean
find_fence(Scan *scan)
{
    for (int line = 0; scan_next(scan); line = scan->line)
        if (scan->line != line && is_fence(scan->next - 1, scan->end))
            return TRUE;
    return FALSE;
}

static void
skip_line(Scan *scan)
{
    while (scan->next < scan->end && *scan->next != '\n' && *scan->next != '\r')
        scan->next++;
}

Scan
scan_begin(const char *text, gsize length, gboolean *more)
{
    Scan all = {text, text + length, .line = 1};
    Scan inside = all;

    *more = FALSE;
    if (!memchr(text, '`', length) || !find_fence(&inside))
        return all;
    skip_line(&inside);

    Scan rest = inside;

    if (find_fence(&rest)) {
        inside.end = rest.next - 1;
        skip_line(&rest);
        *more = find_fence(&rest);
    }
    return inside;
}

gboolean
scan_next(Scan *scan)
{
    while (scan->next < scan->end) {
        gunichar letter = g_utf8_get_char(scan->next);

        scan->next = g_utf8_next_char(scan->next);
        if (letter == '\n' || letter == '\r') {
            scan->next += letter == '\r' && scan->next < scan->end && *scan->next == '\n';
            *scan = (Scan){scan->next, scan->end, .line = scan->line + 1};
            continue;
        }
        /* A byte order mark, or the selector that a chat puts after a symbol. */
        if (letter >= 128 && g_unichar_iszerowidth(letter))
            continue;
        scan->letter = letter;
        scan->column++;
        scan->offset += scan->width;
        scan->tabs += letter == '\t';
        scan->width = letter == '\t' ? TAB_STOP - (int)(scan->offset % TAB_STOP)
                                     : 1 + g_unichar_iswide(letter);
        if (!g_unichar_isspace(letter))
            return TRUE;
    }
    return FALSE;
}
