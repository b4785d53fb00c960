#include <mapwright/json.h>
#include <mapwright/map.h>

#include <string.h>

static gboolean
act_alike(const MwTile *a, const MwTile *b)
{
    MwTraits traits[] = {mw_tile_traits(a), mw_tile_traits(b)};

    return a->meaning == b->meaning &&
           ((!a->traits && !b->traits) || memcmp(&traits[0], &traits[1], sizeof *traits) == 0);
}

static MwCell
name_tile(MwMap *into, const MwTile *tile)
{
    g_autofree char *by_art =
        g_strdup_printf("%s:%d", tile->tileset ? tile->tileset->name : "tile", tile->art);
    const MwCatalogTile *known = mw_catalog_find(tile->name);
    const char *name = known && known->meaning != tile->meaning ? NULL : tile->name;
    guint count = into->palette->len;

    if (!name && !tile->glyph && !tile->traits)
        name = mw_meaning_tile(tile->meaning);

    MwCell cell = mw_map_named_cell(into, name ? name : by_art);

    /* Two tiles of one name that do different things stay two tiles. */
    if (cell < count && !act_alike(mw_map_tile(into, cell), tile))
        cell = mw_map_named_cell(into, by_art);
    mw_map_tile(into, cell)->meaning = tile->meaning;
    if (tile->traits && !mw_map_tile(into, cell)->traits)
        mw_map_tile(into, cell)->traits = mw_json_clone(tile->traits);
    if (tile->glyph)
        mw_set_string(&mw_map_tile(into, cell)->glyph, tile->glyph);
    return cell;
}

MwCell
mw_map_name_cell(MwMap *into, const MwMap *map, const MwLayer *layer, MwCell cell, MwCell *known)
{
    const MwTile *tile = mw_map_tile(map, cell);

    if (layer->meaning != MW_MEANING_NONE && layer->meaning != tile->meaning)
        return mw_map_named_cell(into, mw_meaning_tile(layer->meaning));
    if (!known[MW_CELL_INDEX(cell)])
        known[MW_CELL_INDEX(cell)] = name_tile(into, tile);
    return known[MW_CELL_INDEX(cell)];
}

MwMap *
mw_map_flatten(const MwMap *map, MwFlatten mode)
{
    MwMap *flat = mw_map_new(map->name);
    MwGrid *cells = mw_map_add_layer(flat, MW_LAYER_TILES, "Tiles")->cells;
    g_autofree MwCell *known = g_new0(MwCell, map->palette->len);

    flat->width = map->width;
    flat->height = map->height;
    for (guint i = 0; i < map->layers->len; i++) {
        const MwLayer *layer = map->layers->pdata[i];
        g_auto(MwGridIter) it = mw_grid_iter(layer->cells);
        gboolean counts = mode == MW_FLATTEN_MEANINGS ? mw_layer_counts_for_rules(layer)
                                                      : mw_layer_is_shown(layer);

        while (counts && mw_grid_next(&it)) {
            const MwTile *tile = mw_map_tile(map, it.cell);
            gboolean covers = layer->meaning || tile->meaning ||
                              (mode == MW_FLATTEN_LOOKS && (tile->name || tile->glyph));

            if (covers || !mw_grid_get(cells, it.x, it.y))
                mw_grid_set(cells, it.x, it.y, mw_map_name_cell(flat, map, layer, it.cell, known));
        }
    }
    return flat;
}
