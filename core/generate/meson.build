core_sources += files(
  'names.c',
)
