/* Rules of placing that scatter and heap things. */
#include "placer.h"

#define HEAP_SIZE 6
#define PATCH_SIZE 5
#define CLUSTER_REACH 4

static MwPoint
cell_at(const MwRoomFloor *floor, guint index)
{
    return (MwPoint){(int)index % floor->width, (int)index / floor->width};
}

static MwDirection
draw_back(const Placer *placer)
{
    return stated(placer->arrangement->back, (int)(mw_rng_next(&placer->floor->rng) % 4));
}

static void
scatter_apart(Placer *placer, int margin, int gap)
{
    MwRoomFloor *floor = placer->floor;
    const MwChoice *choice = &placer->arrangement->put;
    Shuffle order = mw_shuffle(&floor->rng, floor->width * floor->length);

    for (guint i;
         !is_done(placer) && floor->bare > floor->least_bare && shuffle_next(&order, &i);) {
        MwSpot spot = {cell_at(floor, i), draw_back(placer)};
        MwRect cells = mw_group_cells(placer->group, spot);

        if (is_floor(floor, mw_rect_grow(cells, margin)) &&
            is_free(floor, mw_rect_grow(cells, gap)) && mw_placer_put(placer, spot, 0) &&
            !choice->ordered)
            placer->group = choice->groups[mw_rng_next(&floor->rng) % choice->count];
    }
}

void
mw_place_scattered(Placer *placer)
{
    const MwArrangement *arrangement = placer->arrangement;

    scatter_apart(placer, stated(arrangement->margin, 1), stated(arrangement->gap, 1));
    if (!placer->placed && arrangement->margin < 0)
        scatter_apart(placer, 0, stated(arrangement->gap, 0));
}

/* A heap grows from a wall, each piece touching the wall or a piece that does. */
static gboolean
is_propped(const MwRoomFloor *floor, MwPoint at, MwDirection *back)
{
    gboolean is_beside = FALSE;

    for (MwDirection side = MW_NORTH; side <= MW_WEST; side++) {
        if (mw_floor_has(floor, at, side, MW_SPOT_WALL)) {
            *back = side;
            return TRUE;
        }
        MwPoint near = mw_point_step(at, side, 1);

        is_beside |= mw_floor_flags(floor, near) & MW_SPOT_TAKEN &&
                     mw_floor_has(floor, near, side, MW_SPOT_WALL);
    }
    return is_beside;
}

/* Places up to `size` in widening diamonds round a cell, ever more thinly. */
static void
grow_cluster(Placer *placer, MwPoint seed, int size, gboolean is_heap)
{
    MwRoomFloor *floor = placer->floor;
    int until = placer->placed + MIN(size, placer->wanted - placer->placed);

    for (int reach = 0; reach <= CLUSTER_REACH && placer->placed < until; reach++) {
        for (int i = 0; i < MAX(4 * reach, 1) && placer->placed < until; i++) {
            MwDirection side = i % 4;
            MwSpot spot = {
                mw_point_step(mw_point_step(seed, side, reach - i / 4), (side + 1) % 4, i / 4)};

            if (!(mw_floor_flags(floor, spot.at) & MW_SPOT_OPEN) ||
                (reach &&
                 !mw_rng_chance(&floor->rng, is_heap ? 9 - reach : 7 - reach, 8 + !is_heap)))
                continue;
            spot.back = draw_back(placer);
            if (!is_heap || is_propped(floor, spot.at, &spot.back))
                mw_placer_put(placer, against(placer->group, spot), is_heap ? MW_STAND_HEAPED : 0);
        }
    }
}

static gboolean
is_bare(const MwRoomFloor *floor, MwPoint at)
{
    return (mw_floor_flags(floor, at) & (MW_SPOT_OPEN | MW_SPOT_TAKEN | MW_SPOT_CLEAR)) ==
           MW_SPOT_OPEN;
}

/* Corners first. */
void
mw_place_in_heaps(Placer *placer)
{
    MwRoomFloor *floor = placer->floor;

    for (int anywhere = 0; anywhere < 2; anywhere++) {
        Shuffle order = mw_shuffle(&floor->rng, floor->walls->len);

        for (guint i;
             !is_done(placer) && floor->bare > floor->least_bare && shuffle_next(&order, &i);) {
            MwSpot wall = wall_at(placer, i);

            if (is_bare(floor, wall.at) &&
                (anywhere || mw_floor_has(floor, wall.at, (wall.back + 1) % 4, MW_SPOT_WALL)))
                grow_cluster(placer, wall.at, mw_rng_range(&floor->rng, HEAP_SIZE / 2, HEAP_SIZE),
                             TRUE);
        }
    }
}

void
mw_place_in_patches(Placer *placer)
{
    MwRoomFloor *floor = placer->floor;
    Shuffle order = mw_shuffle(&floor->rng, floor->width * floor->length);
    int tries = 3 + MIN(placer->wanted, floor->area) / 2;

    for (guint i; !is_done(placer) && tries && shuffle_next(&order, &i);)
        if (is_bare(floor, cell_at(floor, i))) {
            grow_cluster(placer, cell_at(floor, i), PATCH_SIZE, FALSE);
            tries--;
        }
}

/* Each faces what it stands beside. */
void
mw_place_beside(Placer *placer)
{
    MwRoomFloor *floor = placer->floor;
    MwRect last = floor->last;
    MwRect around = mw_rect_grow(last, 1);
    Shuffle order = mw_shuffle(&floor->rng, last.width ? around.width * around.height : 0);

    for (guint i; !is_done(placer) && shuffle_next(&order, &i);) {
        MwPoint at = {around.x + (int)i % around.width, around.y + (int)i / around.width};

        for (MwDirection side = MW_NORTH; side <= MW_WEST && !mw_rect_contains(last, at); side++) {
            if (!mw_rect_contains(last, mw_point_step(at, side, 1)))
                continue;

            MwSpot spot = against(placer->group, (MwSpot){at, side});

            spot.back = mw_opposite(side);
            mw_placer_put(placer, spot, 0);
        }
    }
    floor->last = last;
}
