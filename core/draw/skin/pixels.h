/* Drawing what a skin lacks, in its pixel size and colours. */
#pragma once

#include "kinds.h"

#include <mapwright/art.h>

/* palette.c */

typedef struct SkinPalette SkinPalette;

/* Returns the new palette of a map's decoded tilesets. */
SkinPalette *mw_skin_palette_new(const MwMap *source);

/* Returns the colour to draw with: toned like the skin, and one of its own if that is near. */
MwColor mw_skin_palette_fit(SkinPalette *palette, MwColor color);

/* Returns a new image of one tile of a decoded tileset, or NULL. */
MwImage *mw_art_cut(MwArt art);

/* Returns "plant" or "rock" if that is what a tile shows on its plain ground; otherwise NULL. */
const char *mw_art_guess_prop(const MwImage *tile, const MwImage *plain);

/* redraw.c */

/* Returns a new picture of a built-in tile as pixel art. */
MwImage *mw_skin_redraw(SkinPalette *palette, const MwCatalogTile *tile, int width, int height);

/* figures.c */

/* Returns the static name of the figure that stands for a tile, which may be NULL; or NULL. */
const char *mw_figure_of(const MwCatalogTile *tile);

/* Returns a new picture of a figure, one cell wide and two high; or NULL if there is none. */
MwImage *mw_figure_draw(SkinPalette *palette, const char *name, int width, int height);

/* paint.c */

typedef struct {
    PatchStyle style;
    /* Unless NULL, a picture of the brush's size that stands for the first variant of its pattern.
     */
    const MwImage *texture;
    /* It only darkens what lies below. */
    gboolean is_shadow;
    /* Its edge is neither lit nor shaded. */
    gboolean is_flat;
    /* Planks run from north to south. */
    gboolean turned;
    int width, height;
} Brush;

/* Returns the bit for a cell's neighbour, or for itself at 0,0. */
static inline guint
patch_bit(int dx, int dy)
{
    return 1U << ((dy + 1) * 3 + dx + 1);
}

/* Returns a new picture of a cell that is all pattern. */
MwImage *mw_patch_paint_pattern(const Brush *brush);

/* Returns a new picture of the part of a patch that lies in one cell, or NULL if none does. */
MwImage *mw_patch_paint(const Brush *brush, guint neighbours, guint variant);

/* Returns a new picture of a cell that has the patch at some corners, clockwise from top right. */
MwImage *mw_patch_paint_corners(const Brush *brush, guint corners);

/* Returns a new picture of one cell with its part of a box, which is in sixteenths of a cell. */
MwImage *mw_patch_paint_box(const Brush *brush, MwRect box);
