/* The ways out of a node. */
#include "campaign/model/doors.h"
#include "play.h"

#include <mapwright/walking.h>

/* An edge is within reach at this many times the sight. */
#define REACH_IN_SIGHTS 2

static gboolean
is_void(const MwNode *node, MwPoint at, gboolean blind)
{
    return !mw_rect_contains(node->bounds, at) ||
           (!mw_node_has_ground(node, at) && (!blind || mw_plane_get(node->revealed, at)));
}

static gboolean
borders_void(const MwNode *node, MwPoint at, gboolean blind)
{
    MW_FOR_SIDES (side, &node->projection)
        if (is_void(node, mw_projection_neighbour(&node->projection, at, side), blind))
            return TRUE;
    return FALSE;
}

/* Returns the edge of the node that an outer door looks to, whatever the shape of its cell. */
static MwDirection
find_facing(const MwNode *node, MwPoint at, gboolean blind)
{
    for (int turn = 0; turn < 4; turn++)
        if (is_void(node, mw_point_step(at, (MW_SOUTH + turn) % 4, 1), blind))
            return (MW_SOUTH + turn) % 4;
    return MW_SOUTH;
}

MwBlock
mw_traveller_block(const MwTraveller *traveller)
{
    MwNode *parent = mw_node_parent(traveller->place.node);
    MwPoint through;

    return mw_traveller_entry(traveller, &through)
               ? mw_block_around(parent, through)
               : mw_block_find(parent, traveller->place.node->id);
}

/* If both kinds lead to it, the way down wins. */
MwMeaning
mw_node_stairs_back(const MwNode *node)
{
    MwNode *parent = mw_node_parent(node);
    MwCell link = mw_campaign_symbol(node->campaign, node->id);
    MwMeaning back = MW_MEANING_NONE;

    if (!parent)
        return back;

    g_auto(MwGridIter) it = mw_grid_iter(parent->links->cells);

    while (mw_grid_next(&it)) {
        MwMeaning meaning = it.cell == link ? mw_node_meaning(parent, (MwPoint){it.x, it.y}) : 0;

        if (meaning == MW_MEANING_STAIRS_DOWN)
            return MW_MEANING_STAIRS_UP;
        if (meaning == MW_MEANING_STAIRS_UP)
            back = MW_MEANING_STAIRS_DOWN;
    }
    return back;
}

gboolean
mw_exit_at(MwNode *node, MwPoint at, gboolean blind, MwExit *exit)
{
    const char *parent = mw_node_text(node, "parent");
    const char *target = mw_campaign_name(node->campaign, mw_plane_get(node->links, at));
    MwMeaning meaning = parent ? mw_node_meaning(node, at) : MW_MEANING_NONE;
    gboolean stairs = mw_meaning_is_stairs(meaning);
    gboolean outward = meaning == MW_MEANING_DOOR && borders_void(node, at, blind);

    *exit = (MwExit){MW_EXIT_TILE, MW_SOUTH, at, stairs ? meaning : MW_MEANING_DOOR, TRUE};
    if (outward)
        exit->side = find_facing(node, at, blind);
    if (target)
        return g_strcmp0(target, parent) == 0;
    return stairs ? meaning == mw_node_stairs_back(node)
                  : outward && !mw_node_is_outdoors(node) &&
                        !mw_feature_stops_walking(mw_node_feature_at(node, at, MW_FEATURE_DOOR));
}

static void
gather_exits(MwNode *node, const MwGrid *cells, gboolean blind, MwGrid *found)
{
    g_auto(MwGridIter) it = mw_grid_iter(cells);
    MwExit exit;

    while (mw_grid_next(&it)) {
        MwPoint at = {it.x, it.y};
        MwMeaning meaning = mw_node_meaning(node, at);

        if ((cells == node->links->cells || meaning == MW_MEANING_DOOR ||
             mw_meaning_is_stairs(meaning)) &&
            mw_exit_at(node, at, blind, &exit))
            mw_grid_set(found, at.x, at.y, 1);
    }
}

