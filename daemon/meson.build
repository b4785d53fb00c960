daemon_sources = files(
  'access.c',
  'client.c',
  'discover.c',
  'dispatch.c',
  'folders.c',
  'handlers.c',
  'hello.c',
  'listener.c',
  'log.c',
  'methods.c',
  'plugin-file.c',
  'pool.c',
  'process.c',
  'registry.c',
  'server.c',
  'service.c',
)
subdir('campaigns')
subdir('kits')
subdir('sheets')
subdir('store')
subdir('worker')

libzip = dependency('libzip', version: '>=1.6', include_type: 'system')

# A library, so that the fuzzers can link it too.
daemon_needs = [campaign, protocol, gio, libzip, sqlite, zlib, zstd]
daemon_lib = static_library(
  'daemon',
  daemon_sources,
  channel,
  c_args: '-DMW_PLUGINS_FROM_BINDIR="@0@"'.format('..' / plugin_dir),
  c_pch: precompiled,
  dependencies: daemon_needs,
)
daemon_parts = declare_dependency(
  link_with: daemon_lib,
  include_directories: '.',
  dependencies: daemon_needs,
)

executable(
  'mapwrightd',
  'main.c',
  dependencies: daemon_parts,
  install: true,
  install_rpath: '$ORIGIN' / libdir_from_bindir,
)
