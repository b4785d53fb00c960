/* The grid and the territories, in the shapes of the cells. */
#include "../ink/ink.h"
#include "projected.h"

#define TINT_ALPHA 28
#define RIM_ALPHA 215
/* As a share of the distance between cells. */
#define RIM_WIDTH 0.07

void
mw_projected_grid_add(const MwScene *scene, const Area *area, MwDrawLayer layer, MwColor color)
{
    double width = MAX(1, round(mw_cell_pitch(scene) / MW_ART_SIDE));
    g_autoptr(GArray) cells = mw_cells_near(scene, area->pixels, width);
    g_autoptr(GArray) path = mw_path_new();

    for (guint i = 0; i < cells->len; i++) {
        MwPoint at = g_array_index(cells, MwPoint, i);
        MwPointF corners[MW_MAX_SIDES];
        int count = mw_cell_corners(scene, at, corners);
        gboolean is_open = FALSE;

        /* A cell draws half of its sides, and its neighbours the rest. */
        for (int side = 0; side < count; side++) {
            gboolean is_own =
                side < count / 2 ||
                !mw_rect_contains(scene->extent,
                                  mw_projection_neighbour(&scene->projection, at, side));

            if (is_own && !is_open)
                mw_path_move(path, corners[side]);
            if (is_own)
                mw_path_line(path, corners[(side + 1) % count]);
            is_open = is_own;
        }
    }
    mw_display_list_add_path(area->list, layer, &(MwPathItem){path, {0}, color, width});
}

static gboolean
ends_at(const MwScene *scene, MwPoint at, int side)
{
    return scene_group_at(scene, mw_projection_neighbour(&scene->projection, at, side)) !=
           scene_group_at(scene, at);
}

static MwPointF
heading(MwPointF from, MwPointF to)
{
    double length = fmax(hypot(to.x - from.x, to.y - from.y), 1e-9);

    return (MwPointF){(to.x - from.x) / length, (to.y - from.y) / length};
}

/* Returns where a line ends that runs `inset` inside the side from `corner` to `far`: on the side
 * that leads to `next`, or as far inside that too if the edge `turns` there. */
static MwPointF
inset_end(MwPointF far, MwPointF corner, MwPointF next, gboolean turns, double inset)
{
    MwPointF own = heading(corner, far), other = heading(corner, next);
    double along = inset / fmax(fabs(own.x * other.y - own.y * other.x), 0.3);

    return (MwPointF){corner.x + along * (other.x + turns * own.x),
                      corner.y + along * (other.y + turns * own.y)};
}

/* Each line is closed, so that its ends are round and join the next. */
static void
trace_rim(const MwScene *scene, GArray *path, MwPoint at, double inset)
{
    MwPointF corners[MW_MAX_SIDES];
    int count = mw_cell_corners(scene, at, corners);

    for (int side = 0; side < count; side++) {
        int before = (side + count - 1) % count, after = (side + 1) % count;

        if (!ends_at(scene, at, side))
            continue;
        mw_path_move(path, inset_end(corners[after], corners[side], corners[before],
                                     ends_at(scene, at, before), inset));
        mw_path_line(path, inset_end(corners[side], corners[after], corners[(after + 1) % count],
                                     ends_at(scene, at, after), inset));
        mw_path_close(path);
    }
}

static void
add_group(const MwScene *scene, const Area *area, const Group *group, const GArray *cells)
{
    const Target *target = scene_target(scene, group);
    double pitch = mw_cell_pitch(scene);
    double width = MIN(CLAMP(pitch * RIM_WIDTH, 1.5, 6), pitch / 2);
    gboolean ink = scene->options.ink;
    gboolean is_outlined = group->loops && scene_style(scene) != STYLE_HEXES;
    g_autoptr(GArray) inside = mw_path_new();
    g_autoptr(GArray) rim = mw_path_new();

    for (guint i = 0; i < cells->len; i++) {
        mw_cell_trace(scene, inside, g_array_index(cells, MwPoint, i), 0);
        trace_rim(scene, rim, g_array_index(cells, MwPoint, i), ink ? 0 : width / 2);
    }
    if (is_outlined && !ink)
        mw_display_list_add_path(area->list, MW_DRAW_REGIONS,
                                 &(MwPathItem){inside, with_alpha(target->hue, TINT_ALPHA)});
    if (is_outlined)
        mw_display_list_add_path(
            area->list, MW_DRAW_REGIONS,
            &(MwPathItem){rim, {0}, ink ? INK_BLACK : with_alpha(target->hue, RIM_ALPHA), width});
    if (g_strcmp0(target->name, scene->options.highlight) == 0)
        mw_display_list_add_path(area->list, MW_DRAW_HIGHLIGHT,
                                 &(MwPathItem){inside, mw_highlight_color(scene, group)});
}

void
mw_projected_regions_add(const MwScene *scene, const Area *area)
{
    for (guint i = 0; i < scene->groups->len; i++) {
        const Group *group = scene->groups->pdata[i];
        MwRect near = mw_rect_intersect(group->bounds, area->cells);
        g_autoptr(GArray) cells = g_array_new(FALSE, FALSE, sizeof(MwPoint));

        MW_FOR_CELLS (at, near)
            if (scene_group_at(scene, at) == group)
                g_array_append_val(cells, at);
        if (cells->len)
            add_group(scene, area, group, cells);
    }
}
