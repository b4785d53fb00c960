sources = files(
  'blocks.c',
  'borders.c',
  'draw.c',
  'labels.c',
  'outline.c',
  'path.c',
  'places.c',
  'plugin.c',
  'png.c',
  'scene.c',
  'sprites.c',
  'svg.c',
  'text.c',
)
needs = [pangocairo]
