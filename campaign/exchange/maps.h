/* Between maps and the nodes of a bundle. Workers run this, since it handles plugins' output. */
#pragma once

#include "campaign/model/node.h"
#include "core/host/host.h"

/* map-pack.c */

/* The `kind` in the record of each MwLayerKind. */
extern const char *const mw_layer_kinds[];

typedef struct {
    /* Of the top node. Each may be NULL. */
    const char *name;
    JsonObject *origin;
    /* It is a new version of a node's map. Its links to maps that are not here are then kept for
     * mw_revision_link(), as sites whose archetype may be "". */
    gboolean revises;
} MwPacking;

/* Returns a new bundle with a node for each of the context's maps, or NULL. A map becomes the child
 * of the first to link to it. */
MwBundle *mw_bundle_pack(MwRequestContext *context, const MwPacking *packing, GError **error);

/* Adds a node with a map's layers, tiles, cell notes and features, whose art stays with the map.
 * Returns it, or NULL. The map's palette may grow. */
MwNode *mw_campaign_pack_cells(MwCampaign *campaign, const MwMap *map, GError **error);

/* stand-ins.c */

/* Takes the sheets that an export has added, and that nobody has changed, back out of a map. */
void mw_map_drop_stand_ins(MwRequestContext *context, MwMap *map);

/* Likewise, but leaves a sheet of glyphs. */
void mw_map_drop_built_in_art(MwRequestContext *context, MwMap *map);

/* map-unpack.c */

/* Returns the new delta that mw_bundle_unpack() needs for the nodes of `slots`. Adds their assets'
 * ids to a set. */
MwDelta *mw_campaign_extract(MwCampaign *campaign, const GPtrArray *slots, GHashTable *assets);

/* Returns the cell of `map`, which has the node's tilesets, for one of the node's tiles. */
MwCell mw_node_map_cell(const MwNode *node, MwMap *map, const char *name);

/* Adds a map to the context for each of `ids`. */
gboolean mw_bundle_unpack(MwBundle *bundle, JsonArray *ids, MwRequestContext *context,
                          GError **error);

/* details.c: the parts of a map that no op changes, as JSON. Its form is stored. */

typedef struct {
    MwRequestContext *context;
    MwBundle *bundle;
    MwMap *map;
    /* Packing: for each palette entry, its cell in the bundle; and the set of images' ids. */
    const MwCell *cells;
    GHashTable *images;
    /* Unpacking: returns the map's cell for a tile's name. `images` then holds each MwImage. */
    MwCell (*find_cell)(const char *name, gpointer user);
    gpointer user;
    /* The first fault. */
    GError *error;
} MwDetails;

typedef enum {
    MW_DETAILS_MAP,
    MW_DETAILS_LAYER,
    MW_DETAILS_TILESET,
} MwDetailsKind;

/* Returns a new object for an MwMap, MwLayer or MwTileset, and reads one into a new one of them. */
JsonObject *mw_details_write(MwDetails *details, MwDetailsKind kind, gconstpointer structure);
void mw_details_read(MwDetails *details, MwDetailsKind kind, gpointer structure,
                     JsonObject *object);

/* map-pack.c: adds the tilesets to the bundle, and lists them and all images in a node's record. */
void mw_details_store_art(MwDetails *details, const GPtrArray *tilesets, JsonObject *record);

/* map-unpack.c: returns the new object in an asset, or NULL if `id` is NULL or there is a fault. */
JsonObject *mw_details_parse_asset(MwDetails *details, const char *id);

/* Adds the tilesets that a node's record lists to the map. */
void mw_details_read_tilesets(MwDetails *details, JsonObject *record);

/* details.c: returns the new tileset in an asset, without its images; or NULL. */
MwTileset *mw_details_parse_tileset(GBytes *asset, GError **error);
