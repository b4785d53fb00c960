/* JSON for people to edit: what fits on a line stays on one, and lists of tiles run on. */
#include <mapwright/json.h>

#include <string.h>

#define LINE 100
#define SHORT_ITEM 16

static void append(GString *out, JsonNode *node, int depth);

static gsize
column(const GString *out)
{
    const char *newline = memrchr(out->str, '\n', out->len);

    return newline ? (gsize)(out->str + out->len - newline - 1) : out->len;
}

static void
new_line(GString *out, int depth)
{
    g_string_append_printf(out, "\n%*s", 2 * depth, "");
}

/* With a negative depth, stays on the line. */
static void
separate(GString *out, guint index, int depth)
{
    g_string_append(out, index == 0 ? "" : depth < 0 ? ", " : ",");
    if (depth >= 0)
        new_line(out, depth + 1);
}

static void
append_object(GString *out, JsonObject *object, int depth)
{
    JsonObjectIter members;
    const char *name;
    JsonNode *value;

    json_object_iter_init_ordered(&members, object);
    for (guint i = 0; json_object_iter_next_ordered(&members, &name, &value); i++) {
        separate(out, i, depth);
        mw_json_append_string(out, name);
        g_string_append(out, ": ");
        append(out, value, depth < 0 ? depth : depth + 1);
    }
}

static void
append_array(GString *out, JsonArray *array, int depth)
{
    for (guint i = 0; i < json_array_get_length(array); i++) {
        JsonNode *item = json_array_get_element(array, i);
        gboolean runs_on =
            i > 0 && depth >= 0 && !JSON_NODE_HOLDS_OBJECT(item) && column(out) + SHORT_ITEM < LINE;

        separate(out, i, runs_on ? -1 : depth);
        append(out, item, depth < 0 ? depth : depth + 1);
    }
}

static void
append_container(GString *out, JsonNode *node, int depth)
{
    gboolean is_object = JSON_NODE_HOLDS_OBJECT(node);

    g_string_append_c(out, is_object ? '{' : '[');
    if (is_object)
        append_object(out, json_node_get_object(node), depth);
    else
        append_array(out, json_node_get_array(node), depth);
    if (depth >= 0)
        new_line(out, depth);
    g_string_append_c(out, is_object ? '}' : ']');
}

static void
append(GString *out, JsonNode *node, int depth)
{
    gsize start = out->len;

    if (!JSON_NODE_HOLDS_OBJECT(node) && !JSON_NODE_HOLDS_ARRAY(node)) {
        mw_json_append(out, node);
        return;
    }
    append_container(out, node, -1);
    if (depth >= 0 && out->len > start + 2 && column(out) >= LINE)
        append_container(g_string_truncate(out, start), node, depth);
}

GBytes *
mw_json_pretty(JsonObject *object)
{
    g_autoptr(JsonNode) node = mw_json_take_object(json_object_ref(object));
    GString *out = g_string_new(NULL);

    append(out, node, 0);
    return g_string_free_to_bytes(g_string_append_c(out, '\n'));
}
