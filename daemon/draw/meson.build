daemon_sources += files(
  'layer-offsets.c',
  'methods.c',
  'node-art.c',
  'node-scene.c',
  'picture-files.c',
  'work-art.c',
  'work-draw.c',
)
