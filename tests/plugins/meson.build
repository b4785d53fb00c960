foreach edition : ['1', '2']
  shared_module(
    'puppet-' + edition,
    'puppet.c',
    name_prefix: '',
    c_args: '-DEDITION=' + edition,
    dependencies: core,
  )
endforeach

foreach flaw : ['none', 'abi', 'id', 'function', 'crash', 'hang']
  shared_module(
    'misfit-' + flaw,
    'misfit.c',
    name_prefix: '',
    c_args: '-DFLAW=FLAW_' + flaw,
    dependencies: core,
  )
endforeach

shared_module(
  'sample-list',
  'sample-list.c',
  art_pens,
  name_prefix: '',
  dependencies: [core_host, pangocairo],
)
shared_module('nest', 'nest.c', name_prefix: '', dependencies: core)
