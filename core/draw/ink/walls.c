/* Walls in ink: a bold line along the outline, with hatched rock or solid masonry behind it. */
#include "../outdoor/outdoor.h"
#include "outline-index.h"
#include "plan.h"

/* How deep the grey under the hatching is. */
#define ROCK_BAND 0.505
/* And that inside masonry. Both are just enough to meet in a wall that is one cell thick. */
#define POCHE 0.505
/* The line lies mostly in the wall, so that it leaves room for furniture. */
#define LINE_OFFSET 0.04
#define THIN_WALL 0.16
#define POST 0.5
#define CORE_PARTS 4
#define SHADOW ((MwPointF){0.22, 0.25})

/* Returns how far behind a stretch something is filled. */
typedef double (*DepthFunc)(const Interior *interior, const GArray *loop, guint index);

static double
rock_depth(const Interior *interior, const GArray *loop, guint index)
{
    return ink_is_rock(interior, loop, index) ? ROCK_BAND : 0;
}

static double
house_depth(const Interior *interior, const GArray *loop, guint index)
{
    return ink_is_wall(interior, loop, index) ? BAND : 0;
}

static double
poche_depth(const Interior *interior, const GArray *loop, guint index)
{
    return ink_is_wall(interior, loop, index) && !ink_is_rock(interior, loop, index) ? POCHE : 0;
}

static double
masonry_depth(const Interior *interior, const GArray *loop, guint index)
{
    return poche_depth(interior, loop, index) > 0 ? INK_MASONRY : 0;
}

static void
line_to(const Interior *interior, GArray *path, MwPointF at)
{
    mw_path_line(path, mw_brush_pixel(interior, at));
}

/* Adds the back of a wall at the start of a stretch, where it goes from one depth to another. */
static void
trace_back(const Interior *interior, GArray *path, const GArray *loop, guint index, double before,
           double after)
{
    const Stretch *here = stretch_at(loop, index);
    MwPointF first = left_normal(stretch_at(loop, index + loop->len - 1)->at, here->at);
    MwPointF second = left_normal(here->at, stretch_at(loop, index + 1)->at);
    gboolean rounded = ink_is_rock(interior, loop, index);
    double sine = first.x * second.y - first.y * second.x;

    /* The small turns of a cave would fold its back over. */
    if (before == after && after > 0 && here->look == LOOK_CAVE_WALL) {
        if (!(here->seed.y & 1))
            line_to(interior, path,
                    point_add(here->at,
                              left_normal(stretch_at(loop, index + loop->len - 3)->at,
                                          stretch_at(loop, index + 3)->at),
                              after));
    } else if (before == after && rounded && sine > 0.6) {
        mw_path_round(path, mw_brush_pixel(interior, point_add(here->at, first, after)),
                      mw_brush_pixel(interior, point_add(here->at, here->out, after)),
                      mw_brush_pixel(interior, point_add(here->at, second, after)));
    } else if (before == after) {
        if (fabs(sine) > 1e-6)
            line_to(interior, path, point_add(here->at, here->out, after));
    } else if (fabs(sine) > 0.6) {
        line_to(interior, path,
                point_add(here->at,
                          (MwPointF){before * second.y - after * first.y,
                                     after * first.x - before * second.x},
                          1 / sine));
    } else {
        line_to(interior, path, point_add(here->at, first, before));
        line_to(interior, path, point_add(here->at, second, after));
    }
}

/* Adds the ring between a loop and its back, unless that has no depth anywhere. */
static void
trace_ring(const Interior *interior, GArray *path, const GArray *loop, DepthFunc depth_of)
{
    guint first = path->len;
    double before = depth_of(interior, loop, loop->len - 1);
    double deepest = 0;

    for (guint i = 0; i < loop->len; i++) {
        double after = depth_of(interior, loop, i);

        trace_back(interior, path, loop, i, before, after);
        deepest = MAX(deepest, after);
        before = after;
    }
    if (deepest == 0) {
        g_array_set_size(path, first);
        return;
    }
    mw_path_close(path);
    for (guint i = loop->len; i-- > 0;) {
        MwPointF at = stretch_at(loop, i)->at;
        MwPointF from = stretch_at(loop, i + loop->len - 1)->at;
        MwPointF to = stretch_at(loop, i + 1)->at;

        if ((from.x != at.x || at.x != to.x) && (from.y != at.y || at.y != to.y))
            line_to(interior, path, at);
    }
    mw_path_close(path);
}

