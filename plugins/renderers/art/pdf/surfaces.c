#include "surfaces.h"

#include <mapwright/codec.h>
#include <mapwright/picture.h>

#include <math.h>
#include <string.h>

#define MOST_PIXELS (1 << 25)
/* A larger opaque picture is made a JPEG, which is far smaller and quicker to write. */
#define MOST_LOSSLESS_PIXELS (1 << 21)
#define JPEG_QUALITY 92
#define STAND_IN_SIDE 64

static gboolean
is_opaque(const MwImage *image)
{
    for (gsize i = 0; i < (gsize)image->width * image->height; i++)
        if (image->pixels[i].a < 255)
            return FALSE;
    return TRUE;
}

cairo_surface_t *
surface_from_image(const MwImage *image)
{
    cairo_surface_t *surface = cairo_image_surface_create(
        is_opaque(image) ? CAIRO_FORMAT_RGB24 : CAIRO_FORMAT_ARGB32, image->width, image->height);
    guint32 *pixels = (guint32 *)cairo_image_surface_get_data(surface);

    for (gsize i = 0; pixels && i < (gsize)image->width * image->height; i++) {
        MwColor from = image->pixels[i];
        guint32 alpha = from.a;

        pixels[i] = alpha << 24 | (from.r * alpha / 255) << 16 | (from.g * alpha / 255) << 8 |
                    from.b * alpha / 255;
    }
    cairo_surface_mark_dirty(surface);
    return surface;
}

/* Cairo writes the JPEG in place of the surface's pixels, so a few blank ones will do. */
static cairo_surface_t *
surface_from_jpeg(GBytes *jpeg)
{
    cairo_surface_t *surface =
        cairo_image_surface_create(CAIRO_FORMAT_RGB24, STAND_IN_SIDE, STAND_IN_SIDE);
    char *id = g_compute_checksum_for_bytes(G_CHECKSUM_SHA1, jpeg);

    cairo_surface_mark_dirty(surface);
    cairo_surface_set_mime_data(surface, CAIRO_MIME_TYPE_JPEG, g_bytes_get_data(jpeg, NULL),
                                g_bytes_get_size(jpeg), (cairo_destroy_func_t)g_bytes_unref,
                                g_bytes_ref(jpeg));
    cairo_surface_set_mime_data(surface, CAIRO_MIME_TYPE_UNIQUE_ID, (guchar *)id, strlen(id),
                                g_free, id);
    return surface;
}

/* Returns a new image, or NULL. */
static MwImage *
reduce(MwImage *picture, double width, GError **error)
{
    double zoom = MIN(MIN(1, width / picture->width),
                      MIN(sqrt(MOST_PIXELS / ((double)picture->width * picture->height)),
                          (double)G_MAXINT16 / MAX(picture->width, picture->height)));

    return mw_picture_scaled(picture, MAX(1, (int)(picture->width * zoom)),
                             MAX(1, (int)(picture->height * zoom)), error);
}

cairo_surface_t *
surface_for_preview(MwImage *picture, double width, GError **error)
{
    g_autoptr(MwImage) image = reduce(picture, width, error);

    return image ? surface_from_image(image) : NULL;
}

cairo_surface_t *
surface_for_pdf(MwImage *picture, double width, GError **error)
{
    MwImageInfo info;

    if (picture->bytes && mw_image_probe(picture->bytes, &info, NULL) &&
        info.format == MW_IMAGE_JPEG && info.orientation == 1 && info.color_channels != 4)
        return surface_from_jpeg(picture->bytes);

    g_autoptr(MwImage) image = reduce(picture, width, error);
    g_autoptr(MwSink) file = mw_sink_new(-1);

    if (!image)
        return NULL;
    if (image->width * image->height <= MOST_LOSSLESS_PIXELS || !is_opaque(image))
        return surface_from_image(image);
    if (!mw_image_write_jpeg(image, JPEG_QUALITY, file, error))
        return NULL;

    g_autoptr(GBytes) jpeg = mw_sink_steal(file);

    return surface_from_jpeg(jpeg);
}

gboolean
surface_write_png(cairo_surface_t *surface, MwSink *sink, GError **error)
{
    g_autoptr(MwImage) image = mw_image_new(cairo_image_surface_get_width(surface),
                                            cairo_image_surface_get_height(surface), error);

    if (!image)
        return FALSE;
    cairo_surface_flush(surface);

    const guint32 *pixels = (const guint32 *)cairo_image_surface_get_data(surface);

    for (gsize i = 0; i < (gsize)image->width * image->height; i++)
        image->pixels[i] = (MwColor){pixels[i] >> 16, pixels[i] >> 8, pixels[i], 255};
    return mw_image_write_png(image, sink, error);
}
