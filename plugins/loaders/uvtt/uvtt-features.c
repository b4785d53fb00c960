/* Makes features of a file's walls, portals and lights. */
#include "uvtt-read.h"

#include <math.h>

/* A longer line becomes several features, each well within the limits of one. */
#define MOST_POINTS 1000
#define LARGEST_RADIUS 1000
/* What lies this little beyond the map's edge is on it. */
#define EDGE 1e-3

typedef struct {
    MwJob *job;
    MwMap *map;
    MwVertex shift;
    /* The entries that lie outside the map, of the list being read. */
    JsonArray *outside;
} Reader;

typedef gboolean (*ReadItem)(const Reader *reader, JsonNode *item, GError **error);

static double
tidy(double value)
{
    return round(value * 1e6) / 1e6 + 0.0;
}

gboolean
uvtt_read_vertex(JsonNode *node, const char *name, MwVertex *at, GError **error)
{
    JsonObject *object = node && JSON_NODE_HOLDS_OBJECT(node) ? json_node_get_object(node) : NULL;
    JsonNode *x = mw_json_member(object, "x");
    JsonNode *y = mw_json_member(object, "y");

    if (!x || !y || !mw_json_to_number(x, &at->x) || !mw_json_to_number(y, &at->y))
        return mw_json_mismatch(error, name, node, "the numbers x and y");
    return MAX(fabs(at->x), fabs(at->y)) <= MW_MAX_COORDINATE / 4.0 ||
           mw_json_mismatch(error, name, node, "a place nearer to 0,0");
}

/* Reads a point as the map has it, and changes the node to say so. */
static gboolean
read_place(const Reader *reader, JsonNode *node, const char *name, MwVertex *at, GError **error)
{
    if (!uvtt_read_vertex(node, name, at, error))
        return FALSE;
    *at = (MwVertex){tidy(at->x + reader->shift.x), tidy(at->y + reader->shift.y)};
    json_object_set_double_member(json_node_get_object(node), "x", at->x);
    json_object_set_double_member(json_node_get_object(node), "y", at->y);
    return TRUE;
}

/* Cuts a segment to the map, as Liang and Barsky do. Returns whether any of it is left. */
static gboolean
clip(const MwMap *map, VttSegment *segment)
{
    VttSegment whole = *segment;
    const double from[] = {whole.from.x, whole.from.y};
    const double to[] = {whole.to.x, whole.to.y};
    const double size[] = {map->width, map->height};
    double first = 0;
    double last = 1;

    for (guint axis = 0; axis < 2; axis++) {
        double least = MIN(from[axis], to[axis]);
        double most = MAX(from[axis], to[axis]);

        if (most < -EDGE || least > size[axis] + EDGE)
            return FALSE;
        if (least >= -EDGE && most <= size[axis] + EDGE)
            continue;

        double a = -from[axis] / (to[axis] - from[axis]);
        double b = (size[axis] - from[axis]) / (to[axis] - from[axis]);

        first = MAX(first, MIN(a, b));
        last = MIN(last, MAX(a, b));
    }

    MwVertex start = vtt_between(whole.from, whole.to, first);
    MwVertex end = vtt_between(whole.from, whole.to, last);

    *segment = (VttSegment){{tidy(start.x), tidy(start.y)}, {tidy(end.x), tidy(end.y)}};
    return first < last;
}

static gboolean
is_same(MwVertex a, MwVertex b)
{
    return a.x == b.x && a.y == b.y;
}

/* Returns a new feature, which the map owns; or NULL. */
static JsonObject *
add_feature(const Reader *reader, const char *kind, GError **error)
{
    if (reader->map->features->len >= MW_MAX_FEATURES)
        return mw_fail_null(error, MW_ERROR_LIMIT, "a map holds at most %d walls, doors and lights",
                            MW_MAX_FEATURES);
    return mw_map_add_feature(reader->map, kind, NULL);
}

