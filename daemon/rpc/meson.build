daemon_sources += files(
  'access.c',
  'client.c',
  'discover.c',
  'dispatch.c',
  'handlers.c',
  'hello.c',
  'listener.c',
  'methods.c',
  'server.c',
)
