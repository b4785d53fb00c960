sources = files(
  'markdown.c',
  'places.c',
  'plugin.c',
  'rooms.c',
  'ways.c',
)
