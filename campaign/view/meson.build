campaign_sources += files(
  'delta-json.c',
  'describe.c',
  'disguise.c',
  'players.c',
  'seen-cells.c',
  'seen-features.c',
  'seen-lines.c',
  'seen-markers.c',
  'seen-node.c',
  'stacks.c',
  'wall-pieces.c',
  'wall-runs.c',
)
