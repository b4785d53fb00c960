/* Where a traveller arrives. */
#include "doorways.h"
#include "play.h"

#define FARTHEST_BEYOND 3

/* Roads run up to buildings too, but those are no road themselves. */
static gboolean
has_road(MwNode *node, MwPoint at)
{
    for (guint i = 0; i < node->layers->len; i++) {
        const MwNodeLayer *layer = mw_node_layer(node, i);
        MwCell cell = layer->shown ? mw_plane_get(layer->paint, at) : 0;

        if (cell && mw_node_tile_traits(node, layer, cell)->joins == MW_NETWORK_ROAD &&
            mw_node_tile_meaning(node, cell) != MW_MEANING_FEATURE)
            return TRUE;
    }
    return FALSE;
}

/* A marker's one cell says nothing of where along a side one arrives, so it is by the road. */
static MwPoint
find_road(MwNode *node, MwPoint near, MwDirection side)
{
    int length = side % 2 ? node->bounds.height : node->bounds.width;

    for (int i = 0; i < MIN(length, MW_LONGEST_SEARCHED_SIDE); i++) {
        MwPoint at = mw_point_step(near, (side + 1) % 4, i % 2 ? -(i + 1) / 2 : i / 2);

        if (has_road(node, at))
            return at;
    }
    return near;
}

/* From outside the block, on the side that one comes from; from within, at the matching cell. */
static MwPoint
project_approach(MwPlace link, MwPoint before, MwNode *target)
{
    MwBlock block = mw_block_around(link.node, link.at);
    MwPoint near = mw_rect_project(block.box, target->bounds, link.at);
    MwVertex from = mw_projection_line_middle(&link.node->projection, before);
    MwVertex to = mw_projection_line_middle(&link.node->projection, link.at);
    MwVertex off = {from.x - to.x, from.y - to.y};
    MwDirection side = ABS(off.x) > ABS(off.y) ? (off.x > 0 ? MW_EAST : MW_WEST)
                                               : (off.y < 0 ? MW_NORTH : MW_SOUTH);

    if (block.box.width == 1 && block.box.height == 1)
        return find_road(target, mw_rect_side_cell(target->bounds, near, side), side);
    return mw_rect_contains(block.box, before) ? near
                                               : mw_rect_side_cell(target->bounds, near, side);
}

/* Returns whether the stairs at `from` are numbered, and `target` has their other end; and stores
 * it.
 */
static gboolean
find_far_end(MwPlace from, const MwNode *target, MwPoint *end)
{
    g_autofree char *cell = mw_cell_name(from.at);
    gint64 number = mw_json_peek_int(
        mw_campaign_get(target->campaign, MW_KEY(CELLS, from.node->id, cell)), "stairway", 0);
    g_autoptr(GPtrArray) notes =
        number ? mw_campaign_list(target->campaign, MW_TABLE_CELLS, target->id) : NULL;

    for (guint i = 0; notes && i < notes->len; i++) {
        const MwSlot *slot = notes->pdata[i];

        if (mw_json_peek_int(slot->record, "stairway", 0) == number)
            return mw_cell_parse(slot->key.name, end);
    }
    return FALSE;
}

/* In a node that is not below the one left: its cell that leads back, or else its start. */
static MwPoint
land_sideways(const MwNode *from, MwNode *target)
{
    MwBlock back = mw_block_find(target, from->id);

    return back.box.width ? mw_find_landing(target, back.cell, back.link) : mw_node_start(target);
}

MwPlace
mw_land_inside(MwPlace link, MwPoint before, MwNode *target)
{
    MwPoint end;

    if (find_far_end(link, target, &end))
        return (MwPlace){target, mw_node_find_footing(target, end)};
    if (mw_node_parent(target) != link.node)
        return (MwPlace){target, land_sideways(link.node, target)};

    g_autoptr(GArray) exits = mw_find_tile_exits(target, FALSE);
    MwMeaning stairs = mw_node_stairs_back(target);
    MwPoint near = project_approach(link, before, target);
    const MwExit *nearest = NULL;

    for (guint i = 0; i < exits->len; i++) {
        const MwExit *exit = &g_array_index(exits, MwExit, i);

        if (stairs && exit->via == stairs)
            return (MwPlace){target, exit->at};
        if (mw_door_is_wall_at(target, exit->at))
            continue;
        if (!nearest || mw_projection_steps(&target->projection, exit->at, near) <
                            mw_projection_steps(&target->projection, nearest->at, near))
            nearest = exit;
    }
    if (nearest)
        return (MwPlace){target, nearest->at};
    if (!mw_node_is_outdoors(target) && mw_json_member(target->record, "start"))
        return (MwPlace){target, mw_node_start(target)};
    return (MwPlace){target, mw_find_landing(target, near, 0)};
}

/* Before the open sea one stays on the block's own shore, and is not carried to another. */
static MwPoint
land_beyond(const MwBlock *block, MwPlace from, MwPoint beyond)
{
    MwPoint at = mw_find_landing(block->parent, beyond, block->link);

    return mw_projection_steps(&block->parent->projection, at, beyond) <= FARTHEST_BEYOND
               ? at
               : mw_find_landing(block->parent, mw_block_locate(block, from), 0);
}

MwPlace
mw_land_outside(const MwTraveller *traveller, const MwExit *exit)
{
    MwBlock block = mw_traveller_block(traveller);
    MwPlace door = {traveller->place.node, exit->at};
    MwPoint at;

    if (exit->kind == MW_EXIT_TILE && find_far_end(door, block.parent, &at))
        return (MwPlace){block.parent, mw_node_find_footing(block.parent, at)};
    if (!block.box.width)
        return (MwPlace){block.parent, mw_node_start(block.parent)};
    if (exit->kind == MW_EXIT_TILE && exit->via != MW_MEANING_DOOR) {
        MwMeaning far_end =
            exit->via == MW_MEANING_STAIRS_UP ? MW_MEANING_STAIRS_DOWN : MW_MEANING_STAIRS_UP;
        g_auto(MwGridIter) it = mw_grid_iter(block.parent->links->cells);

        while (mw_grid_next(&it))
            if (it.cell == block.link &&
                mw_node_meaning(block.parent, (MwPoint){it.x, it.y}) == far_end)
                return (MwPlace){block.parent, {it.x, it.y}};
    }
    if (exit->kind == MW_EXIT_EDGE)
        return (MwPlace){block.parent, land_beyond(&block, door, exit->beyond)};
    if (mw_traveller_entry(traveller, &at)) {
        while (mw_block_has(&block, at))
            at = mw_point_step(at, exit->side, 1);
    } else {
        at = mw_block_beyond(&block, door, exit->side);
    }
    return (MwPlace){block.parent, mw_find_landing(block.parent, at, block.link)};
}
