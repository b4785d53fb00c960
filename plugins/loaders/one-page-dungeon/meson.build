sources = files('build.c', 'plugin.c', 'read.c')
