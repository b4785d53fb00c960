/* Keeps the margin of a picture clear. */
#include "scene.h"

void
mw_margin_cover(const MwScene *scene, const Area *area, MwRect pixels)
{
    MwRect map = scene_pixels(scene, mw_rectf(scene->extent));
    MwRect all = mw_rect_union(map, pixels);
    const MwRect strips[] = {
        {all.x, all.y, all.width, map.y - all.y},
        {all.x, all.y, map.x - all.x, all.height},
        {all.x, map.y + map.height, all.width, all.y + all.height - map.y - map.height},
        {map.x + map.width, all.y, all.x + all.width - map.x - map.width, all.height},
    };
    g_autoptr(GArray) path = mw_path_new();

    for (guint i = 0; i < G_N_ELEMENTS(strips); i++)
        if (strips[i].width && strips[i].height)
            mw_path_box(path, mw_rectf(strips[i]), 0);
    mw_display_list_add_path(
        area->list, MW_DRAW_TILES,
        &(MwPathItem){path, scene->options.ink ? MW_INK_BACKDROP : MW_BACKDROP});
}
