/* Built-in tiles that come in pieces, such as walls and roads: data/catalog/families.json. */
#pragma once

#include <mapwright/catalog.h>
#include <mapwright/neighbours.h>

/* Returns the cell that an arm of a piece points to. A piece has four, which on a hex point along
 * the map's rows and columns. */
static inline MwPoint
mw_arm_neighbour(const MwProjection *projection, MwPoint at, MwDirection arm)
{
    return projection->kind == MW_PROJECTION_STAGGERED
               ? mw_projection_neighbour(projection, at, arm)
               : mw_point_step(at, arm, 1);
}

/* Sets of sides, as bits `1 << MwDirection`. */
#define MW_ARMS_ACROSS (1U << MW_EAST | 1U << MW_WEST)
#define MW_ARMS_DOWN (1U << MW_NORTH | 1U << MW_SOUTH)

/* The protocol gives a cell's flips as its top four bits. */
#define MW_FLIPS_SHIFT 28

/* The networks that are laid over the ground. */
#define MW_WAYS MW_NETWORK_WALL

typedef struct {
    const char *name;
    /* MW_CELL_FLIP_X and the like. */
    MwCell flips;
} MwPiece;

typedef struct {
    const char *name;
    /* A bridge or a gate also carries the network that it `crosses`, at right angles. */
    MwNetwork network, crosses;
    /* By the sides on which it runs on. A sea has none: it is a ground, and the land gets shores.
     */
    MwPiece pieces[16];
    const char *ground;
    /* Its pieces make a building; they join no other family of their network. */
    gboolean roof, separate;
} MwFamily;

/* Returns the static array of MwFamily. */
const GArray *mw_families(void);

/* Returns the static family with that name, or NULL. */
const MwFamily *mw_family_find(const char *name);

/* Returns the static family of a piece, or NULL for any other tile. Puts the sides on which the
 * piece runs on in `arms`, unless that is NULL. */
const MwFamily *mw_family_of(MwPiece piece, guint *arms);

/* Returns the first family that draws `network` over `crosses`, which may be none; or NULL. */
const MwFamily *mw_family_for(MwNetwork network, MwNetwork crosses);

/* Returns whether a tile, which may be NULL, is a ground of open country or its water. */
gboolean mw_tile_is_land(const MwCatalogTile *tile);

/* Returns whether a tile is a piece of shore. */
gboolean mw_tile_is_shore(const char *name);

/* Returns whether two built-in tiles differ only in a last number, as grass-1 and grass-2 do. */
gboolean mw_tiles_are_variants(const char *a, const char *b);

/* Returns the variant of a tile that a cell gets; `name` itself if it has none. */
const char *mw_tile_variant_at(const char *name, MwPoint at);
