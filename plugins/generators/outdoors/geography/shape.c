/* A baseline is the best of a fan of arcs through the shape's deepest cells. */
#include "shape.h"

#include <math.h>

#define SIDE_STEP 2
#define CORNER_STEP 3
#define SEEDS 3
/* A smaller shape is tried from one cell, and with straight lines only. */
#define LEAST_CELLS_TO_BEND 16
#define STEPS_ACROSS 24
#define ARC_POINTS 5
#define LONGEST_COURSE 48
#define CELLS_PER_COURSE_POINT 3

/* Every fifteen degrees. Level text is easier to read, so it counts for more. */
static const struct {
    double x, y;
    int worth;
} axes[] = {
    {1, 0, 100},       {0.966, 0.259, 95}, {0.966, -0.259, 95}, {0.866, 0.5, 88},
    {0.866, -0.5, 88}, {0.707, 0.707, 78}, {0.707, -0.707, 78}, {0.5, 0.866, 66},
    {0.5, -0.866, 66}, {0.259, 0.966, 58}, {0.259, -0.966, 58}, {0, -1, 54},
};

/* A parabola, from step `first` to step `last`. */
typedef struct {
    MwVertex origin, along, bend;
    int first, last;
    gint64 score;
} Arc;

Shape
shape_new(MwRect box)
{
    return (Shape){box, g_malloc0((gsize)box.width * box.height + 1)};
}

Shape
shape_of_label(const guint *labels, int width, guint label, MwRect box)
{
    Shape shape = shape_new(box);
    guint8 *inside = shape.inside;

    for (int y = box.y; y < box.y + box.height; y++)
        for (int x = box.x; x < box.x + box.width; x++)
            shape.cells += *inside++ = labels[(gsize)y * width + x] == label;
    return shape;
}

void
shape_clear(Shape *shape)
{
    g_free(shape->inside);
}

gboolean
shape_meets(const Shape *shape, MwRect window)
{
    MwRect shared = mw_rect_intersect(shape->box, window);

    MW_FOR_CELLS (at, shared)
        if (shape->inside[shape_index(shape, at)])
            return TRUE;
    return FALSE;
}

/* A chamfer distance transform: down from the top left, and then up from the bottom right. */
guint16 *
shape_depths(const Shape *shape)
{
    gssize width = shape->box.width;
    gssize height = shape->box.height;
    guint16 *depths = g_new0(guint16, width * height + 1);

    for (gssize i = 0; i < width * height; i++)
        depths[i] = shape->inside[i] ? SIDE_STEP : 0;
    for (gssize way = 1; way >= -1; way -= 2) {
        for (gssize row = 1; row < height - 1; row++) {
            guint16 *depth = depths + (way > 0 ? row * width + 1 : (height - row) * width - 2);

            for (gssize column = 1; column < width - 1; column++, depth += way) {
                if (!*depth)
                    continue;

                const guint16 *behind = depth - way * width;
                int by_side = MIN(depth[-way], *behind) + SIDE_STEP;
                int by_corner = MIN(behind[-1], behind[1]) + CORNER_STEP;
                int least = MIN(by_side, by_corner);

                *depth = way > 0 ? least : MIN(least, *depth);
            }
        }
    }
    return depths;
}

static MwVertex
arc_point(const Arc *arc, int step)
{
    return (MwVertex){arc->origin.x + step * (arc->along.x + step * arc->bend.x),
                      arc->origin.y + step * (arc->along.y + step * arc->bend.y)};
}

/* Lets the arc run both ways until the shape is shallower than `least`. */
static void
extend_arc(Arc *arc, const Shape *shape, const guint16 *depths, int least, int ample)
{
    for (int way = -1; way <= 1; way += 2) {
        for (int step = way > 0 ? 1 : 0;; step += way) {
            MwVertex point = arc_point(arc, step);
            MwPoint at = {(int)(point.x + 1) - 1, (int)(point.y + 1) - 1};
            int depth = mw_rect_contains(shape->box, at) ? depths[shape_index(shape, at)] : 0;

            if (depth < least)
                break;
            arc->score += MIN(depth, ample);
            *(way > 0 ? &arc->last : &arc->first) = step;
        }
    }
}

