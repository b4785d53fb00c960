#pragma once

#include <mapwright/display-list.h>

#include <cairo.h>

/* Adds a path to cairo's, no more exactly than a printer can show it. The matrix must only scale
 * and move. */
void trace_for_print(cairo_t *cairo, const GArray *path);
