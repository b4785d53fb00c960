/* Shades what is remembered and what is hidden. A shade fades out over the cells beside it, so its
 * edge tells nothing of what lies under it. */
#include "pictures.h"

/* How far a shade reaches beyond its cells, in cells, and in how many steps it fades. */
#define FEATHER 0.28
#define STEPS 8
/* The most that a shade hides. A coat that hid all would end the fade with a step. */
#define EDGE_OPACITY 0.97
#define FRONTIER_INSET 0.38

/* Returns a new array of MwRect: the runs of cells within two of the area that are `filled` in a
 * grid, or that are not. */
static GArray *
find_runs(const MwScene *scene, const Area *area, const MwGrid *grid, gboolean filled)
{
    MwRect cells = mw_rect_intersect(scene->extent, mw_rect_grow(area->cells, 2));
    GArray *runs = g_array_new(FALSE, FALSE, sizeof(MwRect));
    g_autofree MwCell *row = g_new(MwCell, cells.width);

    for (int y = cells.y; y < cells.y + cells.height; y++) {
        mw_grid_read_row(grid, cells.x, y, cells.width, row);
        for (int x = 0; x < cells.width; x++) {
            MwRect run = {cells.x + x, y, 0, 1};

            for (; x < cells.width && (row[x] != 0) == filled; x++)
                run.width++;
            if (run.width)
                g_array_append_val(runs, run);
        }
    }
    return runs;
}

/* Fills a path, the runs, and `margin` cells around those as far as the map goes. */
static void
fill_runs(const MwScene *scene, const Area *area, GArray *shape, const GArray *runs, double margin,
          MwColor color)
{
    MwRect all = scene_pixels(scene, mw_rectf(scene->extent));
    int pixels = (int)round(margin * scene->options.scale);
    g_autoptr(GArray) path = g_array_copy(shape);

    for (guint i = 0; i < runs->len; i++) {
        MwRect box =
            mw_rect_grow(scene_pixels(scene, mw_rectf(g_array_index(runs, MwRect, i))), pixels);
        MwRect inside = mw_rect_intersect(box, all);

        /* Where the map's edge cuts it, round corners would leave notches. */
        if (inside.width != box.width || inside.height != box.height) {
            MwRect core = mw_rect_grow(box, -pixels);

            mw_path_box(
                path,
                mw_rectf(mw_rect_intersect(all, (MwRect){box.x, core.y, box.width, core.height})),
                0);
            mw_path_box(
                path,
                mw_rectf(mw_rect_intersect(all, (MwRect){core.x, box.y, core.width, box.height})),
                0);
        }
        mw_path_box(path, mw_rectf(inside), pixels);
    }
    mw_display_list_add_path(area->list, MW_DRAW_TILES, &(MwPathItem){path, color});
}

static void
cover(const MwScene *scene, const Area *area, GArray *runs, MwColor color)
{
    g_autoptr(GArray) walled = mw_fog_follow_walls(scene, area, runs);

    fill_runs(scene, area, walled, runs, 0, color);
}

/* Lays coats of a colour, each wider than the last, that together have that opacity. */
static void
shade(const MwScene *scene, const Area *area, GArray *runs, MwColor color, double opacity)
{
    g_autoptr(GArray) walled = mw_fog_follow_walls(scene, area, runs);
    int steps = scene->options.scale >= SMALLEST_BORDERED ? STEPS : 1;

    for (int i = steps; i > 0; i--) {
        /* What shows through before and after this coat: it falls evenly towards the shade. */
        double before = 1 - opacity * (steps - i) / steps;
        double after = before - opacity / steps;

        color.a = (guint8)lround(255 * (1 - after / before));
        fill_runs(scene, area, walled, runs, steps > 1 ? FEATHER * (i - 1) / (steps - 1) : 0,
                  color);
    }
}

static void
add_frontier(const MwScene *scene, const Area *area, const MwLayer *fog)
{
    double inset = FRONTIER_INSET * scene->options.scale;
    g_autoptr(GArray) path = mw_path_new();

    MW_FOR_CELLS (at, area->cells) {
        const char *name = scene->sprites[mw_grid_get(fog->cells, at.x, at.y)].name;
        MwRect box = scene_pixels(scene, (MwRectF){at.x, at.y, 1, 1});

        if (g_strcmp0(name, "fog-frontier") == 0)
            mw_path_box(path,
                        (MwRectF){box.x + inset, box.y + inset, box.width - 2 * inset,
                                  box.height - 2 * inset},
                        box.width / 2.0 - inset);
    }
    mw_display_list_add_path(area->list, MW_DRAW_TILES, &(MwPathItem){path, FOG_FRONTIER});
}

void
mw_fog_add(const MwScene *scene, const Area *area)
{
    const MwStage *stage = scene->stage;
    g_autoptr(GArray) fogged = stage->fog ? find_runs(scene, area, stage->fog->cells, TRUE) : NULL;

    /* Ink has no tints: what is hidden is bare paper. */
    if (scene->options.ink) {
        g_autoptr(GArray) unknown =
            stage->known ? find_runs(scene, area, stage->known, FALSE) : NULL;

        if (fogged && stage->fog->opacity >= 1)
            cover(scene, area, fogged, MW_INK_BACKDROP);
        if (unknown)
            cover(scene, area, unknown, MW_INK_BACKDROP);
        return;
    }

    double tint = mw_grid_count(stage->remembered->cells) ? stage->remembered->opacity : 0;

    /* The tint goes on under the fog, or their edges would add up to a dark line. */
    if (tint > 0) {
        g_autoptr(GArray) runs = find_runs(scene, area, stage->remembered->cells, TRUE);

        if (fogged)
            g_array_append_vals(runs, fogged->data, fogged->len);
        shade(scene, area, runs, MW_REMEMBERED, tint);
    }
    if (fogged)
        shade(scene, area, fogged, FOG, MIN(stage->fog->opacity, EDGE_OPACITY) * (1 - tint / 3));
    if (!stage->known)
        return;

    /* This also cuts off the art that reaches over hidden cells from known ones. */
    g_autoptr(GArray) hidden = find_runs(scene, area, stage->known, FALSE);

    cover(scene, area, hidden, stage->fog ? FOG : MW_BACKDROP);
    if (stage->fog)
        add_frontier(scene, area, stage->fog);
}
