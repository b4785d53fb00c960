#include <mapwright/map.h>

static void
info_free(gpointer data)
{
    MwTileInfo *info = data;

    g_ptr_array_unref(info->properties);
    g_array_unref(info->frames);
    g_clear_pointer(&info->shapes, mw_layer_free);
    g_clear_pointer(&info->image, mw_image_unref);
    g_clear_pointer(&info->carried, json_object_unref);
    g_free(info);
}

static void
terrain_free(gpointer data)
{
    MwTerrain *terrain = data;

    g_free(terrain->name);
    g_array_unref(terrain->color_icons);
    g_array_unref(terrain->tiles);
    g_clear_pointer(&terrain->carried, json_object_unref);
    g_free(terrain);
}

static int
compare_ids(gconstpointer a, gconstpointer b, gpointer unused G_GNUC_UNUSED)
{
    return (GPOINTER_TO_INT(a) > GPOINTER_TO_INT(b)) - (GPOINTER_TO_INT(a) < GPOINTER_TO_INT(b));
}

MwTileset *
mw_tileset_new(const char *name, int tile_width, int tile_height)
{
    MwTileset *tileset = g_new0(MwTileset, 1);

    tileset->name = g_strdup(name);
    tileset->tile_width = tile_width;
    tileset->tile_height = tile_height;
    tileset->properties = mw_properties_new();
    tileset->tiles = g_tree_new_full(compare_ids, NULL, NULL, info_free);
    tileset->terrains = g_ptr_array_new_with_free_func(terrain_free);
    return tileset;
}

void
mw_tileset_free(MwTileset *tileset)
{
    g_free(tileset->name);
    g_free(tileset->source);
    g_clear_pointer(&tileset->image, mw_image_unref);
    g_ptr_array_unref(tileset->properties);
    g_tree_unref(tileset->tiles);
    g_ptr_array_unref(tileset->terrains);
    g_clear_pointer(&tileset->carried, json_object_unref);
    g_free(tileset);
}

/* As Tiled counts: the margin is taken off once, and leftover pixels are ignored. */
static int
tiles_along(const MwTileset *tileset, int pixels, int tile)
{
    return MAX(0, (pixels - tileset->margin + tileset->spacing) / (tile + tileset->spacing));
}

void
mw_tileset_set_sheet(MwTileset *tileset, MwImage *image)
{
    mw_image_ref(image);
    g_clear_pointer(&tileset->image, mw_image_unref);
    tileset->image = image;
    tileset->image_width = image->width;
    tileset->image_height = image->height;
    tileset->columns = tiles_along(tileset, image->width, tileset->tile_width);
    tileset->tile_count =
        tileset->columns * tiles_along(tileset, image->height, tileset->tile_height);
}

MwTileInfo *
mw_tileset_find_info(const MwTileset *tileset, int id)
{
    return g_tree_lookup(tileset->tiles, GINT_TO_POINTER(id));
}

MwTileInfo *
mw_tileset_info(MwTileset *tileset, int id)
{
    MwTileInfo *info = mw_tileset_find_info(tileset, id);

    if (info)
        return info;
    info = g_new0(MwTileInfo, 1);
    info->id = id;
    info->properties = mw_properties_new();
    info->frames = g_array_new(FALSE, FALSE, sizeof(MwFrame));
    g_tree_insert(tileset->tiles, GINT_TO_POINTER(id), info);
    return info;
}

GPtrArray *
mw_tileset_infos(const MwTileset *tileset)
{
    GPtrArray *infos = g_ptr_array_new();

    for (GTreeNode *node = g_tree_node_first(tileset->tiles); node; node = g_tree_node_next(node))
        g_ptr_array_add(infos, g_tree_node_value(node));
    return infos;
}

MwTerrain *
mw_tileset_add_terrain(MwTileset *tileset, const char *name)
{
    MwTerrain *terrain = g_new0(MwTerrain, 1);

    terrain->name = g_strdup(name);
    terrain->icon = -1;
    terrain->color_icons = g_array_new(FALSE, FALSE, sizeof(int));
    terrain->tiles = g_array_new(FALSE, FALSE, sizeof(MwTerrainTile));
    g_ptr_array_add(tileset->terrains, terrain);
    return terrain;
}

MwTerrain *
mw_tileset_terrain(MwTileset *tileset, const char *name, int icon)
{
    for (guint i = 0; i < tileset->terrains->len; i++)
        if (g_str_equal(((MwTerrain *)tileset->terrains->pdata[i])->name, name))
            return tileset->terrains->pdata[i];

    g_autoptr(JsonObject) rest = json_object_new();
    MwTerrain *terrain = mw_tileset_add_terrain(tileset, name);

    terrain->icon = icon;
    g_array_append_val(terrain->color_icons, icon);
    json_object_set_string_member(rest, "type", "mixed");
    mw_carry(&terrain->carried, "tiled", rest);
    return terrain;
}

void
mw_terrain_add_tile(MwTerrain *terrain, int id, guint corners)
{
    MwTerrainTile tile = {.tile = id};

    for (guint corner = 0; corner < 4; corner++)
        tile.colors[2 * corner + 1] = corners >> corner & 1;
    g_array_append_val(terrain->tiles, tile);
}

MwImage *
mw_tileset_image(const MwTileset *tileset, int id)
{
    const MwTileInfo *info = tileset->image ? NULL : mw_tileset_find_info(tileset, id);

    return info ? info->image : tileset->image;
}

gboolean
mw_tileset_locate(const MwTileset *tileset, int id, MwBlit *blit)
{
    const MwImage *image = mw_tileset_image(tileset, id);

    if (!image)
        return FALSE;
    blit->source = image;
    blit->key = tileset->has_color_key ? &tileset->color_key : NULL;
    if (!tileset->image) {
        MwRect part = mw_tileset_find_info(tileset, id)->part;

        blit->from = part.width ? part : (MwRect){0, 0, image->width, image->height};
        return TRUE;
    }

    int columns = tiles_along(tileset, image->width, tileset->tile_width);

    if (id < 0 || id >= columns * tiles_along(tileset, image->height, tileset->tile_height))
        return FALSE;
    blit->from =
        (MwRect){tileset->margin + id % columns * (tileset->tile_width + tileset->spacing),
                 tileset->margin + id / columns * (tileset->tile_height + tileset->spacing),
                 tileset->tile_width, tileset->tile_height};
    return TRUE;
}
