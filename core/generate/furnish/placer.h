/* What the rules of placing share. */
#pragma once

#include "furnish.h"

typedef struct {
    MwRoomFloor *floor;
    const MwArrangement *arrangement;
    /* What is being placed. */
    const MwGroup *group;
    int wanted, placed;
    /* An odd one is placed alone, and not with its mirror image. */
    gboolean is_exact;
} Placer;

/* Visits `count` numbers once each, in a scattered order. */
typedef struct {
    guint count, left, next, stride;
} Shuffle;

/* Where `count` things lie along a line. */
typedef struct {
    int count, first, pitch;
    /* Added to the second half, to keep them centred. */
    int shift;
} Spread;

/* placer.c */

Shuffle mw_shuffle(MwRng *rng, guint count);
Spread mw_spread(int from, int span, int size, int gap, int most);

/* Stands the group on a spot if it fits, and more are wanted. `standing` is of MwStanding. */
gboolean mw_placer_put(Placer *placer, MwSpot spot, guint standing);

/* placing-walls.c */

void mw_place_at_walls(Placer *placer);
void mw_place_in_corners(Placer *placer);
void mw_place_at_far_wall(Placer *placer);
void mw_place_at_side_wall(Placer *placer);
void mw_place_at_sides(Placer *placer);
void mw_place_in_alcoves(Placer *placer);
void mw_place_by_doors(Placer *placer);
void mw_place_along_walls(Placer *placer);

/* placing-figures.c */

void mw_place_on_axis(Placer *placer);
void mw_place_in_centre(Placer *placer);
void mw_place_in_ranks(Placer *placer);
void mw_place_in_rows(Placer *placer);
void mw_place_in_ring(Placer *placer);
void mw_place_in_columns(Placer *placer);

/* placing-clusters.c */

void mw_place_scattered(Placer *placer);
void mw_place_in_heaps(Placer *placer);
void mw_place_in_patches(Placer *placer);
void mw_place_beside(Placer *placer);

static inline gboolean
shuffle_next(Shuffle *order, guint *index)
{
    if (!order->left)
        return FALSE;
    order->left--;
    *index = order->next;
    order->next = (order->next + order->stride) % order->count;
    return TRUE;
}

static inline int
spread_at(Spread line, int index)
{
    return line.first + index * line.pitch + (2 * index >= line.count ? line.shift : 0);
}

static inline int
stated(int value, int usual)
{
    return value < 0 ? usual : value;
}

static inline gboolean
is_done(const Placer *placer)
{
    return placer->placed >= placer->wanted;
}

static inline gboolean
draw_mirrored(const Placer *placer)
{
    return !placer->floor->formal && placer->group->piece_count > 1 &&
           mw_rng_next(&placer->floor->rng) % 2;
}

/* Returns the spot at which the group's first row begins at a cell by a wall. */
static inline MwSpot
against(const MwGroup *group, MwSpot wall)
{
    if (wall.back == MW_EAST)
        wall.at.x -= group->depth - 1;
    if (wall.back == MW_SOUTH)
        wall.at.y -= group->depth - 1;
    return wall;
}

static inline gboolean
is_free(const MwRoomFloor *floor, MwRect cells)
{
    MW_FOR_CELLS (at, cells)
        if (mw_floor_flags(floor, at) & MW_SPOT_TAKEN)
            return FALSE;
    return TRUE;
}

static inline gboolean
is_floor(const MwRoomFloor *floor, MwRect cells)
{
    MW_FOR_CELLS (at, cells)
        if (!(mw_floor_flags(floor, at) & MW_SPOT_FLOOR))
            return FALSE;
    return TRUE;
}

static inline MwSpot
wall_at(const Placer *placer, guint index)
{
    return g_array_index(placer->floor->walls, MwSpot, index);
}

/* Unless it is told which way to face, a group lies along the room's longer side. */
static inline MwDirection
lying_back(const Placer *placer)
{
    int room = placer->floor->width - placer->floor->length;
    int group = placer->group->width - placer->group->depth;

    return stated(placer->arrangement->back, room * group < 0 ? MW_WEST : MW_NORTH);
}

static inline gboolean
is_wide(const MwRoomFloor *floor)
{
    return floor->width > floor->length + 1;
}
