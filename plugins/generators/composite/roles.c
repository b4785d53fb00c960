/* The roles that tiles get from their `key` properties, from terrain sets and from special layers.
 */
#include "kit.h"

#include <string.h>

#define NE MW_CORNER_NE
#define SE MW_CORNER_SE
#define SW MW_CORNER_SW
#define NW MW_CORNER_NW

/* The corner pieces are the concave ones, and are named after their one dry corner. */
static const char *const ring_keys[MW_CORNER_ALL + 1] = {
    [SE] = "top-left",
    [SW | SE] = "top-center",
    [SW] = "top-right",
    [NE | SE] = "middle-left",
    [MW_CORNER_ALL] = "middle-center",
    [NW | SW] = "middle-right",
    [NE] = "bottom-left",
    [NW | NE] = "bottom-center",
    [NW] = "bottom-right",
    [NE | SE | SW] = "corner-top-left",
    [NW | SE | SW] = "corner-top-right",
    [NW | NE | SE] = "corner-bottom-left",
    [NW | NE | SW] = "corner-bottom-right",
};

static const char *const border_keys[PLACES] = {
    "border-top-left", "border-top",         "border-top-right", "border-left",         NULL,
    "border-right",    "border-bottom-left", "border-bottom",    "border-bottom-right",
};

static void
give_role(Kit *kit, const char *key, MwCell cell)
{
    if (g_str_equal(key, "groundTile"))
        g_array_append_val(kit->grounds, cell);
    if (g_str_equal(key, "pathTile"))
        kit->path = cell;
    for (guint i = 0; i < G_N_ELEMENTS(ring_keys); i++)
        if (g_strcmp0(key, ring_keys[i]) == 0)
            kit->path_ring.by_corners[i] = cell;
    for (guint i = 0; i < G_N_ELEMENTS(border_keys); i++)
        if (g_strcmp0(key, border_keys[i]) == 0)
            kit->border[i] = cell;
}

static void
read_keys(Kit *kit, MwTileset *tileset)
{
    g_autoptr(GPtrArray) infos = mw_tileset_infos(tileset);

    for (guint i = 0; i < infos->len; i++) {
        const MwTileInfo *info = infos->pdata[i];

        /* One tile may have several. */
        for (guint j = 0; j < info->properties->len; j++) {
            const MwProperty *property = info->properties->pdata[j];
            const char *key = mw_json_to_string(property->value);

            if (key && g_str_equal(property->name, "key"))
                give_role(kit, key, mw_map_art_cell(kit->map, tileset, info->id));
        }
    }
}

/* Fills the gaps of `ring` from the terrain sets called `name`. */
static void
read_terrain(Kit *kit, const char *name, Ring *ring)
{
    for (guint i = 0; i < kit->map->tilesets->len; i++) {
        MwTileset *tileset = kit->map->tilesets->pdata[i];

        for (guint j = 0; j < tileset->terrains->len; j++) {
            const MwTerrain *terrain = tileset->terrains->pdata[j];

            for (guint k = 0; g_str_equal(terrain->name, name) && k < terrain->tiles->len; k++) {
                const MwTerrainTile *tile = &g_array_index(terrain->tiles, MwTerrainTile, k);
                guint corners = 0;

                for (guint corner = 0; corner < 4; corner++)
                    corners |= (guint)(tile->colors[2 * corner + 1] == 1) << corner;
                if (corners && !ring->by_corners[corners])
                    ring->by_corners[corners] = mw_map_art_cell(kit->map, tileset, tile->tile);
            }
        }
    }
}

static void
read_variations(Kit *kit)
{
    for (guint i = 0; i < kit->map->layers->len; i++) {
        const MwLayer *layer = kit->map->layers->pdata[i];
        g_auto(MwGridIter) it = mw_grid_iter(layer->cells);

        while (g_str_equal(layer->name, "ground-variations") && mw_grid_next(&it))
            g_array_append_val(kit->variations, it.cell);
    }
}

/* So that the rules, which read meanings, can walk on the result. */
static void
mark_as_ground(Kit *kit, MwCell cell)
{
    MwTile *tile = mw_map_tile(kit->map, cell);

    if (!cell || tile->meaning)
        return;
    tile->meaning = MW_MEANING_GROUND;
    mw_properties_add(mw_tileset_info(tile->tileset, tile->art)->properties, "meaning", NULL,
                      mw_json_string(mw_meaning_name(tile->meaning)));
}

gboolean
kit_read_roles(Kit *kit, GError **error)
{
    for (guint i = 0; i < kit->map->tilesets->len; i++)
        read_keys(kit, kit->map->tilesets->pdata[i]);
    read_terrain(kit, "path", &kit->path_ring);
    read_variations(kit);
    if (!kit->path)
        kit->path = kit->path_ring.by_corners[MW_CORNER_ALL];
    if (kit->grounds->len == 0)
        return mw_fail(error, MW_ERROR_INVALID_INPUT,
                       "no tile is marked as the ground; in the tileset, give one a string "
                       "property called \"key\" with the value \"groundTile\"");
    for (guint i = 0; i < kit->grounds->len; i++)
        mark_as_ground(kit, g_array_index(kit->grounds, MwCell, i));
    return TRUE;
}
