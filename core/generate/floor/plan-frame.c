/* What a floor plan takes of its cells, and giving it others. */
#include <mapwright/graph-layout.h>

#include <string.h>

MwRect
mw_plan_extent(const MwFloorPlan *plan)
{
    MwRect extent = {0};

    for (int y = 0; y < plan->height; y++) {
        const MwPlanCell *row = mw_plan_cell(plan, (MwPoint){0, y});
        int first = 0;
        int end = plan->width;

        while (first < end && !row[first].use)
            first++;
        while (first < end && !row[end - 1].use)
            end--;
        if (first < end)
            extent = mw_rect_union(extent, (MwRect){first, y, end - first, 1});
    }
    return extent;
}

void
mw_plan_reframe(MwFloorPlan *plan, MwRect area)
{
    MwPlanCell *cells = g_new0(MwPlanCell, (gsize)area.width * area.height);
    MwRect kept = mw_rect_intersect(area, mw_plan_area(plan));

    for (int y = kept.y; y < kept.y + kept.height; y++)
        memcpy(cells + (gsize)(y - area.y) * area.width + (kept.x - area.x),
               mw_plan_cell(plan, (MwPoint){kept.x, y}), kept.width * sizeof *cells);
    /* With no rows to copy, this moves only the rooms, doors and finds. */
    mw_plan_crop(plan, (MwRect){area.x, area.y, area.width, 0});
    g_free(plan->cells);
    plan->cells = cells;
    plan->height = area.height;
}
