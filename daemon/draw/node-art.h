/* A node's own tilesets and pictures, as far as laying it out needs them. Their pixels are for
 * workers. */
#pragma once

#include "daemon/store/store.h"

#include <mapwright/draw.h>

typedef struct {
    /* Holds the tilesets, the size of a cell, the render order, and the offsets of layers, whose
     * keys are their ids. Its images have a size, but no bytes. */
    MwMap *map;
    /* The set of those tilesets that are copies of a built-in sheet. */
    GHashTable *built_in;
    /* Of MwNodePicture; NULL if there are none. */
    GArray *pictures;
    /* The assets that it was read from. */
    char *assets;
} NodeArt;

/* Reads the art again if it is not that of the node, and says whether it has. Players' records name
 * no art, so it is the store's for every audience, as in node.art. */
gboolean node_art_update(NodeArt *art, Store *store, const char *id, gboolean *changed,
                         GError **error);
void node_art_clear(NodeArt *art);
