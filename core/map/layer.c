#include <mapwright/json.h>
#include <mapwright/map.h>

#include <math.h>

static void
object_free(gpointer data)
{
    MwObject *object = data;

    g_clear_pointer(&object->points, g_array_unref);
    g_clear_pointer(&object->carried, json_object_unref);
    g_clear_pointer(&object->stated, json_object_unref);
    g_free(object);
}

MwLayer *
mw_layer_new(MwLayerKind kind, const char *name)
{
    MwLayer *layer = g_new0(MwLayer, 1);

    layer->kind = kind;
    layer->name = g_strdup(name);
    layer->visible = TRUE;
    layer->opacity = 1;
    layer->image_scale_x = layer->image_scale_y = 1;
    layer->tint = (MwColor){255, 255, 255, 255};
    layer->cells = mw_grid_new();
    layer->objects = g_ptr_array_new_with_free_func(object_free);
    layer->properties = mw_properties_new();
    return layer;
}

void
mw_layer_free(MwLayer *layer)
{
    g_free(layer->name);
    g_free(layer->key);
    mw_grid_free(layer->cells);
    g_ptr_array_unref(layer->objects);
    g_clear_pointer(&layer->image, mw_image_unref);
    g_ptr_array_unref(layer->properties);
    g_clear_pointer(&layer->carried, json_object_unref);
    g_free(layer);
}

MwObject *
mw_layer_add_object(MwLayer *layer)
{
    MwObject *object = g_new0(MwObject, 1);

    object->x = object->y = object->width = object->height = NAN;
    g_ptr_array_add(layer->objects, object);
    return object;
}

gboolean
mw_layer_is_shown(const MwLayer *layer)
{
    while (layer && layer->visible)
        layer = layer->parent;
    return layer == NULL;
}

gboolean
mw_layer_counts_for_rules(const MwLayer *layer)
{
    return layer->meaning == MW_MEANING_WALL || layer->meaning == MW_MEANING_OBSTACLE ||
           layer->meaning == MW_MEANING_DOOR || mw_layer_is_shown(layer);
}

gboolean
mw_layer_has_effects(const MwLayer *layer)
{
    const char *mode = mw_json_peek_string(mw_json_peek_object(layer->carried, "tiled"), "mode");
    MwColor tint = layer->tint;

    return mw_layer_is_shown(layer) &&
           (layer->objects->len || layer->image || layer->offset_x != 0 || layer->offset_y != 0 ||
            (tint.r & tint.g & tint.b & tint.a) != 255 || (mode && !g_str_equal(mode, "normal")));
}

gboolean
mw_map_has_effects(const MwMap *map)
{
    for (guint i = 0; i < map->layers->len; i++)
        if (mw_layer_has_effects(map->layers->pdata[i]))
            return TRUE;
    return FALSE;
}
