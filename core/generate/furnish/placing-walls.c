/* Rules of placing that stand things against walls. */
#include "placer.h"

static gboolean
put_by_wall(Placer *placer, MwSpot wall, guint standing)
{
    MwSpot spot = against(placer->group, wall);
    MwRect cells = mw_group_cells(placer->group, spot);
    int gap = MAX(placer->arrangement->gap, 0);
    MwRect wider = wall.back % 2
                       ? (MwRect){cells.x, cells.y - gap, cells.width, cells.height + 2 * gap}
                       : (MwRect){cells.x - gap, cells.y, cells.width + 2 * gap, cells.height};

    if (mw_floor_flags(placer->floor, wall.at) & MW_SPOT_KEPT && placer->group->piece_count == 1)
        return FALSE;
    return (!gap || is_free(placer->floor, wider)) &&
           mw_placer_put(placer, spot, standing | MW_STAND_BY_WALL);
}

static void
place_at_walls_that(Placer *placer, gboolean curve)
{
    const MwChoice *choice = &placer->arrangement->put;
    Shuffle order = mw_shuffle(&placer->floor->rng, placer->floor->walls->len);

    for (guint i; !is_done(placer) && shuffle_next(&order, &i);) {
        MwSpot wall = wall_at(placer, i);

        if (mw_floor_has(placer->floor, wall.at, wall.back, MW_SPOT_CURVED) != curve)
            continue;
        wall.mirrored = draw_mirrored(placer);
        if (put_by_wall(placer, wall, MW_STAND_PAIRED) && !choice->ordered)
            placer->group = choice->groups[mw_rng_next(&placer->floor->rng) % choice->count];
    }
}

void
mw_place_at_walls(Placer *placer)
{
    place_at_walls_that(placer, FALSE);
    place_at_walls_that(placer, TRUE);
}

void
mw_place_in_corners(Placer *placer)
{
    Shuffle order = mw_shuffle(&placer->floor->rng, 2 * placer->floor->walls->len);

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

        if (mw_placer_put(placer, spot, standing))
            return TRUE;
        reach -= is_floor(floor, cells);
    }
    return FALSE;
}

void
mw_place_at_far_wall(Placer *placer)
{
    put_from_side(placer, MW_NORTH, (placer->floor->width - placer->group->width) / 2, 0,
                  MW_STAND_BY_WALL);
}

void
mw_place_at_side_wall(Placer *placer)
{
    MwDirection side = mw_rng_next(&placer->floor->rng) % 2 ? MW_EAST : MW_WEST;
    int along = (placer->floor->length - placer->group->width) / 2;

    if (!put_from_side(placer, side, along, 0, MW_STAND_BY_WALL))
        put_from_side(placer, mw_opposite(side), along, 0, MW_STAND_BY_WALL);
}

static void
line_sides(Placer *placer, guint standing)
{
    const MwRoomFloor *floor = placer->floor;
    MwDirection first = is_wide(floor) ? MW_NORTH : MW_WEST;
    int margin = stated(placer->arrangement->margin, 0);
    Spread line = mw_spread(margin, (is_wide(floor) ? floor->width : floor->length) - 2 * margin,
                            placer->group->width, stated(placer->arrangement->gap, 1),
                            placer->wanted / 2 + placer->wanted % 2);

    for (int i = 0; i < line.count; i++) {
        put_from_side(placer, first, spread_at(line, i), 0, standing);
        if (!(standing & MW_STAND_PAIRED) || is_wide(floor))
            put_from_side(placer, mw_opposite(first), spread_at(line, i), 0, standing);
    }
}

/* Where doors take up one side of a gallery, the other is lined alone. */
void
mw_place_at_sides(Placer *placer)
{
    if (placer->floor->formal)
        line_sides(placer, MW_STAND_BY_WALL | MW_STAND_PAIRED);
    if (!placer->placed && (!placer->floor->formal || placer->floor->room->role == MW_ROLE_GALLERY))
        line_sides(placer, MW_STAND_BY_WALL);
}

void
mw_place_in_alcoves(Placer *placer)
{
    for (guint i = 0; i < placer->floor->walls->len && !is_done(placer); i++) {
        MwSpot wall = wall_at(placer, i);

        if (mw_floor_has(placer->floor, wall.at, (wall.back + 1) % 4, MW_SPOT_WALL) &&
            mw_floor_has(placer->floor, wall.at, (wall.back + 3) % 4, MW_SPOT_WALL))
            mw_placer_put(placer, against(placer->group, wall), MW_STAND_BY_WALL);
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
    MwRng details = floor->details;
    int count = mw_floor_stage_group(floor, placer->group, against(placer->group, before),
                                     MW_STAND_BY_WALL);

    floor->details = details;
    if (count && mw_floor_stage_group(floor, placer->group, against(placer->group, after),
                                      MW_STAND_BY_WALL)) {
        mw_floor_commit(floor);
        placer->placed += 2;
        return TRUE;
    }
    mw_floor_roll_back(floor, mark);
    return FALSE;
}

void
mw_place_by_doors(Placer *placer)
{
    const GArray *ways = placer->floor->ways;

    for (guint i = 0; i < ways->len && placer->placed + 2 <= placer->wanted; i++)
        if (!flank(placer, g_array_index(ways, MwWayIn, i).spot, 1))
            flank(placer, g_array_index(ways, MwWayIn, i).spot, 2);
}

static gboolean
has_secret_door(const MwRoomFloor *floor, MwDirection side)
{
    for (guint i = 0; i < floor->room->doors->len; i++) {
        const MwPlanDoor *door = floor->room->doors->pdata[i];

        if (door->kind == MW_DOOR_SECRET && mw_door_side(door, floor->room) == floor->sides[side])
            return TRUE;
    }
    return FALSE;
}

/* Here the count is of walls. A formal room has its far wall lined, or both its sides, or all. */
void
mw_place_along_walls(Placer *placer)
{
    static const MwDirection orders[][4] = {{MW_NORTH, MW_WEST, MW_EAST, MW_SOUTH},
                                            {MW_WEST, MW_EAST, MW_NORTH, MW_SOUTH},
                                            {MW_EAST, MW_NORTH, MW_WEST, MW_SOUTH}};
    MwRoomFloor *floor = placer->floor;
    const MwDirection *order =
        orders[floor->formal ? placer->wanted == 2 : mw_rng_range(&floor->rng, 0, 2)];

    for (int i = 0; i < 4 && !is_done(placer); i++) {
        Placer line = {floor, placer->arrangement, placer->group, G_MAXINT};

        /* A gap in the line would give the door away. */
        if (has_secret_door(floor, order[i]))
            continue;
        for (guint j = 0; j < floor->walls->len; j++)
            if (wall_at(placer, j).back == order[i])
                put_by_wall(&line, wall_at(placer, j), 0);
        placer->placed += line.placed > 0;
    }
}
