core_sources += files(
  'blit.c',
  'image.c',
  'png-codes.c',
  'png-matches.c',
  'png-read.c',
  'png-write.c',
  'sink.c',
)
