/* GlyphWeave's .gemap, versions 1 and 2: JSON tables from "x,y" to a tile's name. */
#pragma once

#include <mapwright/plugin.h>

#define GEMAP_FAMILY "gemap"
/* Our own member, which GlyphWeave ignores: size, setting, links, and tiles' names and meanings. */
#define GEMAP_NOTES "mapwright"
/* What GlyphWeave calls the one layer of a flat file. */
#define GEMAP_FLAT_LAYER "Tiles"

/* Reads an "x,y". */
gboolean gemap_parse_cell(const char *key, MwPoint *at, GError **error);

gboolean gemap_read(MwJob *job, GBytes *bytes, MwMap *map, GError **error);
gboolean gemap_write(MwJob *job, const MwMap *map, MwSink *sink, GError **error);

/* names.c: the true names of the catalog tiles for which the tables hold a glyph tile. */

/* Adds them to our member, if there are any. A `flat` file has no layers. */
void gemap_write_names(JsonObject *notes, const MwMap *plain, gboolean flat);

/* Takes them out of our member, and gives them to the cells that still hold that glyph tile. */
gboolean gemap_restore_names(MwMap *map, JsonObject *notes, GError **error);
