/* A node's doors, and what the party remembers of them. A door is a door feature, or a door tile
 * without one. */
#pragma once

#include "node.h"

/* Returns the first feature of a kind whose `x` and `y` are that cell, which the campaign owns; or
 * NULL. */
JsonObject *mw_node_feature_at(const MwNode *node, MwPoint at, MwFeatureKind kind);

/* Returns a new name for the record in which a door is remembered: its cell, or its two ends.
 * `door` is its feature, or NULL for the tile at `at`. */
char *mw_door_place_name(JsonObject *door, MwPoint at);

/* Returns the static state of a door that states none: "open" on a door tile that can be seen
 * through, and otherwise "closed". */
const char *mw_door_default_state(MwNode *node, JsonObject *door, MwPoint at);

/* Returns the state that a door is in, which the campaign owns. */
const char *mw_door_state(MwNode *node, JsonObject *door, MwPoint at);

/* Returns the state in which the party last saw a door, which the campaign owns. A door that nobody
 * has tried is not known to be locked, so it is "closed". */
const char *mw_door_remembered_state(MwNode *node, JsonObject *door, MwPoint at);
