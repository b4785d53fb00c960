/* A recursive descent over text that the parser has refused. It builds nothing, and knows the slips
 * that people make when they type JSON. */
#include "json-fault.h"

#include <mapwright/error.h>
#include <mapwright/json.h>

#include <string.h>

#define MAX_DEPTH (2 * MW_JSON_MAX_DEPTH)
#define MAX_QUOTED 24
#define BACKSLASH_ADVICE "write \\\\ for a backslash, or / in a path"

typedef struct {
    const char *text, *at, *end;
    gboolean comments;
    guint depth;
    /* The innermost open bracket. */
    const char *bracket;
    /* In the last string, a \" that stands where a string could end; or NULL. */
    const char *escaped_end;
    GError *error;
} Checker;

static gboolean check_value(Checker *checker);

char *
json_position(const char *text, gsize offset)
{
    gsize line = 1;
    gsize column = 1;

    for (gsize i = 0; i < offset; i++) {
        if (text[i] == '\r' || (text[i] == '\n' && (i == 0 || text[i - 1] != '\r'))) {
            line++;
            column = 1;
        } else if (text[i] != '\n' && (text[i] & 0xc0) != 0x80) {
            column++;
        }
    }
    return g_strdup_printf("line %" G_GSIZE_FORMAT ", column %" G_GSIZE_FORMAT, line, column);
}

G_GNUC_PRINTF(3, 4)
static gboolean
fault(Checker *checker, const char *at, const char *format, ...)
{
    va_list args;

    va_start(args, format);

    g_autofree char *cause = g_strdup_vprintf(format, args);
    g_autofree char *position = json_position(checker->text, at - checker->text);

    va_end(args);
    return mw_fail(&checker->error, MW_ERROR_PARSE, "%s: not valid JSON: %s", position, cause);
}

static gboolean
is_at(const Checker *checker, const char *at, const char *any_of)
{
    return at < checker->end && *at && strchr(any_of, *at);
}

static gboolean
begins_with(const Checker *checker, const char *word)
{
    return (gsize)(checker->end - checker->at) >= strlen(word) &&
           memcmp(checker->at, word, strlen(word)) == 0;
}

static gboolean
take(Checker *checker, const char *any_of)
{
    gboolean found = is_at(checker, checker->at, any_of);

    checker->at += found;
    return found;
}

static gboolean
take_all(Checker *checker, const char *any_of)
{
    const char *start = checker->at;

    while (take(checker, any_of))
        continue;
    return checker->at > start;
}

/* Returns the length of the bare word or number that begins here. */
static int
word_length(const Checker *checker)
{
    const char *at = checker->at;

    while (at < checker->end && (g_ascii_isalnum(*at) || is_at(checker, at, "_+-.$")))
        at++;
    return (int)MIN(at - checker->at, G_MAXINT);
}

static gboolean
skip_blanks(Checker *checker)
{
    for (;;) {
        take_all(checker, " \t\n\v\f\r");

        gboolean block = begins_with(checker, "/*");

        if (!checker->comments || !(block || begins_with(checker, "//")))
            return TRUE;

        const char *closing = block ? "*/" : "\n";
        const char *close =
            memmem(checker->at + 2, checker->end - checker->at - 2, closing, strlen(closing));

        if (block && !close)
            return fault(checker, checker->at, "this comment is never closed with */");
        checker->at = close ? close + strlen(closing) : checker->end;
    }
}

static gboolean
blame_backslash(Checker *checker)
{
    return fault(checker, checker->escaped_end,
                 "this backslash keeps the quote from ending the string; " BACKSLASH_ADVICE);
}

