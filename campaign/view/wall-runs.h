/* Walls as straight runs, in a form that depends only on where they lie: not on how they were cut
 * into lines, nor on their order or direction. */
#pragma once

#include <mapwright/feature.h>

typedef struct {
    MwVertex from, to;
} MwSegment;

/* Returns whether a piece of wall that lies within one cell is wanted, and may shorten it. */
typedef gboolean (*MwSegmentFunc)(MwSegment *piece, gconstpointer user);

/* Returns a new sorted array of MwSegment: the longest straight runs, to a hundredth of a cell,
 * that the wanted parts of `segments` make in `area`. A grid line belongs to the cell right of it
 * or below it. */
GArray *mw_wall_runs(const GArray *segments, MwRect area, MwSegmentFunc wanted, gconstpointer user);
