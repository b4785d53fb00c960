sources = files(
  'list.c',
  'objects.c',
  'picture.c',
  'plan.c',
  'players.c',
  'plugin.c',
  'walls.c',
)
