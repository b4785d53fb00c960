campaign_sources += files(
  'blocks.c',
  'codec.c',
  'delta.c',
  'feature-index.c',
  'features.c',
  'floors.c',
  'node.c',
  'schema.c',
  'sites.c',
  'state.c',
  'titles.c',
  'tree.c',
)
