#include "canvas.h"

void
canvas_init(Canvas *canvas, const Kit *kit, MwMap *map, MwRect area)
{
    *canvas = (Canvas){
        .kit = kit,
        .map = map,
        .cells = g_new0(MwCell, kit->map->palette->len),
        .names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
    };
    map->width = area.width;
    map->height = area.height;
    map->tile_width = kit->map->tile_width;
    map->tile_height = kit->map->tile_height;
    for (guint i = 0; i < kit->map->tilesets->len; i++) {
        MwTileset *tileset = mw_tileset_copy(kit->map->tilesets->pdata[i]);

        /* A packed sheet is named after its map. */
        if (g_strcmp0(tileset->name, kit->map->name) == 0)
            mw_set_string(&tileset->name, map->name);
        g_ptr_array_add(map->tilesets, tileset);
    }
}

void
canvas_clear(Canvas *canvas)
{
    g_free(canvas->cells);
    g_hash_table_unref(canvas->names);
}

MwLayer *
canvas_new_layer(Canvas *canvas, const char *name)
{
    MwLayer *layer = mw_layer_new(MW_LAYER_TILES, name);

    for (int number = 2; g_hash_table_contains(canvas->names, layer->name); number++) {
        g_free(layer->name);
        layer->name = g_strdup_printf("%s-%d", name, number);
    }
    g_hash_table_add(canvas->names, g_strdup(layer->name));
    layer->meaning = mw_meaning_of_layer(name);
    return layer;
}

MwLayer *
canvas_add_layer(Canvas *canvas, const char *name)
{
    MwLayer *layer = canvas_new_layer(canvas, name);

    g_ptr_array_add(canvas->map->layers, layer);
    return layer;
}

MwLayer *
canvas_copy_layer(Canvas *canvas, const char *name, const MwLayer *source, MwPoint shift,
                  MwCell tile)
{
    MwLayer *layer = canvas_add_layer(canvas, name);
    g_auto(MwGridIter) it = mw_grid_iter(source->cells);

    layer->meaning = source->meaning;
    layer->opacity = source->opacity;
    layer->tint = source->tint;
    layer->offset_x = source->offset_x;
    layer->offset_y = source->offset_y;
    mw_properties_copy(layer->properties, source->properties);
    while (mw_grid_next(&it))
        canvas_put(canvas, layer, (MwPoint){it.x + shift.x, it.y + shift.y}, tile ? tile : it.cell);
    return layer;
}

static MwCell
translate(Canvas *canvas, MwCell cell)
{
    MwCell *known = &canvas->cells[MW_CELL_INDEX(cell)];
    const MwTile *tile = mw_map_tile(canvas->kit->map, cell);
    guint index;

    if (!*known && g_ptr_array_find(canvas->kit->map->tilesets, tile->tileset, &index))
        *known = mw_map_art_cell(canvas->map, canvas->map->tilesets->pdata[index], tile->art);
    return *known;
}

void
canvas_put(Canvas *canvas, MwLayer *layer, MwPoint at, MwCell cell)
{
    MwCell own = cell ? translate(canvas, cell) : 0;

    if (own)
        mw_grid_set(layer->cells, at.x, at.y, own | (cell & MW_CELL_FLAGS));
}

static void
add_terrain_tile(const MwTile *tile, const char *name, guint corners)
{
    MwTerrain *terrain = mw_tileset_terrain(tile->tileset, name, tile->art);

    /* Tiled gives a tile one place in a set. */
    for (guint i = 0; i < terrain->tiles->len; i++)
        if (g_array_index(terrain->tiles, MwTerrainTile, i).tile == tile->art)
            return;
    mw_terrain_add_tile(terrain, tile->art, corners);
}

void
canvas_add_terrain(Canvas *canvas, const char *name, const Ring *ring)
{
    for (guint corners = WET; name && corners > 0; corners--) {
        MwCell cell = ring->by_corners[corners] ? translate(canvas, ring->by_corners[corners]) : 0;

        /* A flipped tile has its place in the set as it lies on the sheet. */
        if (cell && !(ring->by_corners[corners] & MW_CELL_FLAGS))
            add_terrain_tile(mw_map_tile(canvas->map, cell), name, corners);
    }
}
