/* Between our images and cairo's surfaces. */
#pragma once

#include <mapwright/image.h>

#include <cairo.h>

/* Returns a new surface with a copy of the image's pixels. */
cairo_surface_t *surface_from_image(const MwImage *image);

/* Returns a new surface for a PDF that shows a picture, which need not be decoded; or NULL. It has
 * at most `width` pixels across, unless the picture is a JPEG that can go in as it is. */
cairo_surface_t *surface_for_pdf(MwImage *picture, double width, GError **error);

/* Likewise with pixels, whatever the picture's format. */
cairo_surface_t *surface_for_preview(MwImage *picture, double width, GError **error);

gboolean surface_write_png(cairo_surface_t *surface, MwSink *sink, GError **error);
