/* The vignettes of places. */
#include "page.h"

/* A vignette's foot lies so far below the middle of its cell. */
#define FOOT 0.2

static gboolean
is_capital(const MwScene *scene, MwPoint at)
{
    return mw_grid_get(scene->atlas->capitals, at.x, at.y) != 0;
}

/* Vignettes take more of a cell at a small scale, to stay legible. */
static Figure
figure_of(const MwScene *scene, const Symbol *marker, MwPoint at)
{
    double size = CLAMP(pow(100 / scene->options.scale, 0.33), 1.05, 2);
    const Symbol *capital = g_hash_table_lookup(scene->atlas->legend->symbols, "capital");

    return (Figure){{at.x + 0.5, at.y + 0.5 + FOOT * size},
                    is_capital(scene, at) ? capital : marker,
                    .size = size,
                    .seed = at,
                    .order = INFINITY};
}

static MwRectF
box_of(Figure figure)
{
    MwRectF box = figure.symbol->box;

    return (MwRectF){figure.foot.x + box.x * figure.size, figure.foot.y + box.y * figure.size,
                     box.width * figure.size, box.height * figure.size};
}

MwRectF
mw_atlas_marker_box(const MwScene *scene, MwPoint at)
{
    const Symbol *marker = scene_style(scene) == STYLE_ATLAS
                               ? mw_atlas_cell_read(scene, scene->atlas, at).marker
                               : NULL;

    return marker ? box_of(figure_of(scene, marker, at)) : (MwRectF){at.x, at.y, 1, 1};
}

void
mw_atlas_point_add(const MwScene *scene, MwRect cells, GArray *path)
{
    MwRectF box = cells.width > 1 || cells.height > 1
                      ? mw_rectf(cells)
                      : mw_atlas_marker_box(scene, (MwPoint){cells.x, cells.y});

    mw_brush_disc(&(Interior){scene}, path,
                  (MwPointF){cells.x + cells.width / 2.0,
                             MIN(box.y + box.height - 0.02, cells.y + cells.height - 0.14)},
                  MAX(0.06, 1.6 / scene->options.scale));
}

void
mw_markers_place(Page *page)
{
    MW_FOR_CELLS (at, page_near(page, SYMBOL_REACH + 4)) {
        if (!page_cell(page, at)->marker)
            continue;

        Figure figure = figure_of(page->canvas.scene, page_cell(page, at)->marker, at);
        MwRectF box = box_of(figure);

        for (int i = -1; i <= 1; i++)
            mw_page_keep_clear(page, (MwPointF){figure.foot.x + i * box.width / 4, at.y + 0.5},
                               i ? box.width / 4 : MAX(box.width / 4 + 0.15, 0.45 * figure.size));
        g_array_append_val(page->figures, figure);
    }
}
