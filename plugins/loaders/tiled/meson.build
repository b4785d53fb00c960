sources = files(
  'gids.c',
  'plugin.c',
  'properties.c',
  'read-layer.c',
  'read-map.c',
  'read-tileset.c',
  'write-layer.c',
  'write-map.c',
  'write-tileset.c',
)
needs = [gio, zstd]
