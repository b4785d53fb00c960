#include "pack.h"

#include <math.h>

void
pack_sheet_free(Sheet *sheet)
{
    g_clear_pointer(&sheet->tileset, mw_tileset_free);
    g_array_unref(sheet->origins);
    g_hash_table_unref(sheet->by_pixels);
    g_free(sheet);
}

/* Tiles can share a tileset if it would draw each as its own did. */
static gboolean
draws_alike(const MwTileset *a, const MwTileset *b)
{
    static const char *const settings[] = {"objectalignment", "tilerendersize", "fillmode"};

    for (guint i = 0; i < G_N_ELEMENTS(settings); i++)
        if (g_strcmp0(mw_json_peek_string(mw_json_peek_object(a->carried, "tiled"), settings[i]),
                      mw_json_peek_string(mw_json_peek_object(b->carried, "tiled"), settings[i])))
            return FALSE;
    return a->tile_width == b->tile_width && a->tile_height == b->tile_height &&
           a->offset.x == b->offset.x && a->offset.y == b->offset.y;
}

Sheet *
pack_find_sheet(GPtrArray *sheets, const MwTileset *tileset, const char *name)
{
    for (guint i = 0; i < sheets->len; i++)
        if (draws_alike(((Sheet *)sheets->pdata[i])->tileset, tileset))
            return sheets->pdata[i];

    Sheet *sheet = g_new0(Sheet, 1);
    g_autofree char *numbered = g_strdup_printf("%s-%u", name, sheets->len + 1);

    sheet->tileset =
        mw_tileset_new(sheets->len ? numbered : name, tileset->tile_width, tileset->tile_height);
    sheet->tileset->offset = tileset->offset;
    sheet->tileset->carried = json_object_new();
    mw_json_merge(sheet->tileset->carried, tileset->carried);
    sheet->origins = g_array_new(FALSE, FALSE, sizeof(Origin));
    sheet->by_pixels =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    g_ptr_array_add(sheets, sheet);
    return sheet;
}

static void
renumber_terrain(const Source *source, MwTerrain *terrain)
{
    guint kept = 0;

    terrain->icon = source_new_id(source, terrain->icon);
    for (guint i = 0; i < terrain->color_icons->len; i++) {
        int *icon = &g_array_index(terrain->color_icons, int, i);

        *icon = source_new_id(source, *icon);
    }
    for (guint i = 0; i < terrain->tiles->len; i++) {
        MwTerrainTile tile = g_array_index(terrain->tiles, MwTerrainTile, i);

        tile.tile = source_new_id(source, tile.tile);
        if (tile.tile >= 0)
            g_array_index(terrain->tiles, MwTerrainTile, kept++) = tile;
    }
    g_array_set_size(terrain->tiles, kept);
}

void
pack_move_data(Source *source)
{
    MwTileset *from = source->tileset;
    MwTileset *to = source->sheet ? source->sheet->tileset : from;
    g_autoptr(GPtrArray) infos = mw_tileset_infos(from);

    for (guint i = 0; i < infos->len; i++) {
        MwTileInfo *info = infos->pdata[i];
        gpointer old_id = GINT_TO_POINTER(info->id);

        if (source_new_id(source, info->id) < 0) {
            g_tree_remove(from->tiles, old_id);
            continue;
        }
        g_tree_steal(from->tiles, old_id);
        info->id = source_new_id(source, info->id);
        for (guint j = 0; j < info->frames->len; j++) {
            MwFrame *frame = &g_array_index(info->frames, MwFrame, j);

            frame->tile = source_new_id(source, frame->tile);
        }
        g_tree_insert(to->tiles, GINT_TO_POINTER(info->id), info);
    }
    for (guint i = 0; i < from->terrains->len; i++)
        renumber_terrain(source, from->terrains->pdata[i]);
    if (to == from) {
        to->tile_count = g_tree_nnodes(to->tiles);
        return;
    }
    while (from->terrains->len)
        g_ptr_array_add(to->terrains, g_ptr_array_steal_index(from->terrains, 0));
    mw_properties_copy(to->properties, from->properties);
}

/* Stretches the outermost pixels of `tile` over the `width` pixels around it. */
static void
extrude_tile(MwImage *image, MwRect tile, int width)
{
    const int from_x[] = {tile.x, tile.x, tile.x + tile.width - 1};
    const int from_y[] = {tile.y, tile.y, tile.y + tile.height - 1};
    const int to_x[] = {tile.x - width, tile.x, tile.x + tile.width};
    const int to_y[] = {tile.y - width, tile.y, tile.y + tile.height};

    for (int part = 0; part < 9; part++) {
        int x = part % 3;
        int y = part / 3;
        MwBlit blit = {
            .source = image,
            .from = {from_x[x], from_y[y], x == 1 ? tile.width : 1, y == 1 ? tile.height : 1},
            .to = {to_x[x], to_y[y], x == 1 ? tile.width : width, y == 1 ? tile.height : width},
            .replace = TRUE,
        };

        if (x != 1 || y != 1)
            mw_image_blit(image, &blit);
    }
}

gboolean
pack_draw_sheet(Sheet *sheet, int factor, int extrude, GError **error)
{
    MwTileset *tileset = sheet->tileset;
    int count = (int)sheet->origins->len;
    int columns = (int)ceil(sqrt(count));
    int across = tileset->tile_width * factor + 2 * extrude;
    int down = tileset->tile_height * factor + 2 * extrude;
    g_autoptr(MwImage) image = mw_image_new(
        (gint64)columns * across, (gint64)((count + columns - 1) / columns) * down, error);

    if (!image)
        return FALSE;
    tileset->tile_width *= factor;
    tileset->tile_height *= factor;
    tileset->margin = extrude;
    tileset->spacing = 2 * extrude;
    for (int id = 0; id < count; id++) {
        Origin origin = g_array_index(sheet->origins, Origin, id);
        MwBlit blit = {
            .to = {id % columns * across + extrude, id / columns * down + extrude,
                   tileset->tile_width, tileset->tile_height},
            .replace = TRUE,
        };

        if (mw_tileset_locate(origin.tileset, origin.id, &blit))
            mw_image_blit(image, &blit);
        if (extrude)
            extrude_tile(image, blit.to, extrude);
    }
    mw_tileset_set_sheet(tileset, image);
    return TRUE;
}