static void
fill_rings(const Interior *interior, const GPtrArray *loops, DepthFunc depth_of, MwColor color)
{
    g_autoptr(GArray) path = mw_path_new();

    for (guint i = 0; i < loops->len; i++)
        trace_ring(interior, path, loops->pdata[i], depth_of);
    mw_brush_fill(interior, path, color);
}

/* Follows the walls of some loops, moved outwards `by` so much and then by `shift`. */
static void
trace_walls(const Interior *interior, GArray *path, const GPtrArray *loops, double by,
            MwPointF shift)
{
    for (guint i = 0; i < loops->len; i++) {
        const GArray *loop = loops->pdata[i];

        /* The first stretch comes again, so that its corner is joined. */
        for (guint j = 0; j <= loop->len; j++) {
            const Stretch *here = stretch_at(loop, j);
            const Stretch *next = stretch_at(loop, j + 1);

            if (interior_is_near(interior, here->at, 3) && ink_is_wall(interior, loop, j))
                mw_brush_line(interior, path,
                              point_add(point_add(here->at, here->out, by), shift, 1),
                              point_add(point_add(next->at, next->out, by), shift, 1));
        }
    }
}

/* Where a floor ends with no wall. For players that is only where their knowledge ends. */
static void
add_open_edges(const Interior *interior, GArray *path)
{
    const MwScene *scene = interior->scene;

    for (guint i = 0; i < interior->outline->len && !(scene->stage && scene->stage->known); i++) {
        const GArray *loop = interior->outline->pdata[i];

        for (guint j = 0; j < loop->len; j++) {
            MwPointF from = stretch_at(loop, j)->at;
            MwPointF to = stretch_at(loop, j + 1)->at;

            if (!stretch_at(loop, j)->look && interior_is_near(interior, from, 2) &&
                mw_rect_contains(scene->extent, cell_of(point_between(from, to, 0.5))))
                mw_brush_line(interior, path, from, to);
        }
    }
    ink_stroke(interior, path, INK_DETAIL);
}

static void
trace_rectangle(const Interior *interior, GArray *path, MwPointF from, MwPointF to)
{
    MwPointF a = mw_brush_pixel(interior, from);
    MwPointF b = mw_brush_pixel(interior, to);

    mw_path_box(path, (MwRectF){MIN(a.x, b.x), MIN(a.y, b.y), fabs(b.x - a.x), fabs(b.y - a.y)}, 0);
}

static void
trace_partitions(const Interior *interior, GArray *path, double width, MwPointF shift)
{
    MwRect near = mw_rect_intersect(interior->scene->extent, interior_near(interior, 2));

    MW_FOR_CELLS (at, near) {
        const InteriorCell *cell = interior_cell(interior, at);
        guint arms = mw_partition_arms(cell);
        MwPointF middle = point_add(cell_middle(at), shift, 1);

        if (cell->kind == CELL_PARTITION && !arms)
            trace_rectangle(interior, path, point_add(middle, (MwPointF){1, 1}, -POST / 2),
                            point_add(middle, (MwPointF){1, 1}, POST / 2));
        for (MwDirection side = MW_NORTH; arms && side <= MW_WEST; side++) {
            MwPointF way = side_vector(side);
            MwPointF right = side_vector(right_of(side));

            if (arms & 1U << side)
                trace_rectangle(
                    interior, path,
                    point_add(point_add(middle, way, -width / 2), right, -width / 2),
                    point_add(point_add(middle, way, mw_partition_arm_length(interior, at, side)),
                              right, width / 2));
        }
    }
}

