/* What ink puts on floors: the grid, bridges, and a few pebbles, cracks and tufts. */
#include "../outdoor/outdoor.h"
#include "plan.h"

/* The dots along a cell's side, and the length of each. At a small scale the grid is a grey line.
 */
#define DOTS 4
#define DOT 0.065
#define SMALLEST_DOTTED 14
#define PLANKS 4
/* How far along a bridge its water is looked for. */
#define WIDEST_BRIDGE 3

/* A shaped wall leaves part of its cell to the floor. */
static gboolean
has_grid(const Interior *interior, MwPoint at)
{
    const InteriorCell *cell = interior_cell(interior, at);

    if (cell->kind == CELL_WALL)
        return cell->look != LOOK_WALL && cell->look != LOOK_WINDOW &&
               kinds_around(interior, at) >> CELL_FLOOR;
    return cell->kind != CELL_VOID;
}

void
mw_ink_grid_add(const Interior *interior)
{
    MwRect near = mw_rect_intersect(interior->scene->extent, interior_near(interior, 1));
    double scale = interior->scene->options.scale;
    g_autoptr(GArray) path = mw_path_new();

    MW_FOR_CELLS (at, near) {
        if (!has_grid(interior, at))
            continue;
        for (MwDirection way = MW_EAST; way <= MW_SOUTH; way++) {
            MwPoint other = mw_point_step(at, way == MW_EAST ? MW_NORTH : MW_WEST, 1);
            MwPoint corner = scene_corner(interior->scene, at.x, at.y);
            /* On the middle of a pixel, a thin line is sharp. */
            MwPointF start = {corner.x + 0.5, corner.y + 0.5};
            MwPointF step = point_add((MwPointF){0}, side_vector(way), scale);

            if (!has_grid(interior, other) || !mw_rect_contains(interior->scene->extent, other))
                continue;
            for (int i = 0; i < (scale < SMALLEST_DOTTED ? 1 : DOTS); i++) {
                double from = scale < SMALLEST_DOTTED ? 0 : (double)i / DOTS - DOT / 2;

                mw_path_move(path, point_add(start, step, from));
                mw_path_line(path,
                             point_add(start, step, from + (scale < SMALLEST_DOTTED ? 1 : DOT)));
            }
        }
    }
    mw_display_list_add_path(
        interior->area->list, MW_DRAW_TILES,
        &(MwPathItem){
            path, {0}, scale < SMALLEST_DOTTED ? INK_GREY : INK_BLACK, ink_width(scale, INK_GRID)});
}

/* Returns how much the cells to one side of a bridge look like what it crosses. */
static int
weigh_side(const Interior *interior, MwPoint at, MwDirection side)
{
    for (int steps = 1; steps <= WIDEST_BRIDGE; steps++) {
        const InteriorCell *cell = interior_cell(interior, mw_point_step(at, side, steps));

        if (!cell->bridge)
            return cell->kind <= CELL_WALL ? 0 : cell->pool ? WIDEST_BRIDGE + 1 - steps : -1;
    }
    return -1;
}

static void
trace_bridge(const Interior *interior, MwPoint at, GArray *deck, GArray *planks, GArray *rails)
{
    int lead = 0;

    for (MwDirection side = MW_NORTH; side <= MW_WEST; side++)
        lead += weigh_side(interior, at, side) * (side % 2 ? -1 : 1);

    MwDirection way = lead >= 0 ? MW_EAST : MW_SOUTH;
    MwPointF along = side_vector(way);
    /* The ends of its first plank. */
    MwPointF ends[2];

    for (guint i = 0; i < 2; i++) {
        MwDirection side = (way + 1 + 2 * i) % 4;
        gboolean goes_on = interior_beside(interior, at, side)->bridge;

        ends[i] = point_add(point_add(cell_middle(at), along, -0.5), side_vector(side),
                            goes_on ? 0.5 : 0.42);
        if (!goes_on)
            mw_brush_line(interior, rails, point_add(ends[i], along, -0.08),
                          point_add(ends[i], along, 1.08));
    }
    mw_brush_polygon(
        interior, deck,
        (MwPointF[]){ends[0], ends[1], point_add(ends[1], along, 1), point_add(ends[0], along, 1)},
        4);
    for (int i = 0; i < PLANKS + !interior_beside(interior, at, way)->bridge; i++)
        mw_brush_line(interior, planks, point_add(ends[0], along, (double)i / PLANKS),
                      point_add(ends[1], along, (double)i / PLANKS));
}

