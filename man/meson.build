install_man('mapwrightd.1')

custom_target(
  'mapwright.1',
  input: 'mapwright.1.in',
  output: 'mapwright.1',
  command: [
    'sh',
    '-c',
    'set -e; sed "/^.COMMANDS.$/Q" "$1"; "$0" --manual; sed "1,/^.COMMANDS.$/d" "$1"',
    cli,
    '@INPUT@',
  ],
  capture: true,
  install: true,
  install_dir: get_option('mandir') / 'man1',
)
