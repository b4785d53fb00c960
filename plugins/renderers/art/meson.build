art_pens = files('png-pen.c', 'png-strokes.c', 'svg-letters.c', 'svg-pen.c', 'text.c', 'undercoats.c')
sources = art_pens + files('plugin.c', 'map-picture.c')
needs = [pangocairo]
