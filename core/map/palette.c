#include <mapwright/json.h>
#include <mapwright/map.h>

static MwCell
add_tile(MwMap *map, const char *name)
{
    const MwCatalogTile *known = mw_catalog_find(name);
    MwTile *tile = g_new0(MwTile, 1);

    tile->name = g_strdup(name);
    tile->meaning = known ? known->meaning : MW_MEANING_NONE;
    g_ptr_array_add(map->palette, tile);
    if (name && !g_hash_table_contains(map->by_name, name))
        g_hash_table_insert(map->by_name, g_strdup(name), GUINT_TO_POINTER(map->palette->len - 1));
    return map->palette->len - 1;
}

MwCell
mw_map_named_cell(MwMap *map, const char *name)
{
    MwCell cell = GPOINTER_TO_UINT(g_hash_table_lookup(map->by_name, name));

    return cell ? cell : add_tile(map, name);
}

static const char *
text_property(const MwTileInfo *info, const char *name)
{
    const char *text = info ? mw_json_to_string(mw_properties_get(info->properties, name)) : NULL;

    return text && *text ? text : NULL;
}

/* Returns a new object, or NULL if it states none. A game may use a trait's name for something of
 * its own, so a property that does not fit is passed over. */
static JsonObject *
read_traits(const MwTileInfo *info)
{
    JsonObject *traits = NULL;

    for (const MwOption *field = mw_trait_fields; info && field->name; field++) {
        JsonNode *value = mw_properties_get(info->properties, field->name);

        if (!value)
            continue;

        g_autoptr(JsonObject) stated = json_object_new();

        json_object_set_member(stated, field->name, json_node_copy(value));

        g_autoptr(JsonObject) checked = mw_traits_check(stated, NULL);

        if (checked && !traits)
            traits = json_object_new();
        if (checked)
            mw_json_merge(traits, checked);
    }
    return traits;
}

MwCell
mw_map_art_cell(MwMap *map, MwTileset *tileset, int id)
{
    MwCell cell = GPOINTER_TO_UINT(
        g_hash_table_lookup(map->by_art, &(MwTile){.tileset = tileset, .art = id}));

    if (cell)
        return cell;

    const MwTileInfo *info = mw_tileset_find_info(tileset, id);
    MwMeaning meaning = mw_meaning_parse(text_property(info, "meaning"));

    cell = add_tile(map, text_property(info, "name"));

    MwTile *tile = mw_map_tile(map, cell);

    tile->traits = read_traits(info);
    if (meaning != MW_MEANING_NONE)
        tile->meaning = meaning;
    else if (tile->meaning == MW_MEANING_NONE)
        tile->meaning = mw_meaning_of_traits(tile->traits);
    tile->glyph = g_strdup(text_property(info, "glyph"));
    mw_map_set_art(map, cell, tileset, id);
    return cell;
}

void
mw_map_set_art(MwMap *map, MwCell cell, MwTileset *tileset, int id)
{
    MwTile *tile = mw_map_tile(map, cell);

    if (GPOINTER_TO_UINT(g_hash_table_lookup(map->by_art, tile)) == MW_CELL_INDEX(cell))
        g_hash_table_remove(map->by_art, tile);
    tile->tileset = tileset;
    tile->art = id;
    if (tileset && !g_hash_table_contains(map->by_art, tile))
        g_hash_table_insert(map->by_art, tile, GUINT_TO_POINTER(MW_CELL_INDEX(cell)));
}

gboolean *
mw_map_used_tiles(const MwMap *map)
{
    gboolean *used = g_new0(gboolean, map->palette->len);

    for (guint i = 0; i < map->layers->len; i++) {
        const MwLayer *layer = map->layers->pdata[i];
        g_auto(MwGridIter) it = mw_grid_iter(layer->cells);

        while (mw_grid_next(&it))
            used[MW_CELL_INDEX(it.cell)] = TRUE;
        for (guint j = 0; j < layer->objects->len; j++)
            used[MW_CELL_INDEX(((const MwObject *)layer->objects->pdata[j])->cell)] = TRUE;
    }
    used[0] = FALSE;
    return used;
}

gboolean
mw_map_has_own_art(const MwMap *map)
{
    gboolean has_cells = FALSE;
    gboolean has_objects = FALSE;

    for (guint i = 0; i < map->layers->len; i++) {
        const MwLayer *layer = map->layers->pdata[i];

        if (layer->image)
            return TRUE;
        has_cells = has_cells || mw_grid_count(layer->cells);
        has_objects = has_objects || layer->objects->len;
    }

    /* A glyph map has a theme, or else no size but that of its cells. */
    gboolean from_tiled = (map->width && !map->theme) || mw_json_member(map->carried, "tiled");

    return map->tilesets->len || map->orientation || (!has_cells && (has_objects || from_tiled));
}

const char *
mw_tile_gemap(const MwTile *tile)
{
    const MwCatalogTile *known = mw_catalog_find(tile->name);

    return known && known->meaning == tile->meaning ? known->gemap : mw_meaning_tile(tile->meaning);
}

const MwCatalogTile *
mw_tile_in_catalog(const MwTile *tile)
{
    const MwCatalogTile *known = mw_catalog_find(tile->name);

    return known && known->meaning == tile->meaning
               ? known
               : mw_catalog_find(mw_meaning_tile(tile->meaning));
}

MwTraits
mw_tile_traits(const MwTile *tile)
{
    const MwCatalogTile *known = mw_catalog_find(tile->name);
    MwTraits traits = known && known->meaning == tile->meaning ? known->traits
                                                               : *mw_meaning_traits(tile->meaning);

    mw_traits_apply(&traits, tile->traits);
    return traits;
}

MwTraits *
mw_map_palette_traits(const MwMap *map)
{
    MwTraits *traits = g_new(MwTraits, map->palette->len);

    for (guint i = 0; i < map->palette->len; i++)
        traits[i] = mw_tile_traits(mw_map_tile(map, i));
    return traits;
}

const char *
mw_tile_glyph(const MwTile *tile)
{
    const MwCatalogTile *known = mw_tile_in_catalog(tile);

    if (tile->glyph)
        return tile->glyph;
    return known ? known->glyph : "?";
}