/* Explains what stands here in the place of `expected`. */
static gboolean
unexpected(Checker *checker, const char *expected)
{
    const char *at = checker->at;

    if (at == checker->end)
        return checker->bracket
                   ? fault(checker, checker->bracket,
                           "the text ends too early; this %c is never closed", *checker->bracket)
                   : fault(checker, at, "the text ends too early; expected %s", expected);

    gunichar letter = g_utf8_get_char_validated(at, checker->end - at);

    if (letter == '\'')
        return fault(checker, at, "single quotes; write straight double quotes (\")");
    if (letter >= 0x2018 && letter <= 0x201f)
        return fault(checker, at, "curly quotes; write straight double quotes (\")");
    if (begins_with(checker, "```"))
        return fault(checker, at, "a Markdown code fence; remove the lines of backticks");
    if (letter == '#' || begins_with(checker, "//") || begins_with(checker, "/*"))
        return fault(checker, at, "a comment; %s",
                     checker->comments ? "begin it with //" : "none is allowed here");
    if (!g_unichar_validate(letter))
        return fault(checker, at, "a byte that is not UTF-8 text");
    if (!g_unichar_isgraph(letter))
        return fault(checker, at, "the invisible character U+%04X; expected %s", letter, expected);
    if (letter >= 128)
        return fault(checker, at, "found %.*s (U+%04X); expected %s",
                     (int)(g_utf8_next_char(at) - at), at, letter, expected);
    return fault(checker, at, "found %.*s; expected %s", CLAMP(word_length(checker), 1, MAX_QUOTED),
                 at, expected);
}

static gboolean
check_escape(Checker *checker)
{
    const char *backslash = checker->at++;
    int digits = 0;

    if (is_at(checker, checker->at, "\"") && is_at(checker, checker->at + 1, ",}]\r\n"))
        checker->escaped_end = backslash;
    if (checker->at == checker->end || take(checker, "\"\\/bfnrt"))
        return TRUE;
    if (take(checker, "u"))
        while (digits < 4 && take(checker, "0123456789abcdefABCDEF"))
            digits++;
    return digits == 4 || checker->at == checker->end ||
           fault(checker, backslash, "a lone backslash in a string; " BACKSLASH_ADVICE);
}

static gboolean
check_string(Checker *checker)
{
    const char *start = checker->at++;

    checker->escaped_end = NULL;
    while (checker->at < checker->end && (guchar)*checker->at >= ' ') {
        if (take(checker, "\""))
            return TRUE;
        if (*checker->at != '\\')
            checker->at++;
        else if (!check_escape(checker))
            return FALSE;
    }
    if (checker->escaped_end)
        return blame_backslash(checker);
    if (checker->at == checker->end)
        return fault(checker, start, "the text ends too early; this string is never closed");
    if (is_at(checker, checker->at, "\r\n"))
        return fault(checker, start,
                     "this string is not closed on its line; close it with \", or write \\n for a "
                     "line break in it");
    return fault(checker, checker->at, "a raw %s in a string; write \\u%04x",
                 *checker->at == '\t' ? "tab" : "control character", *checker->at);
}

static gboolean
take_number(Checker *checker)
{
    static const char digits[] = "0123456789";

    take(checker, "-");
    if (!take(checker, "0") && !take_all(checker, digits))
        return FALSE;
    if (take(checker, ".") && !take_all(checker, digits))
        return FALSE;
    if (!take(checker, "eE"))
        return TRUE;
    take(checker, "+-");
    return take_all(checker, digits);
}

static gboolean
is_word(const char *start, int length, const char *word)
{
    return strlen(word) == (gsize)length && g_ascii_strncasecmp(start, word, length) == 0;
}

static gboolean
check_word(Checker *checker)
{
    /* As other languages spell them, in any case; and as JSON does. */
    static const char *const spellings[][2] = {{"true", "true"}, {"false", "false"},
                                               {"null", "null"}, {"none", "null"},
                                               {"nil", "null"},  {"undefined", "null"}};
    const char *start = checker->at;
    int length = word_length(checker);
    int shown = MIN(length, MAX_QUOTED);

    if (!length)
        return unexpected(checker, "a value");
    if (take_number(checker) && checker->at == start + length)
        return TRUE;
    checker->at = start + length;
    for (guint i = 0; i < G_N_ELEMENTS(spellings); i++)
        if (is_word(start, length, spellings[i][0]))
            return strncmp(start, spellings[i][1], length) == 0 ||
                   fault(checker, start, "%.*s is written %s", length, start, spellings[i][1]);
    if (checker->at == checker->end && checker->bracket)
        return unexpected(checker, "a value");
    if (is_at(checker, start, "0123456789+-.") || is_word(start, length, "nan") ||
        is_word(start, length, "infinity"))
        return fault(checker, start,
                     "%.*s is no number; write one as 7, -7 or 0.5, and text in double quotes",
                     shown, start);
    return fault(checker, start, "the text %.*s needs double quotes", shown, start);
}

