/* What the stages share that draw tiles of the look "crown": trees, and what is scattered below. */
#pragma once

#include "outdoor.h"

#define CAST_SHADOW(alpha) ((MwColor){24, 26, 48, alpha})
#define SHADOW_WAY ((MwPointF){0.6, 0.8})

/* A kind of crown, from data/art/crowns.json. */
typedef struct {
    /* In cells. */
    double radius;
    /* The share by which its colours vary from tree to tree. */
    double tone;
    /* The outline of its shadow; and its coats of paint, from the bottom. */
    GArray *shadow, *coats;
} CrownArt;

typedef struct {
    const CrownArt *art;
    /* The cell of its trunk, or the top left one of several. */
    MwPoint seed;
    MwPointF middle;
    double radius;
    const MwCatalogTile *tile;
    MwRect trunk;
} Tree;

static inline MwPointF
footprint_middle(MwRect cells)
{
    return (MwPointF){cells.x + cells.width / 2.0, cells.y + cells.height / 2.0};
}

/* Returns whether a cell holds a wall, a door or a prop, which leaves should not hide. */
static inline gboolean
must_stay_in_view(const InteriorCell *cell)
{
    return (cell->look && cell->look <= LOOK_GAP) ||
           (cell->furniture && cell->furniture != cell->outdoor.crown);
}

/* crowns.c: returns a new array of the Tree that may show, the lowest first. */
GArray *mw_trees_find(const Interior *interior);

/* crowns-art.c */

/* Returns the static crown of a tile, or NULL if it is no tree. */
const CrownArt *mw_crown_art(const MwCatalogTile *tile);

/* Adds the outline of a tree's shadow, cast so many times its radius away. */
void mw_crown_trace_shadow(const Interior *interior, GArray *path, const Tree *tree, double away);

void mw_crown_paint(const Interior *interior, const Tree *tree);

/* crowns-footprint.c */

/* Returns the cells of the whole prop of which `cell`, which lies `at` a place, is a piece. */
MwRect mw_crown_footprint(const Interior *interior, MwPoint at, MwCell cell);

/* crowns-scatter.c */

typedef struct {
    MwCell cell;
    MwRectF box;
    double angle;
    /* Where its shadow lies, as a circle in a square; without a width if it casts none. */
    MwRectF shadow;
    gboolean litter;
    /* The cells of all its pieces. */
    MwRect whole;
} Thing;

/* Returns a new array of the Thing that may show. */
GArray *mw_scatter_find(const Interior *interior);

/* Draws litter, undergrowth and rocks, each a little off the grid. */
void mw_scatter_add(const Interior *interior);
