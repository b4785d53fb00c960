/* On a picture, players see right up to a line, though it may lie far into a hidden cell; and no
 * further, though it may run on into a secret room. */
#pragma once

#include "core/rules/cell-owners.h"
#include "seen.h"
#include "wall-runs.h"

/* Whose ground lies beside a line. */
typedef enum {
    MW_BORDERS_NOTHING,
    MW_BORDERS_HIDDEN,
    MW_BORDERS_SEEN,
} MwBorder;

/* Returns the most that a piece within one cell borders. If that is seen ground, the piece is
 * shortened to the part that does. */
MwBorder mw_seen_trim_piece(const MwSeenNode *shown, const MwCellOwners *owners,
                            MwSegment *segment);
