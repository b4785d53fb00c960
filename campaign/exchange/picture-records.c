/* The `picture` in an image layer's record, on a map's way into a campaign and out. */
#include "pictures.h"

#include <mapwright/codec.h>

#include <math.h>

/* Returns whether it is a file that can be drawn. A damaged one is a fault, and any other is kept
 * for Tiled. One that has a size has been verified by its loader. */
static gboolean
examine(MwDetails *details, const MwLayer *layer, MwPicture *picture)
{
    GBytes *bytes = layer->image ? layer->image->bytes : NULL;
    MwImageInfo info;

    if (!bytes || !mw_image_format(bytes))
        return FALSE;
    if (!(picture->width ? mw_image_probe : mw_image_verify)(bytes, &info, &details->error))
        return mw_fail_in(&details->error, "layer \"%s\": ", layer->name);
    picture->width = info.width;
    picture->height = info.height;
    return TRUE;
}

void
mw_details_describe_pictures(MwDetails *details, const char *id, JsonObject *layers)
{
    for (guint i = 0; i < details->map->layers->len && !details->error; i++) {
        const MwLayer *layer = details->map->layers->pdata[i];
        MwPicture picture = mw_layer_picture(details->map, layer);

        if (!examine(details, layer, &picture) || picture.repeats_across || picture.repeats_down)
            continue;

        g_autofree char *name = g_strdup_printf("%u", i + 1);
        JsonObject *about = mw_picture_write(&picture);

        mw_json_copy_member(about, mw_json_peek_object(mw_json_peek_object(layers, name), "image"),
                            "asset");
        json_object_set_object_member(
            mw_campaign_get(details->bundle->campaign, MW_KEY(LAYERS, id, name)), "picture", about);
    }
}

/* Returns whether anything but pictures is measured in the map's pixels. */
static gboolean
has_other_pixels(const MwMap *map, const MwNode *node)
{
    for (guint i = 0; i < map->layers->len; i++)
        if (!mw_json_member(mw_node_layer(node, i)->record, "picture") &&
            mw_layer_has_effects(map->layers->pdata[i]))
            return TRUE;
    return map->tilesets->len > 0;
}

void
mw_map_align_pictures(MwMap *map, const MwNode *node)
{
    gboolean keeps_cell_size = has_other_pixels(map, node);

    for (guint i = 0; i < map->layers->len && mw_json_member(node->record, "aligned"); i++) {
        MwPicture picture;

        if (!mw_picture_read(&picture,
                             mw_json_peek_object(mw_node_layer(node, i)->record, "picture")))
            continue;
        if (!keeps_cell_size)
            map->tile_width = map->tile_height =
                (int)lround(CLAMP(picture.cell.x, 1, MW_MAX_TILE_SIDE));
        keeps_cell_size = TRUE;
        mw_layer_place_picture(map, map->layers->pdata[i], &picture);
    }
}
