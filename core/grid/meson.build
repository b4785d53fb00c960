core_sources += files(
  'autotile.c',
  'flood.c',
  'grid.c',
  'neighbours.c',
  'noise.c',
  'rects.c',
  'rng.c',
  'router.c',
  'shadowcast.c',
)
