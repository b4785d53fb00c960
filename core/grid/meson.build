core_sources += files(
  'autotile.c',
  'flood.c',
  'grid.c',
  'noise.c',
  'rng.c',
  'router.c',
  'shadowcast.c',
)
