/* A game's map has ground that nobody is meant to reach: behind the trees at its edge, within the
 * outline of a roof or a lake. This tells such areas from those that are cut off by mistake. */
#include "core/map/collision-outlines.h"
#include "core/map/collision-words.h"

#include <mapwright/scenery.h>

#include <math.h>

/* An area that looks like the main one is meant to be walked if it has this share of its size; and
 * with no start to say which is the main one, any area that has the second share. */
#define ALIKE_SHARE 0.1
#define EQUAL_SHARE 0.5

typedef struct {
    gsize size, alike;
    /* It holds where the player starts; a way to be sent elsewhere; anything else to go to. */
    gboolean has_start, has_warp, has_goal;
} Area;

typedef struct {
    const MwWalkMap *walk;
    MwGrid *labels;
    /* By label. Area 0 takes what is in none. */
    Area *areas;
    guint count;
} Survey;

static Area *
area_at(const Survey *survey, MwPoint at)
{
    return &survey->areas[mw_grid_get(survey->labels, at.x, at.y)];
}

static gboolean
is_called(const MwLayer *layer, const MwObject *object, const char *list)
{
    return mw_name_has_word(mw_carried_text(object->carried, "type"), list) ||
           mw_name_has_word(mw_carried_text(object->carried, "name"), list) ||
           mw_name_is_word(layer->name, list);
}

/* A tile object is held at its foot. */
static MwPoint
locate(const Survey *survey, const MwLayer *layer, const MwObject *object)
{
    MwVertex at = {isnan(object->x) ? 0 : object->x, isnan(object->y) ? 0 : object->y};

    if (object->width > 0 && object->height > 0)
        at = (MwVertex){at.x + object->width / 2, at.y + (object->cell ? -1 : object->height / 2)};
    return mw_projection_cell_at(&survey->walk->projection,
                                 mw_layer_to_pixels(survey->walk->map, layer, at));
}

/* A door is often in a wall, beside the area that it serves. */
static void
note_warp(const Survey *survey, MwPoint at)
{
    gboolean is_open = mw_walk_is_open(survey->walk, at);

    area_at(survey, at)->has_warp = TRUE;
    MW_FOR_SIDES (side, &survey->walk->projection)
        area_at(survey, mw_projection_neighbour(&survey->walk->projection, at, side))->has_warp |=
            !is_open;
}

static void
note_objects(const Survey *survey, const MwLayer *layer)
{
    for (guint i = 0; i < layer->objects->len; i++) {
        const MwObject *object = layer->objects->pdata[i];
        MwPoint at = locate(survey, layer, object);

        if (is_called(layer, object, "warps"))
            note_warp(survey, at);
        else if (is_called(layer, object, "starts"))
            area_at(survey, at)->has_start = TRUE;
        else if (is_called(layer, object, "goals"))
            area_at(survey, at)->has_goal = TRUE;
    }
}

static void
measure(const Survey *survey)
{
    const MwWalkMap *walk = survey->walk;
    g_autoptr(MwGrid) held = mw_map_feature_cells(walk->map);
    g_auto(MwGridIter) it = mw_grid_iter(survey->labels);

    while (mw_grid_next(&it)) {
        MwPoint at = {it.x, it.y};

        if (mw_walk_footing(walk, at) != MW_FOOTING_WALKABLE)
            continue;
        survey->areas[it.cell].size++;
        survey->areas[it.cell].has_goal |=
            !mw_flat_tile_is_unmarked(mw_walk_tile(walk, at)) || mw_grid_get(held, at.x, at.y);
    }
    for (guint i = 0; i < walk->map->layers->len; i++)
        note_objects(survey, walk->map->layers->pdata[i]);
    for (guint i = 0; i < walk->map->links->len; i++)
        area_at(survey, ((const MwLink *)walk->map->links->pdata[i])->at)->has_goal = TRUE;
    if (walk->map->has_start)
        area_at(survey, walk->map->start)->has_start = TRUE;
}

static int
rank(const Area *area)
{
    return !area->size ? -1 : area->has_start ? 2 : area->has_warp || area->has_goal;
}

static const Area *
find_main(const Survey *survey)
{
    const Area *home = &survey->areas[1];

    for (const Area *area = home; area <= &survey->areas[survey->count]; area++)
        if (rank(area) > rank(home) || (rank(area) == rank(home) && area->size > home->size))
            home = area;
    return home;
}

static MwCell
top_tile(const MwMap *map, MwPoint at)
{
    MwCell cell = 0;

    for (guint i = map->layers->len; !cell && i-- > 0;)
        if (mw_layer_is_shown(map->layers->pdata[i]))
            cell = mw_grid_get(((const MwLayer *)map->layers->pdata[i])->cells, at.x, at.y);
    return MW_CELL_INDEX(cell);
}

/* Counts the cells of each area that show a tile which is common in the main one. */
static void
compare_looks(const Survey *survey, const Area *home)
{
    enum {
        RARE = 50
    };
    const MwMap *map = survey->walk->map;
    g_autofree gsize *uses = g_new0(gsize, map->palette->len);

    for (int pass = 0; pass < 2; pass++) {
        g_auto(MwGridIter) it = mw_grid_iter(survey->walk->cells);

        while (mw_grid_next(&it)) {
            Area *area = area_at(survey, (MwPoint){it.x, it.y});
            MwCell tile = top_tile(map, (MwPoint){it.x, it.y});

            if (pass == 0)
                uses[tile] += area == home;
            else
                area->alike += uses[tile] * RARE > home->size;
        }
    }
}

static gboolean
is_scenery(const Area *area, const Area *home)
{
    double share = (double)area->size / (double)home->size;

    if (area == home || !area->size)
        return FALSE;
    if (area->has_warp)
        return home->has_warp;
    return !area->has_start && !area->has_goal &&
           !(share >= ALIKE_SHARE && 2 * area->alike > area->size) &&
           !(share >= EQUAL_SHARE && !rank(home));
}

MwGrid *
mw_walk_find_scenery(const MwWalkMap *walk)
{
    MwGrid *scenery = mw_grid_new();
    Survey survey = {walk};

    if (!mw_flat_collisions(walk->flat))
        return scenery;

    g_autoptr(MwGrid) labels = mw_walk_regions(walk, mw_feature_stops_walking, &survey.count);
    g_autofree Area *areas = g_new0(Area, survey.count + 1);

    if (survey.count < 2)
        return scenery;
    survey.labels = labels;
    survey.areas = areas;
    measure(&survey);

    const Area *home = find_main(&survey);
    g_auto(MwGridIter) it = mw_grid_iter(labels);

    compare_looks(&survey, home);
    while (mw_grid_next(&it))
        if (is_scenery(&areas[it.cell], home))
            mw_grid_set(scenery, it.x, it.y,
                        it.cell | (areas[it.cell].has_warp ? MW_SCENERY_HAS_WARP : 0));
    return scenery;
}
