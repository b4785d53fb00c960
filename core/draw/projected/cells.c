/* Where a scene's cells lie in its picture. */
#include "projected.h"

static double
zoom_of(const MwScene *scene)
{
    return scene->options.scale / scene->projection.tile_width;
}

MwPointF
mw_plane_pixel(const MwScene *scene, MwVertex at)
{
    double side = scene->projection.tile_width;

    return (MwPointF){scene->options.origin.x + (at.x - scene->frame.x * side) * zoom_of(scene),
                      scene->options.origin.y + (at.y - scene->frame.y * side) * zoom_of(scene)};
}

static MwRectF
in_plane(const MwScene *scene, MwRectF pixels)
{
    double side = scene->projection.tile_width;
    double zoom = zoom_of(scene);

    return (MwRectF){(pixels.x - scene->options.origin.x) / zoom + scene->frame.x * side,
                     (pixels.y - scene->options.origin.y) / zoom + scene->frame.y * side,
                     pixels.width / zoom, pixels.height / zoom};
}

static MwRectF
in_picture(const MwScene *scene, MwRectF box)
{
    MwPointF corner = mw_plane_pixel(scene, (MwVertex){box.x, box.y});

    return (MwRectF){corner.x, corner.y, box.width * zoom_of(scene), box.height * zoom_of(scene)};
}

MwPointF
mw_cell_center(const MwScene *scene, MwPoint cell)
{
    return mw_plane_pixel(scene, mw_projection_middle(&scene->projection, cell));
}

MwRectF
mw_cell_box(const MwScene *scene, MwPoint cell)
{
    return in_picture(scene, mw_projection_box(&scene->projection, cell));
}

int
mw_cell_corners(const MwScene *scene, MwPoint cell, MwPointF corners[MW_MAX_SIDES])
{
    MwVertex outline[MW_MAX_SIDES];
    int count = mw_projection_outline(&scene->projection, cell, outline);

    for (int i = 0; i < count; i++)
        corners[i] = mw_plane_pixel(scene, outline[i]);
    return count;
}

void
mw_cell_trace(const MwScene *scene, GArray *path, MwPoint cell, double inset)
{
    MwPointF corners[MW_MAX_SIDES] = {0};
    int count = mw_cell_corners(scene, cell, corners);
    MwPointF middle = mw_cell_center(scene, cell);
    MwPointF side = {corners[1].x - corners[0].x, corners[1].y - corners[0].y};
    /* How far its first side is from the middle. */
    double depth = fabs(side.x * (middle.y - corners[0].y) - side.y * (middle.x - corners[0].x)) /
                   hypot(side.x, side.y);
    double share = inset != 0 && depth > 0 ? MIN(inset / depth, 1) : 0;

    for (int i = 0; i < count; i++)
        (i ? mw_path_line
           : mw_path_move)(path, (MwPointF){corners[i].x + (middle.x - corners[i].x) * share,
                                            corners[i].y + (middle.y - corners[i].y) * share});
    mw_path_close(path);
}

MwPoint
mw_cell_at(const MwScene *scene, MwPointF pixel)
{
    double scale = scene->options.scale;

    if (!scene->projected)
        return (MwPoint){scene->extent.x + (int)floor((pixel.x - scene->options.origin.x) / scale),
                         scene->extent.y + (int)floor((pixel.y - scene->options.origin.y) / scale)};

    MwRectF at = in_plane(scene, (MwRectF){pixel.x, pixel.y});

    return mw_projection_cell_at(&scene->projection, (MwVertex){at.x, at.y});
}

MwPointF
mw_cell_point(const MwScene *scene, MwPointF at)
{
    double scale = scene->options.scale;

    if (!scene->projected)
        return (MwPointF){scene->options.origin.x + (at.x - scene->extent.x) * scale,
                          scene->options.origin.y + (at.y - scene->extent.y) * scale};
    return mw_plane_pixel(scene,
                          mw_projection_line_to_pixel(&scene->projection, (MwVertex){at.x, at.y}));
}

double
mw_cell_pitch(const MwScene *scene)
{
    if (!scene->projected)
        return scene->options.scale;

    MwPointF from = mw_cell_center(scene, (MwPoint){0});
    MwPointF to =
        mw_cell_center(scene, mw_projection_neighbour(&scene->projection, (MwPoint){0}, 1));

    return hypot(to.x - from.x, to.y - from.y);
}

MwRect
mw_projected_pixels(const MwScene *scene, MwRectF cells)
{
    MwPoint first = {(int)floor(cells.x), (int)floor(cells.y)};
    MwRect whole = {first.x, first.y, MAX(1, (int)ceil(cells.x + cells.width) - first.x),
                    MAX(1, (int)ceil(cells.y + cells.height) - first.y)};
    MwRectF box = in_picture(scene, mw_projection_bounds(&scene->projection, whole));

    if (whole.width == 1 && whole.height == 1) {
        box = mw_projection_fit(&scene->projection, MW_STANCE_BADGE, box).box;
        box = (MwRectF){box.x + (cells.x - first.x) * box.width,
                        box.y + (cells.y - first.y) * box.height, cells.width * box.width,
                        cells.height * box.height};
    }
    return round_box(box);
}

static MwRectF
plane_around(const MwScene *scene, MwRect pixels, double reach)
{
    return in_plane(scene, (MwRectF){pixels.x - reach, pixels.y - reach, pixels.width + 2 * reach,
                                     pixels.height + 2 * reach});
}

GArray *
mw_cells_near(const MwScene *scene, MwRect pixels, double reach)
{
    g_autoptr(GArray) rows =
        mw_projection_rows(&scene->projection, scene->extent, plane_around(scene, pixels, reach));
    GArray *cells = g_array_new(FALSE, FALSE, sizeof(MwPoint));

    for (guint i = 0; i < rows->len; i++) {
        const MwCellRow *row = &g_array_index(rows, MwCellRow, i);
        guint first = cells->len;

        g_array_set_size(cells, first + row->count);
        for (int j = 0; j < row->count; j++)
            g_array_index(cells, MwPoint, first + j) = mw_cell_row_at(row, j);
    }
    return cells;
}

MwRect
mw_cells_around(const MwScene *scene, MwRect pixels)
{
    return mw_projection_cells_in(&scene->projection, scene->extent,
                                  plane_around(scene, pixels, 1));
}
