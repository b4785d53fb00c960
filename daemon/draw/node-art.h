/* A node's own tilesets, as far as laying it out needs them. Their pixels are for workers. */
#pragma once

#include "daemon/store/store.h"

#include <mapwright/draw.h>

typedef struct {
    /* Holds the tilesets and the size of a cell. Its images have a size, but no bytes. */
    MwMap *map;
    /* The set of those tilesets that are copies of a built-in sheet. */
    GHashTable *built_in;
    /* The assets that it was read from. */
    char *assets;
} NodeArt;

/* Reads the art again if it is not that of the node. `record` is the node's as the audience knows
 * it. Players' records name no tilesets, so those come from the store's, as in node.art. */
gboolean node_art_update(NodeArt *art, Store *store, const char *id, JsonObject *record,
                         GError **error);
void node_art_clear(NodeArt *art);
