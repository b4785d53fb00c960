sources = files(
  'picture.c',
  'plan.c',
  'players.c',
  'plugin.c',
  'things.c',
  'walls.c',
)
