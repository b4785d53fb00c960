/* The view of a map that the writer may add to, while the map stays as it is. */
#include "art-view.h"

#include <math.h>

static void
layer_copy_free(gpointer layer)
{
    mw_grid_free(((MwLayer *)layer)->cells);
    g_free(layer);
}

static GPtrArray *
borrow_all(GPtrArray *items)
{
    GPtrArray *copy = g_ptr_array_new();

    g_ptr_array_extend(copy, items, NULL, NULL);
    return copy;
}

ArtView *
tiled_view_new(const MwMap *map, MwSkin *skin)
{
    ArtView *view = g_new(ArtView, 1);

    *view = (ArtView){
        .map = *map,
        .skin = skin,
        .own_tilesets = g_ptr_array_new_with_free_func((GDestroyNotify)mw_tileset_free),
        .own_layers = g_ptr_array_new_with_free_func((GDestroyNotify)mw_layer_free),
        .copies = g_hash_table_new(NULL, NULL),
        .own_copies = g_ptr_array_new_with_free_func(layer_copy_free),
    };
    view->map.palette = g_ptr_array_new_with_free_func(g_free);
    view->map.tilesets = borrow_all(map->tilesets);
    view->map.layers = borrow_all(map->layers);
    return view;
}

void
tiled_view_free(ArtView *view)
{
    g_ptr_array_unref(view->map.palette);
    g_ptr_array_unref(view->map.tilesets);
    g_ptr_array_unref(view->map.layers);
    g_ptr_array_unref(view->own_tilesets);
    g_ptr_array_unref(view->own_layers);
    g_hash_table_unref(view->copies);
    g_ptr_array_unref(view->own_copies);
    mw_skin_free(view->skin);
    g_free(view);
}

MwCell
tiled_view_add_tile(ArtView *view, MwTile tile)
{
    g_ptr_array_add(view->map.palette, g_memdup2(&tile, sizeof tile));
    return view->map.palette->len - 1;
}

MwTileset *
tiled_view_add_tileset(ArtView *view, const char *name)
{
    MwTileset *tileset = mw_tileset_new(name, view->map.tile_width, view->map.tile_height);

    g_ptr_array_add(view->own_tilesets, tileset);
    g_ptr_array_add(view->map.tilesets, tileset);
    return tileset;
}

void
tiled_mark_made(GPtrArray *properties, const char *what)
{
    mw_properties_add(properties, TILED_MADE, NULL, mw_json_string(what));
}

MwLayer *
tiled_view_add_layer(ArtView *view, const char *name, const MwLayer *below)
{
    MwLayer *layer = mw_layer_new(MW_LAYER_TILES, name);
    guint index = view->map.layers->len - 1;

    layer->id = TILED_MADE_LAYER;
    layer->locked = TRUE;
    layer->meaning = MW_MEANING_NONE;
    tiled_mark_made(layer->properties, TILED_MADE_WHOLE);
    if (below) {
        g_ptr_array_find(view->map.layers, below, &index);
        layer->parent = below->parent;
        layer->opacity = below->opacity;
        layer->offset_x = below->offset_x;
        layer->offset_y = below->offset_y;
        layer->tint = below->tint;
    }
    g_ptr_array_add(view->own_layers, layer);
    g_ptr_array_insert(view->map.layers, (int)(index + 1), layer);
    return layer;
}

MwLayer *
tiled_view_edit_layer(ArtView *view, const MwLayer *layer)
{
    MwLayer *copy = g_hash_table_lookup(view->copies, layer);
    guint index = 0;

    if (copy)
        return copy;

    g_auto(MwGridIter) it = mw_grid_iter(layer->cells);

    copy = g_memdup2(layer, sizeof *layer);
    copy->cells = mw_grid_new();
    while (mw_grid_next(&it))
        mw_grid_set(copy->cells, it.x, it.y, it.cell);
    g_ptr_array_find(view->map.layers, layer, &index);
    view->map.layers->pdata[index] = copy;
    g_ptr_array_add(view->own_copies, copy);
    g_hash_table_insert(view->copies, (gpointer)layer, copy);
    g_hash_table_insert(view->copies, copy, copy);
    return copy;
}

char *
tiled_tileset_label(const MwMap *map, const MwTileset *tileset)
{
    guint number = 1;

    for (guint i = 0; i < map->tilesets->len && map->tilesets->pdata[i] != tileset; i++)
        number += g_str_equal(((const MwTileset *)map->tilesets->pdata[i])->name, tileset->name);
    return number > 1 ? g_strdup_printf("%s (%u)", tileset->name, number) : g_strdup(tileset->name);
}

MwCell
tiled_view_add_stand_in(ArtView *view, MwCell cell, MwTileset *tileset, int id)
{
    MwTile tile = *mw_map_tile(&view->map, cell);
    const MwTileInfo *original = mw_tileset_find_info(tile.tileset, tile.art);
    GPtrArray *properties = mw_tileset_info(tileset, id)->properties;
    g_autofree char *label = tiled_tileset_label(&view->map, tile.tileset);
    g_autofree char *reference = g_strdup_printf("%s:%d", label, tile.art);

    /* One that stands for another already has that one's reference. */
    if (original)
        mw_properties_copy(properties, original->properties);
    if (!mw_properties_get(properties, TILED_STANDS_FOR))
        mw_properties_add(properties, TILED_STANDS_FOR, NULL, mw_json_string(reference));
    tile.tileset = tileset;
    tile.art = id;
    return tiled_view_add_tile(view, tile);
}

gboolean
tiled_draw_sheet(MwTileset *tileset, const GPtrArray *tiles, GError **error)
{
    int count = (int)tiles->len;
    int columns = (int)ceil(sqrt(count));
    MwRect tile = {0, 0, tileset->tile_width, tileset->tile_height};
    g_autoptr(MwImage) sheet =
        mw_image_new((gint64)columns * tile.width,
                     (gint64)((count + columns - 1) / columns) * tile.height, error);

    for (int i = 0; sheet && i < count; i++) {
        MwRect to = {i % columns * tile.width, i / columns * tile.height, tile.width, tile.height};

        mw_image_blit(sheet, &(MwBlit){tiles->pdata[i], tile, to, .replace = TRUE});
    }
    if (sheet)
        mw_tileset_set_sheet(tileset, sheet);
    return sheet != NULL;
}

void
tiled_name_tile(MwTileInfo *info, const MwTile *tile)
{
    const char *const texts[][2] = {
        {"name", tile->name},
        {"meaning", tile->meaning ? mw_meaning_name(tile->meaning) : NULL},
        {"glyph", tile->glyph},
    };

    for (guint i = 0; i < G_N_ELEMENTS(texts); i++)
        if (texts[i][1])
            mw_properties_add(info->properties, texts[i][0], NULL, mw_json_string(texts[i][1]));
    for (const MwOption *trait = mw_trait_fields; trait->name; trait++)
        if (mw_json_member(tile->traits, trait->name))
            mw_properties_add(info->properties, trait->name, NULL,
                              json_object_dup_member(tile->traits, trait->name));
}

gboolean
tiled_tile_blocks(const MwTileset *tileset, int id)
{
    g_autoptr(MwMap) scratch = mw_map_new("");

    return !mw_tile_traits(mw_map_tile(scratch, mw_map_art_cell(scratch, (MwTileset *)tileset, id)))
                .walkable;
}
