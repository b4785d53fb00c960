# systemd looks here under /usr, /usr/local and ~/.local alike.
units = get_option('datadir') / 'systemd' / 'user'

install_data('mapwright.socket', install_dir: units)
configure_file(
  input: 'mapwright.service.in',
  output: 'mapwright.service',
  configuration: {'bindir': get_option('prefix') / get_option('bindir')},
  install_dir: units,
)
