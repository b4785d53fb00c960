/* Tells where the columns of cells are. A space is an empty cell between glyphs, but only a gap
 * between the letters of the spaced form. */
#include "ascii.h"

#define WIDEST_PITCH 8

typedef struct {
    /* How often each distance parts two neighbours on a line; [0] counts all of them. */
    gsize gaps[WIDEST_PITCH + 1];
    gboolean has_letters;
    /* The first character whose tabs are not the indentation of all lines; its line may be 0. */
    Scan odd_tabs;
} Spacing;

static Spacing
measure_spacing(Scan scan, Layout *layout)
{
    Spacing spacing = {0};
    Scan before = {0};
    int indenting_tabs = 0;

    for (; scan_next(&scan); before = scan) {
        gint64 gap = scan.line == before.line ? scan.offset - before.offset : 0;

        if (!before.line) {
            *layout = (Layout){scan.line, scan.offset, 1};
            indenting_tabs = scan.tabs;
        }
        layout->indent = MIN(layout->indent, scan.offset);
        spacing.gaps[0] += gap > 0;
        if (gap > 0 && gap <= WIDEST_PITCH)
            spacing.gaps[gap]++;
        spacing.has_letters |= alphabet_is_letter(scan.letter);
        if (!spacing.odd_tabs.line && scan.tabs != indenting_tabs)
            spacing.odd_tabs = scan;
    }
    return spacing;
}

/* Returns the commonest distance of more than 1. */
static int
usual_pitch(const Spacing *spacing)
{
    int pitch = 2;

    for (int gap = 3; gap <= WIDEST_PITCH; gap++)
        if (spacing->gaps[gap] > spacing->gaps[pitch])
            pitch = gap;
    return pitch;
}

/* Stops at the first character between two columns, and returns whether there is one. */
static gboolean
find_misfit(Scan *scan, gint64 indent, int pitch)
{
    while (scan_next(scan))
        if ((scan->offset - indent) % pitch)
            return TRUE;
    return FALSE;
}

gboolean
layout_find(MwJob *job, Scan scan, gboolean outdoor, Layout *layout, GError **error)
{
    const char *form = mw_job_string(job, "form");
    Spacing spacing = measure_spacing(scan, layout);
    int pitch = usual_pitch(&spacing);
    gboolean apart = spacing.gaps[pitch] > spacing.gaps[1];
    gboolean spaced = form ? g_str_equal(form, "spaced") : apart && spacing.has_letters && !outdoor;
    /* Glyphs with gaps may be a sparse map, so they are spaced only if all of it fits. */
    gboolean may_be = !form && 2 * spacing.gaps[pitch] > spacing.gaps[0] && pitch == 2;

    if (!layout->first_line)
        return mw_fail(error, MW_ERROR_INVALID_INPUT, "it holds no grid");
    if (scan.separator)
        return TRUE;
    if (spacing.odd_tabs.line)
        return mw_fail(error, MW_ERROR_INVALID_INPUT,
                       "line %d, column %d: where this cell lies depends on the width of a tab; "
                       "use spaces, or one tab between every two cells",
                       spacing.odd_tabs.line, spacing.odd_tabs.column);
    if ((spaced || may_be) && !find_misfit(&scan, layout->indent, pitch))
        layout->pitch = pitch;
    else if (spaced)
        return mw_fail(
            error, MW_ERROR_INVALID_INPUT,
            "line %d, column %d: this cell is out of line; space the cells evenly with _ "
            "for an empty one, or --set form=glyphs makes every space a cell",
            scan.line, scan.column);
    return TRUE;
}
