/* From the streets' middle lines to one floor, which the caves share. */
#include "layout.h"

gboolean
layout_may_lay(const Layout *layout, MwPoint at)
{
    return mw_rect_contains(layout->inset, at) ||
           (mw_rect_contains(layout->open, at) && layout_site(layout, at)->marks & MARK_KEPT);
}

static gboolean
can_pave(const Layout *layout, MwPoint at)
{
    return layout_may_lay(layout, at) && !layout_site(layout, at)->bans &&
           !(layout_site(layout, at)->marks & (MARK_SOLID | MARK_ART));
}

static gboolean
can_fill(MwPoint at, gpointer layout)
{
    return layout_marks(layout, at) & MARK_CAVE || can_pave(layout, at);
}

/* Adds one cell on each of `sides`, which are bits `1 << MwDirection`. */
static void
widen(Layout *layout, GArray *cells, guint sides)
{
    for (guint i = cells->len; i-- > 0;) {
        for (MwDirection side = MW_NORTH; side <= MW_WEST; side++) {
            MwPoint at = mw_point_step(g_array_index(cells, MwPoint, i), side, 1);

            if (!(sides & 1U << side) || layout_marks(layout, at) & (MARK_TRAIL | MARK_WIDTH) ||
                !can_pave(layout, at))
                continue;
            layout_site(layout, at)->marks |= MARK_ROAD | MARK_WIDTH;
            g_array_append_val(cells, at);
        }
    }
}

static void
widen_streets(Layout *layout)
{
    g_autoptr(GArray) cells = g_array_new(FALSE, FALSE, sizeof(MwPoint));

    MW_FOR_CELLS (at, layout->open)
        if (layout_site(layout, at)->marks & MARK_TRAIL)
            g_array_append_val(cells, at);
    /* One axis at a time, which keeps the corners square. */
    for (int i = 1; i < option_int(layout->options, "pathSize"); i++) {
        widen(layout, cells, 1U << MW_EAST | 1U << MW_WEST);
        widen(layout, cells, 1U << MW_NORTH | 1U << MW_SOUTH);
    }
    /* The wall's face covers the top rows of the floor. */
    for (int i = 0; layout->recipe->kit->road.inner_key && i < FACE_ROWS; i++)
        widen(layout, cells, 1U << MW_NORTH);
}

static void
add_caves(Layout *layout)
{
    for (guint i = 0; i < layout->instances->len; i++) {
        const Instance *instance = layout_instance(layout, i);

        if (!instance->element->is_cave)
            continue;
        MW_FOR_CELLS (at, instance->element->box)
            if (region_kind(instance->element->floor, at) == REGION_FLOOR)
                region_add(layout->roads, point_in(instance->box, at));
    }
}

void
layout_shape_roads(Layout *layout)
{
    const Surface *road = &layout->recipe->kit->road;

    if (!layout->recipe->kit->path_tile)
        return;
    widen_streets(layout);
    layout->roads =
        region_new(layout->area, road->outer_key != NULL, road->inner_key || road->outer_key);
    add_caves(layout);
    MW_FOR_CELLS (at, layout->area)
        if (layout_site(layout, at)->marks & MARK_ROAD)
            region_add(layout->roads, at);
    region_fill_gaps(layout->roads, can_fill, layout);
    MW_FOR_CELLS (at, layout->area) {
        RegionKind kind = region_kind(layout->roads, at);

        if (kind == REGION_NONE)
            continue;
        layout_site(layout, at)->marks |= MARK_VERGE | (kind == REGION_FLOOR ? MARK_ROAD : 0);
        if (kind == REGION_OUTER)
            layout_mark(layout, (MwRect){at.x, at.y + 1, 1, FACE_ROWS}, MARK_VERGE);
    }
}
