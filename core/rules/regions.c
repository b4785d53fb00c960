/* The parts of a map that hang together, and the cells that its features take. */
#include <mapwright/json.h>
#include <mapwright/walking.h>

typedef struct {
    const MwWalkMap *walk;
    MwBarrierFunc stops;
    MwGrid *regions;
    guint count;
} Labelling;

static gboolean
label(MwPoint at, int distance, gpointer user)
{
    Labelling *labelling = user;
    const MwWalkMap *walk = labelling->walk;

    if (mw_grid_get(labelling->regions, at.x, at.y) || !mw_walk_is_open(walk, at) ||
        (distance &&
         (labelling->stops(mw_walk_door(walk, at)) ||
          !mw_walk_enters(walk, labelling->regions, labelling->count, at, labelling->stops))))
        return FALSE;
    mw_grid_set(labelling->regions, at.x, at.y, labelling->count);
    return TRUE;
}

static void
start_region(Labelling *labelling, MwPoint at)
{
    if (mw_grid_get(labelling->regions, at.x, at.y) || !mw_walk_is_open(labelling->walk, at))
        return;
    labelling->count++;
    if (labelling->stops(mw_walk_door(labelling->walk, at)))
        label(at, 0, labelling);
    else
        mw_projection_flood(&labelling->walk->projection, at, label, labelling);
}

MwGrid *
mw_walk_regions(const MwWalkMap *walk, MwBarrierFunc stops, guint *count)
{
    Labelling labelling = {walk, stops, mw_grid_new()};
    g_auto(MwGridIter) it = mw_grid_iter(walk->cells);

    while (mw_grid_next(&it))
        start_region(&labelling, (MwPoint){it.x, it.y});
    if (walk->is_picture)
        MW_FOR_CELLS (at, walk->extent)
            start_region(&labelling, at);
    *count = labelling.count;
    return labelling.regions;
}

MwGrid *
mw_map_feature_cells(const MwMap *map)
{
    MwGrid *cells = mw_grid_new();
    MwRect extent = map->features->len ? mw_map_extent(map) : (MwRect){0};
    MwPoint at;

    for (guint i = 0; i < map->features->len; i++) {
        g_autoptr(GArray) rects = mw_feature_rects(map->features->pdata[i]);

        for (guint j = 0; j < rects->len; j++)
            mw_grid_fill(cells, mw_rect_intersect(g_array_index(rects, MwRect, j), extent),
                         MW_HOLDS_ROOM);
    }
    for (guint i = 0; i < map->features->len; i++) {
        JsonObject *feature = map->features->pdata[i];
        MwCell bit = mw_feature_kind(feature) == MW_FEATURE_DOOR ? MW_HOLDS_DOOR : MW_HOLDS_THING;

        if (mw_feature_cell(feature, &at) && !mw_json_member(feature, "points"))
            mw_grid_set(cells, at.x, at.y, mw_grid_get(cells, at.x, at.y) | bit);
    }
    return cells;
}
