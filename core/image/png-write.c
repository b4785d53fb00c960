/* Maps repeat their tiles exactly, so rows compress best unfiltered. They are packed in pieces that
 * know nothing of each other, on several threads; the bytes do not depend on how many. */
#include "png-deflate.h"

#include <mapwright/error.h>
#include <mapwright/image.h>

#include <string.h>
#include <zlib.h>

/* Small enough to stay in a core's cache, and twice the longest row. */
#define PIECE_BYTES (512 << 10)
#define MOST_THREADS 4
#define SLOTS 1024

struct MwColorTable {
    MwColor colors[256];
    int count;
    /* Open addressing; each slot holds an index plus one. */
    guint16 slots[SLOTS];
};

/* Some rows on their way to an IDAT chunk. */
typedef struct {
    guint8 *bytes;
    MwRows rows;
    gboolean first, last;
    GThread *thread;
    MwToken *tokens;
    /* `length` is 0 unless it waits to be written. */
    guint8 *packed;
    gsize length;
    guint32 checksum;
} Piece;

struct MwPngWriter {
    MwSink *sink;
    /* The shape of a full piece. */
    MwRows shape;
    int rows_left;
    guint32 checksum;
    /* A ring, and how many pieces have been filled. */
    Piece pieces[MOST_THREADS + 1];
    guint ring, filled;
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
write_chunk(MwSink *sink, const char *type, const void *data, gsize length)
{
    guint32 size = GUINT32_TO_BE(length);
    guint32 check = GUINT32_TO_BE(crc32(crc32(0, (const Bytef *)type, 4), data, length));

    mw_sink_write(sink, &size, sizeof size);
    mw_sink_puts(sink, type);
    mw_sink_write(sink, data, length);
    mw_sink_write(sink, &check, sizeof check);
}

static void
write_palette(MwSink *sink, const MwColorTable *table)
{
    guint8 colors[256][3] = {0};
    guint8 alphas[256];
    gboolean opaque = TRUE;

    for (int i = 0; i < table->count; i++) {
        memcpy(colors[i], &table->colors[i], sizeof colors[i]);
        alphas[i] = table->colors[i].a;
        opaque = opaque && alphas[i] == 255;
    }
    write_chunk(sink, "PLTE", colors, table->count * sizeof *colors);
    if (!opaque)
        write_chunk(sink, "tRNS", alphas, table->count);
}

static void
write_header(MwSink *sink, guint32 width, guint32 height, const MwColorTable *table)
{
    enum {
        INDEXED = 3,
        RGBA = 6
    };
    guint32 size[] = {GUINT32_TO_BE(width), GUINT32_TO_BE(height)};
    guint8 header[13] = {[8] = 8, table ? INDEXED : RGBA};

    memcpy(header, size, sizeof size);
    mw_sink_puts(sink, "\x89PNG\r\n\x1a\n");
    write_chunk(sink, "IHDR", header, sizeof header);
    if (table)
        write_palette(sink, table);
}

MwPngWriter *
mw_png_writer_new(MwSink *sink, gint64 width, gint64 height, const MwColorTable *table,
                  GError **error)
{
    if (!mw_image_check_size(width, height, MW_PICTURE_MAX_PIXELS, error))
        return NULL;

    MwPngWriter *writer = g_new0(MwPngWriter, 1);
    gsize depth = table ? 1 : sizeof(MwColor);
    gsize stride = 1 + width * depth;

    writer->sink = sink;
    writer->shape = (MwRows){NULL, stride, MIN(PIECE_BYTES / stride, (gsize)height), depth};
    writer->rows_left = (int)height;
    writer->checksum = 1;
    writer->ring = MIN(g_get_num_processors(), MOST_THREADS) + 1;
    write_header(sink, width, height, table);
    return writer;
}

static gpointer
pack(gpointer data)
{
    static const guint8 zlib_header[] = {0x78, 0x01};
    Piece *piece = data;
    guint8 *out = piece->packed;

    if (piece->first)
        out = mempcpy(out, zlib_header, sizeof zlib_header);
    out = mw_tokens_encode(piece->tokens, mw_rows_match(&piece->rows, piece->tokens), piece->last,
                           out);
    piece->length = out - piece->packed;
    piece->checksum = mw_rows_checksum(&piece->rows);
    return NULL;
}

/* Writes out what the piece holds, if anything, and empties it. */
static void
drain(MwPngWriter *writer, Piece *piece)
{
    g_clear_pointer(&piece->thread, g_thread_join);
    if (!piece->length)
        return;
    writer->checksum = adler32_combine(writer->checksum, piece->checksum,
                                       (z_off_t)(piece->rows.count * piece->rows.stride));
    if (piece->last) {
        guint32 checksum = GUINT32_TO_BE(writer->checksum);

        memcpy(piece->packed + piece->length, &checksum, sizeof checksum);
        piece->length += sizeof checksum;
    }
    write_chunk(writer->sink, "IDAT", piece->packed, piece->length);
    piece->length = piece->rows.count = 0;
}

static void
hand_over(MwPngWriter *writer, Piece *piece)
{
    memset(piece->bytes + piece->rows.count * piece->rows.stride, 0, MW_DEFLATE_SLACK);
    piece->first = writer->filled++ == 0;
    piece->last = writer->rows_left == 0;
    if (!piece->last)
        piece->thread = g_thread_try_new("png", pack, piece, NULL);
    if (!piece->thread)
        pack(piece);
    for (guint i = 0; i < (piece->last ? writer->ring : 1); i++)
        drain(writer, &writer->pieces[(writer->filled + i) % writer->ring]);
    if (piece->last)
        write_chunk(writer->sink, "IEND", "", 0);
}

static void
add_row(MwPngWriter *writer, const guint8 *row)
{
    Piece *piece = &writer->pieces[writer->filled % writer->ring];
    gsize stride = writer->shape.stride;

    if (!piece->bytes) {
        gsize room = writer->shape.count * stride;

        piece->bytes = g_malloc(room + MW_DEFLATE_SLACK);
        piece->tokens = g_new(MwToken, room);
        piece->packed = g_malloc(mw_tokens_bound(room));
        piece->rows = (MwRows){piece->bytes, stride, 0, writer->shape.depth};
    }

    guint8 *to = piece->bytes + piece->rows.count++ * stride;

    to[0] = 0;
    memcpy(to + 1, row, stride - 1);
    if (--writer->rows_left == 0 || piece->rows.count == writer->shape.count)
        hand_over(writer, piece);
}

gboolean
mw_png_writer_rows(MwPngWriter *writer, const void *rows, int count, GError **error G_GNUC_UNUSED)
{
    for (int i = 0; i < count && writer->rows_left > 0; i++)
        add_row(writer, (const guint8 *)rows + i * (writer->shape.stride - 1));
    return TRUE;
}

void
mw_png_writer_free(MwPngWriter *writer)
{
    for (guint i = 0; i < writer->ring; i++) {
        g_clear_pointer(&writer->pieces[i].thread, g_thread_join);
        g_free(writer->pieces[i].bytes);
        g_free(writer->pieces[i].tokens);
        g_free(writer->pieces[i].packed);
    }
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

gboolean
mw_image_encode(MwImage *image, GError **error)
{
    g_autoptr(MwSink) sink = mw_sink_new(-1);

    if (!mw_image_write_png(image, sink, error))
        return FALSE;
    image->bytes = mw_sink_steal(sink);
    return TRUE;
}
