/* The brushes that paint what a skin lacks, in its colours. */
#pragma once

#include "pixels.h"
#include "skinning.h"

Brush mw_skin_brush(const Skinning *skinning, const PatchStyle *style);

/* Gives a brush the look of a terrain, for the cells that its tiles cannot reach; or for NULL its
 * own pattern, painted once. Returns the new image that the brush borrows. */
MwImage *mw_skin_brush_texture(const Skinning *skinning, Brush *brush, const Terrain *terrain);
