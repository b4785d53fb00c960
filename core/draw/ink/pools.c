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
trace_broken_curve(const Interior *interior, GArray *path, const GArray *loop, double by, double share)
{
    MwPointF points[3];

    for (guint i = 0; i < loop->len; i++) {
        MwPointF at = stretch_at(loop, i + 1)->at;

        if (value_noise((MwPointF){at.x * 1.3 + 40 * by, at.y * 1.3}, 56) > share ||
            interior_cell(interior, cell_of(at))->kind <= CELL_WALL)
            continue;
        for (guint j = 0; j < 3; j++)
            points[j] = mw_brush_pixel(interior, point_add(stretch_at(loop, i + j)->at, stretch_at(loop, i + j)->out, by));
        mw_path_move(path, point_between(points[0], points[1], 0.5));
        mw_path_curve(path, point_between(points[1], points[0], 1.0 / 6), point_between(points[1], points[2], 1.0 / 6), point_between(points[1], points[2], 0.5));
    }
}

/* Returns a point of a lattice with two to a cell. */
static MwPointF
mark_place(MwPoint at)
{
    return jitter((MwPointF){(at.x + (at.y % 2 ? 0.25 : 0.75)) / 2, (at.y + 0.5) / 2}, at, 50, 0.09);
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

/* Plates of black crust float on it. */
static void
add_lava(const Interior *interior, GArray *path)
{
    g_autoptr(GPtrArray) shores = trace_shores(interior, 1 << LOOK_LAVA, 0);
    MwRect lattice = mark_lattice(interior);

    trace_curves(interior, path, shores, 0);
    ink_draw(interior, path, INK_GREY, INK_OUTLINE * 1.8);
    if (!interior->detailed)
        return;

    g_autoptr(GArray) bubbles = mw_path_new();

    MW_FOR_CELLS (at, lattice) {
        if (!mw_pool_surrounds(interior, mark_place(at), 0.3, 1 << LOOK_LAVA))
            continue;

        double radius = MIN(0.23, 0.5 * smooth_chance(at, 2.5, 52) + 0.14 * chance(at, 53) - 0.14);

        if (radius > 0.12)
            mw_brush_lump(interior, path, mark_place(at), radius, at);
        else
            mw_brush_disc(interior, bubbles, mark_place(at), 0.05 + 0.06 * chance(at, 54));
    }
    mw_brush_fill(interior, path, INK_BLACK);
    ink_draw(interior, bubbles, INK_WHITE, INK_DETAIL);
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

            mw_brush_line(interior, path, point_add(at, out, j % 2 ? -0.14 : 0), point_add(at, out, -0.33));
        }
    }
    ink_stroke(interior, path, INK_DETAIL * 1.2);
}

void
mw_ink_pools_add(const Interior *interior)
{
    MwRect near = interior_near(interior, 3);
    g_autoptr(GArray) path = mw_path_new();
    int present = 0;

    MW_FOR_CELLS (at, near)
        present |= 1 << interior_cell(interior, at)->pool;
    if (present & ANY_WATER)
        add_water(interior, path);
    if (present & 1 << LOOK_LAVA)
        add_lava(interior, path);
    if (present & 1 << LOOK_CHASM)
        add_chasm(interior, path);
}
