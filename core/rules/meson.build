core_sources += files(
  'divide.c',
  'findings.c',
  'floors.c',
  'lock-graph.c',
  'locks.c',
  'placement.c',
  'regions.c',
  'rooms.c',
  'setting.c',
  'validate.c',
  'walking.c',
  'zoning.c',
)
