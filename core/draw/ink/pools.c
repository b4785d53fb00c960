/* Water, lava and chasms in ink. */
#include "../outdoor/outdoor.h"
#include "plan.h"

#define ANY_WATER (1 << LOOK_SHALLOWS | 1 << LOOK_WATER | 1 << LOOK_DEEP_WATER)

/* Returns a new array of the loops of some pools, with their corners cut. */
static GPtrArray *
trace_shores(const Interior *interior, int pools, double rough)
{
    g_autoptr(GPtrArray) shores = mw_pool_shores(interior, pools);
    GPtrArray *loops = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);

    for (guint i = 0; i < shores->len; i++)
        g_ptr_array_add(loops, mw_loop_cut_corners(shores->pdata[i], rough, 2));
    return loops;
}

static void
trace_curves(const Interior *interior, GArray *path, const GPtrArray *loops, double by)
{
    for (guint i = 0; i < loops->len; i++)
        mw_brush_curve(interior, path, loops->pdata[i], by);
}

/* Adds the pieces of a smooth line `by` so much outside a shore, where noise is under `share`. */
static void
trace_broken_curve(const Interior *interior, GArray *path, const GArray *loop, double by,
                   double share)
{
    MwPointF points[3];

    for (guint i = 0; i < loop->len; i++) {
        MwPointF at = stretch_at(loop, i + 1)->at;

        if (value_noise((MwPointF){at.x * 1.3 + 40 * by, at.y * 1.3}, 56) > share ||
            interior_cell(interior, cell_of(at))->kind <= CELL_WALL)
            continue;
        for (guint j = 0; j < 3; j++)
            points[j] = mw_brush_pixel(
                interior, point_add(stretch_at(loop, i + j)->at, stretch_at(loop, i + j)->out, by));
        mw_path_move(path, point_between(points[0], points[1], 0.5));
        mw_path_curve(path, point_between(points[1], points[0], 1.0 / 6),
                      point_between(points[1], points[2], 1.0 / 6),
                      point_between(points[1], points[2], 0.5));
    }
}

/* Returns a point of a lattice with two to a cell. */
static MwPointF
mark_place(MwPoint at)
{
    return jitter((MwPointF){(at.x + (at.y % 2 ? 0.25 : 0.75)) / 2, (at.y + 0.5) / 2}, at, 50,
                  0.09);
}

static MwRect
mark_lattice(const Interior *interior)
{
    MwRect near = interior_near(interior, 1);

    return (MwRect){near.x * 2, near.y * 2, near.width * 2, near.height * 2};
}

/* Water that cannot be waded is darker. */
static void
add_water(const Interior *interior, GArray *path)
{
    g_autoptr(GPtrArray) shores = trace_shores(interior, ANY_WATER, 0);
    g_autoptr(GPtrArray) depths = trace_shores(interior, ANY_WATER & ~(1 << LOOK_SHALLOWS), 0);
    MwRect lattice = mark_lattice(interior);

    trace_curves(interior, path, shores, 0);
    ink_draw(interior, path, INK_PALE, INK_OUTLINE);
    trace_curves(interior, path, depths, -0.1);
    mw_brush_fill(interior, path, INK_GREY);
    if (!interior->detailed)
        return;
    for (guint i = 0; i < shores->len; i++) {
        trace_broken_curve(interior, path, shores->pdata[i], -0.13, 0.68);
        trace_broken_curve(interior, path, shores->pdata[i], -0.28, 0.36);
    }
    MW_FOR_CELLS (at, lattice)
        if (chance(at, 54) < 0.13 && mw_pool_surrounds(interior, mark_place(at), 0.5, ANY_WATER))
            mw_ripple_add(interior, path, mark_place(at), 0.16 + 0.1 * chance(at, 55));
    ink_stroke(interior, path, INK_DETAIL);
}

static void
trace_flame(const Interior *interior, GArray *path, MwPointF middle, double size)
{
    /* A start, and three points for each curve: three tongues on a round base. */
    static const MwPointF shape[] = {{0.05, -1.2},  {-0.1, -0.7},  {0.35, -0.5},  {0.3, -0.05},
                                     {0.5, -0.15},  {0.6, -0.35},  {0.65, -0.55}, {1.05, 0.2},
                                     {0.7, 0.85},   {0, 0.85},     {-0.7, 0.85},  {-1, 0.2},
                                     {-0.7, -0.45}, {-0.6, -0.2},  {-0.5, -0.1},  {-0.35, -0.05},
                                     {-0.55, -0.5}, {-0.3, -0.95}, {0.05, -1.2}};
    MwPointF points[G_N_ELEMENTS(shape)];

    for (guint i = 0; i < G_N_ELEMENTS(shape); i++)
        points[i] = mw_brush_pixel(interior, point_add(middle, shape[i], size));
    mw_path_move(path, points[0]);
    for (guint i = 1; i < G_N_ELEMENTS(shape); i += 3)
        mw_path_curve(path, points[i], points[i + 1], points[i + 2]);
    mw_path_close(path);
}

