/* Each look is drawn once, as a stamp, and the picture is streamed one row of cells at a time. */
#include "glyphs.h"

#include <string.h>

/* From paper to ink, both included. A built-in theme never leaves room for fewer than 9. */
#define MOST_SHADES 32
#define FEWEST_SHADES 8
/* Stamps are copied in pieces of this many bytes, the last of which may overrun. */
#define PIECE 16

/* A cell's part of a row of pixels, in bytes. */
typedef struct {
    const guint8 *stamp;
    gsize start, length;
} Span;

typedef struct {
    const Page *page;
    /* A stamp's side in pixels, and the bytes to a pixel. */
    gsize side, depth;
    /* NULL if the colours are too many for a palette. */
    MwColorTable *colors;
    /* A square for each look. */
    guint8 *stamps;
    /* Of Span: the cells that begin at row `top` of the pixels, which is the next to be written. */
    GArray *spans;
    int top;
    /* A row of pixels, and a black one. */
    guint8 *line, *black;
    MwPngWriter *writer;
} Canvas;

static void
canvas_clear(Canvas *canvas)
{
    g_free(canvas->colors);
    g_free(canvas->stamps);
    g_clear_pointer(&canvas->spans, g_array_unref);
    g_free(canvas->line);
    g_free(canvas->black);
    g_clear_pointer(&canvas->writer, mw_png_writer_free);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Canvas, canvas_clear)

/* As many shades as let every pair of colours into one PNG palette, beside black. */
static int
count_shades(const Page *page)
{
    g_autoptr(GHashTable) pairs =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);

    for (guint i = 0; i < page->looks->len; i++)
        g_hash_table_add(
            pairs, g_bytes_new(&g_array_index(page->looks, Look, i).colors, sizeof(MwTileColors)));
    return MIN(255 / MAX((int)g_hash_table_size(pairs), 1), MOST_SHADES);
}

static void
store_pixel(Canvas *canvas, MwColor color, guint8 *out)
{
    if (canvas->colors)
        mw_color_table_index(canvas->colors, &color, 1, out);
    else
        memcpy(out, &color, sizeof color);
}

static guint8
mix(guint8 from, guint8 to, int step, int steps)
{
    return (from * (steps - step) + to * step + steps / 2) / steps;
}

static void
make_stamp(Canvas *canvas, const guint8 *mask, MwTileColors colors, int shades, guint8 *stamp)
{
    MwColor ink = colors.foreground;
    MwColor paper = colors.background;
    guint8 ramp[MOST_SHADES][sizeof(MwColor)];
    int steps = shades - 1;

    for (int i = 0; i < shades; i++)
        store_pixel(canvas,
                    (MwColor){mix(paper.r, ink.r, i, steps), mix(paper.g, ink.g, i, steps),
                              mix(paper.b, ink.b, i, steps), 255},
                    ramp[i]);
    for (gsize i = 0; i < canvas->side * canvas->side; i++)
        for (gsize byte = 0; byte < canvas->depth; byte++)
            *stamp++ = ramp[(mask[i] * steps + 127) / 255][byte];
}

static gsize
stamp_bytes(const Canvas *canvas)
{
    return canvas->side * canvas->side * canvas->depth;
}

static void
prepare(Canvas *canvas, MwJob *job)
{
    const Page *page = canvas->page;
    int shades = count_shades(page);

    canvas->colors = shades >= FEWEST_SHADES ? mw_color_table_new() : NULL;
    canvas->depth = canvas->colors ? 1 : sizeof(MwColor);
    canvas->side = (gsize)ceil(page->scale);
    canvas->stamps = g_malloc0(page->looks->len * stamp_bytes(canvas) + PIECE);
    canvas->spans = g_array_new(FALSE, FALSE, sizeof(Span));
    canvas->line = g_malloc(page->width * canvas->depth + PIECE);
    canvas->black = g_malloc(page->width * canvas->depth);
    for (gint64 x = 0; x < page->width; x++)
        store_pixel(canvas, (MwColor){0, 0, 0, 255}, canvas->black + x * canvas->depth);
    for (guint i = 0; i < page->looks->len; i++) {
        const Look *look = &g_array_index(page->looks, Look, i);

        make_stamp(canvas, mask_get(job, look->glyph, (int)canvas->side, page->font_size),
                   look->colors, canvas->colors ? shades : MOST_SHADES,
                   canvas->stamps + i * stamp_bytes(canvas));
    }
}

