/* The pen for pages. It draws in the pixels of a display list, by the canvas's matrix. */
#pragma once

#include "../pens.h"
#include "canvas.h"

typedef struct PagePen PagePen;

/* Returns a new pen for the lists of a picture, which may be NULL if they have paths alone. */
PagePen *page_pen_new(Canvas *canvas, const Picture *picture);
void page_pen_free(PagePen *pen);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PagePen, page_pen_free)

gboolean page_pen_play(PagePen *pen, const MwDisplayList *list, GError **error);

/* Draws a built-in tile as it is painted. */
void page_draw_built_in(Canvas *canvas, const MwCatalogTile *tile, MwRectF box);

/* Draws a picture, which need not be decoded. `surface` keeps what it has become for the next time.
 */
gboolean page_draw_picture(Canvas *canvas, MwImage *picture, cairo_surface_t **surface, MwRectF box,
                           double opacity, GError **error);
