campaign_sources += files(
  'brush.c',
  'cells.c',
  'invariants.c',
  'layers.c',
  'merge-text.c',
  'nodes.c',
  'paint.c',
  'play.c',
  'revert.c',
  'room.c',
  'sites.c',
  'table.c',
)
