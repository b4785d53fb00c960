/* Image layers in a list. Each is one image, however many cells it covers. */
#include "pictures.h"

#include <mapwright/picture.h>

gboolean
mw_sprite_is_picture(const MwSprite *sprite)
{
    return sprite->name && sprite->art.tileset && g_str_has_prefix(sprite->name, MW_PICTURE_TILE) &&
           g_strcmp0(sprite->art.tileset->name, sprite->name) == 0;
}

gboolean
mw_scene_has_picture(const MwScene *scene)
{
    for (MwCell cell = 1; cell < scene->map->palette->len; cell++)
        if (scene->sprites[cell].name &&
            g_str_has_prefix(scene->sprites[cell].name, MW_PICTURE_TILE))
            return TRUE;
    return FALSE;
}

static void
add_picture(const MwScene *scene, const TileLayer *layer, const Area *area)
{
    MwPicture picture = mw_layer_picture(scene->map, layer->source);
    MwRect cells = mw_picture_cells(&picture, scene->extent);
    MwRect box = scene_pixels(scene, mw_picture_box(&picture));

    mw_display_list_add_image(area->list, MW_DRAW_TILES,
                              &(MwImageItem){mw_grid_get(layer->source->cells, cells.x, cells.y),
                                             mw_rectf(box), .opacity = layer->opacity});
    mw_margin_cover(scene, area, mw_rect_intersect(box, area->pixels));
}

/* Walls, towns and atlases are drawn from all layers at once, so no picture can come between two.
 */
static PictureHeight
height_of(const MwScene *scene, const TileLayer *layer)
{
    const TileLayer *below = scene_layer(scene, 0);

    while (below < layer && below->source->image)
        below++;
    if (below == layer)
        return PICTURE_UNDER_TILES;
    return scene->interior_reach || scene->style != STYLE_TILES ? PICTURE_OVER_TILES
                                                                : PICTURE_AMONG_TILES;
}

void
mw_pictures_add(const MwScene *scene, const Area *area, PictureHeight height)
{
    for (guint i = 0; i < scene->own_layers; i++)
        if (scene_layer(scene, i)->source->image &&
            height_of(scene, scene_layer(scene, i)) == height)
            add_picture(scene, scene_layer(scene, i), area);
}

void
mw_picture_layer_add(const MwScene *scene, const TileLayer *layer, const Area *area)
{
    if (height_of(scene, layer) == PICTURE_AMONG_TILES)
        add_picture(scene, layer, area);
}
