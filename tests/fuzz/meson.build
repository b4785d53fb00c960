# Without the fuzz option they are only compiled, for the linters.
foreach name : ['job', 'daemon']
  build_target(
    'fuzz-' + name,
    name + '.c',
    target_type: get_option('fuzz') ? 'executable' : 'static_library',
    c_args: [
      '-DSOURCE_ROOT="@0@"'.format(meson.project_source_root()),
      '-DBUILD_ROOT="@0@"'.format(meson.project_build_root()),
    ],
    link_args: '-fsanitize=fuzzer',
    dependencies: [daemon_parts, dependency('libzip', include_type: 'system')],
  )
endforeach
