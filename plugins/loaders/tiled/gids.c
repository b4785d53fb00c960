#include "tiled.h"

#include <gio/gio.h>
#include <string.h>
#include <zstd.h>

Gids *
gids_new(void)
{
    Gids *gids = g_new0(Gids, 1);

    gids->words = g_array_new(FALSE, FALSE, sizeof(guint32));
    return gids;
}

Gids *
gids_share(const Gids *gids)
{
    g_array_ref(gids->words);
    return g_memdup2(gids, sizeof *gids);
}

void
gids_free(Gids *gids)
{
    g_array_unref(gids->words);
    g_free(gids);
}

void
gids_append(Gids *gids, guint32 gid)
{
    guint length = gids->words->len;

    gids->count++;
    if (gid)
        g_array_append_val(gids->words, gid);
    else if (length >= 2 && g_array_index(gids->words, guint32, length - 2) == 0)
        g_array_index(gids->words, guint32, length - 1)++;
    else
        g_array_append_vals(gids->words, (const guint32[]){0, 1}, 2);
}

gboolean
gids_append_written(Gids *gids, const MwJsonScalar *value, GError **error)
{
    gint64 gid = 0;

    /* Scripts that set the top flip bit in 32-bit arithmetic write a negative number. */
    if (value->type != MW_JSON_NULL &&
        (!mw_json_scalar_to_int(value, &gid) || gid > G_MAXUINT32 || gid < G_MININT32))
        return mw_fail(error, MW_ERROR_INVALID_INPUT,
                       "a cell is %.*s; expected a tile number from 0 to %u",
                       (int)MIN(value->length, 40), value->text, G_MAXUINT32);
    gids_append(gids, (guint32)gid);
    return TRUE;
}

static GZlibCompressorFormat
zlib_format(const char *compression)
{
    return g_str_equal(compression, "gzip") ? G_ZLIB_COMPRESSOR_FORMAT_GZIP
                                            : G_ZLIB_COMPRESSOR_FORMAT_ZLIB;
}

/* Returns how many bytes came out, or -1 if the data is damaged or more than `room`. */
static gssize
inflate_into(const char *compression, const guchar *in, gsize length, guchar *out, gsize room)
{
    if (g_str_equal(compression, "zstd")) {
        gsize made = ZSTD_decompress(out, room, in, length);

        return ZSTD_isError(made) ? -1 : (gssize)made;
    }

    g_autoptr(GZlibDecompressor) zlib = g_zlib_decompressor_new(zlib_format(compression));
    gsize used;
    gsize made;

    if (g_converter_convert(G_CONVERTER(zlib), in, length, out, room, G_CONVERTER_INPUT_AT_END,
                            &used, &made, NULL) != G_CONVERTER_FINISHED)
        return -1;
    return (gssize)made;
}

Gids *
gids_decode(const char *text, const char *compression, gint64 count, gint64 *tiles, GError **error)
{
    gboolean compressed = compression && *compression;

    if (compressed &&
        !g_strv_contains((const char *const[]){"zlib", "gzip", "zstd", NULL}, compression))
        return mw_fail_null(error, MW_ERROR_UNSUPPORTED,
                            "compression is \"%s\"; expected zlib, gzip or zstd", compression);
    if (count > TILED_MAX_ENCODED_CELLS)
        return mw_fail_null(error, MW_ERROR_LIMIT, "more than %d cells in one block of data",
                            TILED_MAX_ENCODED_CELLS);

    gsize length;
    g_autofree guchar *decoded = g_base64_decode(text, &length);
    g_autofree guchar *inflated = compressed ? g_malloc(count * 4 + 1) : NULL;
    gssize made = compressed ? inflate_into(compression, decoded, length, inflated, count * 4 + 1)
                             : (gssize)length;

    if (made != count * 4)
        return mw_fail_null(error, MW_ERROR_INVALID_INPUT,
                            "data is damaged: it does not hold %" G_GINT64_FORMAT " cells", count);

    /* Both come from the allocator, so they are aligned. */
    const guint32 *cells = (gconstpointer)(compressed ? inflated : decoded);

    for (gint64 i = 0; i < count; i++)
        *tiles += cells[i] != 0;
    if (*tiles > TILED_MAX_DECODED_TILES)
        return mw_fail_null(error, MW_ERROR_LIMIT, "the layers have more than %d tiles in all",
                            TILED_MAX_DECODED_TILES);

    Gids *gids = gids_new();

    for (gint64 i = 0; i < count; i++)
        gids_append(gids, GUINT32_FROM_LE(cells[i]));
    return gids;
}

char *
gids_encode(const guint32 *cells, gsize count, const char *compression, int level)
{
    gsize length = count * sizeof *cells;

    if (!compression)
        return g_base64_encode((const guchar *)cells, length);

    /* More than either library makes of data that does not shrink. */
    gsize room = length + length / 8 + 1024;
    g_autofree guchar *packed = g_malloc(room);
    gsize made = 0;

    if (g_str_equal(compression, "zstd")) {
        made = ZSTD_compress(packed, room, cells, length, MAX(level, 0));
        if (ZSTD_isError(made))
            g_error("zstd: %s", ZSTD_getErrorName(made));
    } else {
        g_autoptr(GZlibCompressor) zlib =
            g_zlib_compressor_new(zlib_format(compression), CLAMP(level, -1, 9));
        gsize used;

        g_converter_convert(G_CONVERTER(zlib), cells, length, packed, room,
                            G_CONVERTER_INPUT_AT_END, &used, &made, NULL);
    }
    return g_base64_encode(packed, made);
}

GHashTable *
tiled_streamed_new(void)
{
    return g_hash_table_new_full(NULL, NULL, (GDestroyNotify)json_node_unref,
                                 (GDestroyNotify)gids_free);
}

JsonNode *
tiled_hold_cells(Reader *reader, Gids *gids)
{
    JsonNode *node = mw_json_take_array(json_array_new());

    g_hash_table_insert(reader->streamed, json_node_ref(node), gids);
    return node;
}

gboolean
tiled_find_cell(Reader *reader, const GArray *ranges, guint32 gid, MwCell *cell, GError **error)
{
    const GidRange *range = (const GidRange *)ranges->data;
    guint32 number = MW_CELL_INDEX(gid);
    guint after = 0;

    for (guint end = ranges->len; after < end;) {
        guint middle = (after + end) / 2;

        if (range[middle].first_gid <= number)
            after = middle + 1;
        else
            end = middle;
    }
    if (number && after == 0)
        return mw_fail(error, MW_ERROR_INVALID_INPUT, "tile %u belongs to no tileset", number);
    *cell = number ? mw_map_art_cell(reader->map, range[after - 1].tileset,
                                     (int)(number - range[after - 1].first_gid)) |
                         (gid & MW_CELL_FLAGS)
                   : 0;
    return TRUE;
}
