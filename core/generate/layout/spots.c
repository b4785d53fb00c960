/* Finds a place for a room beside another. Doors in the middle of their walls cost least, which
 * lines rooms up on shared axes and makes the result look drawn on purpose. */
#include <mapwright/layout.h>

#define OFF_MIDDLE 4
#define IN_CORNER 3
#define NOISE 6

static MwPlanRoom
room_at_spot(const MwPlanRoom *room, const MwSpot *spot)
{
    MwPlanRoom there = *room;

    there.box = spot->box;
    there.heading = spot->corridor.headings[0];
    there.placed = FALSE;
    return there;
}

gboolean
mw_layout_spot_is_free(const MwLayout *layout, const MwPlanRoom *room, const MwPlanRoom *parent,
                       const MwSpot *spot)
{
    const MwCorridor *corridor = &spot->corridor;
    MwPlanRoom there = room_at_spot(room, spot);

    /* The test that fails most often comes first. */
    return mw_layout_room_is_free(layout, &there) &&
           mw_layout_takes_door(layout, parent, there.heading, corridor->start) &&
           mw_layout_takes_door(layout, &there, mw_opposite(there.heading),
                                mw_corridor_end(corridor)) &&
           mw_layout_corridor_is_free(layout, corridor);
}

MwSpot
mw_spot_mirrored(const MwSpot *spot, const MwPlanRoom *about)
{
    MwSpot image = *spot;
    MwCorridor *corridor = &image.corridor;
    MwRect box = about->box;

    if (about->heading % 2) {
        image.box.y = 2 * box.y + box.height - spot->box.y - spot->box.height;
        corridor->start.y = 2 * box.y + box.height - 1 - corridor->start.y;
    } else {
        image.box.x = 2 * box.x + box.width - spot->box.x - spot->box.width;
        corridor->start.x = 2 * box.x + box.width - 1 - corridor->start.x;
    }
    if (corridor->headings[0] % 2 != about->heading % 2)
        corridor->headings[0] = mw_opposite(corridor->headings[0]);
    return image;
}

/* Returns where a door in that side of a room looks best: the middle, or a passage's far end. */
static int
best_offset(const MwPlanRoom *room, MwDirection side)
{
    int length = mw_rect_side_length(room->box, side);

    if (room->role != MW_ROLE_PASSAGE)
        return length / 2;
    return room->heading == MW_EAST || room->heading == MW_SOUTH ? length - 1 : 0;
}

static int
offset_cost(MwRoomShape shape, int offset, int best, int length)
{
    if (offset == best || shape == MW_SHAPE_CAVERN)
        return 0;
    return OFF_MIDDLE + (offset == 0 || offset == length - 1 ? IN_CORNER : 0);
}

/* Takes the spot if it is free and the cheapest so far. The corridor leaves the parent at `from`
 * along its side, and enters the room at `to`. */
static void
consider(const MwLayout *layout, const MwSpotQuery *query, MwDirection side, int from, int to,
         int length, MwSpot *best)
{
    const MwPlanRoom *parent = query->parent;
    int width = query->room->box.width;
    int depth = query->room->box.height;
    MwPoint start = mw_rect_beside(parent->box, side, from);
    MwPoint corner = mw_point_step(
        start, side, side == MW_EAST || side == MW_SOUTH ? length : length + depth - 1);
    MwSpot spot = {side % 2 ? (MwRect){corner.x, corner.y - to, depth, width}
                            : (MwRect){corner.x - to, corner.y, width, depth},
                   {start, {side}, {length}}};

    if (!mw_layout_spot_is_free(layout, query->room, parent, &spot))
        return;

    MwPlanRoom there = room_at_spot(query->room, &spot);
    int own = query->cost ? query->cost(&there, &spot, query->user) : 0;

    if (own == G_MAXINT)
        return;
    spot.cost = own + mw_rng_range(layout->rng, 0, NOISE) +
                offset_cost(parent->shape, from, best_offset(parent, side),
                            mw_rect_side_length(parent->box, side)) +
                offset_cost(there.shape, to, width / 2, width);
    if (spot.cost < best->cost)
        *best = spot;
}

static void
consider_all(const MwLayout *layout, const MwSpotQuery *query, MwDirection side, MwSpot *best)
{
    for (int from = 0; from < mw_rect_side_length(query->parent->box, side); from++)
        for (int to = 0; to < query->room->box.width; to++)
            for (int length = query->shortest; length <= query->longest; length++)
                consider(layout, query, side, from, to, length, best);
}

/* Two cells are too short for a corridor and too long for a doorway, so that length is rare. */
static void
consider_any(const MwLayout *layout, const MwSpotQuery *query, MwDirection side, MwSpot *best)
{
    MwRng *rng = layout->rng;
    int width = query->room->box.width;
    int from = mw_rng_chance(rng, 1, 2)
                   ? best_offset(query->parent, side)
                   : mw_rng_range(rng, 0, mw_rect_side_length(query->parent->box, side) - 1);
    int to = mw_rng_chance(rng, 3, 5) ? width / 2 : mw_rng_range(rng, 0, width - 1);
    int length = mw_rng_range(rng, query->shortest, query->longest);

    if (length == 2)
        length = query->shortest == 1 ? 1 : MIN(3, query->longest);
    consider(layout, query, side, from, to, length, best);
}

gboolean
mw_layout_find_spot(const MwLayout *layout, const MwSpotQuery *query, MwSpot *spot)
{
    MwDirection sides[4];
    int count = 0;

    spot->cost = G_MAXINT;
    for (MwDirection side = MW_NORTH; side <= MW_WEST; side++)
        if (!query->sides || query->sides >> side & 1)
            sides[count++] = side;
    for (int i = 0; i < count && !query->tries; i++)
        consider_all(layout, query, sides[i], spot);
    for (int i = 0; count && i < query->tries; i++)
        consider_any(layout, query, sides[i % count], spot);
    return spot->cost < G_MAXINT;
}
