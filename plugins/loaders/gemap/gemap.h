/* GlyphWeave's .gemap. Versions 1 and 2 are JSON tables from "x,y" to a tile's name; version 3 is
 * in voxels.h. */
#pragma once

#include "archive.h"

#include <mapwright/file-version.h>

#define GEMAP_FAMILY "gemap"
/* Our own member, which GlyphWeave ignores: size, links, features, and what tiles are. */
#define GEMAP_NOTES "mapwright"
/* What GlyphWeave calls the one layer of a flat file. */
#define GEMAP_FLAT_LAYER "Tiles"

gboolean gemap_read(MwJob *job, GBytes *bytes, MwMap *map, GError **error);
gboolean gemap_write(MwJob *job, const MwMap *map, MwSink *sink, GError **error);
void gemap_put_level(MwMap *whole, const MwMap *level, int z);

/* options.c: the options of reading. */

/* Returns whether to read as GlyphWeave's render service does, and not as its importer. */
gboolean gemap_as_renderer(MwJob *job);

const GemapLimits *gemap_limits(MwJob *job);

/* Returns whether one level is asked for, and if so stores it. */
gboolean gemap_wanted_level(MwJob *job, int *z);

/* reduce.c: what every version holds of a map. */

/* Returns a new copy with only tile layers, each with an id, and only named tiles. */
MwMap *gemap_reduce(const MwMap *map);

/* As mw_map_name_cell(), but the cell keeps its flips. */
static inline MwCell
gemap_name_cell(MwMap *into, const MwMap *map, const MwLayer *layer, MwCell cell, MwCell *known)
{
    return mw_map_name_cell(into, map, layer, cell, known) | (cell & MW_CELL_FLAGS);
}

void gemap_warn_of_losses(MwJob *job, const MwMap *map);

/* Returns whether the map has more to its layers than a flat file would give back. */
gboolean gemap_needs_layers(const MwMap *map);

/* Fills in the entry of `layers` for a layer of a reduced map. */
void gemap_describe_layer(JsonObject *entry, const MwLayer *layer);

/* Gives a layer what an entry of `layers` says of it. */
gboolean gemap_read_layer(MwLayer *layer, JsonObject *entry, GError **error);

/* notes.c: our own member. */

/* Record and return the version that a map's tiles come from; 0 if from another format. */
void gemap_set_source(MwMap *map, int version);
int gemap_source(const MwMap *map);

/* Returns whether writing the map as version 3 is a migration. */
static inline gboolean
gemap_is_legacy(const MwMap *map)
{
    return gemap_source(map) == 1 || gemap_source(map) == 2;
}

/* Returns whether any layer lies off level 0. */
gboolean gemap_has_levels(const MwMap *map);

/* Returns the level nearest to 0, the higher of two. The map's links and notes belong to it. */
int gemap_home_level(const MwMap *map);

/* Returns a new object with the size, links and notes of `map`, of which `plain` has the cells. */
JsonObject *gemap_write_place(const MwMap *map, const MwMap *plain);

/* Returns our new member, which has the tiles of `plain` too. A `flat` file has no layers. */
JsonObject *gemap_write_notes(const MwMap *map, const MwMap *plain, gboolean flat);

/* Applies our member to a map that has its layers. What must be written back goes into `rest`. */
gboolean gemap_read_notes(MwJob *job, MwMap *map, JsonObject *notes, JsonObject *rest,
                          GError **error);

/* names.c: the true names of the catalog tiles for which the tables hold a glyph tile. */

/* Reads an "x,y". */
gboolean gemap_parse_cell(const char *key, MwPoint *at, GError **error);

/* Gives `entry` the `z`, `names`, `flips` and `rows` of cells of a reduced map. */
void gemap_write_cells(JsonObject *entry, const MwMap *plain, const MwGrid *cells, int z);

/* Where the cells of a table of rows are put. */
typedef struct {
    MwMap *map;
    MwGrid *cells;
} GemapTarget;

/* What the numbers in rows stand for. Either may be NULL. */
typedef struct {
    JsonArray *names, *flips;
} GemapLegend;

/* Calls `visit` for each cell of a table of rows, which may be NULL. */
typedef void (*GemapVisit)(MwPoint at, const char *name, MwCell flips, gpointer user);
gboolean gemap_read_rows(JsonObject *rows, GemapLegend legend, GemapVisit visit, gpointer user,
                         GError **error);

/* Adds them to our member, if there are any. A `flat` file has no layers. */
void gemap_write_names(JsonObject *notes, const MwMap *plain, gboolean flat);

/* Takes them out of our member, and gives them to the cells that still hold that glyph tile. */
gboolean gemap_restore_names(MwMap *map, JsonObject *notes, GError **error);
