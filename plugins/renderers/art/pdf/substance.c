/* Finds the part of a map that has something to show. */
#include "plate.h"

/* A larger map is taken whole. */
#define MOST_SURVEYED_CELLS (1 << 22)
/* A battle map's cell is no wider. */
#define MOST_BATTLE_FEET 10

enum {
    VOID,
    ROCK,
    SHOWN
};

gboolean
map_is_overland(const MwMap *map)
{
    return mw_map_cell_feet(map) > MOST_BATTLE_FEET && !mw_map_has_effects(map);
}

static guint8 *
cell_at(guint8 *cells, MwRect all, MwPoint at)
{
    return &cells[(gsize)(at.y - all.y) * all.width + (at.x - all.x)];
}

/* Returns a new byte for each cell. */
static guint8 *
survey(const MwMap *map, MwRect all)
{
    guint8 *cells = g_malloc0((gsize)all.width * all.height);

    for (guint i = 0; i < map->layers->len; i++) {
        const MwLayer *layer = map->layers->pdata[i];
        g_auto(MwGridIter) it = mw_grid_iter(layer->cells);

        while (mw_layer_is_shown(layer) && mw_grid_next(&it)) {
            guint8 *cell = cell_at(cells, all, (MwPoint){it.x, it.y});
            const MwTile *tile = mw_map_tile(map, it.cell);
            gboolean is_rock = tile->meaning == MW_MEANING_WALL && mw_catalog_find(tile->name);

            *cell = MAX(*cell, is_rock ? ROCK : SHOWN);
        }
    }
    for (guint i = 0; i < map->features->len; i++) {
        MwRect box = mw_rect_intersect(mw_feature_bounds(map->features->pdata[i]), all);

        if (mw_feature_is_line(map->features->pdata[i]))
            MW_FOR_CELLS (at, box)
                *cell_at(cells, all, at) = SHOWN;
    }
    return cells;
}

/* Rock shows where it meets anything else. */
static gboolean
shows(guint8 *cells, MwRect all, MwPoint at)
{
    MwRect around = mw_rect_intersect(mw_rect_grow((MwRect){at.x, at.y, 1, 1}, 1), all);

    if (*cell_at(cells, all, at) != ROCK)
        return *cell_at(cells, all, at) == SHOWN;
    MW_FOR_CELLS (near, around)
        if (*cell_at(cells, all, near) != ROCK)
            return TRUE;
    return FALSE;
}

Substance
map_substance(const MwMap *map)
{
    MwRect all = map_picture_squares(map);
    MwRect bounds = {0};

    if (mw_map_has_effects(map) || map_is_projected(map) ||
        (gint64)all.width * all.height > MOST_SURVEYED_CELLS)
        return (Substance){all};

    g_autofree guint8 *surveyed = survey(map, all);

    MW_FOR_CELLS (at, all)
        if (shows(surveyed, all, at))
            bounds = mw_rect_union(bounds, (MwRect){at.x, at.y, 1, 1});
    if (!bounds.width)
        return (Substance){all};

    guint8 *cells = g_malloc((gsize)bounds.width * bounds.height);

    MW_FOR_CELLS (at, bounds)
        *cell_at(cells, bounds, at) = shows(surveyed, all, at);
    return (Substance){bounds, cells};
}
