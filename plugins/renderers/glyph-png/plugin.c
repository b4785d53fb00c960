/* A map as a picture of coloured glyphs, laid out as GlyphWeave's render service does it. */
#include "stamps.h"

#include <math.h>
#include <string.h>

#define USUAL_SCALE 24
#define USUAL_LIMIT 4096
#define PADDING_UNIT 24

/* The picture is streamed one row of cells at a time. */
typedef struct {
    MwRect extent;
    double scale, margin;
    int width, height;
    MwPngWriter *writer;
    /* `side` rows of pixels from row `top` down. */
    guint8 *band;
    int top, side;
} Canvas;

/* Rounding errors must not add a pixel. */
static gint64
pixels_for(const Canvas *canvas, int cells)
{
    return MAX(1, (gint64)ceil(cells * canvas->scale + 2 * canvas->margin - 1e-6));
}

static int
edge_of(const Canvas *canvas, int cells)
{
    return (int)floor(canvas->margin + cells * canvas->scale + 0.5);
}

static gboolean
advance_to(Canvas *canvas, int row, GError **error)
{
    while (canvas->top < row) {
        int count = MIN(row - canvas->top, canvas->side);

        if (!mw_png_writer_rows(canvas->writer, canvas->band, count, error))
            return FALSE;
        memset(canvas->band, 0, (gsize)canvas->width * canvas->side);
        canvas->top += count;
    }
    return TRUE;
}

static gboolean
draw_cells(MwJob *job, Canvas *canvas, const MwGrid *cells, const Stamps *stamps, GError **error)
{
    g_auto(MwGridIter) it = mw_grid_iter(cells);

    while (mw_grid_next(&it)) {
        /* However small the scale, a cell gets a pixel. */
        int left = MIN(edge_of(canvas, it.x - canvas->extent.x), canvas->width - 1);
        int top = MIN(edge_of(canvas, it.y - canvas->extent.y), canvas->height - 1);
        int right = MIN(edge_of(canvas, it.x - canvas->extent.x + 1), canvas->width);
        int width = CLAMP(right - left, 1, stamps->side);

        if (top > canvas->top)
            mw_job_progress(job, (double)top / canvas->height, "drawing");
        if (!advance_to(canvas, top, error))
            return FALSE;

        int height = CLAMP(edge_of(canvas, it.y - canvas->extent.y + 1) - top, 1, stamps->side);

        for (gsize y = 0; y < (gsize)height; y++)
            memcpy(canvas->band + y * canvas->width + left,
                   stamps->squares[it.cell] + y * stamps->side, width);
    }
    return advance_to(canvas, canvas->height, error);
}

static gboolean
glyph_render(MwJob *job, const MwMap *map, MwSink *sink, GError **error)
{
    const MwTheme *theme = mw_job_theme(job, map, error);
    g_autoptr(MwMap) flat = mw_map_flatten(map, MW_FLATTEN_LOOKS);
    Canvas canvas = {
        .extent = mw_map_extent(flat),
        .scale = mw_job_number(job, "scale"),
        .margin = mw_job_number(job, "padding") * PADDING_UNIT,
    };

    if (!theme)
        return FALSE;
    mw_set_string(&flat->theme, map->theme);
    if (!canvas.extent.width)
        canvas.extent = (MwRect){0, 0, 1, 1};
    if (canvas.scale == 0)
        canvas.scale = MIN(USUAL_SCALE, (USUAL_LIMIT - 2 * canvas.margin) /
                                            MAX(canvas.extent.width, canvas.extent.height));

    g_autoptr(Stamps) stamps = stamps_new(job, flat, theme, canvas.scale);
    gint64 width = pixels_for(&canvas, canvas.extent.width);
    gint64 height = pixels_for(&canvas, canvas.extent.height);
    g_autoptr(MwPngWriter) writer = mw_png_writer_new(sink, width, height, stamps->colors, error);

    if (!writer)
        return FALSE;

    g_autofree guint8 *band = g_malloc0(width * stamps->side);

    canvas.width = (int)width;
    canvas.height = (int)height;
    canvas.writer = writer;
    canvas.band = band;
    canvas.side = stamps->side;
    return draw_cells(job, &canvas, ((const MwLayer *)flat->layers->pdata[0])->cells, stamps,
                      error);
}

static const MwOption options[] = {
    {"scale", MW_OPTION_NUMBER, .min = 0.001, .max = 1024,
     .help = "Pixels to a cell; by default 24, or fewer if the picture would pass 4096"},
    {"padding", MW_OPTION_NUMBER, .fallback = "1", .max = 64,
     .help = "The margin, in units of 24 pixels"},
    MW_THEME_OPTION,
    {"glyphs", MW_OPTION_OBJECT, .items = &(const MwOption){.type = MW_OPTION_STRING},
     .help = "Other glyphs, by the name of the tile: glyphs.wall=墙"},
    {0},
};

static const MwPlugin plugin = {
    .kind = MW_PLUGIN_RENDERER,
    .id = "glyph-png",
    .version = 1,
    .summary = "A picture of coloured glyphs",
    .options = options,
    .extensions = (const char *const[]){"png", NULL},
    .render = glyph_render,
};

MW_MODULE(&plugin);
