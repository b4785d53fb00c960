protocol_lib = shared_library(
  'mapwright-client',
  'client.c',
  'lines.c',
  'message.c',
  'socket.c',
  'start.c',
  dependencies: base,
  soversion: 1,
  install: true,
  install_rpath: '$ORIGIN',
)
client = declare_dependency(link_with: protocol_lib, dependencies: base)
protocol = declare_dependency(include_directories: '.', dependencies: client)
# For the two servers; a client has no main loop.
channel = files('channel.c')
gateways = files('gateways.c')
