#include "gemap.h"

static gboolean
gemap_recognise(GBytes *bytes)
{
    /* A Tiled tileset has `tiles` too. */
    return mw_json_has_key(bytes, (const char *const[]){"tiles", "layerTiles", NULL}) &&
           !mw_json_has_key(bytes, (const char *const[]){"tilewidth", NULL});
}

static const MwPlugin plugin = {
    .kind = MW_PLUGIN_LOADER,
    .id = "gemap",
    .version = 1,
    .summary = "GlyphWeave glyph maps: reads v1 and v2, writes v2",
    .extensions = (const char *const[]){"gemap", NULL},
    .recognise = gemap_recognise,
    .read = gemap_read,
    .write = gemap_write,
};

MW_MODULE(&plugin);
