art_pens = files('image-layers.c', 'png-outlines.c', 'png-pen.c', 'png-strokes.c', 'svg-letters.c', 'svg-pen.c', 'text.c', 'undercoats.c')
sources = art_pens + files('plugin.c', 'map-picture.c')
sources += files(
  'pdf/articles.c',
  'pdf/canvas.c',
  'pdf/caption.c',
  'pdf/columns.c',
  'pdf/fitting.c',
  'pdf/galley.c',
  'pdf/mat.c',
  'pdf/pages.c',
  'pdf/paragraphs.c',
  'pdf/pen.c',
  'pdf/placing.c',
  'pdf/plate.c',
  'pdf/print-path.c',
  'pdf/renderer.c',
  'pdf/substance.c',
  'pdf/surfaces.c',
  'pdf/tiling.c',
  'pdf/type.c',
)
needs = [pangocairo]
