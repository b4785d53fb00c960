/* The town wall. */
#include "town.h"

/* Returns the corner at which a side of a rectangle begins, going clockwise. */
static MwPoint
corner_of(MwRect ring, MwDirection side)
{
    return (MwPoint){ring.x + (side == MW_EAST || side == MW_SOUTH ? ring.width - 1 : 0),
                     ring.y + (side == MW_SOUTH || side == MW_WEST ? ring.height - 1 : 0)};
}

static gboolean
is_dry(const Land *land, MwPoint at)
{
    const Cell *cell = land_find(land, at);

    return cell && !is_water(cell) && !cell->shore;
}

/* A wall would hide the shoreline, and needs a cell before it for a street to reach the docks. */
static gboolean
crowds_the_shore(const Town *town, MwRect ring)
{
    MwPoint end = corner_of(ring, CLOCKWISE(town->sea));

    for (MwPoint at = corner_of(ring, town->sea);;
         at = mw_point_step(at, CLOCKWISE(town->sea), 1)) {
        if (!is_dry(town->land, mw_point_step(at, town->sea, 2)))
            return TRUE;
        if (mw_steps_between(at, end) == 0)
            return FALSE;
    }
}

/* Builds on from a corner for up to `steps` cells, and stops before the shore. */
static void
build(Land *land, MwPoint at, MwDirection heading, int steps)
{
    for (; steps > 0 && is_dry(land, mw_point_step(at, heading, 1)); steps--) {
        land_at(land, at)->wall |= ARM(heading);
        at = mw_point_step(at, heading, 1);
        land_at(land, at)->wall |= ARM(OPPOSITE(heading));
    }
}

void
town_raise_wall(Town *town)
{
    Land *land = town->land;
    MwRect ring = town_ring(town);

    if (town->shorter_side < LARGE_TOWN || !land_chance(land, "wallChance"))
        return;

    gboolean open = town->sea >= 0 && crowds_the_shore(town, ring);

    for (MwDirection side = MW_NORTH; side <= MW_WEST; side++) {
        MwPoint from = corner_of(ring, side);
        MwPoint to = corner_of(ring, CLOCKWISE(side));

        /* The sea closes an open ring, and the two sides beside it run on to the shore. */
        if (!open || side == OPPOSITE((MwDirection)town->sea))
            build(land, from, CLOCKWISE(side), mw_steps_between(from, to));
        else if (side != (MwDirection)town->sea)
            build(land, CLOCKWISE(side) == (MwDirection)town->sea ? from : to, town->sea, G_MAXINT);
    }
}
