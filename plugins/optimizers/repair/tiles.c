/* Which tile a meaning gets, and on which layer: as the map itself does it wherever it can. */
#include "repair.h"

#include <mapwright/art.h>

/* For a map of the catalog's art that has no tile of the meaning yet. */
static const char *const art_tiles[MEANINGS] = {
    [MW_MEANING_FLOOR] = "interior-floor-1",
    [MW_MEANING_GROUND] = "grass-1",
    [MW_MEANING_BRIDGE] = "river-bridge-h",
    [MW_MEANING_DOOR] = "interior-door-h",
    [MW_MEANING_STAIRS_UP] = "interior-stairs-up",
    [MW_MEANING_STAIRS_DOWN] = "interior-stairs-down",
    [MW_MEANING_WALL] = "interior-wall-h",
};

static MwLayer *
layer_at(const Repair *repair, int index)
{
    return repair->map->layers->pdata[index];
}

/* Returns the index of the topmost layer that counts and has a tile at `at`, or -1. */
static int
find_top(const Repair *repair, MwPoint at, gboolean with_meaning)
{
    for (int i = (int)repair->map->layers->len - 1; i >= 0; i--) {
        const MwLayer *layer = layer_at(repair, i);
        MwCell cell = mw_grid_get(layer->cells, at.x, at.y);

        if (cell && mw_layer_counts_for_rules(layer) &&
            (!with_meaning || mw_map_cell_meaning(repair->map, layer, cell)))
            return i;
    }
    return -1;
}

static MwCell
cell_in(const Repair *repair, int layer, MwPoint at)
{
    return mw_grid_get(layer_at(repair, layer)->cells, at.x, at.y);
}

/* Returns the IS bits of a tile on a layer, which may be NULL. */
static guint
classify(const MwLayer *layer, const MwTile *tile)
{
    MwMeaning meaning = layer && layer->meaning ? layer->meaning : tile->meaning;
    MwTraits traits = meaning == tile->meaning ? mw_tile_traits(tile) : *mw_meaning_traits(meaning);
    guint bits = traits.walkable == mw_meaning_traits(meaning)->walkable ? 2U << meaning : 0;

    if (!traits.walkable)
        return bits | IS_BLOCKING | (mw_traits_liquid(&traits) ? IS_LIQUID : 0);
    return bits & (IS(DOOR) | IS(NONE)) ? bits : bits | IS_FOOTING;
}

/* `layer` may be -1. */
static guint
classify_cell(const Repair *repair, int layer, MwPoint at)
{
    return layer < 0 ? 0
                     : classify(layer_at(repair, layer),
                                mw_map_tile(repair->map, cell_in(repair, layer, at)));
}

/* A tile that is laid for a meaning must act as that meaning does, and hide nothing. */
static gboolean
is_typical(const MwLayer *layer, const MwTile *tile, MwMeaning meaning)
{
    return classify(layer, tile) & 2U << meaning && !mw_tile_traits(tile).hidden_until_found;
}

static void
survey_layer(Repair *repair, int index)
{
    const MwLayer *layer = layer_at(repair, index);
    g_autofree gsize *uses = g_new0(gsize, repair->map->palette->len);
    g_autofree guint *bits = g_new0(guint, repair->map->palette->len);
    g_autofree gboolean *typical = g_new0(gboolean, repair->map->palette->len);
    g_auto(MwGridIter) it = mw_grid_iter(layer->cells);

    while (mw_grid_next(&it)) {
        MwCell cell = MW_CELL_INDEX(it.cell);
        MwMeaning meaning = mw_map_cell_meaning(repair->map, layer, cell);

        if (!uses[cell]++) {
            bits[cell] = classify(layer, mw_map_tile(repair->map, cell));
            typical[cell] = is_typical(layer, mw_map_tile(repair->map, cell), meaning);
            repair->catalog_art |= mw_tile_needs_art(mw_map_tile(repair->map, cell));
        }
        if (meaning || !mw_grid_get(repair->cells, it.x, it.y))
            mw_grid_set(repair->cells, it.x, it.y, bits[cell]);
        if (typical[cell] && uses[cell] > repair->models[meaning].uses)
            repair->models[meaning] = (Model){cell, index, uses[cell]};
    }
}

