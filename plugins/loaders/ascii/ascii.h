/* Grids of characters: glyphs side by side, letters with spaces between them, or the cells of a
 * spreadsheet. */
#pragma once

#include <mapwright/plugin.h>

/* scan.c: the visible characters of the grid, one at a time. */

typedef struct {
    const char *next, *end;
    /* What parts the cells of a spreadsheet; 0 for any other grid. */
    char separator;
    /* The character, and where an editor would say it is, from 1. */
    gunichar letter;
    int line, column;
    /* How far right it is seen, from 0, with tabs and wide characters counted in. In a spreadsheet,
     * the number of its cell. */
    gint64 offset;
    /* The tabs before it on its line. */
    int tabs;
    /* In a spreadsheet: what its cell holds, how many visible characters that is, and whether it is
     * in quotes. */
    const char *cell, *cell_end;
    int count;
    gboolean quoted;
    /* Private. */
    int width;
} Scan;

/* Returns a scan of valid UTF-8. */
Scan scan_begin(const char *text, gsize length);

/* In a spreadsheet it moves to the first character of the next cell that has one. */
gboolean scan_next(Scan *scan);

/* Moves to the end of the line. */
void scan_skip_line(Scan *scan);

/* blocks.c */

/* Moves `rest` past its next Markdown code block, and returns whether there is one. `block` then
 * scans what that holds, and its `line` is that of the opening fence. */
gboolean blocks_next(Scan *rest, Scan *block);

/* spreadsheet.c */

/* Sets the separator of a grid that has one, and passes over Excel's "sep=;" line. `form` and
 * `legend` are the options, and may be NULL. */
void spreadsheet_detect(Scan *scan, const char *form, JsonObject *legend);

/* Fails unless every cell plainly holds one character. */
gboolean spreadsheet_check(Scan scan, GError **error);

/* alphabet.c */

/* Returns a new table from a character to the name of its tile, which it does not own. Outdoors
 * there are more, and some mean other things: W is a wizard's tower, and a bar is a road. */
GHashTable *alphabet_new(gboolean outdoor);

/* Adds the characters of `legend`, which may be NULL. */
void alphabet_add_legend(GHashTable *alphabet, JsonObject *legend);

/* Returns whether the grid is mostly country, and needs the outdoor alphabet. */
gboolean alphabet_seems_outdoor(Scan scan);

/* Returns whether the character belongs to the spaced form, and so is no glyph. */
gboolean alphabet_is_letter(gunichar letter);

/* Checks and adds the job's `tilde` and `legend`. */
gboolean alphabet_add_options(GHashTable *alphabet, MwJob *job, GError **error);

/* layout.c */

/* A character at `offset` is in column (offset - indent) / pitch. */
typedef struct {
    int first_line;
    gint64 indent, pitch;
} Layout;

gboolean layout_find(MwJob *job, Scan scan, gboolean outdoor, Layout *layout, GError **error);
