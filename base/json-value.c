/* Making nodes, and reading values out of them. */
#include <mapwright/error.h>
#include <mapwright/json.h>

#include <math.h>
#include <string.h>

/* Past this, a double no longer holds every whole number. */
#define MAX_EXACT 9007199254740992.0

JsonNode *
mw_json_string(const char *text)
{
    return json_node_init_string(json_node_alloc(), text);
}

JsonNode *
mw_json_int(gint64 value)
{
    return json_node_init_int(json_node_alloc(), value);
}

JsonNode *
mw_json_bool(gboolean value)
{
    return json_node_init_boolean(json_node_alloc(), value);
}

JsonNode *
mw_json_take_object(JsonObject *object)
{
    JsonNode *node = json_node_new(JSON_NODE_OBJECT);

    json_node_take_object(node, object);
    return node;
}

JsonNode *
mw_json_take_array(JsonArray *array)
{
    JsonNode *node = json_node_new(JSON_NODE_ARRAY);

    json_node_take_array(node, array);
    return node;
}

JsonObject *
mw_json_add_object(JsonObject *parent, const char *name)
{
    JsonObject *object = json_object_new();

    json_object_set_object_member(parent, name, object);
    return object;
}

JsonArray *
mw_json_add_array(JsonObject *parent, const char *name)
{
    JsonArray *array = json_array_new();

    json_object_set_array_member(parent, name, array);
    return array;
}

JsonObject *
mw_json_push_object(JsonArray *parent)
{
    JsonObject *object = json_object_new();

    json_array_add_object_element(parent, object);
    return object;
}

JsonObject *
mw_json_set_point(JsonObject *object, MwPoint at)
{
    json_object_set_int_member(object, "x", at.x);
    json_object_set_int_member(object, "y", at.y);
    return object;
}

JsonObject *
mw_json_set_rect(JsonObject *object, MwRect rect)
{
    mw_json_set_point(object, (MwPoint){rect.x, rect.y});
    json_object_set_int_member(object, "width", rect.width);
    json_object_set_int_member(object, "height", rect.height);
    return object;
}

void
mw_json_copy_member(JsonObject *into, JsonObject *from, const char *name)
{
    JsonNode *value = mw_json_member(from, name);

    if (value)
        json_object_set_member(into, name, json_node_copy(value));
}

JsonObject *
mw_json_clone(JsonObject *object)
{
    JsonObject *clone = json_object_new();
    g_autoptr(GList) names = object ? json_object_get_members(object) : NULL;

    for (GList *name = names; name; name = name->next)
        json_object_set_member(clone, name->data, json_object_dup_member(object, name->data));
    return clone;
}

void
mw_json_merge(JsonObject *into, JsonObject *from)
{
    JsonObjectIter members;
    const char *name;
    JsonNode *value;

    if (!from)
        return;
    json_object_iter_init_ordered(&members, from);
    while (json_object_iter_next_ordered(&members, &name, &value)) {
        JsonObject *inner = mw_json_peek_object(into, name);

        if (JSON_NODE_HOLDS_OBJECT(value))
            mw_json_merge(inner ? inner : mw_json_add_object(into, name),
                          json_node_get_object(value));
        else
            json_object_set_member(into, name, json_node_copy(value));
    }
}

static gboolean
holds(JsonNode *node, GType type)
{
    return node && json_node_get_value_type(node) == type;
}

const char *
mw_json_to_string(JsonNode *node)
{
    return holds(node, G_TYPE_STRING) ? json_node_get_string(node) : NULL;
}

static gboolean
parse_number(const char *text, double *out)
{
    char *end;

    /* Keeps out the hexadecimal, "inf" and "nan" that strtod would take. */
    if (!text || text[strspn(text, " 0123456789+-.eE")])
        return FALSE;
    *out = g_ascii_strtod(text, &end);
    return end != text && !end[strspn(end, " ")] && isfinite(*out);
}

