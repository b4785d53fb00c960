daemon_sources += files(
  'folders.c',
  'plugin-file.c',
  'pool.c',
  'process.c',
  'registry.c',
)
