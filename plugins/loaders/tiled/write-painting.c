/* The map's own picture as a layer of tiles, which gives a game its soft borders, thin walls, trees
 * and shadows. The layers under it still say what each cell is. */
#include "art-view.h"

#include <mapwright/codec.h>
#include <mapwright/projection.h>

/* Returns new notes without the poses, which would move a town's houses off their cells. */
static JsonObject *
without_poses(const MwMap *map)
{
    JsonObject *all = mw_json_clone(map->cell_notes);
    g_autoptr(GList) cells = json_object_get_members(all);

    for (GList *cell = cells; cell; cell = cell->next) {
        JsonObject *notes = mw_json_clone(mw_json_peek_object(all, cell->data));

        json_object_remove_member(notes, "pose");
        json_object_set_object_member(all, cell->data, notes);
    }
    return all;
}

/* Returns a new picture with nothing in it that is meant for a reader of maps, or NULL. */
static MwImage *
paint(MwJob *job, const MwMap *map, int side, GError **error)
{
    static const char *const left_out[] = {"names", "key", "regions", "points", "furniture"};
    g_autoptr(JsonObject) options = json_object_new();
    g_autoptr(JsonObject) notes = without_poses(map);
    MwMap upright = *map;

    upright.cell_notes = notes;
    json_object_set_int_member(options, "scale", side);
    mw_json_copy_member(options, mw_job_options(job), "skin");
    for (guint i = 0; i < G_N_ELEMENTS(left_out); i++)
        json_object_set_boolean_member(options, left_out[i], FALSE);

    g_autoptr(GBytes) png = mw_job_render(job, "art-png", &upright, options, error);

    return png ? mw_image_new_from_bytes(png, error) : NULL;
}

/* Makes a tileset of the picture's `cells`, whose first is the map's `corner`. */
static gboolean
add_sheet(ArtView *view, MwLayer *layer, const MwImage *picture, MwRect cells, MwPoint corner,
          int number, GError **error)
{
    int side = view->map.tile_width;
    MwRect from = {cells.x * side, cells.y * side, cells.width * side, cells.height * side};
    g_autoptr(MwImage) sheet = mw_image_new(from.width, from.height, error);
    g_autofree char *name = g_strdup_printf("painting-%d", number);
    int id = 0;

    if (!sheet)
        return FALSE;

    MwTileset *tileset = tiled_view_add_tileset(view, name);

    mw_image_blit(sheet,
                  &(MwBlit){picture, from, {0, 0, from.width, from.height}, .replace = TRUE});
    mw_tileset_set_sheet(tileset, sheet);
    tiled_mark_made(tileset->properties, TILED_MADE_WHOLE);
    MW_FOR_CELLS (at, cells)
        mw_grid_set(layer->cells, corner.x + at.x, corner.y + at.y,
                    tiled_view_add_tile(view, (MwTile){.tileset = tileset, .art = id++}));
    return TRUE;
}

gboolean
tiled_add_painting(MwJob *job, const MwMap *map, ArtView *view, GError **error)
{
    MwRect extent = mw_map_extent(map);
    int side = view->map.tile_width;
    int most = MAX(1, TILED_MAX_SHEET_SIDE / side);
    int number = 1;

    if (mw_map_projection(map).kind != MW_PROJECTION_SQUARE || side != view->map.tile_height)
        return mw_fail(error, MW_ERROR_UNSUPPORTED, "painted: the map's cells are not squares");
    if (!mw_image_check_size((gint64)extent.width * side, (gint64)extent.height * side,
                             MW_IMAGE_MAX_PIXELS, error))
        return mw_fail_in(error, "painted: ");

    g_autoptr(MwImage) picture = paint(job, map, side, error);

    if (!picture)
        return mw_fail_in(error, "painted: ");

    MwLayer *layer = tiled_view_add_layer(view, "painting", NULL);

    for (int y = 0; y < extent.height; y += most)
        for (int x = 0; x < extent.width; x += most) {
            MwRect cells = {x, y, MIN(most, extent.width - x), MIN(most, extent.height - y)};

            if (!add_sheet(view, layer, picture, cells, (MwPoint){extent.x, extent.y}, number++,
                           error))
                return FALSE;
        }
    return TRUE;
}
