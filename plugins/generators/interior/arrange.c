/* Ways of setting furniture out in a room. The art faces south, so north walls come first. */
#include "furnish.h"

/* In a room this deep, a throne or an altar can stand clear of the wall. */
#define DEEP_ROOM 4
#define NARROWEST_COLONNADE 5
#define LONGEST_TABLE 7
/* A room of more cells loses one row in this many, so that it does not look ruled. */
#define LARGE_ROOM 240
#define ROWS_PER_GAP 5

static int
wall_length(MwRect room, MwDirection side)
{
    return side == MW_NORTH || side == MW_SOUTH ? room.width : room.height;
}

static MwPoint
wall_cell(MwRect room, MwDirection side, int along)
{
    if (side == MW_NORTH || side == MW_SOUTH)
        return (MwPoint){room.x + along, side == MW_NORTH ? room.y : room.y + room.height - 1};
    return (MwPoint){side == MW_WEST ? room.x : room.x + room.width - 1, room.y + along};
}

static gboolean
try_at_wall(Level *level, MwPoint at, MwDirection side, Thing thing)
{
    return level_at(level, mw_point_step(at, side, 1)) == CODE_WALL && level_try(level, at, thing);
}

/* North, the two sides in either order, and south. */
static void
order_walls(Level *level, MwDirection *walls)
{
    gboolean east = mw_rng_chance(&level->looks, 1, 2);

    walls[0] = MW_NORTH;
    walls[1] = east ? MW_EAST : MW_WEST;
    walls[2] = east ? MW_WEST : MW_EAST;
    walls[3] = MW_SOUTH;
}

/* One to a wall, as near its middle as may be, with the cell before it kept free. */
static int
centre_on_walls(Level *level, MwRect room, Thing thing, int count, int first_wall, int last_wall)
{
    MwDirection walls[4];
    int placed = 0;

    order_walls(level, walls);
    for (int wall = first_wall; wall <= last_wall && placed < count; wall++) {
        int length = wall_length(room, walls[wall]);

        for (int i = 0; i < length; i++) {
            MwPoint at = wall_cell(room, walls[wall], length / 2 + (i % 2 ? -(i + 1) : i) / 2);

            if (try_at_wall(level, at, walls[wall], thing)) {
                level_try(level, mw_point_step(at, walls[wall], -1), THING_AISLE);
                placed++;
                break;
            }
        }
    }
    return placed;
}

int
mid_wall(Level *level, MwRect room, const Piece *piece, int count)
{
    return centre_on_walls(level, room, piece->thing, count, 0, 3);
}

int
mid_sides(Level *level, MwRect room, const Piece *piece, int count)
{
    return centre_on_walls(level, room, piece->thing, count, 1, 2);
}

/* On the room's axis, with an aisle up to it. It steps forward if a door is behind it. */
int
at_head(Level *level, MwRect room, const Piece *piece, int count)
{
    MwPoint at = wall_cell(room, MW_NORTH, room.width / 2);

    if (room.height >= DEEP_ROOM && !level_fits(level, at, piece->thing))
        at.y++;
    if (!level_try(level, at, piece->thing))
        return mid_wall(level, room, piece, count);
    level_try(level, mw_point_step(at, MW_WEST, 1), THING_AISLE);
    level_try(level, mw_point_step(at, MW_EAST, 1), THING_AISLE);
    while (++at.y < room.y + room.height - 1)
        level_try(level, at, THING_AISLE);
    return 1;
}

int
by_any_wall(Level *level, MwRect room, const Piece *piece, int count)
{
    int first = mw_rng_range(&level->looks, MW_NORTH, MW_WEST);
    int placed = 0;

    for (int turn = 0; turn < 4 * count && placed < count; turn++) {
        MwDirection side = (first + turn) % 4;
        int length = wall_length(room, side);
        int start = mw_rng_range(&level->looks, 0, length - 1);

        for (int i = 0; i < length; i++) {
            if (try_at_wall(level, wall_cell(room, side, (start + i) % length), side,
                            piece->thing)) {
                placed++;
                break;
            }
        }
    }
    return placed;
}

static gboolean
has_neighbour(const Level *level, MwPoint at, Thing thing)
{
    const MwRect around = {at.x - 1, at.y - 1, 3, 3};

    MW_FOR_CELLS (other, around)
        if (level_thing(level, other) == thing)
            return TRUE;
    return FALSE;
}

static int
line_wall(Level *level, MwRect room, MwDirection side, Thing thing, int count, gboolean apart)
{
    int length = wall_length(room, side);
    gboolean backward = side == MW_NORTH && mw_rng_chance(&level->looks, 1, 2);
    int placed = 0;

    for (int i = 0; i < length && placed < count; i++) {
        MwPoint at = wall_cell(room, side, backward ? length - 1 - i : i);

        if (!apart || !has_neighbour(level, at, thing))
            placed += try_at_wall(level, at, side, thing);
    }
    return placed;
}

static int
line_walls(Level *level, MwRect room, Thing thing, int count, gboolean apart)
{
    MwDirection walls[4];
    int placed = 0;

    order_walls(level, walls);
    for (int wall = 0; wall < 4 && placed < count; wall++)
        placed += line_wall(level, room, walls[wall], thing, count - placed, apart);
    return placed;
}

