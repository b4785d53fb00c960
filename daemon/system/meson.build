daemon_sources += files(
  'log.c',
  'service.c',
)
