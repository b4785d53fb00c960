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

/* Finds where the game's player starts; or else the cell of the main area that is nearest to the
 * middle. Returns FALSE if the map marks no collisions. */
gboolean mw_walk_find_spawn(const MwWalkMap *walk, MwPoint *spawn);

G_END_DECLS
