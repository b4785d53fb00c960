page = custom_target(
  'page',
  output: 'page.c',
  depfile: 'page.d',
  command: [
    find_program('python3'),
    files('../tools/page_resource.py'),
    meson.current_source_dir() / 'page',
    '@OUTPUT@',
    '@DEPFILE@',
  ],
)

executable(
  'mapwright-web',
  'address.c',
  'api.c',
  'dial.c',
  'fonts.c',
  'main.c',
  'refusals.c',
  'relay.c',
  'routes.c',
  channel,
  gateways,
  page,
  c_pch: precompiled,
  dependencies: [protocol, libsoup],
  install: true,
  install_rpath: '$ORIGIN' / libdir_from_bindir,
)
