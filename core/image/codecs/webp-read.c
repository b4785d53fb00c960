/* libwebp decodes only into a buffer for the whole picture. It is fed a little at a time, and the
 * pages of finished rows are given back, so that little of that buffer is ever in memory. */
#include "library.h"

#include <string.h>
#include <webp/decode.h>
#include <webp/demux.h>

#define RIFF_HEADER_BYTES 8
#define FEEDINGS 256
#define SMALLEST_FEEDING 64
/* WebP has no checksums, so a larger picture is verified only by the lengths of its parts. */
#define MOST_VERIFIED_PIXELS (1 << 25)

G_DEFINE_AUTOPTR_CLEANUP_FUNC(WebPDemuxer, WebPDemuxDelete)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WebPIDecoder, WebPIDelete)

/* Returns a new demuxer and gives the first frame, which points into the bytes; or NULL. */
static WebPDemuxer *
open_webp(GBytes *bytes, WebPIterator *frame, GError **error)
{
    WebPData data = {g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes)};
    g_autoptr(WebPDemuxer) demuxer = WebPDemux(&data);
    guint32 stated;

    if (demuxer && WebPDemuxGetFrame(demuxer, 1, frame))
        return g_steal_pointer(&demuxer);
    memcpy(&stated, data.bytes + 4, sizeof stated);
    (void)mw_fail_damaged(error, "WebP",
                          GUINT32_FROM_LE(stated) > data.size - RIFF_HEADER_BYTES
                              ? MW_CUT_SHORT
                              : "its parts do not fit together");
    return NULL;
}

static gboolean
probe_webp(GBytes *bytes, MwImageInfo *info, GBytes **exif, GError **error)
{
    WebPIterator frame;
    WebPChunkIterator chunk;
    g_autoptr(WebPDemuxer) demuxer = open_webp(bytes, &frame, error);

    if (!demuxer)
        return FALSE;
    info->width = (int)WebPDemuxGetI(demuxer, WEBP_FF_CANVAS_WIDTH);
    info->height = (int)WebPDemuxGetI(demuxer, WEBP_FF_CANVAS_HEIGHT);
    info->has_alpha = frame.has_alpha || frame.width < info->width || frame.height < info->height;
    info->color_channels = 3;
    if (WebPDemuxGetChunk(demuxer, "EXIF", 1, &chunk))
        *exif = g_bytes_new(chunk.chunk.bytes, chunk.chunk.size);
    return TRUE;
}

typedef struct {
    WebPIDecoder *decoder;
    WebPData data;
    gsize fed;
    int finished_rows;
} Feed;

/* Decodes as far as a row of the frame. */
static gboolean
reach_row(Feed *feed, int y, GError **error)
{
    while (feed->finished_rows <= y) {
        if (feed->fed == feed->data.size)
            return mw_fail_damaged(error, "WebP", "its data end before its last row");
        feed->fed = MIN(feed->fed + feed->data.size / FEEDINGS + SMALLEST_FEEDING, feed->data.size);

        VP8StatusCode status = WebPIUpdate(feed->decoder, feed->data.bytes, feed->fed);

        if (status == VP8_STATUS_OUT_OF_MEMORY)
            return mw_fail(error, MW_ERROR_OUT_OF_MEMORY, "there is no memory to decode the WebP");
        if (status != VP8_STATUS_OK && status != VP8_STATUS_SUSPENDED)
            return mw_fail_damaged(error, "WebP", "its data cannot be decoded");
        WebPIDecGetRGB(feed->decoder, &feed->finished_rows, NULL, NULL, NULL);
    }
    return TRUE;
}

/* The first frame of an animation may be a part of a canvas, which is otherwise transparent. */
static gboolean
scan_webp(GBytes *bytes, const MwScan *scan, GError **error)
{
    WebPIterator frame;
    g_autoptr(WebPDemuxer) demuxer = open_webp(bytes, &frame, error);

    if (!demuxer)
        return FALSE;

    gsize stride = frame.width * sizeof(MwColor);
    gsize canvas_width = WebPDemuxGetI(demuxer, WEBP_FF_CANVAS_WIDTH);
    g_autofree char *pixels = g_malloc(stride * frame.height);
    g_autofree MwColor *row = g_new(MwColor, canvas_width);
    g_autoptr(WebPIDecoder) decoder =
        WebPINewRGB(MODE_RGBA, (guint8 *)pixels, stride * frame.height, (int)stride);
    Feed feed = {decoder, frame.fragment};
    char *released = pixels;

    for (int y = 0; y < scan->area.y + scan->area.height; y++) {
        int line = y - frame.y_offset;

        memset(row, 0, canvas_width * sizeof *row);
        if (line >= 0 && line < frame.height) {
            if (!reach_row(&feed, line, error))
                return FALSE;
            if (y >= scan->area.y)
                memcpy(row + frame.x_offset, pixels + line * stride, stride);
            released = mw_release_rows(released, pixels + line * stride);
        }
        if (y >= scan->area.y &&
            !scan->take(y - scan->area.y, row + scan->area.x, scan->data, error))
            return FALSE;
    }
    return TRUE;
}

static gboolean
verify_webp(GBytes *bytes, const MwImageInfo *info, GError **error)
{
    return info->width * info->height > MOST_VERIFIED_PIXELS ||
           scan_webp(bytes, &(MwScan){1, {0, info->height - 1, 1, 1}, mw_ignore_row}, error);
}

const MwCodec webp_codec = {probe_webp, verify_webp, scan_webp, 1};
