sources = files(
  'choose.c',
  'plugin.c',
  'scale.c',
  'sheet.c',
)
