/* Finds the habits that a map uses, and the cells that they block. */
#include "collision-objects.h"
#include "collision-raster.h"

#include <mapwright/json.h>

/* How far from its own cell a tile's shapes count. */
#define FARTHEST_SHAPE 32
#define MOST_SOURCES 100
/* Of the cells: a collision layer that has this many is filled, open ground and all. */
#define FILLED_SHARE 0.98

static void
add_source(const MwCollisions *collisions, MwHabit habit, MwVerdict verdict)
{
    JsonArray *sources = collisions->sources;

    for (guint i = 0; i < mw_json_length(sources); i++) {
        JsonObject *source = json_array_get_object_element(sources, i);

        if (i + 1 == MOST_SOURCES ||
            (g_str_equal(mw_json_peek_string(source, "habit"), mw_habit_names[habit]) &&
             g_str_equal(mw_json_peek_string(source, "name"), verdict.name)))
            return;
    }

    JsonObject *source = mw_json_push_object(sources);

    json_object_set_string_member(source, "habit", mw_habit_names[habit]);
    json_object_set_string_member(source, "by", verdict.by);
    json_object_set_string_member(source, "name", verdict.name);
}

/* Returns by which habit a tile without a meaning blocks, or MW_HABITS. A property overrules
 * shapes. */
static MwHabit
find_habit(const MwCollisions *collisions, const MwTileset *tileset, int id, MwVerdict *verdict)
{
    const MwTileInfo *info = mw_tileset_find_info(tileset, id);
    guint habits = collisions->choice->habits;

    *verdict = mw_judge_tile(collisions->choice, tileset, info);
    if (verdict->says == MW_SAYS_BLOCKS)
        return MW_HABIT_PROPERTY;
    if (!(habits & 1U << MW_HABIT_SHAPES) || (verdict->says && habits & 1U << MW_HABIT_PROPERTY) ||
        !mw_tile_has_shapes(info))
        return MW_HABITS;
    *verdict = (MwVerdict){MW_SAYS_BLOCKS, "tileset", tileset->name};
    return MW_HABIT_SHAPES;
}

static MwHabit
habit_of_tile(const MwCollisions *collisions, MwCell cell)
{
    const MwTile *tile = mw_map_tile(collisions->map, cell);
    MwVerdict verdict;
    MwHabit habit = tile->tileset && !tile->meaning
                        ? find_habit(collisions, tile->tileset, tile->art, &verdict)
                        : MW_HABITS;

    if (habit != MW_HABITS)
        add_source(collisions, habit, verdict);
    return habit;
}

/* A map with no wall on it yet still has its tileset's habit. */
static void
survey_tileset(const MwCollisions *collisions, const MwTileset *tileset)
{
    g_autoptr(GPtrArray) infos = mw_tileset_infos(tileset);

    for (guint i = 0; i < infos->len; i++) {
        const MwTileInfo *info = infos->pdata[i];
        MwVerdict verdict;

        if (mw_properties_get(info->properties, "meaning") ||
            mw_catalog_find(mw_json_to_string(mw_properties_get(info->properties, "name"))))
            continue;

        MwHabit habit = find_habit(collisions, tileset, info->id, &verdict);

        if (habit != MW_HABITS)
            add_source(collisions, habit, verdict);
    }
}

static void
list_shape_marks(MwCollisions *collisions, MwCell cell, GArray *marks)
{
    const MwProjection *projection = &collisions->projection;
    MwPoint own = mw_projection_from_axial(projection, (MwPoint){0});
    g_autoptr(GArray) outlines = mw_outlines_new();
    g_autoptr(MwGrid) grid = mw_grid_new();

    mw_outline_tile(outlines, collisions->map, cell, own);
    mw_outlines_mark(outlines, projection,
                     mw_rect_grow((MwRect){own.x, own.y, 1, 1}, FARTHEST_SHAPE), grid,
                     &collisions->budget);

    g_auto(MwGridIter) it = mw_grid_iter(grid);

    while (mw_grid_next(&it)) {
        MwTileMark mark = {mw_projection_to_axial(projection, (MwPoint){it.x, it.y}), it.cell};
        int reach = MAX(ABS(it.x - own.x), ABS(it.y - own.y));

        g_array_append_val(marks, mark);
        collisions->reach =
            MAX(collisions->reach, reach + (reach && mw_projection_is_staggered(projection)));
    }
}

