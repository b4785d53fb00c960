/* Takes out of a map what its players have yet to find. They see the whole picture and its lights
 * as soon as they see the room, and a virtual tabletop cannot hide a part of either. */
#include "uvtt.h"

#include <mapwright/art.h>

/* How many cells away to look for the floor that a secret lies on. */
#define REACH 8

static gboolean
is_trap(const MwMap *map, MwCell cell)
{
    return g_strcmp0(mw_map_tile(map, cell)->name, "trap") == 0;
}

/* Returns a new grid with a 1 on each point of interest that has not been discovered. */
static MwGrid *
find_undiscovered(const MwMap *map)
{
    g_autoptr(GArray) noted = mw_map_noted_cells(map, "discoverable");
    MwGrid *undiscovered = mw_grid_new();

    for (guint i = 0; i < noted->len; i++) {
        const MwNotedCell *cell = &g_array_index(noted, MwNotedCell, i);

        if (mw_json_peek_bool(cell->notes, "discoverable", FALSE) &&
            !mw_json_peek_bool(cell->notes, "discovered", FALSE))
            mw_grid_set(undiscovered, cell->at.x, cell->at.y, 1);
    }
    return undiscovered;
}

/* Returns a new object without the notes of undiscovered points, whose spans would show; or NULL.
 */
static JsonObject *
copy_known_notes(const MwMap *map, const MwGrid *undiscovered)
{
    JsonObject *notes = map->cell_notes ? mw_json_clone(map->cell_notes) : NULL;
    g_autoptr(GList) names = notes ? json_object_get_members(map->cell_notes) : NULL;
    MwPoint at;

    for (GList *name = names; name; name = name->next)
        if (mw_cell_parse(name->data, &at) && mw_grid_get(undiscovered, at.x, at.y))
            json_object_remove_member(notes, name->data);
    return notes;
}

/* Returns the tile of a layer at `at` if it is plain ground, or 0. The piece of a road or a shore
 * would not fit in another cell. */
static MwCell
ground_at(const MwMap *map, const MwLayer *layer, MwPoint at)
{
    MwCell cell = mw_grid_get(layer->cells, at.x, at.y);
    MwMeaning meaning = cell ? mw_map_cell_meaning(map, layer, cell) : MW_MEANING_WALL;
    const MwCatalogTile *known = mw_catalog_find(mw_map_tile(map, cell)->name);

    if (meaning == MW_MEANING_GROUND && known && mw_tile_needs_art(mw_map_tile(map, cell)))
        return mw_art_ground(known) ? cell : 0;
    /* A tile of the map's own art that has no meaning is taken for floor, as no wall marks it. */
    if (meaning == MW_MEANING_NONE)
        return mw_map_tile(map, cell)->tileset && !known ? cell : 0;
    return meaning == MW_MEANING_FLOOR || meaning == MW_MEANING_GROUND ? cell : 0;
}

/* Returns the commonest ground of a layer in the smallest square around `at` that has any, or 0. */
static MwCell
find_ground(const MwMap *map, const MwLayer *layer, MwPoint at)
{
    g_autoptr(GHashTable) votes = g_hash_table_new(NULL, NULL);
    MwCell best = 0;
    guint most = 0;

    for (int reach = 1; reach <= REACH && !best; reach++) {
        MwRect around = mw_rect_grow((MwRect){at.x, at.y, 1, 1}, reach);

        MW_FOR_CELLS (other, around) {
            MwCell cell = ground_at(map, layer, other);
            guint count = GPOINTER_TO_UINT(g_hash_table_lookup(votes, GUINT_TO_POINTER(cell))) + 1;

            g_hash_table_insert(votes, GUINT_TO_POINTER(cell), GUINT_TO_POINTER(count));
            if (cell && count > most) {
                best = cell;
                most = count;
            }
        }
    }
    return best;
}

/* Returns whether one of the layers that the view has so far shows something at `at`. */
static gboolean
lies_on_something(const UvttView *view, MwPoint at)
{
    for (guint i = 0; i < view->map.layers->len; i++) {
        const MwLayer *layer = view->map.layers->pdata[i];

        if (mw_layer_is_shown(layer) && (layer->image || mw_grid_get(layer->cells, at.x, at.y)))
            return TRUE;
    }
    return FALSE;
}

/* Returns what players see in the place of a secret tile of `layer`. */
static MwCell
disguise(const UvttView *view, const MwLayer *layer, MwPoint at)
{
    if (lies_on_something(view, at))
        return 0;

    MwCell ground = find_ground(&view->map, layer, at);

    return ground ? ground : view->map.palette->len - 1;
}

static void
copy_free(gpointer data)
{
    MwLayer *copy = data;

    mw_grid_free(copy->cells);
    g_ptr_array_unref(copy->objects);
    g_free(copy);
}

/* Returns a copy of a layer without its secrets, which the view owns. */
static MwLayer *
copy_known_parts(UvttView *view, const MwLayer *layer, const MwGrid *undiscovered)
{
    MwLayer *copy = g_memdup2(layer, sizeof *layer);
    g_auto(MwGridIter) it = mw_grid_iter(layer->cells);

    copy->cells = mw_grid_new();
    copy->objects = g_ptr_array_new();
    g_ptr_array_add(view->copies, copy);
    while (mw_grid_next(&it)) {
        gboolean secret = is_trap(&view->map, it.cell) ||
                          (mw_map_cell_meaning(&view->map, layer, it.cell) == MW_MEANING_FEATURE &&
                           mw_grid_get(undiscovered, it.x, it.y));

        mw_grid_set(copy->cells, it.x, it.y,
                    secret ? disguise(view, layer, (MwPoint){it.x, it.y}) : it.cell);
    }
    for (guint i = 0; i < layer->objects->len; i++)
        if (!is_trap(&view->map, ((const MwObject *)layer->objects->pdata[i])->cell))
            g_ptr_array_add(copy->objects, layer->objects->pdata[i]);
    return copy;
}

UvttView *
uvtt_view_new(const MwMap *map)
{
    g_autoptr(MwGrid) undiscovered = find_undiscovered(map);
    UvttView *view = g_new(UvttView, 1);

    *view = (UvttView){*map, g_ptr_array_new_with_free_func(copy_free),
                       .floor = {(char *)"floor", MW_MEANING_FLOOR}};
    view->map.cell_notes = copy_known_notes(map, undiscovered);
    view->map.layers = g_ptr_array_new();
    view->map.palette = g_ptr_array_new();
    g_ptr_array_extend(view->map.palette, map->palette, NULL, NULL);
    g_ptr_array_add(view->map.palette, &view->floor);
    for (guint i = 0; i < map->layers->len; i++) {
        MwLayer *layer = map->layers->pdata[i];

        if (mw_layer_is_shown(layer))
            layer = copy_known_parts(view, layer, undiscovered);
        if (mw_layer_counts_for_rules(layer))
            g_ptr_array_add(view->map.layers, layer);
    }
    return view;
}

void
uvtt_view_free(UvttView *view)
{
    g_clear_pointer(&view->map.cell_notes, json_object_unref);
    g_ptr_array_unref(view->map.layers);
    g_ptr_array_unref(view->map.palette);
    g_ptr_array_unref(view->copies);
    g_free(view);
}
