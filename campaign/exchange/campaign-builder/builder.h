/* Reads a Campaign Builder export. Workers run this. Each stage takes what it understands out of
 * the parsed file, and whatever is left there is kept as the GM's data. */
#pragma once

#include "campaign/exchange/maps.h"
#include "campaign/ops/edit.h"

#define BUILDER_NAMESPACE "campaign-builder"
#define BUILDER_MAX_NAME 200
/* In characters. Two such texts and a kept value still fit in a record. */
#define BUILDER_MAX_TEXT 50000

/* read.c */

/* Returns a new bundle that holds a whole campaign but for its name, or NULL. */
MwBundle *mw_builder_read(MwRequestContext *context, JsonObject *root, GError **error);

typedef struct {
    MwRequestContext *context;
    MwBundle *bundle;
    MwCampaign *campaign;
    /* Parts of the file; each may be NULL. */
    JsonArray *strings;
    JsonObject *assets;
    /* BuilderArt by the name in the file. */
    GHashTable *arts;
    /* The id of each character's marker, by its traveller in the file. */
    GHashTable *travellers;
    const char *first_root;
    gint64 cells;
    gsize kept_bytes;
    guint parts, warnings;
} Builder;

/* rest.c */

void builder_warn(Builder *builder, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Each takes a member out of `rest`, which may be NULL, unless that would lose something: a value
 * of another type or out of range stays, and so does a text that had to be cut. The first returns a
 * new string or NULL; the others `fallback` or FALSE for such a value. */
char *builder_take_text(JsonObject *rest, const char *name, glong most);
int builder_take_int(JsonObject *rest, const char *name, int min, int max, int fallback);
gboolean builder_take_flag(JsonObject *rest, const char *name);

/* Moves a text to the member `field` of a record. A blank one is left out. */
void builder_move_text(JsonObject *record, const char *field, JsonObject *rest, const char *name,
                       glong most);

/* Removes a member that is null, or an empty object or list. */
void builder_prune(JsonObject *rest, const char *name);

/* Returns the object that a node holds, or NULL. */
JsonObject *builder_object(JsonNode *node);

/* Returns a new node that fits in a record: `value`, or a list of where its parts were put. */
JsonNode *builder_fit(Builder *builder, JsonNode *value);

/* Keeps each member of `rest`, which may be NULL, as a value in a namespace. */
void builder_keep(Builder *builder, const char *namespace, JsonObject *rest);

/* art.c */

typedef struct {
    /* Our tile; or, with `variants`, its family. */
    char *name;
    int variants;
    /* The family of a ground or floor, or NULL. */
    const char *ground;
    gboolean custom, opaque;
    /* Of a custom tile; each may be NULL. */
    const char *glyph;
    MwImage *image;
    /* What the file called it, if that cannot be told from `name`. */
    char *original;
} BuilderArt;

void builder_art_free(BuilderArt *art);

/* Returns the art, which the builder owns, for a name or an index of `strings`; NULL for a value
 * that is neither. */
const BuilderArt *builder_art(Builder *builder, JsonNode *name);

/* Returns the art of a family of grounds. */
const BuilderArt *builder_ground(Builder *builder, const char *family);

/* Returns the symbol of the tile that the art has at a cell. */
MwCell builder_art_cell(Builder *builder, const BuilderArt *art, MwPoint at);

/* pictures.c */

/* Each returns a new picture for the tile `name`, or NULL: from a data: URL, which may be NULL; and
 * for a burned or ruined twin. */
MwImage *builder_read_picture(Builder *builder, const char *name, const char *url);
MwImage *builder_draw_twin(Builder *builder, const char *name, const MwCatalogTile *intact);

/* Makes `arts` a node's own tiles. Its record must not yet be shared. */
gboolean builder_define_tiles(Builder *builder, const char *id, const GPtrArray *arts,
                              JsonObject *rest, GError **error);

/* cells.c */

/* A node while its cells are decoded. */
typedef struct {
    Builder *builder;
    const char *id;
    MwRect bounds;
    JsonObject *rest;
    /* Each a GPtrArray of BuilderArt, bottom first, whose base may be NULL. NULL for a bad entry.
     */
    GPtrArray *stacks;
    /* By position: one of `stacks`, or NULL where there is no tile. */
    const GPtrArray **tiles;
    gboolean damaged;
} BuilderNode;

/* Takes the tiles, fog, links and notes of a node, whose record exists, out of `rest`. */
gboolean builder_read_cells(Builder *builder, const char *id, JsonObject *rest, GError **error);

/* paint.c */

/* Lays the decoded tiles out in layers. */
gboolean builder_paint(BuilderNode *node, GError **error);

/* nodes.c */

gboolean builder_read_nodes(Builder *builder, JsonObject *root, GError **error);

/* play.c */

/* Takes the party, the clock, the markers and the entries. */
void builder_read_play(Builder *builder, JsonObject *root);
