/* The entries of the layers and objects that the map does not hold as such. */
#include "feature-layers.h"

#include <string.h>

JsonObject *
tiled_add_object(JsonArray *objects, gint64 id, const char *type, MwVertex at, MwVertex size)
{
    JsonObject *entry = mw_json_push_object(objects);

    json_object_set_int_member(entry, "id", id);
    json_object_set_string_member(entry, "name", "");
    json_object_set_string_member(entry, "type", type);
    json_object_set_double_member(entry, "x", at.x);
    json_object_set_double_member(entry, "y", at.y);
    json_object_set_double_member(entry, "width", size.x);
    json_object_set_double_member(entry, "height", size.y);
    json_object_set_int_member(entry, "rotation", 0);
    json_object_set_boolean_member(entry, "visible", TRUE);
    return entry;
}

JsonObject *
tiled_add_layer(JsonObject *header, JsonObject *parent, MwLayerKind kind, const char *name)
{
    JsonObject *entry = mw_json_push_object(mw_json_peek_array(parent, "layers"));
    gint64 id = mw_json_peek_int(header, "nextlayerid", 1);

    json_object_set_int_member(header, "nextlayerid", id + 1);
    json_object_set_string_member(entry, "name", name);
    json_object_set_string_member(entry, "type", tiled_layer_types[kind]);
    json_object_set_int_member(entry, "id", id);
    mw_json_set_point(entry, (MwPoint){0});
    json_object_set_boolean_member(entry, "visible", kind != MW_LAYER_GROUP);
    json_object_set_int_member(entry, "opacity", 1);
    if (kind == MW_LAYER_OBJECTS)
        json_object_set_string_member(entry, "draworder", "topdown");
    mw_json_add_array(entry, kind == MW_LAYER_GROUP ? "layers" : "objects");
    return entry;
}

double
tiled_as_saved(double value)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];

    return g_ascii_strtod(g_ascii_formatd(text, sizeof text, "%.6g", value), NULL);
}

/* Some games take every layer for tiles. Reldens is one, and its maps have change points. */
gboolean
tiled_allows_object_layers(const MwMap *map)
{
    JsonNode *stated = mw_properties_get(map->properties, "featureLayers");
    gboolean allowed = TRUE;

    if (stated && mw_json_to_bool(stated, &allowed))
        return allowed;
    for (guint i = 0; i < map->layers->len; i++)
        if (strstr(((const MwLayer *)map->layers->pdata[i])->name, "change-points"))
            return FALSE;
    return TRUE;
}
