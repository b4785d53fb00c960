#include "library.h"

#include <jerror.h>
#include <string.h>

/* Encoders write about ten. Each is a pass over the picture, however few bytes it has. */
#define MAX_SCANS 100
/* Colour is interpolated from neighbours, so a crop is wider than what is wanted of it. */
#define CROP_MARGIN 16
/* Some encoders leave a few bytes, or zeros, after a scan. More means that decoding lost its way.
 */
#define MAX_STRAY_BYTES 32
/* Verifying decodes the coefficients of files up to these sizes, and of any other finds the end. */
#define MOST_VERIFIED_BYTES (64 << 20)
#define MOST_VERIFIED_PROGRESSIVE_BYTES (20 << 20)

typedef struct {
    struct jpeg_decompress_struct jpeg;
    JpegErrors errors;
    struct jpeg_progress_mgr progress;
    GPtrArray *coefficients;
    MwColor *row;
} Reader;

/* One use of a reader whose header has been read. libjpeg may jump out of it. */
typedef gboolean (*ReadFunc)(Reader *reader, gconstpointer request, GError **error);

static gboolean
is_harmless(j_decompress_ptr jpeg)
{
    static const JOCTET zeros[MAX_STRAY_BYTES / 2] = {0};

    switch (jpeg->err->msg_code) {
    case JWRN_EXTRANEOUS_DATA:
        return jpeg->input_scan_number == 0 || jpeg->err->msg_parm.i[0] <= MAX_STRAY_BYTES ||
               memcmp(jpeg->src->next_input_byte - sizeof zeros - 2, zeros, sizeof zeros) == 0;
    case JWRN_ADOBE_XFORM:
    case JWRN_JFIF_MAJOR:
    case JWRN_NOT_SEQUENTIAL:
        return TRUE;
    default:
        return FALSE;
    }
}

/* libjpeg only warns of damage, and would fill the rest of the picture with grey. */
static void
on_message(j_common_ptr jpeg, int level)
{
    if (level < 0 && !is_harmless((j_decompress_ptr)jpeg))
        jpeg_errors_jump(jpeg);
}

static void
limit_scans(j_common_ptr jpeg)
{
    if (((j_decompress_ptr)jpeg)->input_scan_number > MAX_SCANS)
        jpeg_errors_jump(jpeg);
}

static gboolean
explain(Reader *reader, GError **error)
{
    j_decompress_ptr jpeg = &reader->jpeg;
    char message[JMSG_LENGTH_MAX];

    if (jpeg->input_scan_number > MAX_SCANS)
        return mw_fail(error, MW_ERROR_LIMIT, "the JPEG has more than the limit of %d scans",
                       MAX_SCANS);
    switch (jpeg->err->msg_code) {
    case JWRN_JPEG_EOF:
        return mw_fail_damaged(error, "JPEG", MW_CUT_SHORT);
    case JWRN_EXTRANEOUS_DATA:
    case JWRN_HIT_MARKER:
        return mw_fail_damaged(error, "JPEG", "its data do not match its size");
    case JERR_IMAGE_TOO_BIG:
        return mw_fail(error, MW_ERROR_LIMIT,
                       "a JPEG of %ux%u pixels is outside the limit of %ld a side",
                       jpeg->image_width, jpeg->image_height, JPEG_MAX_DIMENSION);
    case JERR_BAD_PRECISION:
    case JERR_SOF_UNSUPPORTED:
        return mw_fail(error, MW_ERROR_UNSUPPORTED,
                       "12-bit and lossless JPEGs are not read; save it as a usual JPEG");
    default:
        jpeg->err->format_message((j_common_ptr)jpeg, message);
        return mw_fail_damaged(error, "JPEG", message);
    }
}

