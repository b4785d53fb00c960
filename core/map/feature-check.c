/* Checks a feature against its schema. */
#include "feature-check.h"

#include <mapwright/error.h>
#include <mapwright/image.h>
#include <mapwright/json.h>

#include <string.h>

/* In JSON: of one byte of a string, and of a number with its comma. */
#define LONGEST_ESCAPE 6
#define LONGEST_NUMBER 26

#define NAMES(...) ((const char *const[]){__VA_ARGS__, NULL})
#define COORDINATE .min = -MW_MAX_COORDINATE, .max = MW_MAX_COORDINATE
#define LIST_OF(...)                                                                               \
    MW_OPTION_LIST, .items = &(const MwOption)                                                     \
    {                                                                                              \
        NULL, __VA_ARGS__                                                                          \
    }

static const MwOption common_fields[] = {
    {"id"},
    {"kind"},
    {"note"},
    {"x", MW_OPTION_INT, COORDINATE},
    {"y", MW_OPTION_INT, COORDINATE},
    {"rects", LIST_OF(LIST_OF(MW_OPTION_INT, COORDINATE))},
    {"points", LIST_OF(LIST_OF(MW_OPTION_NUMBER, COORDINATE))},
    {NULL},
};

static gboolean
check_name(JsonObject *feature, const char *field, GError **error)
{
    const char *name = mw_json_peek_string(feature, field);
    gboolean plain = name && *name && g_utf8_strlen(name, -1) <= MW_MAX_FEATURE_NAME;

    for (const char *at = name; plain && *at; at++)
        plain = !g_ascii_iscntrl(*at);
    return plain ||
           mw_json_mismatch(error, field, mw_json_member(feature, field),
                            "one line of 1 to " G_STRINGIFY(MW_MAX_FEATURE_NAME) " characters");
}

static gsize bound_node_bytes(JsonNode *node);

/* Returns no less than the length of its JSON, for a fraction of the cost of writing that. */
static gsize
bound_object_bytes(JsonObject *object)
{
    JsonObjectIter members;
    const char *name;
    JsonNode *value;
    gsize bytes = sizeof "{}";

    json_object_iter_init(&members, object);
    while (json_object_iter_next(&members, &name, &value))
        bytes += LONGEST_ESCAPE * (strlen(name) + 1) + bound_node_bytes(value);
    return bytes;
}

static gsize
bound_node_bytes(JsonNode *node)
{
    const char *text = mw_json_to_string(node);
    JsonArray *list = JSON_NODE_HOLDS_ARRAY(node) ? json_node_get_array(node) : NULL;
    gsize bytes = LONGEST_NUMBER + (text ? LONGEST_ESCAPE * strlen(text) : 0);

    for (guint i = 0; i < mw_json_length(list); i++)
        bytes += bound_node_bytes(json_array_get_element(list, i));
    return JSON_NODE_HOLDS_OBJECT(node) ? bound_object_bytes(json_node_get_object(node)) : bytes;
}

static gboolean
check_size(JsonObject *feature, GError **error)
{
    if (bound_object_bytes(feature) <= MW_MAX_FEATURE_BYTES)
        return TRUE;

    g_autofree char *text = mw_json_object_text(feature);

    return strlen(text) <= MW_MAX_FEATURE_BYTES ||
           mw_fail(error, MW_ERROR_LIMIT, "it takes more than %d KiB", MW_MAX_FEATURE_BYTES / 1024);
}

/* Returns whether checking would accept the value and leave it as it is. Nearly all are so. */
static gboolean
is_as_declared(const MwOption *field, JsonNode *value)
{
    GType type = json_node_get_value_type(value);

    if (field->type == MW_OPTION_STRING)
        return type == G_TYPE_STRING &&
               (!field->choices || g_strv_contains(field->choices, json_node_get_string(value)));
    if (field->type == MW_OPTION_BOOL)
        return type == G_TYPE_BOOLEAN;
    if (field->type != MW_OPTION_LIST)
        return (type == G_TYPE_INT64 ||
                (type == G_TYPE_DOUBLE && field->type == MW_OPTION_NUMBER)) &&
               json_node_get_double(value) >= field->min &&
               json_node_get_double(value) <= field->max;
    if (!JSON_NODE_HOLDS_ARRAY(value))
        return FALSE;

    JsonArray *items = json_node_get_array(value);

    for (guint i = 0; i < json_array_get_length(items); i++)
        if (!is_as_declared(field->items, json_array_get_element(items, i)))
            return FALSE;
    return TRUE;
}

