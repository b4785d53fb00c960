# Every plugin is built here, so that the build tree has them in one folder, as an install does.
bundled = {
  'generators/composite': {
    'sources': ['draw', 'elements', 'kit', 'layout', 'links', 'options', 'place', 'roles', 'streets'],
  },
  'generators/dungeon': {'sources': ['corridors', 'finish', 'rooms']},
  'loaders/gemap': {'sources': ['read', 'write']},
  'loaders/tiled': {
    'sources': [
      'gids',
      'properties',
      'read-layer',
      'read-map',
      'read-tileset',
      'write-layer',
      'write-map',
      'write-tileset',
    ],
    'needs': [gio, zstd],
  },
  'optimizers/pack': {'sources': ['choose', 'scale', 'sheet']},
  'renderers/glyph-png': {'sources': ['stamps'], 'needs': [pangocairo]},
  'renderers/text': {},
  'renderers/tile-png': {'sources': ['draw', 'scene']},
}

plugins = []
foreach folder, plugin : bundled
  sources = [folder / 'plugin.c']
  foreach name : plugin.get('sources', [])
    sources += folder / name + '.c'
  endforeach
  plugins += shared_module(
    folder.split('/')[1],
    sources,
    name_prefix: '',
    dependencies: [core] + plugin.get('needs', []),
    gnu_symbol_visibility: 'hidden',
    link_args: get_option('b_sanitize') == 'none' ? '-Wl,--no-undefined' : [],
    install: true,
    install_dir: plugin_dir,
  )
endforeach
