sources = files(
  'join.c',
  'mend.c',
  'plugin.c',
  'report.c',
  'tiles.c',
)