/* Closes masonry where it ends. */
static void
add_caps(const Interior *interior, GArray *path, const GArray *loop)
{
    for (guint i = 0; i < loop->len; i++) {
        gboolean ends = masonry_depth(interior, loop, i) > 0;
        guint wall = ends ? i : i + 1;
        MwPointF at = stretch_at(loop, i + 1)->at;

        if (ends == (masonry_depth(interior, loop, i + 1) > 0))
            continue;

        MwPointF out = left_normal(stretch_at(loop, wall)->at, stretch_at(loop, wall + 1)->at);

        mw_brush_line(interior, path, point_add(at, out, LINE_OFFSET - INK_WALL / 2),
                      point_add(at, out, INK_MASONRY));
    }
    ink_stroke(interior, path, INK_MASONRY - POCHE);
}

/* A floor may bulge into the cell of a shaped wall, so that is filled in small squares. */
static void
trace_shaped_core(const Interior *interior, const OutlineIndex *index, GArray *path, MwPoint at)
{
    const double side = 1.0 / CORE_PARTS;

    MW_FOR_CELLS (part, ((MwRect){0, 0, CORE_PARTS, CORE_PARTS})) {
        MwPointF from = {at.x + part.x * side, at.y + part.y * side};
        MwPointF to = {from.x + side, from.y + side};
        Vicinity near;

        mw_outline_gather(index, point_between(from, to, 0.5), &near);
        if (!near.count || (mw_vicinity_is_solid(&near, from) && mw_vicinity_is_solid(&near, to) &&
                            mw_vicinity_is_solid(&near, (MwPointF){from.x, to.y}) &&
                            mw_vicinity_is_solid(&near, (MwPointF){to.x, from.y})))
            trace_rectangle(interior, path, from, to);
    }
}

/* A thick wall inside a building is grey all through. */
static void
add_cores(const Interior *interior, GArray *path)
{
    MwRect near = mw_rect_intersect(interior->scene->extent, interior_near(interior, 1));
    g_autoptr(OutlineIndex) index = mw_outline_index_new(interior);

    MW_FOR_CELLS (at, near) {
        if (!is_enclosed(interior, at))
            continue;
        if (interior_cell(interior, at)->borrowed)
            trace_shaped_core(interior, index, path, at);
        else
            trace_rectangle(interior, path, (MwPointF){at.x, at.y}, (MwPointF){at.x + 1, at.y + 1});
    }
    mw_brush_fill(interior, path, INK_GREY);
}

void
mw_ink_walls_add(const Interior *interior)
{
    g_autoptr(GArray) path = mw_path_new();

    trace_partitions(interior, path, THIN_WALL, (MwPointF){0});
    mw_brush_fill(interior, path, INK_BLACK);
    /* Pools, shadows and the grid run on under the rock. */
    mw_rock_fill(interior, INK_WHITE);
    fill_rings(interior, interior->outline, rock_depth, interior->detailed ? INK_PALE : INK_GREY);
    if (interior->detailed)
        mw_ink_hatching_add(interior);
    fill_rings(interior, interior->outline, masonry_depth, INK_BLACK);
    fill_rings(interior, interior->outline, poche_depth, INK_GREY);
    if (ink_is_building(interior)) {
        add_cores(interior, path);
        for (guint i = 0; i < interior->outline->len; i++)
            add_caps(interior, path, interior->outline->pdata[i]);
    }
    fill_rings(interior, interior->houses, house_depth, INK_BLACK);
    add_open_edges(interior, path);
    trace_walls(interior, path, interior->outline, LINE_OFFSET, (MwPointF){0});
    ink_stroke(interior, path, INK_WALL);
}

/* Light falls from the upper left. */
void
mw_ink_shadows_add(const Interior *interior)
{
    g_autoptr(GArray) path = mw_path_new();

    trace_walls(interior, path, interior->outline, 0, point_add((MwPointF){0}, SHADOW, 0.5));
    trace_walls(interior, path, interior->houses, 0, point_add((MwPointF){0}, SHADOW, 0.5));
    mw_brush_stroke(interior, path, INK_PALE, SHADOW.y);
    trace_partitions(interior, path, THIN_WALL, point_add((MwPointF){0}, SHADOW, 0.6));
    mw_brush_fill(interior, path, INK_PALE);
}
