/* What a renderer needs to lay out a picture in ink: its margin, its grid and its legend. */
#pragma once

#include <mapwright/draw.h>

G_BEGIN_DECLS

/* How many cells beyond a scene's extent its hatching may reach. */
#define MW_INK_MARGIN 1

/* Returns whether a scene is drawn as a floor plan or a battle map. In ink, such a one has a grid
 * and a margin by default. */
gboolean mw_scene_has_floors(const MwScene *scene);

/* Returns whether a scene in ink has tiles that keep their own art, for want of a name or a
 * meaning. */
gboolean mw_scene_keeps_art(const MwScene *scene);

typedef enum {
    MW_INK_DOOR,
    MW_INK_DOUBLE_DOOR,
    MW_INK_OPEN_DOOR,
    MW_INK_LOCKED_DOOR,
    MW_INK_SECRET_DOOR,
    MW_INK_PORTCULLIS,
    MW_INK_ARCHWAY,
    MW_INK_WINDOW,
    MW_INK_STAIRS_UP,
    MW_INK_STAIRS_DOWN,
    MW_INK_TRAP,
    MW_INK_KEY,
    MW_INK_TREASURE,
    MW_INK_WATER,
    MW_INK_DEEP_WATER,
    MW_INK_LAVA,
    MW_INK_CHASM,
    MW_INK_SYMBOLS,
} MwInkSymbol;

/* Returns the symbols that a scene shows in ink, each as the bit 1 << MwInkSymbol. */
guint mw_scene_symbols(MwScene *scene);

/* Returns static words for a legend, such as "Secret door". */
const char *mw_ink_symbol_name(MwInkSymbol symbol);

/* Draws a symbol in the middle of a box, which is one cell high and best half as wide again. */
void mw_ink_symbol_add(MwDisplayList *list, MwInkSymbol symbol, MwRectF box);

G_END_DECLS
