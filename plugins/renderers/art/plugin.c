/* A map of named tiles as a picture, with its regions, places and names. */
#include "map-picture.h"
#include "pdf/renderer.h"

#include <mapwright/hex-art.h>

/* Above the renderers of glyphs and of plain tile sheets. */
#define PREFERRED 3

static gboolean
wants_glyphs(MwJob *job)
{
    return mw_json_member(mw_job_options(job), "theme") ||
           mw_json_member(mw_job_options(job), "glyphs");
}

static gboolean
render_glyphs(MwJob *job, const char *renderer, const MwMap *map, MwSink *sink, GError **error)
{
    static const char *const passed[] = {"scale", "padding", "theme", "glyphs"};
    g_autoptr(JsonObject) options = json_object_new();

    if (g_str_equal(mw_job_string(job, "style"), "ink"))
        return mw_fail(error, MW_ERROR_INVALID_PARAMS,
                       "style ink has no glyphs; leave out theme and glyphs, or the style");
    for (guint i = 0; i < G_N_ELEMENTS(passed); i++)
        mw_json_copy_member(options, mw_job_options(job), passed[i]);

    g_autoptr(GBytes) bytes = mw_job_render(job, renderer, map, options, error);

    if (bytes)
        mw_sink_write(sink, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    return bytes != NULL;
}

static gboolean
png_render(MwJob *job, const MwMap *map, MwSink *sink, GError **error)
{
    if (wants_glyphs(job))
        return render_glyphs(job, "glyph-png", map, sink, error);
    return map_picture_write(job, map, png_write_picture, sink, error);
}

static gboolean
svg_render(MwJob *job, const MwMap *map, MwSink *sink, GError **error)
{
    if (wants_glyphs(job))
        return render_glyphs(job, "glyph-svg", map, sink, error);
    return map_picture_write(job, map, svg_write_picture, sink, error);
}

static gboolean
loses_effects(const MwMap *map)
{
    for (guint i = 0; i < map->layers->len; i++)
        if (map_picture_loses(map, map->layers->pdata[i]))
            return TRUE;
    return FALSE;
}

/* A picture with no sheets, and nothing over it that a scene leaves out. */
static gboolean
is_picture_map(const MwMap *map)
{
    return mw_map_shows_picture(map) && !map->tilesets->len && map->width &&
           map_picture_suits(map) && !loses_effects(map);
}

/* Returns whether a scene draws more of a projected map than Tiled would: the fog and tokens of
 * play, or built-in tiles in the shape of its cells. */
static gboolean
needs_projected_scene(const MwMap *map, const gboolean *used)
{
    if (!map_is_projected(map) || !map_picture_suits(map) || loses_effects(map))
        return FALSE;
    for (MwCell cell = 1; cell < map->palette->len; cell++)
        if (used[cell] && (!mw_map_tile(map, cell)->tileset ||
                           mw_hex_tileset_named(mw_map_tile(map, cell)->tileset)))
            return TRUE;
    return FALSE;
}

/* A Tiled map is left to tile-png unless its tiles are all named, and mostly from the catalog, and
 * it has nothing that a scene leaves out. */
static int
png_rate(const MwMap *map)
{
    g_autofree gboolean *used = mw_map_used_tiles(map);
    gboolean needs_art = FALSE;
    gboolean lacks_art = FALSE;
    int lead = 0;

    if (is_picture_map(map) || needs_projected_scene(map, used))
        return PREFERRED;
    /* It came from a .gemap, and is drawn in glyphs unless this renderer is asked for. */
    if (map->theme && !map->tilesets->len)
        return -1;
    for (MwCell cell = 1; cell < map->palette->len; cell++) {
        const MwTile *tile = mw_map_tile(map, cell);

        if (!used[cell])
            continue;
        if (!tile->name)
            return -1;
        needs_art = needs_art || mw_tile_needs_art(tile);
        lacks_art = lacks_art || (mw_tile_needs_art(tile) && !tile->tileset);
        lead += mw_catalog_find(tile->name) ? 1 : -1;
    }
    if (loses_effects(map) && mw_map_has_own_art(map))
        return -1;
    return needs_art && (lead >= 0 || lacks_art) && map_picture_suits(map) ? PREFERRED : -1;
}

static gboolean
has_cells(const MwMap *map)
{
    for (guint i = 0; i < map->layers->len; i++)
        if (mw_grid_count(((const MwLayer *)map->layers->pdata[i])->cells))
            return TRUE;
    return FALSE;
}

/* tile-svg holds one bitmap, so this also takes the Tiled maps that it can draw in full. */
static int
svg_rate(const MwMap *map)
{
    if (!mw_map_has_own_art(map) || is_picture_map(map))
        return png_rate(map);
    return has_cells(map) && !loses_effects(map) && map_picture_suits(map) ? PREFERRED : -1;
}

static const MwOption options[] = {
    MW_STYLE_OPTION,
    {"theme", MW_OPTION_ANY,
     .help = "Draw glyphs instead, in ansi-16, cogmind, fortress-pixel or your own theme"},
    {"glyphs", MW_OPTION_OBJECT, .items = &(const MwOption){.type = MW_OPTION_STRING},
     .help = "Draw glyphs instead, with these for the tiles named"},
    {"scale", MW_OPTION_NUMBER, .min = 0.001, .max = 1024,
     .help = "Pixels to a cell; by default 64, or fewer for a large map"},
    {"padding", MW_OPTION_NUMBER, .max = 64,
     .help = "The margin, in units of 24 pixels; by default none, or a cell for floors in ink"},
    MAP_PICTURE_OPTIONS,
    {"key", MW_OPTION_BOOL, .fallback = "true",
     .help = "Mark room numbers, locks, secret doors, traps, keys and treasure for the GM"},
    {"grid", MW_OPTION_BOOL,
     .help = "Draw lines between the cells; by default only on floors in ink"},
    {"coordinates", MW_OPTION_BOOL, .fallback = "false", .help = "Number the rows and columns"},
    {0},
};

static const MwPlugin png_plugin = {
    .kind = MW_PLUGIN_RENDERER,
    .id = "art-png",
    .version = 1,
    .summary = "A picture in the built-in art or a skin, with regions and names",
    .options = options,
    .extensions = (const char *const[]){"png", NULL},
    .render = png_render,
    .rate = png_rate,
};

static const MwPlugin svg_plugin = {
    .kind = MW_PLUGIN_RENDERER,
    .id = "art-svg",
    .version = 1,
    .summary = "A picture in the built-in art or a skin, in vectors",
    .options = options,
    .extensions = (const char *const[]){"svg", NULL},
    .render = svg_render,
    .rate = svg_rate,
};

MW_MODULE(&png_plugin, &svg_plugin, &pdf_plugin);
