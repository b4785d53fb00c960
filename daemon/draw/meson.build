daemon_sources += files(
  'methods.c',
)
