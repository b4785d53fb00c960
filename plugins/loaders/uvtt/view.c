/* The storage of a map as players may see it. */
#include "uvtt.h"

static void
layer_copy_free(gpointer data)
{
    MwLayer *copy = data;

    mw_grid_free(copy->cells);
    g_ptr_array_unref(copy->objects);
    g_free(copy);
}

UvttView *
uvtt_view_new(const MwMap *map)
{
    UvttView *view = g_new(UvttView, 1);

    *view = (UvttView){*map, g_ptr_array_new_with_free_func(g_free)};
    view->map.story = NULL;
    view->map.cell_notes = NULL;
    view->map.features = g_ptr_array_new();
    view->map.features_by_id = g_hash_table_new(g_str_hash, g_str_equal);
    view->map.layers = g_ptr_array_new_with_free_func(layer_copy_free);
    view->map.palette = g_ptr_array_new();
    g_ptr_array_extend(view->map.palette, map->palette, NULL, NULL);
    return view;
}

void
uvtt_view_free(UvttView *view)
{
    g_clear_pointer(&view->map.cell_notes, json_object_unref);
    g_ptr_array_unref(view->map.features);
    g_hash_table_unref(view->map.features_by_id);
    g_ptr_array_unref(view->map.layers);
    g_ptr_array_unref(view->map.palette);
    g_ptr_array_unref(view->own_tiles);
    g_free(view);
}

MwCell
uvtt_view_cell(UvttView *view, const MwCatalogTile *known)
{
    GPtrArray *palette = view->map.palette;
    MwTile tile = {(char *)known->name, known->meaning};

    for (MwCell cell = 1; cell < palette->len; cell++)
        if (g_strcmp0(mw_map_tile(&view->map, cell)->name, known->name) == 0 &&
            mw_map_tile(&view->map, cell)->meaning == known->meaning)
            return cell;
    g_ptr_array_add(view->own_tiles, g_memdup2(&tile, sizeof tile));
    g_ptr_array_add(palette, view->own_tiles->pdata[view->own_tiles->len - 1]);
    return palette->len - 1;
}
