sources = files(
  'corridors.c',
  'finish.c',
  'plugin.c',
  'rooms.c',
)
