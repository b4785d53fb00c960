/* From a codec's stored rows to a region of the upright picture. */
#include "box-filter.h"
#include "codecs.h"

#include <string.h>

/* A picture whose rows are not stored from the top down is streamed in bands of so many pixels,
 * each of which takes a pass over the file. */
#define BAND_PIXELS (1 << 25)
/* Rows that become columns are gathered first, so that each write fills a cache line. */
#define GATHERED_ROWS 16

typedef struct {
    GBytes *bytes;
    const MwCodec *codec;
    MwImageInfo info;
    int stored_width, stored_height;
    /* The stored picture is flipped, and then transposed, to stand upright. */
    gboolean flip_x, flip_y, transpose;
} Source;

static const MwCodec *
find_codec(MwImageFormat format, GError **error)
{
    if (format == MW_IMAGE_PNG)
        return &mw_png_codec;

    const MwCodecLibrary *library = mw_codec_library(error);

    return !library ? NULL : format == MW_IMAGE_JPEG ? library->jpeg : library->webp;
}

static gboolean
open_source(Source *source, GBytes *bytes, GError **error)
{
    g_autoptr(GBytes) exif = NULL;
    MwImageInfo *info = &source->info;

    *source = (Source){bytes, .info = {mw_image_format(bytes), .orientation = 1}};
    if (!info->format) {
        mw_image_refuse_format(bytes, error);
        return FALSE;
    }
    source->codec = find_codec(info->format, error);
    if (!source->codec || !source->codec->probe(bytes, info, &exif, error))
        return FALSE;
    if (exif) {
        const MwCodecLibrary *library = mw_codec_library(error);

        if (!library)
            return FALSE;
        info->orientation = library->orientation(exif);
    }
    source->stored_width = info->width;
    source->stored_height = info->height;
    source->flip_x = strchr("2378", '0' + info->orientation) != NULL;
    source->flip_y = strchr("3467", '0' + info->orientation) != NULL;
    source->transpose = info->orientation >= 5;
    if (source->transpose) {
        info->width = source->stored_height;
        info->height = source->stored_width;
    }
    return mw_image_check_size(info->width, info->height, MW_IMAGE_MAX_PIXELS, error);
}

gboolean
mw_image_probe(GBytes *bytes, MwImageInfo *info, GError **error)
{
    Source source;

    if (!open_source(&source, bytes, error))
        return FALSE;
    *info = source.info;
    return TRUE;
}

gboolean
mw_image_verify(GBytes *bytes, MwImageInfo *info, GError **error)
{
    Source source;

    if (!open_source(&source, bytes, error))
        return FALSE;
    *info = source.info;
    source.info.width = source.stored_width;
    source.info.height = source.stored_height;
    return source.codec->verify(bytes, &source.info, error);
}

static gboolean
check_region(const Source *source, MwRect region, int shrink, GError **error)
{
    if (shrink >= 1 && shrink <= MW_IMAGE_MAX_SHRINK && region.x >= 0 && region.y >= 0 &&
        region.width > 0 && region.height > 0 && region.width <= source->info.width - region.x &&
        region.height <= source->info.height - region.y)
        return TRUE;
    return mw_fail(error, MW_ERROR_INVALID_PARAMS,
                   "a picture of %dx%d pixels has no part of %dx%d at %d,%d to shrink by %d",
                   source->info.width, source->info.height, region.width, region.height, region.x,
                   region.y, shrink);
}

/* Returns whether a span's squares are made of the codec's own, which are counted from 0. */
static gboolean
is_aligned(int start, int length, int whole, gboolean flipped, int reduction)
{
    int end = start + length;

    return start % reduction == 0 && (end % reduction == 0 || (end == whole && !flipped));
}

/* Gives `take` the shrunk rows of a region as they are stored. */
static gboolean
scan_region(const Source *source, MwRect region, int shrink, MwRowFunc take, gpointer data,
            GError **error)
{
    MwRect area =
        source->transpose ? (MwRect){region.y, region.x, region.height, region.width} : region;
    int by = source->codec->max_reduction;

    if (source->flip_x)
        area.x = source->stored_width - area.x - area.width;
    if (source->flip_y)
        area.y = source->stored_height - area.y - area.height;
    while (shrink % by ||
           !is_aligned(area.x, area.width, source->stored_width, source->flip_x, by) ||
           !is_aligned(area.y, area.height, source->stored_height, source->flip_y, by))
        by /= 2;
    area = (MwRect){area.x / by, area.y / by, mw_image_shrunk(area.width, by),
                    mw_image_shrunk(area.height, by)};

    g_auto(MwBoxFilter) filter = {area.width,     area.height, shrink / by, source->flip_x,
                                  source->flip_y, take,        data};

    return source->codec->scan(source->bytes, &(MwScan){by, area, mw_box_filter_take, &filter},
                               error);
}

/* Where stored rows go. */
typedef struct {
    const Source *source;
    /* Of the upright image. */
    int width, height;
    MwColor *pixels;
    /* Room for some stored rows. */
    MwColor *gathered;
    MwRowFunc take;
    gpointer data;
} Target;

