#include "geometry.h"

#define CURVE_STEP 1.5
#define LONGEST_LOOP 16

double
random_between(MwRng *rng, double least, double most)
{
    return least + (most - least) * (double)(mw_rng_next(rng) >> 40) / (1 << 24);
}

/* Taylor's series, on the quarter turn either side of 0. */
double
sine(double turns)
{
    double part = turns - round_down(turns + 0.25);
    double x = 2 * G_PI * (part > 0.25 ? 0.5 - part : part);
    double square = x * x;

    return x * (1 - square * (1.0 / 6 - square * (1.0 / 120 - square * (1.0 / 5040))));
}

Vec
vec_of_angle(double turns)
{
    return (Vec){sine(turns + 0.25), sine(turns)};
}

int
degrees_of_slope(double slope)
{
    double size = MIN(1, fabs(slope));
    int degrees = (int)(size * (45 + (1 - size) * (14.02 + 3.8 * size)) + 0.5);

    return slope < 0 ? -degrees : degrees;
}

Ripple
ripple_new(MwRng *rng, double height, double length)
{
    Ripple ripple = {height, length * random_between(rng, 0.8, 1.25)};

    ripple.phases[0] = random_between(rng, 0, 1);
    ripple.phases[1] = random_between(rng, 0, 1);
    return ripple;
}

double
ripple_at(const Ripple *ripple, double along)
{
    double turns = along / ripple->length;

    return ripple->height *
           (0.75 * sine(turns + ripple->phases[0]) + 0.25 * sine(2.3 * turns + ripple->phases[1]));
}

GArray *
curve_new(const Vec controls[4], const Ripple *ripple)
{
    double length = vec_distance(controls[0], controls[3]);
    Vec aside = vec_right(vec_unit(vec_sub(controls[3], controls[0])));
    int steps = 1 + (int)(length / CURVE_STEP);
    GArray *line = g_array_sized_new(FALSE, FALSE, sizeof(Vec), steps + 1);

    for (int i = 0; i <= steps; i++) {
        double t = (double)i / steps;
        Vec middle = vec_mix(controls[1], controls[2], t);
        Vec early = vec_mix(vec_mix(controls[0], controls[1], t), middle, t);
        Vec late = vec_mix(middle, vec_mix(controls[2], controls[3], t), t);
        double freedom = MIN(1, MIN(t, 1 - t) * length / 6);
        Vec at = vec_add(vec_mix(early, late, t), aside, freedom * ripple_at(ripple, t * length));

        g_array_append_val(line, at);
    }
    return line;
}

void
line_smooth(GArray *line, int passes)
{
    for (; passes > 0 && line->len > 2; passes--) {
        Vec before = VEC_AT(line, 0);

        for (guint i = 1; i + 1 < line->len; i++) {
            Vec own = VEC_AT(line, i);

            VEC_AT(line, i) = vec_mix(own, vec_mix(before, VEC_AT(line, i + 1), 0.5), 0.5);
            before = own;
        }
    }
}

GArray *
line_resample(const GArray *line, double step)
{
    GArray *even = g_array_sized_new(FALSE, FALSE, sizeof(Vec), (guint)(line->len / step) + 2);
    double ahead = 0;

    for (guint i = 0; i + 1 < line->len; i++) {
        double length = vec_distance(VEC_AT(line, i), VEC_AT(line, i + 1));

        while (ahead < length) {
            Vec at = vec_mix(VEC_AT(line, i), VEC_AT(line, i + 1), ahead / length);

            g_array_append_val(even, at);
            ahead += step;
        }
        ahead -= length;
    }
    g_array_append_val(even, VEC_AT(line, line->len - 1));
    return even;
}

static Vec
keep_within(Vec at, MwRect bounds)
{
    return (Vec){CLAMP(at.x, bounds.x + 0.5, bounds.x + bounds.width - 0.5),
                 CLAMP(at.y, bounds.y + 0.5, bounds.y + bounds.height - 0.5)};
}

GArray *
line_trace(const Vec *points, guint count, MwRect bounds)
{
    GArray *path = g_array_sized_new(FALSE, FALSE, sizeof(MwPoint), 2 * count + 30);
    Vec from = keep_within(points[0], bounds);
    MwPoint at = vec_cell(from);

    g_array_append_val(path, at);
    for (guint i = 1; i < count; i++) {
        Vec to = keep_within(points[i], bounds);
        Vec way = vec_sub(to, from);
        MwPoint end = vec_cell(to);

        while (!is_same_cell(at, end)) {
            MwPoint across = {at.x + (end.x > at.x ? 1 : -1), at.y};
            MwPoint down = {at.x, at.y + (end.y > at.y ? 1 : -1)};
            gboolean is_nearer = fabs(vec_cross(way, vec_sub(vec_of_cell(across), from))) <
                                 fabs(vec_cross(way, vec_sub(vec_of_cell(down), from)));

            at = at.y == end.y || (at.x != end.x && is_nearer) ? across : down;
            g_array_append_val(path, at);
        }
        from = to;
    }
    return path;
}

void
path_erase_loops(GArray *path)
{
    guint kept = 0;

    for (guint i = 0; i < path->len; i++) {
        MwPoint at = CELL_AT(path, i);

        /* A loop on a grid has an even number of steps. */
        for (guint back = 2; back <= MIN(kept, LONGEST_LOOP); back += 2) {
            if (is_same_cell(CELL_AT(path, kept - back), at)) {
                kept -= back;
                break;
            }
        }
        CELL_AT(path, kept++) = at;
    }
    g_array_set_size(path, kept);
}

gboolean
polygon_holds(const Vec *corners, int count, Vec at, double margin)
{
    for (int i = 0; i < count; i++)
        if (vec_cross(vec_unit(vec_sub(corners[(i + 1) % count], corners[i])),
                      vec_sub(at, corners[i])) < margin)
            return FALSE;
    return TRUE;
}

/* The separating axis test. */
gboolean
boxes_overlap(const Box *a, const Box *b, double slack)
{
    Vec off = vec_sub(b->middle, a->middle);
    double alike = fabs(vec_dot(a->axis, b->axis));
    double unlike = fabs(vec_cross(a->axis, b->axis));

    for (int i = 0; i < 2; i++) {
        const Box *own = i ? b : a;
        const Box *other = i ? a : b;

        if (fabs(vec_dot(own->axis, off)) + slack >
                own->half.x + other->half.x * alike + other->half.y * unlike ||
            fabs(vec_cross(own->axis, off)) + slack >
                own->half.y + other->half.x * unlike + other->half.y * alike)
            return FALSE;
    }
    return TRUE;
}

MwRect
box_cells(const Box *box, double margin)
{
    Vec reach = {fabs(box->axis.x) * box->half.x + fabs(box->axis.y) * box->half.y + margin,
                 fabs(box->axis.y) * box->half.x + fabs(box->axis.x) * box->half.y + margin};
    MwPoint first = vec_cell(vec_sub(box->middle, reach));
    MwPoint last = vec_cell(vec_add(box->middle, reach, 1));

    return (MwRect){first.x, first.y, last.x - first.x + 1, last.y - first.y + 1};
}
