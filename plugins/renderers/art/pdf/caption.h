/* What stands under a map: its scale, and a legend of the symbols that it uses. */
#pragma once

#include "plate.h"

typedef struct Caption Caption;

/* Returns a new caption, or NULL. */
Caption *caption_new(Canvas *canvas, const PlateSubject *subject, gboolean with_legend,
                     GError **error);
void caption_free(Caption *caption);

/* Returns how high it is when it has that width, under a map with `cell` points to a cell. */
double caption_height(const Caption *caption, double width, double cell);
void caption_draw(const Caption *caption, Canvas *canvas, MwPointF at, double width, double cell);
