/* Setters for the fields that the map's structures have in common. */
#include <mapwright/map.h>

void
mw_set_string(char **field, const char *text)
{
    char *copy = g_strdup(text);

    g_free(*field);
    *field = copy;
}

void
mw_carry(JsonObject **carried, const char *family, JsonObject *rest)
{
    if (json_object_get_size(rest) == 0)
        return;
    if (!*carried)
        *carried = json_object_new();
    json_object_set_object_member(*carried, family, json_object_ref(rest));
}
