#pragma once

#include <mapwright/display-list.h>

/* The widest line, in pixels, that png_outline_draw() suits. */
#define WIDEST_OUTLINE 5

/* Strokes a path in black, with round joins and flat ends, on an opaque grey image whose first row
 * is row `top` of the picture. */
void png_outline_draw(MwImage *image, int top, const GArray *path, double width);
