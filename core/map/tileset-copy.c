#include <mapwright/json.h>
#include <mapwright/map.h>

static JsonObject *
copy_carried(JsonObject *carried)
{
    return carried ? mw_json_clone(carried) : NULL;
}

static MwImage *
share(MwImage *image)
{
    return image ? mw_image_ref(image) : NULL;
}

static MwLayer *
copy_shapes(const MwLayer *shapes)
{
    MwLayer *copy = mw_layer_new(shapes->kind, shapes->name);

    copy->id = shapes->id;
    copy->visible = shapes->visible;
    copy->opacity = shapes->opacity;
    copy->carried = copy_carried(shapes->carried);
    mw_properties_copy(copy->properties, shapes->properties);
    for (guint i = 0; i < shapes->objects->len; i++) {
        MwObject *object = mw_layer_add_object(copy);

        *object = *(const MwObject *)shapes->objects->pdata[i];
        /* A cell means something in one map only. */
        object->cell = 0;
        object->stated = NULL;
        object->points = object->points ? g_array_copy(object->points) : NULL;
        object->carried = copy_carried(object->carried);
    }
    return copy;
}

static gboolean
copy_info(gpointer key G_GNUC_UNUSED, gpointer value, gpointer tileset)
{
    const MwTileInfo *info = value;
    MwTileInfo *copy = mw_tileset_info(tileset, info->id);

    mw_properties_copy(copy->properties, info->properties);
    g_array_append_vals(copy->frames, info->frames->data, info->frames->len);
    copy->shapes = info->shapes ? copy_shapes(info->shapes) : NULL;
    copy->image = share(info->image);
    copy->part = info->part;
    copy->carried = copy_carried(info->carried);
    return FALSE;
}

static void
copy_terrain(const MwTerrain *terrain, MwTileset *tileset)
{
    MwTerrain *copy = mw_tileset_add_terrain(tileset, terrain->name);

    copy->icon = terrain->icon;
    g_array_append_vals(copy->color_icons, terrain->color_icons->data, terrain->color_icons->len);
    g_array_append_vals(copy->tiles, terrain->tiles->data, terrain->tiles->len);
    copy->carried = copy_carried(terrain->carried);
}

MwTileset *
mw_tileset_copy(const MwTileset *tileset)
{
    MwTileset *copy = mw_tileset_new(tileset->name, 0, 0);
    MwTileset blank = *copy;

    *copy = *tileset;
    copy->name = blank.name;
    copy->properties = blank.properties;
    copy->tiles = blank.tiles;
    copy->terrains = blank.terrains;
    copy->source = g_strdup(tileset->source);
    copy->image = share(tileset->image);
    copy->carried = copy_carried(tileset->carried);
    mw_properties_copy(copy->properties, tileset->properties);
    g_tree_foreach(tileset->tiles, copy_info, copy);
    for (guint i = 0; i < tileset->terrains->len; i++)
        copy_terrain(tileset->terrains->pdata[i], copy);
    return copy;
}
