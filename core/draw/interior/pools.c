/* Water, lava and chasms as pools with a shore. */
#include "interior.h"

#define MOST_COATS 6

/* The pool's shape, moved `by` so much outwards, in a colour. */
typedef struct {
    double by;
    MwColor color;
} Coat;

typedef struct {
    Look look;
    /* The pools that it also lies under, as bits. */
    guint under;
    Coat coats[MOST_COATS];
    /* Ripples, or the crust of lava. */
    MwColor marks;
    gboolean jagged;
} PoolStyle;

/* clang-format off */
static const PoolStyle styles[] = {
    {LOOK_SHALLOWS, 1U << LOOK_WATER | 1U << LOOK_DEEP_WATER,
     {{0.14, {30, 40, 48, 30}}, {0.035, {22, 54, 68, 80}}, {0.005, {160, 226, 232, 84}},
      {-0.045, {24, 120, 150, 62}}, {-0.16, {30, 118, 156, 24}}, {-0.3, {28, 108, 150, 20}}},
     {226, 248, 246, 130}},
    {LOOK_WATER, 1U << LOOK_DEEP_WATER,
     {{-0.06, {44, 118, 150, 70}}, {-0.16, {44, 114, 148, 80}}, {-0.26, {44, 110, 146, 130}},
      {-0.36, {52, 118, 146, 255}}},
     {200, 234, 240, 90}},
    {LOOK_DEEP_WATER, 0,
     {{-0.04, {28, 76, 116, 44}}, {-0.12, {28, 72, 114, 50}}, {-0.2, {26, 68, 110, 60}},
      {-0.28, {26, 64, 106, 70}}, {-0.36, {24, 60, 102, 80}}},
     {150, 200, 224, 80}},
    {LOOK_LAVA, 0,
     {{0.36, {255, 120, 40, 30}}, {0.22, {255, 110, 30, 44}}, {0.09, {48, 30, 32, 255}},
      {0, {160, 44, 28, 255}}, {-0.07, {222, 84, 30, 255}}, {-0.2, {250, 150, 44, 255}}},
     {92, 38, 34, 255}},
    {LOOK_CHASM, 0,
     {{0.12, {30, 24, 36, 40}}, {0.04, {36, 29, 36, 255}}, {0, {98, 86, 86, 255}},
      {-0.12, {68, 59, 68, 255}}, {-0.24, {44, 39, 52, 255}}, {-0.38, {22, 20, 31, 255}}},
     .jagged = TRUE},
};
/* clang-format on */

static gboolean
holds(const Interior *interior, MwPoint at, int pools)
{
    return (pools & 1U << interior_cell(interior, at)->pool) != 0;
}

static gboolean
is_solid(const Interior *interior, MwPoint at)
{
    return interior_cell(interior, at)->kind <= CELL_WALL;
}

/* A pool runs on under the rock beside it, so that it has no shore there. */
static gboolean
is_pool(const Interior *interior, MwPoint at, int pools)
{
    if (!is_solid(interior, at))
        return holds(interior, at, pools);
    for (MwDirection side = MW_NORTH; side <= MW_WEST; side++) {
        MwPoint next = mw_point_step(at, side, 1);

        if (holds(interior, next, pools) ||
            (holds(interior, across_corner(at, side), pools) && is_solid(interior, next) &&
             is_solid(interior, mw_point_step(at, right_of(side), 1))))
            return TRUE;
    }
    return FALSE;
}

/* Returns a new loop of Stretch, with one for each edge. */
static GArray *
shape_shore(const Interior *interior, const GArray *edges)
{
    GArray *loop = g_array_new(FALSE, FALSE, sizeof(Stretch));

    for (guint i = 0; i < edges->len; i++) {
        Edge edge = edge_at(edges, i);
        Edge before = edge_at(edges, i + edges->len - 1);
        Edge after = edge_at(edges, i + 1);
        Stretch stretch = {edge_middle(edge), .seed = mw_edge_seed(edge)};
        MwPointF out = side_vector(edge.side);

        if (is_solid(interior, edge.cell)) {
            /* Nothing may show on the wall's other side. */
            if (!is_solid(interior, mw_point_step(edge.cell, edge.side, 1)) &&
                holds(interior, mw_point_step(edge.cell, edge.side, -1), ~1))
                stretch.at = point_add(stretch.at, out, -0.55);
        } else if (before.side == opposite_of(after.side)) {
            /* A puddle or a tongue would shrink to nothing. */
            stretch.at =
                jitter(point_add(stretch.at, out, after.side == right_of(edge.side) ? 0.1 : -0.1),
                       stretch.seed, 0, 0.08);
        } else {
            MwPointF between = point_between(edge_middle(before), edge_middle(after), 0.5);

            stretch.at = jitter(point_between(stretch.at, between, 0.35), stretch.seed, 0, 0.22);
        }
        g_array_append_val(loop, stretch);
    }
    return loop;
}

