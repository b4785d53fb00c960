/* Which tiles survive. */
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
    const char *class = mw_json_peek_string(rest, "type");

    return info->properties->len || info->frames->len || (class && *class);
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
