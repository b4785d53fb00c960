catalog = import('gnome').compile_resources(
  'catalog-data',
  '../data/data.gresource.xml',
  source_dir: '../data',
  c_name: 'mw_data',
)

core_lib = shared_library(
  'mapwright',
  'autotile.c',
  'blit.c',
  'catalog.c',
  'flatten.c',
  'flood.c',
  'grid.c',
  'host/attach.c',
  'host/host.c',
  'host/job.c',
  'host/load.c',
  'host/module.c',
  'host/output.c',
  'host/sheets.c',
  'host/stage.c',
  'image.c',
  'layer.c',
  'map.c',
  'meaning.c',
  'notes.c',
  'palette.c',
  'png-read.c',
  'png-write.c',
  'property.c',
  'rng.c',
  'router.c',
  'sink.c',
  'tileset.c',
  'uncarried.c',
  'validate.c',
  catalog,
  dependencies: [base, gio, gmodule, libpng],
  link_args: '-Wl,-Bsymbolic-functions',
  soversion: 1,
  install: true,
  install_rpath: '$ORIGIN',
)
core = declare_dependency(link_with: core_lib, dependencies: base)
core_host = declare_dependency(include_directories: 'host', dependencies: core)

subdir('campaign')
