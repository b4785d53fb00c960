/* Divides a map among the fewest sheets. They meet on the grid's lines, unless that takes more. */
#include "mat.h"

MwRectF
tiling_share(const Tiling *tiling, int column, int row)
{
    MwRectF first = tiling->first;
    MwRect all = tiling->bounds;
    double left = MAX(all.x, first.x + column * first.width);
    double top = MAX(all.y, first.y + row * first.height);

    return (MwRectF){left, top, MIN(all.x + all.width, first.x + (column + 1) * first.width) - left,
                     MIN(all.y + all.height, first.y + (row + 1) * first.height) - top};
}

static gboolean
has_substance(const Substance *substance, MwRectF share)
{
    MwRect all = substance->bounds;

    if (!substance->cells)
        return TRUE;
    for (int y = (int)floor(share.y) - all.y; y < share.y + share.height - all.y; y++)
        for (int x = (int)floor(share.x) - all.x; x < share.x + share.width - all.x; x++)
            if (substance->cells[(gsize)y * all.width + x])
                return TRUE;
    return FALSE;
}

/* Replaces `best` if a tiling that begins with `first` is better. */
static void
try_tiling(Tiling *best, const Substance *substance, Paper paper, MwRectF first)
{
    MwRect all = substance->bounds;
    Tiling tiling = {paper, all, first, (int)ceil((all.x + all.width - first.x) / first.width),
                     (int)ceil((all.y + all.height - first.y) / first.height)};
    g_autofree guint8 *is_printed = g_malloc0((gsize)tiling.columns * tiling.rows);

    for (int i = 0; i < tiling.columns * tiling.rows && tiling.sheets < best->sheets; i++) {
        is_printed[i] =
            has_substance(substance, tiling_share(&tiling, i % tiling.columns, i / tiling.columns));
        tiling.sheets += is_printed[i];
    }
    if (tiling.sheets >= best->sheets)
        return;
    g_free(best->is_printed);
    tiling.is_printed = g_steal_pointer(&is_printed);
    *best = tiling;
}

/* Returns how many cells a sheet holds along a side, to a whole number of `step`. One that holds
 * all of the map needs no overlap. */
static double
cells_along(double room, int cells, double step)
{
    return cells * INCH <= room ? cells : floor((room - OVERLAP) / INCH / step) * step;
}

gboolean
tiling_find(Tiling *tiling, const Canvas *canvas, const MwMap *map, int most, GError **error)
{
    static const double steps[] = {1, 0.5, 0.125};
    g_auto(Substance) substance = map_substance(map);
    MwRect all = substance.bounds;
    Paper papers[2];
    int count = canvas_papers(canvas, papers);
    double sheet_cells = papers->width * papers->height / INCH / INCH;
    /* Even the sparsest map fills a twentieth of the sheets that it spans. */
    gboolean is_hopeless = (double)all.width * all.height / sheet_cells > 20.0 * MOST_SHEETS;

    *tiling = (Tiling){.sheets = most + 1};
    for (int i = 0; !is_hopeless && i < count * (int)G_N_ELEMENTS(steps); i++) {
        Paper paper = papers[i % count];
        double step = steps[i / count];
        double width = cells_along(paper.width - 2 * (UNPRINTED + MARK_ROOM), all.width, step);
        double height =
            cells_along(paper.height - 2 * UNPRINTED - MARK_ROOM - FOOT_ROOM, all.height, step);
        /* Shifting the sheets may leave more of them blank. */
        MwRect shifts = {0, 0, substance.cells ? (int)width : 1, substance.cells ? (int)height : 1};

        MW_FOR_CELLS (shift, shifts)
            try_tiling(tiling, &substance, paper,
                       (MwRectF){all.x - shift.x, all.y - shift.y, width, height});
    }
    return tiling->sheets <= most ||
           mw_fail(error, MW_ERROR_LIMIT,
                   "a mat of %s, with %dx%d cells, would take more than %d sheets%s",
                   map->title ? map->title : map->name, all.width, all.height, MOST_SHEETS,
                   most < MOST_SHEETS ? " with the maps before it; print fewer maps at once"
                                      : "; choose larger paper, or another layout");
}
