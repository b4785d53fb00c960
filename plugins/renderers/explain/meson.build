sources = files(
  'country.c',
  'entries.c',
  'kinds.c',
  'nouns.c',
  'phrases.c',
  'plugin.c',
  'recorded.c',
  'report.c',
  'routes.c',
  'survey.c',
  'things.c',
  'words.c',
)
needs = [gio]
