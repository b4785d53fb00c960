/* Numbers and flags that the model only carries, and that scripts and people write as text. */
#include "xml.h"

gboolean
tiled_tidy_values(JsonObject *entry, const char *const *names, GError **error)
{
    for (; *names; names++) {
        const char *text = mw_json_peek_string(entry, *names);
        JsonNode *value = text ? xml_read_attribute(*names, text, error) : NULL;

        if (text && !value)
            return FALSE;
        if (value)
            json_object_set_member(entry, *names, value);
        else if (!mw_json_member(entry, *names))
            json_object_remove_member(entry, *names);
    }
    return TRUE;
}
