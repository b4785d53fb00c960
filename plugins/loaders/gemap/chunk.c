/* A chunk's bytes and its id. */
#include "voxels.h"

#include <stdlib.h>

#define HASH_PREFIX "GEMAP-CHUNK-V1"

guint
chunk_bits(guint count)
{
    return g_bit_storage(count - 1);
}

static guint
find_block(const Chunk *chunk, guint32 block)
{
    guint index = 0;

    while (index < chunk->count && chunk->palette[index] != block)
        index++;
    return index;
}

static int
compare_blocks(const void *a, const void *b)
{
    return (*(const guint32 *)a > *(const guint32 *)b) -
           (*(const guint32 *)a < *(const guint32 *)b);
}

GBytes *
chunk_pack(Chunk *chunk, const guint32 *blocks)
{
    chunk->count = 0;
    for (guint i = 0; i < CHUNK_CELLS; i++)
        if (find_block(chunk, blocks[i]) == chunk->count)
            chunk->palette[chunk->count++] = blocks[i];
    qsort(chunk->palette, chunk->count, sizeof *chunk->palette, compare_blocks);

    guint bits = chunk_bits(chunk->count);
    guint8 *data = g_malloc((gsize)bits * CHUNK_CELLS / 8);
    gsize length = 0;
    guint32 pending = 0;

    for (guint i = 0, held = 0; i < CHUNK_CELLS; i++) {
        chunk->indexes[i] = find_block(chunk, blocks[i]);
        pending |= (guint32)chunk->indexes[i] << held;
        for (held += bits; held >= 8; held -= 8, pending >>= 8)
            data[length++] = pending & 0xff;
    }
    return g_bytes_new_take(data, length);
}

gboolean
chunk_unpack(Chunk *chunk, GBytes *data, GError **error)
{
    const guint8 *next = g_bytes_get_data(data, NULL);
    guint bits = chunk_bits(chunk->count);
    guint8 occurs[CHUNK_CELLS] = {0};
    guint32 pending = 0;

    if (g_bytes_get_size(data) != bits * CHUNK_CELLS / 8)
        return mw_fail(error, MW_ERROR_INVALID_INPUT, "its data has %zu bytes; expected %u",
                       g_bytes_get_size(data), bits * CHUNK_CELLS / 8);
    for (guint i = 0, held = 0; i < CHUNK_CELLS; i++, held -= bits, pending >>= bits) {
        for (; held < bits; held += 8)
            pending |= (guint32)*next++ << held;

        guint index = pending & ((1U << bits) - 1);

        if (index >= chunk->count)
            return mw_fail(error, MW_ERROR_INVALID_INPUT,
                           "cell %u has index %u, past the end of the palette", i, index);
        chunk->indexes[i] = index;
        occurs[index] = TRUE;
    }
    for (guint i = 0; i < chunk->count; i++)
        if (!occurs[i])
            return mw_fail(error, MW_ERROR_INVALID_INPUT,
                           "the palette lists block %u, which no cell holds", chunk->palette[i]);
    return TRUE;
}

static void
append_word(GByteArray *input, guint32 word)
{
    word = GUINT32_TO_LE(word);
    g_byte_array_append(input, (const guint8 *)&word, sizeof word);
}

void
chunk_id(const Chunk *chunk, GBytes *data, char id[BLAKE3_HEX_SIZE])
{
    g_autoptr(GByteArray) input = g_byte_array_new();
    guint8 bits = chunk_bits(chunk->count);

    g_byte_array_append(input, (const guint8 *)HASH_PREFIX, sizeof HASH_PREFIX);
    append_word(input, chunk->count);
    for (guint i = 0; i < chunk->count; i++)
        append_word(input, chunk->palette[i]);
    g_byte_array_append(input, &bits, 1);
    g_byte_array_append(input, g_bytes_get_data(data, NULL), g_bytes_get_size(data));
    blake3_hex(input->data, input->len, id);
}
