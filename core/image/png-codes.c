/* Writes tokens as deflate blocks, each with Huffman codes of its own. */
#include "png-deflate.h"

#include <stdlib.h>
#include <string.h>

#define BLOCK_TOKENS 32768
#define HEADER_BYTES 192
#define END_OF_BLOCK 256
#define LETTERS 286
#define DISTANCES 30
#define LONGEST_CODE 15

typedef struct {
    guint8 *out;
    guint64 held;
    guint count;
} Bits;

typedef struct {
    guint32 uses[LETTERS];
    guint8 lengths[LETTERS];
    /* Reversed, as they are sent. */
    guint16 codes[LETTERS];
} Alphabet;

/* A length or a distance: the symbol for its range, and its place in that range. */
typedef struct {
    guint symbol, extra, extra_bits;
} Range;

/* At most 56 bits may be added between two calls of settle(). */
static inline void
add_bits(Bits *bits, guint64 value, guint count)
{
    bits->held |= value << bits->count;
    bits->count += count;
}

static inline void
settle(Bits *bits)
{
    guint64 word = GUINT64_TO_LE(bits->held);

    memcpy(bits->out, &word, sizeof word);
    bits->out += bits->count / 8;
    bits->held >>= bits->count & ~7U;
    bits->count %= 8;
}

static inline void
put_bits(Bits *bits, guint value, guint count)
{
    add_bits(bits, value, count);
    settle(bits);
}

/* Each doubling of the value is split into 2^`fineness` ranges. */
static inline Range
find_range(guint value, guint fineness)
{
    guint bits = 31 - __builtin_clz(value | 1U << fineness) - fineness;

    return (Range){(bits << fineness) + (value >> bits), value & ((1U << bits) - 1), bits};
}

static inline Range
length_range(MwToken token)
{
    guint length = token & 0xffff;
    Range range = length == 258 ? (Range){28} : find_range(length - 3, 2);

    range.symbol += END_OF_BLOCK + 1;
    return range;
}

static inline Range
distance_range(MwToken token)
{
    return find_range((token >> 16) - 1, 1);
}

static int
compare_keys(const void *a, const void *b)
{
    return (*(const guint32 *)a > *(const guint32 *)b) -
           (*(const guint32 *)a < *(const guint32 *)b);
}

/* Huffman's tree, from two queues. A key is a symbol in the low 9 bits and its uses above them;
 * none counts as rarer than `rarest`. Returns the length of the longest code. */
static guint
grow_tree(const guint32 *keys, guint count, guint32 rarest, guint8 *lengths)
{
    guint32 weights[2 * LETTERS] = {0};
    guint16 parents[2 * LETTERS] = {0};
    guint8 depths[2 * LETTERS] = {0};
    guint leaf = 0;
    guint branch = count;

    for (guint i = 0; i < count; i++)
        weights[i] = MAX(keys[i] >> 9, rarest);
    for (guint made = count; made < 2 * count - 1; made++) {
        for (int side = 0; side < 2; side++) {
            gboolean is_leaf = leaf < count && (branch == made || weights[leaf] <= weights[branch]);
            guint child = is_leaf ? leaf++ : branch++;

            weights[made] += weights[child];
            parents[child] = made;
        }
    }
    for (guint i = 2 * count - 2; i-- > 0;)
        depths[i] = depths[parents[i]] + 1;
    for (guint i = 0; i < count; i++)
        lengths[keys[i] & 511] = depths[i];
    return depths[0];
}

static guint
reverse(guint code, guint length)
{
    guint reversed = 0;

    for (; length > 0; length--, code >>= 1)
        reversed = reversed << 1 | (code & 1);
    return reversed;
}

static void
choose_codes(Alphabet *alphabet, guint size)
{
    guint32 keys[LETTERS];
    guint count = 0;
    guint code = 0;

    /* The first two always get codes, as a tree needs two leaves. */
    for (guint symbol = 0; symbol < size; symbol++)
        if (alphabet->uses[symbol] || symbol < 2)
            keys[count++] = alphabet->uses[symbol] << 9 | symbol;
    qsort(keys, count, sizeof *keys, compare_keys);
    for (guint32 rarest = 1; grow_tree(keys, count, rarest, alphabet->lengths) > LONGEST_CODE;)
        rarest *= 2;
    for (guint length = 1; length <= LONGEST_CODE; length++, code <<= 1)
        for (guint symbol = 0; symbol < size; symbol++)
            if (alphabet->lengths[symbol] == length)
                alphabet->codes[symbol] = reverse(code++, length);
}

/* The lengths of the codes are sent in four bits each, which costs a block 158 bytes. */
static void
write_header(Bits *bits, const Alphabet *letters, const Alphabet *distances, gboolean last)
{
    put_bits(bits, last, 1);
    put_bits(bits, 2, 2);
    put_bits(bits, LETTERS - 257, 5);
    put_bits(bits, DISTANCES - 1, 5);
    put_bits(bits, 19 - 4, 4);
    /* The three symbols for runs of lengths come first, and are not used. */
    for (int i = 0; i < 19; i++)
        put_bits(bits, i < 3 ? 0 : 4, 3);
    for (int i = 0; i < LETTERS + DISTANCES; i++)
        put_bits(bits,
                 reverse(i < LETTERS ? letters->lengths[i] : distances->lengths[i - LETTERS], 4),
                 4);
}

static inline void
add_range(Bits *bits, const Alphabet *alphabet, Range range)
{
    add_bits(bits, alphabet->codes[range.symbol], alphabet->lengths[range.symbol]);
    add_bits(bits, range.extra, range.extra_bits);
}

static Bits
write_block(Bits bits, const MwToken *tokens, gsize count, gboolean last)
{
    Alphabet letters = {.uses[END_OF_BLOCK] = 1};
    Alphabet distances = {0};

    for (gsize i = 0; i < count; i++) {
        if (tokens[i] < END_OF_BLOCK) {
            letters.uses[tokens[i]]++;
        } else {
            letters.uses[length_range(tokens[i]).symbol]++;
            distances.uses[distance_range(tokens[i]).symbol]++;
        }
    }
    choose_codes(&letters, LETTERS);
    choose_codes(&distances, DISTANCES);
    write_header(&bits, &letters, &distances, last);
    for (gsize i = 0; i < count; i++) {
        if (tokens[i] < END_OF_BLOCK) {
            add_range(&bits, &letters, (Range){tokens[i]});
        } else {
            add_range(&bits, &letters, length_range(tokens[i]));
            add_range(&bits, &distances, distance_range(tokens[i]));
        }
        settle(&bits);
    }
    put_bits(&bits, letters.codes[END_OF_BLOCK], letters.lengths[END_OF_BLOCK]);
    return bits;
}

gsize
mw_tokens_bound(gsize length)
{
    return 2 * length + (length / BLOCK_TOKENS + 1) * HEADER_BYTES + MW_DEFLATE_SLACK;
}

guint8 *
mw_tokens_encode(const MwToken *tokens, gsize count, gboolean last, guint8 *out)
{
    Bits bits = {0};

    bits.out = out;
    for (gsize done = 0; done < count; done += BLOCK_TOKENS)
        bits = write_block(bits, tokens + done, MIN(count - done, BLOCK_TOKENS),
                           last && count - done <= BLOCK_TOKENS);
    /* An empty stored block is the format's way to reach a whole byte. */
    if (!last)
        put_bits(&bits, 0, 3);
    put_bits(&bits, 0, -bits.count % 8);
    if (!last)
        put_bits(&bits, 0xffff0000, 32);
    return bits.out;
}