GArray *
mw_find_tile_exits(MwNode *node, gboolean blind)
{
    GArray *exits = g_array_new(FALSE, FALSE, sizeof(MwExit));
    g_autoptr(MwGrid) found = mw_grid_new();
    MwExit exit;

    gather_exits(node, node->links->cells, blind, found);
    for (guint i = 0; i < node->layers->len; i++)
        gather_exits(node, mw_node_layer(node, i)->paint->cells, blind, found);

    g_auto(MwGridIter) it = mw_grid_iter(found);

    while (mw_grid_next(&it))
        if (mw_exit_at(node, (MwPoint){it.x, it.y}, blind, &exit))
            g_array_append_val(exits, exit);
    return exits;
}

guint
mw_block_open_sides(const MwBlock *block, gboolean blind)
{
    g_auto(MwGridIter) it = mw_grid_iter(block->parent->links->cells);
    guint sides = 0;

    while (sides != 15 && mw_grid_next(&it)) {
        for (MwDirection side = MW_NORTH; side <= MW_WEST; side++) {
            MwPoint next = mw_point_step((MwPoint){it.x, it.y}, side, 1);

            if (mw_block_has(block, (MwPoint){it.x, it.y}) && !mw_block_has(block, next) &&
                !is_void(block->parent, next, blind))
                sides |= 1U << side;
        }
    }
    return sides;
}

/* A structure is entered by its door, and so never by a border. */
static gboolean
leads_to_neighbour(const MwNode *node, MwPoint beyond)
{
    const MwNode *parent = mw_node_parent(node);
    const char *id = mw_campaign_name(node->campaign, mw_plane_get(parent->links, beyond));
    const MwNode *other = mw_campaign_node(node->campaign, id);
    JsonObject *site = mw_campaign_get(node->campaign, MW_KEY(SITES, parent->id, id));

    if (!other)
        return mw_site_is_region(site);
    return other != node && mw_node_parent(other) == parent && mw_node_is_outdoors(other);
}

static MwExit
describe_edge(MwPlace place, const MwBlock *block, MwDirection side, gboolean blind)
{
    MwExit exit = {MW_EXIT_EDGE, side, place.at, .beyond = mw_block_beyond(block, place, side)};

    for (int reach = REACH_IN_SIGHTS * mw_node_sight(place.node);;) {
        MwPoint next = mw_point_step(exit.at, side, 1);

        exit.in_reach = is_void(place.node, next, blind);
        if (exit.in_reach ||
            mw_projection_distance_squared(&place.node->projection, place.at, next) > reach * reach)
            break;
        exit.at = next;
    }
    exit.crosses = leads_to_neighbour(place.node, exit.beyond);
    return exit;
}

GArray *
mw_find_exits(const MwTraveller *traveller, gboolean blind)
{
    MwNode *node = traveller->place.node;

    if (!mw_node_parent(node))
        return g_array_new(FALSE, FALSE, sizeof(MwExit));

    GArray *exits = mw_find_tile_exits(node, blind);
    MwBlock block = mw_traveller_block(traveller);
    guint sides = mw_node_is_outdoors(node) ? mw_block_open_sides(&block, blind) : 0;

    for (MwDirection side = MW_NORTH; side <= MW_WEST; side++) {
        if (sides & 1U << side) {
            MwExit exit = describe_edge(traveller->place, &block, side, blind);

            g_array_append_val(exits, exit);
        }
    }
    /* Players cannot be told that there is no other, which would speak of hidden cells. */
    if (exits->len == 0 && !blind)
        g_array_append_vals(
            exits, &(MwExit){MW_EXIT_FALLBACK, MW_SOUTH, traveller->place.at, .in_reach = TRUE}, 1);
    return exits;
}

char *
mw_exit_name(const MwExit *exit)
{
    if (exit->kind == MW_EXIT_TILE)
        return mw_cell_name(exit->at);
    return g_strdup(exit->kind == MW_EXIT_EDGE ? mw_side_names[exit->side] : "fallback");
}

char *
mw_exit_label(const MwExit *exit)
{
    if (exit->kind == MW_EXIT_EDGE)
        return g_strdup_printf("The %s edge", mw_side_names[exit->side]);
    if (exit->kind == MW_EXIT_FALLBACK)
        return g_strdup("Back outside");
    if (exit->via == MW_MEANING_DOOR)
        return g_strdup("The door");
    return g_strdup(exit->via == MW_MEANING_STAIRS_UP ? "The stairs up" : "The stairs down");
}
