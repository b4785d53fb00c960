campaign_sources += files(
  'clock.c',
  'exits.c',
  'fog.c',
  'landing.c',
  'overlays.c',
  'path.c',
  'questions.c',
  'split.c',
  'to-json.c',
  'travel.c',
  'travellers.c',
  'warnings.c',
)
