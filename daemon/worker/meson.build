daemon_sources += files(
  'art.c',
  'input.c',
  'main.c',
  'nodes.c',
  'operations.c',
  'outputs.c',
  'params.c',
  'recipe.c',
  'tileset.c',
  'validate.c',
)
