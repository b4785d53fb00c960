/* PNG, JPEG and WebP files. Sizes and pixels are always those of the upright picture, after any
 * EXIF orientation. Colour profiles and gamma are ignored. An animation gives its first frame. */
#pragma once

#include <mapwright/map.h>

G_BEGIN_DECLS

typedef enum {
    MW_IMAGE_UNKNOWN,
    MW_IMAGE_PNG,
    MW_IMAGE_JPEG,
    MW_IMAGE_WEBP,
} MwImageFormat;

/* Returns the format that the first bytes name. */
MwImageFormat mw_image_format(GBytes *bytes);

/* Returns the format that the extension of a file's name stands for. */
MwImageFormat mw_image_format_of_name(const char *path);

/* Return static strings, such as "jpg" and "image/jpeg"; NULL for MW_IMAGE_UNKNOWN. */
const char *mw_image_format_extension(MwImageFormat format);
const char *mw_image_format_media_type(MwImageFormat format);

/* Returns the static name of a picture format that is known but not read, such as "GIF"; or NULL.
 */
const char *mw_image_unread_format(GBytes *bytes);

typedef struct {
    MwImageFormat format;
    int width, height;
    /* EXIF's, from 1 to 8. Unless it is 1, the file's rows are not the upright picture's. */
    int orientation;
    /* Whether the file can hold pixels that are not opaque. */
    gboolean has_alpha;
    /* 1 for grey, 4 for CMYK, and otherwise 3. */
    int color_channels;
    /* Whether its first row is known only at its end: a progressive JPEG or an interlaced PNG. */
    gboolean is_progressive;
} MwImageInfo;

/* Reads the header alone. Fails for any other format, and past the limits of image.h. */
gboolean mw_image_probe(GBytes *bytes, MwImageInfo *info, GError **error);

/* Likewise, and fails if the file is cut short or damaged. It holds no pixels, and of a large file
 * checks only as much as takes about a second. */
gboolean mw_image_verify(GBytes *bytes, MwImageInfo *info, GError **error);

/* Returns a new decoded image, which keeps the bytes; or NULL. */
MwImage *mw_image_new_from_bytes(GBytes *bytes, GError **error);

#define MW_IMAGE_MAX_SHRINK 256

/* Returns how many pixels are left of `pixels` by `shrink`. */
static inline int
mw_image_shrunk(int pixels, int shrink)
{
    return (pixels + shrink - 1) / shrink;
}

/* Returns a new image of `region`, which must lie in the picture; or NULL. Each of its pixels is
 * the mean of a square of `shrink` pixels a side, counted from the region's corner.
 *
 * A file is read from its start, so one large region costs far less than many small ones. A JPEG is
 * fastest if `shrink` and the region's edges are multiples of 2, 4 or 8. */
MwImage *mw_image_decode_region(GBytes *bytes, MwRect region, int shrink, GError **error);

/* Takes row `y`, counted from 0, which is valid during the call. Returns FALSE to stop. */
typedef gboolean (*MwRowFunc)(int y, const MwColor *row, gpointer data, GError **error);

/* Gives the rows of the same image to `take`, from the top down, without holding it. */
gboolean mw_image_decode_rows(GBytes *bytes, MwRect region, int shrink, MwRowFunc take,
                              gpointer data, GError **error);

/* Gives `take` the rows of the whole picture at another size, which may be larger. */
gboolean mw_image_resize_rows(GBytes *bytes, int width, int height, MwRowFunc take, gpointer data,
                              GError **error);

/* Returns a new image of those rows, or NULL. */
MwImage *mw_image_decode_resized(GBytes *bytes, int width, int height, GError **error);

/* Streams them as a PNG, or as a JPEG over white. */
gboolean mw_image_write_resized(GBytes *bytes, int width, int height, MwImageFormat format,
                                MwSink *sink, GError **error);

/* Streams a baseline JPEG without metadata. */
typedef struct MwJpegWriter MwJpegWriter;

/* Returns a new writer, or NULL. `quality` is from 1 to 100; from 90, colour is kept at full
 * resolution. Pixels that are not opaque are laid over `background`. */
MwJpegWriter *mw_jpeg_writer_new(MwSink *sink, int width, int height, int quality,
                                 MwColor background, GError **error);

/* Writes the next `count` rows. The last row ends the file. */
gboolean mw_jpeg_writer_rows(MwJpegWriter *writer, const MwColor *rows, int count, GError **error);
void mw_jpeg_writer_free(MwJpegWriter *writer);

/* Writes the pixels as a JPEG, over white. */
gboolean mw_image_write_jpeg(const MwImage *image, int quality, MwSink *sink, GError **error);

/* The grid of a picture, in its pixels. */
typedef struct {
    double cell_width, cell_height;
    /* Where any two of its lines cross. */
    double offset_x, offset_y;
} MwPictureGrid;

/* How a picture lies on a map of square tiles. */
typedef struct {
    int columns, rows, tile_side;
    /* Those of its layer. */
    double offset_x, offset_y, scale_x, scale_y;
} MwPictureLayout;

/* Lays cells over all of a picture but slivers under a tenth of a cell. Fails if they would be
 * under a pixel wide, or too many. */
gboolean mw_picture_lay_out(int width, int height, const MwPictureGrid *grid,
                            MwPictureLayout *layout, GError **error);

/* Makes an empty map one of the picture, which is verified but not decoded. The image is named
 * `path`, or if that is NULL after the map. Returns the image layer, which the map owns; or NULL.
 */
MwLayer *mw_map_set_picture(MwMap *map, GBytes *bytes, const char *path, const MwPictureGrid *grid,
                            GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MwJpegWriter, mw_jpeg_writer_free)

G_END_DECLS
