#include "pictures.h"

static const MwNodeLayer *
group_of(const MwNode *node, const MwNodeLayer *layer)
{
    const char *id = mw_json_peek_string(layer->record, "group");

    for (guint i = 0; id && i < node->layers->len; i++)
        if (g_str_equal(mw_node_layer(node, i)->id, id))
            return mw_node_layer(node, i);
    return NULL;
}

JsonObject *
mw_node_art_source(const MwNode *node)
{
    JsonObject *source = json_object_new();
    JsonArray *pictures = mw_json_add_array(source, "pictures");

    mw_json_copy_member(source, node->record, "details");
    for (guint i = 0; i < node->layers->len; i++) {
        const MwNodeLayer *layer = mw_node_layer(node, i);
        double opacity = 1;

        if (!layer->shown || !layer->holds_picture)
            continue;

        JsonObject *picture = mw_json_push_object(pictures);
        JsonArray *ids = mw_json_add_array(picture, "layers");

        mw_json_copy_member(picture, layer->record, "picture");
        for (; layer; layer = group_of(node, layer)) {
            json_array_add_string_element(ids, layer->id);
            opacity *= CLAMP(mw_json_peek_number(layer->record, "opacity", 1), 0, 1);
        }
        json_object_set_double_member(picture, "opacity", opacity);
    }
    return source;
}

static void
node_picture_clear(gpointer picture)
{
    g_free(((MwNodePicture *)picture)->asset);
}

/* `ids` are those of its layer and of the groups around that. */
static MwNodePicture
read_picture(MwDetails *details, JsonObject *layers, JsonArray *ids)
{
    g_autoptr(GPtrArray) chain = g_ptr_array_new_with_free_func((GDestroyNotify)mw_layer_free);
    const char *asset = NULL;
    MwLayer *layer = NULL;

    for (guint i = mw_json_length(ids); i-- > 0;) {
        JsonObject *stored = mw_json_peek_object(layers, json_array_get_string_element(ids, i));
        g_autoptr(JsonObject) rest = mw_json_clone(stored);
        MwLayer *group = layer;

        g_ptr_array_add(chain, layer = mw_layer_new(MW_LAYER_IMAGE, ""));
        layer->parent = group;
        asset = mw_json_peek_string(mw_json_peek_object(stored, "image"), "asset");
        json_object_remove_member(rest, "image");
        mw_details_read(details, MW_DETAILS_LAYER, layer, rest);
    }
    return (MwNodePicture){layer ? mw_layer_picture(details->map, layer) : (MwPicture){0},
                           g_strdup(asset)};
}

GArray *
mw_details_read_art(MwDetails *details, JsonObject *source)
{
    JsonArray *listed = mw_json_peek_array(source, "pictures");
    g_autoptr(JsonObject) rest =
        mw_details_parse_asset(details, mw_json_peek_string(source, "details"));
    GArray *pictures = g_array_new(FALSE, FALSE, sizeof(MwNodePicture));
    MwMap *map = details->map;

    g_array_set_clear_func(pictures, node_picture_clear);
    map->tile_width = (int)mw_json_peek_int(rest, "tileWidth", map->tile_width);
    map->tile_height = (int)mw_json_peek_int(rest, "tileHeight", map->tile_height);
    for (guint i = 0; i < mw_json_length(listed); i++) {
        JsonObject *entry = json_array_get_object_element(listed, i);
        MwNodePicture found = read_picture(details, mw_json_peek_object(rest, "layers"),
                                           mw_json_peek_array(entry, "layers"));
        MwPicture stated;

        if (mw_picture_read(&stated, mw_json_peek_object(entry, "picture"))) {
            stated.has_key = found.picture.has_key;
            stated.key = found.picture.key;
            found.picture = stated;
        }
        found.picture.opacity = mw_json_peek_number(entry, "opacity", 1);
        g_array_append_val(pictures, found);
    }
    return pictures;
}

/* Objects without a tile are shapes, which mark things for a game and are no part of the scenery.
 */
static gboolean
has_tiled_effects(const MwMap *map, const MwLayer *layer)
{
    MwLayer rest = *layer;

    /* A scene moves the layers of a projected map. */
    if (mw_map_projection(map).kind != MW_PROJECTION_SQUARE)
        rest.offset_x = rest.offset_y = 0;
    for (guint i = 0; i < layer->objects->len; i++)
        if (((const MwObject *)layer->objects->pdata[i])->cell)
            return mw_layer_is_shown(layer);
    return layer->kind != MW_LAYER_IMAGE && layer->kind != MW_LAYER_OBJECTS &&
           mw_layer_has_effects(&rest);
}

gboolean
mw_map_needs_tiled_picture(const MwMap *map)
{
    for (guint i = 0; i < map->layers->len; i++)
        if (has_tiled_effects(map, map->layers->pdata[i]))
            return mw_map_has_own_art(map);
    return FALSE;
}
