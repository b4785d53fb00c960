daemon_sources += files(
  'methods.c',
  'node-art.c',
  'node-scene.c',
  'work-draw.c',
)
