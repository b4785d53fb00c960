/* The areas of a game's map that need no way to them. */
#pragma once

#include <mapwright/collisions.h>
#include <mapwright/walking.h>

G_BEGIN_DECLS

typedef enum {
    MW_SCENERY_CLOSED_OFF = 1,
    /* It has a door or a warp, by which the game takes the player there. */
    MW_SCENERY_WARPED_TO,
} MwScenery;

/* Returns a new grid of MwScenery, and how many areas are closed off. It is empty unless the map
 * marks collisions. */
MwGrid *mw_walk_find_scenery(const MwWalkMap *walk, guint *count);

G_END_DECLS
