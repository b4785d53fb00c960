/* A built-in tile in ink. */
#include "ink.h"

void
mw_ink_prop_add(MwDisplayList *list, const MwCatalogTile *tile, const MwImageItem *place,
                double scale)
{
    MwRectF box = place->box;
    g_autoptr(GArray) path = mw_path_new();

    if (tile->meaning == MW_MEANING_FLOOR || tile->meaning == MW_MEANING_GROUND)
        return;
    mw_path_box(path,
                (MwRectF){box.x + box.width * 0.2, box.y + box.height * 0.2, box.width * 0.6,
                          box.height * 0.6},
                0);
    mw_display_list_add_path(
        list, MW_DRAW_TILES,
        &(MwPathItem){path, INK_WHITE, INK_BLACK, ink_width(scale, INK_OUTLINE)});
}
