catalog = import('gnome').compile_resources(
  'catalog-data',
  '../data/data.gresource.xml',
  source_dir: '../data',
  c_name: 'mw_data',
)

core_sources = []
sheets_sources = []
foreach folder : ['grid', 'image', 'map', 'rules', 'generate', 'draw', 'sheets', 'host']
  subdir(folder)
endforeach

core_lib = shared_library(
  'mapwright',
  core_sources,
  art_data,
  catalog,
  c_pch: precompiled,
  include_directories: private_headers,
  dependencies: [base, gio, gmodule, libm, libpng, xxhash, zlib],
  link_args: '-Wl,-Bsymbolic-functions',
  soversion: 1,
  install: true,
  install_rpath: '$ORIGIN',
)
core = declare_dependency(link_with: core_lib, dependencies: base)
core_host = declare_dependency(include_directories: private_headers, dependencies: core)

# The core loads it from its own folder, for the first JPEG, WebP or EXIF tag.
codecs_lib = shared_module(
  'mapwright-codecs',
  codecs_sources,
  dependencies: [core_host, libexif, libjpeg, libwebp],
  gnu_symbol_visibility: 'hidden',
  install: true,
  install_rpath: '$ORIGIN',
)

# Linked into the daemon alone, so that it is no part of the public API.
sheets_lib = static_library('sheets', sheets_sources, c_pch: precompiled, dependencies: core_host)
sheets = declare_dependency(link_with: sheets_lib)
