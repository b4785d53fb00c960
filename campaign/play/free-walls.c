#include "free-walls.h"
#include "doorways.h"
#include "segments.h"

#include <mapwright/walking.h>

#include <math.h>
#include <string.h>

/* The rows and columns that one node's lines may cross and still stop a walk. */
#define MAX_CROSSINGS (1 << 22)

typedef struct {
    gint64 changes;
    MwRect bounds;
    MwProjection projection;
    /* Of JsonObject; the first is NULL. `steps` hold their numbers, for the sides from 1 on. */
    GPtrArray *features;
    MwGrid *steps[MW_MAX_SIDES / 2];
    /* The segments are in axial coordinates. */
    GArray *segments, *doors;
} FreeWalls;

static void
free_walls_free(gpointer data)
{
    FreeWalls *walls = data;

    for (guint i = 1; i < walls->features->len; i++)
        json_object_unref(walls->features->pdata[i]);
    g_ptr_array_unref(walls->features);
    g_array_unref(walls->doors);
    for (guint i = 0; i < G_N_ELEMENTS(walls->steps); i++)
        mw_grid_free(walls->steps[i]);
    g_array_unref(walls->segments);
    g_free(walls);
}

static void
mark_step(MwPoint at, int side, gpointer user)
{
    const FreeWalls *walls = user;
    guint newest = walls->features->len - 1;

    if (!mw_feature_stops_walking(walls->features->pdata[newest]) ||
        !mw_grid_get(walls->steps[side - 1], at.x, at.y))
        mw_grid_set(walls->steps[side - 1], at.x, at.y, newest);
}

static MwVertex
axial_point(const FreeWalls *walls, const GArray *points, guint index)
{
    return mw_projection_line_to_axial(&walls->projection, g_array_index(points, MwVertex, index));
}

static void
add_door(FreeWalls *walls, JsonObject *feature, const GArray *points)
{
    MwVertex from = axial_point(walls, points, 0);
    MwVertex to = axial_point(walls, points, points->len - 1);
    gboolean upright = fabs(to.y - from.y) > fabs(to.x - from.x);
    MwFreeDoor door = {feature};

    for (int i = 0; i < 2; i++)
        door.sides[i] = mw_projection_from_axial(
            &walls->projection,
            (MwPoint){(int)floor((from.x + to.x) / 2 + (upright ? i - 0.5 : 0)),
                      (int)floor((from.y + to.y) / 2 + (upright ? 0 : i - 0.5))});
    g_array_append_val(walls->doors, door);
}

static void
add_line(FreeWalls *walls, MwNode *node, JsonObject *feature, gint64 *budget)
{
    g_autoptr(GArray) points = mw_feature_points(feature);
    gboolean is_door = mw_feature_kind(feature) == MW_FEATURE_DOOR;
    gboolean opaque = !is_door || mw_door_blocks_sight(node, feature, (MwPoint){0});

    g_ptr_array_add(walls->features, json_object_ref(feature));
    if (is_door)
        add_door(walls, feature, points);
    mw_line_cross_steps(&node->projection, points, node->bounds, budget, mark_step, walls);
    for (guint i = 0; i + 1 < points->len; i++) {
        MwSegment segment = {axial_point(walls, points, i), axial_point(walls, points, i + 1),
                             opaque};

        g_array_append_val(walls->segments, segment);
    }
}

static FreeWalls *
free_walls_new(MwNode *node, gint64 changes)
{
    g_autoptr(GPtrArray) slots = mw_campaign_list(node->campaign, MW_TABLE_FEATURES, node->id);
    FreeWalls *walls = g_new(FreeWalls, 1);
    gint64 budget = MAX_CROSSINGS;

    *walls = (FreeWalls){changes,
                         node->bounds,
                         node->projection,
                         g_ptr_array_new(),
                         {mw_grid_new(), mw_grid_new(), mw_grid_new()},
                         g_array_new(FALSE, FALSE, sizeof(MwSegment)),
                         g_array_new(FALSE, FALSE, sizeof(MwFreeDoor))};
    g_ptr_array_add(walls->features, NULL);
    for (guint i = 0; i < slots->len; i++) {
        JsonObject *feature = ((const MwSlot *)slots->pdata[i])->record;

        if (mw_feature_is_line(feature))
            add_line(walls, node, feature, &budget);
    }
    return walls;
}

/* Returns NULL if the node has no lines. */
static const FreeWalls *
find_free_walls(MwNode *node)
{
    if (!node->features->lines)
        return NULL;

    GQuark key = g_quark_from_static_string("free-walls");
    FreeWalls *walls = g_datalist_id_get_data(&node->caches, key);

    if (!walls || walls->changes != node->features->line_changes ||
        memcmp(&walls->bounds, &node->bounds, sizeof(MwRect)) != 0 ||
        memcmp(&walls->projection, &node->projection, sizeof(MwProjection)) != 0) {
        walls = free_walls_new(node, node->features->line_changes);
        g_datalist_id_set_data_full(&node->caches, key, walls, free_walls_free);
    }
    return walls;
}

JsonObject *
mw_free_wall_between(MwNode *node, MwPoint from, MwPoint to)
{
    const FreeWalls *walls = find_free_walls(node);
    int side = walls ? mw_projection_side_to(&node->projection, from, to) : -1;

    if (side < 0)
        return NULL;
    if (!mw_projection_leads_on(&node->projection, side)) {
        side = mw_projection_opposite(&node->projection, side);
        from = to;
    }
    return walls->features->pdata[mw_grid_get(walls->steps[side - 1], from.x, from.y)];
}

const GArray *
mw_free_doors(MwNode *node)
{
    const FreeWalls *walls = find_free_walls(node);

    return walls ? walls->doors : NULL;
}

static void
convert_cells(const MwProjection *projection, MwPoint (*convert)(const MwProjection *, MwPoint),
              GArray *cells)
{
    for (guint i = 0; mw_projection_is_staggered(projection) && i < cells->len; i++)
        g_array_index(cells, MwPoint, i) = convert(projection, g_array_index(cells, MwPoint, i));
}

void
mw_free_walls_hide(MwNode *node, MwPoint eye, GArray *cells)
{
    const FreeWalls *walls = find_free_walls(node);

    if (!walls)
        return;
    convert_cells(&node->projection, mw_projection_to_axial, cells);
    mw_segments_hide(walls->segments, mw_projection_to_axial(&node->projection, eye), cells);
    convert_cells(&node->projection, mw_projection_from_axial, cells);
}
