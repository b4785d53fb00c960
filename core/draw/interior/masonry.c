/* Bands of dressed stone along the outline, partitions of timber and plaster, and the shadows of
 * both. */
#include "interior.h"

#define DARKEST ((MwColor){122, 119, 128, 255})
#define LIGHTEST ((MwColor){158, 154, 157, 255})
#define DARKEST_PLASTER ((MwColor){216, 202, 174, 255})
#define LIGHTEST_PLASTER ((MwColor){221, 208, 181, 255})
#define DARKEST_POST ((MwColor){92, 60, 42, 255})
#define LIGHTEST_POST ((MwColor){108, 72, 48, 255})
#define LIT_EDGE ((MwColor){255, 250, 235, 70})
#define SHADOW ((MwColor){26, 20, 40, 19})
#define GLOOM ((MwColor){26, 20, 40, 11})
#define STEP ((MwColor){160, 151, 134, 255})
#define TONES 4
/* The ink along a wall's face, and the half of a joint. */
#define INK_LINE 0.04
#define JOINT 0.014
#define BEVEL 0.05
#define SHADOW_COATS 5
/* How far behind its face a wall inside a building is filled. */
#define CORE 0.7
#define LONGEST_ARM 1.5

/* Corner stones lie over the others, so they have paths of their own. */
typedef struct {
    const Interior *interior;
    GArray *bed, *edges;
    GPtrArray *stones;
    MwColor darkest, lightest;
} Course;

static Course
course_new(const Interior *interior, MwColor darkest, MwColor lightest)
{
    return (Course){interior, mw_path_new(), mw_path_new(), mw_brush_paths(TONES),
                    darkest,  lightest};
}

static void
course_finish(Course *course)
{
    mw_brush_fill(course->interior, course->bed, INK);
    for (guint i = 0; i < TONES; i++)
        mw_brush_fill(course->interior, course->stones->pdata[i],
                      mw_color_between(course->darkest, course->lightest, (double)i / (TONES - 1)));
    mw_brush_fill(course->interior, course->edges, LIT_EDGE);
    g_array_unref(course->bed);
    g_array_unref(course->edges);
    g_ptr_array_unref(course->stones);
}

/* Moves each side of a clockwise quadrilateral inwards. */
static void
inset(const MwPointF *corners, const double *by, MwPointF *inner)
{
    for (guint i = 0; i < 4; i++)
        inner[i] = corners[i];
    for (guint i = 0; i < 4; i++) {
        MwPointF out = left_normal(corners[i], corners[(i + 1) % 4]);

        inner[i] = point_add(inner[i], out, -by[i]);
        inner[(i + 1) % 4] = point_add(inner[(i + 1) % 4], out, -by[i]);
    }
}

/* Light falls from the upper left. */
static void
add_lit_edges(const Course *course, const MwPointF *stone)
{
    for (guint i = 0; i < 4; i++) {
        MwPointF a = stone[i];
        MwPointF b = stone[(i + 1) % 4];
        MwPointF out = left_normal(a, b);

        if (out.x + out.y < -0.5)
            mw_brush_polygon(
                course->interior, course->edges,
                (MwPointF[]){a, b, point_add(b, out, -BEVEL), point_add(a, out, -BEVEL)}, 4);
    }
}

/* `corners` run clockwise, and the first and third sides are the wall's faces. `ends` is how much
 * ink the other two get; a piece that has none is smooth. */
static void
add_stone(const Course *course, const MwPointF *corners, double ends, MwPoint seed)
{
    const Interior *interior = course->interior;
    MwPointF shape[4];

    if (!interior->detailed) {
        mw_brush_polygon(interior, course->stones->pdata[TONES / 2], corners, 4);
        return;
    }
    inset(corners, (double[]){-INK_LINE / 2, -JOINT, -INK_LINE / 2, -JOINT}, shape);
    mw_brush_polygon(interior, course->bed, shape, 4);
    inset(corners, (double[]){INK_LINE / 2, ends, INK_LINE / 2, ends}, shape);
    for (guint i = 0; i < 4; i++)
        shape[i] = jitter(shape[i], seed, 8 + 2 * i, 0.011);
    mw_brush_polygon(interior, course->stones->pdata[(int)(chance(seed, 6) * TONES)], shape, 4);
    if (ends > 0)
        add_lit_edges(course, shape);
}