static gboolean
to_whole(double value, gint64 *out)
{
    if (value != trunc(value) || fabs(value) > MAX_EXACT)
        return FALSE;
    *out = (gint64)value;
    return TRUE;
}

gboolean
mw_json_to_number(JsonNode *node, double *out)
{
    if (!holds(node, G_TYPE_DOUBLE) && !holds(node, G_TYPE_INT64))
        return parse_number(mw_json_to_string(node), out);
    *out = json_node_get_double(node);
    return TRUE;
}

gboolean
mw_json_to_int(JsonNode *node, gint64 *out)
{
    double value;

    if (!holds(node, G_TYPE_INT64))
        return mw_json_to_number(node, &value) && to_whole(value, out);
    *out = json_node_get_int(node);
    return TRUE;
}

gboolean
mw_json_scalar_to_int(const MwJsonScalar *value, gint64 *out)
{
    gint64 whole = 0;
    gsize used = 0;
    double number;

    /* Nearly every cell of a map is a few plain digits. */
    while (used < MIN(value->length, 15) && g_ascii_isdigit(value->text[used]))
        whole = whole * 10 + (value->text[used++] - '0');
    if (used > 0 && used == value->length) {
        *out = whole;
        return TRUE;
    }

    g_autofree char *text = g_strndup(value->text, value->length);

    return parse_number(text, &number) && to_whole(number, out);
}

gboolean
mw_json_to_bool(JsonNode *node, gboolean *out)
{
    const char *text = mw_json_to_string(node);
    gint64 number;

    if (holds(node, G_TYPE_BOOLEAN))
        *out = json_node_get_boolean(node);
    else if (text && g_ascii_strcasecmp(text, "true") == 0)
        *out = TRUE;
    else if (text && g_ascii_strcasecmp(text, "false") == 0)
        *out = FALSE;
    else if (mw_json_to_int(node, &number) && (number == 0 || number == 1))
        *out = number == 1;
    else
        return FALSE;
    return TRUE;
}

JsonNode *
mw_json_member(JsonObject *object, const char *name)
{
    JsonNode *node = object ? json_object_get_member(object, name) : NULL;

    return node && !JSON_NODE_HOLDS_NULL(node) ? node : NULL;
}

const char *
mw_json_peek_string(JsonObject *object, const char *name)
{
    return mw_json_to_string(mw_json_member(object, name));
}

JsonObject *
mw_json_peek_object(JsonObject *object, const char *name)
{
    JsonNode *node = mw_json_member(object, name);

    return node && JSON_NODE_HOLDS_OBJECT(node) ? json_node_get_object(node) : NULL;
}

JsonArray *
mw_json_peek_array(JsonObject *object, const char *name)
{
    JsonNode *node = mw_json_member(object, name);

    return node && JSON_NODE_HOLDS_ARRAY(node) ? json_node_get_array(node) : NULL;
}

gint64
mw_json_peek_int(JsonObject *object, const char *name, gint64 fallback)
{
    gint64 value;

    return mw_json_to_int(mw_json_member(object, name), &value) ? value : fallback;
}

double
mw_json_peek_number(JsonObject *object, const char *name, double fallback)
{
    double value;

    return mw_json_to_number(mw_json_member(object, name), &value) ? value : fallback;
}

gboolean
mw_json_peek_bool(JsonObject *object, const char *name, gboolean fallback)
{
    gboolean value;

    return mw_json_to_bool(mw_json_member(object, name), &value) ? value : fallback;
}

guint
mw_json_length(JsonArray *array)
{
    return array ? json_array_get_length(array) : 0;
}

void
mw_json_set_mismatch(GError **error, const char *name, JsonNode *node, const char *expected)
{
    g_autofree char *value = node ? mw_json_excerpt(node) : g_strdup("missing");

    mw_error_set(error, MW_ERROR_INVALID_INPUT, "%s is %s; expected %s", name, value, expected);
}
