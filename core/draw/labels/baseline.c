/* The lines that names are written along. */
#include "labels.h"

/* A smooth line has this many steps. */
#define STEPS 96
#define MOST_PASSES 200
/* A territory is sampled this many times along each side. */
#define SAMPLES 24

static MwPointF
corner(const GArray *line, guint index)
{
    return g_array_index(line, MwPointF, index);
}

static MwPointF
between(MwPointF from, MwPointF to, double share)
{
    return (MwPointF){from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share};
}

static double
step_length(const GArray *line, guint end)
{
    double across = corner(line, end).x - corner(line, end - 1).x;
    double down = corner(line, end).y - corner(line, end - 1).y;

    return sqrt(across * across + down * down);
}

double
mw_baseline_length(const GArray *line)
{
    double length = 0;

    for (guint i = 1; i < line->len; i++)
        length += step_length(line, i);
    return length;
}

MwPointF
mw_baseline_point(const GArray *line, double distance)
{
    guint end = 1;
    double step = step_length(line, end);

    for (; end + 1 < line->len && distance > step; step = step_length(line, ++end))
        distance -= step;
    return between(corner(line, end - 1), corner(line, end), step > 0 ? distance / step : 0);
}

/* Passes of the filter (1 2 1) / 4 come to a Gaussian blur, whose variance is half their number. */
GArray *
mw_baseline_smooth(const GArray *line, double radius)
{
    double step = mw_baseline_length(line) / STEPS;
    double passes = step > 0 ? fmin(2 * (radius / step) * (radius / step), MOST_PASSES) : 0;
    MwPointF points[STEPS + 1];

    for (int i = 0; i <= STEPS; i++)
        points[i] = mw_baseline_point(line, i * step);
    for (int pass = 0; pass < passes; pass++) {
        MwPointF before = points[0];

        for (int i = 1; i < STEPS; i++) {
            MwPointF own = points[i];

            points[i] = (MwPointF){(before.x + 2 * own.x + points[i + 1].x) / 4,
                                   (before.y + 2 * own.y + points[i + 1].y) / 4};
            before = own;
        }
    }

    g_autoptr(GArray) blurred =
        g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(MwPointF)), points, STEPS + 1);

    step = mw_baseline_length(blurred) / STEPS;
    for (int i = 0; i <= STEPS; i++)
        points[i] = mw_baseline_point(blurred, i * step);
    return g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(MwPointF)), points, STEPS + 1);
}

MwPointF
mw_baseline_even_point(const GArray *line, double length, double distance)
{
    double steps = length > 0 ? distance / length * STEPS : 0;
    guint first = (guint)CLAMP(steps, 0, STEPS - 1);

    return between(corner(line, first), corner(line, first + 1), steps - first);
}

/* The first principal component of its cells, with a leaning to the level. */
GArray *
mw_baseline_of_territory(const Sheet *sheet, const Group *territory)
{
    MwRect box = territory->bounds;
    MwRect samples = {0, 0, MIN(box.width, SAMPLES), MIN(box.height, SAMPLES)};
    double xx = 0;
    double xy = 0;
    double yy = 0;
    int count = 0;

    MW_FOR_CELLS (sample, samples) {
        MwPoint at = mw_rect_project(samples, box, sample);
        MwPointF away = {at.x + 0.5 - territory->middle.x, at.y + 0.5 - territory->middle.y};

        if (scene_group_at(sheet->scene, at) != territory)
            continue;
        xx += away.x * away.x;
        xy += away.x * away.y;
        yy += away.y * away.y;
        count++;
    }

    double angle = atan2(2 * xy, 2.5 * xx - yy) / 2;
    double spread =
        xx * cos(angle) * cos(angle) + xy * sin(2 * angle) + yy * sin(angle) * sin(angle);
    /* Half of an even strip that has this variance. */
    double half = sqrt(3 * fmax(spread, 0) / MAX(count, 1) + 0.25);
    MwPointF ends[] = {mw_sheet_pixel(sheet, point_from(territory->middle, angle, -half, 0)),
                       mw_sheet_pixel(sheet, point_from(territory->middle, angle, half, 0))};

    return g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(MwPointF)), ends, 2);
}
