/* Fits the rivers and roads that were painted on a hex map with the pieces for square cells. */
#include "art-view.h"

#include <mapwright/hex-art.h>

typedef struct {
    ArtView *view;
    MwProjection projection;
    /* The view's cell for each piece, or 0. */
    MwCell pieces[MW_HEX_NETWORKS][1 << MW_MAX_SIDES];
    TiledTileAdder add;
    gpointer user;
} Fitting;

static MwCell
piece_cell(Fitting *fitting, MwNetwork network, guint arms)
{
    MwCell *cell = &fitting->pieces[network][arms];

    if (!*cell) {
        g_autofree char *name = mw_hex_piece_name(&fitting->projection, network, arms);

        *cell = fitting->add(
            &(MwTile){(char *)g_intern_string(name), mw_hex_piece_meaning(network)}, fitting->user);
    }
    return *cell;
}

/* A bridge is two pieces, so its river goes on a layer of its own. */
static void
fit_layer(Fitting *fitting, const MwMap *map, const MwHexWays *ways, const MwLayer *layer)
{
    g_auto(MwGridIter) it = mw_grid_iter(layer->cells);
    MwLayer *fitted = tiled_view_edit_layer(fitting->view, layer);
    MwLayer *fords = NULL;

    while (mw_grid_next(&it)) {
        const MwTile *tile = mw_map_tile(map, it.cell);
        guint networks = tile->tileset ? 0 : mw_hex_ways_of_tile(ways, it.cell);
        MwLayer *into = fitted;

        if (!tile->tileset && mw_catalog_flag(mw_catalog_find(tile->name), "shore"))
            mw_grid_set(fitted->cells, it.x, it.y, 0);
        for (int network = MW_NETWORK_ROAD; network >= MW_NETWORK_RIVER; network--) {
            if (!(networks >> network & 1))
                continue;
            if (!into)
                into = fords = fords ? fords : tiled_view_add_layer(fitting->view, "fords", fitted);
            mw_grid_set(into->cells, it.x, it.y,
                        piece_cell(fitting, network,
                                   mw_hex_ways_arms(ways, network, (MwPoint){it.x, it.y})));
            into = NULL;
        }
    }
}

static gboolean
has_square_pieces(const MwMap *map, const gboolean *used)
{
    for (MwCell cell = 1; cell < map->palette->len; cell++) {
        const MwTile *tile = mw_map_tile(map, cell);

        if (used[cell] && !tile->tileset && mw_catalog_flag(mw_catalog_find(tile->name), "overlay"))
            return TRUE;
    }
    return FALSE;
}

void
tiled_fit_hex_ways(const MwMap *map, const gboolean *used, ArtView *view, TiledTileAdder add,
                   gpointer user)
{
    if (!mw_map_has_hex_land(map) || !has_square_pieces(map, used))
        return;

    g_autoptr(MwHexWays) ways = mw_hex_ways_new(map);
    Fitting fitting = {view, mw_map_projection(map), .add = add, .user = user};

    for (guint i = 0; i < map->layers->len; i++) {
        const MwLayer *layer = map->layers->pdata[i];

        if (mw_grid_count(layer->cells) && mw_layer_is_shown(layer))
            fit_layer(&fitting, map, ways, layer);
    }
}
