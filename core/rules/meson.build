core_sources += files(
  'divide.c',
  'rooms.c',
  'setting.c',
  'validate.c',
  'walking.c',
  'zoning.c',
)
