#include "blake3.h"

#include <string.h>

#define BLOCK_BYTES 64
#define CHUNK_BYTES 1024
#define ROUNDS 7

enum {
    CHUNK_START = 1,
    CHUNK_END = 2,
    PARENT = 4,
    ROOT = 8
};

/* A chaining value. */
typedef struct {
    guint32 words[8];
} Value;

static const Value initial = {{0x6a09e667, 0xbb67ae85, 0x3c6ef372, 0xa54ff53a, 0x510e527f,
                               0x9b05688c, 0x1f83d9ab, 0x5be0cd19}};

static inline guint32
rotate(guint32 word, int bits)
{
    return word >> bits | word << (32 - bits);
}

static inline void
mix(guint32 *v, int a, int b, int c, int d, const guint32 *pair)
{
    v[a] += v[b] + pair[0];
    v[d] = rotate(v[d] ^ v[a], 16);
    v[c] += v[d];
    v[b] = rotate(v[b] ^ v[c], 12);
    v[a] += v[b] + pair[1];
    v[d] = rotate(v[d] ^ v[a], 8);
    v[c] += v[d];
    v[b] = rotate(v[b] ^ v[c], 7);
}

/* Shuffles `block` as it goes. */
static Value
compress(Value value, guint32 block[16], guint64 counter, guint32 length, guint32 flags)
{
    static const int order[16] = {2, 6, 3, 10, 7, 0, 4, 13, 1, 11, 12, 5, 9, 14, 15, 8};
    guint32 v[16] = {[12] = (guint32)counter, (guint32)(counter >> 32), length, flags};

    memcpy(v, value.words, sizeof value.words);
    memcpy(v + 8, initial.words, 4 * sizeof *v);
    for (int round = 0; round < ROUNDS; round++) {
        guint32 before[16];

        mix(v, 0, 4, 8, 12, block);
        mix(v, 1, 5, 9, 13, block + 2);
        mix(v, 2, 6, 10, 14, block + 4);
        mix(v, 3, 7, 11, 15, block + 6);
        mix(v, 0, 5, 10, 15, block + 8);
        mix(v, 1, 6, 11, 12, block + 10);
        mix(v, 2, 7, 8, 13, block + 12);
        mix(v, 3, 4, 9, 14, block + 14);
        memcpy(before, block, sizeof before);
        for (int i = 0; i < 16; i++)
            block[i] = before[order[i]];
    }
    for (int i = 0; i < 8; i++)
        value.words[i] = v[i] ^ v[i + 8];
    return value;
}

static Value
hash_chunk(const guint8 *input, gsize length, guint64 number, guint32 root)
{
    Value value = initial;
    gsize done = 0;

    do {
        guint32 block[16] = {0};
        guint32 count = MIN(length - done, BLOCK_BYTES);
        guint32 flags = (done ? 0 : CHUNK_START) | (done + count == length ? CHUNK_END | root : 0);

        memcpy(block, input + done, count);
        for (int i = 0; i < 16; i++)
            block[i] = GUINT32_FROM_LE(block[i]);
        value = compress(value, block, number, count, flags);
        done += count;
    } while (done < length);
    return value;
}

/* The left subtree takes the largest power of two of chunks that leaves the right some input. */
static Value
hash_tree(const guint8 *input, gsize length, guint64 first_chunk, guint32 root)
{
    gsize split = CHUNK_BYTES;
    guint32 block[16];

    if (length <= CHUNK_BYTES)
        return hash_chunk(input, length, first_chunk, root);
    while (2 * split < length)
        split *= 2;

    Value left = hash_tree(input, split, first_chunk, 0);
    Value right = hash_tree(input + split, length - split, first_chunk + split / CHUNK_BYTES, 0);

    memcpy(block, left.words, sizeof left.words);
    memcpy(block + 8, right.words, sizeof right.words);
    return compress(initial, block, 0, BLOCK_BYTES, PARENT | root);
}

void
blake3_hex(const guint8 *input, gsize length, char hex[BLAKE3_HEX_SIZE])
{
    Value value = hash_tree(input, length, 0, ROOT);

    /* Each word is output low byte first. */
    for (gsize i = 0; i < 8; i++)
        g_snprintf(hex + 8 * i, 9, "%08x", GUINT32_SWAP_LE_BE(value.words[i]));
}
