sources = files(
  'names.c',
  'plugin.c',
  'read.c',
  'write.c',
)
