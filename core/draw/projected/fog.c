/* Shades what is remembered and what is hidden, in the shapes of the cells. Players' maps have no
 * tiles on hidden cells, so their fog lies under the tiles, and a wall that they know stands up in
 * front of it. */
#include "../pictures.h"
#include "projected.h"

/* As a share of the distance between cells. */
#define FRONTIER_RADIUS 0.12

#define CUT (1 - WALL_HEIGHT)

/* The cells in front of a diamond, whose walls hide a part of it. */
enum {
    FRONT_EAST,
    FRONT_SOUTH,
    FRONT_CORNER,
    FRONT_CELLS,
};

/* The parts of a diamond, along its two axes, and a bit for each cell in front that may hide one.
 */
static const struct {
    MwPointF corners[4];
    guint hidden_by;
} parts[] = {
    {{{0, 0}, {CUT, 0}, {CUT, CUT}, {0, CUT}}},
    {{{CUT, 0}, {1, 0}, {1, CUT}, {CUT, CUT}}, 1 << FRONT_EAST},
    {{{0, CUT}, {CUT, CUT}, {CUT, 1}, {0, 1}}, 1 << FRONT_SOUTH},
    {{{CUT, CUT}, {1, CUT}, {1, 1}, {1, 1}}, 1 << FRONT_EAST | 1 << FRONT_CORNER},
    {{{CUT, CUT}, {1, 1}, {1, 1}, {CUT, 1}}, 1 << FRONT_SOUTH | 1 << FRONT_CORNER},
};

static gboolean
has_raised_wall(const MwScene *scene, MwPoint at)
{
    for (guint i = 0; scene->projection.kind != MW_PROJECTION_HEX && i < scene->own_layers; i++)
        if (scene->stances[MW_CELL_INDEX(
                mw_grid_get(scene_layer(scene, i)->source->cells, at.x, at.y))] == MW_STANCE_WALL)
            return !mw_grid_get(scene->stage->layers[MW_STAGE_DOORWAYS]->cells, at.x, at.y);
    return FALSE;
}

/* Traces the parts of a cell that show a cell of `shaded`: itself, or a wall in front of it. */
static void
trace_shaded(const MwScene *scene, GArray *path, const MwGrid *shaded, MwPoint at)
{
    MwPoint fronts[FRONT_CELLS] = {mw_projection_neighbour(&scene->projection, at, MW_EAST),
                                   mw_projection_neighbour(&scene->projection, at, MW_SOUTH)};
    guint walls = 0;

    fronts[FRONT_CORNER] =
        mw_projection_neighbour(&scene->projection, fronts[FRONT_EAST], MW_SOUTH);
    for (int i = 0; i < FRONT_CELLS; i++)
        walls |= (guint)has_raised_wall(scene, fronts[i]) << i;
    /* A tile laps over its edges by up to a pixel. */
    if (!walls && mw_grid_get(shaded, at.x, at.y))
        mw_cell_trace(scene, path, at, -1);
    for (guint i = 0; walls && i < G_N_ELEMENTS(parts); i++) {
        int nearest = g_bit_nth_msf(walls & parts[i].hidden_by, -1);
        MwPoint shown = nearest < 0 ? at : fronts[nearest];
        MwRectF box = mw_cell_box(scene, at);

        if (!mw_grid_get(shaded, shown.x, shown.y))
            continue;
        for (const MwPointF *corner = parts[i].corners; corner < parts[i].corners + 4; corner++)
            mw_path_line(path, (MwPointF){box.x + (1 + corner->x - corner->y) * box.width / 2,
                                          box.y + (corner->x + corner->y) * box.height / 2});
        mw_path_close(path);
    }
}

/* Lays a colour over some cells and the walls on them. A wall in the top row rises beyond the map.
 */
static void
shade(const MwScene *scene, const Area *area, const MwGrid *shaded, MwColor color)
{
    g_autoptr(GArray) cells = mw_cells_near(scene, area->pixels, scene->options.scale);
    g_autoptr(GArray) path = mw_path_new();
    g_autoptr(MwGrid) beyond = mw_grid_new();

    for (guint i = 0; i < cells->len; i++) {
        MwPoint at = g_array_index(cells, MwPoint, i);

        trace_shaded(scene, path, shaded, at);
        if (!has_raised_wall(scene, at))
            continue;
        MW_FOR_AROUND (near, &scene->projection, at) {
            if (mw_rect_contains(scene->extent, near) || mw_grid_get(beyond, near.x, near.y))
                continue;
            mw_grid_set(beyond, near.x, near.y, 1);
            trace_shaded(scene, path, shaded, near);
        }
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
    g_autoptr(GArray) cells = mw_cells_near(scene, area->pixels, 1);
    g_autoptr(GArray) path = mw_path_new();

    for (guint i = 0; i < cells->len; i++) {
        MwPoint at = g_array_index(cells, MwPoint, i);

        if (!mw_grid_get(stage->known, at.x, at.y))
            mw_cell_trace(scene, path, at, 0);
    }
    mw_display_list_add_path(area->list, MW_DRAW_TILES,
                             &(MwPathItem){path, scene->options.ink ? MW_INK_BACKDROP : painted});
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
        shade(scene, area, stage->remembered->cells,
              faded(MW_REMEMBERED, stage->remembered->opacity));
    if (stage->known && needs_cutting(scene))
        cover_hidden(scene, area);
    if (!stage->known && stage->fog && (!ink || stage->fog->opacity >= 1))
        shade(scene, area, stage->fog->cells,
              faded(ink ? MW_INK_BACKDROP : FOG, stage->fog->opacity));
}
