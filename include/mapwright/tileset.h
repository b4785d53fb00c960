/* Tile art and what is known about each tile. The library makes and frees all of these structures,
 * and may add fields at their ends. */
#pragma once

#include <mapwright/image.h>
#include <mapwright/property.h>

G_BEGIN_DECLS

#define MW_MAX_TILE_SIDE 4096
#define MW_MAX_TILE_ID 0x0ffffffe

typedef struct MwLayer MwLayer;

typedef struct {
    int tile;
    int milliseconds;
} MwFrame;

typedef struct {
    int id;
    GPtrArray *properties;
    /* Of MwFrame; empty for a still tile. */
    GArray *frames;
    /* Collision shapes, as an object layer, or NULL. */
    MwLayer *shapes;
    /* In an image collection: the tile's own image, and the part of it to use (empty for all). */
    MwImage *image;
    MwRect part;
    JsonObject *carried;
} MwTileInfo;

typedef struct {
    int tile;
    /* Colour numbers, clockwise from the top edge; 0 is unset. */
    guint8 colors[8];
} MwTerrainTile;

/* A Wang set. */
typedef struct {
    char *name;
    /* The tile that stands for the set, and for each of its colours (ints); -1 for none. */
    int icon;
    GArray *color_icons;
    /* Of MwTerrainTile. */
    GArray *tiles;
    JsonObject *carried;
} MwTerrain;

typedef struct {
    char *name;
    int tile_width, tile_height;
    /* The sheet; NULL for an image collection. */
    MwImage *image;
    int margin, spacing;
    /* As the file states them. Where the pixels are at hand, they decide. */
    int image_width, image_height, columns, tile_count;
    gboolean has_color_key;
    MwColor color_key;
    /* Moves every tile when it is drawn, in pixels. */
    MwPoint offset;
    GPtrArray *properties;
    /* MwTileInfo by id, for the tiles that have any. */
    GTree *tiles;
    /* Of MwTerrain. */
    GPtrArray *terrains;
    JsonObject *carried;
    /* The gid of its first tile in the map file that it was read with; otherwise 0. */
    int first_gid;
    /* The path from that map file to the tileset's own, or NULL. */
    char *source;
} MwTileset;

/* Returns a new tileset without an image. */
MwTileset *mw_tileset_new(const char *name, int tile_width, int tile_height);
void mw_tileset_free(MwTileset *tileset);

/* Returns a new tileset that shares the images of `tileset`, and has copies of all else. */
MwTileset *mw_tileset_copy(const MwTileset *tileset);

/* Makes `image`, which must have pixels, the sheet, and derives the grid from it. */
void mw_tileset_set_sheet(MwTileset *tileset, MwImage *image);

/* Return a tile's information, which the tileset owns: NULL if there is none, or made if need be.
 */
MwTileInfo *mw_tileset_find_info(const MwTileset *tileset, int id);
MwTileInfo *mw_tileset_info(MwTileset *tileset, int id);

/* Returns a new array of the MwTileInfo that the tileset owns, by rising id. */
GPtrArray *mw_tileset_infos(const MwTileset *tileset);

/* Returns a new empty terrain set, which the tileset owns. */
MwTerrain *mw_tileset_add_terrain(MwTileset *tileset, const char *name);

/* Returns the terrain set called `name`, which the tileset owns. The first use adds it, with one
 * colour, and with the tile `icon` to stand for it. */
MwTerrain *mw_tileset_terrain(MwTileset *tileset, const char *name, int icon);

/* Appends a tile that has the set's first colour at `corners`, which are MwCorner bits. */
void mw_terrain_add_tile(MwTerrain *terrain, int id, guint corners);

/* Returns the image that a tile is cut from, which the tileset owns, or NULL. */
MwImage *mw_tileset_image(const MwTileset *tileset, int id);

/* Fills in the source, area and colour key of a blit of one tile, whose image must be decoded.
 * Returns FALSE if the tileset has no such tile. */
gboolean mw_tileset_locate(const MwTileset *tileset, int id, MwBlit *blit);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MwTileset, mw_tileset_free)

G_END_DECLS
