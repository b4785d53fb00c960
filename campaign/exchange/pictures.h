/* A node's pictures are its shown image layers. Their pixels are an asset, and how they lie is in
 * the node's details; once the grid has been lined up again, in their layers' records. */
#pragma once

#include "maps.h"
#include "seen-pixels.h"

/* picture-records.c */

/* Gives the record of each of a map's image layers, in the node `id`, its `picture`. `layers` are
 * their details. */
void mw_details_describe_pictures(MwDetails *details, const char *id, JsonObject *layers);

/* Moves the image layers of a node's map to where their records say. */
void mw_map_align_pictures(MwMap *map, const MwNode *node);

/* pictures.c */

typedef struct {
    /* Without an image, and without a size unless its record states one. */
    MwPicture picture;
    /* The id of its file's bytes, or NULL if it has none. */
    char *asset;
} MwNodePicture;

/* Returns a new object that says where the size of a node's cells and its pictures are to be read.
 * The node is the GM's. */
JsonObject *mw_node_art_source(const MwNode *node);

/* Gives the details' map the size of its cells, and returns a new array of MwNodePicture. Of the
 * bundle's assets it needs only the node's details. */
GArray *mw_details_read_art(MwDetails *details, JsonObject *source);

/* Returns whether a map has something that only a picture as in Tiled shows, besides pictures. */
gboolean mw_map_needs_tiled_picture(const MwMap *map);

/* player-pictures.c */

/* Returns a new object with all that decides which pixels in `area` of the GM's node players have
 * seen. The lines in it are not for them. */
JsonObject *mw_node_write_seen_ground(const MwNode *node, MwRect area);

/* An MwSeenGround that owns what it points to. */
typedef struct {
    MwSeenGround ground;
    MwGrid *revealed;
    GPtrArray *features;
} MwOwnGround;

void mw_own_ground_read(MwOwnGround *own, JsonObject *written);
void mw_own_ground_clear(MwOwnGround *own);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MwOwnGround, mw_own_ground_clear)

/* Gives `delta`, the players' copy of `truth` on its way to a worker, what drawing the node needs;
 * and adds those assets' ids to a set. Its map gets no other details, which hold objects and names.
 */
void mw_delta_add_own_art(MwDelta *delta, const MwNode *truth, GHashTable *assets);

/* If the bundle has such a copy, gives its map the size of its cells. */
void mw_map_restore_cell_size(MwMap *map, MwBundle *bundle);

/* Likewise, and turns the map's tiles named MW_PICTURE_TILE into image layers of what players have
 * seen. */
gboolean mw_map_restore_pictures(MwMap *map, MwBundle *bundle, MwRequestContext *context,
                                 GError **error);

/* Gives `copy` a new image of an image layer, with only what is seen in the GM's `node`. A node
 * `from_file` has the fog of mw_map_to_public_node(). */
gboolean mw_layer_copy_seen_image(MwRequestContext *context, const MwMap *map, const MwLayer *layer,
                                  const MwNode *node, gboolean from_file, MwLayer *copy,
                                  GError **error);
