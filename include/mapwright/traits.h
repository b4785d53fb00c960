/* What a tile does. A meaning gives the defaults; the catalog, a tileset or `tile.define` may state
 * others. docs/traits.md lists them. */
#pragma once

#include <mapwright/image.h>
#include <mapwright/option.h>

G_BEGIN_DECLS

/* From the easiest to the hardest. */
typedef enum {
    MW_CROSSING_WALK,
    MW_CROSSING_WADE,
    MW_CROSSING_CLIMB,
    MW_CROSSING_SWIM,
    /* Open, but nothing to stand on: deep water, lava. */
    MW_CROSSING_FLY,
    /* Solid. */
    MW_CROSSING_NONE,
} MwCrossing;

/* What joins up with its neighbours. Those before MW_NETWORK_WALL are laid over the ground, in this
 * order. */
typedef enum {
    MW_NETWORK_RIVER,
    MW_NETWORK_ROAD,
    MW_NETWORK_RAMPART,
    MW_NETWORK_WALL,
    MW_NETWORK_NONE,
} MwNetwork;

typedef struct {
    MwCrossing crossing;
    /* What a step onto it counts for when a route is chosen; 1 on open floor. */
    int cost;
    /* Whether a sound map may count on it as a way. Unless stated, so is what is walked or waded.
     */
    gboolean walkable;
    gboolean blocks_sight;
    /* In cells; 0 if it sheds no light. */
    int light_radius;
    MwColor light_color;
    gboolean hidden_until_found;
    /* The network whose pieces reach out to it. */
    MwNetwork joins;
    int reserved[8];
} MwTraits;

/* The traits as they are written in JSON and as Tiled properties. Ends in a NULL name. */
extern const MwOption mw_trait_fields[];

/* Returns a new object with those members of `stated` that are traits, in their declared types; or
 * NULL if one is malformed. */
JsonObject *mw_traits_check(JsonObject *stated, GError **error);

/* Changes the traits that `stated` gives. It has passed mw_traits_check(), or is NULL. */
void mw_traits_apply(MwTraits *traits, JsonObject *stated);

/* Returns a new object with every trait. */
JsonObject *mw_traits_to_json(const MwTraits *traits);

/* Returns the network with that name, or MW_NETWORK_NONE. `name` may be NULL. */
MwNetwork mw_network_parse(const char *name);

/* Returns whether a party can enter it, if need be by climbing or swimming. */
static inline gboolean
mw_traits_passable(const MwTraits *traits)
{
    return traits->crossing <= MW_CROSSING_SWIM;
}

/* Returns whether it is water or lava that cannot be waded. */
static inline gboolean
mw_traits_liquid(const MwTraits *traits)
{
    return traits->crossing == MW_CROSSING_SWIM || traits->crossing == MW_CROSSING_FLY;
}

G_END_DECLS
