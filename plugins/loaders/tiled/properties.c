#include "tiled.h"

#include <mapwright/file-references.h>

#include <string.h>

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

/* Returns the new path that a property is to have. */
typedef char *(*Rebase)(gpointer user, const char *path);

static void
rebase_files(Rebase rebase, gpointer user, const char *type, JsonNode *value)
{
    const char *file = g_strcmp0(type, "file") == 0 ? mw_json_to_string(value) : NULL;

    if (file && *file && !strstr(file, "://")) {
        g_autofree char *rebased = rebase(user, file);

        json_node_set_string(value, rebased);
    } else if (value && JSON_NODE_HOLDS_ARRAY(value)) {
        for (guint i = 0; i < mw_json_length(json_node_get_array(value)); i++) {
            JsonNode *node = json_array_get_element(json_node_get_array(value), i);
            JsonObject *item = JSON_NODE_HOLDS_OBJECT(node) ? json_node_get_object(node) : NULL;

            rebase_files(rebase, user, mw_json_peek_string(item, "type"),
                         mw_json_member(item, "value"));
        }
    } else if (value && JSON_NODE_HOLDS_OBJECT(value)) {
        JsonObject *members = json_node_get_object(value);
        JsonObject *types = mw_json_peek_object(members, TILED_MEMBER_TYPES);
        g_autoptr(GList) names = json_object_get_members(members);

        for (GList *name = names; name; name = name->next)
            rebase_files(rebase, user,
                         mw_json_peek_string(mw_json_peek_object(types, name->data), "type"),
                         mw_json_member(members, name->data));
    }
}

/* A file that a tileset or template names is named from the map afterwards, as those join it. */
static char *
from_map(gpointer reader, const char *path)
{
    g_autofree char *rebased = tiled_rebase(reader, path);

    return g_path_is_absolute(path) ? g_strdup(path)
                                    : mw_job_keep_reference(((Reader *)reader)->job, rebased);
}

gboolean
tiled_read_properties(Reader *reader, JsonObject *owner, GPtrArray *properties, GError **error)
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
    for (guint i = 0; i < properties->len; i++) {
        const MwProperty *property = properties->pdata[i];

        rebase_files(from_map, reader, property->type, property->value);
    }
    return !fields.failed;
}

gboolean
tiled_normalise_properties(Reader *reader, JsonObject *owner, GError **error)
{
    g_autoptr(GPtrArray) properties = mw_properties_new();

    if (!tiled_read_properties(reader, owner, properties, error))
        return FALSE;
    tiled_write_properties(owner, properties);
    return TRUE;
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

static char *
from_output(gpointer job, const char *path)
{
    return mw_job_redirect(job, path);
}

static gboolean
may_name_files(JsonArray *list)
{
    for (guint i = 0; i < mw_json_length(list); i++) {
        JsonNode *node = json_array_get_element(list, i);
        JsonObject *entry = JSON_NODE_HOLDS_OBJECT(node) ? json_node_get_object(node) : NULL;
        JsonNode *value = mw_json_member(entry, "value");

        if (!value || !JSON_NODE_HOLDS_VALUE(value) ||
            g_strcmp0(mw_json_peek_string(entry, "type"), "file") == 0)
            return TRUE;
    }
    return FALSE;
}

/* The list may be the map's own, which other outputs need as it is. */
static void
redirect_list(const Writer *writer, JsonObject *owner)
{
    g_autofree char *text = mw_json_text(mw_json_member(owner, "properties"));
    JsonNode *copy = strstr(text, "\"file\"") ? mw_json_parse(text, strlen(text), NULL) : NULL;

    if (!copy)
        return;
    rebase_files(from_output, writer->job, NULL, copy);
    json_object_set_member(owner, "properties", copy);
}

void
tiled_redirect_files(const Writer *writer, JsonObject *owner)
{
    static const char *const lists[] = {"tilesets", "tiles",  "wangsets",
                                        "colors",   "layers", "objects"};

    if (may_name_files(mw_json_peek_array(owner, "properties")))
        redirect_list(writer, owner);
    if (mw_json_peek_object(owner, "objectgroup"))
        tiled_redirect_files(writer, mw_json_peek_object(owner, "objectgroup"));
    for (guint i = 0; i < G_N_ELEMENTS(lists); i++) {
        JsonArray *list = mw_json_peek_array(owner, lists[i]);

        for (guint j = 0; j < mw_json_length(list); j++)
            if (JSON_NODE_HOLDS_OBJECT(json_array_get_element(list, j)))
                tiled_redirect_files(writer, json_array_get_object_element(list, j));
    }
}
