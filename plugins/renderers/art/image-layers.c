#include "image-layers.h"

#include <mapwright/codec.h>

/* An opaque image with more pixels than this goes into an SVG as a JPEG. */
#define MOST_LOSSLESS_PIXELS (1 << 20)
#define JPEG_QUALITY 88
/* An SVG is zoomed, so it gets up to twice the pixels that it shows, within this many. */
#define MOST_EMBEDDED_PIXELS (1 << 24)

static MwRect
shown_part(const Picture *picture, const MwImageItem *item)
{
    MwRect box = {(int)item->box.x, (int)item->box.y, (int)item->box.width, (int)item->box.height};

    return mw_rect_intersect(box, (MwRect){0, 0, picture->width, picture->height});
}

/* Returns a new scaler that draws the part which is shown on so many pixels. */
static MwScaler *
new_scaler(const Picture *picture, const MwImageItem *item, int width, int height)
{
    MwImage *image = picture->sprites[MW_CELL_INDEX(item->cell)].art.tileset->image;
    double scale = picture->scale;
    MwRectF box = item->box;
    MwRect part = shown_part(picture, item);
    MwPicture laid = {image,
                      image->width,
                      image->height,
                      {box.x / scale, box.y / scale},
                      {image->width * scale / box.width, image->height * scale / box.height}};

    return mw_picture_scaler_new(
        &laid, (MwRectF){part.x / scale, part.y / scale, part.width / scale, part.height / scale},
        width, height);
}

gboolean
image_layer_blend(const Picture *picture, const MwImageItem *item, MwScaler **scaler, MwImage *band,
                  int top, GError **error)
{
    MwRect part = shown_part(picture, item);
    MwColor tint = {255, 255, 255, (guint8)lround(item->opacity * 255)};

    if (!part.width)
        return TRUE;
    if (!*scaler)
        *scaler = new_scaler(picture, item, part.width, part.height);

    g_autoptr(MwImage) row = mw_image_new(part.width, 1, NULL);

    for (int y = MAX(part.y, top); y < MIN(part.y + part.height, top + band->height); y++) {
        if (!mw_scaler_row(*scaler, y - part.y, row->pixels, error))
            return FALSE;
        mw_image_blit(
            band,
            &(MwBlit){row, {0, 0, part.width, 1}, {part.x, y - top, part.width, 1}, .tint = &tint});
    }
    return TRUE;
}

/* Returns a new image of the part that is shown, or NULL. */
static MwImage *
scale_for_svg(const Picture *picture, const MwImageItem *item, GError **error)
{
    const MwImage *image = picture->sprites[MW_CELL_INDEX(item->cell)].art.tileset->image;
    MwRect part = shown_part(picture, item);
    double room = sqrt(MOST_EMBEDDED_PIXELS / ((double)part.width * part.height));
    double zoom = MIN(MIN(image->width / item->box.width, 2), room);
    g_autoptr(MwImage) scaled =
        mw_image_new(MAX(1, lround(part.width * zoom)), MAX(1, lround(part.height * zoom)), error);
    g_autoptr(MwScaler) scaler =
        scaled ? new_scaler(picture, item, scaled->width, scaled->height) : NULL;

    for (int y = 0; scaled && y < scaled->height; y++)
        if (!mw_scaler_row(scaler, y, scaled->pixels + (gsize)y * scaled->width, error))
            return NULL;
    return g_steal_pointer(&scaled);
}

gboolean
image_layer_write_svg(const Picture *picture, const MwImageItem *item, MwSink *sink, GError **error)
{
    MwRect part = shown_part(picture, item);

    if (!part.width)
        return TRUE;

    g_autoptr(MwImage) image = scale_for_svg(picture, item, error);
    g_autoptr(MwSink) file = mw_sink_new(-1);
    gboolean lossy = image && (gint64)image->width * image->height > MOST_LOSSLESS_PIXELS &&
                     mw_image_is_opaque(image);

    if (!image || !(lossy ? mw_image_write_jpeg(image, JPEG_QUALITY, file, error)
                          : mw_image_write_png(image, file, error)))
        return FALSE;

    g_autoptr(GBytes) bytes = mw_sink_steal(file);
    g_autofree char *data = g_base64_encode(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));

    mw_sink_printf(sink,
                   "<image x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" "
                   "preserveAspectRatio=\"none\" opacity=\"",
                   part.x, part.y, part.width, part.height);
    mw_append_decimal(mw_sink_buffer(sink), item->opacity);
    mw_sink_printf(sink, "\" href=\"data:%s;base64,%s\"/>\n",
                   mw_image_format_media_type(mw_image_format(bytes)), data);
    return TRUE;
}
