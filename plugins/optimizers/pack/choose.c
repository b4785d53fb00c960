/* Which tiles survive, and which of them can share a place. */
#include "pack.h"

static void
keep(Source *source, int id)
{
    if (id >= 0)
        g_tree_insert(source->kept, GINT_TO_POINTER(id), GINT_TO_POINTER(id + 1));
}

static gboolean
is_kept(const Source *source, int id)
{
    return source_new_id(source, id) >= 0;
}

static gboolean
is_annotated(const MwTileInfo *info)
{
    JsonObject *rest = mw_json_peek_object(info->carried, "tiled");

    return info->properties->len || info->frames->len || mw_json_member(rest, "type") ||
           mw_json_member(rest, "class");
}

static void
keep_terrain(Source *source, const MwTerrain *terrain)
{
    keep(source, terrain->icon);
    for (guint i = 0; i < terrain->color_icons->len; i++)
        keep(source, g_array_index(terrain->color_icons, int, i));
    for (guint i = 0; i < terrain->tiles->len; i++)
        keep(source, g_array_index(terrain->tiles, MwTerrainTile, i).tile);
}

void
pack_keep_needed(Source *source, gboolean keep_annotated)
{
    g_autoptr(GPtrArray) infos = mw_tileset_infos(source->tileset);
    g_autoptr(GPtrArray) waiting = g_ptr_array_new();

    for (guint i = 0; keep_annotated && i < source->tileset->terrains->len; i++)
        keep_terrain(source, source->tileset->terrains->pdata[i]);
    for (guint i = 0; i < infos->len; i++) {
        const MwTileInfo *info = infos->pdata[i];

        if (keep_annotated && is_annotated(info))
            keep(source, info->id);
        if (is_kept(source, info->id))
            g_ptr_array_add(waiting, infos->pdata[i]);
    }
    /* A frame may have frames of its own. */
    for (guint i = 0; i < waiting->len; i++) {
        const GArray *frames = ((const MwTileInfo *)waiting->pdata[i])->frames;

        for (guint j = 0; j < frames->len; j++) {
            int id = g_array_index(frames, MwFrame, j).tile;
            MwTileInfo *info = mw_tileset_find_info(source->tileset, id);

            if (info && !is_kept(source, id))
                g_ptr_array_add(waiting, info);
            keep(source, id);
        }
    }
}

/* Returns the tile's pixels as new bytes; they are blank if the sheet has no such tile. */
static GBytes *
cut_out(MwJob *job, const MwTileset *tileset, int id)
{
    g_autoptr(MwImage) tile = mw_image_new(tileset->tile_width, tileset->tile_height, NULL);
    MwBlit blit = {.to = {0, 0, tile->width, tile->height}, .replace = TRUE};

    if (mw_tileset_locate(tileset, id, &blit))
        mw_image_blit(tile, &blit);
    else
        mw_job_warn(job, "tileset \"%s\" has no tile %d, so it became a blank one", tileset->name,
                    id);
    return g_bytes_new(tile->pixels, sizeof(MwColor) * tile->width * tile->height);
}

void
pack_assign_ids(MwJob *job, Source *source)
{
    const GPtrArray *terrains = source->tileset->terrains;
    g_autoptr(GHashTable) in_terrain = g_hash_table_new(NULL, NULL);
    Sheet *sheet = source->sheet;

    for (guint i = 0; i < terrains->len; i++) {
        const GArray *tiles = ((const MwTerrain *)terrains->pdata[i])->tiles;

        for (guint j = 0; j < tiles->len; j++)
            g_hash_table_add(in_terrain,
                             GINT_TO_POINTER(g_array_index(tiles, MwTerrainTile, j).tile));
    }
    for (GTreeNode *node = g_tree_node_first(source->kept); node; node = g_tree_node_next(node)) {
        Origin origin = {source->tileset, GPOINTER_TO_INT(g_tree_node_key(node))};
        g_autoptr(GBytes) pixels = cut_out(job, origin.tileset, origin.id);
        gboolean mere_picture = !mw_tileset_find_info(origin.tileset, origin.id) &&
                                !g_hash_table_contains(in_terrain, g_tree_node_key(node));
        gpointer place = mere_picture ? g_hash_table_lookup(sheet->by_pixels, pixels) : NULL;

        if (!place) {
            g_array_append_val(sheet->origins, origin);
            place = GUINT_TO_POINTER(sheet->origins->len);
            if (mere_picture)
                g_hash_table_insert(sheet->by_pixels, g_steal_pointer(&pixels), place);
        }
        g_tree_insert(source->kept, g_tree_node_key(node), place);
    }
}
