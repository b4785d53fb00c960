subdir('fuzz')
subdir('plugins')

unit = executable(
  'unit',
  '../plugins/loaders/gemap/blake3.c',
  'unit/main.c',
  'unit/test-blake3.c',
  'unit/test-codec.c',
  'unit/test-display-list.c',
  'unit/test-features.c',
  'unit/test-grid.c',
  'unit/test-image.c',
  'unit/test-joining.c',
  'unit/test-journal.c',
  'unit/test-json.c',
  'unit/test-lines.c',
  'unit/test-map.c',
  'unit/test-names.c',
  'unit/test-option.c',
  'unit/test-paths.c',
  'unit/test-projection.c',
  'unit/test-rng.c',
  'unit/test-rules.c',
  'unit/test-search.c',
  'unit/test-shadowcast.c',
  'unit/test-traits.c',
  'unit/test-undo.c',
  'unit/test-wang.c',
  c_pch: precompiled,
  dependencies: [daemon_parts, dependency('check', include_type: 'system')],
)
test('unit', unit)

executable('bench-generate', 'bench/generate.c', dependencies: core_host)
executable('bench-skin', 'bench/skin.c', dependencies: core_host)
executable('bench-step', 'bench/step.c', dependencies: campaign)

# So that the linters see it; its own test builds it against an installation.
shared_module('maze', '../data/examples/maze-plugin/maze.c', name_prefix: '', dependencies: core)
