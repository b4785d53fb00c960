/* Takes members out of the file, and keeps what remains. */
#include "builder.h"

#include <string.h>

#define MAX_WARNINGS 50
/* A larger value is cut into parts, so that it fits a record even when quoted. */
#define PART_BYTES (256 << 10)
/* Past this total, all but small values are, so that data.get can answer for every namespace. */
#define MAX_KEPT_BYTES (24 << 20)
#define SMALL_BYTES 1024

void
builder_warn(Builder *builder, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);

    g_autofree char *text = g_strdup_vprintf(format, arguments);

    va_end(arguments);
    if (++builder->warnings <= MAX_WARNINGS)
        mw_context_warn(builder->context, "%s", text);
    else if (builder->warnings == MAX_WARNINGS + 1)
        mw_context_warn(builder->context, "there are more faults than these");
}

/* A null says no more than an absent member does. */
static void
settle(JsonObject *rest, const char *name, gboolean taken)
{
    if (rest && (taken || !mw_json_member(rest, name)))
        json_object_remove_member(rest, name);
}

char *
builder_take_text(JsonObject *rest, const char *name, glong most)
{
    const char *text = mw_json_peek_string(rest, name);
    glong length = text ? g_utf8_strlen(text, -1) : 0;
    char *taken = text ? g_utf8_substring(text, 0, MIN(length, most)) : NULL;

    settle(rest, name, text && length <= most);
    return taken;
}

int
builder_take_int(JsonObject *rest, const char *name, int min, int max, int fallback)
{
    gint64 value = mw_json_peek_int(rest, name, G_MININT64);
    gboolean fits = value >= min && value <= max;

    settle(rest, name, fits);
    return fits ? (int)value : fallback;
}

gboolean
builder_take_flag(JsonObject *rest, const char *name)
{
    JsonNode *node = mw_json_member(rest, name);
    gboolean value = FALSE;

    settle(rest, name, node && mw_json_to_bool(node, &value));
    return value;
}

void
builder_move_text(JsonObject *record, const char *field, JsonObject *rest, const char *name,
                  glong most)
{
    g_autofree char *text = builder_take_text(rest, name, most);

    if (text && text[strspn(text, " \t\r\n")])
        json_object_set_string_member(record, field, text);
}

void
builder_prune(JsonObject *rest, const char *name)
{
    JsonObject *object = mw_json_peek_object(rest, name);
    JsonArray *list = mw_json_peek_array(rest, name);

    settle(rest, name,
           (object && json_object_get_size(object) == 0) || (list && mw_json_length(list) == 0));
}

JsonObject *
builder_object(JsonNode *node)
{
    return node && JSON_NODE_HOLDS_OBJECT(node) ? json_node_get_object(node) : NULL;
}

/* Takes over `value`. */
static void
put_value(Builder *builder, const char *namespace, const char *key, JsonNode *value)
{
    mw_campaign_put_member(builder->campaign, MW_KEY(DATA, namespace, key), "value", value);
}

JsonNode *
builder_fit(Builder *builder, JsonNode *value)
{
    g_autofree char *text = mw_json_text(value);
    gsize length = strlen(text);

    if (length <= SMALL_BYTES ||
        (length <= PART_BYTES && builder->kept_bytes + length <= MAX_KEPT_BYTES)) {
        builder->kept_bytes += length;
        return json_node_copy(value);
    }

    JsonObject *pointer = json_object_new();
    JsonArray *parts = mw_json_add_array(pointer, "$parts");

    for (gsize start = 0, end; start < length; start = end) {
        end = start + PART_BYTES < length
                  ? (gsize)(g_utf8_prev_char(text + start + PART_BYTES) - text)
                  : length;

        g_autofree char *namespace =
            g_strdup_printf(BUILDER_NAMESPACE ".part-%u", ++builder->parts);
        g_autofree char *part = g_strndup(text + start, end - start);

        put_value(builder, namespace, "text", mw_json_string(part));
        json_array_add_string_element(parts, namespace);
    }
    return mw_json_take_object(pointer);
}

void
builder_keep(Builder *builder, const char *namespace, JsonObject *rest)
{
    g_autoptr(GList) names = rest ? json_object_get_members(rest) : NULL;

    for (GList *name = names; name; name = name->next)
        put_value(builder, namespace, name->data,
                  builder_fit(builder, json_object_get_member(rest, name->data)));
}
