/* Reads the grid from a name such as "Crypt [30x20] 70ppi". */
#include "picture.h"

/* Larger pairs are sizes in pixels. */
#define MAX_COUNT 250
#define MIN_CELL 10
#define MAX_CELL 600

#define START "(?<![0-9])(?<![0-9]\\.)"
#define UNIT "(?:ppi|dpi|pps|ppg|ppc|px|pixels?)(?![a-z])"

/* "30x20", "30 × 20" or "30w x 20h", perhaps with a unit; or "70ppi" or "DPI 70". */
static const char pattern[] =
    START "w?(?<x>[0-9]{1,5})w?[ _]?(?:x|×|✕|\\*|by)[ _]?h?(?<y>[0-9]{1,5})(?![0-9])(?:h(?![a-z]))?"
          "(?:[ _-]?(?:(?<pixels>" UNIT ")|(?<length>(?:ft|feet|foot|m|cm|mm)(?![a-z])|')))?"
          "|" START "(?<cell>[0-9]{2,4}(?:\\.[0-9]+)?)[ _-]?" UNIT
          "|(?<![a-z])[pd]pi[ _=-]?(?<after>[0-9]{2,3})(?![0-9])(?! ?[x×] ?[0-9])";

/* Returns the number in a group, 0 for other text, or -1 if it took no part in the match. */
static double
figure(const GMatchInfo *match, const char *group)
{
    g_autofree char *text = g_match_info_fetch_named(match, group);

    return text && *text ? g_ascii_strtod(text, NULL) : -1;
}

static gboolean
take_match(const GMatchInfo *match, GString *rest, gpointer data)
{
    NameHints *hints = data;
    MwPoint pair = {(int)figure(match, "x"), (int)figure(match, "y")};
    double cell = MAX(figure(match, "cell"), figure(match, "after"));

    if (figure(match, "pixels") >= 0)
        cell = pair.x == pair.y ? pair.x : 0;
    else if (figure(match, "length") < 0 && MIN(pair.x, pair.y) > 1 &&
             MAX(pair.x, pair.y) <= MAX_COUNT)
        g_array_append_val(hints->counts, pair);
    if (cell >= MIN_CELL && cell <= MAX_CELL && !hints->cell)
        hints->cell = cell;
    g_string_append_c(rest, ' ');
    return FALSE;
}

/* Returns a new text without the brackets and separators that are left over. */
static char *
tidy(const char *text)
{
    g_autoptr(GRegex) gaps = g_regex_new("(?:[\\s_]|[[({][\\s_,;@-]*[])}])+", 0, 0, NULL);
    g_autoptr(GRegex) ends = g_regex_new("^[\\s,;.@-]+|[\\s,;.@-]+$|(?<= -) -", 0, 0, NULL);
    g_autofree char *spaced = g_regex_replace_literal(gaps, text, -1, 0, " ", 0, NULL);

    return g_regex_replace_literal(ends, spaced, -1, 0, "", 0, NULL);
}

NameHints
name_hints(const char *name)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_CASELESS, 0, NULL);
    g_autofree char *valid = g_utf8_make_valid(name, -1);
    NameHints hints = {g_array_new(FALSE, FALSE, sizeof(MwPoint))};

    /* A download's name may still have its URL's spaces. */
    g_autofree char *unescaped = g_uri_unescape_string(valid, NULL);
    const char *text = unescaped && g_utf8_validate(unescaped, -1, NULL) ? unescaped : valid;
    g_autofree char *rest = g_regex_replace_eval(regex, text, -1, 0, 0, take_match, &hints, NULL);

    hints.title = rest ? tidy(rest) : NULL;
    if (hints.title && !*hints.title)
        g_clear_pointer(&hints.title, g_free);
    return hints;
}

void
name_hints_clear(NameHints *hints)
{
    g_array_unref(hints->counts);
    g_free(hints->title);
}
