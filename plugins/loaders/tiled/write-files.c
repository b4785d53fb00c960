/* Images, tilesets and object templates as files beside the map. */
#include "tiled.h"

gboolean
tiled_write_image(Writer *writer, JsonObject *owner, MwImage *image, GError **error)
{
    const char *name = mw_job_attach(writer->job, image, error);

    if (name)
        json_object_set_string_member(owner, "image", name);
    return name != NULL;
}

/* Returns the name, which the job owns, of a new file; or NULL. The host places it as it does a
 * copied sheet, so that it never replaces a different file. */
static const char *
write_beside(Writer *writer, JsonObject *root, const char *type, const char *name, GError **error)
{
    g_autoptr(MwSink) sink = mw_sink_new(-1);
    g_autofree char *ending =
        g_strconcat(".",
                    g_str_equal(type, "tileset") ? writer->syntax->tileset_extension
                                                 : writer->syntax->template_extension,
                    NULL);
    g_autofree char *path = mw_text_file_name_ending(name && *name ? name : type, ending);
    g_autoptr(MwImage) attachment = mw_image_new_for_path(path);

    writer->syntax->write(writer, root, type, sink);
    attachment->bytes = mw_sink_steal(sink);
    return mw_job_attach(writer->job, attachment, error);
}

static gboolean
move_tileset(Writer *writer, JsonNode *node, GError **error)
{
    g_autoptr(JsonObject) tileset = json_node_dup_object(node);

    if (mw_json_member(tileset, "source"))
        return TRUE;

    JsonObject *reference = json_object_new();

    json_node_take_object(node, reference);
    mw_json_copy_member(reference, tileset, "firstgid");
    json_object_remove_member(tileset, "firstgid");
    json_object_set_string_member(tileset, "version", TILED_VERSION);
    json_object_set_string_member(tileset, "tiledversion", TILED_RELEASE);

    const char *file =
        write_beside(writer, tileset, "tileset", mw_json_peek_string(tileset, "name"), error);

    if (file)
        json_object_set_string_member(reference, "source", file);
    return file != NULL;
}

static gboolean
all_share(const GPtrArray *instances, const char *name)
{
    JsonNode *first = mw_json_member(instances->pdata[0], name);
    g_autofree char *text = first ? mw_json_text(first) : NULL;

    for (guint i = 1; text && i < instances->len; i++) {
        g_autofree char *other = mw_json_text(mw_json_member(instances->pdata[i], name));

        if (!g_str_equal(text, other))
            return FALSE;
    }
    return text != NULL;
}

/* Returns a new object with each of an instance's properties under its name. */
static JsonObject *
take_properties(JsonObject *instance)
{
    JsonObject *by_name = json_object_new();
    JsonArray *list = mw_json_peek_array(instance, "properties");

    for (guint i = 0; i < mw_json_length(list); i++)
        json_object_set_member(by_name,
                               mw_json_peek_string(json_array_get_object_element(list, i), "name"),
                               json_array_dup_element(list, i));
    json_object_remove_member(instance, "properties");
    return by_name;
}

static void
put_properties(JsonObject *owner, JsonObject *by_name)
{
    g_autoptr(GList) properties = json_object_get_values(by_name);
    JsonArray *list = properties ? mw_json_add_array(owner, "properties") : NULL;

    for (GList *property = properties; property; property = property->next)
        json_array_add_element(list, json_node_copy(property->data));
}

/* Returns a new object with the members that all of `objects` share, and takes those out of them.
 */
static JsonObject *
take_shared(const GPtrArray *objects, const char *const *except)
{
    JsonObject *shared = mw_json_clone(objects->pdata[0]);
    g_autoptr(GList) names = json_object_get_members(shared);

    for (GList *name = names; name; name = name->next) {
        if (g_strv_contains(except, name->data) || !all_share(objects, name->data)) {
            json_object_remove_member(shared, name->data);
            continue;
        }
        for (guint i = 0; i < objects->len; i++)
            json_object_remove_member(objects->pdata[i], name->data);
    }
    return shared;
}

/* Returns the new object of a template, and leaves the instances with what sets them apart. */
static JsonObject *
take_template(const GPtrArray *instances)
{
    g_autoptr(GPtrArray) properties =
        g_ptr_array_new_with_free_func((GDestroyNotify)json_object_unref);
    /* The two sides of a size are overridden together. */
    gboolean one_size = all_share(instances, "width") && all_share(instances, "height");
    const char *const own[] = {"id",     "x", "y", "template", one_size ? NULL : "width",
                               "height", NULL};

    for (guint i = 0; i < instances->len; i++)
        g_ptr_array_add(properties, take_properties(instances->pdata[i]));

    JsonObject *object = take_shared(instances, own);
    g_autoptr(JsonObject) shared = take_shared(properties, (const char *const[]){NULL});

    put_properties(object, shared);
    for (guint i = 0; i < instances->len; i++)
        put_properties(instances->pdata[i], properties->pdata[i]);
    return object;
}

/* A template numbers its tile within its one tileset. */
static void
name_tileset(JsonObject *root, JsonObject *object, JsonArray *tilesets)
{
    guint32 gid = mw_json_peek_int(object, "gid", 0);

    for (guint i = mw_json_length(tilesets); gid && i-- > 0;) {
        JsonObject *tileset = json_array_get_object_element(tilesets, i);
        gint64 first = mw_json_peek_int(tileset, "firstgid", 1);

        if (first <= MW_CELL_INDEX(gid)) {
            JsonObject *reference = mw_json_add_object(root, "tileset");

            json_object_set_int_member(reference, "firstgid", 1);
            mw_json_copy_member(reference, tileset, "source");
            json_object_set_int_member(object, "gid", gid - first + 1);
            return;
        }
    }
}

static gboolean
write_template(Writer *writer, const char *source, const GPtrArray *instances, JsonArray *tilesets,
               GError **error)
{
    g_autofree char *name = mw_text_stem(source);
    g_autoptr(JsonObject) root = json_object_new();
    JsonObject *object = take_template(instances);

    name_tileset(root, object, tilesets);
    json_object_set_object_member(root, "object", object);

    const char *file = write_beside(writer, root, "template", name, error);

    for (guint i = 0; file && i < instances->len; i++)
        json_object_set_string_member(instances->pdata[i], "template", file);
    return file != NULL;
}

gboolean
tiled_write_files(Writer *writer, JsonArray *tilesets, GError **error)
{
    /* The instances of each template. It is sorted, so that files always get the same numbers. */
    g_autoptr(GTree) templates = g_tree_new_full((GCompareDataFunc)(GCallback)g_strcmp0, NULL,
                                                 g_free, (GDestroyNotify)g_ptr_array_unref);

    for (guint i = 0; i < mw_json_length(tilesets); i++)
        if (!move_tileset(writer, json_array_get_element(tilesets, i), error))
            return FALSE;
    for (guint i = 0; i < writer->instances->len; i++) {
        const char *source = mw_json_peek_string(writer->instances->pdata[i], "template");

        if (!g_tree_lookup(templates, source))
            g_tree_insert(templates, g_strdup(source), g_ptr_array_new());
        g_ptr_array_add(g_tree_lookup(templates, source), writer->instances->pdata[i]);
    }
    for (GTreeNode *node = g_tree_node_first(templates); node; node = g_tree_node_next(node))
        if (!write_template(writer, g_tree_node_key(node), g_tree_node_value(node), tilesets,
                            error))
            return FALSE;
    return TRUE;
}
