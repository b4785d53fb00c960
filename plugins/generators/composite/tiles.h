/* Finds tiles by their `key` properties, in terrain sets, on special layers and by gid. */
#pragma once

#include "kit.h"

typedef struct {
    Kit *kit;
    /* A GArray of MwCell for each key, and for each spot that a `groundSpots` property names. */
    GHashTable *keys, *spot_fills;
    /* Holds the tiles that only an option names, so that packing keeps them. */
    MwLayer *parking;
    /* The first fault, after which nothing more is found by gid. */
    GError *fault;
} Finder;

void finder_init(Finder *finder, Kit *kit);
void finder_clear(Finder *finder);

/* Returns the tile whose key is the two texts joined, or 0. */
MwCell find_key(const Finder *finder, const char *prefix, const char *key);

/* Returns the tile of the gid in `holder`'s member `name`, or 0. */
MwCell find_gid(Finder *finder, JsonObject *holder, const char *name);

/* Appends the tiles of the gids in `holder`'s list `name`, or those on the layers called so. */
void find_gids(Finder *finder, JsonObject *holder, const char *name, GArray *cells);
void find_on_layer(const Finder *finder, const char *name, GArray *cells);

/* Fill the gaps of `ring`: from the keys and the terrain set of `name` (for "path" the keys have
 * no prefix), or from `holder`'s surroundingTiles and corners. */
void find_ring(Finder *finder, const char *name, Ring *ring);
void find_ring_by_gids(Finder *finder, JsonObject *holder, Ring *ring);

/* Returns whether it has any piece that is not a concave corner or the fill. */
gboolean ring_has_sides(const Ring *ring);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Finder, finder_clear)
