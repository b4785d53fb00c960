/* A tileset with Tiled's terrain (Wang) sets as a skin: it makes a new map of its own tiles. */
#pragma once

#include <mapwright/map.h>

#define MW_MAX_SKINNED_CELLS (2048 * 2048)

typedef struct MwTerrainSkin MwTerrainSkin;

/* Returns whether one of the map's tilesets has a terrain. */
gboolean mw_map_has_terrains(const MwMap *map);

/* Returns a new skin of the tilesets of `source`, which it takes over, and whose images must be
 * decoded; or NULL. `match` may be NULL, and has the user's terrain or tile for kinds of ground. */
MwTerrainSkin *mw_terrain_skin_new(MwMap *source, JsonObject *match, GError **error);
void mw_terrain_skin_free(MwTerrainSkin *skin);

/* Fails, with an error that lists the terrains, unless one of them is of a known kind. */
gboolean mw_terrain_skin_check(const MwTerrainSkin *skin, GError **error);

/* Returns how many of the tiles that a map uses have a tile of their name in the skin, and stores
 * how many have none. */
guint mw_terrain_skin_count_named(const MwTerrainSkin *skin, const MwMap *map, guint *unnamed);

/* Returns a new map with the same cells, rules and features; or NULL. No cell outside `secret`,
 * which may be NULL, shows what lies in it. */
MwMap *mw_terrain_skin_apply(MwTerrainSkin *skin, const MwMap *map, const MwGrid *secret,
                             GError **error);

/* Return a new object with the matches of all maps so far, and new lines that say the same. */
JsonObject *mw_terrain_skin_report(const MwTerrainSkin *skin);
GPtrArray *mw_terrain_skin_summary(const MwTerrainSkin *skin);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MwTerrainSkin, mw_terrain_skin_free)
