base_lib = shared_library(
  'mapwright-base',
  'error.c',
  'json-fault.c',
  'json-fields.c',
  'json-pretty.c',
  'json-read.c',
  'json-value.c',
  'json-write.c',
  'option-check.c',
  'option-schema.c',
  'paths.c',
  'text.c',
  c_pch: precompiled,
  dependencies: [json_glib, yajl, libm],
  include_directories: public_headers,
  soversion: 1,
  install: true,
)
base = declare_dependency(
  link_with: base_lib,
  include_directories: [public_headers, '.'],
  dependencies: [json_glib, libm],
)
