/* Symbols: small drawings in coats of one colour, which stand on an atlas and mark ground in ink.
 */
#pragma once

#include "../interior/interior.h"

#define MOST_STREWN 4

/* One path of a symbol, in cells from its foot. */
typedef struct {
    MwPathItem item;
    /* It is drawn from the first number of pixels to a cell, and below the second. */
    double least, below;
} SymbolCoat;

typedef struct {
    const char *name;
    /* Each a GArray of SymbolCoat. */
    GPtrArray *variants;
    MwRectF box;
} Symbol;

typedef struct {
    const Symbol *symbol;
    /* The share of the places for symbols that it takes; and the least scale that it shows at. */
    double share, size, least;
} Strewn;

/* Something that stands on the land, and hides what stands behind it. */
typedef struct {
    MwPointF foot;
    /* A symbol and how much it is enlarged; or else a hill or peak of that terrain and width. */
    const Symbol *symbol;
    const struct AtlasTerrain *terrain;
    double size;
    MwPoint seed;
    /* Figures are drawn by this, from the least. Symbols that share it are drawn coat by coat. */
    double order;
} Figure;

/* symbols.c */

/* Returns a new table of the Symbol in a resource, by name. */
GHashTable *mw_symbols_read(const char *resource);

/* Fills in MOST_STREWN things from their entries, which name some of `symbols`. */
void mw_strewn_read(Strewn *strewn, JsonArray *entries, GHashTable *symbols);

/* Returns the one of those that a number from 0 to 1 falls on, if it shows at a scale; or NULL. */
const Strewn *mw_strewn_pick(const Strewn *strewn, double luck, double scale);

/* Returns a colour of the data; without one, none. */
MwColor mw_color_or_none(const char *text);

/* figures.c */

/* Sorts an array of Figure and draws it, with the coats that suit `detail` pixels to a cell.
 * `add_relief` draws those that have no symbol. */
void mw_figures_add(const Interior *canvas, double detail, GArray *figures,
                    void (*add_relief)(gconstpointer user, const Figure *figure),
                    gconstpointer user);
