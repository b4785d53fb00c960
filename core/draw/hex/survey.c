/* Reads the hexes round an area. */
#include "page.h"

static const Symbol *
place_of(const MwScene *scene, AtlasCell cell, MwPoint at)
{
    if (!cell.marker)
        return NULL;
    return mw_hex_symbol(mw_hex_look(scene->options.ink),
                         mw_grid_get(scene->atlas->capitals, at.x, at.y) ? "capital"
                                                                         : cell.marker->name);
}

const Symbol *
mw_hex_place_at(const MwScene *scene, MwPoint at)
{
    return place_of(scene, mw_atlas_cell_read(scene, scene->atlas, at), at);
}

void
mw_hex_page_survey(HexPage *page, const MwHexWays *ways)
{
    const MwScene *scene = page->scene;
    const MwGrid *known = scene->stage ? scene->stage->known : NULL;
    HexCell *cell = page->cells = g_new0(HexCell, (gsize)page->window.width * page->window.height);

    MW_FOR_CELLS (at, page->window) {
        AtlasCell tiles = mw_atlas_cell_read(scene, scene->atlas, at);

        *cell = (HexCell){tiles.terrain ? &page->look->terrains[tiles.terrain] : NULL,
                          place_of(scene, tiles, at),
                          .is_shown = !known || mw_grid_get(known, at.x, at.y),
                          .buried_layers = tiles.buried_layers};
        cell->arms[MW_NETWORK_ROAD] = (guint8)mw_hex_ways_arms(ways, MW_NETWORK_ROAD, at);
        if (!hex_has_water(page, at))
            cell->arms[MW_NETWORK_RIVER] = (guint8)mw_hex_ways_arms(ways, MW_NETWORK_RIVER, at);
        cell++;
    }
}
