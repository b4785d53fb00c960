#include "tiles.h"

#include <mapwright/wang.h>

#include <string.h>

/* The corner pieces are the concave ones, and are named after their one dry corner. */
static const struct {
    const char *key, *place;
} pieces[WET + 1] = {
    [SE] = {"top-left", "-1,-1"},
    [SW | SE] = {"top-center", "-1,0"},
    [SW] = {"top-right", "-1,1"},
    [NE | SE] = {"middle-left", "0,-1"},
    [WET] = {"middle-center", "0,0"},
    [NW | SW] = {"middle-right", "0,1"},
    [NE] = {"bottom-left", "1,-1"},
    [NW | NE] = {"bottom-center", "1,0"},
    [NW] = {"bottom-right", "1,1"},
    [WET ^ NW] = {"corner-top-left", "-1,-1"},
    [WET ^ NE] = {"corner-top-right", "-1,1"},
    [WET ^ SW] = {"corner-bottom-left", "1,-1"},
    [WET ^ SE] = {"corner-bottom-right", "1,1"},
};

static void
file_under(GHashTable *table, const char *key, MwCell cell)
{
    if (!g_hash_table_contains(table, key))
        g_hash_table_insert(table, g_strdup(key), g_array_new(FALSE, FALSE, sizeof(MwCell)));
    g_array_append_val(g_hash_table_lookup(table, key), cell);
}

/* One tile may have several keys. */
static void
read_keys(Finder *finder, MwTileset *tileset, const MwTileInfo *info)
{
    for (guint i = 0; i < info->properties->len; i++) {
        const MwProperty *property = info->properties->pdata[i];
        const char *text = mw_json_to_string(property->value);
        gboolean is_key = g_str_equal(property->name, "key");

        if (!text || (!is_key && !g_str_equal(property->name, "groundSpots")))
            continue;

        g_auto(GStrv) names = g_strsplit(text, ",", -1);

        for (char **name = names; *name; name++)
            file_under(is_key ? finder->keys : finder->spot_fills, g_strstrip(*name),
                       mw_map_art_cell(finder->kit->map, tileset, info->id));
    }
}

void
finder_init(Finder *finder, Kit *kit)
{
    GDestroyNotify unref = (GDestroyNotify)g_array_unref;

    *finder = (Finder){
        .kit = kit,
        .keys = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, unref),
        .spot_fills = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, unref),
        .parking = mw_map_add_layer(kit->map, MW_LAYER_TILES, "tileset-ref"),
    };
    for (guint i = 0; i < kit->map->tilesets->len; i++) {
        g_autoptr(GPtrArray) infos = mw_tileset_infos(kit->map->tilesets->pdata[i]);

        for (guint j = 0; j < infos->len; j++)
            read_keys(finder, kit->map->tilesets->pdata[i], infos->pdata[j]);
    }
}

void
finder_clear(Finder *finder)
{
    g_hash_table_unref(finder->keys);
    g_hash_table_unref(finder->spot_fills);
    g_clear_error(&finder->fault);
}

MwCell
find_key(const Finder *finder, const char *prefix, const char *key)
{
    g_autofree char *whole = g_strconcat(prefix, key, NULL);
    const GArray *cells = g_hash_table_lookup(finder->keys, whole);

    return cells ? g_array_index(cells, MwCell, cells->len - 1) : 0;
}

static MwCell
cell_of_gid(Finder *finder, const char *name, gint64 gid)
{
    MwMap *map = finder->kit->map;
    MwTileset *owner = NULL;

    if (!gid || finder->fault)
        return 0;
    for (guint i = 0; i < map->tilesets->len; i++) {
        MwTileset *tileset = map->tilesets->pdata[i];

        if (tileset->first_gid <= gid && (!owner || tileset->first_gid > owner->first_gid))
            owner = tileset;
    }

    int id = owner ? (int)(gid - owner->first_gid) : 0;

    if (!owner || !(id < owner->tile_count || mw_tileset_find_info(owner, id))) {
        mw_error_set(&finder->fault, MW_ERROR_INVALID_INPUT,
                     "%s: no tileset has the gid %" G_GINT64_FORMAT, name, gid);
        return 0;
    }

    MwCell cell = mw_map_art_cell(map, owner, id);

    mw_grid_set(finder->parking->cells, (int)mw_grid_count(finder->parking->cells), -1, cell);
    return cell;
}

MwCell
find_gid(Finder *finder, JsonObject *holder, const char *name)
{
    return cell_of_gid(finder, name, mw_json_peek_int(holder, name, 0));
}

void
find_gids(Finder *finder, JsonObject *holder, const char *name, GArray *cells)
{
    JsonArray *gids = mw_json_peek_array(holder, name);

    for (guint i = 0; i < mw_json_length(gids); i++) {
        MwCell cell = cell_of_gid(finder, name, json_array_get_int_element(gids, i));

        if (cell)
            g_array_append_val(cells, cell);
    }
}

