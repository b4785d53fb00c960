#include "ascii.h"

/* Tabs may only indent all lines alike, so any width would do. */
#define TAB_STOP 8

Scan
scan_begin(const char *text, gsize length)
{
    return (Scan){text, text + length, .line = 1};
}

static gboolean
ends_line(const Scan *scan, const char *at)
{
    return at == scan->end || *at == '\n' || *at == '\r';
}

void
scan_skip_line(Scan *scan)
{
    while (!ends_line(scan, scan->next))
        scan->next++;
}

/* A byte order mark, or the selector that a chat puts after a symbol. */
static gboolean
takes_no_room(gunichar letter)
{
    return letter >= 128 && g_unichar_iszerowidth(letter);
}

static gboolean
is_visible(gunichar letter)
{
    return !g_unichar_isspace(letter) && !takes_no_room(letter);
}

/* After a CR. A CSV that a script wrote on Windows may have two of them before each LF. */
static void
pass_line_feed(Scan *scan)
{
    const char *at = scan->next + (scan->next < scan->end && *scan->next == '\r');

    if (at < scan->end && *at == '\n')
        scan->next = at + 1;
}

/* Moves to the next character that is visible or a separator. */
static gboolean
next_character(Scan *scan)
{
    while (scan->next < scan->end) {
        gunichar letter = g_utf8_get_char(scan->next);

        scan->next = g_utf8_next_char(scan->next);
        if (letter == '\n' || letter == '\r') {
            if (letter == '\r')
                pass_line_feed(scan);
            *scan = (Scan){scan->next, scan->end, scan->separator, .line = scan->line + 1};
            continue;
        }
        if (takes_no_room(letter))
            continue;
        scan->letter = letter;
        scan->column++;
        if (!scan->separator) {
            scan->offset += scan->width;
            scan->tabs += letter == '\t';
            scan->width = letter == '\t' ? TAB_STOP - (int)(scan->offset % TAB_STOP)
                                         : 1 + g_unichar_iswide(letter);
        }
        if (!g_unichar_isspace(letter) || letter == (gunichar)scan->separator)
            return TRUE;
    }
    return FALSE;
}

/* Returns the quote that closes a cell as RFC 4180 has it; or NULL if the cell's first character is
 * a quote that stands for itself, which is grass. */
static const char *
find_closing_quote(const Scan *scan, const char *open)
{
    const char *close = open + 1;

    while (!ends_line(scan, close) && (*close != '"' || (close + 1 < scan->end && close[1] == '"')))
        close += *close == '"' ? 2 : 1;
    if (ends_line(scan, close))
        return NULL;

    const char *after = close + 1;

    while (after < scan->end && *after == ' ')
        after++;
    if (!ends_line(scan, after) && *after != scan->separator)
        return NULL;

    /* The separator is a glyph in quotes only if it is all that they hold, and a tab never is. */
    const char *first = open + 1;

    while (*first == ' ')
        first++;
    return *first != scan->separator || (close == open + 2 && *first != '\t') ? close : NULL;
}

/* Reads the cell whose first character the scan is at. */
static void
read_cell(Scan *scan)
{
    const char *start = g_utf8_prev_char(scan->next);
    const char *close = *start == '"' ? find_closing_quote(scan, start) : NULL;

    while (!close && !ends_line(scan, scan->next) && *scan->next != scan->separator)
        scan->next++;
    if (close)
        scan->next = close + 1;
    scan->quoted = close != NULL;
    scan->cell = start + scan->quoted;
    scan->cell_end = close ? close : scan->next;
    scan->width = (int)g_utf8_strlen(start, scan->next - start) - 1;
    scan->count = 0;
    for (const char *at = scan->cell; at < scan->cell_end; at = g_utf8_next_char(at)) {
        gunichar letter = g_utf8_get_char(at);

        if (is_visible(letter) && !scan->count++)
            scan->letter = letter;
        at += scan->quoted && letter == '"';
    }
}

gboolean
scan_next(Scan *scan)
{
    if (!scan->separator)
        return next_character(scan);
    for (;;) {
        /* The rest of the last cell. */
        scan->column += scan->width;
        scan->width = 0;
        if (!next_character(scan))
            return FALSE;
        if (scan->letter == (gunichar)scan->separator) {
            scan->offset++;
            continue;
        }
        read_cell(scan);
        if (scan->count)
            return TRUE;
    }
}