static void
copy_row(MwColor *restrict to, const MwColor *restrict from, int width, gboolean reversed)
{
    if (!reversed)
        memcpy(to, from, sizeof *to * width);
    for (int x = 0; reversed && x < width; x++)
        to[x] = from[width - 1 - x];
}

static gboolean
place_row(int y, const MwColor *row, gpointer data, GError **error G_GNUC_UNUSED)
{
    const Target *target = data;
    gsize line = target->source->flip_y ? target->height - 1 - y : y;

    copy_row(target->pixels + line * target->width, row, target->width, target->source->flip_x);
    return TRUE;
}

static gboolean
place_column(int y, const MwColor *row, gpointer data, GError **error G_GNUC_UNUSED)
{
    const Target *target = data;
    gsize length = target->height;
    int last = y % GATHERED_ROWS;

    copy_row(target->gathered + last * length, row, target->height, target->source->flip_x);
    if (last + 1 < GATHERED_ROWS && y + 1 < target->width)
        return TRUE;
    for (gsize line = 0; line < length; line++)
        for (int i = 0; i <= last; i++) {
            int x = target->source->flip_y ? target->width - 1 - (y - last + i) : y - last + i;

            target->pixels[line * target->width + x] = target->gathered[i * length + line];
        }
    return TRUE;
}

/* Returns new pixels, or NULL. */
static MwColor *
decode_pixels(const Source *source, MwRect region, int shrink, GError **error)
{
    int width = mw_image_shrunk(region.width, shrink);
    int height = mw_image_shrunk(region.height, shrink);
    g_autofree MwColor *pixels = g_new(MwColor, (gsize)width * height);
    g_autofree MwColor *gathered =
        source->transpose ? g_new(MwColor, (gsize)height * GATHERED_ROWS) : NULL;
    Target target = {source, width, height, pixels, gathered};

    return scan_region(source, region, shrink, source->transpose ? place_column : place_row,
                       &target, error)
               ? g_steal_pointer(&pixels)
               : NULL;
}

static gboolean
fill_image(MwImage *image, const Source *source, MwRect region, int shrink, GError **error)
{
    image->pixels = decode_pixels(source, region, shrink, error);
    if (!image->pixels)
        return FALSE;
    image->width = mw_image_shrunk(region.width, shrink);
    image->height = mw_image_shrunk(region.height, shrink);
    return TRUE;
}

MwImage *
mw_image_decode_region(GBytes *bytes, MwRect region, int shrink, GError **error)
{
    g_autoptr(MwImage) image = mw_image_new_for_path(NULL);
    Source source;

    return open_source(&source, bytes, error) && check_region(&source, region, shrink, error) &&
                   fill_image(image, &source, region, shrink, error)
               ? g_steal_pointer(&image)
               : NULL;
}

gboolean
mw_image_decode(MwImage *image, GError **error)
{
    Source source;

    return open_source(&source, image->bytes, error) &&
           fill_image(image, &source, (MwRect){0, 0, source.info.width, source.info.height}, 1,
                      error);
}

MwImage *
mw_image_new_from_bytes(GBytes *bytes, GError **error)
{
    g_autoptr(MwImage) image = mw_image_new_for_path(NULL);

    image->bytes = g_bytes_ref(bytes);
    return mw_image_decode(image, error) ? g_steal_pointer(&image) : NULL;
}

MwImage *
mw_image_new_from_png(GBytes *bytes, GError **error)
{
    return mw_image_new_from_bytes(bytes, error);
}

static gboolean
pass_mirrored(int y, const MwColor *row, gpointer data, GError **error)
{
    const Target *target = data;

    copy_row(target->gathered, row, target->width, TRUE);
    return target->take(y, target->gathered, target->data, error);
}

static gboolean
stream_bands(const Target *target, MwRect region, int shrink, GError **error)
{
    /* A multiple of 8 keeps the bands aligned for a JPEG's own reduction. */
    int rows = BAND_PIXELS / target->width / 8 * 8;

    for (int top = 0; top < target->height; top += rows) {
        int count = MIN(rows, target->height - top);
        MwRect band = {region.x, region.y + top * shrink, region.width,
                       MIN(count * shrink, region.height - top * shrink)};
        g_autofree MwColor *pixels = decode_pixels(target->source, band, shrink, error);

        if (!pixels)
            return FALSE;
        for (int y = 0; y < count; y++)
            if (!target->take(top + y, pixels + (gsize)y * target->width, target->data, error))
                return FALSE;
    }
    return TRUE;
}

gboolean
mw_image_decode_rows(GBytes *bytes, MwRect region, int shrink, MwRowFunc take, gpointer data,
                     GError **error)
{
    Source source;

    if (!open_source(&source, bytes, error) || !check_region(&source, region, shrink, error))
        return FALSE;

    int width = mw_image_shrunk(region.width, shrink);
    g_autofree MwColor *row = g_new(MwColor, width);
    Target target = {&source, width, mw_image_shrunk(region.height, shrink), NULL, row, take, data};

    if (source.flip_y || source.transpose)
        return stream_bands(&target, region, shrink, error);
    return source.flip_x ? scan_region(&source, region, shrink, pass_mirrored, &target, error)
                         : scan_region(&source, region, shrink, take, data, error);
}
