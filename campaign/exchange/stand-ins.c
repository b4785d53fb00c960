/* A map of named tiles is exported to Tiled with sheets of the built-in art or of glyphs. Without
 * them again, it goes by the same names as before, and is drawn with whatever art is best. */
#include "maps.h"

#include <mapwright/art.h>
#include <mapwright/hex-art.h>

/* The names that the Tiled writer gives to the sheets that it makes for spans. */
#define SCALED_PREFIX "scaled-"

/* Returns whether its tiles say no more than an export has them say. */
static gboolean
is_plain(const MwTileset *tileset)
{
    g_autoptr(GPtrArray) infos = mw_tileset_infos(tileset);

    for (guint i = 0; i < infos->len; i++) {
        const MwTileInfo *info = infos->pdata[i];
        guint own = (mw_properties_get(info->properties, "name") != NULL) +
                    (mw_properties_get(info->properties, "meaning") != NULL) +
                    (mw_properties_get(info->properties, "glyph") != NULL);

        for (const MwOption *trait = mw_trait_fields; trait->name; trait++)
            own += mw_properties_get(info->properties, trait->name) != NULL;
        if (info->frames->len || info->shapes || info->carried || info->properties->len > own)
            return FALSE;
    }
    return tileset->image && !tileset->terrains->len && !tileset->properties->len;
}

static gboolean
is_built_in(MwRequestContext *context, const MwTileset *tileset, int zoom)
{
    return is_plain(tileset) &&
           mw_job_is_built_in_sheet(&(MwJob){.context = context}, tileset, zoom);
}

/* Gives the tiles of a tileset their art in `base`, or none, and removes it. */
static void
drop(MwMap *map, MwTileset *tileset, MwTileset *base)
{
    for (MwCell cell = 1; cell < map->palette->len; cell++) {
        const MwTile *tile = mw_map_tile(map, cell);
        const MwCatalogTile *known = base ? mw_catalog_find(tile->name) : NULL;

        if (tile->tileset == tileset)
            mw_map_set_art(map, cell, known ? base : NULL, known ? known->id : 0);
    }
    g_ptr_array_remove(map->tilesets, tileset);
}

static gboolean
has_only_tile_layers(const MwMap *map)
{
    for (guint i = 0; i < map->layers->len; i++) {
        const MwLayer *layer = map->layers->pdata[i];

        if (layer->kind == MW_LAYER_OBJECTS || layer->kind == MW_LAYER_IMAGE)
            return FALSE;
    }
    return TRUE;
}

void
mw_map_drop_built_in_art(MwRequestContext *context, MwMap *map)
{
    g_autoptr(MwMap) blank = mw_map_new("");
    MwTileset *base = NULL;

    for (guint i = 0; i < map->tilesets->len; i++)
        if (is_built_in(context, map->tilesets->pdata[i], 1))
            base = map->tilesets->pdata[i];
    for (guint i = map->tilesets->len; i-- > 0;) {
        MwTileset *tileset = map->tilesets->pdata[i];

        if (base && !mw_hex_tileset_named(base) &&
            (is_built_in(context, tileset, 2) ||
             (g_str_has_prefix(tileset->name, SCALED_PREFIX) && is_plain(tileset))))
            drop(map, tileset, base);
    }
    /* What else the map has gained is measured in that sheet's pixels, and drawn together with it.
     */
    if (!base || map->tilesets->len > 1 || !has_only_tile_layers(map))
        return;
    drop(map, base, NULL);
    /* The size of a hex's tile is part of its shape. */
    if (g_strcmp0(map->orientation, "hexagonal") == 0)
        return;
    map->tile_width = blank->tile_width;
    map->tile_height = blank->tile_height;
    mw_set_string(&map->render_order, NULL);
}

void
mw_map_drop_stand_ins(MwRequestContext *context, MwMap *map)
{
    for (guint i = map->tilesets->len; i-- > 0;) {
        MwTileset *tileset = map->tilesets->pdata[i];

        if (g_str_equal(tileset->name, MW_GLYPH_TILESET) && is_plain(tileset))
            drop(map, tileset, NULL);
    }
    mw_map_drop_built_in_art(context, map);
}
