/* Reads the grounds, rivers, roads and markers of an overland map, and numbers its islands and
 * waters. */
#include "core/map/pieces.h"
#include "core/map/resource.h"
#include "hexing.h"

#include <mapwright/error.h>
#include <mapwright/json.h>

#define WIDEST_TOWN_CELL 50
#define MOST_CELLS (1 << 24)

static gboolean
is_in_group(const MwCatalogTile *tile, const char *group)
{
    return g_strcmp0(mw_json_to_string(mw_catalog_fact(tile, "group")), group) == 0;
}

/* Returns what a map is, if it is not overland; or NULL. */
static const char *
name_other_kind(const MwMap *map)
{
    g_autofree gboolean *used = mw_map_used_tiles(map);
    double feet = mw_map_cell_feet(map);
    gboolean has_land = FALSE;
    gboolean has_roofs = FALSE;

    for (MwCell cell = 1; cell < map->palette->len; cell++) {
        const MwCatalogTile *tile = used[cell] ? mw_catalog_find(mw_map_tile(map, cell)->name) : 0;

        has_land |= mw_tile_is_land(tile);
        has_roofs |= mw_catalog_flag(tile, "roof");
    }
    if (map->setting == MW_SETTING_INDOOR)
        return "is indoors";
    if (map->orientation)
        return "has no square cells";
    if (has_roofs || (feet > 0 && feet <= WIDEST_TOWN_CELL))
        return "is a town or a battle map";
    return has_land ? NULL : "has none of the built-in land tiles";
}

gboolean
mw_map_check_overland(const MwMap *map, GError **error)
{
    const char *kind = name_other_kind(map);
    MwRect extent = mw_map_extent(map);

    if (kind)
        return mw_fail(error, MW_ERROR_INVALID_INPUT,
                       "only a world, a region or open country becomes a hex map, and this map %s",
                       kind);
    return (gint64)extent.width * extent.height <= MOST_CELLS ||
           mw_fail(error, MW_ERROR_LIMIT, "it spreads over %dx%d cells; hexes are made of up to %d",
                   extent.width, extent.height, MOST_CELLS);
}

static gpointer
load_terrains(gpointer unused G_GNUC_UNUSED)
{
    return mw_resource_json("art/hex.json");
}

static guint16
add_ground(Hexing *hexing, Ground ground)
{
    if (hexing->grounds->len > G_MAXUINT16)
        return G_MAXUINT16;
    g_array_append_val(hexing->grounds, ground);
    return (guint16)(hexing->grounds->len - 1);
}

guint16
mw_hexing_built_in_ground(Hexing *hexing, const MwCatalogTile *tile)
{
    static GOnce once = G_ONCE_INIT;
    JsonObject *terrains = mw_json_peek_object(g_once(&once, load_terrains, NULL), "terrains");

    for (guint i = 1; i < hexing->grounds->len; i++)
        if (mw_tiles_are_variants(tile->name, ground_at(hexing, (guint16)i)->name))
            return (guint16)i;
    return add_ground(
        hexing,
        (Ground){0, tile->name, tile->traits.joins == MW_NETWORK_RIVER, tile->traits.walkable,
                 mw_json_peek_number(mw_json_peek_object(terrains, tile->family), "weight", 1)});
}

/* What is known of a palette entry. */
typedef struct {
    const MwCatalogTile *known;
    guint16 ground;
    gboolean is_land, is_overlay;
} Entry;

static void
read_way(Cell *cell, const MwCatalogTile *tile, MwCell flips)
{
    guint arms = 0;
    const MwFamily *family = mw_family_of((MwPiece){tile->name, flips}, &arms);

    if (!family || family->network >= MW_HEX_NETWORKS)
        return;
    cell->arms[family->network] |= (guint8)arms;
    if (family->crosses < MW_HEX_NETWORKS)
        cell->arms[family->crosses] |= (guint8)(arms ^ 15);
}

