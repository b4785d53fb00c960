#include "tiled.h"

static gboolean
json_recognise(GBytes *bytes)
{
    return mw_json_has_key(bytes, (const char *const[]){"tilewidth", "tilesets", NULL});
}

static gboolean
json_read(MwJob *job, GBytes *bytes, MwMap *map, GError **error)
{
    return tiled_read(job, bytes, tiled_parse_json, map, error);
}

static gboolean
json_write(MwJob *job, const MwMap *map, MwSink *sink, GError **error)
{
    return tiled_write(job, map, &tiled_json_syntax, sink, error);
}

static gboolean
tmx_read(MwJob *job, GBytes *bytes, MwMap *map, GError **error)
{
    return tiled_read(job, bytes, tiled_parse_xml, map, error);
}

static gboolean
tmx_write(MwJob *job, const MwMap *map, MwSink *sink, GError **error)
{
    return tiled_write(job, map, &tiled_xml_syntax, sink, error);
}

static const MwOption options[] = {
    {"encoding", .fallback = "csv",
     .choices = (const char *const[]){"csv", "base64", "zlib", "gzip", "zstd", NULL},
     .help = "How cells are written: as numbers, as base64, or as compressed base64"},
    {"external", MW_OPTION_BOOL, .fallback = "false",
     .help = "Write tilesets and object templates as files beside the map"},
    {"engine", .fallback = "auto", .choices = (const char *const[]){"auto", "always", "none", NULL},
     .help = "Add collisions, the spawn, doors and links for a game engine; auto does so for maps "
             "whose tiles have meanings"},
    {"painted", MW_OPTION_BOOL, .fallback = "false",
     .help = "Add a layer with the map's painted picture, cut into tiles"},
    MW_SKIN_OPTION,
    MW_THEME_OPTION,
    {0},
};

static const MwPlugin json_plugin = {
    .kind = MW_PLUGIN_LOADER,
    .id = "tiled-json",
    .version = 1,
    .summary = "Tiled maps in JSON",
    .options = options,
    .extensions = (const char *const[]){"json", "tmj", NULL},
    .recognise = json_recognise,
    .read = json_read,
    .write = json_write,
};

static const MwPlugin tmx_plugin = {
    .kind = MW_PLUGIN_LOADER,
    .id = "tiled-tmx",
    .version = 1,
    .summary = "Tiled maps in XML",
    .options = options,
    .extensions = (const char *const[]){"tmx", NULL},
    .recognise = tiled_is_xml,
    .read = tmx_read,
    .write = tmx_write,
};

MW_MODULE(&json_plugin, &tmx_plugin);
