sources = files(
  'access.c',
  'collisions.c',
  'faults.c',
  'features.c',
  'join.c',
  'keys.c',
  'open.c',
  'plugin.c',
  'report.c',
  'tiles.c',
)
