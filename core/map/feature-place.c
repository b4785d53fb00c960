/* Where a feature lies: its cell, its rects or its points. */
#include <mapwright/feature.h>
#include <mapwright/grid-rects.h>
#include <mapwright/json.h>

#include <math.h>

const char *
mw_feature_id(JsonObject *feature)
{
    return mw_json_peek_string(feature, "id");
}

gboolean
mw_feature_cell(JsonObject *feature, MwPoint *at)
{
    if (!mw_json_member(feature, "x"))
        return FALSE;
    *at = (MwPoint){(int)mw_json_peek_int(feature, "x", 0), (int)mw_json_peek_int(feature, "y", 0)};
    return TRUE;
}

/* Returns a new empty list, which the feature owns, at the end of its `rects` or `points`. */
static JsonArray *
add_part(JsonObject *feature, const char *field)
{
    JsonArray *parts = mw_json_peek_array(feature, field);
    JsonArray *part = json_array_new();

    json_array_add_array_element(parts ? parts : mw_json_add_array(feature, field), part);
    return part;
}

GArray *
mw_feature_rects(JsonObject *feature)
{
    JsonArray *parts = mw_json_peek_array(feature, "rects");
    GArray *rects = g_array_sized_new(FALSE, FALSE, sizeof(MwRect), mw_json_length(parts));

    for (guint i = 0; i < mw_json_length(parts); i++) {
        JsonArray *part = json_array_get_array_element(parts, i);
        MwRect rect = {
            (int)json_array_get_int_element(part, 0), (int)json_array_get_int_element(part, 1),
            (int)json_array_get_int_element(part, 2), (int)json_array_get_int_element(part, 3)};

        g_array_append_val(rects, rect);
    }
    return rects;
}

void
mw_feature_add_rect(JsonObject *feature, MwRect rect)
{
    JsonArray *part = add_part(feature, "rects");

    json_array_add_int_element(part, rect.x);
    json_array_add_int_element(part, rect.y);
    json_array_add_int_element(part, rect.width);
    json_array_add_int_element(part, rect.height);
}

static void
set_rects(JsonObject *feature, const GArray *rects)
{
    mw_json_add_array(feature, "rects");
    for (guint i = 0; i < rects->len; i++)
        mw_feature_add_rect(feature, g_array_index(rects, MwRect, i));
}

gboolean
mw_feature_set_floor(JsonObject *feature, const MwGrid *floor)
{
    g_autoptr(GArray) rects = mw_grid_rects(floor, MW_MAX_FEATURE_PARTS);

    if (rects->len == 0 || rects->len > MW_MAX_FEATURE_PARTS)
        return FALSE;
    set_rects(feature, rects);
    return TRUE;
}

GArray *
mw_feature_points(JsonObject *feature)
{
    JsonArray *parts = mw_json_peek_array(feature, "points");
    GArray *points = g_array_sized_new(FALSE, FALSE, sizeof(MwVertex), mw_json_length(parts));

    for (guint i = 0; i < mw_json_length(parts); i++) {
        JsonArray *part = json_array_get_array_element(parts, i);
        MwVertex point = {json_array_get_double_element(part, 0),
                          json_array_get_double_element(part, 1)};

        g_array_append_val(points, point);
    }
    return points;
}

void
mw_feature_add_point(JsonObject *feature, MwVertex point)
{
    JsonArray *part = add_part(feature, "points");

    json_array_add_double_element(part, point.x);
    json_array_add_double_element(part, point.y);
}

/* Returns the cells that the points span. A line along the grid takes those right of it or below.
 */
static MwRect
bound_points(const GArray *points)
{
    MwVertex least = g_array_index(points, MwVertex, 0);
    MwVertex most = least;

    for (guint i = 1; i < points->len; i++) {
        MwVertex point = g_array_index(points, MwVertex, i);

        least = (MwVertex){MIN(least.x, point.x), MIN(least.y, point.y)};
        most = (MwVertex){MAX(most.x, point.x), MAX(most.y, point.y)};
    }
    return (MwRect){(int)floor(least.x), (int)floor(least.y),
                    (int)MAX(1, ceil(most.x) - floor(least.x)),
                    (int)MAX(1, ceil(most.y) - floor(least.y))};
}

MwRect
mw_feature_bounds(JsonObject *feature)
{
    g_autoptr(GArray) rects = mw_feature_rects(feature);
    g_autoptr(GArray) points = mw_feature_points(feature);
    MwRect bounds = points->len ? bound_points(points) : (MwRect){0};
    MwPoint at;

    if (mw_feature_cell(feature, &at))
        bounds = mw_rect_union(bounds, (MwRect){at.x, at.y, 1, 1});
    for (guint i = 0; i < rects->len; i++)
        bounds = mw_rect_union(bounds, g_array_index(rects, MwRect, i));
    return bounds;
}

JsonObject *
mw_feature_moved(JsonObject *feature, MwPoint by)
{
    JsonObject *moved = mw_json_clone(feature);
    g_autoptr(GArray) rects = mw_feature_rects(feature);
    g_autoptr(GArray) points = mw_feature_points(feature);
    MwPoint at;

    if (mw_feature_cell(feature, &at))
        mw_json_set_point(moved, (MwPoint){at.x + by.x, at.y + by.y});
    for (guint i = 0; i < rects->len; i++) {
        g_array_index(rects, MwRect, i).x += by.x;
        g_array_index(rects, MwRect, i).y += by.y;
    }
    if (rects->len)
        set_rects(moved, rects);
    if (points->len)
        mw_json_add_array(moved, "points");
    for (guint i = 0; i < points->len; i++) {
        MwVertex point = g_array_index(points, MwVertex, i);

        mw_feature_add_point(moved, (MwVertex){point.x + by.x, point.y + by.y});
    }
    return moved;
}

JsonObject *
mw_feature_cropped(JsonObject *feature, MwRect area)
{
    g_autoptr(GArray) rects = mw_feature_rects(feature);
    g_autoptr(GArray) points = mw_feature_points(feature);
    g_autoptr(GArray) kept = g_array_new(FALSE, FALSE, sizeof(MwRect));
    MwPoint at;

    for (guint i = 0; i < rects->len; i++) {
        MwRect part = mw_rect_intersect(g_array_index(rects, MwRect, i), area);

        if (part.width > 0)
            g_array_append_val(kept, part);
    }
    /* The area's far edges are lines of it too. */
    MwRect lines = {area.x, area.y, area.width + 1, area.height + 1};

    if ((rects->len && !kept->len) ||
        (mw_feature_cell(feature, &at) && !mw_rect_contains(area, at)) ||
        (points->len && mw_rect_intersect(bound_points(points), lines).width == 0))
        return NULL;

    JsonObject *cropped = mw_json_clone(feature);

    if (rects->len)
        set_rects(cropped, kept);
    return cropped;
}
