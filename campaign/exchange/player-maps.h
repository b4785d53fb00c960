/* Maps for players. The view of campaign/view decides what they may know of each cell, so a map
 * from a file first becomes the one node of a campaign. */
#pragma once

#include "campaign/view/view.h"
#include "maps.h"

/* Up to so many, every cell of a map is worked on, and not only those that hold a tile. */
#define MW_MAX_PICTURE_CELLS (1 << 24)

/* secret-areas.c */

/* Of a cell that links to the map from which this one is entered. */
typedef enum {
    MW_ARRIVAL_PUBLIC = 1,
    MW_ARRIVAL_SECRET,
} MwArrival;

/* What can only be reached through a secret door, with the walls that are its alone. */
typedef struct {
    MwGrid *cells;
    /* Whether they are cut into solid rock, and if so a cell of that. */
    gboolean in_rock;
    MwPoint rock;
} MwSecretAreas;

/* `arrivals` holds MwArrival. The caller frees the `cells`. */
gboolean mw_map_find_secret_areas(const MwMap *map, const MwGrid *arrivals, MwSecretAreas *areas,
                                  GError **error);

/* public-node.c */

/* Returns the node for a map in a new `*bundle`, with all of it revealed; or NULL. The `areas`,
 * unless that is NULL, are taken out of it. */
MwNode *mw_map_to_public_node(const MwMap *map, const MwSecretAreas *areas, MwBundle **bundle,
                              GError **error);

/* Returns a new view of a bundle, in which players know each node that is only linked to. */
MwView *mw_bundle_view(MwBundle *bundle);

/* player-map.c */

typedef enum {
    MW_COPY_OF_NODE,
    MW_COPY_OF_FILE,
    /* For the GM's file of a virtual tabletop, which has a fog of its own. Pictures stay whole. */
    MW_COPY_FOR_TABLE,
} MwCopyPurpose;

/* Returns a new map with what the view shows of `node`, laid out and drawn as `source`, which has
 * the same layers and tilesets; or NULL. It keeps the names of `source` and of its links, all
 * tilesets, and the hidden layers that mark walls. `removed` has the cells of secret areas, or is
 * NULL. */
MwMap *mw_map_for_players(MwRequestContext *context, const MwMap *source, MwView *view,
                          MwNode *node, const MwGrid *removed, MwCopyPurpose purpose,
                          GError **error);

/* player-art.c */

static inline gboolean
mw_node_is_all_revealed(const MwNode *node)
{
    return mw_grid_count(node->revealed->cells) >= (gsize)node->bounds.width * node->bounds.height;
}

/* Returns the column or row in which a position in pixels lies. */
int mw_cell_along(double pixels, int side);

/* Adds the named members that `source` carries for a family of formats to `*carried`. */
void mw_carry_named(JsonObject **carried, JsonObject *source, const char *family,
                    const char *const *names);

/* Replaces a map's tilesets by nameless ones that hold only the tiles that it uses. */
gboolean mw_map_reduce_tilesets(MwRequestContext *context, MwMap *map, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MwView, mw_view_free)
