/* What doors do in play. Each takes a door's feature, or NULL for the door tile at `at`. */
#pragma once

#include "campaign/model/doors.h"

/* Returns whether a cell has a door, and stores its feature or NULL. */
gboolean mw_node_find_door(MwNode *node, MwPoint at, JsonObject **door);

/* A door tile without a feature is secret if it is hidden until found. */
gboolean mw_door_is_secret(MwNode *node, JsonObject *door, MwPoint at);

gboolean mw_door_blocks_sight(MwNode *node, JsonObject *door, MwPoint at);

/* Returns whether a cell has a door that is a wall to walk by: a secret one, or a window. */
gboolean mw_door_is_wall_at(MwNode *node, MwPoint at);

/* Returns whether it takes its key or the GM to pass: it is locked, or a portcullis that is down.
 */
gboolean mw_door_is_barred(MwNode *node, JsonObject *door, MwPoint at);

/* Returns whether the key that it names has been found, on any floor of the place. */
gboolean mw_door_key_is_found(MwNode *node, JsonObject *door);

/* Opens it, and the other leaf of a double door. A secret one is then no longer secret, and a tile
 * gets a feature. */
void mw_door_open(MwNode *node, JsonObject *door, MwPoint at);
