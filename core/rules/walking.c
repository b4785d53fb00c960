/* A map's footing, and the steps that its doors, windows and free walls lie across. */
#include <mapwright/collisions.h>
#include <mapwright/error.h>
#include <mapwright/json.h>
#include <mapwright/picture.h>
#include <mapwright/walking.h>

/* A larger picture is not walked, since nothing in its file pays for the cells. */
#define LARGEST_PICTURE (1 << 22)

static gboolean
door_says(JsonObject *feature, const char *field, const char *value)
{
    return mw_feature_kind(feature) == MW_FEATURE_DOOR && mw_feature_says(feature, field, value);
}

gboolean
mw_feature_stops_walking(JsonObject *feature)
{
    return feature &&
           (mw_feature_kind(feature) == MW_FEATURE_WALL || door_says(feature, "type", "window"));
}

gboolean
mw_feature_is_locked(JsonObject *feature)
{
    return feature && door_says(feature, "state", "locked") && !mw_feature_stops_walking(feature);
}

gboolean
mw_feature_is_secret(JsonObject *feature)
{
    return feature && mw_feature_kind(feature) == MW_FEATURE_DOOR &&
           mw_json_peek_bool(feature, "secret", FALSE);
}

static JsonObject *
feature_in(const MwWalkMap *walk, const MwGrid *grid, MwPoint at)
{
    return walk->barriers->len > 1 ? walk->barriers->pdata[mw_grid_get(grid, at.x, at.y)] : NULL;
}

JsonObject *
mw_walk_door(const MwWalkMap *walk, MwPoint at)
{
    return feature_in(walk, walk->doors, at);
}

/* A cell holds the steps across its sides from 1 on, such as the one to its east in edges[0]. */
JsonObject *
mw_walk_barrier(const MwWalkMap *walk, MwPoint at, int side)
{
    const MwProjection *projection = &walk->projection;

    if (walk->barriers->len == 1)
        return NULL;
    return mw_projection_leads_on(projection, side)
               ? feature_in(walk, walk->edges[side - 1], at)
               : feature_in(walk, walk->edges[mw_projection_opposite(projection, side) - 1],
                            mw_projection_neighbour(projection, at, side));
}

gboolean
mw_walk_is_barred(const MwWalkMap *walk, MwPoint at, int side)
{
    return mw_feature_stops_walking(mw_walk_barrier(walk, at, side));
}

MwFooting
mw_walk_footing(const MwWalkMap *walk, MwPoint at)
{
    MwCell cell = mw_grid_get(walk->cells, at.x, at.y);

    if (!cell && !(walk->is_picture && mw_rect_contains(walk->extent, at)))
        return MW_FOOTING_VOID;
    if (!walk->traits[cell].walkable || mw_feature_stops_walking(mw_walk_door(walk, at)))
        return MW_FOOTING_BLOCKING;
    return mw_map_tile(walk->flat, cell)->meaning ? MW_FOOTING_WALKABLE : MW_FOOTING_UNKNOWN;
}

gboolean
mw_walk_is_open(const MwWalkMap *walk, MwPoint at)
{
    MwFooting footing = mw_walk_footing(walk, at);

    return footing == MW_FOOTING_WALKABLE || footing == MW_FOOTING_UNKNOWN;
}

gboolean
mw_walk_borders_void(const MwWalkMap *walk, MwPoint at)
{
    MW_FOR_SIDES (side, &walk->projection)
        if (mw_walk_footing(walk, mw_projection_neighbour(&walk->projection, at, side)) ==
            MW_FOOTING_VOID)
            return TRUE;
    return FALSE;
}

gboolean
mw_walk_enters(const MwWalkMap *walk, const MwGrid *reached, MwCell mark, MwPoint at,
               MwBarrierFunc stops)
{
    if (!walk->has_lines)
        return TRUE;
    MW_FOR_SIDES (side, &walk->projection) {
        MwPoint from = mw_projection_neighbour(&walk->projection, at, side);

        if (mw_grid_get(reached, from.x, from.y) == mark &&
            !(stops ? stops : mw_feature_stops_walking)(mw_walk_barrier(walk, at, side)))
            return TRUE;
    }
    return FALSE;
}