const GArray *
mw_collisions_tile(MwCollisions *collisions, MwCell cell)
{
    GArray *marks = g_hash_table_lookup(collisions->tile_marks, GUINT_TO_POINTER(cell));

    if (!marks) {
        MwHabit habit = habit_of_tile(collisions, cell);

        marks = g_array_new(FALSE, FALSE, sizeof(MwTileMark));
        g_hash_table_insert(collisions->tile_marks, GUINT_TO_POINTER(cell), marks);
        if (habit == MW_HABIT_PROPERTY)
            g_array_append_vals(marks, &(MwTileMark){.marks = MW_COLLISION_BLOCKED}, 1);
        else if (habit == MW_HABIT_SHAPES)
            list_shape_marks(collisions, cell, marks);
    }
    return marks->len ? marks : NULL;
}

/* What hangs over the players' heads is often drawn with the tiles of walls. */
static gboolean
is_overhead(const MwLayer *layer)
{
    while (layer && !mw_name_has_word(layer->name, "overhead"))
        layer = layer->parent;
    return layer != NULL;
}

static MwVerdict
judge_tile_layer(const MwCollisions *collisions, const MwLayer *layer)
{
    MwVerdict verdict = mw_judge_layer(collisions->choice, layer);

    if (layer->meaning == MW_MEANING_WALL && !verdict.says &&
        collisions->choice->habits & 1U << MW_HABIT_LAYER &&
        mw_meaning_of_layer(layer->name) == MW_MEANING_WALL)
        return (MwVerdict){MW_SAYS_BLOCKS, "layer", layer->name};
    if (layer->meaning ? layer->meaning != MW_MEANING_WALL || !verdict.says
                       : !verdict.says && is_overhead(layer))
        verdict.says = MW_SAYS_OPEN;
    return verdict;
}

MwLayerCollides
mw_collisions_layer(const MwCollisions *collisions, const MwLayer *layer)
{
    static const MwLayerCollides by_verdict[] = {[MW_SAYS_NOTHING] = MW_COLLIDES_BY_TILE,
                                                 [MW_SAYS_BLOCKS] = MW_COLLIDES_ALWAYS,
                                                 [MW_SAYS_OPEN] = MW_COLLIDES_NEVER};

    return by_verdict[judge_tile_layer(collisions, layer).says];
}

static gboolean
has_layer_called(const MwMap *map, const char *name)
{
    for (guint i = 0; i < map->layers->len; i++)
        if (g_strcmp0(((const MwLayer *)map->layers->pdata[i])->name, name) == 0)
            return TRUE;
    return FALSE;
}

/* Some games have a tile for "no collision" as the first of a tileset of markers. That shows in a
 * layer without gaps, and is always so in The Mana World, whose maps have a layer "Fringe". */
static void
find_open_tile(MwCollisions *collisions, const MwLayer *layer)
{
    const MwMap *map = collisions->map;
    MwRect extent = mw_map_extent(map);
    g_auto(MwGridIter) it = mw_grid_iter(layer->cells);
    MwCell first = 0;
    gboolean has_others = FALSE;

    while (!(first && has_others) && mw_grid_next(&it)) {
        const MwTile *tile = mw_map_tile(map, it.cell);

        if (tile->tileset && tile->art == 0)
            first = MW_CELL_INDEX(it.cell);
        else
            has_others = TRUE;
    }
    if (first && ((has_others && (double)mw_grid_count(layer->cells) >=
                                     FILLED_SHARE * extent.width * extent.height) ||
                  (has_layer_called(map, "Fringe") &&
                   mw_name_says(mw_map_tile(map, first)->tileset->name) == MW_SAYS_BLOCKS)))
        collisions->open_tile = first;
}

