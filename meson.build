project(
  'mapwright',
  'c',
  version: '0.2.0',
  license: 'MIT',
  meson_version: '>=1.0.0',
  default_options: [
    'c_std=c11', 'buildtype=release', 'warning_level=2', 'pkgconfig.relocatable=true',
  ],
)

cc = meson.get_compiler('c')
add_project_arguments(
  '-D_GNU_SOURCE',
  '-DMW_VERSION="@0@"'.format(meson.project_version()),
  # A seed's map must not depend on whether the processor can fuse a multiply and an add.
  '-ffp-contract=off',
  # Nothing replaces our functions at load time, so a file may inline its own.
  '-fno-semantic-interposition',
  # Tables leave out the fields that are zero.
  '-Wno-missing-field-initializers',
  '-Wshadow',
  '-Wmissing-prototypes',
  '-Wformat-security',
  '-Wvla',
  '-Wredundant-decls',
  cc.get_supported_arguments('-Wreserved-identifier', '-Wno-reserved-macro-identifier'),
  language: 'c',
)

# With these, a call that is newer than a minimum below is a warning, whatever is installed.
# Pango has such macros too, but its later headers do not compile under an earlier maximum.
foreach library, minimum : {'GLIB': '2_74', 'JSON': '1_6', 'SOUP': '3_2'}
  add_project_arguments(
    '-D@0@_VERSION_MIN_REQUIRED=@0@_VERSION_@1@'.format(library, minimum),
    '-D@0@_VERSION_MAX_ALLOWED=@0@_VERSION_@1@'.format(library, minimum),
    language: 'c',
  )
endforeach

if get_option('fuzz')
  add_project_arguments(
    '-fsanitize=fuzzer-no-link',
    '-fsanitize-coverage-ignorelist=' + meson.project_source_root() / 'tests/fuzz/unguided.txt',
    language: 'c',
  )
endif
if get_option('b_sanitize') != 'none'
  add_project_arguments('-DMW_SANITIZED', language: 'c')
endif

gio = dependency('gio-2.0', version: '>=2.74', include_type: 'system')
gmodule = dependency('gmodule-no-export-2.0', include_type: 'system')
json_glib = dependency('json-glib-1.0', version: '>=1.6', include_type: 'system')
libexif = dependency('libexif', version: '>=0.6.21', include_type: 'system')
# libjpeg-turbo, which alone decodes a part of a picture.
libjpeg = dependency('libjpeg', version: '>=2.1', include_type: 'system')
libm = cc.find_library('m')
libpng = dependency('libpng', version: '>=1.6', include_type: 'system')
libsoup = dependency('libsoup-3.0', version: '>=3.2', include_type: 'system')
libwebp = [
  dependency('libwebp', version: '>=1.2', include_type: 'system'),
  dependency('libwebpdemux', include_type: 'system'),
]
libxml = dependency('libxml-2.0', version: '>=2.9', include_type: 'system')
pangocairo = dependency('pangocairo', version: '>=1.44', include_type: 'system')
# Only its header: the daemon loads the library when a code is first asked for.
qrencode = dependency('libqrencode', version: '>=4.0', include_type: 'system').partial_dependency(
  compile_args: true,
  includes: true,
)
sqlite = dependency('sqlite3', version: '>=3.35', include_type: 'system')
xxhash = dependency('libxxhash', version: '>=0.8', include_type: 'system')
yajl = dependency('yajl', version: '>=2.0.4', include_type: 'system')
zlib = dependency('zlib', version: '>=1.2.9', include_type: 'system')
zstd = dependency('libzstd', version: '>=1.4', include_type: 'system')

precompiled = meson.project_source_root() / 'base' / 'pch' / 'common.h'
public_headers = include_directories('include')
# A private header of another folder is included by its whole path, which shows the dependency.
private_headers = include_directories('.')
# Everything installed finds the rest from its own place, so any prefix works.
libdir_from_bindir = '..' / get_option('libdir')
plugin_dir = get_option('libdir') / 'mapwright' / 'plugins'

subdir('base')
subdir('core')
subdir('campaign')
subdir('protocol')
subdir('daemon')
subdir('cli')
subdir('web')
subdir('plugins')
subdir('include')
subdir('man')
subdir('systemd')
if get_option('tests')
  subdir('tests')
endif

manual_dir = get_option('datadir') / 'doc' / 'mapwright'
install_data('README.md', 'CHANGELOG.md', 'LICENSE', install_dir: manual_dir)
install_subdir('docs', install_dir: manual_dir)
install_subdir('data/examples', install_dir: get_option('datadir') / 'mapwright')
