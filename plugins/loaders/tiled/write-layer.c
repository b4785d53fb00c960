#include "art-view.h"

#include <math.h>

static void
set_number(JsonObject *object, const char *name, double value)
{
    if (!isnan(value))
        json_object_set_double_member(object, name, value);
}

static void
describe_object(Writer *writer, const MwObject *object, JsonObject *entry)
{
    if (object->stated && mw_job_updates_input(writer->job)) {
        mw_json_merge(entry, object->stated);
        if (mw_json_member(entry, "gid"))
            json_object_set_int_member(entry, "gid", tiled_gid(writer, object->cell));
        return;
    }
    mw_json_merge(entry, mw_json_peek_object(object->carried, TILED_FAMILY));
    if (mw_json_peek_string(entry, "template") && writer->instances) {
        g_ptr_array_add(writer->instances, entry);
    } else if (mw_json_member(entry, "template")) {
        json_object_remove_member(entry, "template");
        mw_job_warn(
            writer->job,
            "objects were detached from their templates, and hold all that those gave them");
    }
    if (object->cell)
        json_object_set_int_member(entry, "gid", tiled_gid(writer, object->cell));
    set_number(entry, "x", object->x);
    set_number(entry, "y", object->y);
    set_number(entry, "width", object->width);
    set_number(entry, "height", object->height);
    if (!object->points)
        return;

    JsonArray *points = mw_json_add_array(entry, object->closed ? "polygon" : "polyline");

    for (guint i = 0; i + 1 < object->points->len; i += 2) {
        JsonObject *point = mw_json_push_object(points);

        set_number(point, "x", g_array_index(object->points, double, i));
        set_number(point, "y", g_array_index(object->points, double, i + 1));
    }
}

static void
describe_looks(const MwLayer *layer, JsonObject *entry)
{
    MwColor tint = layer->tint;

    json_object_set_boolean_member(entry, "visible", layer->visible);
    set_number(entry, "opacity", layer->opacity);
    if (layer->locked)
        json_object_set_boolean_member(entry, "locked", TRUE);
    if (layer->offset_x != 0 || layer->offset_y != 0) {
        set_number(entry, "offsetx", layer->offset_x);
        set_number(entry, "offsety", layer->offset_y);
    }
    if ((tint.r & tint.g & tint.b & tint.a) != 255) {
        g_autofree char *text =
            tint.a == 255 ? g_strdup_printf("#%02x%02x%02x", tint.r, tint.g, tint.b)
                          : g_strdup_printf("#%02x%02x%02x%02x", tint.a, tint.r, tint.g, tint.b);

        json_object_set_string_member(entry, "tintcolor", text);
    }
}

JsonObject *
tiled_describe_layer(Writer *writer, const MwLayer *layer, GError **error)
{
    g_autoptr(JsonObject) entry = json_object_new();
    g_autoptr(GPtrArray) properties = mw_properties_new();

    json_object_set_string_member(entry, "name", layer->name);
    json_object_set_string_member(entry, "type", tiled_layer_types[layer->kind]);
    if (layer->id)
        json_object_set_int_member(entry, "id", layer->id);
    json_object_set_int_member(entry, "x", 0);
    json_object_set_int_member(entry, "y", 0);
    describe_looks(layer, entry);
    mw_json_merge(entry, mw_json_peek_object(layer->carried, TILED_FAMILY));
    /* Strict readers demand it, though this is its default. */
    if (layer->kind == MW_LAYER_OBJECTS && !mw_json_member(entry, "draworder"))
        json_object_set_string_member(entry, "draworder", "topdown");
    mw_properties_copy(properties, layer->properties);
    if (layer->meaning && layer->meaning != mw_meaning_of_layer(layer->name) &&
        !mw_properties_get(properties, "meaning"))
        mw_properties_add(properties, "meaning", NULL,
                          mw_json_string(mw_meaning_name(layer->meaning)));
    if (layer->kind == MW_LAYER_IMAGE)
        json_object_set_string_member(entry, "image", "");
    if (layer->image && !tiled_write_layer_image(writer, layer, entry, properties, error))
        return NULL;
    tiled_write_properties(entry, properties);

    JsonArray *objects =
        layer->kind == MW_LAYER_OBJECTS ? mw_json_add_array(entry, "objects") : NULL;

    for (guint i = 0; objects && i < layer->objects->len; i++)
        describe_object(writer, layer->objects->pdata[i], mw_json_push_object(objects));
    return g_steal_pointer(&entry);
}

/* Layers keep the ids that they have. Returns the first of those that none has. */
static int
first_free_layer_id(const GPtrArray *layers)
{
    int next = 1;

    for (guint i = 0; i < layers->len; i++)
        next = MAX(next, ((const MwLayer *)layers->pdata[i])->id + 1);
    return next;
}

static gint64
first_free_object_id(const GPtrArray *layers)
{
    gint64 last = 0;

    for (guint i = 0; i < layers->len; i++) {
        const GPtrArray *objects = ((const MwLayer *)layers->pdata[i])->objects;

        for (guint j = 0; j < objects->len; j++) {
            JsonObject *carried = ((const MwObject *)objects->pdata[j])->carried;
            gint64 id = mw_json_peek_int(mw_json_peek_object(carried, TILED_FAMILY), "id", 0);

            last = MAX(last, MIN(id, G_MAXINT));
        }
    }
    return last + 1;
}

gboolean
tiled_write_layers(Writer *writer, JsonObject *header, GError **error)
{
    const GPtrArray *layers = writer->map->layers;
    g_autoptr(GHashTable) taken = g_hash_table_new(NULL, NULL);
    /* The JsonArray of each group's layers. */
    g_autoptr(GHashTable) lists = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) made = g_ptr_array_new();
    JsonArray *top = mw_json_add_array(header, "layers");
    int next_id = first_free_layer_id(layers);
    gint64 next_object_id = first_free_object_id(layers);

    for (guint i = 0; i < layers->len; i++) {
        const MwLayer *layer = layers->pdata[i];
        JsonArray *list = g_hash_table_lookup(lists, layer->parent);
        JsonObject *entry = tiled_describe_layer(writer, layer, error);

        if (!entry)
            return FALSE;
        json_array_add_object_element(list ? list : top, entry);
        if (layer->id == TILED_MADE_LAYER)
            g_ptr_array_add(made, entry);
        else if (!layer->id || !g_hash_table_add(taken, GINT_TO_POINTER(layer->id)))
            json_object_set_int_member(entry, "id", next_id++);
        if (layer->kind == MW_LAYER_GROUP)
            g_hash_table_insert(lists, layers->pdata[i], mw_json_add_array(entry, "layers"));
        if (layer->kind == MW_LAYER_TILES) {
            json_object_set_int_member(entry, "width", writer->width);
            json_object_set_int_member(entry, "height", writer->height);
            g_hash_table_insert(writer->tile_layers, entry, GUINT_TO_POINTER(i + 1));
        }
    }
    /* Last, so that they get the same ids when the map is read and written again. */
    for (guint i = 0; i < made->len; i++)
        json_object_set_int_member(made->pdata[i], "id", next_id++);
    json_object_set_int_member(header, "nextlayerid", next_id);
    if (mw_json_peek_int(header, "nextobjectid", 0) < next_object_id)
        json_object_set_int_member(header, "nextobjectid", next_object_id);
    return TRUE;
}