void
mw_ripple_add(const Interior *interior, GArray *path, MwPointF at, double length)
{
    mw_path_move(path, mw_brush_pixel(interior, (MwPointF){at.x - length, at.y}));
    mw_path_curve(path, mw_brush_pixel(interior, (MwPointF){at.x - length / 4, at.y - 0.11}),
                  mw_brush_pixel(interior, (MwPointF){at.x + length / 4, at.y + 0.11}),
                  mw_brush_pixel(interior, (MwPointF){at.x + length, at.y}));
}

gboolean
mw_pool_surrounds(const Interior *interior, MwPointF at, double reach, int pools)
{
    for (MwDirection side = MW_NORTH; side <= MW_WEST; side++) {
        MwPointF corner =
            point_add(point_add(at, side_vector(side), reach), side_vector(right_of(side)), reach);

        if (!is_pool(interior, (MwPoint){(int)floor(corner.x), (int)floor(corner.y)}, pools))
            return FALSE;
    }
    return TRUE;
}

/* Plates of crust crowd together, and part where the melt wells up. */
static void
add_marks(const Interior *interior, const PoolStyle *style)
{
    MwRect near = interior_near(interior, 1);
    MwRect lattice = {near.x * 2, near.y * 2, near.width * 2, near.height * 2};
    g_autoptr(GArray) path = mw_path_new();
    g_autoptr(GArray) rims = mw_path_new();
    int pools = 1 << style->look;

    MW_FOR_CELLS (at, lattice) {
        MwPointF place = {(at.x + (at.y % 2 ? 0.25 : 0.75)) / 2, (at.y + 0.5) / 2};

        if (!mw_pool_surrounds(interior, place, 0.3, pools))
            continue;
        place = jitter(place, at, 50, 0.09);
        if (style->look == LOOK_LAVA) {
            double radius =
                MIN(0.24, 0.6 * smooth_chance(at, 2.5, 52) + 0.1 * chance(at, 53) - 0.17);

            mw_brush_lump(interior, rims, place, MAX(0.02, radius + 0.085), at);
            if (radius > 0.06)
                mw_brush_lump(interior, path, place, radius, at);
        } else if (chance(at, 54) < 0.12) {
            mw_ripple_add(interior, path, place, 0.12 + 0.1 * chance(at, 55));
        }
    }
    mw_brush_fill(interior, rims, style->coats[4].color);
    if (style->look == LOOK_LAVA)
        mw_brush_fill(interior, path, style->marks);
    else
        mw_brush_stroke(interior, path, style->marks, 0.03);
}

GPtrArray *
mw_pool_shores(const Interior *interior, int pools)
{
    g_autoptr(GPtrArray) loops =
        mw_contours_trace(interior, interior_near(interior, 5), is_pool, pools);
    GPtrArray *shores = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);

    for (guint i = 0; i < loops->len; i++)
        g_ptr_array_add(shores, shape_shore(interior, loops->pdata[i]));
    return shores;
}

static void
add_pool(const Interior *interior, const PoolStyle *style)
{
    g_autoptr(GPtrArray) shores = mw_pool_shores(interior, (int)(1U << style->look | style->under));
    g_autoptr(GPtrArray) paths = mw_brush_paths(MOST_COATS);

    for (guint i = 0; i < shores->len; i++) {
        const GArray *shore = shores->pdata[i];

        for (guint j = 0; j < MOST_COATS && style->coats[j].color.a; j++) {
            double by = style->coats[j].by;
            /* The ledges of a chasm each break in their own way. */
            g_autoptr(GArray) loop =
                mw_loop_cut_corners(shore, style->jagged ? 0.07 : 0, by < 0 ? 2 + 2 * j : 2);

            (style->jagged ? mw_brush_loop : mw_brush_curve)(interior, paths->pdata[j], loop, by);
        }
    }
    for (guint j = 0; j < MOST_COATS; j++)
        mw_brush_fill(interior, paths->pdata[j], style->coats[j].color);
    if (interior->detailed && style->marks.a)
        add_marks(interior, style);
}

void
mw_pools_add(const Interior *interior)
{
    MwRect near = interior_near(interior, 3);
    guint present = 0;

    MW_FOR_CELLS (at, near)
        present |= 1U << interior_cell(interior, at)->pool;
    for (const PoolStyle *style = styles; style < styles + G_N_ELEMENTS(styles); style++)
        if (present & (1U << style->look | style->under))
            add_pool(interior, style);
}
