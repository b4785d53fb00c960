/* Grids of characters: glyphs side by side, or letters with spaces between them. */
#pragma once

#include <mapwright/plugin.h>

/* scan.c: the visible characters of the grid, one at a time. */

typedef struct {
    const char *next, *end;
    /* The character, and where an editor would say it is, from 1. */
    gunichar letter;
    int line, column;
    /* How far right it is seen, from 0, with tabs and wide characters counted in. */
    gint64 offset;
    /* The tabs before it on its line. */
    int tabs;
    /* Private. */
    int width;
} Scan;

/* Returns a scan of the first Markdown code fence of valid UTF-8, or of all of it if it has none.
 * `*more` says whether another fence follows. */
Scan scan_begin(const char *text, gsize length, gboolean *more);

gboolean scan_next(Scan *scan);

/* alphabet.c */

/* Returns a new table from a character to the name of its tile, which it does not own. Outdoors
 * there are more, and some mean other things: W is a wizard's tower, and a bar is a road. */
GHashTable *alphabet_new(gboolean outdoor);

/* Returns whether the grid is mostly country, and needs the outdoor alphabet. */
gboolean alphabet_seems_outdoor(Scan scan);

/* Returns whether the character belongs to the spaced form, and so is no glyph. */
gboolean alphabet_is_letter(gunichar letter);

/* Adds the job's `tilde` and `legend`. */
gboolean alphabet_add_options(GHashTable *alphabet, MwJob *job, GError **error);

/* layout.c */

/* A character at `offset` is in column (offset - indent) / pitch. */
typedef struct {
    int first_line;
    gint64 indent, pitch;
} Layout;

gboolean layout_find(MwJob *job, Scan scan, gboolean outdoor, Layout *layout, GError **error);