static gboolean
is_masonry(const Stretch *stretch)
{
    return stretch->look != LOOK_NONE && stretch->look != LOOK_CAVE_WALL;
}

/* Stones are mitred round a curve, and end square at a sharp corner. */
static gboolean
is_corner(const Stretch *stretch)
{
    return stretch->out.x * stretch->out.x + stretch->out.y * stretch->out.y > 1.4;
}

static void
add_corner_stone(const Course *course, const Stretch *before, const Stretch *here, MwPointF next)
{
    MwPointF first = left_normal(before->at, here->at);
    MwPointF second = left_normal(here->at, next);
    gboolean juts = first.x * second.y - first.y * second.x < 0;
    double turn = juts ? -1 : 1;

    /* Where a curve meets a straight wall, the stone is square to that. */
    if (before->look == LOOK_ROUND_WALL)
        first = (MwPointF){turn * second.y, -turn * second.x};
    else if (here->look == LOOK_ROUND_WALL)
        second = (MwPointF){-turn * first.y, turn * first.x};

    MwPointF a = point_add(here->at, first, before->depth);
    MwPointF b = point_add(here->at, second, here->depth);
    MwPointF far = point_add(a, second, here->depth);

    add_stone(course, (MwPointF[]){here->at, juts ? b : a, far, juts ? a : b}, INK_LINE / 2,
              (MwPoint){here->seed.x, here->seed.y + 1});
}

static void
add_band(const Course *course, const Course *corners, GArray *cores, const GArray *loop)
{
    for (guint i = 0; i < loop->len; i++) {
        const Stretch *before = stretch_at(loop, i + loop->len - 1);
        const Stretch *here = stretch_at(loop, i);
        const Stretch *next = stretch_at(loop, i + 1);

        if (!is_masonry(here) || !interior_is_near(course->interior, here->at, 2))
            continue;

        MwPointF out = left_normal(here->at, next->at);
        double depth =
            here->depth + (here->depth == BAND ? 0.05 * (chance(here->seed, 7) - 0.5) : 0);

        add_stone(course,
                  (MwPointF[]){next->at, here->at,
                               point_add(here->at, is_corner(here) ? out : here->out, depth),
                               point_add(next->at, is_corner(next) ? out : next->out, depth)},
                  JOINT, here->seed);
        if (here->enclosed)
            mw_brush_polygon(
                course->interior, cores,
                (MwPointF[]){next->at, here->at,
                             point_add(here->at, is_corner(here) ? out : here->out, CORE),
                             point_add(next->at, is_corner(next) ? out : next->out, CORE)},
                4);
        if (is_corner(here) && is_masonry(before))
            add_corner_stone(corners, before, here, next->at);
    }
}

/* A partition that ends still takes its whole cell, as it does for those who walk. */
guint
mw_partition_arms(const InteriorCell *cell)
{
    guint arms = cell->kind == CELL_PARTITION ? cell->arms : 0;

    return arms & (arms - 1) ? arms : (arms | arms << 2 | arms >> 2) & 15;
}

/* Adds a piece on the line from `middle` to a side, between two distances. */
static void
add_slab(const Course *course, MwPointF middle, MwDirection side, const double span[2],
         double width, double ends)
{
    MwPointF from = point_add(middle, side_vector(side), span[0]);
    MwPointF to = point_add(middle, side_vector(side), span[1]);
    MwPointF right = side_vector(right_of(side));

    add_stone(course,
              (MwPointF[]){point_add(from, right, -width / 2), point_add(to, right, -width / 2),
                           point_add(to, right, width / 2), point_add(from, right, width / 2)},
              ends, (MwPoint){(int)floor(middle.x), (int)floor(middle.y)});
}

static gboolean
meets_round_wall(const Interior *interior, MwPoint at, MwDirection side)
{
    MwPoint wall = mw_point_step(at, side, 1);

    return interior_cell(interior, wall)->kind == CELL_WALL &&
           mw_rect_contains(interior_near(interior, 2), wall) &&
           (interior_beside(interior, wall, right_of(side))->look == LOOK_ROUND_WALL ||
            interior_beside(interior, wall, (side + 3) % 4)->look == LOOK_ROUND_WALL ||
            interior_beside(interior, at, side)->look == LOOK_ROUND_WALL);
}

