/* A node shows its block of the parent at a larger scale, so a place in one has its match in the
 * other. */
#include "play.h"

MwPoint
mw_rect_side_cell(MwRect rect, MwPoint in_line, MwDirection side)
{
    if (side % 2)
        return (MwPoint){side == MW_EAST ? rect.x + rect.width - 1 : rect.x, in_line.y};
    return (MwPoint){in_line.x, side == MW_SOUTH ? rect.y + rect.height - 1 : rect.y};
}

MwPoint
mw_block_locate(const MwBlock *block, MwPlace place)
{
    MwPoint near = mw_rect_project(place.node->bounds, block->box, place.at);
    MwPoint best = block->cell;

    if (mw_block_has(block, near))
        return near;

    g_auto(MwGridIter) it = mw_grid_iter(block->parent->links->cells);

    while (mw_grid_next(&it)) {
        MwPoint at = {it.x, it.y};

        if (mw_block_has(block, at) &&
            mw_projection_steps(&block->parent->projection, at, near) <
                mw_projection_steps(&block->parent->projection, best, near))
            best = at;
    }
    return best;
}

MwPoint
mw_block_beyond(const MwBlock *block, MwPlace place, MwDirection side)
{
    MwPoint edge = mw_rect_side_cell(
        block->box, mw_rect_project(place.node->bounds, block->box, place.at), side);

    /* An uneven block ends short of its box in some rows. */
    for (int inward = 0; inward < MW_LONGEST_SEARCHED_SIDE; inward++) {
        MwPoint at = mw_point_step(edge, side, -inward);

        if (!mw_rect_contains(block->box, at))
            break;
        if (mw_block_has(block, at))
            return mw_point_step(at, side, 1);
    }
    return mw_point_step(edge, side, 1);
}
