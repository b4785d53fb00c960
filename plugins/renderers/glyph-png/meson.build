sources = files(
  'masks.c',
  'page.c',
  'plugin.c',
  'png.c',
  'svg.c',
)
needs = [pangocairo]
