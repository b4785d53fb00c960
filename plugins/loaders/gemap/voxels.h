/* Version 3: a ZIP archive of a manifest, regions and chunks of 16x16x16 blocks. */
#pragma once

#include "blake3.h"
#include "gemap.h"

#define GEMAP_MANIFEST "manifest.json"
#define GEMAP_AIR "glyphweave:air"
/* The id of the layer that holds a level. */
#define GEMAP_LEVEL_ID "z%d"

/* The members that every manifest, and every region, has with just these values. */
#define GEMAP_MANIFEST_CONSTANTS                                                                   \
    "{\"format\":\"glyphweave-map\",\"version\":3,\"axisOrder\":\"z,x,y\","                        \
    "\"chunkShape\":[16,16,16],\"regionShape\":[\"infinite\",32,32]}"
#define GEMAP_REGION_CONSTANTS "{\"format\":\"glyphweave-region\",\"version\":1,\"region\":[%d,%d]}"
#define GEMAP_REGION_FOLDER "regions/%d.%d/"

#define CHUNK_SHIFT 4
#define CHUNK_SIDE 16
#define CHUNK_PLANE 256
#define CHUNK_CELLS 4096
/* In chunks. */
#define REGION_SHIFT 5
#define REGION_SIDE 32

/* Where a chunk lies, in chunks from the origin. */
typedef struct {
    int z, x, y;
} Section;

gboolean gemap_read_voxels(MwJob *job, GBytes *bytes, MwMap *map, GError **error);
gboolean gemap_write_voxels(MwJob *job, const MwMap *map, MwSink *sink, GError **error);

/* chunk.c */

typedef struct {
    /* Rising ids of blocks. */
    guint32 palette[CHUNK_CELLS];
    guint count;
    /* Into the palette; x runs fastest, then y. */
    guint16 indexes[CHUNK_CELLS];
} Chunk;

/* Returns the width of an index into a palette of this length. */
guint chunk_bits(guint count);

/* Fills in a chunk from the id of each cell's block. Returns its new packed indexes. */
GBytes *chunk_pack(Chunk *chunk, const guint32 *blocks);

/* Fills in the indexes of a chunk that has its palette. */
gboolean chunk_unpack(Chunk *chunk, GBytes *data, GError **error);

void chunk_id(const Chunk *chunk, GBytes *data, char id[BLAKE3_HEX_SIZE]);

/* blocks.c: the names of blocks. */

gboolean gemap_is_block_name(const char *name);

/* Returns the name of the tile for a block: a static one, or `block` itself. */
const char *gemap_tile_of_block(const char *block);

/* Returns a new array with the block for each palette entry. With `keep`, a tile that is named
 * like a block is that block. */
GStrv gemap_name_blocks(const MwMap *plain, gboolean keep);

/* strict.c: JSON as version 3 demands it. */

/* Returns the new object in an entry, which must have the members of the JSON `constants`, or NULL.
 * Those members are taken out. */
JsonObject *gemap_parse_entry(GHashTable *entries, const char *name, const char *constants,
                              GError **error);

/* Adds an entry with `object` and `constants`, in compact JSON with sorted keys. */
void gemap_add_entry(GHashTable *entries, const char *name, const char *constants,
                     JsonObject *object);

/* Fails if `object` has one of `names`, which end in NULL. */
gboolean gemap_ban(JsonObject *object, const char *const *names, GError **error);

/* Fails if it has a member of version 2. */
gboolean gemap_check_manifest(JsonObject *manifest, GError **error);

/* Returns the object that is a member of `parent`, or NULL. */
JsonObject *gemap_need_object(JsonObject *parent, const char *name, GError **error);

/* Reads `count` plain decimal numbers between commas. */
gboolean gemap_parse_key(const char *key, guint count, gint64 *numbers);

/* read-regions.c */

/* Gives the map a layer for each level, or for the wanted one, from the lowest up. `tiles` has the
 * name of a tile for each registered id. */
gboolean gemap_read_regions(MwJob *job, MwMap *map, GHashTable *entries, JsonObject *regions,
                            GHashTable *tiles, GError **error);

/* Returns the layer of a level, which is added in its place if the map has none. */
MwLayer *gemap_level_layer(MwMap *map, int z);

/* write-regions.c */

/* Adds the entries of every region, and lists them in `regions`. `ids` has the block of each
 * palette entry of `levels`. */
gboolean gemap_write_regions(const MwMap *levels, const guint32 *ids, GHashTable *entries,
                             JsonObject *regions, GError **error);

/* under.c: the tiles that flattening covers, such as the floor under a chest. */

/* Adds a tile of `levels` that is about to be covered to `under`, an array of MwLayer. */
void gemap_add_under(GPtrArray *under, int z, MwPoint at, MwCell cell);

void gemap_write_under(JsonObject *notes, const GPtrArray *under, const MwMap *levels);

/* Takes them out of our member, and puts them in layers below their levels. */
gboolean gemap_read_under(MwMap *map, JsonObject *notes, GError **error);

/* Moves each cell that covers nothing down to the lowest layer of its level. Art blends the ground
 * within one layer, and draws a wide tile over the layers below its own. */
void gemap_move_ground_down(MwMap *map);

/* hidden.c: the hidden layers that flattening leaves out of the voxels. */

/* Adds a layer of a reduced map, which belongs to level z, to the list for our member. */
void gemap_write_hidden(JsonArray *list, const MwMap *plain, const MwLayer *layer, int z);

/* Takes them out of our member, and puts each on top of its level. */
gboolean gemap_read_hidden(MwJob *job, MwMap *map, JsonObject *notes, GError **error);

/* Returns whether a layer was read that way. */
gboolean gemap_was_hidden(const MwLayer *layer);

/* stack.c: turns layers, and maps that stairs join, into levels. */

typedef struct {
    /* A reduced map with a layer for each level, from the lowest up. */
    MwMap *levels;
    /* Our member of the metadata. */
    JsonObject *notes;
    /* NULL for a migration, in which flattening is meant to drop them. */
    GPtrArray *under;
    JsonArray *hidden;
    /* For the record of a migration. */
    JsonObject *layer_z;
    JsonArray *skipped;
    gsize overwritten;
} Stack;

Stack gemap_stack(MwJob *job, const MwMap *map);
void gemap_stack_clear(Stack *stack);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Stack, gemap_stack_clear)