static gboolean
check_key(Checker *checker)
{
    if (word_length(checker))
        return fault(checker, checker->at, "the key %.*s needs double quotes",
                     MIN(word_length(checker), MAX_QUOTED), checker->at);
    if (!is_at(checker, checker->at, "\""))
        return unexpected(checker, "a key in double quotes");
    return check_string(checker) && skip_blanks(checker) &&
           (take(checker, ":") || unexpected(checker, "a colon after the key")) &&
           skip_blanks(checker);
}

/* Explains what follows an item, which ended at `after`, and is no comma or closing bracket. */
static gboolean
blame_next(Checker *checker, const char *after)
{
    const char *at = checker->at;
    gboolean in_object = *checker->bracket == '{';
    gboolean after_string = after[-1] == '"';

    if (after_string && checker->escaped_end)
        return blame_backslash(checker);
    if (is_at(checker, at, "]}") || (!in_object && after_string && is_at(checker, at, ":"))) {
        g_autofree char *found = json_position(checker->text, at - checker->text);

        return fault(checker, checker->bracket, "this %c is not closed before the %c at %s",
                     *checker->bracket, *at, found);
    }
    if (after_string && at == after && word_length(checker))
        return fault(checker, after - 1,
                     "this quote ends the string; write \\\" for a quote inside one");
    if (is_at(checker, at, "\"{[") || word_length(checker))
        return fault(checker, after, "a comma is missing here");
    return unexpected(checker, in_object ? "a comma or }" : "a comma or ]");
}

static gboolean
check_items(Checker *checker)
{
    gboolean is_object = *checker->bracket == '{';
    const char *closing = is_object ? "}" : "]";

    if (!skip_blanks(checker))
        return FALSE;
    while (!take(checker, closing)) {
        if ((is_object && !check_key(checker)) || !check_value(checker))
            return FALSE;

        const char *after = checker->at;

        if (!skip_blanks(checker))
            return FALSE;
        if (take(checker, closing))
            break;

        const char *comma = checker->at;

        if (!take(checker, ","))
            return blame_next(checker, after);
        if (!skip_blanks(checker))
            return FALSE;
        if (is_at(checker, checker->at, "]}"))
            return fault(checker, comma, "a trailing comma before %c; remove it", *checker->at);
        if (is_at(checker, checker->at, ","))
            return fault(checker, checker->at, "a second comma; remove it");
    }
    return TRUE;
}

/* Returns FALSE without an error for what is nested too deep to follow. */
static gboolean
check_value(Checker *checker)
{
    const char *outer = checker->bracket;

    if (is_at(checker, checker->at, "\""))
        return check_string(checker);
    if (!is_at(checker, checker->at, "{["))
        return check_word(checker);
    checker->bracket = checker->at++;
    if (++checker->depth > MAX_DEPTH || !check_items(checker))
        return FALSE;
    checker->depth--;
    checker->bracket = outer;
    return TRUE;
}

GError *
json_find_fault(const char *text, gsize length, gboolean comments)
{
    Checker checker = {text, text, text + length, comments};

    if (!skip_blanks(&checker) || !check_value(&checker) || !skip_blanks(&checker))
        return checker.error;
    if (is_at(&checker, checker.at, "]}"))
        fault(&checker, checker.at, "this %c closes nothing; remove it", *checker.at);
    else if (checker.at < checker.end)
        fault(&checker, checker.at, "more text follows the end of the JSON");
    return checker.error;
}
