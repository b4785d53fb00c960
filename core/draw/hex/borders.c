/* The borders between territories, along the sides of hexes on land. */
#include "page.h"

/* As a share of the way to a hex's middle. */
#define BAND_DEPTH 0.24
#define BAND_ALPHA 120
#define LINE_WIDTH 0.05

/* Returns the number of a cell's territory, from 1; or 0. */
static guint
territory_at(const MwScene *scene, MwPoint at)
{
    const Group *group = scene_group_at(scene, at);

    return group && scene_target(scene, group)->territory ? group->target + 1 : 0;
}

/* A site within a territory makes no hole in it. */
static gboolean
is_border(const MwScene *scene, MwPoint at, MwPoint next)
{
    return territory_at(scene, next) != territory_at(scene, at) &&
           (territory_at(scene, next) || !scene_group_at(scene, next)) &&
           atlas_is_land(scene, at) && atlas_is_land(scene, next);
}

/* Three dots in ink, and otherwise a dash round each corner and a dot between. Each is closed, so
 * that its ends are round. */
static void
trace_line(GArray *path, MwPointF from, MwPointF to, gboolean ink)
{
    static const double marks[2][3][2] = {{{0, 0.24}, {0.495, 0.505}, {0.76, 1}},
                                          {{0.16, 0.17}, {0.495, 0.505}, {0.83, 0.84}}};

    for (int i = 0; i < 3; i++) {
        mw_path_move(path, point_between(from, to, marks[ink][i][0]));
        mw_path_line(path, point_between(from, to, marks[ink][i][1]));
        mw_path_close(path);
    }
}

static void
add_line(const MwScene *scene, const Area *area, GArray *line, double unit)
{
    gboolean ink = scene->options.ink;
    double width = MAX(1, LINE_WIDTH * unit * (ink ? 2 : 1));

    if (ink)
        mw_display_list_add_path(area->list, MW_DRAW_REGIONS,
                                 &(MwPathItem){line, {0}, INK_WHITE, 1.6 * width});
    mw_display_list_add_path(area->list, MW_DRAW_REGIONS,
                             &(MwPathItem){line, {0}, mw_hex_look(ink)->colors[HEX_BORDER], width});
}

void
mw_hex_border_sample_add(const HexPage *page, MwPointF from, MwPointF to)
{
    MwPointF corner = point_add(point_between(from, to, 0.5), (MwPointF){0, -0.22}, page->unit);
    g_autoptr(GArray) line = mw_path_new();

    trace_line(line, from, corner, page->look->ink);
    trace_line(line, corner, to, page->look->ink);
    add_line(page->scene, page->area, line, page->unit);
}

void
mw_hex_borders_add(const MwScene *scene, const Area *area)
{
    gboolean ink = scene->options.ink != 0;
    MwRect near = mw_rect_intersect(scene->extent, mw_rect_grow(area->cells, 1));
    g_autoptr(GPtrArray) bands = mw_brush_paths(scene->targets->len + 1);
    g_autoptr(GArray) line = mw_path_new();

    MW_FOR_CELLS (at, near) {
        guint own = territory_at(scene, at);
        MwPointF middle = mw_cell_center(scene, at);
        MwPointF corners[MW_MAX_SIDES];

        mw_cell_corners(scene, at, corners);
        for (int side = 0; own && side < MW_MAX_SIDES; side++) {
            MwPoint next = mw_projection_neighbour(&scene->projection, at, side);
            MwPointF from = corners[side];
            MwPointF to = corners[(side + 1) % MW_MAX_SIDES];

            if (!is_border(scene, at, next))
                continue;
            mw_path_move(bands->pdata[own], from);
            mw_path_line(bands->pdata[own], to);
            mw_path_line(bands->pdata[own], point_between(to, middle, BAND_DEPTH));
            mw_path_line(bands->pdata[own], point_between(from, middle, BAND_DEPTH));
            mw_path_close(bands->pdata[own]);
            if (own > territory_at(scene, next))
                trace_line(line, from, to, ink);
        }
    }
    for (guint i = 0; i < scene->targets->len && !ink; i++)
        mw_display_list_add_path(
            area->list, MW_DRAW_REGIONS,
            &(MwPathItem){bands->pdata[i + 1],
                          with_alpha(g_array_index(scene->targets, Target, i).hue, BAND_ALPHA)});
    add_line(scene, area, line, hex_unit(scene));
}
