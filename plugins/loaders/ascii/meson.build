sources = files(
  'alphabet.c',
  'layout.c',
  'plugin.c',
  'scan.c',
)
