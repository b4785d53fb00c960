# A plugin's folder sets `sources`, and `needs` if it uses more than the core. Every plugin is built
# here, so that the build tree has them in one folder, as an install does.
bundled = [
  'generators/composite',
  'generators/describe',
  'generators/outdoors',
  'generators/interior',
  'generators/plan',
  'generators/scene',
  'loaders/ascii',
  'loaders/gemap',
  'loaders/one-page-dungeon',
  'loaders/picture',
  'loaders/tiled',
  'loaders/uvtt',
  'optimizers/pack',
  'optimizers/repair',
  'renderers/art',
  'renderers/explain',
  'renderers/glyph-png',
  'renderers/key',
  'renderers/text',
  'renderers/tile-png',
]

plugins = []
foreach folder : bundled
  needs = []
  subdir(folder)
  plugins += shared_module(
    folder.split('/')[1],
    sources,
    name_prefix: '',
    c_pch: sources.length() > 3 ? precompiled : [],
    dependencies: [core] + needs,
    gnu_symbol_visibility: 'hidden',
    link_args: get_option('b_sanitize') == 'none' ? '-Wl,--no-undefined' : [],
    install: true,
    install_dir: plugin_dir,
  )
endforeach
