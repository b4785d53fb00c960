#include "voxels.h"

#include <string.h>

static gboolean
recognise_tables(GBytes *bytes)
{
    /* A Tiled tileset has `tiles` too. */
    return mw_json_has_key(bytes, (const char *const[]){"tiles", "layerTiles", NULL}) &&
           !mw_json_has_key(bytes, (const char *const[]){"tilewidth", NULL});
}

static gboolean
recognise_voxels(GBytes *bytes)
{
    return gemap_is_archive(bytes) && memmem(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes),
                                             GEMAP_MANIFEST, strlen(GEMAP_MANIFEST));
}

static gboolean
read_any_version(MwJob *job, GBytes *bytes, MwMap *map, GError **error)
{
    return (gemap_is_archive(bytes) ? gemap_read_voxels : gemap_read)(job, bytes, map, error);
}

/* Version 2 has all but the first. */
static const MwOption options[] = {
    {"mode", .fallback = "flatten",
     .choices = (const char *const[]){"flatten", "preserve-layers", NULL},
     .help = "Write the visible layers as one level, or every layer as a level of its own"},
    {"reading", .fallback = "import", .choices = (const char *const[]){"import", "render", NULL},
     .help = "Read an odd file as GlyphWeave's importer does, or as its render service does"},
    {"limits", .fallback = "default", .choices = (const char *const[]){"default", "http", NULL},
     .help = "The sizes allowed: those for a file, or the smaller ones for an upload"},
    {"z", MW_OPTION_INT, .min = G_MININT, .max = G_MAXINT,
     .help = "The one level to read, as --z gives it"},
    {0},
};

static const char *const extensions[] = {"gemap", NULL};

static const MwPlugin tables = {
    .kind = MW_PLUGIN_LOADER,
    .id = "gemap",
    .version = 1,
    .summary = "GlyphWeave glyph maps: reads every version, writes v2",
    .options = options + 1,
    .extensions = extensions,
    .recognise = recognise_tables,
    .read = read_any_version,
    .write = gemap_write,
    .put_level = gemap_put_level,
    .flags = MW_PLUGIN_GLYPHS_ONLY,
};

static const MwPlugin voxels = {
    .kind = MW_PLUGIN_LOADER,
    .id = "gemap-v3",
    .version = 1,
    .summary = "GlyphWeave v3 archives, which hold several levels",
    .options = options,
    .extensions = extensions,
    .recognise = recognise_voxels,
    .read = gemap_read_voxels,
    .write = gemap_write_voxels,
    .put_level = gemap_put_level,
    .flags = MW_PLUGIN_GLYPHS_ONLY,
};

/* The first is the one that the extension means. */
MW_MODULE(&tables, &voxels);