static void
pin_cells(Repair *repair)
{
    const MwMap *map = repair->map;
    g_autoptr(GList) noted = map->cell_notes ? json_object_get_members(map->cell_notes) : NULL;
    MwPoint at;

    if (map->has_start)
        mw_grid_set(repair->pinned, map->start.x, map->start.y, 1);
    for (guint i = 0; i < map->links->len; i++)
        mw_grid_fill(repair->pinned, mw_link_area(map->links->pdata[i]), 1);
    for (const GList *name = noted; name; name = name->next)
        if (mw_cell_parse(name->data, &at))
            mw_grid_set(repair->pinned, at.x, at.y, 1);
}

void
tiles_mark_window(Repair *repair, MwPoint at)
{
    mw_grid_set(repair->cells, at.x, at.y, IS(WALL) | IS_BLOCKING | IS_WINDOW);
}

static void
pin_features(Repair *repair)
{
    MwPoint at;

    for (guint i = 0; i < repair->map->features->len; i++) {
        JsonObject *feature = repair->map->features->pdata[i];

        if (!mw_feature_cell(feature, &at) || mw_json_member(feature, "points") ||
            (mw_feature_kind(feature) == MW_FEATURE_DOOR && is_plain_door(feature)))
            continue;
        mw_grid_set(repair->pinned, at.x, at.y, 1);
        if (mw_feature_stops_walking(feature) &&
            cell_is(repair, at, IS(DOOR) | IS(NONE) | IS_BLOCKING))
            tiles_mark_window(repair, at);
    }
}

void
tiles_survey(Repair *repair)
{
    const MwMap *map = repair->map;

    for (guint i = 0; i < map->layers->len; i++)
        if (mw_layer_counts_for_rules(map->layers->pdata[i]))
            survey_layer(repair, (int)i);
    /* The sheets that Mapwright itself exports stand for the catalog. */
    for (guint i = 0; i < map->tilesets->len; i++) {
        const char *name = ((const MwTileset *)map->tilesets->pdata[i])->name;

        if (g_strcmp0(name, MW_GLYPH_TILESET) != 0 &&
            !(name && g_str_has_prefix(name, mw_art_tileset(1)->name)))
            repair->own_art = TRUE;
    }
    collisions_survey(repair);
    pin_cells(repair);
    pin_features(repair);
}

static MwCell
find_in_tilesets(MwMap *map, MwMeaning meaning)
{
    for (guint i = 0; i < map->tilesets->len; i++) {
        g_autoptr(GPtrArray) infos = mw_tileset_infos(map->tilesets->pdata[i]);

        for (guint j = 0; j < infos->len; j++) {
            int id = ((const MwTileInfo *)infos->pdata[j])->id;
            MwCell cell = mw_map_art_cell(map, map->tilesets->pdata[i], id);

            if (is_typical(NULL, mw_map_tile(map, cell), meaning))
                return cell;
        }
    }
    return 0;
}

gboolean
tiles_have(Repair *repair, MwMeaning meaning)
{
    Model *model = &repair->models[meaning];

    if (model->uses)
        return model->cell != 0;

    const char *name = repair->catalog_art ? art_tiles[meaning] : NULL;
    MwCell cell = repair->own_art
                      ? find_in_tilesets(repair->map, meaning)
                      : mw_map_named_cell(repair->map, name ? name : mw_meaning_tile(meaning));

    *model = (Model){mw_map_tile(repair->map, cell)->meaning == meaning ? cell : 0, -1, 1};
    return model->cell != 0;
}

