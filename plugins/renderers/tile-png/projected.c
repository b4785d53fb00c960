/* Tile layers of isometric, staggered and hexagonal maps, to the pixel as Tiled places them. */
#include "scene.h"

MwPointF
scene_plane_origin(const Scene *scene)
{
    const MwMap *map = scene->map;

    if (scene->projection.kind != MW_PROJECTION_ISOMETRIC)
        return (MwPointF){0};
    return (MwPointF){floor((double)map->height * map->tile_width / 2), 0};
}

cairo_matrix_t
scene_slant(const Scene *scene)
{
    double across = scene->map->tile_width / 2.0 / scene->map->tile_height;

    if (scene->projection.kind != MW_PROJECTION_ISOMETRIC)
        return (cairo_matrix_t){.xx = 1, .yy = 1};
    return (cairo_matrix_t){across, 0.5, -across, 0.5, 0, 0};
}

Box
scene_cells_box(const Scene *scene, MwRect cells)
{
    MwRectF box = mw_projection_bounds(&scene->projection, cells);

    gboolean columns = scene->projection.stagger_columns;
    /* Tiled rounds the depth of a hex's pointed end down. */
    int lost = scene->projection.hex_side & 1;

    if (scene->projection.kind != MW_PROJECTION_ISOMETRIC)
        return (Box){box.x, box.y, box.width - (columns ? lost : 0),
                     box.height - (columns ? 0 : lost)};
    return (Box){trunc(box.x) + scene_plane_origin(scene).x, trunc(box.y), floor(box.width),
                 floor(box.height)};
}

/* Returns how far left of and above its cells Tiled looks for a layer's tiles. */
static MwPoint
find_draw_margins(const Scene *scene, const MwLayer *layer)
{
    g_auto(MwGridIter) it = mw_grid_iter(layer->cells);
    MwPoint offset = {0};
    int side = 0;

    while (mw_grid_next(&it)) {
        const MwTileset *tileset = mw_map_tile(scene->map, it.cell)->tileset;

        if (!tileset)
            continue;
        side = MAX(side, MAX(tileset->tile_width, tileset->tile_height));
        offset = (MwPoint){MAX(offset.x, tileset->offset.x), MAX(offset.y, tileset->offset.y)};
    }
    return (MwPoint){side + offset.x - scene->map->tile_width, offset.y};
}

/* Tiled steps from the cell in the corner of what it draws by half tiles that are rounded down. So
 * where a side is odd, rows lie up to a pixel off, by which cell that is. */
void
plane_find_nudges(const Scene *scene, Plane *plane)
{
    const MwProjection *projection = &scene->projection;
    int width = projection->tile_width, height = projection->tile_height;

    if (projection->kind != MW_PROJECTION_ISOMETRIC || !((width | height) & 1) ||
        !plane->bounds.width)
        return;

    double origin = scene_plane_origin(scene).x;
    Box all = scene_cells_box(scene, whole_chunks(plane->bounds));
    MwPoint margins = find_draw_margins(scene, plane->layer);
    MwVertex corner = {all.x - margins.x, all.y - margins.y};
    MwPoint first = mw_projection_cell_at(projection, (MwVertex){corner.x - origin, corner.y});
    MwVertex exact = mw_projection_origin(projection, first);
    int half = width / 2;
    double left = exact.x + origin + width / 2.0 - half;
    gboolean is_upper = exact.y + height - corner.y > height >> 1;
    gboolean is_left = corner.x - left < half;

    if (is_upper) {
        first = mw_point_step(first, is_left ? MW_WEST : MW_NORTH, 1);
        left += is_left ? -half : half;
    }
    for (int row = 0; row < 2; row++) {
        plane->nudges[(first.x + first.y) & 1] =
            (MwPointF){trunc(left) - mw_projection_origin(projection, first).x - origin,
                       is_upper ? height % 2 / 2.0 : 0};
        first = mw_point_step(first, is_upper == is_left ? MW_EAST : MW_SOUTH, 1);
        left += is_upper == is_left ? half : -half;
    }
}

static void
draw_cell(const Pen *pen, MwCell cell, MwPointF foot)
{
    const Sprite *sprite = &pen->scene->sprites[MW_CELL_INDEX(cell)];
    int turn = mw_projection_take_turn(&pen->scene->projection, &cell);
    MwPoint size = sprite->cell_size;
    MwBlit blit = sprite->blit;

    if (!blit.source)
        return;
    if (sprite->built_in) {
        MwRectF box = sprite->fitted;

        paint(pen, blit, (Box){foot.x + box.x, foot.y + box.y, box.width, box.height});
        return;
    }

    Box box = sprite_place(sprite, cell, (Box){foot.x, foot.y - size.y, size.x, size.y});

    blit.flips = cell & MW_CELL_FLAGS;
    if (turn == 180)
        blit.flips ^= MW_CELL_FLIP_X | MW_CELL_FLIP_Y;
    /* The tiles of such maps are often half empty. */
    if (!turn && !blit.flips && pen->scene->zoom == 1 && box.width == blit.from.width &&
        box.height == blit.from.height) {
        MwRect inked = sprite->inked;

        blit.from =
            (MwRect){blit.from.x + inked.x, blit.from.y + inked.y, inked.width, inked.height};
        box = (Box){box.x + inked.x, box.y + inked.y, inked.width, inked.height};
    }
    if (turn % 180 == 0) {
        paint(pen, blit, box);
        return;
    }

    cairo_matrix_t matrix = plane_matrix(pen->scene, pen->plane);

    cairo_matrix_translate(&matrix, box.x + box.width / 2, box.y + box.height / 2);
    cairo_matrix_rotate(&matrix, turn * G_PI / 180);
    box = (Box){-box.width / 2, -box.height / 2, box.width, box.height};
    paint_pattern(pen, blit, box, matrix, box_area(pen->scene, &matrix, box), FALSE, FALSE);
}

static void
draw_row(const Pen *pen, const MwCellRow *row)
{
    const MwProjection *projection = &pen->scene->projection;
    MwRectF box = mw_projection_box(projection, row->first);
    double pitch = mw_projection_origin(projection, mw_cell_row_at(row, 1)).x - box.x;
    MwPointF nudge = pen->plane->nudges[(row->first.x + row->first.y) & 1];
    MwPointF foot = {box.x + scene_plane_origin(pen->scene).x + nudge.x,
                     box.y + box.height + nudge.y};

    for (int i = 0; i < row->count; i++) {
        MwPoint at = mw_cell_row_at(row, i);
        MwCell cell = mw_grid_get(pen->plane->layer->cells, at.x, at.y);

        if (cell)
            draw_cell(pen, cell, (MwPointF){foot.x + i * pitch, foot.y});
    }
}

void
projected_cells_draw(const Pen *pen)
{
    const Scene *scene = pen->scene;
    /* A tile that is turned reaches farther. */
    double reach = scene->reach * 1.25 + 2;
    MwRectF pixels = {scene->left - pen->plane->offset_x - scene_plane_origin(scene).x - reach,
                      scene->top - pen->plane->offset_y + pen->top / scene->zoom - reach,
                      pen->band->width / scene->zoom + 2 * reach,
                      pen->band->height / scene->zoom + 2 * reach};
    g_autoptr(GArray) rows = mw_projection_rows(&scene->projection, pen->plane->bounds, pixels);

    for (guint i = 0; i < rows->len; i++)
        draw_row(pen, &g_array_index(rows, MwCellRow, i));
}