/* Finds the deepest cell that is `gap` steps from the `count` seeds, nearest the box's middle. */
static int
find_seed(const Shape *shape, const guint16 *depths, MwPoint *seeds, int count, int gap)
{
    MwPoint middle = {shape->box.x + shape->box.width / 2, shape->box.y + shape->box.height / 2};
    const guint16 *depth = depths;
    int deepest = 0;
    gint64 nearest = 0;

    MW_FOR_CELLS (at, shape->box) {
        int own = *depth++;
        gboolean better =
            own > deepest || (own && own == deepest && mw_steps_between(at, middle) < nearest);

        for (int i = 0; better && i < count; i++)
            better = mw_steps_between(at, seeds[i]) >= gap;
        if (better) {
            deepest = own;
            nearest = mw_steps_between(at, middle);
            seeds[count] = at;
        }
    }
    return deepest;
}

static Arc
find_arc(const Shape *shape)
{
    g_autofree guint16 *depths = shape_depths(shape);
    int extent = MAX(shape->box.width, shape->box.height);
    double stride = MAX(1.0, (double)extent / STEPS_ACROSS);
    int bends = shape->cells >= LEAST_CELLS_TO_BEND;
    MwPoint seeds[SEEDS] = {{0}};
    Arc best = {0};
    int deepest = 0;

    for (int seed = 0; seed < (bends ? SEEDS : 1); seed++) {
        int depth = find_seed(shape, depths, seeds, seed, 1 + extent / 4);

        deepest = MAX(deepest, depth);
        for (guint axis = 0; 2 * depth > deepest && axis < G_N_ELEMENTS(axes); axis++) {
            for (int bend = -bends; bend <= bends; bend++) {
                MwVertex along = {stride * axes[axis].x, stride * axes[axis].y};
                double curve = 0.45 * bend * stride / extent;
                Arc arc = {{seeds[seed].x + 0.5, seeds[seed].y + 0.5},
                           along,
                           {-curve * along.y, curve * along.x}};

                extend_arc(&arc, shape, depths, 1 + deepest / 4, 1 + 3 * deepest / 4);
                arc.score *= axes[axis].worth - (bend ? 4 : 0);
                best = arc.score > best.score ? arc : best;
            }
        }
    }
    return best;
}

/* To a sixteenth of a cell, and within the same cell. */
static MwVertex
shorten(MwVertex point)
{
    return (MwVertex){floor(16 * point.x) / 16, floor(16 * point.y) / 16};
}

static Baseline
across_cell(MwVertex middle)
{
    return (Baseline){2, {{middle.x - 0.375, middle.y}, {middle.x + 0.375, middle.y}}};
}

Baseline
shape_baseline(const Shape *shape)
{
    if (shape->cells == 0)
        return (Baseline){0};

    Arc arc = find_arc(shape);
    int steps = arc.last - arc.first;
    gboolean bent = arc.bend.x != 0 || arc.bend.y != 0;
    Baseline baseline = {MIN(steps + 1, bent || steps > 3 ? ARC_POINTS : 2)};

    if (steps == 0)
        return across_cell(arc.origin);

    gboolean backward = arc_point(&arc, arc.first).x > arc_point(&arc, arc.last).x;

    for (int i = 0; i < baseline.count; i++)
        baseline.points[backward ? baseline.count - 1 - i : i] =
            shorten(arc_point(&arc, arc.first + i * steps / (baseline.count - 1)));
    return baseline;
}

Baseline
course_baseline(const MwPoint *cells, guint count)
{
    int length = (int)MIN(count, LONGEST_COURSE);
    Baseline baseline = {MIN(2 + (length - 2) / CELLS_PER_COURSE_POINT, MOST_BASELINE_POINTS)};

    if (count < 2)
        return (Baseline){0};
    cells += (count - length) / 2;
    for (int i = 0; i < baseline.count; i++) {
        MwPoint at = cells[i * (length - 1) / (baseline.count - 1)];

        baseline.points[i] = (MwVertex){at.x + 0.5, at.y + 0.5};
    }
    return baseline;
}

void
baseline_write(const Baseline *baseline, MwPoint origin, int stride, JsonObject *feature)
{
    for (int i = 0; i < baseline->count; i++)
        mw_feature_add_point(feature,
                             shorten((MwVertex){(baseline->points[i].x - origin.x) / stride,
                                                (baseline->points[i].y - origin.y) / stride}));
}
