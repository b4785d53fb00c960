/* Makes the tiles that have `collides` block just the cells that the collision shapes do. */
#include "engine.h"

typedef enum {
    TILE_UNSEEN,
    TILE_PASSES,
    /* It has a `collides` of its own that is false. */
    TILE_MUST_PASS,
    TILE_COLLIDES,
} TileVerdict;

typedef struct {
    ArtView *view;
    /* For each of the palette's entries, as it was before any twin. */
    TileVerdict *verdicts;
    MwCell *twins;
    /* The twin of each tileset. */
    GHashTable *tilesets;
} Twinning;

static TileVerdict
judge(Twinning *twinning, MwCell cell)
{
    TileVerdict *verdict = &twinning->verdicts[MW_CELL_INDEX(cell)];

    if (*verdict)
        return *verdict;

    const MwTile *tile = mw_map_tile(&twinning->view->map, cell);
    const MwTileInfo *info = mw_tileset_find_info(tile->tileset, tile->art);
    JsonNode *stated = info ? mw_properties_get(info->properties, TILED_COLLIDES) : NULL;
    gboolean collides = FALSE;

    if (stated && mw_json_to_bool(stated, &collides))
        return *verdict = collides ? TILE_COLLIDES : TILE_MUST_PASS;
    return *verdict = tiled_tile_blocks(tile->tileset, tile->art) ? TILE_COLLIDES : TILE_PASSES;
}

static MwTileset *
twin_tileset(Twinning *twinning, const MwTileset *tileset)
{
    MwTileset *twin = g_hash_table_lookup(twinning->tilesets, tileset);

    if (twin)
        return twin;

    g_autofree char *label = tiled_tileset_label(&twinning->view->map, tileset);
    g_autofree char *name = g_strconcat(label, "-twins", NULL);

    twin = tiled_view_add_tileset(twinning->view, name);

    MwTileset blank = *twin;

    *twin = *tileset;
    twin->name = blank.name;
    twin->properties = blank.properties;
    twin->tiles = blank.tiles;
    /* The tiles of a terrain still agree with their neighbours. */
    twin->terrains = g_ptr_array_ref(tileset->terrains);
    g_ptr_array_unref(blank.terrains);
    twin->source = NULL;
    twin->image = tileset->image ? mw_image_ref(tileset->image) : NULL;
    twin->carried = tileset->carried ? mw_json_clone(tileset->carried) : NULL;
    tiled_mark_made(twin->properties, TILED_MADE_WHOLE);
    g_hash_table_insert(twinning->tilesets, (gpointer)tileset, twin);
    return twin;
}

static MwCell
make_twin(Twinning *twinning, MwCell cell)
{
    const MwTile *tile = mw_map_tile(&twinning->view->map, cell);
    const MwTileInfo *original = mw_tileset_find_info(tile->tileset, tile->art);
    MwTileset *tileset = twin_tileset(twinning, tile->tileset);

    /* Two entries of the palette may have the same art. */
    if (mw_tileset_find_info(tileset, tile->art))
        return tiled_view_add_tile(twinning->view, (MwTile){.tileset = tileset, .art = tile->art});

    MwCell twin = tiled_view_add_stand_in(twinning->view, cell, tileset, tile->art);
    MwTileInfo *info = mw_tileset_info(tileset, tile->art);

    mw_properties_remove(info->properties, TILED_COLLIDES);
    mw_properties_add(info->properties, TILED_COLLIDES, NULL,
                      mw_json_bool(judge(twinning, cell) != TILE_COLLIDES));
    if (original && original->image) {
        info->image = mw_image_ref(original->image);
        info->part = original->part;
    } else if (original) {
        g_array_append_vals(info->frames, original->frames->data, original->frames->len);
    }
    return twin;
}

static void
swap_for_twin(Twinning *twinning, const MwLayer *layer, MwPoint at)
{
    MwGrid *cells = tiled_view_edit_layer(twinning->view, layer)->cells;
    MwCell cell = mw_grid_get(cells, at.x, at.y);
    MwCell *twin = &twinning->twins[MW_CELL_INDEX(cell)];

    if (!*twin)
        *twin = make_twin(twinning, cell);
    mw_grid_set(cells, at.x, at.y, *twin | (cell & MW_CELL_FLAGS));
}

/* Swaps the tiles that collide on open cells. Puts in `tops` the index, plus one, of the top layer
 * on each blocked cell, and marks in `settled` those whose tiles say enough. */
static void
survey_layer(Twinning *twinning, const MwWalkMap *walk, guint index, MwGrid *tops, MwGrid *settled)
{
    const MwLayer *layer = twinning->view->map.layers->pdata[index];
    g_auto(MwGridIter) it = mw_grid_iter(layer->cells);

    while (layer->id != TILED_MADE_LAYER && mw_grid_next(&it)) {
        MwPoint at = {it.x, it.y};
        TileVerdict verdict = judge(twinning, it.cell);

        if (mw_walk_is_open(walk, at)) {
            if (verdict == TILE_COLLIDES)
                swap_for_twin(twinning, layer, at);
        } else if (verdict != TILE_PASSES) {
            mw_grid_set(settled, at.x, at.y, 1);
        } else if (mw_layer_counts_for_rules(layer)) {
            mw_grid_set(tops, at.x, at.y, index + 1);
        }
    }
}

void
engine_add_twins(ArtView *view, const MwWalkMap *walk)
{
    g_autofree TileVerdict *verdicts = g_new0(TileVerdict, view->map.palette->len);
    g_autofree MwCell *twins = g_new0(MwCell, view->map.palette->len);
    g_autoptr(GHashTable) tilesets = g_hash_table_new(NULL, NULL);
    g_autoptr(MwGrid) tops = mw_grid_new();
    g_autoptr(MwGrid) settled = mw_grid_new();
    Twinning twinning = {view, verdicts, twins, tilesets};

    for (guint i = 0; i < view->map.layers->len; i++)
        survey_layer(&twinning, walk, i, tops, settled);

    g_auto(MwGridIter) it = mw_grid_iter(tops);

    while (mw_grid_next(&it))
        if (!mw_grid_get(settled, it.x, it.y))
            swap_for_twin(&twinning, view->map.layers->pdata[it.cell - 1], (MwPoint){it.x, it.y});
}
