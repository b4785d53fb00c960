/* A method's result as content that fits a model's context. */
#include "mcp.h"

#include <string.h>

/* In bytes, for each part of a result. */
#define LONGEST_TEXT 24000
#define LARGEST_PICTURE (3 << 20)
#define MOST_FILES 4
#define MOST_ITEMS 128
/* Up to this many items, a list is more likely a tuple, whose end matters. */
#define FEWEST_ITEMS 4
#define PNG_IN_BASE64 "iVBORw0KGgo"

static void
add_text(JsonArray *content, const char *text)
{
    JsonObject *block = mw_json_push_object(content);
    gboolean cut = strlen(text) > LONGEST_TEXT;
    int length =
        (int)(cut ? g_utf8_find_prev_char(text, text + LONGEST_TEXT) - text : (gssize)strlen(text));
    g_autofree char *shown =
        g_strdup_printf("%.*s%s", length, text, cut ? "\n[cut short; ask for less]" : "");

    json_object_set_string_member(block, "type", "text");
    json_object_set_string_member(block, "text", shown);
}

JsonObject *
content_of_text(const char *text, gboolean is_error)
{
    JsonObject *result = json_object_new();

    add_text(mw_json_add_array(result, "content"), text);
    if (is_error)
        json_object_set_boolean_member(result, "isError", TRUE);
    return result;
}

/* Shows a file that came back as bytes, if a model can take it. */
static void
add_file(JsonArray *content, const char *data)
{
    gsize length;
    g_autofree guchar *bytes = g_base64_decode(data, &length);

    if (g_str_has_prefix(data, PNG_IN_BASE64) && length <= LARGEST_PICTURE) {
        JsonObject *block = mw_json_push_object(content);

        json_object_set_string_member(block, "type", "image");
        json_object_set_string_member(block, "mimeType", "image/png");
        json_object_set_string_member(block, "data", data);
        return;
    }

    g_autofree char *text = g_strndup((const char *)bytes, length);

    if (g_utf8_validate_len((const char *)bytes, length, NULL) && !strstr(text, "base64"))
        add_text(content, text);
    else
        add_text(content, "An output cannot be shown here; give it a path to have it written.");
}

/* Returns a new copy in which no list or object has more than `most` items. */
static JsonNode *
shorten(JsonNode *node, guint most)
{
    if (JSON_NODE_HOLDS_ARRAY(node)) {
        JsonArray *items = json_node_get_array(node);
        JsonArray *copy = json_array_new();
        guint count = json_array_get_length(items);
        g_autofree char *rest = count > most ? g_strdup_printf("… %u more", count - most) : NULL;

        for (guint i = 0; i < MIN(count, most); i++)
            json_array_add_element(copy, shorten(json_array_get_element(items, i), most));
        if (rest)
            json_array_add_string_element(copy, rest);
        return mw_json_take_array(copy);
    }
    if (!JSON_NODE_HOLDS_OBJECT(node))
        return json_node_copy(node);

    JsonObject *members = json_node_get_object(node);
    JsonObject *copy = json_object_new();
    g_autoptr(GList) names = json_object_get_members(members);

    for (const GList *name = names; name; name = name->next) {
        if (json_object_get_size(copy) == MOST_ITEMS) {
            json_object_set_int_member(copy, "… more", json_object_get_size(members) - MOST_ITEMS);
            break;
        }
        json_object_set_member(copy, name->data,
                               shorten(json_object_get_member(members, name->data), most));
    }
    return mw_json_take_object(copy);
}

static void
add_json(JsonArray *content, JsonObject *object)
{
    g_autoptr(JsonNode) whole = mw_json_take_object(json_object_ref(object));
    g_autofree char *text = mw_json_text(whole);

    for (guint most = MOST_ITEMS; strlen(text) > LONGEST_TEXT && most >= FEWEST_ITEMS; most /= 2) {
        g_autoptr(JsonNode) shorter = shorten(whole, most);

        g_free(text);
        text = mw_json_text(shorter);
    }
    add_text(content, text);
}

JsonObject *
content_of_result(JsonObject *result, gboolean words_only)
{
    JsonObject *reply = json_object_new();
    JsonArray *content = mw_json_add_array(reply, "content");
    JsonArray *files = mw_json_peek_array(result, "files");
    g_autoptr(JsonObject) rest = words_only ? json_object_new() : mw_json_clone(result);
    g_autoptr(JsonArray) written = json_array_new();
    g_autoptr(GPtrArray) shown = g_ptr_array_new();

    for (guint i = 0; i < mw_json_length(files); i++) {
        JsonObject *file = json_array_get_object_element(files, i);

        if (mw_json_peek_string(file, "data"))
            g_ptr_array_add(shown, (gpointer)text_of(file, "data"));
        else
            json_array_add_string_element(written, text_of(file, "path"));
    }
    json_object_remove_member(rest, "files");
    json_object_remove_member(rest, "warnings");
    if (json_array_get_length(written))
        json_object_set_array_member(rest, "files", json_array_ref(written));
    if (mw_json_length(mw_json_peek_array(result, "warnings")))
        mw_json_copy_member(rest, result, "warnings");
    if (json_object_get_size(rest) || !shown->len)
        add_json(content, rest);
    for (guint i = 0; i < MIN(shown->len, MOST_FILES); i++)
        add_file(content, shown->pdata[i]);
    return reply;
}
