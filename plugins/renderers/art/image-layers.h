/* What the pens for PNG and SVG do with the image of an image layer, which they never hold whole.
 */
#pragma once

#include "pens.h"

#include <mapwright/picture.h>

/* Blends an item into `band`, whose first row is the picture's `top`. `*scaler` starts as NULL, and
 * is kept for the item's next band. */
gboolean image_layer_blend(const Picture *picture, const MwImageItem *item, MwScaler **scaler,
                           MwImage *band, int top, GError **error);

/* Writes an item as an <image>. */
gboolean image_layer_write_svg(const Picture *picture, const MwImageItem *item, MwSink *sink,
                               GError **error);
