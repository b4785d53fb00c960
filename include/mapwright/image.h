/* Pictures: tile sheets, the one blitter, and PNG out. mapwright/codec.h has more. */
#pragma once

#include <mapwright/grid.h>
#include <mapwright/sink.h>

G_BEGIN_DECLS

/* Limits on a picture that is read or made. */
#define MW_IMAGE_MAX_SIDE 65535
#define MW_IMAGE_MAX_PIXELS (1 << 27)
/* A picture that is only streamed out may be larger. */
#define MW_PICTURE_MAX_PIXELS (1 << 30)

/* The colour is not multiplied by the alpha. */
typedef struct {
    guint8 r, g, b, a;
} MwColor;

/* Reads "#RRGGBB" or "#AARRGGBB", with or without the "#". Returns FALSE for anything else. */
gboolean mw_color_parse(const char *text, MwColor *out);

/* Reference counted, and always made by the functions below. */
typedef struct MwImage {
    /* 0 until an image from a file is decoded. */
    int width, height;
    /* Row after row; NULL until an image from a file is decoded. */
    MwColor *pixels;
    /* The file that it comes from, NULL for a made image; and its bytes once read or written. */
    char *path;
    GBytes *bytes;
    /* Private: the image that owns the pixels, if they are shared. */
    struct MwImage *lender;
} MwImage;

/* Fails with MW_ERROR_LIMIT unless a picture of this size is within the limits. */
gboolean mw_image_check_size(gint64 width, gint64 height, gint64 max_pixels, GError **error);

/* Returns a new transparent image, or NULL with MW_ERROR_LIMIT. */
MwImage *mw_image_new(gint64 width, gint64 height, GError **error);

/* Returns a new image that stands for a file. mw_job_decode() reads it. */
MwImage *mw_image_new_for_path(const char *path);

/* Returns a new image decoded from PNG bytes, or NULL. */
MwImage *mw_image_new_from_png(GBytes *bytes, GError **error);

MwImage *mw_image_ref(MwImage *image);
void mw_image_unref(MwImage *image);

/* Fills in the size and pixels from `image->bytes`, a PNG, JPEG or WebP. */
gboolean mw_image_decode(MwImage *image, GError **error);

/* Writes the pixels as a PNG. */
gboolean mw_image_write_png(const MwImage *image, MwSink *sink, GError **error);

/* Gives an image that was drawn, and so has no `bytes`, those of its PNG. */
gboolean mw_image_encode(MwImage *image, GError **error);

typedef struct {
    const MwImage *source;
    /* Any part of it that lies outside the source is transparent. */
    MwRect from;
    /* Scaled by nearest neighbour, and clipped to the target. */
    MwRect to;
    /* The flip bits of a cell. */
    MwCell flips;
    /* Optional: a colour that counts as transparent, and one to multiply by. */
    const MwColor *key;
    const MwColor *tint;
    /* Replaces the target's pixels instead of blending over them. */
    gboolean replace;
} MwBlit;

void mw_image_blit(MwImage *target, const MwBlit *blit);

/* Up to 256 colours, for an indexed PNG. */
typedef struct MwColorTable MwColorTable;

/* Returns a new empty table, to be freed with g_free(). */
MwColorTable *mw_color_table_new(void);

/* Stores in `out` (which may be NULL) the index of each pixel, adding colours as they come. Returns
 * FALSE if the table overflows. */
gboolean mw_color_table_index(MwColorTable *table, const MwColor *pixels, gsize count, guint8 *out);

/* Streams a PNG, so that no whole picture need be held. */
typedef struct MwPngWriter MwPngWriter;

/* Returns a new writer, or NULL with MW_ERROR_LIMIT. With a `table`, a pixel is one byte that
 * indexes it; without, an MwColor. */
MwPngWriter *mw_png_writer_new(MwSink *sink, gint64 width, gint64 height, const MwColorTable *table,
                               GError **error);

/* Writes the next `count` rows. The last row ends the file. */
gboolean mw_png_writer_rows(MwPngWriter *writer, const void *rows, int count, GError **error);
void mw_png_writer_free(MwPngWriter *writer);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MwImage, mw_image_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MwPngWriter, mw_png_writer_free)

G_END_DECLS
