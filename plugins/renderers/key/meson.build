sources = files('markdown.c', 'plugin.c')
