/* Attributes and properties, which are text in XML and have types in JSON. */
#include "xml.h"

#include <string.h>

#define WANG_SLOTS 8

/* clang-format off */
static const char *const numbers[] = {
    "x", "y", "id", "gid", "width", "height", "rotation", "opacity", "tileid", "duration", "tile",
    "probability", "offsetx", "offsety", "parallaxx", "parallaxy", "pixelsize", "tilewidth",
    "tileheight", "firstgid", "margin", "spacing", "tilecount", "columns", "hexsidelength",
    "nextlayerid", "nextobjectid", "compressionlevel", "parallaxoriginx", "parallaxoriginy",
    "skewx", "skewy", NULL,
};
static const char *const flags[] = {
    "visible", "locked", "infinite", "repeatx", "repeaty", "wrap", "bold", "italic", "underline",
    "strikeout", "kerning", "hflip", "vflip", "dflip", "rotate", "preferuntransformed", NULL,
};
/* clang-format on */

/* Returns a new node, or NULL if the text is no number. */
static JsonNode *
read_number(const char *text, gboolean keep_fraction)
{
    g_autoptr(JsonNode) node = mw_json_string(text);
    gint64 whole;
    double value;

    if (!keep_fraction && mw_json_to_int(node, &whole))
        return mw_json_int(whole);
    return mw_json_to_number(node, &value) ? json_node_init_double(json_node_alloc(), value) : NULL;
}

static JsonNode *
read_flag(const char *text)
{
    g_autoptr(JsonNode) node = mw_json_string(text);
    gboolean value;

    return mw_json_to_bool(node, &value) ? mw_json_bool(value) : NULL;
}

/* Numbers between commas, where a gap is -1. Before Tiled 1.5 a wangid was one hexadecimal number.
 */
static JsonNode *
read_list(const char *text)
{
    g_autoptr(JsonArray) list = json_array_new();
    g_auto(GStrv) parts = g_strsplit(text, ",", WANG_SLOTS);
    guint64 nibbles;

    if (g_str_has_prefix(text, "0x") &&
        g_ascii_string_to_unsigned(text + 2, 16, 0, G_MAXUINT32, &nibbles, NULL)) {
        for (int slot = 0; slot < WANG_SLOTS; slot++)
            json_array_add_int_element(list, (gint64)(nibbles >> 4 * slot & 0xf));
        return mw_json_take_array(g_steal_pointer(&list));
    }
    for (char **part = parts; *part; part++) {
        JsonNode *number = read_number(**part ? *part : "-1", FALSE);

        if (!number)
            return NULL;
        json_array_add_element(list, number);
    }
    return mw_json_take_array(g_steal_pointer(&list));
}

static JsonNode *
read_points(const char *text)
{
    g_autoptr(JsonArray) list = json_array_new();
    g_autofree char *copy = g_strdup(text);
    char *rest = NULL;

    for (char *pair = strtok_r(copy, " ", &rest); pair; pair = strtok_r(NULL, " ", &rest)) {
        char *comma = strchr(pair, ',');

        if (!comma)
            return NULL;
        *comma = '\0';

        g_autoptr(JsonNode) x = read_number(pair, FALSE);
        g_autoptr(JsonNode) y = read_number(comma + 1, FALSE);
        JsonObject *point = mw_json_push_object(list);

        if (!x || !y)
            return NULL;
        json_object_set_member(point, "x", g_steal_pointer(&x));
        json_object_set_member(point, "y", g_steal_pointer(&y));
    }
    return mw_json_take_array(g_steal_pointer(&list));
}

JsonNode *
xml_read_attribute(const char *name, const char *text, GError **error)
{
    const char *expected;
    JsonNode *value;

    if (g_strv_contains(numbers, name)) {
        value = read_number(text, FALSE);
        expected = "a number";
    } else if (g_strv_contains(flags, name)) {
        value = read_flag(text);
        expected = "0 or 1";
    } else if (g_str_equal(name, "wangid") || g_str_equal(name, "terrain")) {
        value = read_list(text);
        expected = "numbers between commas";
    } else if (g_str_equal(name, "points")) {
        value = read_points(text);
        expected = "pairs such as \"0,0 8,4\"";
    } else {
        return mw_json_string(text);
    }
    if (!value) {
        g_autoptr(JsonNode) written = mw_json_string(text);

        mw_json_set_mismatch(error, name, written, expected);
    }
    return value;
}

/* The items are numbers, or objects with an x and a y. */
static char *
spell_list(JsonArray *list)
{
    GString *out = g_string_new(NULL);

    for (guint i = 0; i < mw_json_length(list); i++) {
        JsonNode *item = json_array_get_element(list, i);
        JsonObject *point = JSON_NODE_HOLDS_OBJECT(item) ? json_node_get_object(item) : NULL;

        if (i)
            g_string_append_c(out, point ? ' ' : ',');
        mw_json_append(out, point ? mw_json_member(point, "x") : item);
        if (point) {
            g_string_append_c(out, ',');
            mw_json_append(out, mw_json_member(point, "y"));
        }
    }
    return g_string_free(out, FALSE);
}