/* Returns the first of the pixels of a cell along one axis, and stores how many it has. However
 * small the scale, it gets one. */
static int
place_cell(const Canvas *canvas, double origin, int cell, gint64 limit, int *count)
{
    double scale = canvas->page->scale;
    double start = origin + MIN(scale, 1) / 2;
    gint64 first = MIN((gint64)(start + cell * scale), limit - 1);
    gint64 end = MIN((gint64)(start + (cell + 1) * scale), limit);

    *count = (int)CLAMP(end - first, 1, (gint64)canvas->side);
    return (int)first;
}

static void
draw_line(const Canvas *canvas, gsize y)
{
    const Span *spans = (const Span *)canvas->spans->data;
    const Span *last = spans + canvas->spans->len;
    gsize offset = y * canvas->side * canvas->depth;
    guint8 *line = canvas->line;
    gsize done = 0;

    /* Under a pixel to a cell, several rows of cells share the line, and nothing may overrun. */
    if (canvas->side == 1) {
        memcpy(line, canvas->black, canvas->page->width * canvas->depth);
        for (const Span *span = spans; span < last; span++)
            memcpy(line + span->start, span->stamp, span->length);
        return;
    }
    for (const Span *span = spans; span < last; span++) {
        if (span->start > done)
            memcpy(line + done, canvas->black, span->start - done);
        for (gsize i = 0; i < span->length; i += PIECE)
            memcpy(line + span->start + i, span->stamp + offset + i, PIECE);
        done = span->start + span->length;
    }
    memcpy(line + done, canvas->black, canvas->page->width * canvas->depth - done);
}

/* Writes `height` rows of the gathered cells, and then black as far as row `end`. */
static gboolean
write_band(Canvas *canvas, int height, int end, GError **error)
{
    for (int y = 0; canvas->top < end; y++, canvas->top++) {
        if (y < height)
            draw_line(canvas, y);
        if (!mw_png_writer_rows(canvas->writer, y < height ? canvas->line : canvas->black, 1,
                                error))
            return FALSE;
    }
    g_array_set_size(canvas->spans, 0);
    return TRUE;
}

static gboolean
draw_cells(Canvas *canvas, MwJob *job, GError **error)
{
    const Page *page = canvas->page;
    g_auto(MwGridIter) it = mw_grid_iter(page->cells);
    int band = 0;

    while (mw_grid_next(&it)) {
        int width;
        int height;
        int left = place_cell(canvas, page->left, it.x - page->extent.x, page->width, &width);
        int top = place_cell(canvas, page->top, it.y - page->extent.y, page->height, &height);
        Span span = {canvas->stamps + page->look_of[it.cell] * stamp_bytes(canvas),
                     left * canvas->depth, width * canvas->depth};

        if (top > canvas->top) {
            mw_job_progress(job, top / (double)page->height, "drawing");
            if (!write_band(canvas, band, top, error))
                return FALSE;
        }
        band = height;
        g_array_append_val(canvas->spans, span);
    }
    return write_band(canvas, band, (int)page->height, error);
}

gboolean
page_write_png(MwJob *job, const Page *page, MwSink *sink, GError **error)
{
    g_auto(Canvas) canvas = {page};

    if (!mw_image_check_size(page->width, page->height, MW_PICTURE_MAX_PIXELS, error))
        return FALSE;
    prepare(&canvas, job);
    canvas.writer = mw_png_writer_new(sink, page->width, page->height, canvas.colors, error);
    return canvas.writer && draw_cells(&canvas, job, error);
}