void
mw_ink_bridges_add(const Interior *interior)
{
    MwRect near = interior_near(interior, 1);
    g_autoptr(GPtrArray) paths = mw_brush_paths(3);

    MW_FOR_CELLS (at, near)
        if (interior_cell(interior, at)->bridge)
            trace_bridge(interior, at, paths->pdata[0], paths->pdata[1], paths->pdata[2]);
    mw_brush_fill(interior, paths->pdata[0], INK_WHITE);
    ink_stroke(interior, paths->pdata[1], INK_DETAIL);
    ink_stroke(interior, paths->pdata[2], INK_OUTLINE * 1.5);
}

static gboolean
is_bare(const InteriorCell *cell, CellKind kind)
{
    return cell->kind == kind && !cell->look && !cell->pool && !cell->furniture &&
           !cell->littered && !cell->bridge;
}

static void
trace_crack(const Interior *interior, GArray *path, const Stretch *wall)
{
    MwPointF inwards = point_unit((MwPointF){-wall->out.x, -wall->out.y});
    MwPointF bends[4] = {wall->at};

    for (guint i = 1; i < G_N_ELEMENTS(bends); i++) {
        bends[i] = jitter(point_add(bends[i - 1], inwards, 0.19), wall->seed, 110 + 2 * i, 0.13);
        mw_brush_line(interior, path, bends[i - 1], bends[i]);
    }
    mw_brush_line(interior, path, bends[1],
                  jitter(point_add(bends[1], inwards, 0.1), wall->seed, 120, 0.24));
}

/* Stones gather at the foot of the rock, more of them in a cave. */
static void
trace_wall_foot(const Interior *interior, const Stretch *wall, GArray *stones, GArray *lines)
{
    double luck = chance(wall->seed, 45);
    MwPointF at = point_add(wall->at, point_unit(wall->out), -0.2 - 0.2 * chance(wall->seed, 46));

    if (luck > 0.07 || !interior_is_near(interior, at, 2) ||
        !is_bare(interior_cell(interior, cell_of(at)), CELL_FLOOR))
        return;
    if (luck < 0.018 && wall->look != LOOK_CAVE_WALL) {
        trace_crack(interior, lines, wall);
    } else if (luck < 0.04 || wall->look == LOOK_CAVE_WALL) {
        mw_brush_lump(interior, stones, at, 0.06 + 0.06 * chance(wall->seed, 47), wall->seed);
        if (chance(wall->seed, 48) < 0.6)
            mw_brush_lump(interior, stones,
                          point_add(at, (MwPointF){wall->out.y, -wall->out.x}, 0.2), 0.045,
                          (MwPoint){wall->seed.y, wall->seed.x});
    }
}

static void
trace_tuft(const Interior *interior, GArray *path, MwPointF at)
{
    for (int i = -1; i <= 1; i++)
        mw_brush_line(interior, path, (MwPointF){at.x + 0.05 * i, at.y},
                      (MwPointF){at.x + 0.12 * i, at.y - (i ? 0.12 : 0.18)});
}

void
mw_ink_grit_add(const Interior *interior)
{
    const MwScene *scene = interior->scene;
    MwRect near = mw_rect_intersect(scene->extent, interior_near(interior, 1));
    g_autoptr(GArray) stones = mw_path_new();
    g_autoptr(GArray) lines = mw_path_new();

    for (guint i = 0; i < interior->outline->len; i++) {
        const GArray *loop = interior->outline->pdata[i];

        for (guint j = 0; j < loop->len; j++)
            if (ink_is_rock(interior, loop, j))
                trace_wall_foot(interior, stretch_at(loop, j), stones, lines);
    }
    MW_FOR_CELLS (at, near) {
        const InteriorCell *cell = interior_cell(interior, at);
        const MwCatalogTile *floor = interior_tile(interior, cell->floor);

        if (floor && is_bare(cell, CELL_OUTDOORS) && chance(at, 49) < 0.3 &&
            g_str_equal(floor->family, "grass"))
            trace_tuft(interior, lines, jitter(cell_middle(at), at, 50, 0.28));
    }
    ink_draw(interior, stones, INK_WHITE, INK_DETAIL * 1.2);
    ink_stroke(interior, lines, INK_DETAIL);
}
