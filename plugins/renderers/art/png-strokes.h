#pragma once

#include <mapwright/display-list.h>

#include <math.h>

/* Draws an opaque line with flat ends on an opaque image. */
void png_stroke_draw(MwImage *image, MwPointF from, MwPointF to, double width, MwColor color);
