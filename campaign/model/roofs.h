/* A town's buildings, from its tiles alone, so that they are the same in the players' view. A
 * roof's piece says on which sides the same building goes on. */
#pragma once

#include "node.h"

/* What has more cells is a stretch of land, a wood or a wall. */
#define MW_LARGEST_BUILDING 256

/* Returns a new array of the MwPoint under the roof at `at`, up to MW_LARGEST_BUILDING of them; or
 * NULL if there is no roof. */
GArray *mw_node_roof_cells(const MwNode *node, MwPoint at);

/* Returns the cell of the front door of the building at `at`; otherwise `at` itself. */
MwPoint mw_node_front_door(const MwNode *node, MwPoint at);
