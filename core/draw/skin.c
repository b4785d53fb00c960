/* Finds art by the names that tilesets give their tiles. */
#include <mapwright/art.h>

struct MwSkin {
    /* Owns the tilesets of the option; NULL without one. */
    MwMap *source;
    /* MwArt by name: from the option, and from the map's own tilesets. */
    GHashTable *given, *own;
};

static gboolean
is_glyph_sheet(const MwTileset *tileset)
{
    return g_strcmp0(tileset->name, MW_GLYPH_TILESET) == 0;
}

static void
index_name(GHashTable *by_name, const char *name, MwArt art)
{
    if (name && *name && art.tileset && !is_glyph_sheet(art.tileset) &&
        !g_hash_table_contains(by_name, name))
        g_hash_table_insert(by_name, (gpointer)name, g_memdup2(&art, sizeof art));
}

/* Of the tiles with one name, the first that the map uses keeps it, or else the first of all. */
static void
index_names(const MwMap *map, GHashTable *by_name)
{
    for (MwCell cell = 1; cell < map->palette->len; cell++) {
        const MwTile *tile = mw_map_tile(map, cell);

        index_name(by_name, tile->name, (MwArt){tile->tileset, tile->art});
    }
    for (guint i = 0; i < map->tilesets->len; i++) {
        const MwTileset *tileset = map->tilesets->pdata[i];
        g_autoptr(GPtrArray) infos = mw_tileset_infos(tileset);

        for (guint j = 0; j < infos->len; j++) {
            const MwTileInfo *info = infos->pdata[j];

            index_name(by_name, mw_json_to_string(mw_properties_get(info->properties, "name")),
                       (MwArt){tileset, info->id});
        }
    }
}

void
mw_skin_free(MwSkin *skin)
{
    g_hash_table_unref(skin->given);
    g_hash_table_unref(skin->own);
    g_clear_pointer(&skin->source, mw_map_free);
    g_free(skin);
}

MwArt
mw_skin_find(const MwSkin *skin, const MwTile *tile)
{
    const MwArt *art = tile->name ? g_hash_table_lookup(skin->given, tile->name) : NULL;

    if (!art && tile->tileset && !(tile->name && is_glyph_sheet(tile->tileset)))
        return (MwArt){tile->tileset, tile->art};
    if (!art && tile->name)
        art = g_hash_table_lookup(skin->own, tile->name);
    return art ? *art : (MwArt){0};
}

MwSkin *
mw_skin_new(const MwMap *map, MwMap *source)
{
    g_autoptr(MwSkin) skin = g_new0(MwSkin, 1);

    skin->source = source;
    skin->given = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    skin->own = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    index_names(map, skin->own);
    if (source)
        index_names(source, skin->given);
    return !source || g_hash_table_size(skin->given) ? g_steal_pointer(&skin) : NULL;
}
