/* Tiled's maps, tilesets and templates. The reader and the writer work on the tree of the JSON
 * format, and XML is translated to and from it. Cells never enter that tree. */
#pragma once

#include <mapwright/art.h>

#define TILED_FAMILY "tiled"
#define TILED_VERSION "1.10"
/* The release of Tiled whose format that is. Strict readers refuse a file that names none. */
#define TILED_RELEASE "1.10.2"
/* Map properties that stand for fields of the map: Reldens' title, and our own notes as JSON. */
#define TILED_TITLE "mapTitle"
#define TILED_NOTES "mapwright"
/* A tileset's property: so many of its first tiles are the catalog's, whether or not it lists them.
 */
#define TILED_CATALOG_TILES "catalogTiles"
/* In the value of a class: the `type` and `propertytype` that XML gives a member and JSON cannot.
 */
#define TILED_MEMBER_TYPES "#types"

/* The most cells in a map's file, and in one block of base64. */
#define TILED_MAX_CELLS (G_GINT64_CONSTANT(1) << 29)
#define TILED_MAX_ENCODED_CELLS (1 << 26)
/* The most that are not empty in all of a file's base64, which is about 550 MB in a map. */
#define TILED_MAX_DECODED_TILES (1 << 27)

/* What Tiled's JSON calls each MwLayerKind. */
extern const char *const tiled_layer_types[];

/* gids.c: the cells of a layer or chunk as its file has them, with runs of empty ones counted. */

typedef struct {
    /* Of guint32. A 0 is followed by the length of its run. */
    GArray *words;
    gint64 count;
} Gids;

Gids *gids_new(void);

/* Returns new cells that have the same words, to which neither may then append. */
Gids *gids_share(const Gids *gids);
void gids_free(Gids *gids);
void gids_append(Gids *gids, guint32 gid);

/* Appends a cell as it is written, or fails if that is not a tile number. */
gboolean gids_append_written(Gids *gids, const MwJsonScalar *value, GError **error);

/* Returns the new cells of base64 text that must hold `count` of them, or NULL. Those that are
 * not empty are added to `tiles`, the file's total. */
Gids *gids_decode(const char *text, const char *compression, gint64 count, gint64 *tiles,
                  GError **error);

/* Returns new base64 text for little-endian cells. `compression` may be NULL, and `level` -1. */
char *gids_encode(const guint32 *cells, gsize count, const char *compression, int level);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Gids, gids_free)

/* read-*.c */

typedef struct {
    guint32 first_gid;
    MwTileset *tileset;
} GidRange;

typedef struct Reader Reader;

struct Reader {
    MwJob *job;
    MwMap *map;
    /* The tileset or template file being read, as the map would name it; NULL for the map. */
    const char *file;
    /* How many such files are being read, each named by the one before. */
    int file_depth;
    /* The Gids of each streamed array, by the node that stands in for it. */
    GHashTable *streamed;
    Gids *current;
    gint64 decoded_cells, decoded_tiles;
    /* Of GidRange, rising. */
    GArray *ranges;
    /* By path, so that a file is read once: MwImage, MwTileset and Template. */
    GHashTable *images, *tilesets, *templates;
    gboolean infinite;
    /* The ids that the map's features were written with, or NULL. */
    JsonObject *feature_ids;
    /* The format is recursive: a template names a tileset, whose tiles' shapes name templates. */
    gboolean (*read_tileset)(Reader *reader, JsonObject *entry, GArray *ranges, GError **error);
};

/* Returns the new tree of a file, or NULL. */
typedef JsonObject *(*Parser)(Reader *reader, GBytes *bytes, GError **error);

JsonObject *tiled_parse_json(Reader *reader, GBytes *bytes, GError **error);

/* Returns a new table for a reader's `streamed`. */
GHashTable *tiled_streamed_new(void);

/* Returns a new tree for a file that was parsed lately, and gives the reader its cells; or NULL. */
JsonObject *tiled_cache_lookup(Reader *reader, GBytes *bytes);
void tiled_cache_store(const Reader *reader, GBytes *bytes, JsonObject *root);
JsonObject *tiled_parse_xml(Reader *reader, GBytes *bytes, GError **error);
gboolean tiled_is_xml(GBytes *bytes);

gboolean tiled_read(MwJob *job, GBytes *bytes, Parser parse, MwMap *map, GError **error);

/* Returns a new node that stands in the tree for `gids`, which the reader takes over. */
JsonNode *tiled_hold_cells(Reader *reader, Gids *gids);

/* Returns a new string: `reference` of the file being read, as the map would have written it. */
char *tiled_rebase(Reader *reader, const char *reference);

/* Returns a new string that is the same for all references to one file. */
char *tiled_identify(Reader *reader, const char *reference);

/* Takes what it understands out of the root of a file. */
typedef gboolean (*FileReader)(Reader *reader, JsonObject *root, gpointer into, GError **error);

/* Reads a file in either syntax, which must hold a `type`: "tileset" or "template". */
gboolean tiled_read_file(Reader *reader, const char *reference, const char *type, FileReader read,
                         gpointer into, GError **error);

