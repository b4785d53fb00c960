/* The objects of a Tiled map that players get. */
#include "player-copy.h"

#include <math.h>

static double
or_else(double value, double fallback)
{
    return isnan(value) ? fallback : value;
}

/* Returns the cell of the node that a tile object stands on. */
static MwPoint
locate_object(const MwPlayerCopy *copy, const MwLayer *layer, const MwObject *object)
{
    const MwMap *map = copy->source;
    MwProjection projection = mw_map_projection(map);
    double x = or_else(object->x, 0);
    double y = or_else(object->y, 0);
    MwPoint at = {mw_cell_along(x - 1, map->tile_height), mw_cell_along(y - 1, map->tile_height)};

    for (; layer; layer = layer->parent) {
        x += layer->offset_x;
        y += layer->offset_y;
    }
    if (projection.kind != MW_PROJECTION_ISOMETRIC)
        at = mw_projection_cell_at(&projection,
                                   (MwVertex){x + or_else(object->width, map->tile_width) / 2,
                                              y - map->tile_height / 2.0});
    return mw_rect_clamp(copy->node->bounds, at);
}

/* In Tiled, the class of a tile object or the name of its layer can make it a feature too. */
static MwFeatureKind
kind_of_object(const MwLayer *layer, const MwObject *object)
{
    const char *class = mw_json_peek_string(mw_json_peek_object(object->carried, "tiled"), "type");
    const char *word = class && *class ? class : layer->name;
    g_autofree char *lower = g_strstrip(g_ascii_strdown(word ? word : "", -1));

    for (MwFeatureKind kind = MW_FEATURE_KEY; kind <= MW_FEATURE_CREATURE; kind++) {
        g_autofree char *plural = g_strconcat(mw_feature_kind_name(kind), "s", NULL);

        if (g_str_equal(lower, mw_feature_kind_name(kind)) || g_str_equal(lower, plural))
            return kind;
    }
    return MW_FEATURE_OTHER;
}

/* An object without a tile is a trigger, a region or a remark, and is for the GM. */
static gboolean
is_object_seen(const MwPlayerCopy *copy, const MwLayer *layer, const MwObject *object)
{
    const MwNode *node = copy->node;

    MwPoint at = locate_object(copy, layer, object);
    MwFeatureKind kind = mw_tile_traits(mw_map_tile(copy->source, object->cell)).hidden_until_found
                             ? MW_FEATURE_TRAP
                             : kind_of_object(layer, object);

    if (!object->cell ||
        !mw_json_peek_bool(mw_json_peek_object(object->carried, "tiled"), "visible", TRUE) ||
        (kind && !mw_node_feature_at(copy->seen, at, kind)) ||
        mw_player_copy_has_secret_door(copy, at))
        return FALSE;
    /* Where the cells of another orientation lie is not known. */
    if (copy->source->orientation && node->projection.kind == MW_PROJECTION_SQUARE)
        return mw_node_is_all_revealed(node) && !(copy->removed && mw_grid_count(copy->removed));
    return mw_plane_get(node->revealed, at) &&
           !(copy->removed && mw_grid_get(copy->removed, at.x, at.y));
}

static MwCell
copy_object_tile(const MwPlayerCopy *copy, MwCell cell)
{
    const MwTile *tile = mw_map_tile(copy->source, cell);
    guint sheet;

    if (!g_ptr_array_find(copy->source->tilesets, tile->tileset, &sheet))
        return mw_map_named_cell(copy->map, tile->name ? tile->name : "unknown");
    return mw_map_art_cell(copy->map, copy->map->tilesets->pdata[sheet], tile->art);
}

void
mw_player_copy_objects(const MwPlayerCopy *copy, const MwLayer *source, MwLayer *layer,
                       int *last_id)
{
    for (guint i = 0; i < source->objects->len; i++) {
        const MwObject *object = source->objects->pdata[i];

        if (!is_object_seen(copy, source, object))
            continue;

        MwObject *kept = mw_layer_add_object(layer);
        g_autoptr(JsonObject) rest = json_object_new();

        kept->cell = copy_object_tile(copy, object->cell) | (object->cell & MW_CELL_FLAGS);
        kept->x = object->x;
        kept->y = object->y;
        kept->width = object->width;
        kept->height = object->height;
        json_object_set_int_member(rest, "id", ++*last_id);
        json_object_set_boolean_member(rest, "visible", TRUE);
        mw_json_copy_member(rest, mw_json_peek_object(object->carried, "tiled"), "rotation");
        mw_json_copy_member(rest, mw_json_peek_object(object->carried, "tiled"), "opacity");
        mw_carry(&kept->carried, "tiled", rest);
    }
}
