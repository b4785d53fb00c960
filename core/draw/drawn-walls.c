#include "wall-anchors.h"

MwDrawnWalls *
mw_drawn_walls_new(const MwScene *scene)
{
    MwDrawnWalls *walls = g_new(MwDrawnWalls, 1);
    Area all = {.cells = scene->extent};

    *walls = (MwDrawnWalls){g_array_new(FALSE, FALSE, sizeof(MwWallAnchor)), mw_grid_new(),
                            g_array_new(FALSE, FALSE, sizeof(MwBuildingSide)), mw_grid_new()};
    if (scene->interior_reach)
        mw_interior_find_anchors(scene, &all, walls);
    else if (scene_style(scene) == STYLE_TOWN)
        mw_town_find_outlines(scene, &all, walls);
    return walls;
}

void
mw_drawn_walls_free(MwDrawnWalls *walls)
{
    g_array_unref(walls->anchors);
    mw_grid_free(walls->anchor_at);
    g_array_unref(walls->sides);
    mw_grid_free(walls->roofed);
    g_free(walls);
}
