/* GlyphWeave's .gemap, versions 1 and 2: JSON tables from "x,y" to a tile's name. */
#pragma once

#include <mapwright/plugin.h>

#define GEMAP_FAMILY "gemap"
/* Our own member, which GlyphWeave ignores: size, setting, links, and what custom tiles mean. */
#define GEMAP_NOTES "mapwright"
/* What GlyphWeave calls the one layer of a flat file. */
#define GEMAP_FLAT_LAYER "Tiles"

gboolean gemap_read(MwJob *job, GBytes *bytes, MwMap *map, GError **error);
gboolean gemap_write(MwJob *job, const MwMap *map, MwSink *sink, GError **error);
