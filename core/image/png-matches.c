/* Finds what repeats in rows of pixels. */
#include "png-deflate.h"

#include <string.h>

#define WINDOW 32768
#define SHORTEST 4
#define LONGEST 258
#define HASH_BITS 12
#define ADLER_MODULUS 65521
#define LANES 32
/* The most rounds after which a lane's sum of sums fits 16 bits. */
#define ROUNDS 22

typedef struct {
    const guint8 *bytes;
    /* The latest place that a token began with the same 4 bytes, and with the same 16. */
    guint32 brief[1 << HASH_BITS], full[1 << HASH_BITS];
} Matcher;

typedef struct {
    gsize length, distance;
} Match;

static inline guint64
load(const guint8 *bytes)
{
    guint64 word;

    memcpy(&word, bytes, sizeof word);
    return GUINT64_FROM_LE(word);
}

/* Notes `at` in the table, and returns how far back the place that it replaces is. */
static inline gsize
trade(guint32 *table, guint64 key, gsize at)
{
    guint32 *slot = &table[key * 0x9e3779b97f4a7c15U >> (64 - HASH_BITS)];
    gsize distance = at - *slot;

    *slot = at;
    return distance;
}

/* Keeps the repeat from `distance` back if it is the longest yet. It stops at `most` bytes. */
static inline void
consider(Match *best, const guint8 *here, gsize distance, gsize most)
{
    const guint8 *there = here - distance;
    gsize length = 0;
    guint64 differences;

    if (distance - 1 >= WINDOW || distance == best->distance ||
        here[best->length] != there[best->length])
        return;
    while (!(differences = load(here + length) ^ load(there + length)) && length < most)
        length += 8;
    length = differences ? MIN(length + __builtin_ctzll(differences) / 8, most) : most;
    if (length > best->length)
        *best = (Match){length, distance};
}

static inline MwToken *
add_repeat(MwToken *tokens, Match match)
{
    while (match.length) {
        /* No remainder may be too short to be a repeat. */
        gsize part = match.length <= LONGEST ? match.length : MIN(LONGEST, match.length - SHORTEST);

        *tokens++ = match.distance << 16 | part;
        match.length -= part;
    }
    return tokens;
}

G_ALWAYS_INLINE static inline MwToken *
match_row(Matcher *matcher, gsize at, gsize stride, gsize depth, MwToken *tokens)
{
    gsize end = at + stride;
    gsize above = at ? stride : 0;

    *tokens++ = matcher->bytes[at++];
    while (at < end) {
        const guint8 *here = matcher->bytes + at;
        guint64 word = load(here);
        guint64 both = word * 31 + (load(here + 8) ^ word >> 29);
        Match best = {0};

        consider(&best, here, trade(matcher->full, both, at), end - at);
        consider(&best, here, trade(matcher->brief, (guint32)word, at), end - at);
        consider(&best, here, above, end - at);
        best.length -= best.length % depth;
        if (best.length >= SHORTEST) {
            tokens = add_repeat(tokens, best);
            at += best.length;
        } else {
            for (gsize i = 0; i < depth; i++)
                *tokens++ = matcher->bytes[at++];
        }
    }
    return tokens;
}

gsize
mw_rows_match(const MwRows *rows, MwToken *tokens)
{
    Matcher matcher = {rows->bytes};
    MwToken *next = tokens;

    /* A constant depth spares the inner loop a division. */
    for (gsize y = 0; y < rows->count; y++)
        next = rows->depth == 1 ? match_row(&matcher, y * rows->stride, rows->stride, 1, next)
                                : match_row(&matcher, y * rows->stride, rows->stride, 4, next);
    return next - tokens;
}

/* Sums in narrow lanes, which the compiler turns into vectors. zlib's goes a byte at a time. */
guint32
mw_rows_checksum(const MwRows *rows)
{
    const guint8 *at = rows->bytes;
    const guint8 *end = at + rows->stride * rows->count;
    guint64 sum = 1;
    guint64 sums = 0;

    while (end - at >= (gssize)LANES * ROUNDS) {
        guint16 lane_sum[LANES] = {0};
        guint16 lane_sums[LANES] = {0};
        guint32 total = 0;
        guint32 weighted = 0;

        for (int round = 0; round < ROUNDS; round++, at += LANES) {
            for (int i = 0; i < LANES; i++) {
                lane_sum[i] += at[i];
                lane_sums[i] += lane_sum[i];
            }
        }
        for (int i = 0; i < LANES; i++) {
            total += lane_sum[i];
            weighted += LANES * lane_sums[i] - i * lane_sum[i];
        }
        sums += sum * LANES * ROUNDS + weighted;
        sum += total;
    }
    while (at < end)
        sums += sum += *at++;
    return sums % ADLER_MODULUS << 16 | sum % ADLER_MODULUS;
}
