sources = files(
  'draw.c',
  'elements.c',
  'kit.c',
  'layout.c',
  'links.c',
  'options.c',
  'place.c',
  'plugin.c',
  'roles.c',
  'streets.c',
)
