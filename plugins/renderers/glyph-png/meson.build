sources = files(
  'plugin.c',
  'stamps.c',
)
needs = [pangocairo]
