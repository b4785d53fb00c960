/* The cells of a parent that lead to one child. */
#include "sites.h"

#include <mapwright/search.h>

static void
include(MwBlock *block, MwPoint at)
{
    if (!block->box.width)
        block->cell = at;
    if (!mw_rect_contains(block->box, at))
        block->box = mw_rect_union(block->box, (MwRect){at.x, at.y, 1, 1});
}

MwBlock
mw_block_find(MwNode *parent, const char *child)
{
    MwBlock block = {parent, mw_campaign_symbol(parent->campaign, child)};
    g_auto(MwGridIter) it = mw_grid_iter(parent->links->cells);

    while (mw_grid_next(&it))
        if (it.cell == block.link)
            include(&block, (MwPoint){it.x, it.y});
    return block;
}

typedef struct {
    MwBlock block;
    MwGrid *taken;
} BlockFill;

static gboolean
take_member(MwPoint at, int distance G_GNUC_UNUSED, gpointer user)
{
    BlockFill *fill = user;

    if (mw_plane_get(fill->block.parent->links, at) != fill->block.link ||
        mw_grid_get(fill->taken, at.x, at.y))
        return FALSE;
    mw_grid_set(fill->taken, at.x, at.y, 1);
    include(&fill->block, at);
    return TRUE;
}

MwBlock
mw_block_around(MwNode *parent, MwPoint at)
{
    g_autoptr(MwGrid) taken = mw_grid_new();
    BlockFill fill = {{parent, mw_plane_get(parent->links, at)}, taken};

    if (fill.block.link)
        mw_projection_flood(&parent->projection, at, take_member, &fill);
    return fill.block;
}

gboolean
mw_block_has(const MwBlock *block, MwPoint at)
{
    return mw_rect_contains(block->box, at) &&
           (!block->link || mw_plane_get(block->parent->links, at) == block->link);
}
