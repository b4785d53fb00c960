#include <mapwright/map.h>

/* As the rules read a cell: by its topmost visible tile with a meaning. */
static MwMeaning
meaning_at(const MwMap *map, MwPoint at)
{
    for (guint i = map->layers->len; i-- > 0;) {
        const MwLayer *layer = map->layers->pdata[i];
        MwCell cell = mw_layer_is_shown(layer) ? mw_grid_get(layer->cells, at.x, at.y) : 0;
        MwMeaning meaning = mw_map_cell_meaning(map, layer, cell);

        if (cell && meaning)
            return meaning;
    }
    return MW_MEANING_NONE;
}

MwWay
mw_meaning_way(MwMeaning meaning)
{
    if (meaning == MW_MEANING_STAIRS_DOWN)
        return MW_WAY_DOWN;
    return meaning == MW_MEANING_STAIRS_UP ? MW_WAY_UP : MW_WAY_IN;
}

MwWay
mw_map_link_way(const MwMap *map, const MwLink *link)
{
    return mw_meaning_way(meaning_at(map, link->at));
}
