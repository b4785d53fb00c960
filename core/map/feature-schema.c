/* The kinds of feature, their fields, and which of those players may know. */
#include <mapwright/feature.h>
#include <mapwright/json.h>

#define FIELDS(...) ((const MwOption[]){__VA_ARGS__, {NULL}})
#define NAMES(...) ((const char *const[]){__VA_ARGS__, NULL})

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
                                 {"color", .help = "#RRGGBB"},
                                 {"offsetX", MW_OPTION_NUMBER, .min = -0.5, .max = 0.5,
                                  .help = "How far east of its cell's middle it is, in cells"},
                                 {"offsetY", MW_OPTION_NUMBER, .min = -0.5, .max = 0.5,
                                  .help = "How far south"}),
                          NAMES("kind", "x", "y", "radius", "color", "offsetX", "offsetY")},
    [MW_FEATURE_WALL] = {"wall", (const MwOption[]){{NULL}}, NAMES("kind", "points")},
    [MW_FEATURE_PLACE] = {"place",
                          FIELDS({"number", MW_OPTION_INT, .min = 1, .max = 1000000}, {"name"},
                                 {"type", .help = "Such as inn or city"},
                                 {"capital", MW_OPTION_BOOL}, {"district"}, {"realm"}, {"keeper"},
                                 {"trait", .help = "What the keeper is like"},
                                 {"text", .help = "What a visitor finds"},
                                 {"rumours", MW_OPTION_LIST,
                                  .items = &(const MwOption){.type = MW_OPTION_STRING}},
                                 {"secret", MW_OPTION_BOOL}),
                          NAMES("kind", "x", "y", "name", "type", "capital")},
    [MW_FEATURE_LABEL] = {"label",
                          FIELDS({"name"}, {"type", .help = "Such as sea, range or district"},
                                 {"culture"}, {"text"}, {"secret", MW_OPTION_BOOL}),
                          NAMES("kind", "points", "name", "type")},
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

int
mw_feature_compare_numbers(gconstpointer a, gconstpointer b)
{
    return (int)(mw_json_peek_int(*(JsonObject *const *)a, "number", G_MAXINT) -
                 mw_json_peek_int(*(JsonObject *const *)b, "number", G_MAXINT));
}

void
mw_feature_copy_public_fields(JsonObject *into, MwFeatureKind kind, JsonObject *source)
{
    for (const MwOption *field = mw_feature_fields(kind); field->name; field++)
        if (mw_feature_field_is_public(kind, field->name))
            mw_json_copy_member(into, source, field->name);
}

gboolean
mw_feature_says(JsonObject *feature, const char *field, const char *text)
{
    return g_strcmp0(mw_json_peek_string(feature, field), text) == 0;
}

gboolean
mw_feature_is_line(JsonObject *feature)
{
    MwFeatureKind kind = mw_feature_kind(feature);

    return (kind == MW_FEATURE_WALL || kind == MW_FEATURE_DOOR) &&
           mw_json_member(feature, "points");
}

gboolean
mw_feature_is_name(JsonObject *feature)
{
    MwFeatureKind kind = mw_feature_kind(feature);

    return kind == MW_FEATURE_PLACE || kind == MW_FEATURE_LABEL;
}
