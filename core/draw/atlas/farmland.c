/* A patchwork of fields, on a lattice that is turned and bent. */
#include "page.h"

/* The side of a field, and which way the lattice runs. */
#define SIDE 0.44
#define ALONG ((MwPointF){0.92, -0.39})
#define ACROSS ((MwPointF){0.39, 0.92})
#define FURROWS 4

static MwPointF
lattice_point(double u, double v)
{
    return warp(point_add(point_add((MwPointF){0}, ALONG, u * SIDE), ACROSS, v * SIDE), 1.6, 0.22,
                130);
}

static void
add_furrows(const Page *page, const MwPointF *corners, int turn, GArray *path)
{
    for (int i = 1; i <= FURROWS; i++) {
        double share = i / (FURROWS + 1.0);
        MwPointF from = point_between(corners[turn], corners[turn + 1], share);
        MwPointF to = point_between(corners[(turn + 3) % 4], corners[turn + 2], share);

        mw_brush_line(&page->canvas, path, point_between(from, to, 0.1),
                      point_between(from, to, 0.9));
    }
}

/* `paths` has one for each crop, and then the furrows. */
static void
add_field(const Page *page, MwPoint cell, double u, double v, gboolean furrowed, GPtrArray *paths)
{
    MwPoint seed = {(int)(gint64)u, (int)(gint64)v};
    MwPointF middle = lattice_point(u + 0.5, v + 0.5);
    MwPoint home = cell_of(middle);
    const MwPointF corners[] = {lattice_point(u, v), lattice_point(u + 1, v),
                                lattice_point(u + 1, v + 1), lattice_point(u, v + 1)};

    if (home.x != cell.x || home.y != cell.y || mw_field_at(page->coast, middle) < 0.25 ||
        page_terrain(page, cell_of(jitter(middle, seed, 132, 0.3)))->kind != TERRAIN_FIELDS)
        return;
    mw_brush_polygon(&page->canvas, paths->pdata[(int)(chance(seed, 134) * CROPS)], corners, 4);
    if (furrowed && chance(seed, 135) < 0.6)
        add_furrows(page, corners, chance(seed, 136) < 0.5, paths->pdata[CROPS]);
}

static gboolean
is_near_fields(const Page *page, MwPoint at)
{
    MW_FOR_CELLS (each, mw_rect_grow((MwRect){at.x, at.y, 1, 1}, 1))
        if (page_terrain(page, each)->kind == TERRAIN_FIELDS)
            return TRUE;
    return FALSE;
}

GPtrArray *
mw_farmland_trace(const Page *page, gboolean furrowed)
{
    GPtrArray *paths = mw_brush_paths(CROPS + 1);
    double squared = point_dot(ALONG, ALONG) * SIDE;

    if (page->detail < 10)
        return paths;
    MW_FOR_CELLS (at, page_near(page, 1)) {
        double u = floor(point_dot(cell_middle(at), ALONG) / squared);
        double v = floor(point_dot(cell_middle(at), ACROSS) / squared);

        if (!is_near_fields(page, at))
            continue;
        MW_FOR_CELLS (step, ((MwRect){-2, -2, 5, 5}))
            add_field(page, at, u + step.x, v + step.y, furrowed, paths);
    }
    return paths;
}

void
mw_farmland_add(const Page *page)
{
    g_autoptr(GPtrArray) paths = mw_farmland_trace(page, page->detail >= 28);

    for (int i = 0; i < CROPS; i++)
        mw_display_list_add_path(
            page->canvas.area->list, MW_DRAW_TILES,
            &(MwPathItem){paths->pdata[i], page->legend->crops[i],
                          page_color(page, COLOR_HEDGE, 110),
                          MAX(0.6, 0.018 * page->canvas.scene->options.scale)});
    mw_brush_stroke(&page->canvas, paths->pdata[CROPS], page_color(page, COLOR_STAIN, 50),
                    page_width(page, 0.012, 0.6));
}
