/* Tiled's maps and tilesets. */
#pragma once

#include <mapwright/plugin.h>

#define TILED_FAMILY "tiled"
/* Map properties that stand for fields of the map: Reldens' title, and our own notes as JSON. */
#define TILED_TITLE "mapTitle"
#define TILED_NOTES "mapwright"

/* What Tiled calls each MwLayerKind. */
extern const char *const tiled_layer_types[];

/* gids.c: the cells of a layer or chunk as its file has them, with runs of empty ones counted. */

typedef struct {
    /* Of guint32. A 0 is followed by the length of its run. */
    GArray *words;
    gint64 count;
} Gids;

Gids *gids_new(void);
void gids_free(Gids *gids);
void gids_append(Gids *gids, guint32 gid);

/* Returns the new cells of base64 text that must hold `count` of them, or NULL. */
Gids *gids_decode(const char *text, const char *compression, gint64 count, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Gids, gids_free)

/* read-*.c */

typedef struct {
    guint32 first_gid;
    MwTileset *tileset;
} GidRange;

typedef struct {
    MwJob *job;
    MwMap *map;
    /* The Gids of each streamed array, by the node that stands in for it. */
    GHashTable *streamed;
    Gids *current;
    /* Of GidRange, rising. */
    GArray *ranges;
    /* MwImage by path, so that tiles which share a file share its pixels. */
    GHashTable *images;
    gboolean infinite;
} Reader;

gboolean tiled_read(MwJob *job, GBytes *bytes, MwMap *map, GError **error);

/* These take what they understand out of the object that they are given. */
gboolean tiled_read_properties(JsonObject *owner, GPtrArray *properties, GError **error);
gboolean tiled_read_tileset(Reader *reader, JsonObject *entry, GError **error);
gboolean tiled_read_layers(Reader *reader, JsonObject *owner, MwLayer *parent, GError **error);
gboolean tiled_read_layer(Reader *reader, JsonObject *entry, MwLayer *layer, GError **error);

/* Returns a new reference to the image that `reference` in the file at `from` names. */
MwImage *tiled_find_image(Reader *reader, const char *from, const char *reference);

/* write-*.c */

typedef struct {
    MwJob *job;
    const MwMap *map;
    MwSink *sink;
    /* For each palette entry. */
    guint32 *gids;
    /* The size in cells. Unless the map is infinite, every layer spans it. */
    int width, height;
    gboolean infinite;
    /* For each of the map's layers. */
    int *layer_ids;
} Writer;

gboolean tiled_write(MwJob *job, const MwMap *map, MwSink *sink, GError **error);

void tiled_write_properties(JsonObject *owner, const GPtrArray *properties);

/* Adds the map's tilesets to `list`, with one of glyphs if need be, and fills in `writer->gids`. */
gboolean tiled_write_tilesets(Writer *writer, JsonArray *list, GError **error);

/* Returns a new object with all of a layer but its cells and inner layers, or NULL. */
JsonObject *tiled_describe_layer(Writer *writer, const MwLayer *layer, GError **error);

/* Writes the `layers` member of the map. */
gboolean tiled_write_layers(Writer *writer, GError **error);

/* Sets the `image` member, and has the image written beside the map. */
gboolean tiled_write_image(Writer *writer, JsonObject *owner, MwImage *image, GError **error);
