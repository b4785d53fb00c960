/* Finds the pieces of an outline that lie near a point, for what must keep to the rock. */
#pragma once

#include "ink.h"

/* How far from its point a vicinity goes, and the most pieces that fit into that. */
#define VICINITY 0.9
#define MOST_PIECES 96

typedef struct OutlineIndex OutlineIndex;
typedef struct Piece Piece;

typedef struct {
    MwPointF at;
    const Piece *pieces[MOST_PIECES];
    guint count;
} Vicinity;

/* Returns a new index for points in and next to the interior's area. */
OutlineIndex *mw_outline_index_new(const Interior *interior);
void mw_outline_index_free(OutlineIndex *index);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(OutlineIndex, mw_outline_index_free)

/* Fills in a point's vicinity. Returns the distance to its nearest wall of hatched rock, which is
 * over VICINITY if it has none. */
double mw_outline_gather(const OutlineIndex *index, MwPointF point, Vicinity *vicinity);

/* Returns whether a point lies behind the nearest piece of a vicinity. */
gboolean mw_vicinity_is_solid(const Vicinity *vicinity, MwPointF at);

/* Cuts a stroke where it first meets the outline, from an end that lies behind that. Returns
 * whether what is left is longer than `shortest`. */
gboolean mw_vicinity_clip(const Vicinity *vicinity, MwPointF ends[2], double shortest);
