/* The built-in art of hex maps: their tilesets, and the margin of their pictures. */
#pragma once

#include <mapwright/draw.h>
#include <mapwright/hexes.h>

G_BEGIN_DECLS

/* Returns the static tileset of grounds, places, rivers and roads for flat or pointy tops. Its
 * tiles have the size of mw_hex_projection(), and `name` and `meaning` properties. */
const MwTileset *mw_hex_tileset(gboolean pointy);

/* Returns that one of the two which has a tileset's name, or NULL. */
const MwTileset *mw_hex_tileset_named(const MwTileset *tileset);

/* Returns the built-in tileset that a tileset may be a copy of: that one, or mw_art_tileset(). */
const MwTileset *mw_tileset_original(const MwTileset *tileset, int zoom);

/* Returns the tile of that name for a hex map. Otherwise the tileset is NULL. */
MwArt mw_hex_art(const MwProjection *projection, const char *name);

/* Returns whether a scene is drawn as a hex-crawl map. */
gboolean mw_scene_is_hex_map(const MwScene *scene);

/* Returns a hex map's mw_projection_frame() with the margin that its frame, title and legend take.
 */
MwRectF mw_hex_sheet(MwRectF frame);

G_END_DECLS
