/* A PNG, JPEG or WebP as a map: the picture itself under a grid, or glyphs that look like it. */
#pragma once

#include <mapwright/codec.h>
#include <mapwright/plugin.h>

/* file-name.c */

/* What a map maker has put in a file's name. Each figure is 0 if it is not there. */
typedef struct {
    /* Of MwPoint: the pairs that could be columns and rows, in their order. */
    GArray *counts;
    double cell;
    /* The name without them, or NULL if nothing else is left. */
    char *title;
} NameHints;

NameHints name_hints(const char *name);
void name_hints_clear(NameHints *hints);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(NameHints, name_hints_clear)

/* detect-grid.c */

/* Returns whether the picture clearly has a square grid drawn on it, and if so stores that. */
gboolean detect_grid(GBytes *bytes, const MwImageInfo *info, MwPictureGrid *grid);

/* choose-grid.c */

typedef enum {
    GRID_FROM_OPTION,
    GRID_FROM_NAME,
    GRID_DETECTED,
    GRID_GUESSED,
} GridSource;

/* Gives the columns and rows of the option `grid`, or 0 and 0. */
gboolean read_grid_option(MwJob *job, MwPoint *counts, GError **error);

/* Takes the grid from the first of the sources that has one. */
gboolean choose_grid(MwJob *job, GBytes *bytes, const MwImageInfo *info, const NameHints *hints,
                     MwPictureGrid *grid, GridSource *source, GError **error);

/* glyphs.c */

#define MAX_GLYPH_SIDE 512

/* Either of the `asked` columns and rows may be 0. */
gboolean read_glyphs(MwJob *job, GBytes *bytes, MwPoint asked, MwMap *map, GError **error);
