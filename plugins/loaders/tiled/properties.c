#include "tiled.h"

/* Before Tiled 1.2, values and types were two objects. */
static void
read_old_properties(JsonObject *values, JsonObject *types, GPtrArray *properties)
{
    JsonObjectIter members;
    const char *name;
    JsonNode *value;

    json_object_iter_init_ordered(&members, values);
    while (json_object_iter_next_ordered(&members, &name, &value))
        mw_properties_add(properties, name, mw_json_peek_string(types, name),
                          json_node_copy(value));
}

static gboolean
read_property(JsonObject *entry, GPtrArray *properties, GError **error)
{
    MwFields fields = {.object = entry, .error = error};
    JsonNode *value = mw_json_member(entry, "value");
    g_autofree char *name = NULL;
    g_autofree char *type = NULL;
    g_autofree char *custom_type = NULL;

    mw_fields_string(&fields, "name", &name);
    mw_fields_string(&fields, "type", &type);
    mw_fields_string(&fields, "propertytype", &custom_type);
    if (fields.failed)
        return FALSE;
    if (!name)
        return mw_json_mismatch(error, "name", NULL, "text");
    mw_properties_add(properties, name, type, value ? json_node_copy(value) : mw_json_string(""))
        ->custom_type = g_steal_pointer(&custom_type);
    return TRUE;
}

gboolean
tiled_read_properties(JsonObject *owner, GPtrArray *properties, GError **error)
{
    MwFields fields = {.object = owner, .error = error};
    g_autoptr(JsonArray) list = NULL;

    if (mw_json_peek_object(owner, "properties")) {
        read_old_properties(mw_json_peek_object(owner, "properties"),
                            mw_json_peek_object(owner, "propertytypes"), properties);
        json_object_remove_member(owner, "properties");
        json_object_remove_member(owner, "propertytypes");
    }
    mw_fields_objects(&fields, "properties", &list);
    for (guint i = 0; i < mw_json_length(list); i++)
        if (!read_property(json_array_get_object_element(list, i), properties, error))
            return mw_fail_in(error, "properties[%u]: ", i);
    return !fields.failed;
}

void
tiled_write_properties(JsonObject *owner, const GPtrArray *properties)
{
    JsonArray *list = properties->len ? mw_json_add_array(owner, "properties") : NULL;

    for (guint i = 0; i < properties->len; i++) {
        const MwProperty *property = properties->pdata[i];
        JsonObject *entry = mw_json_push_object(list);

        json_object_set_string_member(entry, "name", property->name);
        json_object_set_string_member(entry, "type", property->type);
        if (property->custom_type)
            json_object_set_string_member(entry, "propertytype", property->custom_type);
        json_object_set_member(entry, "value", json_node_copy(property->value));
    }
}
