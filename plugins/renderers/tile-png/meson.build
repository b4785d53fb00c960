sources = files(
  'blend.c',
  'draw.c',
  'objects.c',
  'paint.c',
  'plugin.c',
  'projected.c',
  'scene.c',
  'shapes.c',
)
needs = [pangocairo]