/* Returns a new reference to the image that `reference` names or holds. */
MwImage *tiled_find_image(Reader *reader, const char *reference);

gboolean tiled_find_cell(Reader *reader, const GArray *ranges, guint32 gid, MwCell *cell,
                         GError **error);

/* These take what they understand out of the object that they are given. */
gboolean tiled_read_properties(Reader *reader, JsonObject *owner, GPtrArray *properties,
                               GError **error);
gboolean tiled_read_tileset(Reader *reader, JsonObject *entry, GArray *ranges, GError **error);
gboolean tiled_read_terrains(Reader *reader, JsonObject *entry, MwTileset *tileset, GError **error);
gboolean tiled_read_layers(Reader *reader, JsonObject *owner, MwLayer *parent, GError **error);
gboolean tiled_read_layer(Reader *reader, JsonObject *entry, MwLayer *layer, GError **error);
gboolean tiled_read_objects(Reader *reader, JsonObject *entry, MwLayer *layer, GError **error);

/* Checks the properties of something that is carried, and leaves them in today's form. */
gboolean tiled_normalise_properties(Reader *reader, JsonObject *owner, GError **error);

/* Turns the named members, which end in NULL, from text into the numbers or flags that they are. */
gboolean tiled_normalise_values(JsonObject *entry, const char *const *names, GError **error);

/* Tiled 1.9 alone says `class` for the `type` of an object or a tile. */
void tiled_rename_class(JsonObject *entry);

/* An object template. */
typedef struct {
    /* Without its tile. */
    JsonObject *object;
    MwCell cell;
} Template;

void tiled_template_free(Template *template);

/* write-*.c */

typedef struct Writer Writer;

typedef struct {
    /* Writes the tree of a `type`: "map", "tileset" or "template". */
    void (*write)(const Writer *writer, JsonObject *root, const char *type, MwSink *sink);
    const char *tileset_extension, *template_extension;
} Syntax;

extern const Syntax tiled_json_syntax, tiled_xml_syntax;

struct Writer {
    MwJob *job;
    const MwMap *map;
    const Syntax *syntax;
    /* For each palette entry. */
    guint32 *gids;
    /* The size in cells. Unless the map is infinite, every layer spans it. */
    int width, height;
    gboolean infinite;
    gboolean base64;
    /* NULL for none. */
    const char *compression;
    int compression_level;
    /* The index in the map's list, plus one, of the layer that each tile layer's entry stands for.
     */
    GHashTable *tile_layers;
    /* The entries of the map's objects that came from templates; NULL to detach them. */
    GPtrArray *instances;
    /* Whether the tiles that block get `collides`. */
    gboolean for_engines;
};

gboolean tiled_write(MwJob *job, const MwMap *map, const Syntax *syntax, MwSink *sink,
                     GError **error);

void tiled_write_properties(JsonObject *owner, const GPtrArray *properties);

/* Adds the map's tilesets to `list`, and fills in `writer->gids`. */
gboolean tiled_write_tilesets(Writer *writer, JsonArray *list, GError **error);

/* Returns a new object with all of a layer but its cells and inner layers, or NULL. */
JsonObject *tiled_describe_layer(Writer *writer, const MwLayer *layer, GError **error);

/* Sets `layers`, `nextlayerid` and `nextobjectid`. */
gboolean tiled_write_layers(Writer *writer, JsonObject *header, GError **error);

/* Sets the `image` member, and has the image written beside the map. */
gboolean tiled_write_image(Writer *writer, JsonObject *owner, MwImage *image, GError **error);

/* Moves the map's tilesets, and what the instances of each template share, to files of their own.
 */
gboolean tiled_write_files(Writer *writer, JsonArray *tilesets, GError **error);

/* Has the `file` properties of a described map, and of all its parts, lead to their files from the
 * place of the output. */
void tiled_redirect_files(const Writer *writer, JsonObject *owner);

/* image-copies.c */

/* Sets the `image` of an image layer's entry, and may add to the layer's `properties`. */
gboolean tiled_write_layer_image(Writer *writer, const MwLayer *layer, JsonObject *entry,
                                 GPtrArray *properties, GError **error);

/* If the layer's image is a copy that was made for Tiled, puts the original in its place. */
void tiled_read_layer_image(Reader *reader, MwLayer *layer, JsonObject *entry);

/* write-cells.c */

#define TILED_CHUNK 16

static inline guint32
tiled_gid(const Writer *writer, MwCell cell)
{
    return writer->gids[MW_CELL_INDEX(cell)] | (cell & MW_CELL_FLAGS);
}

/* Returns the cells, which the map owns, that a layer's entry stands for, or NULL. */
const MwGrid *tiled_cells_of(const Writer *writer, JsonObject *entry);

/* Returns a new grid with a filled cell for each chunk that has any. */
MwGrid *tiled_find_chunks(const MwGrid *cells);

/* Writes one chunk, or the whole layer if `chunk` is NULL: as base64, or as numbers and commas,
 * with a line for each row if `lines`. */
void tiled_write_cells(const Writer *writer, const MwGrid *cells, const MwPoint *chunk,
                       gboolean lines, MwSink *sink);
