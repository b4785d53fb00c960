#include <mapwright/error.h>
#include <mapwright/json.h>

/* Removes the member, and returns it unless it is null or an earlier one was wrong. */
static JsonNode *
take(MwFields *fields, const char *name)
{
    JsonNode *node = fields->failed ? NULL : mw_json_member(fields->object, name);

    if (node)
        json_node_ref(node);
    json_object_remove_member(fields->object, name);
    return node;
}

static void
reject(MwFields *fields, const char *name, JsonNode *node, const char *expected)
{
    mw_json_set_mismatch(fields->error, name, node, expected);
    fields->failed = TRUE;
}

void
mw_fields_int(MwFields *fields, const char *name, int min, int max, int *out)
{
    g_autoptr(JsonNode) node = take(fields, name);
    gint64 value;

    if (!node)
        return;
    if (!mw_json_to_int(node, &value)) {
        reject(fields, name, node, "a whole number");
    } else if (value < min || value > max) {
        g_autofree char *range = g_strdup_printf("%d to %d", min, max);

        reject(fields, name, node, range);
    } else {
        *out = (int)value;
    }
}

void
mw_fields_number(MwFields *fields, const char *name, double *out)
{
    g_autoptr(JsonNode) node = take(fields, name);

    if (node && !mw_json_to_number(node, out))
        reject(fields, name, node, "a number");
}

void
mw_fields_bool(MwFields *fields, const char *name, gboolean *out)
{
    g_autoptr(JsonNode) node = take(fields, name);

    if (node && !mw_json_to_bool(node, out))
        reject(fields, name, node, "true or false");
}

void
mw_fields_string(MwFields *fields, const char *name, char **out)
{
    g_autoptr(JsonNode) node = take(fields, name);
    const char *text = mw_json_to_string(node);

    if (!node)
        return;
    if (!JSON_NODE_HOLDS_VALUE(node)) {
        reject(fields, name, node, "text");
        return;
    }
    g_free(*out);
    *out = text ? g_strdup(text) : mw_json_text(node);
}

void
mw_fields_object(MwFields *fields, const char *name, JsonObject **out)
{
    g_autoptr(JsonNode) node = take(fields, name);

    if (node && !JSON_NODE_HOLDS_OBJECT(node)) {
        reject(fields, name, node, "an object");
    } else if (node) {
        g_clear_pointer(out, json_object_unref);
        *out = json_node_dup_object(node);
    }
}

void
mw_fields_array(MwFields *fields, const char *name, JsonArray **out)
{
    g_autoptr(JsonNode) node = take(fields, name);

    if (node && !JSON_NODE_HOLDS_ARRAY(node)) {
        reject(fields, name, node, "a list");
    } else if (node) {
        g_clear_pointer(out, json_array_unref);
        *out = json_node_dup_array(node);
    }
}

void
mw_fields_objects(MwFields *fields, const char *name, JsonArray **out)
{
    mw_fields_array(fields, name, out);
    for (guint i = 0; !fields->failed && i < mw_json_length(*out); i++) {
        JsonNode *item = json_array_get_element(*out, i);

        if (!JSON_NODE_HOLDS_OBJECT(item)) {
            g_autofree char *place = g_strdup_printf("%s[%u]", name, i);

            reject(fields, place, item, "an object");
            g_clear_pointer(out, json_array_unref);
        }
    }
}
