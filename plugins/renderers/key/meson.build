sources = files(
  'markdown.c',
  'plugin.c',
  'rooms.c',
  'ways.c',
)
