#pragma once

#include <mapwright/display-list.h>

#include <cairo.h>

/* Adds a path to cairo's, rounded to steps of `grain` on the page. The matrix must only scale and
 * move. */
void trace_for_print(cairo_t *cairo, const GArray *path, double grain);