/* A tile of the map's own that lies on nothing is a ground too. */
static void
read_tile(Hexing *hexing, Entry *entry, MwPoint at, MwCell tile)
{
    Cell *cell = (Cell *)cell_at(hexing, at);

    if (entry->is_overlay) {
        read_way(cell, entry->known, tile & MW_CELL_FLAGS);
    } else if (entry->is_land) {
        *cell = (Cell){entry->ground};
        mw_grid_set(hexing->markers, at.x, at.y, 0);
    } else if (cell->ground || is_in_group(entry->known, "places")) {
        mw_grid_set(hexing->markers, at.x, at.y, MW_CELL_INDEX(tile));
    } else {
        MwTraits traits = mw_tile_traits(mw_map_tile(hexing->source, tile));

        if (!entry->ground)
            entry->ground =
                add_ground(hexing, (Ground){MW_CELL_INDEX(tile), NULL,
                                            traits.joins == MW_NETWORK_RIVER, traits.walkable, 1});
        cell->ground = entry->ground;
    }
}

static void
read_layers(Hexing *hexing)
{
    const MwMap *map = hexing->source;
    g_autofree Entry *entries = g_new0(Entry, map->palette->len);

    for (MwCell cell = 1; cell < map->palette->len; cell++) {
        const MwCatalogTile *known = mw_catalog_find(mw_map_tile(map, cell)->name);

        entries[cell] =
            (Entry){known, 0, mw_tile_is_land(known), mw_catalog_flag(known, "overlay")};
        if (entries[cell].is_land)
            entries[cell].ground = mw_hexing_built_in_ground(hexing, known);
    }
    for (guint i = 0; i < map->layers->len; i++) {
        const MwLayer *layer = map->layers->pdata[i];
        g_auto(MwGridIter) it = mw_grid_iter(layer->cells);

        while (mw_layer_is_shown(layer) && mw_grid_next(&it))
            read_tile(hexing, &entries[MW_CELL_INDEX(it.cell)], (MwPoint){it.x, it.y}, it.cell);
    }
}

typedef struct {
    Hexing *hexing;
    gboolean is_water;
    guint number;
} Numbering;

static gboolean
take_body(MwPoint at, int distance G_GNUC_UNUSED, gpointer user)
{
    const Numbering *numbering = user;
    Cell *cell = (Cell *)cell_at(numbering->hexing, at);

    if (!cell->ground || cell->body ||
        ground_at(numbering->hexing, cell->ground)->is_water != numbering->is_water)
        return FALSE;
    cell->body = numbering->number;
    return TRUE;
}

static gboolean
take_reach(MwPoint at, int distance G_GNUC_UNUSED, gpointer user)
{
    const Numbering *numbering = user;
    Cell *cell = (Cell *)cell_at(numbering->hexing, at);

    if (cell->reach || !ground_at(numbering->hexing, cell->ground)->is_walkable)
        return FALSE;
    cell->reach = numbering->number;
    return TRUE;
}

void
mw_hexing_survey(Hexing *hexing)
{
    guint reaches = 0;

    hexing->cells = g_new0(Cell, (gsize)hexing->extent.width * hexing->extent.height);
    g_array_set_size(hexing->grounds, 1);
    g_array_set_size(hexing->body_sizes, 1);
    read_layers(hexing);
    MW_FOR_CELLS (at, hexing->extent) {
        const Cell *cell = cell_at(hexing, at);
        const Ground *ground = ground_at(hexing, cell->ground);

        if (cell->ground && !cell->body) {
            Numbering numbering = {hexing, ground->is_water, hexing->body_sizes->len};
            guint size = (guint)mw_flood(at, take_body, &numbering, NULL);

            g_array_append_val(hexing->body_sizes, size);
        }
        if (ground->is_walkable && !cell->reach)
            mw_flood(at, take_reach, &(Numbering){hexing, .number = ++reaches}, NULL);
    }
}
