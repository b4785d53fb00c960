sources = files(
  'lights.c',
  'lines.c',
  'list.c',
  'objects.c',
  'picture.c',
  'plan.c',
  'plugin.c',
  'walls.c',
)
