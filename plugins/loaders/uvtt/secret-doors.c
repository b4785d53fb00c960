/* Puts the wall that would stand there in the place of each secret door. */
#include "uvtt.h"

#include <mapwright/autotile.h>

/* How many cells away to look for a wall to copy. */
#define REACH 8

typedef struct {
    /* The view's tiles by their meanings, while it still has its doors. */
    MwMap *flat;
    MwTraits *traits;
} Walls;

static MwCell
cell_at(const Walls *walls, MwPoint at)
{
    return mw_grid_get(((const MwLayer *)walls->flat->layers->pdata[0])->cells, at.x, at.y);
}

static gboolean
is_wall(const Walls *walls, MwPoint at)
{
    MwCell cell = cell_at(walls, at);

    return mw_map_tile(walls->flat, cell)->meaning == MW_MEANING_WALL &&
           !walls->traits[cell].hidden_until_found;
}

static gboolean
joins_wall(MwPoint at, gpointer user)
{
    const Walls *walls = user;
    MwNetwork network = walls->traits[cell_at(walls, at)].joins;

    return network == MW_NETWORK_WALL || network == MW_NETWORK_RAMPART;
}

/* Finds the nearest wall that runs the same way, or else the nearest of all. */
static gboolean
find_model(Walls *walls, MwPoint door, guint arms, MwPoint *model)
{
    MwRect around = mw_rect_grow((MwRect){door.x, door.y, 1, 1}, REACH);
    int least = G_MAXINT;

    MW_FOR_CELLS (at, around) {
        if (!is_wall(walls, at))
            continue;

        int cost = ABS(at.x - door.x) + ABS(at.y - door.y) +
                   (mw_autotile_arms(at, joins_wall, walls) == arms ? 0 : 2 * REACH);

        if (cost < least) {
            least = cost;
            *model = at;
        }
    }
    return least < G_MAXINT;
}

/* Returns the piece of a built-in wall that has those arms; any other tile as it is. */
static MwCell
fit_piece(UvttView *view, MwCell cell, guint arms)
{
    const MwTile *tile = mw_map_tile(&view->map, cell);
    const MwCatalogTile *known = mw_catalog_find(tile->name);
    g_autofree char *name = known && tile->meaning == MW_MEANING_WALL
                                ? g_strjoin("-", known->family, mw_autotile_connector(arms), NULL)
                                : NULL;
    const MwCatalogTile *piece = mw_catalog_find(name);

    return piece && piece != known ? uvtt_view_cell(view, piece) : cell;
}

static void
build_wall(UvttView *view, Walls *walls, MwPoint door)
{
    guint arms = mw_autotile_arms(door, joins_wall, walls);
    MwPoint model = door;
    gboolean has_model = find_model(walls, door, arms, &model);
    MwCell plain = has_model ? 0 : uvtt_view_cell(view, mw_catalog_find("wall"));

    for (guint i = 0; i < view->map.layers->len; i++) {
        MwLayer *layer = view->map.layers->pdata[i];
        MwCell cell =
            has_model ? fit_piece(view, mw_grid_get(layer->cells, model.x, model.y), arms) : 0;

        if (plain && layer->kind == MW_LAYER_TILES && !layer->meaning && mw_layer_is_shown(layer)) {
            cell = plain;
            plain = 0;
        }
        mw_grid_set(layer->cells, door.x, door.y, cell);
    }
}

void
uvtt_hide_doors(UvttView *view, const MwGrid *doors)
{
    g_autoptr(MwMap) flat = mw_map_flatten(&view->map, MW_FLATTEN_MEANINGS);
    g_autofree MwTraits *traits = mw_map_palette_traits(flat);
    g_auto(MwGridIter) it = mw_grid_iter(doors);
    Walls walls = {flat, traits};

    while (mw_grid_next(&it))
        if (!is_wall(&walls, (MwPoint){it.x, it.y}))
            build_wall(view, &walls, (MwPoint){it.x, it.y});
}
