/* A feature's fields as the class, name and custom properties of an object. */
#include "feature-layers.h"

#include <string.h>

/* Ends the name of a property that holds its field as JSON text. That is for what Tiled has no type
 * for, or would change on saving. */
#define AS_JSON ":json"
#define SPACE " \t\n"

static const MwOption common_fields[] = {{"id"}, {"kind"}, {"note"}, {NULL}};
static const MwOption shape_properties[] = {
    {TILED_PART_OF}, {TILED_NO_PLACE}, {TILED_EXACT_POINTS}, {NULL}};

/* Fields and their properties. pytmx refuses a map in which a property of an object has the name of
 * one of its attributes. */
static const char *const renamed[][2] = {{"id", "featureId"}, {"type", "featureType"}};

/* Returns the name on the other side of the table, for one that is on side `from`. */
static const char *
rename_from(int from, const char *name)
{
    for (guint i = 0; i < G_N_ELEMENTS(renamed); i++)
        if (from ? g_ascii_strcasecmp(renamed[i][from], name) == 0
                 : g_str_equal(renamed[i][from], name))
            return renamed[i][!from];
    return name;
}

static const MwOption *
find_in_any_case(const MwOption *table, const char *name)
{
    while (table->name && g_ascii_strcasecmp(table->name, name) != 0)
        table++;
    return table->name ? table : NULL;
}

static const MwOption *
find_field(MwFeatureKind kind, const char *name)
{
    const MwOption *field = find_in_any_case(mw_feature_fields(kind), name);

    return field ? field : find_in_any_case(common_fields, name);
}

void
tiled_add_property(JsonObject *entry, const char *name, const char *type, JsonNode *value)
{
    JsonArray *list = mw_json_peek_array(entry, "properties");
    JsonObject *property =
        mw_json_push_object(list ? list : mw_json_add_array(entry, "properties"));

    json_object_set_string_member(property, "name", name);
    json_object_set_string_member(property, "type", type);
    json_object_set_member(property, "value", value);
}

JsonNode *
tiled_find_property(JsonObject *entry, const char *name)
{
    JsonArray *list = mw_json_peek_array(entry, "properties");

    for (guint i = 0; i < mw_json_length(list); i++) {
        JsonObject *property = json_array_get_object_element(list, i);

        if (g_ascii_strcasecmp(mw_json_peek_string(property, "name"), name) == 0)
            return mw_json_member(property, "value");
    }
    return NULL;
}

JsonNode *
tiled_find_id(JsonObject *entry)
{
    JsonNode *id = tiled_find_property(entry, rename_from(0, "id"));

    return id ? id : tiled_find_property(entry, "id");
}

/* Returns whether the text has no control characters but those in `allowed`, and is not blank. */
static gboolean
is_plain_text(const char *text, const char *allowed)
{
    for (const char *at = text; *at; at++)
        if (g_ascii_iscntrl(*at) && !strchr(allowed, *at))
            return FALSE;
    return text[strspn(text, SPACE)] != '\0';
}

static gboolean
is_light_color(MwFeatureKind kind, const char *name, const char *text)
{
    return kind == MW_FEATURE_LIGHT && g_str_equal(name, "color") && *text == '#' &&
           strlen(text) == strlen("#rrggbb") && !text[1 + strspn(text + 1, "0123456789abcdef")];
}

/* Returns the static type of property from which a field is read back as it is, or NULL. */
static const char *
choose_type(MwFeatureKind kind, const char *name, JsonNode *value)
{
    const MwOption *field = find_field(kind, name);
    const char *text = mw_json_to_string(value);

    if (!*name || rename_from(1, name) != name || g_str_has_suffix(name, AS_JSON) ||
        find_in_any_case(shape_properties, name) || (field && !g_str_equal(field->name, name)) ||
        !JSON_NODE_HOLDS_VALUE(value))
        return NULL;
    if (text && is_light_color(kind, name, text))
        return "color";
    if (text)
        return is_plain_text(text, "\t\n") ? "string" : NULL;
    if (json_node_get_value_type(value) == G_TYPE_INT64 &&
        (json_node_get_int(value) > G_MAXINT32 || json_node_get_int(value) < G_MININT32))
        return NULL;
    return mw_property_type_of(value);
}

static void
add_as_json(JsonObject *entry, const char *name, JsonNode *value)
{
    g_autofree char *marked = g_strconcat(name, AS_JSON, NULL);
    g_autofree char *text = mw_json_text(value);

    tiled_add_property(entry, marked, "string", mw_json_string(text));
}

