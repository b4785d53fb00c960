/* The kinds of feature, their fields, and which of those players may know. */
#include <mapwright/error.h>
#include <mapwright/feature.h>
#include <mapwright/image.h>
#include <mapwright/json.h>

#include <string.h>

#define FIELDS(...) ((const MwOption[]){__VA_ARGS__, {NULL}})
#define NAMES(...) ((const char *const[]){__VA_ARGS__, NULL})
#define COORDINATE .min = -MW_MAX_COORDINATE, .max = MW_MAX_COORDINATE
#define LIST_OF(...)                                                                               \
    MW_OPTION_LIST, .items = &(const MwOption)                                                     \
    {                                                                                              \
        NULL, __VA_ARGS__                                                                          \
    }

static const MwOption *const common_fields =
    FIELDS({"id"}, {"kind"}, {"note"}, {"x", MW_OPTION_INT, COORDINATE},
           {"y", MW_OPTION_INT, COORDINATE}, {"rects", LIST_OF(LIST_OF(MW_OPTION_INT, COORDINATE))},
           {"points", LIST_OF(LIST_OF(MW_OPTION_NUMBER, COORDINATE))});

static const MwOption findable_fields[] = {
    {"name"},
    {"found", MW_OPTION_BOOL, .help = "Whether the party has found it"},
    {NULL},
};

static const struct {
    const char *name;
    const MwOption *fields;
    /* Any other field is secret. */
    const char *const *public_fields;
} kinds[] = {
    [MW_FEATURE_OTHER] = {NULL, (const MwOption[]){{NULL}}, (const char *const[]){NULL}},
    [MW_FEATURE_ROOM] = {"room",
                         FIELDS({"number", MW_OPTION_INT, .min = 1, .max = 1000000}, {"name"},
                                {"type", .help = "Such as crypt or kitchen"},
                                {"text", .help = "What one sees on entering"},
                                {"lit", MW_OPTION_BOOL}),
                         NAMES("kind", "rects", "text", "lit")},
    [MW_FEATURE_DOOR] = {"door",
                         FIELDS({"state", .choices = NAMES("open", "closed", "locked")},
                                {"secret", MW_OPTION_BOOL}, {"key", .help = "The id of its key"},
                                {"type", .choices = NAMES("door", "portcullis", "window")}),
                         NAMES("kind", "x", "y", "points", "state", "type")},
    [MW_FEATURE_KEY] = {"key", findable_fields, NAMES("kind", "x", "y", "name", "found")},
    [MW_FEATURE_TREASURE] = {"treasure", findable_fields, NAMES("kind", "x", "y", "name", "found")},
    [MW_FEATURE_TRAP] = {"trap", findable_fields, NAMES("kind", "x", "y", "name", "found")},
    [MW_FEATURE_CREATURE] = {"creature",
                             FIELDS({"name"}, {"count", MW_OPTION_INT, .min = 1, .max = 1000000}),
                             NAMES("kind", "x", "y", "name", "count")},
    [MW_FEATURE_LIGHT] = {"light",
                          FIELDS({"radius", MW_OPTION_NUMBER, .max = 1000, .help = "In cells"},
                                 {"color", .help = "#RRGGBB"}),
                          NAMES("kind", "x", "y", "radius", "color")},
    [MW_FEATURE_WALL] = {"wall", (const MwOption[]){{NULL}}, NAMES("kind", "points")},
};

MwFeatureKind
mw_feature_kind(JsonObject *feature)
{
    const char *name = mw_json_peek_string(feature, "kind");

    for (guint kind = MW_FEATURE_ROOM; name && kind < G_N_ELEMENTS(kinds); kind++)
        if (g_str_equal(kinds[kind].name, name))
            return kind;
    return MW_FEATURE_OTHER;
}

const char *
mw_feature_kind_name(MwFeatureKind kind)
{
    return kind < G_N_ELEMENTS(kinds) ? kinds[kind].name : NULL;
}

const MwOption *
mw_feature_fields(MwFeatureKind kind)
{
    return kinds[kind].fields;
}

gboolean
mw_feature_field_is_public(MwFeatureKind kind, const char *field)
{
    return g_strv_contains(kinds[kind].public_fields, field);
}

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

/* This comes first, so that a huge feature is refused before it is copied. */
static gboolean
check_size(JsonObject *feature, GError **error)
{
    for (const char *const *list = NAMES("rects", "points"); *list; list++)
        if (mw_json_length(mw_json_peek_array(feature, *list)) > MW_MAX_FEATURE_PARTS)
            return mw_fail(error, MW_ERROR_LIMIT, "it has more than %d %s", MW_MAX_FEATURE_PARTS,
                           *list);

    g_autofree char *text = mw_json_object_text(feature);

    return strlen(text) <= MW_MAX_FEATURE_BYTES ||
           mw_fail(error, MW_ERROR_LIMIT, "it takes more than %d KiB", MW_MAX_FEATURE_BYTES / 1024);
}

/* Replaces the members of `feature` that are in `table` by their checked values. */
static gboolean
check_fields(JsonObject *feature, const MwOption *table, GError **error)
{
    g_autoptr(JsonObject) given = json_object_new();

    for (const MwOption *field = table; field->name; field++)
        mw_json_copy_member(given, feature, field->name);

    g_autoptr(JsonObject) checked = mw_options_check(table, given, &(MwOptionRules){0}, error);

    if (checked)
        mw_json_merge(feature, checked);
    return checked != NULL;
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
    gboolean is_line = kind == MW_FEATURE_WALL || (kind == MW_FEATURE_DOOR && points);
    gboolean needs_cell = kind != MW_FEATURE_OTHER && kind != MW_FEATURE_ROOM && !is_line;

    if (kind == MW_FEATURE_ROOM && !mw_json_length(mw_json_peek_array(feature, "rects")))
        return mw_json_mismatch(error, "rects", rects, "its floor, as a list of [x, y, w, h]");
    if (kind == MW_FEATURE_WALL && vertices < 2)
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

JsonObject *
mw_feature_check(JsonObject *feature, GError **error)
{
    g_autoptr(JsonObject) copy = json_object_new();
    g_autoptr(GList) names = json_object_get_members(feature);
    g_autoptr(GError) fault = NULL;
    MwFeatureKind kind = mw_feature_kind(feature);

    for (GList *name = names; name; name = name->next)
        if (mw_json_member(feature, name->data))
            mw_json_copy_member(copy, feature, name->data);
    if (check_size(copy, &fault) && check_fields(copy, common_fields, &fault) &&
        check_name(copy, "id", &fault) && check_name(copy, "kind", &fault) &&
        check_fields(copy, kinds[kind].fields, &fault) && check_place(copy, kind, &fault) &&
        check_values(copy, kind, &fault))
        return g_steal_pointer(&copy);

    JsonNode *id = mw_json_member(feature, "id");
    g_autofree char *name = id ? mw_json_excerpt(id) : g_strdup("without an id");

    return mw_fail_null(error,
                        fault->code == MW_ERROR_LIMIT ? MW_ERROR_LIMIT : MW_ERROR_INVALID_INPUT,
                        "feature %s: %s", name, fault->message);
}
