#include "library.h"

__attribute__((visibility("default"))) const MwCodecLibrary mw_codecs = {
    &jpeg_codec, &webp_codec, exif_orientation, jpeg_writer_new, jpeg_writer_rows, jpeg_writer_free,
};
