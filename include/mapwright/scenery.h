/* The areas of a game's map that need no way to them. */
#pragma once

#include <mapwright/collisions.h>
#include <mapwright/walking.h>

G_BEGIN_DECLS

/* The area has a door or a warp, by which the game may take the player there. */
#define MW_SCENERY_HAS_WARP 0x80000000U

/* Returns a new grid with a number for each such area, and that bit. It is empty unless the map
 * marks collisions. */
MwGrid *mw_walk_find_scenery(const MwWalkMap *walk);

G_END_DECLS
