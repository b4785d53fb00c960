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

/* Covers what a picture has beyond the map's cells. */
static void
cover_overhang(const MwScene *scene, const Area *area, MwRect box)
{
    MwRect map = scene_pixels(scene, mw_rectf(scene->extent));
    MwRect all = mw_rect_union(map, box);
    const MwRect sides[] = {
        {all.x, all.y, all.width, map.y - all.y},
        {all.x, all.y, map.x - all.x, all.height},
        {all.x, map.y + map.height, all.width, all.y + all.height - map.y - map.height},
        {map.x + map.width, all.y, all.x + all.width - map.x - map.width, all.height},
    };
    g_autoptr(GArray) path = mw_path_new();

    for (guint i = 0; i < G_N_ELEMENTS(sides); i++)
        if (sides[i].width && sides[i].height)
            mw_path_box(path, mw_rectf(mw_rect_intersect(sides[i], area->pixels)), 0);
    mw_display_list_add_path(
        area->list, MW_DRAW_TILES,
        &(MwPathItem){path, scene->options.ink ? MW_INK_BACKDROP : MW_BACKDROP});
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
    cover_overhang(scene, area, box);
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