int
lining_walls(Level *level, MwRect room, const Piece *piece, int count)
{
    return line_walls(level, room, piece->thing, count, FALSE);
}

int
spaced_on_walls(Level *level, MwRect room, const Piece *piece, int count)
{
    return line_walls(level, room, piece->thing, count, TRUE);
}

int
lining_sides(Level *level, MwRect room, const Piece *piece, int count)
{
    int placed = line_wall(level, room, MW_WEST, piece->thing, count / 2, FALSE);

    return placed + line_wall(level, room, MW_EAST, piece->thing, count - placed, FALSE);
}

/* Heaps, each of which spreads from its corner. */
int
in_corners(Level *level, MwRect room, const Piece *piece, int count)
{
    int first = mw_rng_range(&level->looks, 0, 3);
    int reach = MIN(room.width, room.height);
    int placed = 0;

    for (int turn = 0; turn < 4 && placed < count; turn++) {
        int corner = (first + turn) % 4;
        int heap = mw_rng_range(&level->looks, (count + 2) / 3, (count + 1) / 2);
        int goal = MIN(count, placed + heap);

        for (int out = 0; out < MIN(reach, heap + 1); out++) {
            for (int across = 0; across <= out && placed < goal; across++) {
                int down = out - across;
                MwPoint at = {room.x + (corner % 2 ? room.width - 1 - across : across),
                              room.y + (corner / 2 ? room.height - 1 - down : down)};

                placed += level_try(level, at, piece->thing);
            }
        }
    }
    return placed;
}

/* Puts `count` cells, `stride` apart from `at` eastward, or none of them. */
static gboolean
try_all(Level *level, MwPoint at, int count, int stride, Thing thing)
{
    for (int i = 0; i < count; i++) {
        if (level_try(level, mw_point_step(at, MW_EAST, i * stride), thing))
            continue;
        while (i-- > 0)
            level_set_thing(level, mw_point_step(at, MW_EAST, i * stride), THING_NONE);
        return FALSE;
    }
    return TRUE;
}

gboolean
level_try_row(Level *level, MwPoint at, int length, Thing thing)
{
    return try_all(level, at, length, 1, thing);
}

/* One table, along the room's longer side, with space to sit all round it. */
int
in_middle(Level *level, MwRect room, const Piece *piece, int count)
{
    MwDirection along = room.width >= room.height ? MW_EAST : MW_SOUTH;
    int length = MIN(MIN(count, LONGEST_TABLE), MAX(room.width, room.height) - 2);
    MwPoint middle = {room.x + room.width / 2, room.y + room.height / 2};
    int placed = 0;

    if (MIN(room.width, room.height) < 3)
        return 0;
    for (int i = 0; i < length; i++)
        placed += level_try(level, mw_point_step(middle, along, i - length / 2), piece->thing);
    return placed;
}

/* Returns where the first of as many rows as fit begins, if they are centred and off the walls. */
static int
first_row(int start, int room, int length, int gap)
{
    return start + 1 + (room - 2 + gap) % (length + gap) / 2;
}

int
in_rows(Level *level, MwRect room, const Piece *piece, int count)
{
    int left = first_row(room.x, room.width, piece->length, piece->gap.x);
    int placed = 0;

    for (int y = first_row(room.y, room.height, 1, piece->gap.y); y < room.y + room.height - 1;
         y += 1 + piece->gap.y)
        for (int x = left; x + piece->length < room.x + room.width && placed < count;
             x += piece->length + piece->gap.x)
            if (room.width * room.height <= LARGE_ROOM ||
                !mw_rng_chance(&level->looks, 1, ROWS_PER_GAP))
                placed += level_try_row(level, (MwPoint){x, y}, piece->length, piece->thing);
    /* A room too small for that has one in a corner. */
    if (!placed && piece->least && room.width >= piece->length)
        return level_try_row(level, wall_cell(room, MW_SOUTH, 0), piece->length, piece->thing);
    return placed;
}

/* Two rows from north to south, pair by pair. */
int
in_colonnade(Level *level, MwRect room, const Piece *piece, int count)
{
    int aisle = MAX(1, (room.width - 1) / 4);
    int placed = 0;

    if (room.width < NARROWEST_COLONNADE)
        return 0;
    for (MwPoint at = {room.x + aisle, room.y + 1};
         at.y < room.y + room.height - 1 && placed < count; at.y++) {
        if (try_all(level, at, 2, room.width - 1 - 2 * aisle, piece->thing)) {
            placed += 2;
            at.y++;
        }
    }
    return placed;
}

gboolean
level_scatter(Level *level, Thing thing, int percent, int patch)
{
    const MwRect inside = level_inside(level);
    gboolean any = FALSE;

    MW_FOR_CELLS (start, inside) {
        /* A patch has (patch + 1) / 2 cells on average. */
        if (level_at(level, start) <= CODE_DOOR ||
            !mw_rng_chance(&level->looks, 2 * percent, 100 * (patch + 1)) ||
            !level_try(level, start, thing))
            continue;

        MwPoint at = start;

        any = TRUE;
        for (int more = mw_rng_range(&level->looks, 0, patch - 1); more > 0; more--) {
            MwPoint next = mw_point_step(at, mw_rng_range(&level->looks, MW_NORTH, MW_WEST), 1);

            if (level_try(level, next, thing))
                at = next;
        }
    }
    return any;
}
