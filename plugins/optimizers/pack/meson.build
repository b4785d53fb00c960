sources = files(
  'choose.c',
  'merge.c',
  'plugin.c',
  'scale.c',
  'sheet.c',
)
