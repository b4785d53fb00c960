/* Reads what the atlas draws in the place of each tile. */
#include "page.h"

static AtlasCell
describe(const Legend *legend, const MwCatalogTile *tile)
{
    gboolean is_bridge = g_str_equal(tile->family, "river-bridge");
    AtlasCell cell = {g_hash_table_lookup(legend->symbols, tile->name)};

    /* The glyph maps' `grass` and `water` have the names of families too. */
    for (guint i = 1; i < legend->terrain_count && !g_str_equal(tile->name, tile->family); i++)
        if (g_str_equal(legend->terrains[i].name, tile->family))
            cell.terrain = (guint8)i;
    if (g_str_equal(tile->family, "river"))
        cell.river = (guint8)mw_catalog_arms(tile);
    if (g_str_equal(tile->family, "road"))
        cell.road = (guint8)mw_catalog_arms(tile);
    if (is_bridge || g_str_equal(tile->family, "river-ford")) {
        cell.road = (guint8)mw_catalog_arms(tile);
        cell.river = cell.road ^ 15;
        cell.crossing = is_bridge ? CROSSING_BRIDGE : CROSSING_FORD;
    }
    cell.is_drawn =
        cell.marker || cell.terrain || cell.river || cell.road || mw_catalog_flag(tile, "shore");
    return cell;
}

AtlasCell *
mw_atlas_tiles_read(const MwScene *scene)
{
    AtlasCell *tiles = g_new0(AtlasCell, scene->map->palette->len);

    for (MwCell cell = 1; cell < scene->map->palette->len; cell++)
        if (scene->sprites[cell].used && scene->sprites[cell].built_in)
            tiles[cell] = describe(mw_atlas_legend(), scene->sprites[cell].built_in);
    return tiles;
}

static guint8
flip_arms(guint arms, MwCell cell)
{
    guint8 flipped = 0;

    for (MwDirection side = MW_NORTH; arms && side <= MW_WEST; side++)
        if (arms & 1U << side)
            flipped |= 1U << flip_side(side, cell);
    return flipped;
}

AtlasCell
mw_atlas_cell_read(const MwScene *scene, const Atlas *atlas, MwPoint at)
{
    const MwGrid *known = scene->stage ? scene->stage->known : NULL;
    AtlasCell all = {0};

    if (!mw_rect_contains(scene->extent, at))
        return all;
    if (known && !mw_grid_get(known, at.x, at.y))
        return (AtlasCell){.is_drawn = TRUE};
    for (guint i = 0; i < scene->own_layers; i++) {
        const TileLayer *layer = scene_layer(scene, i);
        MwCell cell = mw_grid_get(layer->source->cells, at.x, at.y);
        const AtlasCell *tile = &atlas->tiles[MW_CELL_INDEX(cell)];

        if (!cell || layer->opacity < 1)
            continue;
        if (tile->terrain)
            all = (AtlasCell){.terrain = tile->terrain, .buried_layers = (guint16)i};
        if (tile->marker && !mw_grid_get(layer->covered, at.x, at.y))
            all.marker = tile->marker;
        all.river |= flip_arms(tile->river, cell);
        all.road |= flip_arms(tile->road, cell);
        all.crossing = MAX(all.crossing, tile->crossing);
        all.is_drawn = TRUE;
    }
    if (terrain_is_water(&atlas->legend->terrains[all.terrain]))
        all.river = 0;
    return all;
}
