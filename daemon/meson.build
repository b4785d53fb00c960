daemon_sources = []
foreach folder : ['system', 'store', 'tilesets', 'worker', 'plugins', 'rpc', 'campaigns', 'draw', 'kits']
  subdir(folder)
endforeach

libzip = dependency('libzip', version: '>=1.6', include_type: 'system')

# A library, so that the fuzzers can link it too.
daemon_needs = [campaign, sheets, protocol, gio, gmodule, libzip, qrencode, sqlite, zlib, zstd]
daemon_lib = static_library(
  'daemon',
  daemon_sources,
  channel,
  gateways,
  c_args: '-DMW_PLUGINS_FROM_BINDIR="@0@"'.format('..' / plugin_dir),
  c_pch: precompiled,
  dependencies: daemon_needs,
)
daemon_parts = declare_dependency(
  link_with: daemon_lib,
  dependencies: daemon_needs,
)

executable(
  'mapwrightd',
  'main.c',
  dependencies: daemon_parts,
  install: true,
  install_rpath: '$ORIGIN' / libdir_from_bindir,
)
