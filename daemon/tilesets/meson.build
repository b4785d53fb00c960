daemon_sources += files(
  'build.c',
  'file-set.c',
  'host.c',
)
