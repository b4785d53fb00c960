/* A battle mat: a map at one inch to a cell, over as many sheets as that takes. */
#pragma once

#include "plate.h"

#include <mapwright/book.h>

#define MOST_SHEETS 500

/* What printers leave blank, and within that the room for marks on three sides and at the foot. */
#define UNPRINTED 18.0
#define MARK_ROOM 8.0
#define FOOT_ROOM 16.0
/* Each sheet repeats this much of those to its right and below it, to be glued under them. */
#define OVERLAP 12.0

/* How a map is divided among sheets. Lengths are in cells. */
typedef struct {
    Paper paper;
    /* All that is printed. */
    MwRect bounds;
    /* The first sheet's share, which may begin outside the bounds. The others follow in a grid. */
    MwRectF first;
    int columns, rows;
    /* For each, row by row, whether it has anything to show; and how many have. */
    guint8 *is_printed;
    int sheets;
} Tiling;

/* tiling.c */

/* Finds the way with the fewest sheets. It fails with MW_ERROR_LIMIT past `most`. */
gboolean tiling_find(Tiling *tiling, const Canvas *canvas, const MwMap *map, int most,
                     GError **error);

/* Returns the cells that are one sheet's own. */
MwRectF tiling_share(const Tiling *tiling, int column, int row);

/* mat.c */

gboolean mats_draw(Canvas *canvas, const MwBook *book, GError **error);
