/* Objects, each with what its template adds to it. */
#include "tiled.h"

#include <string.h>

/* An object has one of these at most. */
static const char *const shapes[] = {"ellipse",  "point", "capsule", "polygon",
                                     "polyline", "text",  NULL};

/* Reads what objects and templates have in common. */
static gboolean
read_common(Reader *reader, JsonObject *entry, const GArray *ranges, MwCell *cell, GError **error)
{
    static const char *const carried[] = {"id", "rotation", "opacity", "visible", NULL};
    static const char *const of_text[] = {"pixelsize", "wrap",      "bold",    "italic",
                                          "underline", "strikeout", "kerning", NULL};
    JsonObject *text = mw_json_peek_object(entry, "text");
    JsonNode *tile = mw_json_member(entry, "gid");
    gint64 gid = 0;

    if (tile && (!mw_json_to_int(tile, &gid) || gid < G_MININT32 || gid > G_MAXUINT32))
        return mw_json_mismatch(error, "gid", tile, "a tile number");
    json_object_remove_member(entry, "gid");
    tiled_rename_class(entry);
    return tiled_find_cell(reader, ranges, (guint32)gid, cell, error) &&
           tiled_normalise_values(entry, carried, error) &&
           (!text || tiled_normalise_values(text, of_text, error)) &&
           tiled_normalise_properties(reader, entry, error);
}

void
tiled_template_free(Template *template)
{
    g_clear_pointer(&template->object, json_object_unref);
    g_free(template);
}

static gboolean
read_template(Reader *reader, JsonObject *root, gpointer into, GError **error)
{
    Template *template = into;
    MwFields fields = {.object = root, .error = error};
    g_autoptr(JsonObject) tileset = NULL;
    g_autoptr(JsonObject) object = NULL;
    g_autoptr(GArray) ranges = g_array_new(FALSE, FALSE, sizeof(GidRange));

    mw_fields_object(&fields, "tileset", &tileset);
    mw_fields_object(&fields, "object", &object);
    if (fields.failed || (tileset && !reader->read_tileset(reader, tileset, ranges, error)))
        return FALSE;
    if (!object)
        return mw_json_mismatch(error, "object", NULL, "the object that the template holds");
    if (mw_json_member(object, "template"))
        return mw_json_mismatch(error, "template", mw_json_member(object, "template"),
                                "none, as a template cannot be made from a template");
    if (!read_common(reader, object, ranges, &template->cell, error))
        return FALSE;
    json_object_remove_member(object, "id");
    json_object_remove_member(object, "x");
    json_object_remove_member(object, "y");
    template->object = g_steal_pointer(&object);
    return TRUE;
}

static const Template *
find_template(Reader *reader, const char *reference, GError **error)
{
    g_autofree char *identity = tiled_identify(reader, reference);
    Template *template = g_hash_table_lookup(reader->templates, identity);

    if (template && !template->object)
        return mw_fail_null(error, MW_ERROR_INVALID_INPUT, "template %s leads back to itself",
                            reference);
    if (template)
        return template;
    template = g_new0(Template, 1);
    g_hash_table_insert(reader->templates, g_steal_pointer(&identity), template);
    return tiled_read_file(reader, reference, "template", read_template, template, error) ? template
                                                                                          : NULL;
}

static gboolean
has_shape(JsonObject *entry)
{
    for (guint i = 0; shapes[i]; i++)
        if (mw_json_member(entry, shapes[i]) && mw_json_peek_bool(entry, shapes[i], TRUE))
            return TRUE;
    return FALSE;
}

/* Both lists are normalised. */
static void
inherit_properties(JsonObject *entry, JsonArray *inherited)
{
    g_autoptr(GHashTable) own = g_hash_table_new(g_str_hash, g_str_equal);
    JsonArray *list = mw_json_peek_array(entry, "properties");

    if (!list)
        list = mw_json_add_array(entry, "properties");
    for (guint i = 0; i < mw_json_length(list); i++)
        g_hash_table_add(
            own, (char *)mw_json_peek_string(json_array_get_object_element(list, i), "name"));
    for (guint i = 0; i < mw_json_length(inherited); i++) {
        JsonObject *property = json_array_get_object_element(inherited, i);

        if (!g_hash_table_contains(own, mw_json_peek_string(property, "name")))
            json_array_add_object_element(list, json_object_ref(property));
    }
}

