/* Greedy meshing: from each cell not yet covered, as far right as can be and then as far down. */
#include <mapwright/grid-rects.h>

static gboolean
is_uncovered(const MwGrid *grid, const MwGrid *covered, MwRect area)
{
    MW_FOR_CELLS (at, area)
        if (!mw_grid_get(grid, at.x, at.y) || mw_grid_get(covered, at.x, at.y))
            return FALSE;
    return TRUE;
}

GArray *
mw_grid_rects(const MwGrid *grid, guint most)
{
    GArray *rects = g_array_new(FALSE, FALSE, sizeof(MwRect));
    g_autoptr(MwGrid) covered = mw_grid_new();
    g_auto(MwGridIter) it = mw_grid_iter(grid);

    while (rects->len <= most && mw_grid_next(&it)) {
        MwRect rect = {it.x, it.y, 1, 1};

        if (mw_grid_get(covered, it.x, it.y))
            continue;
        while (is_uncovered(grid, covered, (MwRect){rect.x + rect.width, rect.y, 1, 1}))
            rect.width++;
        while (is_uncovered(grid, covered, (MwRect){rect.x, rect.y + rect.height, rect.width, 1}))
            rect.height++;
        mw_grid_fill(covered, rect, 1);
        g_array_append_val(rects, rect);
    }
    return rects;
}
