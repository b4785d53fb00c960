core_sources += files(
  'blit.c',
  'box-filter.c',
  'codec-library.c',
  'decode.c',
  'format.c',
  'image.c',
  'png-codes.c',
  'png-matches.c',
  'png-read.c',
  'png-write.c',
  'resize.c',
  'sink.c',
)

codecs_sources = files(
  'codecs/exif.c',
  'codecs/jpeg-coefficients.c',
  'codecs/jpeg-read.c',
  'codecs/jpeg-write.c',
  'codecs/library.c',
  'codecs/webp-read.c',
)
