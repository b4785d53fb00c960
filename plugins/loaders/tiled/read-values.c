/* Values that the model only carries, and that scripts, people and versions of Tiled spell
 * differently. */
#include "xml.h"

gboolean
tiled_normalise_values(JsonObject *entry, const char *const *names, GError **error)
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

void
tiled_rename_class(JsonObject *entry)
{
    const char *name = mw_json_peek_string(entry, "class");

    if (!name)
        return;
    if (*name || !mw_json_member(entry, "type"))
        json_object_set_string_member(entry, "type", name);
    json_object_remove_member(entry, "class");
}
