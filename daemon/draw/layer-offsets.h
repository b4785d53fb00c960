/* The offsets of a projected node's layers, by which games lift roofs and upper floors. */
#pragma once

#include "campaign/view/view.h"
#include "node-art.h"

/* Moves the layers of `map`, which has one for each of the node's. */
void layer_offsets_apply(MwMap *map, const NodeArt *art, const MwNode *node);

/* The same for the players' node, whose layers are pressed together. It hides those, and adds
 * layers that have their tiles at the heights of the GM's. */
void layer_offsets_apply_for_players(MwMap *map, const NodeArt *art, const MwNode *seen,
                                     MwNode *truth, MwView *view);

/* Returns a new object with the `x` and `y` of each layer that is moved, by its id. */
JsonObject *layer_offsets_write(const NodeArt *art, const MwNode *node);