/* To Tiled, an empty name or class and a size without area are not overrides. */
static gboolean
overrides(JsonObject *entry, const char *name, gboolean shaped, gboolean sized)
{
    if (g_strv_contains(shapes, name))
        return shaped;
    if (g_str_equal(name, "width") || g_str_equal(name, "height"))
        return sized;
    return mw_json_member(entry, name) && g_strcmp0(mw_json_peek_string(entry, name), "") != 0;
}

/* Returns a new copy that inheriting leaves alone. Its `gid` only says that it has one. */
static JsonObject *
copy_stated(JsonObject *entry, const char *template, gboolean has_tile)
{
    g_autofree char *text = mw_json_object_text(entry);
    JsonObject *copy = mw_json_parse_own(text, strlen(text), NULL);

    if (copy)
        json_object_set_string_member(copy, "template", template);
    if (copy && has_tile)
        json_object_set_int_member(copy, "gid", 1);
    return copy;
}

/* The object takes all that it does not state, and keeps only the name of its template. */
static gboolean
apply_template(Reader *reader, JsonObject *entry, MwObject *object, GError **error)
{
    MwFields fields = {.object = entry, .error = error};
    g_autofree char *reference = NULL;

    mw_fields_string(&fields, "template", &reference);
    if (!reference || !*reference)
        return !fields.failed;

    const Template *template = find_template(reader, reference, error);

    if (!template)
        return mw_fail_in(error, "template: ");

    g_autoptr(JsonObject) inherited = json_object_new();
    g_autoptr(GList) names = json_object_get_members(template->object);
    g_autofree char *file = tiled_rebase(reader, reference);
    gboolean shaped = has_shape(entry);
    gboolean sized =
        mw_json_peek_number(entry, "width", 0) > 0 && mw_json_peek_number(entry, "height", 0) > 0;

    object->stated = copy_stated(entry, reference, object->cell != 0);
    for (GList *name = names; name; name = name->next)
        if (g_str_equal(name->data, "properties"))
            inherit_properties(entry, mw_json_peek_array(template->object, "properties"));
        else if (!overrides(entry, name->data, shaped, sized))
            mw_json_copy_member(inherited, template->object, name->data);
    mw_json_merge(entry, inherited);
    json_object_set_string_member(entry, "template", g_strdelimit(file, "\\", '/'));
    if (!object->cell)
        object->cell = template->cell;
    return TRUE;
}

static gboolean
read_points(MwObject *object, JsonArray *points, GError **error)
{
    object->points = g_array_new(FALSE, FALSE, sizeof(double));
    for (guint i = 0; i < mw_json_length(points); i++) {
        /* The instances of a template share its points. */
        g_autoptr(JsonObject) copy = mw_json_clone(json_array_get_object_element(points, i));
        MwFields fields = {.object = copy, .error = error};
        double point[2] = {0};

        mw_fields_number(&fields, "x", &point[0]);
        mw_fields_number(&fields, "y", &point[1]);
        if (fields.failed)
            return FALSE;
        g_array_append_vals(object->points, point, 2);
    }
    return TRUE;
}

static gboolean
read_object(Reader *reader, JsonObject *entry, MwObject *object, GError **error)
{
    MwFields fields = {.object = entry, .error = error};
    g_autoptr(JsonArray) points = NULL;

    if (!read_common(reader, entry, reader->ranges, &object->cell, error) ||
        !apply_template(reader, entry, object, error))
        return FALSE;
    object->closed = mw_json_member(entry, "polygon") != NULL;
    mw_fields_objects(&fields, object->closed ? "polygon" : "polyline", &points);
    mw_fields_number(&fields, "x", &object->x);
    mw_fields_number(&fields, "y", &object->y);
    mw_fields_number(&fields, "width", &object->width);
    mw_fields_number(&fields, "height", &object->height);
    mw_carry(&object->carried, TILED_FAMILY, entry);
    return !fields.failed && (!points || read_points(object, points, error));
}

gboolean
tiled_read_objects(Reader *reader, JsonObject *entry, MwLayer *layer, GError **error)
{
    MwFields fields = {.object = entry, .error = error};
    g_autoptr(JsonArray) objects = NULL;

    mw_fields_objects(&fields, "objects", &objects);
    for (guint i = 0; i < mw_json_length(objects); i++)
        if (!read_object(reader, json_array_get_object_element(objects, i),
                         mw_layer_add_object(layer), error))
            return mw_fail_in(error, "objects[%u]: ", i);
    return !fields.failed;
}