char *
xml_spell_attribute(const char *name, JsonNode *value)
{
    if (JSON_NODE_HOLDS_ARRAY(value) &&
        (g_str_equal(name, "wangid") || g_str_equal(name, "points")))
        return spell_list(json_node_get_array(value));
    if (!JSON_NODE_HOLDS_VALUE(value))
        return NULL;
    if (json_node_get_value_type(value) == G_TYPE_BOOLEAN)
        return g_strdup(json_node_get_boolean(value) ? "1" : "0");
    return mw_json_to_string(value) ? json_node_dup_string(value) : mw_json_text(value);
}

/* The type that a member of a class is taken to have. */
static const char *
evident_type(JsonNode *value)
{
    return JSON_NODE_HOLDS_ARRAY(value) ? "list" : mw_property_type_of(value);
}

static JsonNode *
read_class(JsonArray *members)
{
    JsonObject *values = json_object_new();
    g_autoptr(JsonObject) types = json_object_new();

    for (guint i = 0; i < mw_json_length(members); i++) {
        JsonObject *member = json_array_get_object_element(members, i);
        const char *name = mw_json_peek_string(member, "name");
        JsonNode *value = mw_json_member(member, "value");

        if (!name)
            continue;
        json_object_set_member(values, name, json_node_copy(value));
        if (mw_json_member(member, "propertytype") ||
            g_strcmp0(mw_json_peek_string(member, "type"), evident_type(value)) != 0) {
            JsonObject *type = mw_json_add_object(types, name);

            mw_json_copy_member(type, member, "type");
            mw_json_copy_member(type, member, "propertytype");
        }
    }
    if (json_object_get_size(types))
        json_object_set_object_member(values, TILED_MEMBER_TYPES, g_steal_pointer(&types));
    return mw_json_take_object(values);
}

void
xml_read_property(JsonObject *property, const char *text)
{
    if (!mw_json_peek_string(property, "type"))
        json_object_set_string_member(property, "type", "string");

    const char *type = mw_json_peek_string(property, "type");
    const char *written = mw_json_peek_string(property, "value");
    JsonArray *items = mw_json_peek_array(property, "items");
    JsonNode *value = NULL;

    if (written && (*written || !text[strspn(text, " \t\n")]))
        text = written;
    if (g_str_equal(type, "class"))
        value = read_class(mw_json_peek_array(property, "properties"));
    else if (g_str_equal(type, "list"))
        value = mw_json_take_array(items ? json_array_ref(items) : json_array_new());
    else if (g_str_equal(type, "bool"))
        value = read_flag(*text ? text : "0");
    else if (g_str_equal(type, "int") || g_str_equal(type, "object") || g_str_equal(type, "float"))
        value = read_number(*text ? text : "0", g_str_equal(type, "float"));
    /* A value that does not suit its type is the game's business, and stays as it is written. */
    json_object_set_member(property, "value", value ? value : mw_json_string(text));
    json_object_remove_member(property, "properties");
    json_object_remove_member(property, "items");
}

static void
spell_class(JsonObject *values, JsonArray *members)
{
    JsonObject *types = mw_json_peek_object(values, TILED_MEMBER_TYPES);
    g_autoptr(GList) names = json_object_get_members(values);

    for (GList *name = names; name; name = name->next) {
        if (g_str_equal(name->data, TILED_MEMBER_TYPES))
            continue;

        JsonObject *member = mw_json_push_object(members);

        json_object_set_string_member(member, "name", name->data);
        mw_json_merge(member, mw_json_peek_object(types, name->data));
        json_object_set_member(member, "value", json_object_dup_member(values, name->data));
    }
}

/* A list as Tiled has it holds a type and a value for each item. Other programs write bare ones. */
static void
spell_items(JsonArray *values, JsonArray *items)
{
    for (guint i = 0; i < mw_json_length(values); i++) {
        JsonNode *value = json_array_get_element(values, i);

        if (JSON_NODE_HOLDS_OBJECT(value) && mw_json_member(json_node_get_object(value), "value"))
            json_array_add_element(items, json_node_copy(value));
        else
            json_object_set_member(mw_json_push_object(items), "value", json_node_copy(value));
    }
}

JsonObject *
xml_spell_property(JsonObject *property)
{
    JsonObject *element = json_object_new();
    JsonNode *value = mw_json_member(property, "value");
    const char *type = mw_json_peek_string(property, "type");

    /* Only a class or a list can hold more than one value. */
    if (value && (!type || !JSON_NODE_HOLDS_VALUE(value)))
        type = evident_type(value);
    mw_json_copy_member(element, property, "name");
    if (type && !g_str_equal(type, "string"))
        json_object_set_string_member(element, "type", type);
    mw_json_copy_member(element, property, "propertytype");
    if (!value) {
        json_object_set_string_member(element, "value", "");
    } else if (JSON_NODE_HOLDS_OBJECT(value)) {
        spell_class(json_node_get_object(value), mw_json_add_array(element, "properties"));
    } else if (JSON_NODE_HOLDS_ARRAY(value)) {
        spell_items(json_node_get_array(value), mw_json_add_array(element, "items"));
    } else {
        g_autofree char *text =
            mw_json_to_string(value) ? json_node_dup_string(value) : mw_json_text(value);

        json_object_set_string_member(element, "value", text);
    }
    return element;
}
