/* The stages that draw an outdoor battle map from its cells' neighbours. They use the survey,
 * contours and brush of interiors, and keep the same rules: all that they choose follows from the
 * cells within OUTDOOR_REACH and from hashes of places. docs/art.md describes the look. */
#pragma once

#include "../interior/interior.h"

#include <string.h>

static inline double
point_dot(MwPointF a, MwPointF b)
{
    return a.x * b.x + a.y * b.y;
}

/* Returns a vector of length 1 that points the same way; or (0, 0) for that. */
static inline MwPointF
point_unit(MwPointF way)
{
    return point_add((MwPointF){0}, way, 1 / MAX(1e-9, sqrt(point_dot(way, way))));
}

static inline MwPoint
cell_of(MwPointF at)
{
    return (MwPoint){(int)floor(at.x), (int)floor(at.y)};
}

/* Returns what data/art/terrain.json calls a tile of terrain. */
static inline const char *
terrain_name(const MwCatalogTile *tile)
{
    return tile->family + strlen("outdoor-");
}

/* Sets a scene's `stone` and `murky`. Returns a small number that differs if either does. */
int mw_climate_find(MwScene *scene);

/* The stages, from the bottom. Floors and coverings come after the first, and walls and props after
 * the second. */

/* Grounds, water, cliffs, and the shadows of buildings. */
void mw_terrain_add(const Interior *interior);

/* Bridges, piers and hulls: each cell's `outdoor.deck`. */
void mw_decks_add(const Interior *interior);

/* The yards and ropes of masts that stand on a deck, which lie over its props. */
void mw_rigging_add(const Interior *interior);

/* Trees and their shadows: each cell's `outdoor.crown`. */
void mw_crowns_add(const Interior *interior);

/* Darkness, and the light of fires, lamps and lava. */
void mw_night_add(const Interior *interior);