/* A black crust lies round the melt, which has flames and bubbles on it. */
static void
add_lava(const Interior *interior, GArray *path)
{
    g_autoptr(GPtrArray) shores = trace_shores(interior, 1 << LOOK_LAVA, 0);
    g_autoptr(GPtrArray) melts = trace_shores(interior, 1 << LOOK_LAVA, 0.1);
    g_autoptr(GArray) bubbles = mw_path_new();
    MwRect lattice = mark_lattice(interior);

    trace_curves(interior, path, shores, 0);
    ink_draw(interior, path, INK_BLACK, INK_OUTLINE);
    trace_curves(interior, path, melts, -0.12);
    mw_brush_fill(interior, path, INK_GREY);
    if (!interior->detailed)
        return;
    for (guint i = 0; i < melts->len; i++)
        trace_broken_curve(interior, path, melts->pdata[i], -0.27, 0.6);
    ink_stroke(interior, path, INK_OUTLINE);
    MW_FOR_CELLS (at, lattice) {
        MwPointF place = jitter(mark_place(at), at, 57, 0.06);

        if (!mw_pool_surrounds(interior, place, 0.42, 1 << LOOK_LAVA))
            continue;
        if (!(at.x & 1) && !(at.y & 1) && chance(at, 53) < 0.75)
            trace_flame(interior, path, place, 0.27 + 0.07 * chance(at, 54));
        else if (chance(at, 53) < 0.3)
            mw_brush_disc(interior, bubbles, place, 0.04 + 0.06 * chance(at, 54));
    }
    ink_draw(interior, bubbles, INK_WHITE, INK_DETAIL);
    ink_draw(interior, path, INK_WHITE, INK_OUTLINE * 0.8);
}

/* Hachures run down from a broken edge into the dark. */
static void
add_chasm(const Interior *interior, GArray *path)
{
    g_autoptr(GPtrArray) edges = trace_shores(interior, 1 << LOOK_CHASM, 0.07);

    for (guint i = 0; i < edges->len; i++)
        mw_brush_loop(interior, path, edges->pdata[i], 0);
    ink_draw(interior, path, INK_GREY, INK_OUTLINE * 1.5);
    for (guint i = 0; i < edges->len; i++)
        mw_brush_loop(interior, path, edges->pdata[i], -0.3);
    mw_brush_fill(interior, path, INK_BLACK);
    for (guint i = 0; i < edges->len && interior->detailed; i++) {
        const GArray *loop = edges->pdata[i];

        for (guint j = 0; j < 4 * loop->len; j++) {
            const Stretch *here = stretch_at(loop, j / 4);
            const Stretch *next = stretch_at(loop, j / 4 + 1);
            MwPointF at = point_between(here->at, next->at, j % 4 / 4.0);
            MwPointF out = point_between(here->out, next->out, j % 4 / 4.0);

            mw_brush_line(interior, path, point_add(at, out, j % 2 ? -0.14 : 0),
                          point_add(at, out, -0.33));
        }
    }
    ink_stroke(interior, path, INK_DETAIL * 1.2);
}

/* Returns the pools in and near the area, as bits. */
static int
find_pools(const Interior *interior)
{
    MwRect near = interior_near(interior, 3);
    int pools = 0;

    MW_FOR_CELLS (at, near)
        pools |= 1 << interior_cell(interior, at)->pool;
    return pools;
}

void
mw_ink_water_add(const Interior *interior)
{
    g_autoptr(GArray) path = mw_path_new();

    if (find_pools(interior) & ANY_WATER)
        add_water(interior, path);
}

void
mw_ink_hazards_add(const Interior *interior)
{
    g_autoptr(GArray) path = mw_path_new();
    int pools = find_pools(interior);

    if (pools & 1 << LOOK_LAVA)
        add_lava(interior, path);
    if (pools & 1 << LOOK_CHASM)
        add_chasm(interior, path);
}