static void
add_marks(MwGrid *grid, MwPoint at, guint marks)
{
    mw_grid_set(grid, at.x, at.y, mw_grid_get(grid, at.x, at.y) | marks);
}

static void
stamp(MwCollisions *collisions, const GArray *marks, MwPoint at, MwRect extent)
{
    MwPoint axial = mw_projection_to_axial(&collisions->projection, at);

    collisions->budget -= marks->len - 1;
    for (guint i = 0; i < marks->len && collisions->budget >= 0; i++) {
        MwTileMark mark = g_array_index(marks, MwTileMark, i);
        MwPoint cell = mw_projection_from_axial(
            &collisions->projection, (MwPoint){axial.x + mark.offset.x, axial.y + mark.offset.y});

        if (mw_rect_contains(extent, cell))
            add_marks(collisions->cells, cell, mark.marks);
    }
}

/* `meant` has the cells to which a layer above gives a meaning, such as a bridge. */
static void
mark_tile_layer(MwCollisions *collisions, const MwLayer *layer, MwRect extent, MwGrid *meant)
{
    MwSays says = judge_tile_layer(collisions, layer).says;
    gboolean counts = mw_layer_counts_for_rules(layer);
    g_auto(MwGridIter) it = mw_grid_iter(layer->cells);

    if (says == MW_SAYS_BLOCKS && !layer->meaning && !collisions->open_tile)
        find_open_tile(collisions, layer);
    while (mw_grid_next(&it)) {
        MwPoint at = {it.x, it.y};
        gboolean is_covered = mw_grid_get(meant, at.x, at.y) != 0;
        const GArray *marks = says || is_covered ? NULL : mw_collisions_tile(collisions, it.cell);

        if (marks)
            stamp(collisions, marks, at, extent);
        else if (says == MW_SAYS_BLOCKS &&
                 (layer->meaning ? !is_covered : MW_CELL_INDEX(it.cell) != collisions->open_tile))
            add_marks(collisions->cells, at, MW_COLLISION_BLOCKED);
        if (counts && mw_map_cell_meaning(collisions->map, layer, it.cell))
            mw_grid_set(meant, at.x, at.y, 1);
    }
}

MwVerdict
mw_collisions_outline(MwCollisions *collisions, const MwLayer *layer, MwVerdict of_layer,
                      const MwObject *object, GArray *outlines)
{
    const MwTile *tile = mw_map_tile(collisions->map, object->cell);
    MwVerdict verdict = mw_judge_object(collisions->choice, object, of_layer);
    gboolean has_shapes =
        tile->tileset && mw_tile_has_shapes(mw_tileset_find_info(tile->tileset, tile->art));

    if (verdict.says == MW_SAYS_BLOCKS || (!verdict.says && tile->tileset && !is_overhead(layer) &&
                                           habit_of_tile(collisions, object->cell) != MW_HABITS))
        mw_outline_object(outlines, collisions->map, layer, object, has_shapes);
    return verdict;
}

static void
outline_objects(MwCollisions *collisions, GArray *outlines)
{
    for (guint i = 0; i < collisions->map->layers->len; i++) {
        const MwLayer *layer = collisions->map->layers->pdata[i];

        if (layer->kind != MW_LAYER_OBJECTS)
            continue;

        MwVerdict of_layer = mw_judge_layer(collisions->choice, layer);

        if (of_layer.says == MW_SAYS_BLOCKS)
            add_source(collisions, MW_HABIT_OBJECTS, of_layer);
        for (guint j = 0; j < layer->objects->len; j++) {
            guint count = outlines->len;
            MwVerdict verdict = mw_collisions_outline(collisions, layer, of_layer,
                                                      layer->objects->pdata[j], outlines);

            if (verdict.says == MW_SAYS_BLOCKS && outlines->len > count)
                add_source(collisions, MW_HABIT_OBJECTS, verdict);
        }
    }
}

