/* The strokes of a pen: dots, tapered lines, broken contours, ruling, and strewn symbols. */
#include "land.h"

/* In pixels. */
#define DOT_LENGTH 0.06
#define CLOSEST_SYMBOLS 14
/* A ruled line is followed in steps of this many cells. */
#define RULE_STEP 0.1

/* A closed line of next to no length is all round joins, and has a third of a circle's steps. */
void
mw_ink_stipple(const Interior *canvas, GArray *path, MwPointF at)
{
    MwPointF pixel = mw_brush_pixel(canvas, at);

    mw_path_move(path, pixel);
    mw_path_line(path, (MwPointF){pixel.x + DOT_LENGTH, pixel.y});
    mw_path_close(path);
}

void
mw_ink_taper(const Interior *canvas, GArray *path, const MwPointF *points, guint count,
             double width)
{
    for (guint step = 0; step < 2 * count - 1; step++) {
        guint i = MIN(step, 2 * count - 2 - step);
        MwPointF left = left_normal(points[i - (i > 0)], points[i + (i + 1 < count)]);
        double half = copysign(width / 2, (double)i - step) * sqrt(1 - i / (count - 1.0));

        mw_path_line(path, mw_brush_pixel(canvas, point_add(points[i], left, half)));
    }
    mw_path_close(path);
}

void
mw_ink_contour(const Interior *canvas, GArray *path, const Field *field, double level, double gaps,
               const Field *within)
{
    g_autoptr(GPtrArray) loops = mw_field_contours(field, level);

    for (guint i = 0; i < loops->len; i++) {
        const GArray *loop = loops->pdata[i];
        gboolean is_down = FALSE;

        for (guint j = 0; j < loop->len; j++) {
            const Stretch *here = stretch_at(loop, j + 1);
            double luck = 0.6 * value_noise(point_add((MwPointF){0}, here->at, 1.1), 401) +
                          0.4 * chance(here->seed, 402);
            gboolean was_down = is_down;

            /* The sum of two chances keeps near a half. */
            is_down = (gaps == 0 || luck > 0.25 + 0.5 * gaps) &&
                      interior_is_near(canvas, here->at, 1) &&
                      (!within || mw_field_at(within, here->at) > 0);
            if (!is_down)
                continue;

            MwPointF before = mw_brush_pixel(canvas, stretch_at(loop, j)->at);
            MwPointF corner = mw_brush_pixel(canvas, here->at);
            MwPointF after = mw_brush_pixel(canvas, stretch_at(loop, j + 2)->at);

            if (!was_down)
                mw_path_move(path, point_between(before, corner, 0.5));
            mw_path_curve(path, point_between(corner, before, 1.0 / 6),
                          point_between(corner, after, 1.0 / 6), point_between(corner, after, 0.5));
        }
    }
}

/* Gives the first and last multiples of `step` that the area reaches along a unit vector. */
static void
span_along(const Interior *canvas, MwPointF way, double step, gint64 ends[2])
{
    MwRectF box = mw_rectf(mw_rect_grow(canvas->area->cells, 1));
    double middle = point_dot((MwPointF){box.x + box.width / 2, box.y + box.height / 2}, way);
    double half = (fabs(way.x) * box.width + fabs(way.y) * box.height) / 2;

    ends[0] = llround((middle - half) / step);
    ends[1] = llround((middle + half) / step);
}

void
mw_ink_rule(const Interior *canvas, GArray *path, const Field *field, double level, MwPointF way,
            double spacing)
{
    MwPointF across = {-way.y, way.x};
    gint64 rows[2], steps[2];

    span_along(canvas, across, spacing, rows);
    span_along(canvas, way, RULE_STEP, steps);
    for (gint64 row = rows[0]; row <= rows[1]; row++) {
        MwPointF origin = point_add((MwPointF){0}, across, (double)row * spacing);
        gboolean is_down = FALSE;

        for (gint64 step = steps[0]; step <= steps[1]; step++) {
            MwPointF at = point_add(origin, way, (double)step * RULE_STEP);
            gboolean is_inside = step < steps[1] && interior_is_near(canvas, at, 1) &&
                                 mw_field_at(field, at) > level;

            if (is_inside != is_down)
                (is_inside ? mw_path_move : mw_path_line)(
                    path, mw_brush_pixel(canvas, point_add(at, way, -RULE_STEP / 2)));
            is_down = is_inside;
        }
    }
}

/* At a small scale, symbols are fewer and larger. */
void
mw_ink_strew(const Interior *canvas, const Surface *surface, const Field *where, double level)
{
    if (!surface || surface->spacing == 0 || !canvas->detailed)
        return;

    g_autoptr(GArray) figures = g_array_new(FALSE, FALSE, sizeof(Figure));
    double scale = canvas->scene->options.scale;
    double spacing = at_least(canvas, surface->spacing, CLOSEST_SYMBOLS);
    gint64 rows[2], columns[2];

    span_along(canvas, (MwPointF){0, 1}, spacing, rows);
    span_along(canvas, (MwPointF){1, 0}, spacing, columns);
    for (gint64 y = rows[0] - 1; y <= rows[1] + 1; y++) {
        for (gint64 x = columns[0] - 1; x <= columns[1] + 1; x++) {
            MwPoint seed = {(int)x, (int)y};
            MwPointF place = {((double)x + (y & 1 ? 0.5 : 0)) * spacing, (double)y * spacing};
            MwPointF at = jitter(place, seed, 403, 0.32 * spacing);
            const Strewn *strewn = mw_strewn_pick(surface->strewn, chance(seed, 405), scale);

            if (!strewn || !interior_is_near(canvas, at, 1))
                continue;

            double size = strewn->size * (0.85 + 0.3 * chance(seed, 406));

            if (mw_field_at(where, at) > level + 0.4 * size * strewn->symbol->box.width)
                g_array_append_vals(figures,
                                    &(Figure){at, strewn->symbol, .size = size, .seed = seed}, 1);
        }
    }
    mw_figures_add(canvas, scale, figures, NULL, NULL);
}
