sources = files(
  'plugin.c',
  'read.c',
  'write.c',
)