char *
tiles_name(const Repair *repair, MwPoint at)
{
    int top = find_top(repair, at, !cell_is(repair, at, IS(NONE)));

    if (repair->collisions && cell_is(repair, at, IS(WALL)) &&
        mw_collisions_block(repair->collisions, at))
        return g_strdup("blocked");
    if (repair->collisions && top < 0 && cell_is(repair, at, IS(GROUND)))
        return g_strdup("open");
    if (top < 0)
        return g_strdup("void");

    const MwTile *tile = mw_map_tile(repair->map, cell_in(repair, top, at));

    if (tile->name || !tile->tileset)
        return g_strdup(tile->name ? tile->name : "tile");
    return g_strdup_printf("%s:%d", tile->tileset->name, tile->art);
}

static const MwCatalogTile *
catalog_tile_at(const Repair *repair, int layer, MwPoint at)
{
    return layer < 0 ? NULL
                     : mw_catalog_find(mw_map_tile(repair->map, cell_in(repair, layer, at))->name);
}

gboolean
tiles_have_fact(const Repair *repair, MwPoint at, const char *fact)
{
    return mw_catalog_flag(catalog_tile_at(repair, find_top(repair, at, TRUE), at), fact);
}

static void
note_change(Repair *repair, MwPoint at, const char *rule)
{
    repair->writes++;
    if (mw_grid_get(repair->changed, at.x, at.y))
        return;

    Change change = {at, tiles_name(repair, at), rule, cell_is(repair, at, IS(DOOR))};

    mw_grid_set(repair->changed, at.x, at.y, 1);
    g_array_append_val(repair->changes, change);
}

static gboolean
is_plain_layer(const MwLayer *layer)
{
    return layer->kind == MW_LAYER_TILES && !layer->meaning && mw_layer_is_shown(layer);
}

/* Returns where a tile goes so as to lie over layer `top`, or failing that in its place. */
static MwLayer *
choose_layer(Repair *repair, const Model *model, int top, int emptied)
{
    if (model->layer > top)
        return layer_at(repair, model->layer);
    if (emptied > top && is_plain_layer(layer_at(repair, emptied)))
        return layer_at(repair, emptied);
    for (int i = top + 1; i < (int)repair->map->layers->len; i++)
        if (is_plain_layer(layer_at(repair, i)))
            return layer_at(repair, i);
    if (top >= 0 && (top == model->layer || is_plain_layer(layer_at(repair, top))))
        return layer_at(repair, top);

    MwLayer *added = mw_map_add_layer(repair->map, MW_LAYER_TILES, "Repairs");

    /* A tile that has its meaning only from its layer needs a layer like that. */
    added->meaning = model->layer < 0 ? MW_MEANING_NONE : layer_at(repair, model->layer)->meaning;
    added->z = top < 0 ? 0 : layer_at(repair, top)->z;
    return added;
}

/* Returns what may stay under a new tile of that meaning. */
static guint
may_lie_under(MwMeaning meaning)
{
    if (meaning == MW_MEANING_BRIDGE)
        return IS_LIQUID;
    return meaning && mw_meaning_traits(meaning)->walkable ? IS_WALKABLE : 0;
}

/* Returns whether that has left the cell walkable. */
static gboolean
open_collision(Repair *repair, MwPoint at, const char *rule)
{
    note_change(repair, at, rule);
    collisions_open_cell(repair, at);

    int top = find_top(repair, at, TRUE);

    mw_grid_set(repair->cells, at.x, at.y,
                top < 0 ? IS(GROUND) | IS_FOOTING : classify_cell(repair, top, at));
    return cell_is(repair, at, IS_WALKABLE);
}

gboolean
tiles_open_fence(Repair *repair, MwPoint at, int side)
{
    if (!repair->collisions || !collisions_open_fence(repair, at, side))
        return FALSE;

    Change change = {at, g_strdup("fenced"), "connectivity"};

    g_array_append_val(repair->changes, change);
    repair->writes++;
    return TRUE;
}

