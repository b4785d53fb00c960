/* Which cells outlines block, and which steps they lie across. */
#pragma once

#include "collision-outlines.h"

/* Adds the marks of mapwright/collisions.h for an array of MwOutline, within `area`. The cells that
 * are gone over are taken from `*budget`; once that is below 0, no more are marked. */
void mw_outlines_mark(const GArray *outlines, const MwProjection *projection, MwRect area,
                      MwGrid *marks, gint64 *budget);
