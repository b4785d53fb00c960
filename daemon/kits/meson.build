daemon_sources += files(
  'archive.c',
  'content.c',
  'history.c',
  'job-files.c',
  'job-generate.c',
  'list.c',
  'methods.c',
  'ops.c',
  'pictures.c',
  'requests.c',
  'store.c',
)
