/* Turns whatever shape an object has into the place that its kind of feature needs. */
#include "feature-layers.h"

#include <math.h>
#include <string.h>

#define ELLIPSE_SIDES 32
/* For all of a file's polygons: their cells, and their corners once for each row. */
#define MAX_TESTED (1 << 24)
/* Tiled saves six digits of a coordinate. */
#define TILED_PRECISION 1e-5
#define ROUNDING 0.002

typedef struct {
    /* Of MwVertex, in cells. A closed one does not repeat its first. */
    GArray *corners;
    MwVertex least, most;
    gboolean closed;
    /* An upright rectangle, or a point. */
    gboolean is_box;
} Outline;

static void
outline_clear(Outline *outline)
{
    g_array_unref(outline->corners);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Outline, outline_clear)

static double
or_zero(double value)
{
    return isnan(value) ? 0 : value;
}

/* Returns a new array of the corners in pixels, from the object's position and before rotation. */
static GArray *
own_corners(const Projection *projection, const MwObject *object, JsonObject *entry)
{
    GArray *corners = g_array_new(FALSE, FALSE, sizeof(MwVertex));
    MwVertex size = {or_zero(object->width), or_zero(object->height)};

    if (object->points && object->points->len)
        return g_array_append_vals(corners, object->points->data, object->points->len / 2);
    if (mw_json_peek_bool(entry, "ellipse", FALSE)) {
        for (int i = 0; i < ELLIPSE_SIDES; i++) {
            double angle = 2 * G_PI * i / ELLIPSE_SIDES;
            MwVertex corner = {size.x * (1 + cos(angle)) / 2, size.y * (1 + sin(angle)) / 2};

            g_array_append_val(corners, corner);
        }
        return corners;
    }
    /* A tile stands on its position, which is its lowest corner on an isometric map. */
    if (object->cell && (projection->isometric || size.x == 0 || size.y == 0))
        size = (MwVertex){projection->isometric ? -projection->pitch.x : projection->pitch.x,
                          projection->pitch.y};
    if (object->cell)
        size.y = -size.y;
    return g_array_append_vals(corners, (MwVertex[]){{0, 0}, {size.x, 0}, size, {0, size.y}}, 4);
}

static Outline
trace(const ShapeReader *reader, const MwObject *object, JsonObject *entry)
{
    double degrees = mw_json_peek_number(entry, "rotation", 0);
    MwVertex turn = {cos(degrees * G_PI / 180), sin(degrees * G_PI / 180)};
    MwVertex from = {or_zero(object->x) + reader->offset.x, or_zero(object->y) + reader->offset.y};
    Outline outline = {
        .corners = own_corners(&reader->projection, object, entry),
        .least = {INFINITY, INFINITY},
        .most = {-INFINITY, -INFINITY},
        .closed = !object->points || object->closed,
        .is_box = !object->points && !mw_json_peek_bool(entry, "ellipse", FALSE) &&
                  fmod(degrees, 90) == 0,
    };

    for (guint i = 0; i < outline.corners->len; i++) {
        MwVertex *at = &g_array_index(outline.corners, MwVertex, i);

        *at = tiled_to_cells(&reader->projection,
                             (MwVertex){from.x + at->x * turn.x - at->y * turn.y,
                                        from.y + at->x * turn.y + at->y * turn.x});
        outline.least = (MwVertex){fmin(outline.least.x, at->x), fmin(outline.least.y, at->y)};
        outline.most = (MwVertex){fmax(outline.most.x, at->x), fmax(outline.most.y, at->y)};
    }
    return outline;
}

static gboolean
check_outline(const Outline *outline, GError **error)
{
    if (outline->corners->len > MW_MAX_FEATURE_PARTS)
        return mw_fail(error, MW_ERROR_LIMIT, "it has more than %d points", MW_MAX_FEATURE_PARTS);
    for (guint i = 0; i < outline->corners->len; i++) {
        MwVertex at = g_array_index(outline->corners, MwVertex, i);

        if (!(fabs(at.x) <= MW_MAX_COORDINATE && fabs(at.y) <= MW_MAX_COORDINATE))
            return mw_fail(error, MW_ERROR_LIMIT, "its x or y is more than %d cells from 0,0",
                           MW_MAX_COORDINATE);
    }
    return TRUE;
}

static MwPoint
middle_cell(const Outline *outline)
{
    return (MwPoint){(int)floor((outline->least.x + outline->most.x) / 2),
                     (int)floor((outline->least.y + outline->most.y) / 2)};
}

/* Returns the cells between the nearest grid lines, and at least one each way. */
static MwRect
snap_bounds(const Outline *outline)
{
    MwPoint middle = middle_cell(outline);
    MwRect rect = {(int)floor(outline->least.x + 0.5), (int)floor(outline->least.y + 0.5)};

    rect.width = (int)floor(outline->most.x + 0.5) - rect.x;
    rect.height = (int)floor(outline->most.y + 0.5) - rect.y;
    return (MwRect){rect.width ? rect.x : middle.x, rect.height ? rect.y : middle.y,
                    MAX(rect.width, 1), MAX(rect.height, 1)};
}