static gboolean
read_line(const Reader *reader, JsonNode *item, const char *type, GError **error)
{
    if (!JSON_NODE_HOLDS_ARRAY(item))
        return mw_json_mismatch(error, "it", item, "a list of points");

    JsonArray *points = json_node_get_array(item);
    JsonObject *wall = NULL;
    MwVertex at = {0};
    /* Where the wall ends so far. */
    MwVertex end = {0};

    for (guint i = 0; i < json_array_get_length(points); i++) {
        VttSegment segment = {at};

        if (!read_place(reader, json_array_get_element(points, i), "a point", &at, error))
            return FALSE;
        segment.to = at;
        if (i == 0 || !clip(reader->map, &segment) || is_same(segment.from, segment.to))
            continue;
        if (!wall || !is_same(end, segment.from) ||
            mw_json_length(mw_json_peek_array(wall, "points")) == MOST_POINTS) {
            if (!(wall = add_feature(reader, "wall", error)))
                return FALSE;
            if (type)
                json_object_set_string_member(wall, "type", type);
            mw_feature_add_point(wall, segment.from);
        }
        mw_feature_add_point(wall, end = segment.to);
    }
    return TRUE;
}

static gboolean
read_wall(const Reader *reader, JsonNode *item, GError **error)
{
    return read_line(reader, item, NULL, error);
}

static gboolean
read_object(const Reader *reader, JsonNode *item, GError **error)
{
    return read_line(reader, item, OBJECT_WALL, error);
}

static void
keep_rest(JsonObject *feature, JsonObject *rest)
{
    if (json_object_get_size(rest))
        json_object_set_object_member(feature, UVTT_FAMILY, json_object_ref(rest));
}

/* Only `bounds` says where a portal is. */
static gboolean
read_portal(const Reader *reader, JsonNode *item, GError **error)
{
    if (!JSON_NODE_HOLDS_OBJECT(item))
        return mw_json_mismatch(error, "it", item, "an object");

    JsonObject *entry = json_node_get_object(item);
    JsonArray *bounds = mw_json_peek_array(entry, "bounds");
    g_autoptr(JsonObject) rest = mw_json_clone(entry);
    MwFields fields = {rest, error};
    gboolean closed = TRUE;
    VttSegment ends;

    if (mw_json_length(bounds) != 2)
        return mw_json_mismatch(error, "bounds", mw_json_member(entry, "bounds"), "its two ends");
    if (!read_place(reader, json_array_get_element(bounds, 0), "an end", &ends.from, error) ||
        !read_place(reader, json_array_get_element(bounds, 1), "an end", &ends.to, error))
        return FALSE;
    mw_fields_bool(&fields, "closed", &closed);
    if (fields.failed)
        return FALSE;
    if (is_same(ends.from, ends.to)) {
        mw_job_warn(reader->job, "a portal without width was left out");
        return TRUE;
    }
    if (!clip(reader->map, &(VttSegment){ends.from, ends.to})) {
        read_place(reader, mw_json_member(entry, "position"), "", &(MwVertex){0}, NULL);
        json_array_add_object_element(reader->outside, json_object_ref(entry));
        return TRUE;
    }

    JsonObject *door = add_feature(reader, "door", error);
    double angle = atan2(ends.to.y - ends.from.y, ends.to.x - ends.from.x);

    if (!door)
        return FALSE;
    mw_feature_add_point(door, ends.from);
    mw_feature_add_point(door, ends.to);
    json_object_set_string_member(door, "type", closed ? "door" : "window");
    json_object_set_string_member(door, "state", "closed");
    json_object_remove_member(rest, "bounds");
    json_object_remove_member(rest, "position");
    if (fabs(mw_json_peek_number(rest, "rotation", angle) - angle) < 1e-5)
        json_object_remove_member(rest, "rotation");
    if (!mw_json_peek_bool(rest, "freestanding", FALSE))
        json_object_remove_member(rest, "freestanding");
    keep_rest(door, rest);
    return TRUE;
}