/* Gives a place to the newest barrier. Of two in one place, a door beats a wall. */
static void
mark(MwWalkMap *walk, MwGrid *grid, MwPoint at)
{
    guint newest = walk->barriers->len - 1;

    if (!mw_grid_get(grid, at.x, at.y) || !mw_feature_stops_walking(walk->barriers->pdata[newest]))
        mw_grid_set(grid, at.x, at.y, newest);
}

static void
mark_step(MwPoint at, int side, gpointer user)
{
    MwWalkMap *walk = user;

    if (mw_walk_footing(walk, at) ||
        mw_walk_footing(walk, mw_projection_neighbour(&walk->projection, at, side))) {
        mark(walk, walk->edges[side - 1], at);
        walk->has_lines = TRUE;
    }
}

static gboolean
add_barrier(MwWalkMap *walk, JsonObject *feature, gint64 *budget, GError **error)
{
    g_autoptr(GArray) points = mw_feature_points(feature);
    MwPoint at;

    g_ptr_array_add(walk->barriers, json_object_ref(feature));
    if (!points->len && mw_feature_cell(feature, &at))
        mark(walk, walk->doors, at);
    mw_line_cross_steps(&walk->projection, points, walk->extent, budget, mark_step, walk);
    return *budget >= 0 ||
           mw_fail(error, MW_ERROR_LIMIT,
                   "feature \"%s\": the map's free walls are more than %d cells long in all",
                   mw_feature_id(feature), MW_MAX_WALL_LENGTH);
}

MwWalkMap *
mw_walk_map_new(const MwMap *map, GError **error)
{
    g_autoptr(MwWalkMap) walk = g_new(MwWalkMap, 1);
    MwMap *flat = mw_map_flatten(map, MW_FLATTEN_MEANINGS);
    gint64 budget = MW_MAX_WALL_LENGTH;
    /* A game lets its player walk where there is no tile. */
    gboolean is_a_games = !mw_json_peek_bool(mw_flat_collisions(flat), "withMeanings", TRUE);

    *walk = (MwWalkMap){
        .map = map,
        .projection = mw_map_projection(map),
        .flat = flat,
        .cells = ((const MwLayer *)flat->layers->pdata[0])->cells,
        .traits = mw_map_palette_traits(flat),
        .extent = mw_map_extent(flat),
        .is_picture = ((is_a_games && map->width) || mw_map_shows_picture(map) ||
                       (flat->palette->len == 1 && map->features->len)) &&
                      (gint64)map->width * map->height <= LARGEST_PICTURE,
        .barriers = g_ptr_array_new(),
        .doors = mw_grid_new(),
        .edges = {mw_grid_new(), mw_grid_new(), mw_grid_new()},
    };
    g_ptr_array_add(walk->barriers, NULL);
    if (!mw_collisions_check_report(mw_flat_collisions(flat), error))
        return NULL;
    for (guint i = 0; i < flat->features->len; i++)
        if (!add_barrier(walk, flat->features->pdata[i], &budget, error))
            return NULL;
    for (guint i = 0; i < map->features->len; i++) {
        MwFeatureKind kind = mw_feature_kind(map->features->pdata[i]);

        if ((kind == MW_FEATURE_DOOR || kind == MW_FEATURE_WALL) &&
            !add_barrier(walk, map->features->pdata[i], &budget, error))
            return NULL;
    }
    return g_steal_pointer(&walk);
}

void
mw_walk_map_free(MwWalkMap *walk)
{
    for (guint i = 1; i < walk->barriers->len; i++)
        json_object_unref(walk->barriers->pdata[i]);
    g_ptr_array_unref(walk->barriers);
    mw_grid_free(walk->doors);
    for (guint i = 0; i < G_N_ELEMENTS(walk->edges); i++)
        mw_grid_free(walk->edges[i]);
    mw_map_free(walk->flat);
    g_free(walk->traits);
    g_free(walk);
}
