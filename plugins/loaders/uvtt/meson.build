sources = files(
  'picture.c',
  'plan.c',
  'plugin.c',
  'things.c',
  'walls.c',
)
