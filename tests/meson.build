subdir('fuzz')
subdir('plugins')

unit = executable(
  'unit',
  '../plugins/loaders/gemap/blake3.c',
  'unit/main.c',
  'unit/test-blake3.c',
  'unit/test-grid.c',
  'unit/test-image.c',
  'unit/test-joining.c',
  'unit/test-json.c',
  'unit/test-lines.c',
  'unit/test-option.c',
  'unit/test-paths.c',
  'unit/test-rng.c',
  'unit/test-search.c',
  c_pch: precompiled,
  dependencies: [core_host, protocol, dependency('check', include_type: 'system')],
)
test('unit', unit)

executable('bench-generate', 'bench/generate.c', dependencies: core_host)
executable('bench-step', 'bench/step.c', dependencies: campaign)

# So that the linters see it; its own test builds it against an installation.
shared_module('maze', '../data/examples/maze-plugin/maze.c', name_prefix: '', dependencies: core)
