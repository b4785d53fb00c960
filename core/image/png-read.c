#include "codecs.h"

#include <png.h>
#include <string.h>
#include <zlib.h>

#define SIGNATURE_BYTES 8
/* A chunk's length, type and checksum. */
#define FRAME_BYTES 12
#define HEADER_BYTES 13
/* A larger picture is verified by its checksums, which is many times faster than inflating it. */
#define MOST_VERIFIED_PIXELS (1 << 22)

typedef struct {
    const guint8 *next;
    gsize left;
} Cursor;

typedef struct {
    const guint8 *type, *data;
    gsize length;
} Chunk;

static Cursor
first_chunk(GBytes *bytes)
{
    gsize size;
    const guint8 *data = g_bytes_get_data(bytes, &size);
    gsize skipped = MIN(size, SIGNATURE_BYTES);

    return (Cursor){data + skipped, size - skipped};
}

/* Returns FALSE if no whole chunk is left. */
static gboolean
next_chunk(Cursor *cursor, Chunk *chunk)
{
    if (cursor->left < FRAME_BYTES || png_get_uint_32(cursor->next) > cursor->left - FRAME_BYTES)
        return FALSE;
    *chunk = (Chunk){cursor->next + 4, cursor->next + 8, png_get_uint_32(cursor->next)};
    cursor->next += chunk->length + FRAME_BYTES;
    cursor->left -= chunk->length + FRAME_BYTES;
    return TRUE;
}

static gboolean
is_chunk(const Chunk *chunk, const char *type)
{
    return memcmp(chunk->type, type, 4) == 0;
}

/* libpng would show an eXIf chunk that follows the pixels only after it had read them. */
static gboolean
probe_png(GBytes *bytes, MwImageInfo *info, GBytes **exif, GError **error)
{
    Cursor cursor = first_chunk(bytes);
    Chunk chunk;

    if (png_sig_cmp(g_bytes_get_data(bytes, NULL), 0, g_bytes_get_size(bytes)) != 0)
        return mw_fail_damaged(error, "PNG", "it was copied as text, which changed its line ends");
    if (!next_chunk(&cursor, &chunk))
        return mw_fail_damaged(error, "PNG", MW_CUT_SHORT);
    if (!is_chunk(&chunk, "IHDR") || chunk.length != HEADER_BYTES)
        return mw_fail_damaged(error, "PNG", "it has no header");

    guint32 width = png_get_uint_32(chunk.data);
    guint32 height = png_get_uint_32(chunk.data + 4);

    if (!mw_image_check_size(width, height, MW_IMAGE_MAX_PIXELS, error))
        return FALSE;
    info->width = (int)width;
    info->height = (int)height;
    info->has_alpha = (chunk.data[9] & PNG_COLOR_MASK_ALPHA) != 0;
    info->color_channels = chunk.data[9] & PNG_COLOR_MASK_COLOR ? 3 : 1;
    info->is_progressive = chunk.data[12] != PNG_INTERLACE_NONE;
    while (next_chunk(&cursor, &chunk) && !is_chunk(&chunk, "IEND")) {
        info->has_alpha |= is_chunk(&chunk, "tRNS");
        if (is_chunk(&chunk, "eXIf") && !*exif)
            *exif = g_bytes_new(chunk.data, chunk.length);
    }
    return TRUE;
}

typedef struct {
    png_structp png;
    png_infop info;
    Cursor cursor;
    char *fault;
    /* One row; and if the file is interlaced, all the rows that are wanted. */
    MwColor *row, *held;
} Reader;

static void
on_error(png_structp png, png_const_charp message)
{
    ((Reader *)png_get_error_ptr(png))->fault = g_strdup(message);
    png_longjmp(png, 1);
}

static void
on_warning(png_structp png G_GNUC_UNUSED, png_const_charp message G_GNUC_UNUSED)
{
}