/* Gives a member its declared type. */
static gboolean
convert(JsonObject *feature, const MwOption *field, GError **error)
{
    g_autoptr(JsonObject) given = json_object_new();

    mw_json_copy_member(given, feature, field->name);

    g_autoptr(JsonObject) checked =
        mw_options_check((const MwOption[]){*field, {NULL}}, given, &(MwOptionRules){0}, error);

    mw_json_copy_member(feature, checked, field->name);
    return checked != NULL;
}

/* Taken for a plugin's own, "Door" or "Secret" would silently leave a secret door in plain sight.
 */
static gboolean
check_case(const char *what, const char *given, const char *known, GError **error)
{
    return !given || g_ascii_strcasecmp(given, known) != 0 ||
           mw_fail(error, MW_ERROR_INVALID_INPUT, "the %s \"%s\" is written \"%s\"", what, given,
                   known);
}

static gboolean
check_own_kind(const char *name, GError **error)
{
    for (MwFeatureKind kind = MW_FEATURE_ROOM; mw_feature_kind_name(kind); kind++)
        if (!check_case("kind", name, mw_feature_kind_name(kind), error))
            return FALSE;
    return TRUE;
}

static gboolean
check_own_field(const char *name, const MwOption *table, GError **error)
{
    for (const MwOption *field = table; field->name; field++)
        if (!check_case("field", name, field->name, error))
            return FALSE;
    return TRUE;
}

/* Returns whether all members are known, and as declared. This needs no list of their names. */
static gboolean
needs_no_change(JsonObject *feature, MwFeatureKind kind)
{
    const MwOption *own = mw_feature_fields(kind);
    JsonObjectIter members;
    const char *name;
    JsonNode *value;

    json_object_iter_init(&members, feature);
    while (json_object_iter_next(&members, &name, &value)) {
        const MwOption *field = mw_options_find(common_fields, name);

        field = field ? field : mw_options_find(own, name);
        if (!field || !is_as_declared(field, value) ||
            (field->type == MW_OPTION_LIST &&
             json_array_get_length(json_node_get_array(value)) > MW_MAX_FEATURE_PARTS))
            return FALSE;
    }
    return TRUE;
}

static gboolean
check_fields(JsonObject *feature, MwFeatureKind kind, GError **error)
{
    g_autoptr(GList) names =
        needs_no_change(feature, kind) ? NULL : json_object_get_members(feature);

    for (GList *name = names; name; name = name->next) {
        JsonNode *value = json_object_get_member(feature, name->data);
        const MwOption *field = mw_options_find(common_fields, name->data);

        field = field ? field : mw_options_find(mw_feature_fields(kind), name->data);
        if (JSON_NODE_HOLDS_NULL(value))
            json_object_remove_member(feature, name->data);
        else if (field && JSON_NODE_HOLDS_ARRAY(value) &&
                 json_array_get_length(json_node_get_array(value)) > MW_MAX_FEATURE_PARTS)
            return mw_fail(error, MW_ERROR_LIMIT, "it has more than %d %s", MW_MAX_FEATURE_PARTS,
                           field->name);
        else if (field ? !is_as_declared(field, value) && !convert(feature, field, error)
                       : !check_own_field(name->data, mw_feature_fields(kind), error))
            return FALSE;
    }
    return kind != MW_FEATURE_OTHER || check_own_kind(mw_json_peek_string(feature, "kind"), error);
}

static gboolean
is_rect(JsonArray *part)
{
    if (json_array_get_length(part) != 4)
        return FALSE;
    for (guint axis = 0; axis < 2; axis++) {
        gint64 side = json_array_get_int_element(part, 2 + axis);

        if (side < 1 || json_array_get_int_element(part, axis) + side > MW_MAX_COORDINATE)
            return FALSE;
    }
    return TRUE;
}

