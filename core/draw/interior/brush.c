/* Paths that are measured in cells. */
#include "interior.h"

#define LUMP_CORNERS 6

MwPointF
mw_brush_pixel(const Interior *interior, MwPointF at)
{
    const MwScene *scene = interior->scene;

    return (MwPointF){scene->options.origin.x + (at.x - scene->extent.x) * scene->options.scale,
                      scene->options.origin.y + (at.y - scene->extent.y) * scene->options.scale};
}

void
mw_brush_polygon(const Interior *interior, GArray *path, const MwPointF *corners, guint count)
{
    guint first = path->len;
    MwPathStep *steps =
        &g_array_index(g_array_set_size(path, first + count + 1), MwPathStep, first);

    for (guint i = 0; i < count; i++)
        steps[i] = (MwPathStep){i ? 'L' : 'M', {mw_brush_pixel(interior, corners[i])}};
    steps[count] = (MwPathStep){'Z'};
}

void
mw_brush_line(const Interior *interior, GArray *path, MwPointF from, MwPointF to)
{
    MwPathStep *last = path->len ? &g_array_index(path, MwPathStep, path->len - 1) : NULL;
    MwPointF start = mw_brush_pixel(interior, from);
    MwPointF end = mw_brush_pixel(interior, to);

    if (!last || last->verb != 'L' || last->points[0].x != start.x ||
        last->points[0].y != start.y) {
        mw_path_move(path, start);
    } else if ((last[-1].points[0].x == start.x && start.x == end.x) ||
               (last[-1].points[0].y == start.y && start.y == end.y)) {
        last->points[0] = end;
        return;
    }
    mw_path_line(path, end);
}

void
mw_brush_lump(const Interior *interior, GArray *path, MwPointF middle, double radius, MwPoint seed)
{
    static const MwPointF ring[LUMP_CORNERS] = {{1, 0},  {0.5, 0.87},   {-0.5, 0.87},
                                                {-1, 0}, {-0.5, -0.87}, {0.5, -0.87}};
    double angle = chance(seed, 20) * G_PI;
    MwPointF along = {cos(angle), sin(angle)};
    MwPointF across = {-along.y, along.x};
    double slim = 0.72 + 0.28 * chance(seed, 21);
    MwPointF corners[LUMP_CORNERS];

    for (guint i = 0; i < LUMP_CORNERS; i++) {
        MwPointF corner = jitter(ring[i], seed, 22 + 2 * i, 0.2);

        corners[i] = point_add(point_add(middle, along, corner.x * radius), across,
                               corner.y * radius * slim);
    }
    mw_brush_polygon(interior, path, corners, LUMP_CORNERS);
}

void
mw_brush_loop(const Interior *interior, GArray *path, const GArray *loop, double by)
{
    for (guint i = 0; i < loop->len; i++) {
        const Stretch *here = stretch_at(loop, i);
        MwPointF before = stretch_at(loop, i + loop->len - 1)->at;
        MwPointF after = stretch_at(loop, i + 1)->at;

        if ((before.x != here->at.x || here->at.x != after.x) &&
            (before.y != here->at.y || here->at.y != after.y))
            mw_path_line(path, mw_brush_pixel(interior, point_add(here->at, here->out, by)));
    }
    mw_path_close(path);
}

void
mw_brush_curve(const Interior *interior, GArray *path, const GArray *loop, double by)
{
    MwPointF points[3];

    for (guint i = 0; i < loop->len; i++) {
        for (guint j = 0; j < 3; j++) {
            const Stretch *stretch = stretch_at(loop, i + j);

            points[j] = mw_brush_pixel(interior, point_add(stretch->at, stretch->out, by));
        }
        if (!i)
            mw_path_move(path, point_between(points[0], points[1], 0.5));
        mw_path_curve(path, point_between(points[1], points[0], 1.0 / 6),
                      point_between(points[1], points[2], 1.0 / 6),
                      point_between(points[1], points[2], 0.5));
    }
    mw_path_close(path);
}

void
mw_brush_disc(const Interior *interior, GArray *path, MwPointF middle, double radius)
{
    MwPointF at = mw_brush_pixel(interior, middle);
    double size = radius * interior->scene->options.scale;

    mw_path_box(path, (MwRectF){at.x - size, at.y - size, 2 * size, 2 * size}, size);
}

void
mw_brush_tile(const Interior *interior, MwCell cell, MwPoint at, MwPointF shift)
{
    MwRect box = scene_pixels(interior->scene, (MwRectF){at.x + shift.x, at.y + shift.y, 1, 1});

    mw_tile_add(interior->scene, interior->area, &(MwImageItem){cell, mw_rectf(box), .opacity = 1});
}

void
mw_brush_fill(const Interior *interior, GArray *path, MwColor color)
{
    mw_display_list_add_path(interior->area->list, MW_DRAW_TILES, &(MwPathItem){path, color});
    g_array_set_size(path, 0);
}

void
mw_brush_stroke(const Interior *interior, GArray *path, MwColor color, double width)
{
    mw_display_list_add_path(
        interior->area->list, MW_DRAW_TILES,
        &(MwPathItem){path, {0}, color, width * interior->scene->options.scale});
    g_array_set_size(path, 0);
}

void
mw_brush_cover_margin(const Interior *interior)
{
    mw_margin_cover(interior->scene, interior->area, interior->area->pixels);
}

GPtrArray *
mw_brush_paths(guint count)
{
    GPtrArray *paths = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);

    while (paths->len < count)
        g_ptr_array_add(paths, mw_path_new());
    return paths;
}

MwColor
mw_color_between(MwColor a, MwColor b, double share)
{
    return (MwColor){
        (guint8)lround(a.r + (b.r - a.r) * share), (guint8)lround(a.g + (b.g - a.g) * share),
        (guint8)lround(a.b + (b.b - a.b) * share), (guint8)lround(a.a + (b.a - a.a) * share)};
}