double
mw_partition_arm_length(const Interior *interior, MwPoint at, MwDirection side)
{
    MwPointF middle = cell_middle(at);
    MwPointF way = side_vector(side);

    for (guint i = 0; i < interior->outline->len && meets_round_wall(interior, at, side); i++) {
        const GArray *loop = interior->outline->pdata[i];

        for (guint j = 0; j < loop->len; j++) {
            MwPointF a = point_add(stretch_at(loop, j)->at, middle, -1);
            MwPointF b = point_add(stretch_at(loop, j + 1)->at, middle, -1);
            double aside[] = {a.x * way.y - a.y * way.x, b.x * way.y - b.y * way.x};

            if ((aside[0] < 0) == (aside[1] < 0))
                continue;

            MwPointF crossing = point_between(a, b, aside[0] / (aside[0] - aside[1]));
            double length = crossing.x * way.x + crossing.y * way.y;

            if (length > 0.4 && length < LONGEST_ARM)
                return length + PARTITION / 2;
        }
    }
    return 0.5;
}

/* A post stands where a partition turns or branches. */
static void
add_partition(const Course *plaster, const Course *posts, MwPoint at, guint arms)
{
    double post = arms ? PARTITION + 0.06 : 0.6;

    for (MwDirection side = MW_NORTH; side <= MW_WEST; side++)
        if (arms & 1U << side)
            add_slab(plaster, cell_middle(at), side,
                     (double[]){0, mw_partition_arm_length(plaster->interior, at, side)}, PARTITION,
                     -2 * JOINT);
    if (arms != 5 && arms != 10)
        add_slab(posts, cell_middle(at), MW_EAST, (double[]){-post / 2, post / 2}, post,
                 INK_LINE / 2);
}

/* Returns whether thick walls between rooms meet in a cell, where their bands would leave gaps. */
static gboolean
is_junction(const Interior *interior, MwPoint at)
{
    int walls = 0;

    for (MwDirection side = MW_NORTH; side <= MW_WEST; side++) {
        CellKind next = interior_beside(interior, at, side)->kind;

        if (!mw_rect_contains(interior->scene->extent, mw_point_step(at, side, 1)) ||
            next == CELL_VOID ||
            interior_cell(interior, across_corner(at, side))->kind == CELL_VOID)
            return FALSE;
        walls += (next == CELL_WALL || next == CELL_DOOR) &&
                 interior_cell(interior, across_corner(at, side))->kind > CELL_WALL &&
                 interior_cell(interior, across_corner(at, (side + 3) % 4))->kind > CELL_WALL;
    }
    return walls >= 2 && interior_cell(interior, at)->look == LOOK_WALL &&
           !interior_cell(interior, at)->borrowed;
}

static void
add_cell(const Interior *interior, GArray *path, MwPoint at)
{
    mw_path_box(path, mw_rectf(scene_pixels(interior->scene, (MwRectF){at.x, at.y, 1, 1})), 0);
}

/* A slab that is as wide as the door, from the room's floor to a little beyond the wall. */
static void
add_doorstep(const Interior *interior, GArray *path, MwPoint at)
{
    MwPointF inwards = mw_fitting_shift(interior, at);
    MwPointF middle = point_add(cell_middle(at), inwards, 0.5);
    MwPointF half = {0.5 - fabs(inwards.x) / 2, 0.5 - fabs(inwards.y) / 2};

    mw_path_box(
        path,
        mw_rectf(scene_pixels(interior->scene, (MwRectF){middle.x - half.x, middle.y - half.y,
                                                         2 * half.x, 2 * half.y})),
        0);
}

/* A window in a wall between two open spaces has a sill as deep as the wall. */
static void
add_sill(const Interior *interior, GArray *path, MwPoint at)
{
    for (MwDirection side = MW_NORTH; side <= MW_EAST; side++) {
        MwPointF middle = mw_brush_pixel(interior, cell_middle(at));
        double scale = interior->scene->options.scale;
        MwPointF half = {scale * (side == MW_NORTH ? 0.38 : 0.5),
                         scale * (side == MW_NORTH ? 0.5 : 0.38)};

        if (interior_beside(interior, at, side)->kind > CELL_WALL &&
            interior_beside(interior, at, opposite_of(side))->kind > CELL_WALL)
            mw_path_box(path,
                        (MwRectF){middle.x - half.x, middle.y - half.y, 2 * half.x, 2 * half.y}, 0);
    }
}

