/* The code blocks of Markdown, in which a chat sets a grid among its words. */
#include "ascii.h"

#include <string.h>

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
    for (; scan_next(scan); scan_skip_line(scan))
        if (scan->letter == '`' && is_fence(scan->next - 1, scan->end))
            return TRUE;
    return FALSE;
}

gboolean
blocks_next(Scan *rest, Scan *block)
{
    if (!find_fence(rest))
        return FALSE;
    scan_skip_line(rest);
    *block = *rest;
    if (find_fence(rest)) {
        block->end = rest->next - 1;
        scan_skip_line(rest);
    }
    return TRUE;
}
