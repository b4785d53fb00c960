/* Draws the tiles of one layer in an area. */
#include "ink/ink.h"
#include "pictures.h"

/* Returns the cells that a cell's sprite covers. One whose sides are swapped keeps its bottom left
 * corner. */
static MwRectF
place_sprite(const MwSprite *sprite, MwCell cell, int x, int y)
{
    MwRectF box = sprite->box;
    double bottom = y + box.y + box.height;

    if (cell & MW_CELL_FLIP_DIAGONAL)
        box = (MwRectF){box.x, 0, box.height / sprite->aspect, box.width * sprite->aspect};
    return (MwRectF){x + box.x, bottom - box.height, box.width, box.height};
}

static MwImageItem
image_of(const MwScene *scene, const TileLayer *layer, MwCell cell, MwRectF cells)
{
    /* A glyph on paper is there to be read, so it is never flipped. */
    if (scene->sprites[MW_CELL_INDEX(cell)].paper.a)
        cell = MW_CELL_INDEX(cell);
    return (MwImageItem){cell, mw_rectf(scene_pixels(scene, cells)), .opacity = layer->opacity};
}

/* In the map's render order: as a rule reading order, so that a tall tile stands before those above
 * it. Returns whether any cell has a ground. */
static gboolean
add_cells(const MwScene *scene, const TileLayer *layer, const Area *area, const Placer *placer)
{
    MwRect cells = mw_rect_intersect(scene->extent,
                                     mw_rect_grow(area->cells, scene->reach + (placer != NULL)));
    g_autofree MwCell *row = g_new(MwCell, cells.width);
    g_autofree MwCell *covered = g_new(MwCell, cells.width);
    const char *order = scene->map->render_order;
    gboolean leftwards = order && g_str_has_prefix(order, "left");
    gboolean upwards = order && g_str_has_suffix(order, "up");
    gboolean has_ground = FALSE;

    if (!mw_grid_count(layer->source->cells))
        return FALSE;
    for (int down = 0; down < cells.height; down++) {
        int y = cells.y + (upwards ? cells.height - 1 - down : down);

        mw_grid_read_row(layer->source->cells, cells.x, y, cells.width, row);
        mw_grid_read_row(layer->covered, cells.x, y, cells.width, covered);
        for (int across = 0; across < cells.width; across++) {
            int i = leftwards ? cells.width - 1 - across : across;

            if (!row[i] || covered[i])
                continue;

            MwPoint at = {cells.x + i, y};
            MwCell cell = layer->stand_in ? layer->stand_in : row[i];
            const MwSprite *sprite = &scene->sprites[MW_CELL_INDEX(cell)];
            MwRectF box = place_sprite(sprite, cell, at.x, at.y);
            MwPointF shift = {0};

            if (placer && !placer->place(placer->user, placer->layer, at, cell, &shift))
                continue;

            MwImageItem image =
                image_of(scene, layer, cell,
                         (MwRectF){box.x + shift.x, box.y + shift.y, box.width, box.height});

            if (!scene->options.ink || !mw_ink_large_prop_add(scene, layer, area, at, &image))
                mw_tile_add(scene, area, &image);
            has_ground = has_ground || sprite->ground;
        }
    }
    return has_ground;
}

void
mw_layer_cells_add(const MwScene *scene, const TileLayer *layer, const Area *area,
                   const Placer *placer)
{
    if (layer->source->image)
        mw_picture_layer_add(scene, layer, area);
    else if (add_cells(scene, layer, area, placer) && scene->options.blend && !scene->options.ink &&
             scene->options.scale >= SMALLEST_BORDERED && layer->opacity == 1)
        mw_borders_add(scene, layer, area);
}

void
mw_large_tiles_add(const MwScene *scene, const TileLayer *layer, const Area *area)
{
    for (guint i = 0; i < layer->large_tiles->len; i++) {
        const LargeTile *tile = &g_array_index(layer->large_tiles, LargeTile, i);
        MwImageItem image = image_of(scene, layer, tile->cell, tile->cells);

        mw_tile_add(scene, area, &image);
    }
}