static gboolean
has_meanings(const MwMap *map)
{
    for (guint i = 0; i < map->layers->len; i++) {
        const MwLayer *layer = map->layers->pdata[i];
        g_auto(MwGridIter) it = mw_grid_iter(layer->cells);

        if (layer->meaning && layer->meaning != mw_meaning_of_layer(layer->name ? layer->name : ""))
            return TRUE;
        while (mw_layer_is_shown(layer) && mw_grid_next(&it))
            if (mw_map_tile(map, it.cell)->meaning)
                return TRUE;
    }
    return FALSE;
}

/* Tiles that are not on the map are named only if they are asked for, or are all that there is. */
static void
find_tile_sources(const MwCollisions *collisions)
{
    const MwMap *map = collisions->map;
    g_autofree gboolean *used = map->tilesets->len ? mw_map_used_tiles(map) : NULL;

    for (MwCell cell = 1; used && cell < map->palette->len; cell++)
        if (used[cell])
            habit_of_tile(collisions, cell);
    if (mw_json_length(collisions->sources) && !collisions->choice->required &&
        !collisions->choice->terms->len)
        return;
    for (guint i = 0; i < map->tilesets->len; i++)
        survey_tileset(collisions, map->tilesets->pdata[i]);
}

static void
find_sources(MwCollisions *collisions, GArray *outlines)
{
    const MwMap *map = collisions->map;
    gboolean has_objects = FALSE;

    for (guint i = 0; i < map->layers->len; i++) {
        const MwLayer *layer = map->layers->pdata[i];
        MwVerdict verdict =
            layer->kind == MW_LAYER_TILES ? judge_tile_layer(collisions, layer) : (MwVerdict){0};

        if (verdict.says == MW_SAYS_BLOCKS)
            add_source(collisions, MW_HABIT_LAYER, verdict);
        has_objects |= layer->objects->len > 0;
    }
    outline_objects(collisions, outlines);
    find_tile_sources(collisions);
    if (mw_json_length(collisions->sources) || !has_objects || has_meanings(map))
        return;
    collisions->choice->guesses = TRUE;
    outline_objects(collisions, outlines);
}

static void
mark_cells(MwCollisions *collisions, const GArray *outlines)
{
    const MwMap *map = collisions->map;
    MwRect extent = mw_map_extent(map);
    g_autoptr(MwGrid) meant = mw_grid_new();

    mw_outlines_mark(outlines, &collisions->projection, extent, collisions->object_cells,
                     &collisions->budget);

    g_auto(MwGridIter) it = mw_grid_iter(collisions->object_cells);

    while (mw_grid_next(&it))
        mw_grid_set(collisions->cells, it.x, it.y, it.cell);
    for (guint i = map->layers->len; i-- > 0;)
        if (((const MwLayer *)map->layers->pdata[i])->kind == MW_LAYER_TILES)
            mark_tile_layer(collisions, map->layers->pdata[i], extent, meant);
    collisions->has_meanings = has_meanings(map);
    collisions->is_over_limit = collisions->budget < 0;
}

MwCollisions *
mw_map_collisions(const MwMap *map)
{
    JsonObject *chosen = mw_json_peek_object(map->carried, MW_COLLISIONS_FAMILY);
    g_autoptr(MwCollisions) collisions = g_new(MwCollisions, 1);
    g_autoptr(GArray) outlines = mw_outlines_new();

    *collisions = (MwCollisions){
        .map = map,
        .projection = mw_map_projection(map),
        .cells = mw_grid_new(),
        .object_cells = mw_grid_new(),
        .sources = json_array_new(),
        .choice = mw_collision_choice_new(mw_json_peek_string(chosen, "choice")),
        .tile_marks = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref),
        .budget = MW_MAX_COLLISION_CELLS,
    };
    find_sources(collisions, outlines);
    if (!mw_json_length(collisions->sources))
        return NULL;
    mark_cells(collisions, outlines);
    return g_steal_pointer(&collisions);
}

void
mw_collisions_free(MwCollisions *collisions)
{
    mw_grid_free(collisions->cells);
    mw_grid_free(collisions->object_cells);
    json_array_unref(collisions->sources);
    mw_collision_choice_free(collisions->choice);
    g_hash_table_unref(collisions->tile_marks);
    g_free(collisions);
}
