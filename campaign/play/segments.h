/* What straight stretches of wall hide. */
#pragma once

#include <mapwright/feature.h>

typedef struct {
    MwVertex from, to;
    /* Otherwise it is an opening in any wall that it is drawn over. */
    gboolean opaque;
} MwSegment;

/* Drops those of `cells`, an array of MwPoint, whose middle an array of MwSegment hides from the
 * middle of `eye`. */
void mw_segments_hide(const GArray *segments, MwPoint eye, GArray *cells);