/* A light's feature is on a cell, and says how far from the middle of that. */
static void
place_light(JsonObject *light, const MwMap *map, MwVertex at)
{
    MwPoint cell = mw_rect_clamp((MwRect){0, 0, map->width, map->height},
                                 (MwPoint){(int)floor(at.x), (int)floor(at.y)});
    MwVertex offset = {tidy(at.x - cell.x - 0.5), tidy(at.y - cell.y - 0.5)};

    mw_json_set_point(light, cell);
    if (offset.x != 0)
        json_object_set_double_member(light, "offsetX", offset.x);
    if (offset.y != 0)
        json_object_set_double_member(light, "offsetY", offset.y);
}

static gboolean
read_light(const Reader *reader, JsonNode *item, GError **error)
{
    if (!JSON_NODE_HOLDS_OBJECT(item))
        return mw_json_mismatch(error, "it", item, "an object");

    JsonObject *entry = json_node_get_object(item);
    JsonNode *hue = mw_json_member(entry, "color");
    JsonNode *range = mw_json_member(entry, "range");
    MwColor color = {255, 255, 255, 255};
    double radius = 0;
    MwVertex at;

    if (!read_place(reader, mw_json_member(entry, "position"), "position", &at, error))
        return FALSE;
    if (hue && !mw_color_parse(mw_json_to_string(hue), &color))
        return mw_json_mismatch(error, "color", hue, "AARRGGBB in hex digits");
    if (range && (!mw_json_to_number(range, &radius) || radius < 0))
        return mw_json_mismatch(error, "range", range, "a number of squares");
    if (at.x < 0 || at.y < 0 || at.x > reader->map->width || at.y > reader->map->height) {
        json_array_add_object_element(reader->outside, json_object_ref(entry));
        return TRUE;
    }

    JsonObject *light = add_feature(reader, "light", error);
    g_autofree char *name = g_strdup_printf("#%02x%02x%02x", color.r, color.g, color.b);

    if (!light)
        return FALSE;
    place_light(light, reader->map, at);
    if (range)
        json_object_set_double_member(light, "radius", MIN(radius, LARGEST_RADIUS));
    json_object_set_string_member(light, "color", name);
    json_object_remove_member(entry, "position");
    json_object_remove_member(entry, "range");
    json_object_remove_member(entry, "color");
    if (color.a != 255)
        json_object_set_int_member(entry, "alpha", color.a);
    if (mw_json_peek_number(entry, "intensity", 1) == 1)
        json_object_remove_member(entry, "intensity");
    if (mw_json_peek_bool(entry, "shadows", TRUE))
        json_object_remove_member(entry, "shadows");
    keep_rest(light, entry);
    return TRUE;
}

static gboolean
read_list(Reader reader, JsonObject *file, const char *name, ReadItem read, GError **error)
{
    g_autoptr(JsonArray) items = NULL;
    g_autoptr(JsonArray) outside = json_array_new();
    g_autofree char *outside_name = g_strconcat(name, "_outside", NULL);
    MwFields fields = {file, error};

    reader.outside = outside;
    mw_fields_array(&fields, name, &items);
    for (guint i = 0; i < mw_json_length(items); i++)
        if (!read(&reader, json_array_get_element(items, i), error))
            return mw_fail_in(error, "%s: item %u: ", name, i + 1);
    json_object_remove_member(file, outside_name);
    if (json_array_get_length(outside)) {
        mw_job_warn(reader.job, "%s outside the picture are not on the map: %u", name,
                    json_array_get_length(outside));
        json_object_set_array_member(file, outside_name, json_array_ref(outside));
    }
    return !fields.failed;
}

gboolean
uvtt_read_features(MwJob *job, JsonObject *file, MwVertex shift, MwMap *map, GError **error)
{
    Reader reader = {job, map, shift};

    return read_list(reader, file, "line_of_sight", read_wall, error) &&
           read_list(reader, file, "objects_line_of_sight", read_object, error) &&
           read_list(reader, file, "portals", read_portal, error) &&
           read_list(reader, file, "lights", read_light, error);
}
