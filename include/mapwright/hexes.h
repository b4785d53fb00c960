/* Hex maps: their numbers, the pieces of their rivers and roads, and making one of an overland map.
 * docs/hex-maps.md describes them. */
#pragma once

#include <mapwright/projection.h>

G_BEGIN_DECLS

/* MW_NETWORK_RIVER and MW_NETWORK_ROAD. */
#define MW_HEX_NETWORKS 2

/* Returns the projection of the hex maps that are made here, and of their built-in tiles. */
MwProjection mw_hex_projection(gboolean pointy);

/* Returns a new string such as "0304": the column and the row, each from 1. A map of this `extent`
 * gets three digits for each if it needs them. */
char *mw_hex_number(MwRect extent, MwPoint cell);

/* Returns whether a map has hexes, and built-in land on them. */
gboolean mw_map_has_hex_land(const MwMap *map);

/* Pieces. A piece's arms are the sides that it leaves by, a bit for each. */

/* Returns a new name such as "hex-road-n-se". */
char *mw_hex_piece_name(const MwProjection *projection, MwNetwork network, guint arms);

/* Returns the network of a piece with that name, which may be NULL, and stores its arms; or returns
 * MW_NETWORK_NONE. */
MwNetwork mw_hex_piece_parse(const MwProjection *projection, const char *name, guint *arms);

MwMeaning mw_hex_piece_meaning(MwNetwork network);

/* The rivers and roads of a hex map. A piece for square cells, as the editor paints it, has no arms
 * of its own there, and joins up with what is next to it. */
typedef struct MwHexWays MwHexWays;

/* How many hexes away a tile may be that has a say in the arms of another. */
#define MW_HEX_WAYS_REACH 3

/* Returns a new one, which borrows from the map and lasts until its palette changes. */
MwHexWays *mw_hex_ways_new(const MwMap *map);
void mw_hex_ways_free(MwHexWays *ways);

guint mw_hex_ways_arms(const MwHexWays *ways, MwNetwork network, MwPoint at);

/* Returns the networks that a tile is a piece of, a bit for each. */
guint mw_hex_ways_of_tile(const MwHexWays *ways, MwCell cell);

/* Making a hex map. */

typedef struct {
    /* The distance between the middles of two hexes, such as "6 mi", or a number of the map's
     * cells. With NULL it suits the map. */
    const char *size;
    gboolean pointy;
} MwHexOptions;

/* Returns whether a map is a world, a region or open country on square cells. If not, the error
 * says what it is. */
gboolean mw_map_check_overland(const MwMap *map, GError **error);

/* Returns a new map of hexes that shows the same land, or NULL. Features that are outlines of cells
 * are left out, and counted in `lost`. */
MwMap *mw_map_to_hexes(const MwMap *map, const MwHexOptions *options, guint *lost, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MwHexWays, mw_hex_ways_free)

G_END_DECLS
