/* The stages of mw_drawn_walls_new(). */
#pragma once

#include "scene.h"

#include <mapwright/drawn-walls.h>

static inline void
drawn_walls_anchor(MwDrawnWalls *walls, MwPoint cell, MwWallAnchor anchor)
{
    g_array_append_val(walls->anchors, anchor);
    mw_grid_set(walls->anchor_at, cell.x, cell.y, walls->anchors->len);
}

void mw_interior_find_anchors(const MwScene *scene, const Area *area, MwDrawnWalls *walls);
void mw_town_find_outlines(const MwScene *scene, const Area *area, MwDrawnWalls *walls);
