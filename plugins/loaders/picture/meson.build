sources = files(
  'choose-grid.c',
  'detect-grid.c',
  'drawn.c',
  'file-name.c',
  'glyphs.c',
  'nearest.c',
  'plugin.c',
)
