#include "free-walls.h"
#include "doorways.h"

#include <mapwright/walking.h>

#include <math.h>
#include <string.h>

/* The rows and columns that one node's lines may cross and still stop a walk. */
#define MAX_CROSSINGS (1 << 22)
#define SECTORS 128
/* A door or window this near to a wall, in cells, is an opening in it. */
#define OPENING_DEPTH 0.1

typedef struct {
    MwVertex from, to;
    gboolean opaque;
} Segment;

typedef struct {
    gint64 changes;
    MwRect bounds;
    /* Of JsonObject; the first is NULL. `steps` hold their numbers, by the cell west or north. */
    GPtrArray *features, *doors;
    MwGrid *steps[2];
    GArray *segments;
} FreeWalls;

static void
free_walls_free(gpointer data)
{
    FreeWalls *walls = data;

    for (guint i = 1; i < walls->features->len; i++)
        json_object_unref(walls->features->pdata[i]);
    g_ptr_array_unref(walls->features);
    g_ptr_array_unref(walls->doors);
    mw_grid_free(walls->steps[0]);
    mw_grid_free(walls->steps[1]);
    g_array_unref(walls->segments);
    g_free(walls);
}

static void
mark_step(MwPoint at, int axis, gpointer user)
{
    const FreeWalls *walls = user;
    guint newest = walls->features->len - 1;

    if (!mw_feature_stops_walking(walls->features->pdata[newest]) ||
        !mw_grid_get(walls->steps[axis], at.x, at.y))
        mw_grid_set(walls->steps[axis], at.x, at.y, newest);
}

static void
add_line(FreeWalls *walls, MwNode *node, JsonObject *feature, gint64 *budget)
{
    g_autoptr(GArray) points = mw_feature_points(feature);
    gboolean is_door = mw_feature_kind(feature) == MW_FEATURE_DOOR;
    gboolean opaque = !is_door || mw_door_blocks_sight(node, feature, (MwPoint){0});

    g_ptr_array_add(walls->features, json_object_ref(feature));
    if (is_door)
        g_ptr_array_add(walls->doors, feature);
    mw_line_cross_steps(points, node->bounds, budget, mark_step, walls);
    for (guint i = 0; i + 1 < points->len; i++) {
        Segment segment = {g_array_index(points, MwVertex, i),
                           g_array_index(points, MwVertex, i + 1), opaque};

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
                         g_ptr_array_new(),
                         g_ptr_array_new(),
                         {mw_grid_new(), mw_grid_new()},
                         g_array_new(FALSE, FALSE, sizeof(Segment))};
    g_ptr_array_add(walls->features, NULL);
    for (guint i = 0; i < slots->len; i++) {
        JsonObject *feature = ((const MwSlot *)slots->pdata[i])->record;
        MwFeatureKind kind = mw_feature_kind(feature);

        if ((kind == MW_FEATURE_WALL || kind == MW_FEATURE_DOOR) &&
            mw_json_member(feature, "points"))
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
        memcmp(&walls->bounds, &node->bounds, sizeof(MwRect)) != 0) {
        walls = free_walls_new(node, node->features->line_changes);
        g_datalist_id_set_data_full(&node->caches, key, walls, free_walls_free);
    }
    return walls;
}

JsonObject *
mw_free_wall_between(MwNode *node, MwPoint from, MwPoint to)
{
    const FreeWalls *walls = find_free_walls(node);

    return walls ? walls->features->pdata[mw_grid_get(walls->steps[from.x == to.x],
                                                      MIN(from.x, to.x), MIN(from.y, to.y))]
                 : NULL;
}

const GPtrArray *
mw_free_doors(MwNode *node)
{
    const FreeWalls *walls = find_free_walls(node);

    return walls ? walls->doors : NULL;
}

