#include "library.h"

#define FULL_COLOR_QUALITY 90

struct MwJpegWriter {
    struct jpeg_compress_struct jpeg;
    JpegErrors errors;
    struct jpeg_destination_mgr destination;
    MwSink *sink;
    MwColor background;
    MwColor *row;
    JOCTET buffer[16 << 10];
};

static void
start_buffer(j_compress_ptr jpeg)
{
    MwJpegWriter *writer = jpeg->client_data;

    jpeg->dest->next_output_byte = writer->buffer;
    jpeg->dest->free_in_buffer = sizeof writer->buffer;
}

static boolean
write_full_buffer(j_compress_ptr jpeg)
{
    MwJpegWriter *writer = jpeg->client_data;

    mw_sink_write(writer->sink, writer->buffer, sizeof writer->buffer);
    start_buffer(jpeg);
    return TRUE;
}

static void
write_last_buffer(j_compress_ptr jpeg)
{
    MwJpegWriter *writer = jpeg->client_data;

    mw_sink_write(writer->sink, writer->buffer, sizeof writer->buffer - jpeg->dest->free_in_buffer);
}

static gboolean
explain(MwJpegWriter *writer, GError **error)
{
    char message[JMSG_LENGTH_MAX];

    writer->errors.manager.format_message((j_common_ptr)&writer->jpeg, message);
    return mw_fail(error, MW_ERROR_LIMIT, "the JPEG cannot be written: %s", message);
}

static gboolean
start(MwJpegWriter *writer, int width, int height, int quality, GError **error)
{
    if (setjmp(writer->errors.exit))
        return explain(writer, error);
    jpeg_create_compress(&writer->jpeg);
    writer->jpeg.dest = &writer->destination;
    writer->jpeg.image_width = width;
    writer->jpeg.image_height = height;
    writer->jpeg.input_components = sizeof(MwColor);
    writer->jpeg.in_color_space = JCS_EXT_RGBX;
    jpeg_set_defaults(&writer->jpeg);
    jpeg_set_quality(&writer->jpeg, quality, TRUE);
    if (quality >= FULL_COLOR_QUALITY)
        writer->jpeg.comp_info[0].h_samp_factor = writer->jpeg.comp_info[0].v_samp_factor = 1;
    jpeg_start_compress(&writer->jpeg, TRUE);
    return TRUE;
}

MwJpegWriter *
jpeg_writer_new(MwSink *sink, int width, int height, int quality, MwColor background,
                GError **error)
{
    if (!mw_image_check_size(width, height, MW_PICTURE_MAX_PIXELS, error))
        return NULL;

    MwJpegWriter *writer = g_new0(MwJpegWriter, 1);

    writer->jpeg.err = jpeg_std_error(&writer->errors.manager);
    writer->jpeg.client_data = writer;
    writer->errors.manager.error_exit = jpeg_errors_jump;
    writer->destination.init_destination = start_buffer;
    writer->destination.empty_output_buffer = write_full_buffer;
    writer->destination.term_destination = write_last_buffer;
    writer->sink = sink;
    writer->background = background;
    writer->row = g_new(MwColor, width);
    if (!start(writer, width, height, quality, error))
        g_clear_pointer(&writer, jpeg_writer_free);
    return writer;
}

static inline guint8
mix(int over, int under, int alpha)
{
    return (over * alpha + under * (255 - alpha) + 127) / 255;
}

static void
write_rows(MwJpegWriter *writer, const MwColor *from, int count)
{
    gsize width = writer->jpeg.image_width;
    MwColor under = writer->background;

    for (int y = 0; y < count; y++, from += width) {
        for (gsize x = 0; x < width; x++)
            writer->row[x] = from[x].a == 255 ? from[x]
                                              : (MwColor){mix(from[x].r, under.r, from[x].a),
                                                          mix(from[x].g, under.g, from[x].a),
                                                          mix(from[x].b, under.b, from[x].a)};
        jpeg_write_scanlines(&writer->jpeg, &(JSAMPROW){(JSAMPROW)writer->row}, 1);
    }
    if (writer->jpeg.next_scanline == writer->jpeg.image_height)
        jpeg_finish_compress(&writer->jpeg);
}

gboolean
jpeg_writer_rows(MwJpegWriter *writer, const MwColor *rows, int count, GError **error)
{
    if (setjmp(writer->errors.exit))
        return explain(writer, error);
    write_rows(writer, rows, count);
    return TRUE;
}

void
jpeg_writer_free(MwJpegWriter *writer)
{
    jpeg_destroy_compress(&writer->jpeg);
    g_free(writer->row);
    g_free(writer);
}
