#include <mapwright/property.h>

static void
property_free(gpointer data)
{
    MwProperty *property = data;

    g_free(property->name);
    g_free(property->type);
    g_free(property->custom_type);
    json_node_unref(property->value);
    g_free(property);
}

GPtrArray *
mw_properties_new(void)
{
    return g_ptr_array_new_with_free_func(property_free);
}

const char *
mw_property_type_of(JsonNode *value)
{
    switch (json_node_get_value_type(value)) {
    case G_TYPE_BOOLEAN:
        return "bool";
    case G_TYPE_INT64:
        return "int";
    case G_TYPE_DOUBLE:
        return "float";
    default:
        return JSON_NODE_HOLDS_OBJECT(value) ? "class" : "string";
    }
}

MwProperty *
mw_properties_add(GPtrArray *properties, const char *name, const char *type, JsonNode *value)
{
    MwProperty *property = g_new0(MwProperty, 1);

    property->name = g_strdup(name);
    property->type = g_strdup(type ? type : mw_property_type_of(value));
    property->value = value;
    g_ptr_array_add(properties, property);
    return property;
}

void
mw_properties_copy(GPtrArray *properties, const GPtrArray *from)
{
    for (guint i = 0; i < from->len; i++) {
        const MwProperty *source = from->pdata[i];

        mw_properties_add(properties, source->name, source->type, json_node_copy(source->value))
            ->custom_type = g_strdup(source->custom_type);
    }
}

JsonNode *
mw_properties_get(const GPtrArray *properties, const char *name)
{
    for (guint i = properties->len; i-- > 0;) {
        const MwProperty *property = properties->pdata[i];

        if (g_str_equal(property->name, name))
            return property->value;
    }
    return NULL;
}

void
mw_properties_remove(GPtrArray *properties, const char *name)
{
    for (guint i = properties->len; i-- > 0;)
        if (g_str_equal(((const MwProperty *)properties->pdata[i])->name, name))
            g_ptr_array_remove_index(properties, i);
}
