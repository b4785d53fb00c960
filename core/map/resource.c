#include "resource.h"

#include <mapwright/json.h>

#include <gio/gio.h>

GBytes *
mw_resource_bytes(const char *name)
{
    g_autofree char *path = g_strconcat("/mapwright/", name, NULL);
    g_autoptr(GError) error = NULL;
    GBytes *bytes = g_resources_lookup_data(path, 0, &error);

    if (!bytes)
        g_error("%s: %s", name, error->message);
    return bytes;
}

JsonObject *
mw_resource_json(const char *name)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) bytes = mw_resource_bytes(name);
    JsonObject *object = mw_json_parse_file(bytes, NULL, NULL, &error);

    if (!object)
        g_error("%s: %s", name, error->message);
    return object;
}
