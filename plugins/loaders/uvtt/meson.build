sources = files(
  'lights.c',
  'lines.c',
  'list.c',
  'objects.c',
  'picture.c',
  'plan.c',
  'players.c',
  'plugin.c',
  'secret-doors.c',
  'view.c',
  'walls.c',
)
