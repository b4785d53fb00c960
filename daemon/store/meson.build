daemon_sources += files(
  'assets.c',
  'checkpoints.c',
  'contents.c',
  'db.c',
  'file.c',
  'log.c',
  'part.c',
  'rescue.c',
  'shelf.c',
  'store.c',
  'undo.c',
)
