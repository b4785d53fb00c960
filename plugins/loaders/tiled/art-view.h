/* A map as it is written: all of its tiles have art, and it has the layers and tilesets that are
 * made for engines. docs/engines.md describes those for people. */
#pragma once

#include "tiled.h"

/* The property of what is made on writing and taken out on reading. On a tile layer or a tileset it
 * is one of the two words below, and on an object layer a record in JSON. */
#define TILED_MADE "mapwrightMade"
#define TILED_MADE_WHOLE "all"
#define TILED_COLLIDES "collides"
/* On a tile of a made tileset: the "TILESET:ID" of the tile that is read in its place. */
#define TILED_STANDS_FOR "standsFor"
/* With it: the flips that are drawn into its art, as a cell's highest bits. */
#define TILED_DRAWN_FLIPS "drawnFlips"
#define TILED_FLIPS_SHIFT 28
/* The tileset of the tiles that no other has in the map's size. */
#define TILED_SCALED_TILESET "scaled-1x"
/* The id of a made layer, until it is given one after all the others. */
#define TILED_MADE_LAYER (-1)

/* The longest side of a texture that every phone takes. */
#define TILED_MAX_SHEET_SIDE 4096

typedef struct {
    /* It shares all with the original but its lists of tiles, tilesets and layers. */
    MwMap map;
    MwSkin *skin;
    GPtrArray *own_tilesets, *own_layers;
    /* The copy of each layer whose cells were changed, by the original and by itself. */
    GHashTable *copies;
    GPtrArray *own_copies;
} ArtView;

/* art-view.c */

/* Returns a new view without tiles, which `map` must outlive. It takes over `skin`. */
ArtView *tiled_view_new(const MwMap *map, MwSkin *skin);
void tiled_view_free(ArtView *view);

/* Adds a copy of `tile` to the palette, and returns its cell. */
MwCell tiled_view_add_tile(ArtView *view, MwTile tile);

/* Returns a new tileset, which the view owns, with tiles of the map's size. */
MwTileset *tiled_view_add_tileset(ArtView *view, const char *name);

/* Returns a new made tile layer, which the view owns, just over `below`; or on top, for NULL. */
MwLayer *tiled_view_add_layer(ArtView *view, const char *name, const MwLayer *below);

/* Returns the view's own copy of one of its layers or of the original's. */
MwLayer *tiled_view_edit_layer(ArtView *view, const MwLayer *layer);

/* Returns the cell of a new tile that has the art `id` of a made tileset, and is otherwise the tile
 * of `cell`. */
MwCell tiled_view_add_stand_in(ArtView *view, MwCell cell, MwTileset *tileset, int id);

/* Gives a tileset a sheet of `tiles`, which are MwImage of its tile size. */
gboolean tiled_draw_sheet(MwTileset *tileset, const GPtrArray *tiles, GError **error);

/* Adds the properties from which `tile` is read back. */
void tiled_name_tile(MwTileInfo *info, const MwTile *tile);

void tiled_mark_made(GPtrArray *properties, const char *what);

/* Returns a new name for one of the map's tilesets that no other of them has. */
char *tiled_tileset_label(const MwMap *map, const MwTileset *tileset);

/* Returns whether a tile's properties say that it cannot be walked on. */
gboolean tiled_tile_blocks(const MwTileset *tileset, int id);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ArtView, tiled_view_free)

/* write-art.c */

/* Returns a new view in which named tiles have the art of a skin, the built-in or a glyph; or NULL.
 */
ArtView *tiled_art_view_new(MwJob *job, const MwMap *map, GError **error);

/* write-glyphs.c */

/* Gives a glyph to each of the `used` tiles that has no art. */
gboolean tiled_add_glyphs(MwJob *job, ArtView *view, const gboolean *used, GError **error);

/* write-hexes.c */

/* Adds a named tile to the view with its art, and returns its cell. */
typedef MwCell (*TiledTileAdder)(const MwTile *tile, gpointer user);

/* On a hex map, replaces the square pieces of rivers and roads by those for hexes, and leaves out
 * shores. */
void tiled_fit_hex_ways(const MwMap *map, const gboolean *used, ArtView *view, TiledTileAdder add,
                        gpointer user);

/* write-spans.c */

/* Cuts the art that spans cells in `map` into tiles of the view's size. */
gboolean tiled_cut_spans(MwJob *job, const MwMap *map, ArtView *view, GError **error);

/* write-diamonds.c */

/* If the cells of `map` are diamonds, lays our square art on them. */
gboolean tiled_lay_on_diamonds(MwJob *job, const MwMap *map, ArtView *view, GError **error);

/* write-painting.c */

/* Lays the picture of `map` over the view, cut into tiles. */
gboolean tiled_add_painting(MwJob *job, const MwMap *map, ArtView *view, GError **error);
