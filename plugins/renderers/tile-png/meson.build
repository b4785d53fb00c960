sources = files(
  'draw.c',
  'plugin.c',
  'scene.c',
)
