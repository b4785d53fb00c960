/* The parts of libmapwright-codecs. */
#pragma once

#include "core/image/codecs.h"

#include <setjmp.h>
#include <stdio.h>

#include <jpeglib.h>

extern const MwCodec jpeg_codec, webp_codec;

/* What precedes EXIF data in a JPEG, and should not in the other formats. */
#define EXIF_MARK "Exif\0"

int exif_orientation(GBytes *exif);

/* libjpeg's errors, which jump to `exit`. */
typedef struct {
    struct jpeg_error_mgr manager;
    jmp_buf exit;
} JpegErrors;

static inline void
jpeg_errors_jump(j_common_ptr jpeg)
{
    longjmp(((JpegErrors *)jpeg->err)->exit, 1);
}

/* Has the decoder keep a progressive file's coefficients in half of the usual room. Returns a new
 * array that owns them, which must outlive the decoder and is its `client_data`. */
GPtrArray *coefficients_keep_packed(j_decompress_ptr jpeg);

__typeof__(mw_jpeg_writer_new) jpeg_writer_new;
__typeof__(mw_jpeg_writer_rows) jpeg_writer_rows;
__typeof__(mw_jpeg_writer_free) jpeg_writer_free;
