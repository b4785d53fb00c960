sources = files(
  'drawn.c',
  'nearest.c',
  'plugin.c',
)
