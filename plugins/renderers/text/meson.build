sources = files(
  'plugin.c',
)