gboolean
tiles_put(Repair *repair, MwPoint at, MwMeaning meaning, const char *rule)
{
    if (cell_is(repair, at, IS_WINDOW))
        return FALSE;
    if (repair->collisions && mw_collisions_block(repair->collisions, at) && meaning &&
        !mw_meaning_blocks(meaning) && open_collision(repair, at, rule) && IS_PLAIN & 2U << meaning)
        return TRUE;
    if (meaning && !tiles_have(repair, meaning)) {
        repair->lacking |= 2U << meaning;
        return FALSE;
    }
    note_change(repair, at, rule);

    const Model *model = &repair->models[meaning];
    int top = find_top(repair, at, TRUE);
    int emptied = -1;

    while (top >= 0 && !(may_lie_under(meaning) & classify_cell(repair, top, at))) {
        mw_grid_set(layer_at(repair, top)->cells, at.x, at.y, 0);
        emptied = top;
        top = find_top(repair, at, TRUE);
    }

    gboolean laid_bare = top >= 0 && emptied >= 0 && (IS_PLAIN & 2U << meaning);

    if (meaning && !laid_bare) {
        MwLayer *layer = choose_layer(repair, model, top, emptied);

        if (mw_map_cell_meaning(repair->map, layer, model->cell) != meaning)
            layer = layer_at(repair, model->layer);
        mw_grid_set(layer->cells, at.x, at.y, model->cell);
    }
    top = find_top(repair, at, TRUE);
    mw_grid_set(repair->cells, at.x, at.y,
                classify_cell(repair, top >= 0 ? top : find_top(repair, at, FALSE), at));
    return TRUE;
}

/* Returns the static name of the shape that a piece should have, or NULL to leave it. */
static const char *
choose_shape(const Repair *repair, MwPoint at, const MwCatalogTile *tile)
{
    guint joins = tile->traits.joins == MW_NETWORK_WALL ? IS(WALL) | IS(DOOR) : IS_OPEN;
    guint arms = 0;

    MW_FOR_SIDES (side, &repair->projection)
        arms |= (guint)side_is(repair, at, side, joins) << side;
    if (tile->meaning == MW_MEANING_WALL && tile->traits.joins == MW_NETWORK_WALL)
        return mw_autotile_connector(arms);
    /* Doors and bridges that were there before already face the right way. */
    if (!cell_is(repair, at, IS(DOOR) | IS(BRIDGE)) || !mw_grid_get(repair->changed, at.x, at.y))
        return NULL;
    return is_between(repair, at, MW_NORTH, joins) ? "h" : "v";
}

static void
fit_piece(Repair *repair, MwPoint at)
{
    int top = find_top(repair, at, TRUE);
    const MwCatalogTile *tile = catalog_tile_at(repair, top, at);
    const char *shape = mw_catalog_flag(tile, "pieces") ? choose_shape(repair, at, tile) : NULL;
    g_autofree char *piece = shape ? g_strconcat(tile->family, "-", shape, NULL) : NULL;

    if (!piece || !mw_catalog_find(piece) || g_str_equal(piece, tile->name))
        return;
    note_change(repair, at, "fit");
    mw_grid_set(layer_at(repair, top)->cells, at.x, at.y, mw_map_named_cell(repair->map, piece));
}

void
tiles_fit(Repair *repair)
{
    /* A piece has four arms. */
    gboolean has_pieces =
        repair->catalog_art && !repair->own_art && repair->projection.kind != MW_PROJECTION_HEX;
    guint count = has_pieces ? repair->changes->len : 0;

    for (guint i = 0; i < count; i++) {
        MwPoint at = g_array_index(repair->changes, Change, i).at;

        fit_piece(repair, at);
        MW_FOR_SIDES (side, &repair->projection)
            fit_piece(repair, mw_projection_neighbour(&repair->projection, at, side));
    }
}