void
mw_masonry_add(const Interior *interior)
{
    Course course = course_new(interior, DARKEST, LIGHTEST);
    Course corners = course_new(interior, DARKEST, LIGHTEST);
    Course plaster = course_new(interior, DARKEST_PLASTER, LIGHTEST_PLASTER);
    Course posts = course_new(interior, DARKEST_POST, LIGHTEST_POST);
    g_autoptr(GArray) sills = mw_path_new();
    g_autoptr(GArray) cores = mw_path_new();
    MwRect near = interior_near(interior, 1);

    MW_FOR_CELLS (at, near) {
        const InteriorCell *cell = interior_cell(interior, at);

        if (cell->kind == CELL_PARTITION)
            add_partition(&plaster, &posts, at, mw_partition_arms(cell));
        else if (cell->kind == CELL_HOUSE_DOOR)
            add_doorstep(interior, sills, at);
        else if (cell->kind == CELL_WALL && cell->look == LOOK_WINDOW)
            add_sill(interior, sills, at);
        else if (cell->kind == CELL_WALL &&
                 (is_junction(interior, at) || (!cell->borrowed && is_enclosed(interior, at))))
            add_cell(interior, cores, at);
    }
    for (guint i = 0; i < interior->outline->len; i++)
        add_band(&course, &corners, cores, interior->outline->pdata[i]);
    for (guint i = 0; i < interior->houses->len; i++)
        add_band(&course, &corners, cores, interior->houses->pdata[i]);
    mw_brush_fill(interior, cores, DARKEST);
    course_finish(&plaster);
    course_finish(&posts);
    course_finish(&course);
    course_finish(&corners);
    mw_display_list_add_path(
        interior->area->list, MW_DRAW_TILES,
        &(MwPathItem){sills, STEP, INK, INK_LINE * interior->scene->options.scale});
}

/* Follows the middle of the walls, moved `by` so much. A cave's smallest turns are left out. */
static void
trace_shadows(const Interior *interior, GArray *path, const GPtrArray *loops, MwPointF by)
{
    for (guint i = 0; i < loops->len; i++) {
        const GArray *loop = loops->pdata[i];

        for (guint j = 0; j < loop->len; j++) {
            const Stretch *here = stretch_at(loop, j);
            const Stretch *next = stretch_at(loop, here->look == LOOK_CAVE_WALL ? ++j + 1 : j + 1);
            double inside = loops == interior->houses ? BAND / 2 : 0;

            if (here->look && interior_is_near(interior, here->at, 2))
                mw_brush_line(interior, path,
                              point_add(point_add(here->at, by, 1), here->out, inside),
                              point_add(point_add(next->at, by, 1), next->out, inside));
        }
    }
}

static void
trace_partitions(const Interior *interior, GArray *path, MwPointF by)
{
    MwRect near = interior_near(interior, 1);

    MW_FOR_CELLS (at, near) {
        guint arms = mw_partition_arms(interior_cell(interior, at));
        MwPointF middle = point_add(cell_middle(at), by, 1);

        for (MwDirection side = MW_NORTH; arms && side <= MW_WEST; side++)
            if (arms & 1U << side)
                mw_brush_line(interior, path, middle, point_add(middle, side_vector(side), 0.5));
    }
}

/* Coats of one thin colour, each wider than the last and farther from the light. */
void
mw_wall_shadows_add(const Interior *interior)
{
    g_autoptr(GArray) path = mw_path_new();

    trace_shadows(interior, path, interior->outline, (MwPointF){0.04, 0.05});
    mw_brush_stroke(interior, path, GLOOM, 0.95);
    for (int coat = 1; coat <= SHADOW_COATS; coat++) {
        MwPointF by = {0.02 * coat, 0.026 * coat};
        double width = 0.02 + 0.095 * coat;

        trace_shadows(interior, path, interior->outline, by);
        mw_brush_stroke(interior, path, SHADOW, width);
        trace_shadows(interior, path, interior->houses, by);
        mw_brush_stroke(interior, path, SHADOW, BAND + width);
        trace_partitions(interior, path, point_add((MwPointF){0}, by, 0.7));
        mw_brush_stroke(interior, path, SHADOW, PARTITION + width * 0.6);
    }
}
