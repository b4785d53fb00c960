/* The rules by which groups of props find their places in a room. */
#include "furnish.h"

#define HEAP_SIZE 6
#define PATCH_SIZE 5
#define CLUSTER_REACH 4

typedef struct {
    MwRoomFloor *floor;
    const MwArrangement *arrangement;
    /* What is being placed. */
    const MwGroup *group;
    int wanted, placed;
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

static Shuffle
shuffle(MwRng *rng, guint count)
{
    static const guint primes[] = {7, 11, 13, 17, 23, 29, 37, 43, 101, 1009, 10007, 100003};
    guint64 lot = mw_rng_next(rng);
    guint index = (lot >> 32) % G_N_ELEMENTS(primes);

    while (count && count % primes[index] == 0)
        index = (index + 1) % G_N_ELEMENTS(primes);
    return (Shuffle){count, count, count ? lot % count : 0,
                     count > 1000 && count % 100003 ? 100003 : primes[index]};
}

static gboolean
shuffle_next(Shuffle *order, guint *index)
{
    if (!order->left)
        return FALSE;
    order->left--;
    *index = order->next;
    order->next = (order->next + order->stride) % order->count;
    return TRUE;
}

/* With a `most` that is less than would fit, they lie further apart. */
static Spread
spread(int from, int span, int size, int gap, int most)
{
    int count = MAX(span + gap, 0) / (size + gap);

    if (count > most) {
        count = most;
        gap = MAX(gap, (span - count * size) / MAX(count, 1));
    }
    if (count > 2 && count % 2 && (span - count * size) % 2)
        count--;

    int slack = span - count * size - (count - 1) * gap;

    return (Spread){count, from + slack / 2, size + gap, count > 1 ? slack % 2 : 0};
}

static int
spread_at(Spread line, int index)
{
    return line.first + index * line.pitch + (2 * index >= line.count ? line.shift : 0);
}

static int
stated(int value, int usual)
{
    return value < 0 ? usual : value;
}

static gboolean
is_done(const Placer *placer)
{
    return placer->placed >= placer->wanted;
}

static gboolean
put(Placer *placer, MwSpot spot, guint standing)
{
    if (placer->wanted - placer->placed < 2)
        standing &= ~MW_STAND_PAIRED;

    int count =
        is_done(placer) ? 0 : mw_floor_stage_group(placer->floor, placer->group, spot, standing);

    if (!count)
        return FALSE;
    mw_floor_commit(placer->floor);
    placer->floor->last = mw_group_cells(placer->group, spot);
    placer->placed += count;
    return TRUE;
}

static gboolean
draw_mirrored(const Placer *placer)
{
    return !placer->floor->formal && placer->group->piece_count > 1 &&
           mw_rng_next(&placer->floor->rng) % 2;
}

/* Returns the spot at which the group's first row begins at a cell by a wall. */
static MwSpot
against(const MwGroup *group, MwSpot wall)
{
    if (wall.back == MW_EAST)
        wall.at.x -= group->depth - 1;
    if (wall.back == MW_SOUTH)
        wall.at.y -= group->depth - 1;
    return wall;
}

static gboolean
is_free(const MwRoomFloor *floor, MwRect cells)
{
    MW_FOR_CELLS (at, cells)
        if (mw_floor_flags(floor, at) & MW_SPOT_TAKEN)
            return FALSE;
    return TRUE;
}

static gboolean
is_floor(const MwRoomFloor *floor, MwRect cells)
{
    MW_FOR_CELLS (at, cells)
        if (!(mw_floor_flags(floor, at) & MW_SPOT_FLOOR))
            return FALSE;
    return TRUE;
}

static gboolean
put_by_wall(Placer *placer, MwSpot wall, guint standing)
{
    MwSpot spot = against(placer->group, wall);
    MwRect cells = mw_group_cells(placer->group, spot);
    int gap = MAX(placer->arrangement->gap, 0);
    MwRect wider = wall.back % 2
                       ? (MwRect){cells.x, cells.y - gap, cells.width, cells.height + 2 * gap}
                       : (MwRect){cells.x - gap, cells.y, cells.width + 2 * gap, cells.height};

    return (!gap || is_free(placer->floor, wider)) &&
           put(placer, spot, standing | MW_STAND_BY_WALL);
}

static MwSpot
wall_at(const Placer *placer, guint index)
{
    return g_array_index(placer->floor->walls, MwSpot, index);
}

static void
place_at_walls(Placer *placer)
{
    const MwChoice *choice = &placer->arrangement->put;
    Shuffle order = shuffle(&placer->floor->rng, placer->floor->walls->len);

    for (guint i; !is_done(placer) && shuffle_next(&order, &i);) {
        MwSpot wall = wall_at(placer, i);

        wall.mirrored = draw_mirrored(placer);
        if (put_by_wall(placer, wall, MW_STAND_PAIRED) && !choice->ordered)
            placer->group = choice->groups[mw_rng_next(&placer->floor->rng) % choice->count];
    }
}

static void
place_in_corners(Placer *placer)
{
    Shuffle order = shuffle(&placer->floor->rng, 2 * placer->floor->walls->len);

    for (guint i; !is_done(placer) && shuffle_next(&order, &i);) {
        MwSpot wall = wall_at(placer, i / 2);
        MwDirection side = (wall.back + (i % 2 ? 1 : 3)) % 4;

        if (!mw_floor_has(placer->floor, wall.at, side, MW_SPOT_WALL) ||
            mw_floor_has(placer->floor, wall.at, mw_opposite(side), MW_SPOT_WALL))
            continue;
        if (side == MW_EAST || side == MW_SOUTH)
            wall.at = mw_point_step(wall.at, side, 1 - placer->group->width);
        wall.mirrored = (int)i % 2;
        put_by_wall(placer, wall, MW_STAND_PAIRED);
    }
}

/* Finds the first floor, coming from the side `back`, at which the group stands `along` that side.
 * It goes in by up to `reach` cells more. */
static gboolean
put_from_side(Placer *placer, MwDirection back, int along, int reach, guint standing)
{
    const MwRoomFloor *floor = placer->floor;
    const MwPoint starts[] = {
        {along, 0}, {floor->width - 1, along}, {along, floor->length - 1}, {0, along}};
    int depth = back % 2 ? floor->width : floor->length;

    for (int in = 0; 2 * in < depth && reach >= 0; in++) {
        MwSpot spot = against(
            placer->group, (MwSpot){mw_point_step(starts[back], back, -in), back, back == MW_EAST});
        MwRect cells = mw_group_cells(placer->group, spot);

        if (put(placer, spot, standing))
            return TRUE;
        reach -= is_floor(floor, cells);
    }
    return FALSE;
}

static void
place_at_far_wall(Placer *placer)
{
    put_from_side(placer, MW_NORTH, (placer->floor->width - placer->group->width) / 2, 0,
                  MW_STAND_BY_WALL);
}

static void
place_at_side_wall(Placer *placer)
{
    MwDirection side = mw_rng_next(&placer->floor->rng) % 2 ? MW_EAST : MW_WEST;
    int along = (placer->floor->length - placer->group->width) / 2;

    if (!put_from_side(placer, side, along, 0, MW_STAND_BY_WALL))
        put_from_side(placer, mw_opposite(side), along, 0, MW_STAND_BY_WALL);
}

static void
place_on_axis(Placer *placer)
{
    const MwRoomFloor *floor = placer->floor;
    MwSpot spot = {
        {(floor->width - placer->group->width) / 2, stated(placer->arrangement->margin, 0)}};

    for (; spot.at.x >= 0 && 2 * spot.at.y + placer->group->depth <= floor->length; spot.at.y++) {
        MwRect cells = mw_group_cells(placer->group, spot);
        gboolean hides_door = FALSE;

        MW_FOR_CELLS (at, cells)
            hides_door |= (mw_floor_flags(floor, at) & MW_SPOT_CLEAR) != 0;
        if (!hides_door && put(placer, spot, 0))
            return;
    }
}

/* Unless it is told which way to face, a group lies along the room's longer side. */
static MwDirection
lying_back(const Placer *placer)
{
    int room = placer->floor->width - placer->floor->length;
    int group = placer->group->width - placer->group->depth;

    return stated(placer->arrangement->back, room * group < 0 ? MW_WEST : MW_NORTH);
}

static void
place_in_centre(Placer *placer)
{
    static const MwPoint shifts[] = {{0, 0},   {0, -1}, {0, 1},  {-1, 0}, {1, 0},  {0, -2}, {0, 2},
                                     {-1, -1}, {1, -1}, {-1, 1}, {1, 1},  {-2, 0}, {2, 0}};
    const MwRoomFloor *floor = placer->floor;
    MwSpot spot = {.back = lying_back(placer), .mirrored = draw_mirrored(placer)};
    MwRect size = mw_group_cells(placer->group, spot);
    int margin = stated(placer->arrangement->margin, 1);

    for (guint i = 0; i < G_N_ELEMENTS(shifts); i++) {
        spot.at = (MwPoint){(floor->width - size.width) / 2 + shifts[i].x,
                            (floor->length - size.height) / 2 + shifts[i].y};

        MwRect cells = mw_group_cells(placer->group, spot);
        MwRect inner = mw_rect_intersect(mw_rect_grow(mw_floor_area(floor), -margin), cells);

        if ((!floor->formal || !shifts[i].x) && inner.width == cells.width &&
            inner.height == cells.height && put(placer, spot, 0))
            return;
    }
}

/* Like pews: outwards from an aisle, and back from what stands at the far end. */
static void
place_in_ranks(Placer *placer)
{
    const MwRoomFloor *floor = placer->floor;
    MwSpot spot = {.back = placer->arrangement->back};
    MwRect size = mw_group_cells(placer->group, spot);
    int margin = stated(placer->arrangement->margin, floor->width >= 2 * size.width + 3);
    int head = floor->last.y + floor->last.height;
    int pitch = size.height + stated(placer->arrangement->gap, 1);

    spot.at.y = 2 * floor->last.y < floor->length ? head + 1 : 1;
    for (; spot.at.y + size.height < floor->length; spot.at.y += pitch)
        for (int x = (floor->width - 1) / 2 - size.width; x >= margin; x -= size.width) {
            spot.at.x = x;
            put(placer, spot, MW_STAND_PAIRED);
            spot.at.x = floor->width - x - size.width;
            if (!floor->formal)
                put(placer, spot, 0);
        }
}

static void
place_in_rows(Placer *placer)
{
    const MwRoomFloor *floor = placer->floor;
    MwSpot spot = {.back = lying_back(placer)};
    MwRect size = mw_group_cells(placer->group, spot);
    int margin = stated(placer->arrangement->margin, 1);
    int gap = stated(placer->arrangement->gap, 1);
    Spread across = spread(margin, floor->width - 2 * margin, size.width, gap, placer->wanted);
    Spread along = spread(margin, floor->length - 2 * margin, size.height, gap, placer->wanted);

    while (across.count * along.count > placer->wanted)
        if (across.count > along.count)
            across = spread(margin, floor->width - 2 * margin, size.width, gap, across.count - 1);
        else
            along = spread(margin, floor->length - 2 * margin, size.height, gap, along.count - 1);
    for (int y = 0; y < along.count; y++)
        for (int x = 0; x < across.count; x++) {
            spot.at = (MwPoint){spread_at(across, x), spread_at(along, y)};
            if (is_floor(floor, mw_rect_grow(mw_group_cells(placer->group, spot), MIN(margin, 1))))
                put(placer, spot, MW_STAND_PAIRED);
        }
}

/* Returns how far from the side of a room `span` wide a thing stands that is `share` thousandths of
 * the way from the middle to the margin. */
static int
ring_offset(int span, int size, int margin, int share)
{
    int room = span - size;

    return (room * 1000 - (room - 2 * margin) * share + 999) / 2000;
}

static void
place_in_ring(Placer *placer)
{
    /* The sine and cosine of each place in a quarter, for 4, 6, 8, 12 and 16 places. */
    static const MwPoint quarters[][4] = {{{750, 750}},
                                          {{500, 900}, {1000, 0}},
                                          {{400, 930}, {930, 400}},
                                          {{260, 966}, {707, 707}, {966, 260}},
                                          {{195, 981}, {556, 831}, {831, 556}, {981, 195}}};
    const MwRoomFloor *floor = placer->floor;
    int side = MIN(floor->width, floor->length) - 2 * (placer->group->depth - 1);
    int margin = stated(placer->arrangement->margin, 1 + side / 12);
    int most = MIN(placer->wanted, side < 7    ? 4
                                   : side < 9  ? 6
                                   : side < 14 ? 8
                                   : side < 20 ? 12
                                               : 16);
    const MwPoint *places = quarters[(most >= 6) + (most >= 8) + (most >= 12) + (most >= 16)];

    for (int i = 0; i < 4 && places[i].x; i++)
        for (int far = 1; far >= 0; far--) {
            MwSpot spot = {.back = places[i].x > places[i].y ? MW_WEST : far ? MW_NORTH : MW_SOUTH};
            MwRect size = mw_group_cells(placer->group, spot);
            int y = ring_offset(floor->length, size.height, margin, places[i].y);

            spot.at = (MwPoint){ring_offset(floor->width, size.width, margin, places[i].x),
                                far ? y : floor->length - size.height - y};
            if (far || places[i].y)
                put(placer, spot, MW_STAND_PAIRED);
        }
}

static gboolean
is_wide(const MwRoomFloor *floor)
{
    return floor->width > floor->length + 1;
}

static void
place_in_columns(Placer *placer)
{
    const MwRoomFloor *floor = placer->floor;
    const MwGroup *group = placer->group;
    int across = is_wide(floor) ? floor->length : floor->width;
    int span = is_wide(floor) ? floor->width : floor->length;
    int margin = stated(placer->arrangement->margin, MAX(1, (across - 1) / 4));
    int gap = stated(placer->arrangement->gap, span > 12 ? 2 : 1);
    Spread line = spread(1, span - 2, group->width, gap, MAX(placer->wanted / 2, 1));

    if (2 * (margin + group->depth) >= across)
        return;
    for (int i = 0; i < line.count; i++) {
        int at = spread_at(line, i);
        MwSpot spots[] = {{{margin, at}, MW_WEST},
                          {{at, margin}, MW_NORTH},
                          {{at, across - margin - group->depth}, MW_SOUTH}};

        for (int j = is_wide(floor); j <= 2 * is_wide(floor); j++)
            if (is_floor(floor, mw_rect_grow(mw_group_cells(group, spots[j]), MIN(margin, 1))))
                put(placer, spots[j], MW_STAND_PAIRED);
    }
}

static void
place_at_sides(Placer *placer)
{
    const MwRoomFloor *floor = placer->floor;
    MwDirection first = is_wide(floor) ? MW_NORTH : MW_WEST;
    int margin = stated(placer->arrangement->margin, 0);
    Spread line = spread(margin, (is_wide(floor) ? floor->width : floor->length) - 2 * margin,
                         placer->group->width, stated(placer->arrangement->gap, 1),
                         placer->wanted / 2 + placer->wanted % 2);

    for (int i = 0; i < line.count; i++) {
        put_from_side(placer, first, spread_at(line, i), 0, MW_STAND_BY_WALL | MW_STAND_PAIRED);
        if (!floor->formal || is_wide(floor))
            put_from_side(placer, mw_opposite(first), spread_at(line, i), 0,
                          MW_STAND_BY_WALL | MW_STAND_PAIRED);
    }
}

static void
place_in_alcoves(Placer *placer)
{
    for (guint i = 0; i < placer->floor->walls->len && !is_done(placer); i++) {
        MwSpot wall = wall_at(placer, i);

        if (mw_floor_has(placer->floor, wall.at, (wall.back + 1) % 4, MW_SPOT_WALL) &&
            mw_floor_has(placer->floor, wall.at, (wall.back + 3) % 4, MW_SPOT_WALL))
            put(placer, against(placer->group, wall), MW_STAND_BY_WALL);
    }
}

/* Both sides of a door get one, or neither does. */
static gboolean
flank(Placer *placer, MwSpot way, int distance)
{
    MwRoomFloor *floor = placer->floor;
    MwFloorMark mark = mw_floor_mark(floor);
    MwDirection along = way.back % 2 ? MW_SOUTH : MW_EAST;
    MwSpot before = {mw_point_step(way.at, along, 1 - distance - placer->group->width), way.back};
    MwSpot after = {mw_point_step(way.at, along, distance), way.back, TRUE};

    if (mw_floor_stage_group(floor, placer->group, against(placer->group, before),
                             MW_STAND_BY_WALL) &&
        mw_floor_stage_group(floor, placer->group, against(placer->group, after),
                             MW_STAND_BY_WALL)) {
        mw_floor_commit(floor);
        placer->placed += 2;
        return TRUE;
    }
    mw_floor_roll_back(floor, mark);
    return FALSE;
}

static void
place_by_doors(Placer *placer)
{
    const GArray *ways = placer->floor->ways;

    for (guint i = 0; i < ways->len && placer->placed + 2 <= placer->wanted; i++)
        if (!flank(placer, g_array_index(ways, MwSpot, i), 1))
            flank(placer, g_array_index(ways, MwSpot, i), 2);
}

/* Here the count is of walls. A formal room has its far wall lined, or both its sides, or all. */
static void
place_along_walls(Placer *placer)
{
    static const MwDirection orders[][4] = {{MW_NORTH, MW_WEST, MW_EAST, MW_SOUTH},
                                            {MW_WEST, MW_EAST, MW_NORTH, MW_SOUTH},
                                            {MW_EAST, MW_NORTH, MW_WEST, MW_SOUTH}};
    MwRoomFloor *floor = placer->floor;
    const MwDirection *order =
        orders[floor->formal ? placer->wanted == 2 : mw_rng_range(&floor->rng, 0, 2)];

    for (int i = 0; i < 4 && !is_done(placer); i++) {
        Placer line = {floor, placer->arrangement, placer->group, G_MAXINT};

        for (guint j = 0; j < floor->walls->len; j++)
            if (wall_at(placer, j).back == order[i])
                put_by_wall(&line, wall_at(placer, j), 0);
        placer->placed += line.placed > 0;
    }
}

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
    Shuffle order = shuffle(&floor->rng, floor->width * floor->length);

    for (guint i;
         !is_done(placer) && floor->bare > floor->least_bare && shuffle_next(&order, &i);) {
        MwSpot spot = {cell_at(floor, i), draw_back(placer)};
        MwRect cells = mw_group_cells(placer->group, spot);

        if (is_floor(floor, mw_rect_grow(cells, margin)) &&
            is_free(floor, mw_rect_grow(cells, gap)) && put(placer, spot, 0) && !choice->ordered)
            placer->group = choice->groups[mw_rng_next(&floor->rng) % choice->count];
    }
}

