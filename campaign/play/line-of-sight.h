/* What can be seen from a cell of a node in which walls stop sight. */
#pragma once

#include "campaign/model/node.h"

#include <mapwright/sight.h>

/* By the party's own light, and at most. */
#define MW_SIGHT_IN_THE_DARK 6
#define MW_FARTHEST_SIGHT 256
#define MW_FARTHEST_LIGHT 100

/* Returns whether a cell lies within a radius, give or take half a cell. */
static inline gboolean
mw_within_radius(const MwSightMap *map, MwPoint middle, MwPoint at, int radius)
{
    if (mw_projection_is_staggered(&map->projection))
        return mw_projection_distance_squared(&map->projection, middle, at) <=
               radius * (radius + 1);

    int x = at.x - middle.x;
    int y = at.y - middle.y;

    return x * x + y * y <= radius * (radius + 1);
}

/* line-of-sight.c */

/* Returns the cells that are seen from `eye`, as MwPoint; some may come twice. The node owns the
 * array until the next call. If `doors` is not NULL, those of them with a door are added to it. */
const GArray *mw_node_see(MwNode *node, MwPoint eye, GArray *doors);

/* lamps.c: light features, and tiles that shed light. */

typedef struct MwLamps MwLamps;

MwLamps *mw_lamps_new(MwNode *node);
void mw_lamps_free(MwLamps *lamps);

/* Follows a change to the node's tiles or features in `area`. */
void mw_lamps_follow(MwLamps *lamps, MwRect area);

gboolean mw_lamps_are_none(const MwLamps *lamps);

/* Returns a grid, which `lamps` owns, that is right at least in `area` about which cells they
 * light. `map` must reach twice MW_FARTHEST_LIGHT beyond that, or to the node's bounds. */
const MwGrid *mw_lamps_shine(MwLamps *lamps, const MwSightMap *map, MwRect area);
