/* The frame, and the openings by which a map is entered and left. */
#include "layout.h"

/* A street from the edge starts with this many straight cells, and more if it is wide. */
#define APPROACH 3

MwPoint
opening_cell(const Opening *opening, int along, int row)
{
    MwPoint on_edge = mw_point_step(opening->first, opening->edge % 2 ? MW_SOUTH : MW_EAST, along);

    return mw_point_step(on_edge, opening->edge, -row);
}

MwRect
opening_rows(const Opening *opening, int near, int far)
{
    return rect_span(opening_cell(opening, 0, near),
                     opening_cell(opening, opening->width - 1, far));
}

static int
tip_row(const Layout *layout, const Opening *opening)
{
    int across = opening->edge % 2 ? layout->open.width : layout->open.height;
    int length = APPROACH + option_int(layout->options, "pathSize") - 1 +
                 (layout->recipe->kit->road.outer_key ? FACE_ROWS : 0);

    return opening->depth + MIN(length, across - 1);
}

MwPoint
opening_tip(const Layout *layout, const Opening *opening)
{
    return opening_cell(opening, opening->width / 2, tip_row(layout, opening));
}

static void
move_opening(const Layout *layout, Opening *opening, Crossing crossing)
{
    MwRect area = layout->area;
    MwDirection edge = opening->edge = crossing.edge;

    opening->first = edge % 2 ? (MwPoint){(edge == MW_EAST) * (area.width - 1), crossing.offset}
                              : (MwPoint){crossing.offset, (edge == MW_SOUTH) * (area.height - 1)};
    opening->depth = edge == MW_NORTH ? layout->open.y : layout->open.x;
}

/* Returns the cells in front of an opening that elements must leave free. */
static MwRect
forecourt(const Layout *layout, const Opening *opening)
{
    const Recipe *recipe = layout->recipe;

    if (!recipe->has_streets)
        return opening_rows(opening, 0, opening->depth + 1);
    return mw_rect_grow(opening_rows(opening, 0, tip_row(layout, opening) + 1),
                        option_int(layout->options, "pathSize"));
}

static void
keep_clear(Layout *layout, const Opening *opening, gboolean cut)
{
    layout_mark(layout, forecourt(layout, opening), MARK_KEPT);
    /* Nobody walks across a change point. */
    if (opening->target)
        layout_mark(layout, opening_rows(opening, 0, 0), MARK_WALL);
    if (cut)
        layout_unmark(layout, opening_rows(opening, 0, opening->depth), MARK_FRAME);
}

static gboolean
lay_gap(Layout *layout)
{
    const char *position = option_text(layout->options, "entryPosition");
    Opening *gap = &layout->gap;
    int width = position ? option_int(layout->options, "entryPositionSize") : 0;
    int column = layout->area.width / 2 - width / 2;

    if (!width)
        return TRUE;
    if (width > layout->area.width - 2)
        return FALSE;
    if (!g_str_has_suffix(position, "middle"))
        column = g_str_has_suffix(position, "left") ? 1 : layout->area.width - 1 - width;
    gap->width = width;
    gap->target = option_text(layout->options, "entryPositionFrom");
    move_opening(layout, gap,
                 (Crossing){g_str_has_prefix(position, "top") ? MW_NORTH : MW_SOUTH, column});
    keep_clear(layout, gap, TRUE);
    return TRUE;
}

/* An offset below 0 is drawn. */
static gboolean
lay_main_path(Layout *layout, Opening *opening, Crossing asked, const char *target)
{
    MwRect inside = mw_rect_intersect(
        layout->open, mw_rect_grow(layout->area, -option_flag(layout->options, "blockMapBorder")));
    int width = option_int(layout->options, "mainPathSize");
    int start = asked.edge % 2 ? inside.y : inside.x;
    int slack = (asked.edge % 2 ? inside.height : inside.width) - width;

    if (slack < 0 || MIN(inside.width, inside.height) < 2)
        return FALSE;

    /* Away from the corners, where a road would have to hug the next edge. */
    int offset = asked.offset < 0 ? mw_rng_range(&layout->rng, slack / 5, slack - slack / 5)
                                  : CLAMP(asked.offset - start, 0, slack);
    /* Two streets side by side would smear. */
    int spacing = layout->recipe->has_streets ? option_int(layout->options, "pathSize") + 2 : 0;

    opening->width = width;
    opening->target = target;
    for (int i = 0; i <= slack; i++) {
        move_opening(layout, opening, (Crossing){asked.edge, start + (offset + i) % (slack + 1)});

        MwRect mouth = opening_rows(opening, 0, opening->depth);

        if (!layout_any(layout, mw_rect_grow(mouth, spacing), MARK_KEPT)) {
            keep_clear(layout, opening, target != NULL);
            return TRUE;
        }
    }
    return FALSE;
}

static void
lay_frame(Layout *layout)
{
    MwRect area = layout->area;
    gboolean framed = option_flag(layout->options, "blockMapBorder");
    const Surface *road = &layout->recipe->kit->road;
    MwRect below_wall = area;

    if (layout->recipe->has_wall) {
        below_wall.y += 1 + FACE_ROWS;
        below_wall.height -= 1 + FACE_ROWS;
    }
    layout->open = mw_rect_intersect(
        below_wall,
        mw_rect_grow(area, -(framed && !option_flag(layout->options, "isBorderWalkable"))));
    layout->usable = mw_rect_intersect(
        layout->open,
        mw_rect_grow(area, -option_int(layout->options, "minimumDistanceFromBorders")));
    layout->inset = mw_rect_grow(layout->open, road->outer_key ? -2 : -(road->inner_key != NULL));
    layout->inset.height -= road->outer_key ? FACE_ROWS : 0;
    if (framed) {
        layout_mark(layout, area, MARK_FRAME);
        layout_unmark(layout, mw_rect_intersect(below_wall, mw_rect_grow(area, -1)), MARK_FRAME);
    }
}

gboolean
layout_lay_edges(Layout *layout)
{
    const Recipe *recipe = layout->recipe;

    lay_frame(layout);
    if (!layout->open.width || !lay_gap(layout))
        return FALSE;
    if (!option_int(layout->options, "mainPathSize"))
        return TRUE;

    /* A road that leads to no other map would end at the foot of the top wall. */
    gboolean walled_off = recipe->has_wall && !recipe->next;
    Crossing entry = {mw_rng_range(&layout->rng, walled_off ? MW_EAST : MW_NORTH, MW_WEST), -1};

    if (recipe->entry)
        entry = *recipe->entry;
    /* The first map of a chain is left by its main path. */
    if (!lay_main_path(layout, &layout->entrance, entry,
                       recipe->previous ? recipe->previous : recipe->next))
        return FALSE;
    return !recipe->previous || !recipe->next ||
           lay_main_path(layout, &layout->exit,
                         (Crossing){(entry.edge + mw_rng_range(&layout->rng, 1, 3)) % 4, -1},
                         recipe->next);
}
