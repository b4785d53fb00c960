install_subdir('mapwright', install_dir: get_option('includedir'))

# The run path lets a program find the libraries under any prefix.
foreach each : [
  ['mapwright', 'Maps, and the plugin API', 'mapwright'],
  ['mapwright-client', 'A client of the Mapwright daemon', 'mapwright-client'],
]
  import('pkgconfig').generate(
    name: each[0],
    description: each[1],
    version: meson.project_version(),
    requires: 'json-glib-1.0',
    libraries: ['-L${libdir}', '-Wl,-rpath,${libdir}', '-l' + each[2], '-lmapwright-base'],
    variables: ['plugindir=${prefix}/' + plugin_dir],
  )
endforeach
