/* Grids as spreadsheets save them. The comma and the semicolon are glyphs too, so one is taken for
 * a separator only if it parts most of the grid into single characters. */
#include "ascii.h"

#include <string.h>

#define MAX_SHOWN 20

/* What a grid is like if it is parted at one separator. */
typedef struct {
    /* Cells of one character that have a separator beside them. */
    gssize singles;
    /* Glyphs that share a cell. Other words, such as a title's, speak for neither reading. */
    gssize crowded;
    /* The most cells in a row, and the most glyphs in a row that has no separator. */
    gint64 columns, longest_unparted;
    /* One of W, F, D and the like stands right before a separator. */
    gboolean has_letters;
    gboolean has_empty_cell, has_more_than_floor;
} Survey;

/* Returns a new table of the characters that stand for a tile in any alphabet. */
static GHashTable *
list_glyphs(JsonObject *legend)
{
    g_autoptr(GHashTable) indoor = alphabet_new(FALSE);
    GHashTable *glyphs = alphabet_new(TRUE);
    GHashTableIter it;
    gpointer letter;
    gpointer tile;

    g_hash_table_iter_init(&it, indoor);
    while (g_hash_table_iter_next(&it, &letter, &tile))
        g_hash_table_insert(glyphs, letter, tile);
    alphabet_add_legend(glyphs, legend);
    return glyphs;
}

static gboolean
holds_only_glyphs(const Scan *scan, GHashTable *glyphs)
{
    Scan cell = scan_begin(scan->cell, scan->cell_end - scan->cell);

    while (scan_next(&cell))
        if (!g_hash_table_contains(glyphs, GUINT_TO_POINTER(cell.letter)))
            return FALSE;
    return TRUE;
}

static Survey
survey_cells(Scan scan, GHashTable *glyphs)
{
    Survey survey = {0};
    Scan before = {0};

    for (; scan_next(&scan); before = scan) {
        gboolean followed = scan.next < scan.end && *scan.next == scan.separator;
        gboolean parted = followed || scan.offset > 0;

        survey.columns = MAX(survey.columns, scan.offset + 1);
        survey.has_empty_cell |= scan.offset > (scan.line == before.line ? before.offset + 1 : 0);
        survey.has_letters |= followed && alphabet_is_letter((guchar)scan.cell_end[-1]);
        survey.has_more_than_floor |= scan.letter != '.';
        if (scan.count == 1) {
            survey.singles += parted;
        } else if (holds_only_glyphs(&scan, glyphs)) {
            survey.crowded += scan.count;
            if (!parted)
                survey.longest_unparted = MAX(survey.longest_unparted, scan.count);
        }
    }
    return survey;
}

static gboolean
is_spreadsheet(const Survey *survey, char separator)
{
    gboolean mostly_single = survey->singles > survey->crowded;
    /* In "#,.,#" under "#####", the wall shows that the commas take up room. */
    gboolean takes_room = survey->longest_unparted > survey->columns;

    /* Letters are seldom typed side by side with glyphs, so one sign is enough. */
    if (survey->has_letters && separator != '\t')
        return mostly_single || !takes_room;
    if (!mostly_single || takes_room)
        return FALSE;
    /* Dots among commas are the two kinds of floor. */
    return separator != ',' || survey->has_more_than_floor || !survey->has_empty_cell;
}

/* Passes over a first line such as "sep=;", and returns whether there is one. */
static gboolean
take_stated_separator(Scan *scan)
{
    Scan line = *scan;

    if (!scan_next(&line))
        return FALSE;

    const char *at = line.letter == '"' ? line.next : line.next - 1;

    scan_skip_line(&line);
    if (line.next - at < 5 || g_ascii_strncasecmp(at, "sep=", 4) != 0 || at[4] == '"' ||
        !(g_ascii_ispunct(at[4]) || at[4] == '\t'))
        return FALSE;
    *scan = line;
    scan->separator = at[4];
    return TRUE;
}

void
spreadsheet_detect(Scan *scan, const char *form, JsonObject *legend)
{
    gboolean asked = g_strcmp0(form, "csv") == 0;
    g_autoptr(GHashTable) glyphs = NULL;
    Scan trial = *scan;
    gssize best = G_MINSSIZE;

    if (g_strcmp0(form, "glyphs") == 0 || take_stated_separator(scan))
        return;
    if (asked)
        scan->separator = ',';
    for (const char *each = form && !asked ? "\t" : "\t,;"; *each; each++) {
        if (!memchr(scan->next, *each, scan->end - scan->next))
            continue;
        if (!glyphs)
            glyphs = list_glyphs(legend);
        trial.separator = *each;

        Survey survey = survey_cells(trial, glyphs);

        if ((asked || is_spreadsheet(&survey, *each)) && survey.singles - survey.crowded > best) {
            best = survey.singles - survey.crowded;
            scan->separator = *each;
        }
    }
}

static gboolean
refuse_crowded_cell(const Scan *scan, GError **error)
{
    g_autofree char *whole = g_strndup(scan->cell, scan->cell_end - scan->cell);
    g_autofree char *start = g_utf8_substring(whole, 0, MIN(g_utf8_strlen(whole, -1), MAX_SHOWN));
    g_autofree char *shown = mw_text_printable(g_strstrip(start));

    return mw_fail(
        error, MW_ERROR_INVALID_INPUT,
        "line %d, column %d: cell %d holds \"%s\"; expected one character to a cell, and "
        "no title or heading. If this is no spreadsheet, --set form=glyphs makes every "
        "character a cell",
        scan->line, scan->column, (int)scan->offset + 1, shown);
}

gboolean
spreadsheet_check(Scan scan, GError **error)
{
    Scan quoted_separator = {0};
    gboolean has_bare_quote = FALSE;

    while (scan.separator && scan_next(&scan)) {
        if (scan.count > 1)
            return refuse_crowded_cell(&scan, error);
        has_bare_quote |= scan.letter == '"' && !scan.quoted;
        if (scan.letter == (gunichar)scan.separator && !quoted_separator.line)
            quoted_separator = scan;
    }
    if (has_bare_quote && quoted_separator.line)
        return mw_fail(
            error, MW_ERROR_INVALID_INPUT,
            "line %d, column %d: \"%c\" may be one cell in quotes or two of grass; write "
            "grass as \"\"\"\", as spreadsheets do",
            quoted_separator.line, quoted_separator.column, scan.separator);
    return TRUE;
}
