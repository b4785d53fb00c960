/* Maps repeat their tiles exactly, so unfiltered rows at a fast level compress best as well as
 * soonest. An indexed picture is quicker still. */
#include "image-private.h"

#include <mapwright/error.h>

#include <string.h>

#define SLOTS 1024

struct MwColorTable {
    MwColor colors[256];
    int count;
    /* Open addressing; each slot holds an index plus one. */
    guint16 slots[SLOTS];
};

struct MwPngWriter {
    png_structp png;
    png_infop info;
    char *fault;
    gsize row_bytes;
    int rows_left;
};

MwColorTable *
mw_color_table_new(void)
{
    return g_new0(MwColorTable, 1);
}

static int
find_color(MwColorTable *table, MwColor color)
{
    guint32 bits = color.r | color.g << 8 | color.b << 16 | (guint32)color.a << 24;

    for (guint slot = (bits * 0x9e3779b1U) >> 22;; slot = (slot + 1) % SLOTS) {
        if (!table->slots[slot] && table->count == 256)
            return -1;
        if (!table->slots[slot]) {
            table->colors[table->count] = color;
            table->slots[slot] = ++table->count;
        }
        if (memcmp(&table->colors[table->slots[slot] - 1], &color, sizeof color) == 0)
            return table->slots[slot] - 1;
    }
}

gboolean
mw_color_table_index(MwColorTable *table, const MwColor *pixels, gsize count, guint8 *out)
{
    int index = -1;

    for (gsize i = 0; i < count; i++) {
        if (index < 0 || memcmp(&pixels[i], &pixels[i - 1], sizeof *pixels) != 0)
            index = find_color(table, pixels[i]);
        if (index < 0)
            return FALSE;
        if (out)
            out[i] = index;
    }
    return TRUE;
}

static void
write_bytes(png_structp png, png_bytep bytes, size_t count)
{
    mw_sink_write(png_get_io_ptr(png), bytes, count);
}

static void
flush_nothing(png_structp png G_GNUC_UNUSED)
{
}

static void
set_palette(MwPngWriter *writer, const MwColorTable *table)
{
    png_color colors[256] = {0};
    png_byte alphas[256];
    gboolean opaque = TRUE;

    for (int i = 0; i < table->count; i++) {
        colors[i] = (png_color){table->colors[i].r, table->colors[i].g, table->colors[i].b};
        alphas[i] = table->colors[i].a;
        opaque = opaque && alphas[i] == 255;
    }
    png_set_PLTE(writer->png, writer->info, colors, table->count);
    if (!opaque)
        png_set_tRNS(writer->png, writer->info, alphas, table->count, NULL);
}

static gboolean
write_header(MwPngWriter *writer, int width, const MwColorTable *table, GError **error)
{
    if (setjmp(png_jmpbuf(writer->png)))
        return mw_fail(error, MW_ERROR_FAILED, "cannot make the PNG: %s", writer->fault);
    png_set_IHDR(writer->png, writer->info, width, writer->rows_left, 8,
                 table ? PNG_COLOR_TYPE_PALETTE : PNG_COLOR_TYPE_RGBA, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    if (table)
        set_palette(writer, table);
    png_set_filter(writer->png, 0, PNG_FILTER_NONE);
    png_set_compression_level(writer->png, 2);
    png_set_check_for_invalid_index(writer->png, 0);
    png_write_info(writer->png, writer->info);
    return TRUE;
}

MwPngWriter *
mw_png_writer_new(MwSink *sink, gint64 width, gint64 height, const MwColorTable *table,
                  GError **error)
{
    if (!mw_image_check_size(width, height, MW_PICTURE_MAX_PIXELS, error))
        return NULL;

    g_autoptr(MwPngWriter) writer = g_new0(MwPngWriter, 1);

    writer->png = png_create_write_struct(PNG_LIBPNG_VER_STRING, &writer->fault, mw_png_on_error,
                                          mw_png_on_warning);
    writer->info = png_create_info_struct(writer->png);
    writer->row_bytes = width * (table ? 1 : sizeof(MwColor));
    writer->rows_left = (int)height;
    png_set_write_fn(writer->png, sink, write_bytes, flush_nothing);
    return write_header(writer, (int)width, table, error) ? g_steal_pointer(&writer) : NULL;
}

static void
write_rows(MwPngWriter *writer, const guint8 *rows, int count)
{
    for (int i = 0; i < count && writer->rows_left > 0; i++) {
        png_write_row(writer->png, rows + i * writer->row_bytes);
        if (--writer->rows_left == 0)
            png_write_end(writer->png, NULL);
    }
}

gboolean
mw_png_writer_rows(MwPngWriter *writer, const void *rows, int count, GError **error)
{
    if (setjmp(png_jmpbuf(writer->png)))
        return mw_fail(error, MW_ERROR_FAILED, "cannot make the PNG: %s", writer->fault);
    write_rows(writer, rows, count);
    return TRUE;
}

void
mw_png_writer_free(MwPngWriter *writer)
{
    png_destroy_write_struct(&writer->png, &writer->info);
    g_free(writer->fault);
    g_free(writer);
}

gboolean
mw_image_write_png(const MwImage *image, MwSink *sink, GError **error)
{
    gsize count = (gsize)image->width * image->height;
    g_autofree MwColorTable *table = mw_color_table_new();
    g_autofree guint8 *indexes = g_malloc(count);
    gboolean indexed = mw_color_table_index(table, image->pixels, count, indexes);
    g_autoptr(MwPngWriter) writer =
        mw_png_writer_new(sink, image->width, image->height, indexed ? table : NULL, error);

    return writer && mw_png_writer_rows(writer, indexed ? indexes : (const guint8 *)image->pixels,
                                        image->height, error);
}
