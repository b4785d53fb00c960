core_sources += files(
  'floor-plan.c',
  'furnish.c',
  'names.c',
  'plan-features.c',
  'plan-tiles.c',
  'props.c',
  'recorder.c',
  'room-shapes.c',
  'stock.c',
)
