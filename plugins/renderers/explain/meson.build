sources = files(
  'country.c',
  'kinds.c',
  'plugin.c',
  'report.c',
  'routes.c',
  'things.c',
  'words.c',
  'zones.c',
)