static gboolean
is_point(JsonArray *part)
{
    return json_array_get_length(part) == 2;
}

static gboolean
check_parts(JsonObject *feature, const char *field, gboolean (*is_part)(JsonArray *part),
            const char *expected, GError **error)
{
    JsonArray *parts = mw_json_peek_array(feature, field);

    for (guint i = 0; i < mw_json_length(parts); i++) {
        if (!is_part(json_array_get_array_element(parts, i))) {
            g_autofree char *place = g_strdup_printf("%s[%u]", field, i);

            return mw_json_mismatch(error, place, json_array_get_element(parts, i), expected);
        }
    }
    return TRUE;
}

static gboolean
check_place(JsonObject *feature, MwFeatureKind kind, GError **error)
{
    JsonNode *x = mw_json_member(feature, "x");
    JsonNode *y = mw_json_member(feature, "y");
    JsonNode *rects = mw_json_member(feature, "rects");
    JsonNode *points = mw_json_member(feature, "points");
    guint vertices = mw_json_length(mw_json_peek_array(feature, "points"));
    gboolean needs_line = kind == MW_FEATURE_WALL || kind == MW_FEATURE_LABEL;
    gboolean is_line = needs_line || (kind == MW_FEATURE_DOOR && points);
    gboolean needs_cell = kind != MW_FEATURE_OTHER && kind != MW_FEATURE_ROOM && !is_line;

    if (kind == MW_FEATURE_ROOM && !mw_json_length(mw_json_peek_array(feature, "rects")))
        return mw_json_mismatch(error, "rects", rects, "its floor, as a list of [x, y, w, h]");
    if (needs_line && vertices < 2)
        return mw_json_mismatch(error, "points", points, "a list of at least two [x, y]");
    if (kind == MW_FEATURE_DOOR && points && vertices != 2)
        return mw_json_mismatch(error, "points", points, "its two ends, as a list of [x, y]");
    if ((needs_cell || x || y) && !(x && y))
        return mw_json_mismatch(error, x ? "y" : "x", NULL, "a whole number");
    return check_parts(feature, "rects", is_rect, "[x, y, w, h], with sides of at least 1",
                       error) &&
           check_parts(feature, "points", is_point, "[x, y]", error);
}

static gboolean
check_values(JsonObject *feature, MwFeatureKind kind, GError **error)
{
    const char *color = mw_json_peek_string(feature, "color");
    MwColor parsed;

    if (g_str_equal(mw_json_peek_string(feature, "kind"), "start"))
        return mw_fail(error, MW_ERROR_INVALID_INPUT,
                       "kind is \"start\", which is a map's own setting and no feature");
    /* An op has the feature's fields beside its own. */
    for (const char *const *name = NAMES("op", "node"); *name; name++)
        if (mw_json_member(feature, *name))
            return mw_fail(error, MW_ERROR_INVALID_INPUT, "no field may be called \"%s\"", *name);
    return kind != MW_FEATURE_LIGHT || !color || mw_color_parse(color, &parsed) ||
           mw_json_mismatch(error, "color", mw_json_member(feature, "color"),
                            "a colour such as #ffad58");
}

gboolean
mw_feature_check_in_place(JsonObject *feature, GError **error)
{
    g_autoptr(GError) fault = NULL;
    MwFeatureKind kind = mw_feature_kind(feature);

    if (check_size(feature, &fault) && check_fields(feature, kind, &fault) &&
        check_name(feature, "id", &fault) && check_name(feature, "kind", &fault) &&
        check_place(feature, kind, &fault) && check_values(feature, kind, &fault))
        return TRUE;

    JsonNode *id = mw_json_member(feature, "id");
    g_autofree char *name = id ? mw_json_excerpt(id) : g_strdup("without an id");

    return mw_fail(error, fault->code == MW_ERROR_LIMIT ? MW_ERROR_LIMIT : MW_ERROR_INVALID_INPUT,
                   "feature %s: %s", name, fault->message);
}

JsonObject *
mw_feature_check(JsonObject *feature, GError **error)
{
    g_autoptr(JsonObject) copy = mw_json_clone(feature);

    return mw_feature_check_in_place(copy, error) ? g_steal_pointer(&copy) : NULL;
}