void
tiled_write_fields(JsonObject *entry, JsonObject *fields)
{
    MwFeatureKind kind = mw_feature_kind(fields);
    JsonObjectIter members;
    const char *name;
    JsonNode *value;

    json_object_iter_init_ordered(&members, fields);
    while (json_object_iter_next_ordered(&members, &name, &value)) {
        const char *text = mw_json_to_string(value);
        const char *type = choose_type(kind, name, value);

        if (g_str_equal(name, "kind")) {
            json_object_set_string_member(entry, "type", text);
            /* A plugin's "Door" is no door. */
            if (tiled_kind_named(text) != tiled_kind_of(fields) || !type)
                add_as_json(entry, name, value);
        } else if (g_str_equal(name, "name") && text && is_plain_text(text, "")) {
            json_object_set_string_member(entry, name, text);
        } else if (type) {
            tiled_add_property(entry, rename_from(0, name), type, json_node_copy(value));
        } else {
            add_as_json(entry, name, value);
        }
    }
}

static gboolean
read_json(JsonObject *feature, const char *marked, const char *text, GError **error)
{
    g_autofree char *name = g_strndup(marked, strlen(marked) - strlen(AS_JSON));
    g_autoptr(GBytes) bytes = g_bytes_new_static(text, strlen(text));
    JsonNode *value = mw_json_parse_any_file(bytes, error);

    if (value)
        json_object_set_member(feature, name, value);
    return value || mw_fail_in(error, "%s: ", marked);
}

/* Returns a new node for what was typed into a known field; NULL if it was left empty. */
static JsonNode *
read_typed(const MwOption *field, const char *type, const char *text)
{
    gboolean is_color = g_str_equal(field->name, "color");
    g_autofree char *word = g_strstrip(g_ascii_strdown(text, -1));

    if (!*word)
        return NULL;
    /* Tiled puts the alpha first. */
    if (is_color && g_str_equal(type, "color") && strlen(word) == strlen("#aarrggbb")) {
        word[2] = '#';
        return mw_json_string(word + 2);
    }
    if (field->choices ? g_strv_contains(field->choices, word) : field->type != MW_OPTION_STRING)
        return mw_json_string(word);
    return mw_json_string(text);
}

/* Returns a new copy without the types that XML gives the members of a class. */
static JsonNode *
copy_value(JsonNode *value)
{
    if (!JSON_NODE_HOLDS_OBJECT(value))
        return json_node_copy(value);

    JsonObject *members = json_node_get_object(value);
    JsonObject *copy = json_object_new();
    g_autoptr(GList) names = json_object_get_members(members);

    for (GList *name = names; name; name = name->next)
        if (!g_str_equal(name->data, TILED_MEMBER_TYPES))
            json_object_set_member(copy, name->data,
                                   copy_value(json_object_get_member(members, name->data)));
    return mw_json_take_object(copy);
}

static gboolean
read_property(JsonObject *property, JsonObject *feature, JsonObject *references, GError **error)
{
    const char *name = rename_from(1, mw_json_peek_string(property, "name"));
    const char *type = mw_json_peek_string(property, "type");
    JsonNode *value = mw_json_member(property, "value");
    const char *text = mw_json_to_string(value);
    const MwOption *field = find_field(mw_feature_kind(feature), name);

    if (!value || find_in_any_case(shape_properties, name))
        return TRUE;
    if (text && g_str_has_suffix(name, AS_JSON))
        return read_json(feature, name, text, error);

    /* Text such as a room's name may have been given the type of a number. */
    g_autofree char *spelt =
        field && field->type == MW_OPTION_STRING && !text && JSON_NODE_HOLDS_VALUE(value)
            ? mw_json_text(value)
            : NULL;
    JsonNode *read =
        field && (text || spelt) ? read_typed(field, type, text ? text : spelt) : copy_value(value);

    if (read)
        json_object_set_member(g_str_equal(type, "object") ? references : feature,
                               field ? field->name : name, read);
    return TRUE;
}

gboolean
tiled_read_fields(JsonObject *entry, JsonObject *feature, JsonObject *references, GError **error)
{
    JsonArray *list = mw_json_peek_array(entry, "properties");
    const char *name = mw_json_peek_string(entry, "name");
    JsonNode *exact_kind = tiled_find_property(entry, "kind" AS_JSON);

    /* The kind comes first, as it says which fields are known. */
    if (mw_json_to_string(exact_kind) &&
        !read_json(feature, "kind" AS_JSON, mw_json_to_string(exact_kind), error))
        return FALSE;
    for (guint i = 0; i < mw_json_length(list); i++)
        if (!read_property(json_array_get_object_element(list, i), feature, references, error))
            return FALSE;
    if (name && *name)
        json_object_set_string_member(feature, "name", name);
    return TRUE;
}
