/* Which cells players know. An empty cell in sight is revealed too, so that they can know a map's
 * end. */
#include "free-walls.h"
#include "play.h"

#include <mapwright/search.h>
#include <mapwright/walking.h>

void
mw_fog_set_disc(MwNode *node, MwPoint middle, int radius, gboolean revealed)
{
    MwRect reach = mw_rect_intersect(
        node->bounds,
        mw_projection_reach(&node->projection, (MwRect){middle.x, middle.y, 1, 1}, radius));

    MW_FOR_CELLS (at, reach)
        if (mw_projection_distance_squared(&node->projection, middle, at) <=
            (double)radius * radius)
            mw_fog_set_cell(node, at, revealed);
}

typedef struct {
    MwNode *node;
    MwGrid *cells;
    gsize limit;
} Room;

/* A wall, a door or a curtain. A pillar or a tree stops sight too, but one walks round it. */
static gboolean
bounds_room(MwNode *node, MwPoint at)
{
    MwTraits traits = mw_node_traits(node, at);

    return traits.blocks_sight ? traits.joins != MW_NETWORK_NONE || mw_traits_passable(&traits) ||
                                     mw_node_meaning(node, at) == MW_MEANING_WALL
                               : mw_node_meaning(node, at) == MW_MEANING_DOOR;
}

static gboolean
is_open(MwNode *node, MwPoint at)
{
    return mw_node_has_ground(node, at) && !bounds_room(node, at);
}

static gboolean
is_wall(MwNode *node, MwPoint at)
{
    return mw_node_traits(node, at).crossing == MW_CROSSING_NONE && bounds_room(node, at);
}

/* Returns whether a cell of the room is beside it, with no free wall or door between. */
static gboolean
opens_onto(const Room *room, MwPoint at)
{
    MW_FOR_SIDES (side, &room->node->projection) {
        MwPoint from = mw_projection_neighbour(&room->node->projection, at, side);

        if (mw_grid_get(room->cells, from.x, from.y) && !mw_free_wall_between(room->node, from, at))
            return TRUE;
    }
    return FALSE;
}

static gboolean
take_floor(MwPoint at, int distance, gpointer user)
{
    Room *room = user;

    if (mw_grid_get(room->cells, at.x, at.y) || mw_grid_count(room->cells) > room->limit ||
        !is_open(room->node, at) || (distance && !opens_onto(room, at)))
        return FALSE;
    mw_grid_set(room->cells, at.x, at.y, 1);
    return TRUE;
}

/* `done` gets the room's cells, and is left alone if it has `at`. */
static gboolean
set_room(MwNode *node, MwPoint at, gsize limit, gboolean revealed, MwGrid *done)
{
    if (mw_grid_get(done, at.x, at.y))
        return TRUE;

    g_autoptr(MwGrid) cells = mw_grid_new();
    gboolean small = mw_projection_flood(&node->projection, at, take_floor,
                                         &(Room){node, cells, limit}) <= limit;
    g_auto(MwGridIter) it = mw_grid_iter(cells);

    while (mw_grid_next(&it)) {
        MwPoint floor = {it.x, it.y};

        mw_grid_set(done, it.x, it.y, 1);
        MW_FOR_AROUND (near, &node->projection, floor)
            if (small && !mw_plane_get(node->revealed, near) != !revealed &&
                (mw_grid_get(cells, near.x, near.y) || !is_open(node, near)))
                mw_fog_set_cell(node, near, revealed);
    }
    return small;
}

static gboolean
set_rooms_at(MwNode *node, MwPoint at, gsize limit, gboolean revealed, MwGrid *done)
{
    gboolean small = TRUE;

    if (!bounds_room(node, at) || is_wall(node, at))
        return set_room(node, at, limit, revealed, done);
    MW_FOR_SIDES (side, &node->projection)
        small &= set_room(node, mw_projection_neighbour(&node->projection, at, side), limit,
                          revealed, done);
    return small;
}

gboolean
mw_fog_set_room(MwNode *node, MwPoint at, gsize limit, gboolean revealed)
{
    g_autoptr(MwGrid) done = mw_grid_new();

    return set_rooms_at(node, at, limit, revealed, done);
}

static void
discover(MwNode *node, MwPoint at)
{
    g_autofree char *name = mw_cell_name(at);
    MwKey key = MW_KEY(CELLS, node->id, name);

    if (mw_cell_is_undiscovered(mw_campaign_get(node->campaign, key)))
        mw_campaign_put_member(node->campaign, key, "discovered", mw_json_bool(TRUE));
}

void
mw_fog_pass(MwPlace place)
{
    mw_look_from(place);
    if (mw_campaign_has_any(place.node->campaign, MW_TABLE_CELLS, place.node->id))
        discover(place.node, place.at);
}

void
mw_fog_arrive(MwPlace place)
{
    mw_fog_pass(place);
    for (MwNode *node = place.node, *parent; (parent = mw_node_parent(node)); node = parent) {
        MwCell link = mw_campaign_symbol(node->campaign, node->id);
        g_auto(MwGridIter) it = mw_grid_iter(parent->links->cells);

        while (mw_grid_next(&it))
            if (it.cell == link && !mw_grid_get(parent->revealed->cells, it.x, it.y))
                mw_fog_reveal_seen(parent, (MwPoint){it.x, it.y});
    }
}

/* It asks nothing of the hidden cells, so it is the same in the players' view. */
MwGrid *
mw_fog_frontier(MwNode *node)
{
    MwGrid *frontier = mw_grid_new();
    g_auto(MwGridIter) it = mw_grid_iter(node->revealed->cells);

    while (!mw_node_is_outdoors(node) && mw_grid_next(&it)) {
        MwPoint at = {it.x, it.y};

        MW_FOR_SIDES (side, &node->projection) {
            MwPoint next = mw_projection_neighbour(&node->projection, at, side);

            if (!mw_plane_get(node->revealed, next) && mw_rect_contains(node->bounds, next) &&
                mw_node_has_ground(node, at) && !is_wall(node, at) &&
                !mw_feature_stops_walking(mw_free_wall_between(node, at, next)))
                mw_grid_set(frontier, next.x, next.y, 1);
        }
    }
    return frontier;
}
