/* The art of named tiles: the built-in set, skins that replace it, and art that spans cells. */
#pragma once

#include <mapwright/plugin.h>

G_BEGIN_DECLS

/* The side of a built-in tile, in pixels and in the units of its SVG. */
#define MW_ART_SIDE 64
/* The name of the tileset that a writer makes of glyphs. It stands in for art, and is no skin. */
#define MW_GLYPH_TILESET "glyphs"

/* Returns the static tileset of all catalog tiles, at `zoom` (1 or 2) times their side. A tile's id
 * is its id in the catalog, and it has `name` and `meaning` properties. The sheet has a file name
 * and bytes, and gets its pixels from mw_job_decode(). */
const MwTileset *mw_art_tileset(int zoom);

/* Returns whether a tileset's sheet is a built-in one that nobody has repainted. It may be from an
 * earlier version, which had fewer tiles. */
gboolean mw_job_is_built_in_sheet(MwJob *job, const MwTileset *tileset, int zoom);

/* The same without a job, for a sheet whose bytes have been read. */
gboolean mw_tileset_is_built_in(const MwTileset *tileset, int zoom);

/* A family of opaque tiles whose edges have one colour. */
typedef struct {
    MwColor color;
    /* From 0. A ground may spill over those of lower rank that are, like it, sea or land. */
    int rank;
    gboolean sea;
} MwGround;

/* Returns the static ground that a catalog tile is a variant of, or NULL. */
const MwGround *mw_art_ground(const MwCatalogTile *tile);

/* Returns whether it is a catalog tile that glyph maps do not have. */
gboolean mw_tile_needs_art(const MwTile *tile);

/* One tile of a tileset. */
typedef struct {
    const MwTileset *tileset;
    int id;
} MwArt;

/* Returns the built-in art that scales best to `side` pixels. */
MwArt mw_art_built_in(const MwCatalogTile *tile, int side);

/* Returns the same pixels on a strip of a few tiles, which is much quicker to decode. */
MwArt mw_art_on_strip(const MwCatalogTile *tile, int side);

/* Returns a new image of the art, scaled smoothly; or NULL. */
MwImage *mw_job_scale_art(MwJob *job, MwArt art, int width, int height, GError **error);

/* What a plugin declares to be given a skin. */
#define MW_SKIN_OPTION                                                                             \
    {                                                                                              \
        "skin", MW_OPTION_PATH,                                                                    \
            .help = "A Tiled tileset or map whose terrains or named tiles replace the art"         \
    }

/* Where one map's tiles get art other than the built-in. */
typedef struct MwSkin MwSkin;

/* Returns a new skin made of the job's `skin` option and the map's own tilesets, or NULL. */
MwSkin *mw_job_skin(MwJob *job, const MwMap *map, GError **error);

/* Returns a new skin of the map's own tilesets and those of `source`, which it takes over and which
 * may be NULL; or NULL if `source` names no tile. */
MwSkin *mw_skin_new(const MwMap *map, MwMap *source);
void mw_skin_free(MwSkin *skin);

/* Returns the first there is of: the option's tile of that name, the tile's own art, and a tile of
 * that name in the map's tilesets. Otherwise the tileset is NULL. */
MwArt mw_skin_find(const MwSkin *skin, const MwTile *tile);

/* A cell's notes, which the map owns. */
typedef struct {
    MwPoint at;
    JsonObject *notes;
} MwNotedCell;

/* Returns a new array of the MwNotedCell whose notes have `member`, in reading order. */
GArray *mw_map_noted_cells(const MwMap *map, const char *member);

/* Returns the layer of the tile that a cell's notes are about, or NULL for an empty cell. It is the
 * topmost that is shown, except that roads, rivers and shores are passed over. */
const MwLayer *mw_map_subject_layer(const MwMap *map, MwPoint at);

/* The tile of `layer` at `at` is drawn over the square `area`, which lies within the map. */
typedef struct {
    const MwLayer *layer;
    MwPoint at;
    MwRect area;
} MwSpan;

/* Returns a new array of MwSpan, in reading order. */
GArray *mw_map_spans(const MwMap *map);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MwSkin, mw_skin_free)

G_END_DECLS
