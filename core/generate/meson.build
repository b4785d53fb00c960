core_sources += files(
  'names.c',
  'recorder.c',
)
