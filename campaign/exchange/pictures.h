/* A node's pictures are its shown image layers. In play each is cut along the grid, so that it can
 * be drawn like tiles, and so that players get just the cells that they know. */
#pragma once

#include "maps.h"

typedef struct {
    /* Its bytes may be all that it has. */
    MwImage *image;
    /* Where its corner lies, in the map's pixels. */
    MwPoint offset;
    double opacity;
    gboolean repeats_across, repeats_down, has_key;
    /* The colour that counts as transparent. */
    MwColor key;
} MwPicture;

/* Returns a new object that says where the size of a node's cells and its pictures are to be read.
 * The node is the GM's. */
JsonObject *mw_node_art_source(const MwNode *node);

/* Gives `delta`, the players' copy of `truth` on its way to a worker, what drawing the node needs;
 * and adds those assets' ids to a set. Its map gets no other details, which hold objects and names.
 */
void mw_delta_add_own_art(MwDelta *delta, const MwNode *truth, GHashTable *assets);

/* Gives the details' map the size of its cells, and returns a new array of MwPicture. */
GArray *mw_details_read_art(MwDetails *details, JsonObject *source);

/* Returns the cells of `within` that a picture, whose image has a size, lies on. */
MwRect mw_picture_cells(const MwPicture *picture, const MwMap *map, MwRect within);

/* Turns the pictures of the map of a bundle's node into layers of tiles, each named as its
 * MW_PICTURE_TILE. Only the cells in `area` are cut, and of the players' node only those that hold
 * that tile. */
gboolean mw_map_cut_pictures(MwMap *map, MwBundle *bundle, MwRect area, MwRequestContext *context,
                             GError **error);

/* Returns whether a map has something that only a picture as in Tiled shows, besides pictures. */
gboolean mw_map_needs_tiled_picture(const MwMap *map);
