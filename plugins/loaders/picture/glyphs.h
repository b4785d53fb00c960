/* From pixels to the tiles of a glyph map. */
#pragma once

#include <mapwright/plugin.h>

/* A tile that a cell may become. */
typedef struct {
    /* NULL for an empty cell. */
    const char *name;
    MwTileColors colors;
} Choice;

typedef struct {
    const MwImage *image;
    const MwTheme *theme;
    /* Of Choice. Of two that suit a cell equally, the earlier is taken. */
    const GArray *choices;
    /* In cells. */
    int width, height;
    /* Gets the name of each cell's tile, or NULL, in reading order. */
    const char **tiles;
} Reading;

/* drawn.c */

/* Reads a picture of glyphs that has `margin` pixels around its cells, and is black but `inside`.
 * Returns FALSE, with the tiles in any state, if it is no such picture. */
gboolean read_drawn(const Reading *reading, int margin, MwRect inside);

/* Returns how many pixels of plain black the picture has on every side. */
int measure_border(const MwImage *image);

/* nearest.c */

/* Reads any picture by the average colour of each cell, which is empty unless its alpha is above
 * the threshold. */
void read_nearest(const Reading *reading, double alpha_threshold);