void
mw_free_door_sides(JsonObject *door, MwPoint sides[2])
{
    g_autoptr(GArray) points = mw_feature_points(door);
    MwVertex from = g_array_index(points, MwVertex, 0);
    MwVertex to = g_array_index(points, MwVertex, points->len - 1);
    gboolean upright = fabs(to.y - from.y) > fabs(to.x - from.x);

    for (int i = 0; i < 2; i++)
        sides[i] = (MwPoint){(int)floor((from.x + to.x) / 2 + (upright ? i - 0.5 : 0)),
                             (int)floor((from.y + to.y) / 2 + (upright ? 0 : i - 0.5))};
}

static double
cross(MwVertex a, MwVertex b)
{
    return a.x * b.y - a.y * b.x;
}

/* Returns the sector round the eye that a direction lies in. They follow each other as angles do.
 */
static int
sector_of(MwVertex direction)
{
    double part = direction.y / (fabs(direction.x) + fabs(direction.y) + G_MINDOUBLE);
    double quarters = direction.x < 0 ? 2 - part : part < 0 ? 4 + part : part;

    return (int)(quarters * SECTORS / 4) % SECTORS;
}

/* Adds a segment, as seen from the eye, to each sector that it passes through. */
static void
sort_into_sectors(GArray **sectors, Segment segment)
{
    if (cross(segment.from, segment.to) < 0)
        segment = (Segment){segment.to, segment.from, segment.opaque};
    for (int sector = sector_of(segment.from), last = sector_of(segment.to);;
         sector = (sector + 1) % SECTORS) {
        if (!sectors[sector])
            sectors[sector] = g_array_new(FALSE, FALSE, sizeof(Segment));
        g_array_append_val(sectors[sector], segment);
        if (sector == last)
            break;
    }
}

/* Returns how far along the ray to `target` it meets a sorted segment, as a part of the way; or
 * infinity. An end belongs to one side of the ray, so none slips between two that share it. */
static double
meet(const Segment *segment, MwVertex target)
{
    double before = cross(segment->from, target);
    double after = cross(target, segment->to);

    return before >= 0 && after > 0 ? cross(segment->from, segment->to) / (before + after)
                                    : INFINITY;
}

static gboolean
has_opening(const GArray *segments, MwVertex target, double part)
{
    double reach = OPENING_DEPTH / sqrt(target.x * target.x + target.y * target.y);

    for (guint i = 0; i < segments->len; i++) {
        const Segment *segment = &g_array_index(segments, Segment, i);

        if (!segment->opaque && fabs(meet(segment, target) - part) <= reach)
            return TRUE;
    }
    return FALSE;
}

static gboolean
is_hidden(const GArray *segments, MwVertex target)
{
    for (guint i = 0; segments && i < segments->len; i++) {
        const Segment *segment = &g_array_index(segments, Segment, i);
        double part = segment->opaque ? meet(segment, target) : INFINITY;

        if (part < 1 && !has_opening(segments, target, part))
            return TRUE;
    }
    return FALSE;
}

void
mw_free_walls_hide(MwNode *node, MwPoint eye, GArray *cells)
{
    const FreeWalls *walls = find_free_walls(node);

    if (!walls)
        return;

    MwVertex middle = mw_cell_middle(eye);
    GArray *sectors[SECTORS] = {0};
    guint kept = 0;

    for (guint i = 0; i < walls->segments->len; i++) {
        Segment each = g_array_index(walls->segments, Segment, i);

        sort_into_sectors(sectors, (Segment){{each.from.x - middle.x, each.from.y - middle.y},
                                             {each.to.x - middle.x, each.to.y - middle.y},
                                             each.opaque});
    }
    for (guint i = 0; i < cells->len; i++) {
        MwPoint at = g_array_index(cells, MwPoint, i);
        MwVertex target = {at.x - eye.x, at.y - eye.y};

        if (!is_hidden(sectors[sector_of(target)], target))
            g_array_index(cells, MwPoint, kept++) = at;
    }
    g_array_set_size(cells, kept);
    for (int i = 0; i < SECTORS; i++)
        g_clear_pointer(&sectors[i], g_array_unref);
}
