/* A sheet of glyphs for the tiles that have no art. Its properties say what each stands for. */
#include "art-view.h"

#include <mapwright/codec.h>

#include <math.h>

#define MAX_GLYPH_SIDE 256

/* Returns a new picture of the glyphs of `cells`, or NULL. */
static MwImage *
draw_glyphs(MwJob *job, const MwMap *map, const GArray *cells, int side, GError **error)
{
    int columns = (int)ceil(sqrt(cells->len));
    g_autoptr(MwMap) sheet = mw_map_new("glyphs");
    MwLayer *layer = mw_map_add_layer(sheet, MW_LAYER_TILES, "");
    g_autofree MwCell *known = g_new0(MwCell, map->palette->len);
    g_autoptr(JsonObject) options = json_object_new();

    sheet->theme = g_strdup(map->theme);
    sheet->carried = map->carried ? json_object_ref(map->carried) : NULL;
    for (int i = 0; i < (int)cells->len; i++)
        mw_grid_set(layer->cells, i % columns, i / columns,
                    mw_map_name_cell(sheet, map, layer, g_array_index(cells, MwCell, i), known));
    json_object_set_int_member(options, "scale", side);
    json_object_set_int_member(options, "padding", 0);
    mw_json_copy_member(options, mw_job_options(job), "theme");

    g_autoptr(GBytes) png = mw_job_render(job, "glyph-png", sheet, options, error);

    return png ? mw_image_new_from_bytes(png, error) : NULL;
}

gboolean
tiled_add_glyphs(MwJob *job, ArtView *view, const gboolean *used, GError **error)
{
    const MwMap *map = &view->map;
    int side = MIN(MIN(map->tile_width, map->tile_height), MAX_GLYPH_SIDE);
    g_autoptr(GArray) cells = g_array_new(FALSE, FALSE, sizeof(MwCell));

    for (MwCell cell = 1; cell < map->palette->len; cell++)
        if (used[cell] && !mw_map_tile(map, cell)->tileset)
            g_array_append_val(cells, cell);
    if (!cells->len)
        return TRUE;

    g_autoptr(MwImage) image = draw_glyphs(job, map, cells, side, error);

    if (!image)
        return FALSE;

    MwTileset *tileset = tiled_view_add_tileset(view, MW_GLYPH_TILESET);

    tileset->tile_width = tileset->tile_height = side;
    mw_tileset_set_sheet(tileset, image);
    for (guint i = 0; i < cells->len; i++) {
        MwTile *tile = mw_map_tile(map, g_array_index(cells, MwCell, i));

        tile->tileset = tileset;
        tile->art = (int)i;
        tiled_name_tile(mw_tileset_info(tileset, tile->art), tile);
    }
    return TRUE;
}