static gboolean
read_guarded(Reader *reader, GBytes *bytes, ReadFunc read, gconstpointer request, GError **error)
{
    j_decompress_ptr jpeg = &reader->jpeg;

    if (setjmp(reader->errors.exit))
        return explain(reader, error);
    jpeg_create_decompress(jpeg);
    jpeg->progress = &reader->progress;
    reader->coefficients = coefficients_keep_packed(jpeg);
    jpeg_mem_src(jpeg, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    jpeg_read_header(jpeg, TRUE);
    return read(reader, request, error);
}

static gboolean
with_reader(GBytes *bytes, ReadFunc read, gconstpointer request, GError **error)
{
    Reader reader = {.progress.progress_monitor = limit_scans};

    reader.jpeg.err = jpeg_std_error(&reader.errors.manager);
    reader.errors.manager.error_exit = jpeg_errors_jump;
    reader.errors.manager.emit_message = on_message;

    gboolean done = read_guarded(&reader, bytes, read, request, error);

    jpeg_destroy_decompress(&reader.jpeg);
    g_clear_pointer(&reader.coefficients, g_ptr_array_unref);
    g_free(reader.row);
    return done;
}

typedef struct {
    const guint8 *next, *end;
    /* The marker that was found last, and the data of its segment. */
    int marker;
    const guint8 *data;
    gsize length;
} Segments;

#define MARKER_SOS 0xda

static Segments
segments_of(GBytes *bytes)
{
    const guint8 *data = g_bytes_get_data(bytes, NULL);

    return (Segments){data + 2, data + g_bytes_get_size(bytes)};
}

/* Skips coded data. Returns FALSE at the end of the picture, or of the file. */
static gboolean
next_segment(Segments *at)
{
    for (const guint8 *p = at->next; (p = memchr(p, 0xff, at->end - p)) && ++p < at->end;) {
        if (*p <= 1 || *p == 0xff || (*p >= JPEG_RST0 && *p < JPEG_EOI))
            continue;
        at->marker = *p;
        if (*p == JPEG_EOI || at->end - p < 3 || (p[1] << 8 | p[2]) >= at->end - p)
            return FALSE;
        at->data = p + 3;
        at->length = MAX(p[1] << 8 | p[2], 2) - 2;
        at->next = at->data + at->length;
        return TRUE;
    }
    return FALSE;
}

static gboolean
read_header(Reader *reader, gconstpointer request, GError **error)
{
    MwImageInfo *info = (MwImageInfo *)request;

    info->width = (int)reader->jpeg.image_width;
    info->height = (int)reader->jpeg.image_height;
    info->color_channels = reader->jpeg.num_components;
    info->is_progressive = jpeg_has_multiple_scans(&reader->jpeg);
    return reader->jpeg.jpeg_color_space != JCS_UNKNOWN ||
           mw_fail_damaged(error, "JPEG", "it is neither grey, RGB nor CMYK");
}

static gboolean
probe_jpeg(GBytes *bytes, MwImageInfo *info, GBytes **exif, GError **error)
{
    for (Segments at = segments_of(bytes); !*exif && next_segment(&at) && at.marker != MARKER_SOS;)
        if (at.marker == JPEG_APP0 + 1 && at.length > sizeof EXIF_MARK &&
            memcmp(at.data, EXIF_MARK, sizeof EXIF_MARK) == 0)
            *exif = g_bytes_new(at.data, at.length);
    return with_reader(bytes, read_header, info, error);
}

/* Adobe's programs store 255 for no ink. */
static void
convert_cmyk(MwColor *row, int width, gboolean inverted)
{
    guint8 flip = inverted ? 0 : 255;

    for (int x = 0; x < width; x++) {
        int white = row[x].a ^ flip;

        row[x] = (MwColor){((row[x].r ^ flip) * white + 127) / 255,
                           ((row[x].g ^ flip) * white + 127) / 255,
                           ((row[x].b ^ flip) * white + 127) / 255, 255};
    }
}

static gboolean
read_rows(Reader *reader, gconstpointer request, GError **error)
{
    j_decompress_ptr jpeg = &reader->jpeg;
    const MwScan *scan = request;
    MwRect area = scan->area;

    jpeg->out_color_space = jpeg->num_components == 4 ? JCS_CMYK : JCS_EXT_RGBA;
    jpeg->scale_num = 1;
    jpeg->scale_denom = scan->reduction;
    jpeg->do_block_smoothing = FALSE;
    jpeg_start_decompress(jpeg);

    JDIMENSION left = MAX(area.x - CROP_MARGIN, 0);
    JDIMENSION width = MIN(area.x + area.width + CROP_MARGIN, (int)jpeg->output_width) - left;

    reader->row = g_new(MwColor, jpeg->output_width);
    jpeg_crop_scanline(jpeg, &left, &width);
    jpeg_skip_scanlines(jpeg, area.y);
    for (int y = 0; y < area.height; y++) {
        MwColor *wanted = reader->row + (area.x - left);

        jpeg_read_scanlines(jpeg, &(JSAMPROW){(JSAMPROW)reader->row}, 1);
        if (jpeg->out_color_space == JCS_CMYK)
            convert_cmyk(wanted, area.width, jpeg->saw_Adobe_marker);
        if (!scan->take(y, wanted, scan->data, error))
            return FALSE;
    }
    if (jpeg->output_scanline == jpeg->output_height)
        jpeg_finish_decompress(jpeg);
    return TRUE;
}

static gboolean
scan_jpeg(GBytes *bytes, const MwScan *scan, GError **error)
{
    return with_reader(bytes, read_rows, scan, error);
}

static gboolean
verify_jpeg(GBytes *bytes, const MwImageInfo *info, GError **error)
{
    MwScan last_row = {DCTSIZE, {0, (info->height - 1) / DCTSIZE, 1, 1}, mw_ignore_row};
    Segments at = segments_of(bytes);
    gsize most = info->is_progressive ? MOST_VERIFIED_PROGRESSIVE_BYTES : MOST_VERIFIED_BYTES;

    while (next_segment(&at))
        continue;
    if (at.marker != JPEG_EOI)
        return mw_fail_damaged(error, "JPEG", MW_CUT_SHORT);
    return g_bytes_get_size(bytes) > most || scan_jpeg(bytes, &last_row, error);
}

const MwCodec jpeg_codec = {probe_jpeg, verify_jpeg, scan_jpeg, DCTSIZE};
