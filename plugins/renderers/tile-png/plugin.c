/* A map as a picture, drawn from its tile sheets. */
#include "scene.h"

#include <mapwright/stage.h>

#include <string.h>

#define BAND_PIXELS (1 << 19)
/* Up to this size a picture is kept as palette indexes, for as long as its colours fit. */
#define MAX_INDEXED_PIXELS (1 << 26)

/* Some rows of the picture, and the first of those; or -1 before any are drawn. */
typedef struct {
    MwImage *image;
    int top;
} Band;

/* Returns how many rows it has. */
static int
draw_band(MwJob *job, const Scene *scene, Band *band, int top)
{
    MwImage *image = band->image;

    if (band->top != top) {
        mw_job_progress(job, top / (double)scene->height, "drawing");
        memset(image->pixels, 0, sizeof(MwColor) * image->width * image->height);
        scene_draw(scene, image, band->top = top);
    }
    return (int)MIN(image->height, scene->height - top);
}

/* Returns the whole picture as new indexes into `table`; NULL if it has too many colours. */
static guint8 *
draw_indexed(MwJob *job, const Scene *scene, Band *band, MwColorTable *table)
{
    gsize width = scene->width;
    g_autofree guint8 *indexes = g_malloc(width * scene->height);

    for (int top = 0; top < scene->height; top += band->image->height)
        if (!mw_color_table_index(table, band->image->pixels,
                                  width * draw_band(job, scene, band, top), indexes + width * top))
            return NULL;
    return g_steal_pointer(&indexes);
}

/* Returns a new scene, or NULL. */
static Scene *
lay_out(MwJob *job, const MwMap *map, GError **error)
{
    if (map->orientation && mw_map_projection(map).kind == MW_PROJECTION_SQUARE)
        return mw_fail_null(error, MW_ERROR_UNSUPPORTED,
                            "the map is %s, and only orthogonal, isometric, staggered and "
                            "hexagonal maps can be drawn",
                            map->orientation);
    return scene_new(job, map, error);
}

static gboolean
write_png(MwJob *job, const Scene *scene, MwSink *sink, GError **error)
{
    g_autoptr(MwImage) image =
        mw_image_new(scene->width, CLAMP(BAND_PIXELS / scene->width, 1, scene->height), NULL);
    Band band = {image, -1};
    g_autofree MwColorTable *table = mw_color_table_new();
    g_autofree guint8 *indexes = scene->width * scene->height <= MAX_INDEXED_PIXELS
                                     ? draw_indexed(job, scene, &band, table)
                                     : NULL;
    g_autoptr(MwPngWriter) writer =
        mw_png_writer_new(sink, scene->width, scene->height, indexes ? table : NULL, error);

    if (!writer || indexes)
        return writer && mw_png_writer_rows(writer, indexes, (int)scene->height, error);
    for (int top = 0; top < scene->height; top += image->height)
        if (!mw_png_writer_rows(writer, image->pixels, draw_band(job, scene, &band, top), error))
            return FALSE;
    return TRUE;
}

static gboolean
png_render(MwJob *job, const MwMap *map, MwSink *sink, GError **error)
{
    g_auto(MwStagedMap) staged = mw_map_staged(map);
    g_autoptr(Scene) scene = lay_out(job, &staged, error);

    return scene && write_png(job, scene, sink, error);
}

/* The sheets are pixels, so nothing is lost by holding the picture as one bitmap. */
static gboolean
svg_render(MwJob *job, const MwMap *map, MwSink *sink, GError **error)
{
    g_auto(MwStagedMap) staged = mw_map_staged(map);
    g_autoptr(Scene) scene = lay_out(job, &staged, error);
    g_autoptr(MwSink) file = mw_sink_new(-1);

    if (!scene || !write_png(job, scene, file, error))
        return FALSE;

    g_autoptr(GBytes) png = mw_sink_steal(file);
    g_autofree char *data = g_base64_encode(g_bytes_get_data(png, NULL), g_bytes_get_size(png));
    g_autofree char *size =
        g_strdup_printf("width=\"%d\" height=\"%d\"", (int)scene->width, (int)scene->height);

    mw_sink_printf(sink,
                   "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                   "<svg xmlns=\"http://www.w3.org/2000/svg\" %s viewBox=\"0 0 %d %d\">\n"
                   "<image %s image-rendering=\"optimizeSpeed\" href=\"data:image/png;base64,",
                   size, (int)scene->width, (int)scene->height, size);
    mw_sink_puts(sink, data);
    mw_sink_puts(sink, "\"/>\n</svg>\n");
    return TRUE;
}

/* Above glyphs for a map that has art, and below them for one that has none. */
static int
tile_rate(const MwMap *map)
{
    return mw_map_has_own_art(map) ? 2 : 0;
}

static const MwOption options[] = {
    {"scale", MW_OPTION_NUMBER, .min = 0.001, .max = 1024,
     .help = "Pixels across a cell; by default the map's own tile width"},
    {"padding", MW_OPTION_NUMBER, .fallback = "0", .max = 64,
     .help = "The margin, in units of 24 pixels"},
    {"shapes", MW_OPTION_BOOL, .fallback = "true",
     .help = "Draw objects that have no tile, such as rectangles and text, as Tiled does"},
    {"crop", MW_OPTION_BOOL, .fallback = "false",
     .help = "Frame the map's cells exactly, with no room for whole chunks or moved layers"},
    {0},
};

static const MwPlugin png_plugin = {
    .kind = MW_PLUGIN_RENDERER,
    .id = "tile-png",
    .version = 1,
    .summary = "A picture drawn from the map's tile sheets",
    .options = options,
    .extensions = (const char *const[]){"png", NULL},
    .render = png_render,
    .rate = tile_rate,
};

static const MwPlugin svg_plugin = {
    .kind = MW_PLUGIN_RENDERER,
    .id = "tile-svg",
    .version = 1,
    .summary = "A picture drawn from the map's tile sheets, held in an SVG",
    .options = options,
    .extensions = (const char *const[]){"svg", NULL},
    .render = svg_render,
    .rate = tile_rate,
};

MW_MODULE(&png_plugin, &svg_plugin);
