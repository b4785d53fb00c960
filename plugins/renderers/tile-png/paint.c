/* From the map's pixels to the picture's. */
#include "scene.h"

/* Far outside any picture, and well inside an int. */
#define FAR 1e8
/* In pixels: more than any rounding, so that a point on an edge always falls the same way. */
#define TIE 1e-7

/* Not CLAMP, which lets a NaN through. */
static double
near(double position)
{
    return fmin(fmax(position, -FAR), FAR);
}

cairo_matrix_t
plane_matrix(const Scene *scene, const Plane *plane)
{
    return (cairo_matrix_t){.xx = scene->zoom,
                            .yy = scene->zoom,
                            .x0 = (plane->offset_x - scene->left) * scene->zoom,
                            .y0 = (plane->offset_y - scene->top) * scene->zoom};
}

MwRect
box_area(const Scene *scene, const cairo_matrix_t *matrix, Box box)
{
    MwRect area = {0};

    for (int corner = 0; corner < 4; corner++) {
        double x = corner & 1 ? box.x + box.width : box.x;
        double y = corner & 2 ? box.y + box.height : box.y;

        cairo_matrix_transform_point(matrix, &x, &y);
        area = mw_rect_union(area, (MwRect){(int)near(x) - 1, (int)near(y) - 1, 3, 3});
    }
    return mw_rect_intersect(area, (MwRect){0, 0, (int)scene->width, (int)scene->height});
}

MwRect
pen_clip(const Pen *pen, MwRect area)
{
    return mw_rect_intersect(area, (MwRect){0, pen->top, pen->band->width, pen->band->height});
}

/* A tile whose sides are swapped keeps the bottom left corner of its box. */
Box
sprite_place(const Sprite *sprite, MwCell cell, Box box)
{
    MwRect from = sprite->blit.from;
    double scale_x = box.width / from.width;
    double scale_y = box.height / from.height;

    if (sprite->keeps_aspect)
        scale_x = scale_y = MIN(scale_x, scale_y);

    gboolean swapped = (cell & MW_CELL_FLIP_DIAGONAL) != 0;
    double shift = swapped ? (box.height - box.width) / 2 : 0;
    double middle_x = box.x + box.width / 2 + shift + sprite->tileset->offset.x * scale_x;
    double middle_y = box.y + box.height / 2 + shift + sprite->tileset->offset.y * scale_y;
    double width = swapped ? from.height * scale_y : from.width * scale_x;
    double height = swapped ? from.width * scale_x : from.height * scale_y;

    return (Box){middle_x - width / 2, middle_y - height / 2, width, height};
}

static int
to_pixel(const Scene *scene, double position)
{
    return (int)floor(near(position * scene->zoom) + 0.5);
}

static const MwColor *
tint_of(const Pen *pen)
{
    const MwColor *tint = &pen->plane->tint;

    return (tint->r & tint->g & tint->b & tint->a) == 255 ? NULL : tint;
}

/* Qt draws a mirrored tile that begins in the very middle of a pixel one pixel early, and repeats
 * its last column or row. */
static void
blit_slipped(MwImage *band, const MwBlit *blit, gboolean across, gboolean down)
{
    MW_FOR_CELLS (edge, ((MwRect){0, 0, 1 + across, 1 + down})) {
        MwBlit part = *blit;

        part.from.width = part.to.width = edge.x ? 1 : blit->to.width - across;
        part.from.height = part.to.height = edge.y ? 1 : blit->to.height - down;
        part.to.x += edge.x * (blit->to.width - 1);
        part.to.y += edge.y * (blit->to.height - 1);
        mw_image_blit(band, &part);
    }
}

void
paint(const Pen *pen, MwBlit blit, Box box)
{
    const Scene *scene = pen->scene;
    double x = box.x + pen->plane->offset_x - scene->left;
    double y = box.y + pen->plane->offset_y - scene->top;

    blit.to.x = to_pixel(scene, x);
    blit.to.y = to_pixel(scene, y);
    blit.to.width = to_pixel(scene, x + box.width) - blit.to.x;
    blit.to.height = to_pixel(scene, y + box.height) - blit.to.y;
    blit.to.y -= pen->top;
    blit.tint = tint_of(pen);

    gboolean is_plain = scene->zoom == 1 && !(blit.flips & MW_CELL_FLIP_DIAGONAL) &&
                        blit.to.width == blit.from.width && blit.to.height == blit.from.height;
    gboolean slips_across = is_plain && blit.flips & MW_CELL_FLIP_X && x - floor(x) == 0.5;
    gboolean slips_down = is_plain && blit.flips & MW_CELL_FLIP_Y && y - floor(y) == 0.5;

    if (slips_across || slips_down)
        blit_slipped(pen->band, &blit, slips_across, slips_down);
    else if (blit.to.width > 0 && blit.to.height > 0)
        mw_image_blit(pen->band, &blit);
}

/* Returns the pixel at a share of the way along `size` of them. On the edge between two, Qt takes
 * the first. */
static int
pixel_at(double share, int size, gboolean repeats, gboolean flipped)
{
    double step = floor((flipped ? 1 - share : share) * size - TIE);

    if (repeats)
        step -= floor(step / size) * size;
    return (int)CLAMP(step, 0, size - 1);
}

static gboolean
is_within(double share, gboolean repeats)
{
    return repeats || (share >= 0 && share < 1);
}

/* The pixels are gathered by nearest neighbour, for the blitter to blend. */
void
paint_pattern(const Pen *pen, MwBlit blit, Box box, cairo_matrix_t matrix, MwRect area,
              gboolean repeat_x, gboolean repeat_y)
{
    gboolean swapped = (blit.flips & MW_CELL_FLIP_DIAGONAL) != 0;
    const MwImage *source = blit.source;

    area = pen_clip(pen, area);
    cairo_matrix_translate(&matrix, box.x, box.y);
    cairo_matrix_scale(&matrix, box.width, box.height);
    if (!area.width || cairo_matrix_invert(&matrix) != CAIRO_STATUS_SUCCESS)
        return;

    g_autoptr(MwImage) gathered = mw_image_new(area.width, area.height, NULL);

    MW_FOR_CELLS (at, area) {
        double u = matrix.xx * (at.x + 0.5) + matrix.xy * (at.y + 0.5) + matrix.x0;
        double v = matrix.yx * (at.x + 0.5) + matrix.yy * (at.y + 0.5) + matrix.y0;

        /* A pixel whose middle is on the box's right or lower edge is inside. */
        if (!is_within(u - TIE * (matrix.xx + matrix.xy), repeat_x) ||
            !is_within(v - TIE * (matrix.yx + matrix.yy), repeat_y))
            continue;

        int across = pixel_at(u, swapped ? blit.from.height : blit.from.width, repeat_x,
                              (blit.flips & MW_CELL_FLIP_X) != 0);
        int down = pixel_at(v, swapped ? blit.from.width : blit.from.height, repeat_y,
                            (blit.flips & MW_CELL_FLIP_Y) != 0);
        int x = blit.from.x + (swapped ? down : across);
        int y = blit.from.y + (swapped ? across : down);

        if (x >= 0 && y >= 0 && x < source->width && y < source->height)
            gathered->pixels[(gsize)(at.y - area.y) * area.width + (at.x - area.x)] =
                source->pixels[(gsize)y * source->width + x];
    }
    mw_image_blit(pen->band, &(MwBlit){.source = gathered,
                                       .from = {0, 0, area.width, area.height},
                                       .to = {area.x, area.y - pen->top, area.width, area.height},
                                       .key = blit.key,
                                       .tint = tint_of(pen)});
}
