#include "resource.h"

#include <mapwright/json.h>

#include <gio/gio.h>

JsonObject *
mw_resource_json(const char *name)
{
    g_autofree char *path = g_strconcat("/mapwright/", name, NULL);
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) bytes = g_resources_lookup_data(path, 0, &error);
    JsonObject *object = bytes ? mw_json_parse_file(bytes, NULL, NULL, &error) : NULL;

    if (!object)
        g_error("%s: %s", name, error->message);
    return object;
}