void
find_on_layer(const Finder *finder, const char *name, GArray *cells)
{
    const GPtrArray *layers = finder->kit->map->layers;

    for (guint i = 0; i < layers->len; i++) {
        const MwLayer *layer = layers->pdata[i];

        if (!g_str_equal(layer->name, name))
            continue;

        g_auto(MwGridIter) it = mw_grid_iter(layer->cells);

        while (mw_grid_next(&it))
            g_array_append_val(cells, it.cell);
    }
}

/* Fills the gaps of `ring` with the tiles that have one colour at its wet corners and another at
 * the rest. */
static void
read_pair(MwMap *map, MwTileset *tileset, const MwWangSet *set, int inside, int outside, Ring *ring)
{
    for (guint corners = 1; corners <= WET && inside != outside; corners++) {
        MwWangTile tile = mw_wang_likeliest(set, mw_wang_id_from_corners(corners, inside, outside));

        if (pieces[corners].key && !ring->by_corners[corners] && tile.tile >= 0)
            ring->by_corners[corners] = mw_map_art_cell(map, tileset, tile.tile) | tile.flips;
    }
}

/* Of the colours that it has transitions to, that of the composite's ground comes first. */
static void
read_color(const Kit *kit, MwTileset *tileset, const MwWangSet *set, int color, Ring *ring)
{
    for (guint i = 0; i < kit->grounds->len; i++) {
        const MwTile *ground = mw_map_tile(kit->map, g_array_index(kit->grounds, MwCell, i));
        MwWangId id;

        if (ground->tileset == tileset && mw_wang_tile_id(set, (MwWangTile){ground->art, 0}, &id))
            read_pair(kit->map, tileset, set, color, mw_wang_main_color(set, id), ring);
    }
    read_pair(kit->map, tileset, set, color, MAX(set->base, 0), ring);
    for (int other = 0; other <= set->color_count; other++)
        read_pair(kit->map, tileset, set, color, other, ring);
}

/* Fills the gaps of `ring` from the sets called `name`, or from the other sets' colours of that
 * name. Of two sets, the later counts. */
static void
read_terrains(const Kit *kit, const char *name, gboolean by_set, Ring *ring)
{
    for (guint i = kit->map->tilesets->len; i-- > 0;) {
        MwTileset *tileset = kit->map->tilesets->pdata[i];

        for (guint j = tileset->terrains->len; j-- > 0;) {
            const MwTerrain *terrain = tileset->terrains->pdata[j];

            if (g_str_equal(terrain->name, name) != by_set)
                continue;

            g_autoptr(MwWangSet) set = mw_wang_set_new_by_corners(tileset, terrain);
            int color = mw_wang_find_color(set, name);

            if (color || by_set)
                read_color(kit, tileset, set, MAX(color, 1), ring);
        }
    }
}

static void
fill_gaps(Ring *ring, const Ring *from)
{
    for (guint i = 0; i <= WET; i++)
        if (!ring->by_corners[i])
            ring->by_corners[i] = from->by_corners[i];
}

gboolean
ring_has_sides(const Ring *ring)
{
    for (guint i = 0; i < WET; i++)
        if (ring->by_corners[i] && !is_concave(i))
            return TRUE;
    return FALSE;
}

void
find_ring(Finder *finder, const char *name, Ring *ring)
{
    g_autofree char *prefix =
        g_str_equal(name, "path") ? g_strdup("") : g_strconcat(name, "-", NULL);
    Ring keyed = {0};
    Ring painted = {0};
    gboolean keyed_corners = FALSE;

    for (guint i = 0; i <= WET; i++) {
        keyed.by_corners[i] = pieces[i].key ? find_key(finder, prefix, pieces[i].key) : 0;
        keyed_corners |= keyed.by_corners[i] && is_concave(i);
    }
    read_terrains(finder->kit, name, TRUE, &painted);
    if (!ring_has_sides(&painted) && !painted.by_corners[WET])
        read_terrains(finder->kit, name, FALSE, &painted);
    /* A stray key does not spoil a whole terrain set. */
    if (keyed_corners && ring_has_sides(&keyed))
        fill_gaps(ring, &keyed);
    fill_gaps(ring, &painted);
    fill_gaps(ring, &keyed);
}

void
find_ring_by_gids(Finder *finder, JsonObject *holder, Ring *ring)
{
    for (guint i = 0; i <= WET; i++) {
        const char *table = is_concave(i) ? "corners" : "surroundingTiles";
        JsonObject *gids = mw_json_peek_object(holder, table);

        if (!pieces[i].key || ring->by_corners[i])
            continue;

        const char *name = pieces[i].key + (is_concave(i) ? strlen("corner-") : 0);
        gint64 gid = mw_json_peek_int(gids, pieces[i].place, mw_json_peek_int(gids, name, 0));

        ring->by_corners[i] = cell_of_gid(finder, table, gid);
    }
}
