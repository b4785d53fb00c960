#include <mapwright/collisions.h>
#include <mapwright/json.h>
#include <mapwright/picture.h>

#include <string.h>

/* What a tile without a meaning is to the rules, on a map that marks collisions. */
#define UNMARKED_TILE "open ground"
/* A larger map without tiles gets no ground, since nothing in its file pays for the cells. */
#define LARGEST_BARE_MAP (1 << 22)

static gboolean
act_alike(const MwTile *a, const MwTile *b)
{
    MwTraits traits[] = {mw_tile_traits(a), mw_tile_traits(b)};

    return a->meaning == b->meaning &&
           ((!a->traits && !b->traits) || memcmp(&traits[0], &traits[1], sizeof *traits) == 0);
}

static MwCell
name_tile(MwMap *into, const MwTile *tile)
{
    g_autofree char *by_art =
        g_strdup_printf("%s:%d", tile->tileset ? tile->tileset->name : "tile", tile->art);
    const MwCatalogTile *known = mw_catalog_find(tile->name);
    const char *name = known && known->meaning != tile->meaning ? NULL : tile->name;
    guint count = into->palette->len;

    if (!name && !tile->glyph && !tile->traits)
        name = mw_meaning_tile(tile->meaning);

    MwCell cell = mw_map_named_cell(into, name ? name : by_art);

    /* Two tiles of one name that do different things stay two tiles. */
    if (cell < count && !act_alike(mw_map_tile(into, cell), tile))
        cell = mw_map_named_cell(into, by_art);
    mw_map_tile(into, cell)->meaning = tile->meaning;
    if (tile->traits && !mw_map_tile(into, cell)->traits)
        mw_map_tile(into, cell)->traits = mw_json_clone(tile->traits);
    if (tile->glyph)
        mw_set_string(&mw_map_tile(into, cell)->glyph, tile->glyph);
    return cell;
}

MwCell
mw_map_name_cell(MwMap *into, const MwMap *map, const MwLayer *layer, MwCell cell, MwCell *known)
{
    const MwTile *tile = mw_map_tile(map, cell);

    if (layer->meaning != MW_MEANING_NONE && layer->meaning != tile->meaning)
        return mw_map_named_cell(into, mw_meaning_tile(layer->meaning));
    if (!known[MW_CELL_INDEX(cell)])
        known[MW_CELL_INDEX(cell)] = name_tile(into, tile);
    return known[MW_CELL_INDEX(cell)];
}

/* Returns whether any tile is left open. */
static gboolean
lay_ground(MwMap *flat, MwGrid *cells, const MwCollisions *collisions, MwFlatten mode,
           MwCell ground)
{
    g_auto(MwGridIter) it = mw_grid_iter(cells);
    gboolean any = FALSE;

    while (mw_grid_next(&it)) {
        const MwTile *tile = mw_map_tile(flat, it.cell);

        any |= !mw_collisions_block(collisions, (MwPoint){it.x, it.y});
        if (!tile->meaning && !(mode == MW_FLATTEN_LOOKS && tile->glyph) &&
            !(tile->traits && mw_tile_traits(tile).walkable))
            mw_grid_set(cells, it.x, it.y, ground);
    }
    return any;
}

/* What blocks already stays what it is, and so does a door. */
static void
lay_walls(MwMap *flat, MwGrid *cells, const MwCollisions *collisions)
{
    g_auto(MwGridIter) it = mw_grid_iter(collisions->cells);

    while (mw_grid_next(&it)) {
        MwMeaning meaning = mw_map_tile(flat, mw_grid_get(cells, it.x, it.y))->meaning;

        if (it.cell & MW_COLLISION_BLOCKED && meaning != MW_MEANING_DOOR &&
            !mw_meaning_blocks(meaning))
            mw_grid_set(cells, it.x, it.y,
                        mw_map_named_cell(flat, mw_meaning_tile(MW_MEANING_WALL)));
    }
}

static void
apply_collisions(MwMap *flat, MwGrid *cells, const MwCollisions *collisions, MwFlatten mode)
{
    const MwMap *map = collisions->map;
    MwCell ground = mw_map_named_cell(
        flat, mode == MW_FLATTEN_LOOKS ? mw_meaning_tile(MW_MEANING_FLOOR) : UNMARKED_TILE);
    MwRect stated = {0, 0, map->width, map->height};
    g_autoptr(JsonObject) report = mw_collisions_report(collisions);

    if (mode == MW_FLATTEN_MEANINGS)
        mw_map_tile(flat, ground)->meaning = MW_MEANING_GROUND;
    if ((!lay_ground(flat, cells, collisions, mode, ground) || mw_map_shows_picture(map)) &&
        (gint64)stated.width * stated.height <= LARGEST_BARE_MAP)
        MW_FOR_CELLS (at, stated)
            if (!mw_grid_get(cells, at.x, at.y))
                mw_grid_set(cells, at.x, at.y, ground);
    lay_walls(flat, cells, collisions);
    if (mode == MW_FLATTEN_MEANINGS)
        g_ptr_array_extend_and_steal(flat->features, mw_marks_to_walls(collisions->cells));
    json_object_set_boolean_member(report, "withMeanings", collisions->has_meanings);
    mw_carry(&flat->carried, MW_COLLISIONS_FAMILY, report);
}

JsonObject *
mw_flat_collisions(const MwMap *flat)
{
    return mw_json_peek_object(flat->carried, MW_COLLISIONS_FAMILY);
}

gboolean
mw_flat_tile_is_unmarked(const MwTile *tile)
{
    return g_strcmp0(tile->name, UNMARKED_TILE) == 0;
}

MwMap *
mw_map_flatten(const MwMap *map, MwFlatten mode)
{
    MwMap *flat = mw_map_new(map->name);
    MwGrid *cells = mw_map_add_layer(flat, MW_LAYER_TILES, "Tiles")->cells;
    g_autofree MwCell *known = g_new0(MwCell, map->palette->len);

    flat->width = map->width;
    flat->height = map->height;
    for (guint i = 0; i < map->layers->len; i++) {
        const MwLayer *layer = map->layers->pdata[i];
        g_auto(MwGridIter) it = mw_grid_iter(layer->cells);
        gboolean counts = mode == MW_FLATTEN_MEANINGS ? mw_layer_counts_for_rules(layer)
                                                      : mw_layer_is_shown(layer);

        while (counts && mw_grid_next(&it)) {
            const MwTile *tile = mw_map_tile(map, it.cell);
            gboolean covers = layer->meaning || tile->meaning ||
                              (mode == MW_FLATTEN_LOOKS && (tile->name || tile->glyph));

            if (covers || !mw_grid_get(cells, it.x, it.y))
                mw_grid_set(cells, it.x, it.y, mw_map_name_cell(flat, map, layer, it.cell, known));
        }
    }

    g_autoptr(MwCollisions) collisions = mw_map_collisions(map);

    /* A map that has looks of its own shows those. */
    if (collisions && (mode == MW_FLATTEN_MEANINGS || !collisions->has_meanings))
        apply_collisions(flat, cells, collisions, mode);
    return flat;
}
