#include "sketch.h"

#define MOST_CORNERS 8
#define MOST_LOBES 12
/* A band has a say in a field this far beyond its edge. */
#define BAND_RANGE 0.55

void
mw_sketch_polygon(const Town *town, const MwPointF *corners, guint count)
{
    MwPointF reversed[MOST_CORNERS];
    double area = 0;

    g_assert(count <= MOST_CORNERS);
    for (guint i = 0; i < count; i++) {
        MwPointF a = point_add(corners[i], corners[0], -1);
        MwPointF b = point_add(corners[(i + 1) % count], corners[0], -1);

        area += a.x * b.y - a.y * b.x;
        reversed[count - 1 - i] = corners[i];
    }
    mw_brush_polygon(town->canvas, town->path, area < 0 ? reversed : corners, count);
}

void
mw_sketch_box(const Town *town, Frame frame, double half_x, double half_y)
{
    const MwPointF corners[] = {
        frame_point(frame, -half_x, -half_y), frame_point(frame, half_x, -half_y),
        frame_point(frame, half_x, half_y), frame_point(frame, -half_x, half_y)};

    mw_brush_polygon(town->canvas, town->path, corners, 4);
}

void
mw_sketch_line(const Town *town, MwPointF from, MwPointF to)
{
    mw_brush_line(town->canvas, town->path, from, to);
}

void
mw_sketch_disc(const Town *town, MwPointF middle, double radius)
{
    if (radius * town->scene->options.scale > 2.5)
        mw_brush_disc(town->canvas, town->path, middle, radius);
    else
        mw_sketch_box(town, frame_along(middle, (MwPointF){0.8, 0.6}), 0.89 * radius,
                      0.89 * radius);
}

void
mw_sketch_cutwater(const Town *town, Frame frame, double half_y)
{
    const double half_x = 0.17;
    const double tip = half_y + 0.25;

    mw_sketch_polygon(town,
                      (MwPointF[]){frame_point(frame, 0, -tip), frame_point(frame, half_x, -half_y),
                                   frame_point(frame, half_x, half_y), frame_point(frame, 0, tip),
                                   frame_point(frame, -half_x, half_y),
                                   frame_point(frame, -half_x, -half_y)},
                      6);
}

void
mw_sketch_puff(const Town *town, MwPointF middle, double radius, guint lobes, MwPoint seed)
{
    MwPointF notches[MOST_LOBES] = {0};
    MwPointF centre = mw_brush_pixel(town->canvas, middle);
    double size = radius * town->scene->options.scale;
    double phase = chance(seed, 30) * G_PI;

    lobes = MIN(lobes, MOST_LOBES);
    for (guint i = 0; i < lobes; i++) {
        double angle = phase + (i + 0.22 * swing(seed, 31 + i)) * 2 * G_PI / lobes;

        notches[i] = point_add(centre, (MwPointF){cos(angle), sin(angle)},
                               size * (0.8 + 0.07 * swing(seed, 45 + i)));
    }
    mw_path_move(town->path, notches[0]);
    for (guint i = 0; i < lobes; i++) {
        MwPointF from = notches[i];
        MwPointF to = notches[(i + 1) % lobes];
        MwPointF out = {to.y - from.y, from.x - to.x};

        mw_path_curve(town->path, point_add(point_between(from, to, 0.08), out, 0.5),
                      point_add(point_between(from, to, 0.92), out, 0.5), to);
    }
    mw_path_close(town->path);
}

void
mw_sketch_box_shadow(const Town *town, Frame frame, double half_x, double half_y, double height)
{
    /* From the corner that is nearest to the sun. */
    double x = point_dot(frame.x, SUNLIGHT) > 0 ? half_x : -half_x;
    double y = point_dot(frame.y, SUNLIGHT) > 0 ? half_y : -half_y;
    MwPointF left = frame_point(frame, x, -y);
    MwPointF right = frame_point(frame, -x, y);

    mw_sketch_polygon(town,
                      (MwPointF[]){frame_point(frame, -x, -y), left, cast(left, height),
                                   cast(frame_point(frame, x, y), height), cast(right, height),
                                   right},
                      6);
}

void
mw_sketch_disc_shadow(const Town *town, MwPointF middle, double radius, double height)
{
    mw_sketch_box(town, frame_along(cast(middle, height / 2), SUNLIGHT), height / 2, radius);
    mw_sketch_disc(town, cast(middle, height), radius);
}

void
mw_sketch_fill(const Town *town, MwColor color)
{
    if (town->path->len)
        mw_brush_fill(town->canvas, town->path, color);
}

void
mw_sketch_dab(const Town *town, MwColor color)
{
    mw_path_snap(town->path);
    mw_sketch_fill(town, color);
}

void
mw_sketch_stroke(const Town *town, MwColor color, double width)
{
    if (town->path->len)
        mw_brush_stroke(town->canvas, town->path, color, width);
}

void
mw_sketch_ink(const Town *town, MwColor color)
{
    mw_display_list_add_path(
        town->canvas->area->list, MW_DRAW_TILES,
        &(MwPathItem){town->path, color, OUTLINE, town->hair * town->scene->options.scale});
    g_array_set_size(town->path, 0);
}

void
mw_field_add_band(Field *field, MwPointF from, MwPointF to, double half_width)
{
    MwPointF way = point_add(to, from, -1);
    double square = MAX(1e-9, point_dot(way, way));
    MwRect samples = field_around(field, point_between(from, to, 0.5),
                                  sqrt(square) / 2 + half_width + BAND_RANGE);

    MW_FOR_CELLS (sample, samples) {
        float *value = &field->values[field_index(field, sample)];
        MwPointF offset = point_add(field_place(field, sample), from, -1);
        MwPointF gap = point_add(offset, way, -CLAMP(point_dot(offset, way) / square, 0, 1));
        float inside = (float)(half_width - sqrt(point_dot(gap, gap)));

        *value = MAX(*value, inside);
    }
}
