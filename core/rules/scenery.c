/* A game's map has ground that nobody is meant to reach: behind the trees at its edge, within the
 * outline of a roof or a lake. This tells such areas from those that are cut off by mistake. */
#include "core/map/collision-outlines.h"
#include "core/map/collision-words.h"

#include <mapwright/json.h>
#include <mapwright/scenery.h>

#include <math.h>
#include <string.h>

/* An area that looks like the main one is meant to be walked if it has this share of its size; and
 * with no start to say which is the main one, any area that has the second share. */
#define ALIKE_SHARE 0.1
#define EQUAL_SHARE 0.5

typedef struct {
    gsize size, alike;
    /* It holds where the player starts; a way to be sent elsewhere; anything else to go to. */
    gboolean has_start, has_warp, has_goal;
    gboolean is_at_edge;
    MwPoint start;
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

/* Some games have only events, with a script in their properties. */
static gboolean
has_warp_script(const MwObject *object)
{
    JsonArray *properties =
        mw_json_peek_array(mw_json_peek_object(object->carried, "tiled"), "properties");

    for (guint i = 0; i < mw_json_length(properties); i++) {
        const char *text =
            mw_json_peek_string(json_array_get_object_element(properties, i), "value");
        g_autofree char *command = text ? g_strndup(text, strcspn(text, " (")) : NULL;

        if (mw_name_has_word(command, "warps"))
            return TRUE;
    }
    return FALSE;
}

static void
note_start(const Survey *survey, MwPoint at)
{
    Area *area = area_at(survey, at);

    if (!area->has_start)
        area->start = at;
    area->has_start = TRUE;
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

        if (is_called(layer, object, "warps") || has_warp_script(object))
            note_warp(survey, at);
        else if (is_called(layer, object, "starts"))
            note_start(survey, at);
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
        survey->areas[it.cell].is_at_edge |= !mw_rect_contains(mw_rect_grow(walk->extent, -1), at);
        survey->areas[it.cell].has_goal |=
            !mw_flat_tile_is_unmarked(mw_walk_tile(walk, at)) || mw_grid_get(held, at.x, at.y);
    }
    for (guint i = 0; i < walk->map->layers->len; i++)
        note_objects(survey, walk->map->layers->pdata[i]);
    for (guint i = 0; i < walk->map->links->len; i++)
        area_at(survey, ((const MwLink *)walk->map->links->pdata[i])->at)->has_goal = TRUE;
    if (walk->map->has_start)
        note_start(survey, walk->map->start);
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
    if (area->has_start || area->has_goal)
        return FALSE;
    /* A map that is left by warps needs no way to its margin. */
    if (home->has_warp && area->is_at_edge)
        return TRUE;
    return !(share >= ALIKE_SHARE && 2 * area->alike > area->size) &&
           !(share >= EQUAL_SHARE && !rank(home));
}

static void
survey_clear(Survey *survey)
{
    g_clear_pointer(&survey->labels, mw_grid_free);
    g_free(survey->areas);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Survey, survey_clear)

/* Returns the main area; or NULL if there is none, or the map marks no collisions. */
static const Area *
take_survey(Survey *survey)
{
    if (!mw_flat_collisions(survey->walk->flat))
        return NULL;
    survey->labels = mw_walk_regions(survey->walk, mw_feature_stops_walking, &survey->count);
    survey->areas = g_new0(Area, survey->count + 1);
    measure(survey);
    return survey->count ? find_main(survey) : NULL;
}

MwGrid *
mw_walk_find_scenery(const MwWalkMap *walk)
{
    MwGrid *scenery = mw_grid_new();
    g_auto(Survey) survey = {walk};
    const Area *home = take_survey(&survey);

    if (!home || survey.count < 2)
        return scenery;

    g_auto(MwGridIter) it = mw_grid_iter(survey.labels);

    compare_looks(&survey, home);
    while (mw_grid_next(&it))
        if (is_scenery(&survey.areas[it.cell], home))
            mw_grid_set(scenery, it.x, it.y,
                        it.cell | (survey.areas[it.cell].has_warp ? MW_SCENERY_HAS_WARP : 0));
    return scenery;
}

gboolean
mw_walk_find_spawn(const MwWalkMap *walk, MwPoint *spawn)
{
    g_auto(Survey) survey = {walk};
    const Area *home = take_survey(&survey);
    MwPoint middle = {walk->extent.x + walk->extent.width / 2,
                      walk->extent.y + walk->extent.height / 2};
    gint64 least = G_MAXINT64;

    if (!home || !home->size)
        return FALSE;

    g_auto(MwGridIter) it = mw_grid_iter(walk->cells);

    *spawn = home->start;
    while (!home->has_start && mw_grid_next(&it)) {
        MwPoint at = {it.x, it.y};

        if (area_at(&survey, at) == home && mw_steps_between(at, middle) < least) {
            least = mw_steps_between(at, middle);
            *spawn = at;
        }
    }
    return TRUE;
}
