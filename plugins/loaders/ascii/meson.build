sources = files(
  'alphabet.c',
  'blocks.c',
  'layout.c',
  'plugin.c',
  'scan.c',
  'spreadsheet.c',
)
