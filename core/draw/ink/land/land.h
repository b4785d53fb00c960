/* What the stages share that draw the outdoors in ink. They take their shapes from the painted
 * stages, and keep the same rules. docs/ink.md describes the look. */
#pragma once

#include "../../atlas/symbols.h"
#include "../../outdoor/field.h"
#include "../../outdoor/paints.h"
#include "../ink.h"

/* Returns a length in cells, or that of so many pixels if it is more. */
static inline double
at_least(const Interior *canvas, double cells, double pixels)
{
    return MAX(cells, pixels / canvas->scene->options.scale);
}

/* surfaces.c reads data/art/ink-land.json and ink-symbols.json. */

typedef enum {
    BORDER_NONE,
    /* A broken line, and a whole one. */
    BORDER_VERGE,
    BORDER_KERB,
} Border;

/* How a kind of ground or water is marked. */
typedef struct {
    /* Symbols stand on a lattice of so many cells. */
    double spacing;
    Strewn strewn[MOST_STREWN];
    /* Its `marks` are cracks or plates. */
    Paint paint;
    Border border;
    /* It has furrows; it is pale. */
    gboolean furrowed, tinted;
} Surface;

typedef enum {
    CROWN_LEAVES,
    CROWN_NEEDLES,
    CROWN_FRONDS,
    CROWN_BOUGHS,
    CROWN_CAP,
} CrownShape;

/* These return static things, or NULL. `table` is "atlas", "town", "grounds" or "yards". */
const Surface *mw_ink_surface(const char *table, const char *name);
const Symbol *mw_ink_land_symbol(const char *name);
const Symbol *mw_ink_scatter_symbol(const MwCatalogTile *tile);

CrownShape mw_ink_crown_shape(const MwCatalogTile *tree);

/* strokes.c: these add to a path. */

/* A dot, once it is stroked. */
void mw_ink_stipple(const Interior *canvas, GArray *path, MwPointF at);

/* A stroke to be filled, which thins to nothing at the last of its points. */
void mw_ink_taper(const Interior *canvas, GArray *path, const MwPointF *points, guint count,
                  double width);

/* A smooth contour. It is broken for about the share `gaps` of its length, and wherever `within`
 * is below 0, if that is given. */
void mw_ink_contour(const Interior *canvas, GArray *path, const Field *field, double level,
                    double gaps, const Field *within);

/* Parallel lines that run along a unit vector, where a field is above a level. */
void mw_ink_rule(const Interior *canvas, GArray *path, const Field *field, double level,
                 MwPointF way, double spacing);

/* Draws a surface's symbols where a field is above `level`. The surface may be NULL. */
void mw_ink_strew(const Interior *canvas, const Surface *surface, const Field *where, double level);

/* line-work.c */

/* A canvas for a painted stage, of whose work only the lines are kept. */
typedef struct {
    Interior canvas;
    Area area;
    MwDisplayList *target;
} LineWork;

/* Returns the canvas to draw on, until mw_line_work_end(). */
const Interior *mw_line_work_begin(LineWork *work, const Interior *canvas);
void mw_line_work_end(LineWork *work);

/* foliage.c */

/* A tree from above. */
typedef struct {
    CrownShape shape;
    MwPointF middle;
    double radius;
    MwPoint seed;
} Foliage;

/* These add its outline, and the strokes inside that, to a path. */
void mw_foliage_outline(const Interior *canvas, GArray *path, const Foliage *foliage);
void mw_foliage_texture(const Interior *canvas, GArray *path, const Foliage *foliage);

/* peaks.c: draws a hill or a peak. `canvas` is an Interior. */
void mw_ink_relief_add(gconstpointer canvas, const Figure *figure);

/* yards.c: marks the open floors of a building. */
void mw_ink_yards_add(const Interior *interior);

/* trees.c: the trees, bushes and rocks of a battle map. */
void mw_ink_trees_add(const Interior *interior);