static void
place_scattered(Placer *placer)
{
    const MwArrangement *arrangement = placer->arrangement;

    scatter_apart(placer, stated(arrangement->margin, 1), stated(arrangement->gap, 1));
    if (!placer->placed && arrangement->margin < 0)
        scatter_apart(placer, 0, stated(arrangement->gap, 0));
}

/* A heap grows from a wall, each piece touching the wall or another. */
static gboolean
is_propped(const MwRoomFloor *floor, MwPoint at, MwDirection *back)
{
    gboolean is_beside = FALSE;

    for (MwDirection side = MW_NORTH; side <= MW_WEST; side++) {
        if (mw_floor_has(floor, at, side, MW_SPOT_WALL)) {
            *back = side;
            return TRUE;
        }
        is_beside |= mw_floor_has(floor, at, side, MW_SPOT_TAKEN);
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
                put(placer, against(placer->group, spot), is_heap ? MW_STAND_HEAPED : 0);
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
static void
place_in_heaps(Placer *placer)
{
    MwRoomFloor *floor = placer->floor;

    for (int anywhere = 0; anywhere < 2; anywhere++) {
        Shuffle order = shuffle(&floor->rng, floor->walls->len);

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

static void
place_in_patches(Placer *placer)
{
    MwRoomFloor *floor = placer->floor;
    Shuffle order = shuffle(&floor->rng, floor->width * floor->length);
    int tries = 3 + MIN(placer->wanted, floor->area) / 2;

    for (guint i; !is_done(placer) && tries && shuffle_next(&order, &i);)
        if (is_bare(floor, cell_at(floor, i))) {
            grow_cluster(placer, cell_at(floor, i), PATCH_SIZE, FALSE);
            tries--;
        }
}

/* Each faces what it stands beside. */
static void
place_beside(Placer *placer)
{
    MwRoomFloor *floor = placer->floor;
    MwRect last = floor->last;
    MwRect around = mw_rect_grow(last, 1);
    Shuffle order = shuffle(&floor->rng, last.width ? around.width * around.height : 0);

    for (guint i; !is_done(placer) && shuffle_next(&order, &i);) {
        MwPoint at = {around.x + (int)i % around.width, around.y + (int)i / around.width};

        for (MwDirection side = MW_NORTH; side <= MW_WEST && !mw_rect_contains(last, at); side++) {
            if (!mw_rect_contains(last, mw_point_step(at, side, 1)))
                continue;

            MwSpot spot = against(placer->group, (MwSpot){at, side});

            spot.back = mw_opposite(side);
            put(placer, spot, 0);
        }
    }
    floor->last = last;
}

typedef void (*Rule)(Placer *placer);

static const struct {
    Rule rule;
    /* How many there are unless it is stated. */
    int usual;
    /* One choice serves for all its places; it is a figure that is symmetrical in any room. */
    gboolean is_uniform, is_symmetrical;
} rules[] = {
    [MW_AT_WALL] = {place_at_walls, 1},
    [MW_AT_FAR_WALL] = {place_at_far_wall, 1, TRUE},
    [MW_AT_AXIS] = {place_on_axis, 1, TRUE},
    [MW_AT_CORNER] = {place_in_corners, 1},
    [MW_AT_CENTRE] = {place_in_centre, 1, TRUE},
    [MW_AT_ROWS] = {place_in_rows, G_MAXINT, TRUE},
    [MW_AT_COLUMNS] = {place_in_columns, G_MAXINT, TRUE, TRUE},
    [MW_AT_RING] = {place_in_ring, G_MAXINT, TRUE, TRUE},
    [MW_AT_SIDES] = {place_at_sides, G_MAXINT, TRUE},
    [MW_AT_ALCOVES] = {place_in_alcoves, G_MAXINT, TRUE},
    [MW_AT_DOORS] = {place_by_doors, 2, TRUE},
    [MW_AT_ALONG] = {place_along_walls, 1, TRUE},
    [MW_AT_SCATTER] = {place_scattered, 1},
    [MW_AT_HEAP] = {place_in_heaps, 3},
    [MW_AT_PATCH] = {place_in_patches, 3},
    [MW_AT_BESIDE] = {place_beside, 1},
};

static int
draw_count(MwRoomFloor *floor, const MwArrangement *arrangement)
{
    int most = arrangement->most ? arrangement->most : G_MAXINT;

    if (arrangement->per) {
        int count =
            (floor->area + mw_rng_range(&floor->rng, 0, arrangement->per - 1)) / arrangement->per;

        return CLAMP(count, arrangement->fewest, most);
    }
    if (arrangement->most)
        return mw_rng_range(&floor->rng, arrangement->fewest, most);
    return rules[arrangement->at].usual;
}

/* Returns whether a group that stands on the axis would be half a cell off it. */
static gboolean
is_off_axis(const Placer *placer)
{
    MwDirection back = placer->arrangement->at == MW_AT_CENTRE ? lying_back(placer) : MW_NORTH;

    return (placer->floor->width - (back % 2 ? placer->group->depth : placer->group->width)) % 2 !=
           0;
}

static void
try_choices(Placer *placer, Rule rule, gboolean only_on_axis)
{
    const MwChoice *choice = &placer->arrangement->put;
    guint first = choice->ordered ? 0 : mw_rng_next(&placer->floor->rng) % choice->count;

    for (guint i = 0; i < choice->count && !is_done(placer); i++) {
        placer->group = choice->groups[(first + i) % choice->count];
        if (placer->placed && rules[placer->arrangement->at].is_uniform)
            return;
        if (!only_on_axis || !is_off_axis(placer))
            rule(placer);
    }
}

static Rule
rule_for(const MwRoomFloor *floor, const MwArrangement *arrangement)
{
    MwRoomShape shape = floor->room->shape;

    if (arrangement->at == MW_AT_ROWS && arrangement->back == MW_SOUTH)
        return place_in_ranks;
    if (arrangement->at == MW_AT_COLUMNS && (shape == MW_SHAPE_ROUND || shape == MW_SHAPE_OCTAGON))
        return place_in_ring;
    return rules[arrangement->at].rule;
}

int
mw_floor_place(MwRoomFloor *floor, const MwArrangement *arrangement)
{
    MwPlacing at = arrangement->at;
    Placer placer = {floor, arrangement, .wanted = draw_count(floor, arrangement)};
    gboolean formal = floor->formal;
    Rule rule = rule_for(floor, arrangement);

    floor->formal |= rules[at].is_symmetrical;
    if (formal && (at == MW_AT_FAR_WALL || at == MW_AT_AXIS || at == MW_AT_CENTRE))
        try_choices(&placer, rule, TRUE);
    try_choices(&placer, rule, FALSE);
    if (at == MW_AT_FAR_WALL || at == MW_AT_AXIS)
        try_choices(&placer, place_at_side_wall, FALSE);
    if ((at == MW_AT_FAR_WALL || at == MW_AT_AXIS) && !placer.placed)
        try_choices(&placer, place_at_walls, FALSE);
    floor->formal = formal;
    return placer.placed;
}
