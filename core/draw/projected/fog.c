/* Shades what is remembered and what is hidden, in the shapes of the cells. Players' maps have no
 * tiles on hidden cells, so their fog lies under the tiles, and a wall that they know stands up in
 * front of it. */
#include "../pictures.h"
#include "projected.h"

/* As a share of the distance between cells. */
#define FRONTIER_RADIUS 0.12

/* Fills the cells that are `filled` in a grid, or those that are not. */
static void
fill_cells(const MwScene *scene, const Area *area, const MwGrid *grid, gboolean filled,
           MwColor color)
{
    g_autoptr(GArray) cells = mw_cells_near(scene, area->pixels, 1);
    g_autoptr(GArray) path = mw_path_new();

    for (guint i = 0; i < cells->len; i++) {
        MwPoint at = g_array_index(cells, MwPoint, i);

        if ((mw_grid_get(grid, at.x, at.y) != 0) == filled)
            mw_cell_trace(scene, path, at, 0);
    }
    mw_display_list_add_path(area->list, MW_DRAW_TILES, &(MwPathItem){path, color});
}

static void
add_frontier(const MwScene *scene, const Area *area, const MwLayer *fog)
{
    g_autoptr(GArray) cells = mw_cells_near(scene, area->pixels, 1);
    g_autoptr(GArray) path = mw_path_new();
    double radius = FRONTIER_RADIUS * mw_cell_pitch(scene);

    for (guint i = 0; i < cells->len; i++) {
        MwPoint at = g_array_index(cells, MwPoint, i);
        MwPointF middle = mw_cell_center(scene, at);

        if (g_strcmp0(scene->sprites[mw_grid_get(fog->cells, at.x, at.y)].name, "fog-frontier") ==
            0)
            mw_path_box(path,
                        (MwRectF){middle.x - radius, middle.y - radius, 2 * radius, 2 * radius},
                        radius);
    }
    mw_display_list_add_path(area->list, MW_DRAW_TILES, &(MwPathItem){path, FOG_FRONTIER});
}

static void
cover_hidden(const MwScene *scene, const Area *area)
{
    const MwStage *stage = scene->stage;
    MwColor painted = stage->fog ? FOG : MW_BACKDROP;

    fill_cells(scene, area, stage->known, FALSE, scene->options.ink ? MW_INK_BACKDROP : painted);
    if (stage->fog && !scene->options.ink)
        add_frontier(scene, area, stage->fog);
}

/* Returns whether what reaches over hidden cells from known ones must be cut off. */
static gboolean
needs_cutting(const MwScene *scene)
{
    return scene->has_wide_tiles || scene->style != STYLE_TILES || mw_scene_has_picture(scene);
}

void
mw_projected_fog_add_under(const MwScene *scene, const Area *area)
{
    if (scene->stage->known && scene->stage->fog && !needs_cutting(scene))
        cover_hidden(scene, area);
}

static MwColor
faded(MwColor color, double opacity)
{
    return with_alpha(color, (int)lround(255 * CLAMP(opacity, 0, 1)));
}

void
mw_projected_fog_add_over(const MwScene *scene, const Area *area)
{
    const MwStage *stage = scene->stage;
    gboolean ink = scene->options.ink;

    if (!ink && mw_grid_count(stage->remembered->cells))
        fill_cells(scene, area, stage->remembered->cells, TRUE,
                   faded(MW_REMEMBERED, stage->remembered->opacity));
    if (stage->known && needs_cutting(scene))
        cover_hidden(scene, area);
    if (!stage->known && stage->fog && (!ink || stage->fog->opacity >= 1))
        fill_cells(scene, area, stage->fog->cells, TRUE,
                   faded(ink ? MW_INK_BACKDROP : FOG, stage->fog->opacity));
}
