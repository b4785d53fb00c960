/* What blocks in a node whose map marks collisions as games do. The marks are those of
 * mapwright/collisions.h, and come from the records of its layers and tiles. */
#pragma once

#include "core/map/pieces.h"
#include "node.h"

/* In a tile's `collides`, each mark is so many numbers: its flips or -1 for any, x, y and marks. */
#define MW_MARK_NUMBERS 4

/* Sets each layer's `collides`, and the node's `collisions`. */
void mw_node_read_collisions(MwNode *node);
void mw_node_collisions_free(MwNodeCollisions *collisions);

/* Returns the marks of a cell. */
guint mw_node_marks(const MwNode *node, MwPoint at);

/* Returns what a tile marks on a layer where any tile blocks. */
guint mw_node_marker(const MwNode *node, MwCell cell);

/* Returns whether a fence lies between two neighbours. */
gboolean mw_node_is_fenced(const MwNode *node, MwPoint from, MwPoint to);

/* Returns how many cells away a tile may block, in x or y. */
int mw_node_collision_reach(const MwNode *node);

/* Returns whether a layer's record is that of the one which stands for collision objects. It is
 * never shown, and is in no map. */
gboolean mw_layer_stands_for_objects(JsonObject *record);
