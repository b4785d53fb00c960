/* The symbols of doors, stairs and what a key lists, and where a scene has them. */
#pragma once

#include "ink.h"

#include <mapwright/ink.h>

/* Where a symbol is drawn. Its lengths are in cells from `middle`, with x running `along`. */
typedef struct {
    MwDisplayList *list;
    MwDrawLayer layer;
    double scale;
    /* In pixels; and a unit vector. */
    MwPointF middle, along;
} InkFrame;

/* What is fitted into an opening. */
typedef struct {
    /* A door, a portcullis, an archway or a window. */
    MwInkSymbol kind;
    /* Of the opening; and of the wall, which only a window shows. */
    double length, depth;
    gboolean open, locked, secret;
} InkDoor;

/* A longer door has two leaves. */
#define INK_LONGEST_LEAF 1.3

static inline InkFrame
ink_frame(const Area *area, MwRectF box, MwPointF along)
{
    return (InkFrame){area->list,
                      MW_DRAW_TILES,
                      MIN(box.width, box.height),
                      {box.x + box.width / 2, box.y + box.height / 2},
                      along};
}

/* symbols.c */

/* Returns the door of a feature that has `points`. */
InkDoor mw_ink_door_of_line(JsonObject *feature);

void mw_ink_door_add(const InkFrame *frame, InkDoor door);

/* Stairs, which lead along the frame; a trap, a key or treasure. */
void mw_ink_mark_add(const InkFrame *frame, MwInkSymbol symbol);

/* tiles.c */

/* Returns the mark that stands for a built-in tile; or MW_INK_SYMBOLS. `tile` may be NULL. */
MwInkSymbol mw_ink_mark_of(const MwCatalogTile *tile);

/* fittings.c */

/* Returns whether a door begins in a cell. It runs east from there, or south if it is `upright`. */
gboolean mw_ink_door_at(const Interior *interior, MwPoint at, InkDoor *door, gboolean *upright);

/* Returns the marks that the stage puts on a cell, as bits. */
guint mw_ink_marks_at(const MwScene *scene, MwPoint at);
