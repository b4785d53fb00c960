/* Flat colour under opaque tiles. Should a viewer let something through between two of them, it is
 * their own colour. */
#include "scene.h"

#include <string.h>

static MwColor
undercoat_at(const MwScene *scene, int x, int y)
{
    for (guint i = scene->layers->len; i-- > 0;) {
        const TileLayer *layer = &g_array_index(scene->layers, TileLayer, i);
        MwCell cell = mw_grid_get(layer->source->cells, x, y);
        MwColor color = scene->sprites[MW_CELL_INDEX(cell)].undercoat;

        if (color.a && layer->opacity == 1 && !mw_grid_get(layer->covered, x, y))
            return color;
    }
    return (MwColor){0};
}

void
mw_undercoat_add(const MwScene *scene, const Area *area)
{
    MwRect all = area->cells;
    g_autoptr(GArray) path = mw_path_new();

    for (int y = all.y; y < all.y + all.height; y++) {
        for (int x = all.x, end; x < all.x + all.width; x = end) {
            MwColor color = undercoat_at(scene, x, y);

            for (end = x + 1; end < all.x + all.width; end++) {
                MwColor next = undercoat_at(scene, end, y);

                if (memcmp(&next, &color, sizeof color) != 0)
                    break;
            }
            if (!color.a)
                continue;
            g_array_set_size(path, 0);
            mw_path_box(path, mw_rectf(scene_pixels(scene, (MwRectF){x, y, end - x, 1})), 0);
            mw_display_list_add_path(area->list, MW_DRAW_UNDERCOAT, &(MwPathItem){path, color});
        }
    }
}