/* Fills the cells of a row whose centres are inside the polygon, by the even-odd rule. */
static void
fill_row(const GArray *corners, MwRect row, MwGrid *cells)
{
    g_autofree guint8 *flips = g_malloc0((gsize)row.width + 1);
    double y = row.y + 0.5;
    guint8 inside = 0;

    for (guint i = 0; i < corners->len; i++) {
        MwVertex a = g_array_index(corners, MwVertex, i);
        MwVertex b = g_array_index(corners, MwVertex, (i + 1) % corners->len);

        if ((a.y > y) != (b.y > y)) {
            double x = floor(a.x + (y - a.y) / (b.y - a.y) * (b.x - a.x) + 0.5) - row.x;

            flips[(int)CLAMP(x, 0, row.width)] ^= 1;
        }
    }
    for (int x = 0; x < row.width; x++) {
        inside ^= flips[x];
        if (inside)
            mw_grid_set(cells, row.x + x, row.y, 1);
    }
}

static gboolean
add_floor(ShapeReader *reader, const Outline *outline, JsonObject *feature, GError **error)
{
    MwRect bounds = snap_bounds(outline);

    if (outline->is_box) {
        mw_feature_add_rect(feature, bounds);
        return TRUE;
    }
    reader->tested += ((gint64)bounds.width + outline->corners->len) * bounds.height;
    if (reader->tested > MAX_TESTED)
        return mw_fail(error, MW_ERROR_LIMIT,
                       "rooms that are not rectangles span more than %d cells", MAX_TESTED);

    g_autoptr(MwGrid) cells = mw_grid_new();
    g_autoptr(JsonObject) covered = json_object_new();

    for (int y = bounds.y; y < bounds.y + bounds.height; y++)
        fill_row(outline->corners, (MwRect){bounds.x, y, bounds.width, 1}, cells);
    if (!mw_grid_count(cells))
        mw_grid_set(cells, middle_cell(outline).x, middle_cell(outline).y, 1);
    if (!mw_feature_set_floor(covered, cells))
        return mw_fail(error, MW_ERROR_LIMIT, "it has more than %d rects", MW_MAX_FEATURE_PARTS);

    g_autoptr(GArray) rects = mw_feature_rects(covered);

    for (guint i = 0; i < rects->len; i++)
        mw_feature_add_rect(feature, g_array_index(rects, MwRect, i));
    return TRUE;
}

/* Returns the exact coordinate, unless it has been moved since it was written. */
static double
refine(double read, double origin, JsonArray *exact, guint axis)
{
    double value;

    return mw_json_length(exact) == 2 &&
                   mw_json_to_number(json_array_get_element(exact, axis), &value) &&
                   fabs(value - read) <= ROUNDING + TILED_PRECISION * (fabs(read) + fabs(origin))
               ? value
               : read;
}

static void
set_points(const Outline *outline, JsonObject *entry, JsonObject *feature)
{
    const char *text = mw_json_to_string(tiled_find_property(entry, TILED_EXACT_POINTS));
    g_autoptr(JsonNode) parsed = text ? mw_json_parse(text, strlen(text), NULL) : NULL;
    JsonArray *list = parsed && JSON_NODE_HOLDS_ARRAY(parsed) ? json_node_get_array(parsed) : NULL;
    MwVertex first = g_array_index(outline->corners, MwVertex, 0);

    mw_json_add_array(feature, "points");
    for (guint i = 0; i < outline->corners->len + outline->closed; i++) {
        MwVertex at = g_array_index(outline->corners, MwVertex, i % outline->corners->len);
        JsonNode *item = i < mw_json_length(list) ? json_array_get_element(list, i) : NULL;
        JsonArray *exact = item && JSON_NODE_HOLDS_ARRAY(item) ? json_node_get_array(item) : NULL;

        mw_feature_add_point(
            feature, (MwVertex){refine(at.x, first.x, exact, 0), refine(at.y, first.y, exact, 1)});
    }
}

gboolean
tiled_read_place(ShapeReader *reader, const MwObject *object, JsonObject *feature, GError **error)
{
    JsonObject *entry = mw_json_peek_object(object->carried, TILED_FAMILY);
    g_auto(Outline) outline = trace(reader, object, entry);
    MwFeatureKind kind = tiled_kind_of(feature);
    gboolean is_point = outline.least.x == outline.most.x && outline.least.y == outline.most.y;
    gboolean any_shape = kind == MW_FEATURE_OTHER && !object->cell;

    if (!check_outline(&outline, error))
        return FALSE;
    if (kind == MW_FEATURE_ROOM || (any_shape && outline.closed && !is_point))
        return add_floor(reader, &outline, feature, error);
    if (kind == MW_FEATURE_WALL && outline.closed && is_point)
        return mw_fail(error, MW_ERROR_INVALID_INPUT, "it has no points; draw a wall as a line");
    if (kind == MW_FEATURE_WALL || (!outline.closed && (any_shape || kind == MW_FEATURE_DOOR)))
        set_points(&outline, entry, feature);
    else
        mw_json_set_point(feature, middle_cell(&outline));
    return TRUE;
}
