/* Deflate (RFC 1951) for pictures of tiles. These are mostly long repeats of whole pixels, which it
 * finds with a few probes and then skips, where zlib hashes every byte. */
#pragma once

#include <glib.h>

/* So many zeroes follow the rows, which are read a word at a time. */
#define MW_DEFLATE_SLACK 32

/* Rows of a PNG, each of which begins with its filter byte. */
typedef struct {
    const guint8 *bytes;
    gsize stride, count;
    /* The bytes to a pixel. */
    gsize depth;
} MwRows;

/* png-matches.c */

/* A byte as it is; or a repeat, with its length in the low half and its distance in the high. */
typedef guint32 MwToken;

/* Stores the tokens of the rows in `tokens`, which has room for one a byte. Returns how many. */
G_GNUC_INTERNAL gsize mw_rows_match(const MwRows *rows, MwToken *tokens);

/* Returns the Adler-32 of the rows. */
G_GNUC_INTERNAL guint32 mw_rows_checksum(const MwRows *rows);

/* png-codes.c */

/* Returns the most bytes that the tokens of `length` bytes can take. */
G_GNUC_INTERNAL gsize mw_tokens_bound(gsize length);

/* Writes the tokens as blocks that end on a whole byte, so that more can follow unless they are the
 * `last`. Returns the end of what it wrote. */
G_GNUC_INTERNAL guint8 *mw_tokens_encode(const MwToken *tokens, gsize count, gboolean last,
                                         guint8 *out);
