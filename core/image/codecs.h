/* What each format's reader offers. PNG's is in the core. The others are in a library of their own,
 * codecs/, which is loaded for the first file that needs it so that no command starts slower. */
#pragma once

#include <mapwright/codec.h>
#include <mapwright/error.h>

#include <sys/mman.h>
#include <unistd.h>

/* One pass over a file's rows, as they are stored. */
typedef struct {
    /* A power of two by which the codec itself shrinks the picture, and the part wanted of that. */
    int reduction;
    MwRect area;
    /* Gets the area's rows in order. */
    MwRowFunc take;
    gpointer data;
} MwScan;

typedef struct {
    /* Fills in all but the format and orientation, with the size as it is stored. Sets `*exif` to
     * new bytes, if there are any. */
    gboolean (*probe)(GBytes *bytes, MwImageInfo *info, GBytes **exif, GError **error);
    gboolean (*verify)(GBytes *bytes, const MwImageInfo *info, GError **error);
    gboolean (*scan)(GBytes *bytes, const MwScan *scan, GError **error);
    int max_reduction;
} MwCodec;

typedef struct {
    const MwCodec *jpeg, *webp;
    /* Returns the orientation that EXIF data state, or 1. */
    int (*orientation)(GBytes *exif);
    __typeof__(mw_jpeg_writer_new) *jpeg_writer_new;
    __typeof__(mw_jpeg_writer_rows) *jpeg_writer_rows;
    __typeof__(mw_jpeg_writer_free) *jpeg_writer_free;
} MwCodecLibrary;

/* Returns the library, which stays loaded; or NULL. */
const MwCodecLibrary *mw_codec_library(GError **error);

extern const MwCodec mw_png_codec;

/* Fails with a message that names the format of bytes that are no PNG, JPEG or WebP. */
gboolean mw_image_refuse_format(GBytes *bytes, GError **error);

#define mw_fail_damaged(error, format, cause)                                                      \
    mw_fail(error, MW_ERROR_INVALID_INPUT, "the %s is damaged: %s", format, cause)
#define MW_CUT_SHORT "the file ends too early"

/* For a scan that only looks for faults. */
static inline gboolean
mw_ignore_row(int y G_GNUC_UNUSED, const MwColor *row G_GNUC_UNUSED, gpointer data G_GNUC_UNUSED,
              GError **error G_GNUC_UNUSED)
{
    return TRUE;
}

/* Gives the system back the whole pages of rows that have been passed on. Returns where the next
 * call should start. */
static inline char *
mw_release_rows(char *start, char *end)
{
    gsize page = (gsize)sysconf(_SC_PAGESIZE);
    char *first = start + (page - (guintptr)start % page) % page;
    char *last = end - (guintptr)end % page;

    if (last - first < 1 << 20)
        return start;
    madvise(first, last - first, MADV_DONTNEED);
    return last;
}
