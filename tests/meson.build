subdir('plugins')

unit = executable(
  'unit',
  'unit/main.c',
  'unit/test-grid.c',
  'unit/test-image.c',
  'unit/test-json.c',
  'unit/test-lines.c',
  'unit/test-option.c',
  'unit/test-rng.c',
  'unit/test-search.c',
  dependencies: [core, protocol, dependency('check', include_type: 'system')],
)
test('unit', unit)

executable('bench-generate', 'bench/generate.c', dependencies: core_host)
executable('bench-step', 'bench/step.c', dependencies: campaign)