static void
read_bytes(png_structp png, png_bytep out, size_t count)
{
    Cursor *cursor = png_get_io_ptr(png);

    if (count > cursor->left)
        png_error(png, MW_CUT_SHORT);
    memcpy(out, cursor->next, count);
    cursor->next += count;
    cursor->left -= count;
}

/* Returns the number of passes. Gamma is left alone, as Tiled and game engines leave it. */
static int
start_reading(png_structp png, png_infop info)
{
    /* Skips all that does not make the pixels. Text and profiles can inflate to gigabytes. */
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_read_info(png, info);
    png_set_expand(png);
    png_set_scale_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 255, PNG_FILLER_AFTER);

    int passes = png_set_interlace_handling(png);

    png_read_update_info(png, info);
    return passes;
}

static gboolean
read_rows(Reader *reader, const MwScan *scan, GError **error)
{
    int passes = start_reading(reader->png, reader->info);
    gsize width = png_get_image_width(reader->png, reader->info);
    int height = (int)png_get_image_height(reader->png, reader->info);
    MwRect area = scan->area;

    reader->row = g_new(MwColor, width);
    reader->held = passes > 1 ? g_new(MwColor, width * area.height) : NULL;

    char *released = (char *)reader->held;

    for (int pass = 1; pass <= passes; pass++)
        for (int y = -area.y; y < (pass < passes ? height - area.y : area.height); y++) {
            gboolean is_held = reader->held && y >= 0 && y < area.height;
            MwColor *row = is_held ? reader->held + y * width : reader->row;

            png_read_row(reader->png, (png_bytep)row, NULL);
            if (pass < passes || y < 0)
                continue;
            if (!scan->take(y, row + area.x, scan->data, error))
                return FALSE;
            if (is_held)
                released = mw_release_rows(released, (char *)row);
        }
    return TRUE;
}

static gboolean
read_guarded(Reader *reader, const MwScan *scan, GError **error)
{
    if (setjmp(png_jmpbuf(reader->png)))
        return mw_fail_damaged(error, "PNG", reader->fault);
    return read_rows(reader, scan, error);
}

static gboolean
scan_png(GBytes *bytes, const MwScan *scan, GError **error)
{
    Reader reader = {0};

    reader.cursor.next = g_bytes_get_data(bytes, &reader.cursor.left);
    reader.png = png_create_read_struct(PNG_LIBPNG_VER_STRING, &reader, on_error, on_warning);
    reader.info = png_create_info_struct(reader.png);
    png_set_read_fn(reader.png, &reader.cursor, read_bytes);

    gboolean done = read_guarded(&reader, scan, error);

    png_destroy_read_struct(&reader.png, &reader.info, NULL);
    g_free(reader.fault);
    g_free(reader.row);
    g_free(reader.held);
    return done;
}

static gboolean
verify_png(GBytes *bytes, const MwImageInfo *info, GError **error)
{
    Cursor cursor = first_chunk(bytes);
    Chunk chunk;
    gboolean has_pixels = FALSE;

    if (info->width * info->height <= MOST_VERIFIED_PIXELS)
        return scan_png(bytes, &(MwScan){1, {0, info->height - 1, 1, 1}, mw_ignore_row}, error);
    while (next_chunk(&cursor, &chunk)) {
        /* A type that starts in upper case is needed for the pixels. */
        if (g_ascii_isupper(chunk.type[0]) &&
            crc32_z(0, chunk.type, chunk.length + 4) != png_get_uint_32(chunk.data + chunk.length))
            return mw_fail_damaged(error, "PNG", "a checksum is wrong");
        has_pixels |= is_chunk(&chunk, "IDAT");
        if (is_chunk(&chunk, "IEND"))
            return has_pixels || mw_fail_damaged(error, "PNG", "it has no pixels");
    }
    return mw_fail_damaged(error, "PNG", MW_CUT_SHORT);
}

const MwCodec mw_png_codec = {probe_png, verify_png, scan_png, 1};
