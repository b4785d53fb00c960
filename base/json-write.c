#include <mapwright/json.h>

#include <math.h>
#include <string.h>

#define EXCERPT_CHARACTERS 40

static void
append_escaped(GString *out, const char *text)
{
    for (const char *run = text;; text++) {
        guchar c = *text;

        if (c >= 0x20 && c != '"' && c != '\\')
            continue;
        g_string_append_len(out, run, text - run);
        run = text + 1;
        if (c == '\0')
            return;
        if (c == '\n')
            g_string_append(out, "\\n");
        else if (c < 0x20)
            g_string_append_printf(out, "\\u%04x", c);
        else
            g_string_append_c(g_string_append_c(out, '\\'), (char)c);
    }
}

void
mw_json_append_string(GString *out, const char *text)
{
    const char *end = text;

    /* Nearly all are short, and plain ASCII. */
    while (*end >= ' ' && *end <= '~' && *end != '"' && *end != '\\')
        end++;
    if (!*end) {
        gsize start = out->len;
        gsize length = end - text;

        g_string_set_size(out, start + length + 2);
        memcpy(out->str + start + 1, text, length);
        out->str[start] = out->str[start + length + 1] = '"';
        return;
    }

    /* File names and plugins' messages can hold any bytes. */
    g_autofree char *mended = g_utf8_validate(text, -1, NULL) ? NULL : g_utf8_make_valid(text, -1);

    g_string_append_c(out, '"');
    append_escaped(out, mended ? mended : text);
    g_string_append_c(out, '"');
}

static void
append_int(GString *out, gint64 value)
{
    char text[sizeof "-9223372036854775808"];
    char *start = text + sizeof text;
    guint64 rest = value < 0 ? -(guint64)value : (guint64)value;

    do {
        *--start = (char)('0' + rest % 10);
        rest /= 10;
    } while (rest);
    if (value < 0)
        *--start = '-';
    g_string_append_len(out, start, text + sizeof text - start);
}

/* Writes the fewest digits that read back as the same number. */
static void
append_double(GString *out, double value)
{
    static const char *const formats[] = {"%.15g", "%.16g", "%.17g"};
    char text[G_ASCII_DTOSTR_BUF_SIZE] = "null";

    if (!signbit(value) && value < G_MAXINT32 && value == floor(value)) {
        append_int(out, (gint64)value);
        return;
    }
    for (guint i = 0; isfinite(value) && i < G_N_ELEMENTS(formats); i++)
        if (g_ascii_strtod(g_ascii_formatd(text, sizeof text, formats[i], value), NULL) == value)
            break;
    g_string_append(out, text);
}

void
mw_json_append_members(GString *out, JsonObject *object)
{
    JsonObjectIter members;
    const char *name;
    JsonNode *value;

    json_object_iter_init_ordered(&members, object);
    for (guint i = 0; json_object_iter_next_ordered(&members, &name, &value); i++) {
        if (i)
            g_string_append_c(out, ',');
        mw_json_append_string(out, name);
        g_string_append_c(out, ':');
        mw_json_append(out, value);
    }
}

void
mw_json_append_object(GString *out, JsonObject *object)
{
    g_string_append_c(out, '{');
    mw_json_append_members(out, object);
    g_string_append_c(out, '}');
}

static void
append_array(GString *out, JsonArray *array)
{
    g_string_append_c(out, '[');
    for (guint i = 0; i < json_array_get_length(array); i++) {
        if (i)
            g_string_append_c(out, ',');
        mw_json_append(out, json_array_get_element(array, i));
    }
    g_string_append_c(out, ']');
}

void
mw_json_append(GString *out, JsonNode *node)
{
    if (!node || JSON_NODE_HOLDS_NULL(node))
        g_string_append(out, "null");
    else if (JSON_NODE_HOLDS_OBJECT(node))
        mw_json_append_object(out, json_node_get_object(node));
    else if (JSON_NODE_HOLDS_ARRAY(node))
        append_array(out, json_node_get_array(node));
    else if (json_node_get_value_type(node) == G_TYPE_STRING)
        mw_json_append_string(out, json_node_get_string(node));
    else if (json_node_get_value_type(node) == G_TYPE_BOOLEAN)
        g_string_append(out, json_node_get_boolean(node) ? "true" : "false");
    else if (json_node_get_value_type(node) == G_TYPE_INT64)
        append_int(out, json_node_get_int(node));
    else
        append_double(out, json_node_get_double(node));
}

char *
mw_json_text(JsonNode *node)
{
    GString *out = g_string_new(NULL);

    mw_json_append(out, node);
    return g_string_free(out, FALSE);
}

char *
mw_json_object_text(JsonObject *object)
{
    GString *out = g_string_new(NULL);

    mw_json_append_object(out, object);
    return g_string_free(out, FALSE);
}

char *
mw_json_excerpt(JsonNode *node)
{
    g_autofree char *text = mw_json_text(node);

    if (g_utf8_strlen(text, -1) <= EXCERPT_CHARACTERS)
        return g_steal_pointer(&text);
    *g_utf8_offset_to_pointer(text, EXCERPT_CHARACTERS) = '\0';
    return g_strconcat(text, "...", NULL);
}
