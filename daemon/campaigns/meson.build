daemon_sources += files(
  'keeper.c',
  'library.c',
  'methods.c',
  'news.c',
  'presence.c',
  'requests.c',
  'subscriptions.c',
  'transfers.c',
  'work-edit.c',
  'work-files.c',
  'work-play.c',
  'work-read.c',
)
