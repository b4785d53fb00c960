/* What all parts do with JSON messages. */
#include "mcp.h"

void
message_send(JsonObject *message)
{
    g_autofree char *text = mw_json_object_text(message);

    /* Each call holds the stream's lock, so lines never mix. */
    printf("%s\n", text);
    fflush(stdout);
    json_object_unref(message);
}

JsonObject *
find_entry(JsonObject *owner, const char *list, const char *key, const char *value)
{
    JsonArray *entries = mw_json_peek_array(owner, list);

    for (guint i = 0; value && i < mw_json_length(entries); i++)
        if (g_str_equal(text_of(json_array_get_object_element(entries, i), key), value))
            return json_array_get_object_element(entries, i);
    return NULL;
}
