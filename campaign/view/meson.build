campaign_sources += files(
  'delta-json.c',
  'describe.c',
  'players.c',
)
