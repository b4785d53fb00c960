#include "tiled.h"

static gboolean
json_recognise(GBytes *bytes)
{
    return mw_json_has_key(bytes, (const char *const[]){"tilewidth", "tilesets", NULL});
}

static const MwPlugin json_plugin = {
    .kind = MW_PLUGIN_LOADER,
    .id = "tiled-json",
    .version = 1,
    .summary = "Tiled maps in JSON",
    .extensions = (const char *const[]){"json", "tmj", NULL},
    .recognise = json_recognise,
    .read = tiled_read,
    .write = tiled_write,
};

MW_MODULE(&json_plugin);
