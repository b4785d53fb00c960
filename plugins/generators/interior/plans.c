/* The fixed floor plans of inns, shops and taverns: back rooms in the north, and a public room. */
#include "halls.h"

/* Past the first of these, a side of the plan is the second, and the rest of the map is wings. */
#define LARGEST_PLAN 48
#define WINGED_PLAN 26
#define DEEPEST_BACK_ROOM 7
#define LONGEST_BAR 15
/* In a plan this deep, the west wing can open off the public room and miss the bar. */
#define DEEP_PLAN 12

Frame
level_frame(const Level *level)
{
    int width = level->width > LARGEST_PLAN ? WINGED_PLAN : level->width;
    int height = level->height > LARGEST_PLAN ? WINGED_PLAN : level->height;
    MwRect area = {level->width - width, level->height - height, width, height};

    return (Frame){area, area.y + 1 + MIN(height / 4, DEEPEST_BACK_ROOM), area.y + height / 2};
}

void
level_add_wings(Level *level, Frame frame)
{
    MwRect area = frame.area;

    if (area.x > 0)
        level_raise_wall(level, (MwRect){area.x, 1, 1, level->height - 2},
                         area.height >= DEEP_PLAN ? level->height - 5 : area.y);
    if (area.y > 0) {
        level_raise_wall(level, (MwRect){area.x + 1, area.y, area.width - 2, 1}, 0);
        level_split(level, (MwRect){area.x + 1, 1, area.width - 2, area.y - 1}, 0);
    }
    if (area.x > 0)
        level_split(level, (MwRect){1, 1, area.x - 1, level->height - 2}, 0);
}

static MwRect
back_floor(Frame frame)
{
    MwRect floor = mw_rect_grow(frame.area, -1);

    floor.height = frame.wall_row - floor.y;
    return floor;
}

/* The public room, less `rows` at its north. */
static MwRect
front_floor(Frame frame, int rows)
{
    MwRect floor = mw_rect_grow(frame.area, -1);
    int top = frame.wall_row + 1 + rows;

    return (MwRect){floor.x, top, floor.width, floor.y + floor.height - top};
}

/* The back rooms on each side of a wall `fifths` of the way across. */
static MwRect
west_room(Frame frame, int fifths)
{
    MwRect room = back_floor(frame);

    room.width = room.width * fifths / 5;
    return room;
}

static MwRect
east_room(Frame frame, int fifths)
{
    MwRect room = back_floor(frame);
    int taken = west_room(frame, fifths).width + 1;

    return (MwRect){room.x + taken, room.y, room.width - taken, room.height};
}

static void
divide_back(Level *level, Frame frame, int fifths)
{
    MwRect west = west_room(frame, fifths);

    level_raise_wall(level, (MwRect){west.x + west.width, west.y, 1, west.height}, west.height - 1);
}

/* The back wall with its door at one end, and the way in. Stairs back stand far from the bar. */
static void
build_front(Level *level, Frame frame, MwDirection end)
{
    MwRect front = front_floor(frame, 0);
    int last = front.width - 1;

    level_raise_wall(level, (MwRect){front.x, frame.wall_row, front.width, 1},
                     end == MW_WEST ? 0 : last);
    level_enter(level, (MwPoint){frame.area.x + frame.area.width / 2, level->height - 1},
                (MwPoint){front.x + (end == MW_WEST ? last : 0), level->height - 2});
}

static void
keep_free(Level *level, MwRect area)
{
    MW_FOR_CELLS (at, area)
        level_try(level, at, THING_AISLE);
}

/* Lays a bar or a counter from the west wall, with a free strip on each side of it and past its
 * end. Returns its cells. */
static MwRect
lay_bar(Level *level, Frame frame, Thing thing)
{
    MwRect front = front_floor(frame, 0);
    MwRect bar = {front.x, front.y + 1, MIN(front.width / 2, LONGEST_BAR), 1};

    level_try_row(level, (MwPoint){bar.x, bar.y}, bar.width, thing);
    keep_free(level, (MwRect){bar.x, bar.y - 1, bar.width + 1, MIN(3, front.height - 1)});
    return bar;
}

static void
add_back_room(Level *level, MwRect floor, Role role)
{
    level_add_room(level, floor, role);
    level_furnish(level, floor, role);
}

#define INN_KITCHEN_FIFTHS 3

static void
build_inn(Level *level, Frame frame)
{
    g_autoptr(JsonObject) options = json_object_new();

    build_front(level, frame, MW_WEST);
    divide_back(level, frame, INN_KITCHEN_FIFTHS);
    json_object_set_string_member(options, "environ", "inn");
    level_add_stairs(level, (MwPoint){level->width - 2, frame.stairs_row}, THING_STAIRS_UP,
                     (MwSitePlan){"upper-floor", .options = options, .label = "upper floor"});
}

static void
furnish_inn(Level *level, Frame frame)
{
    MwRect bar = lay_bar(level, frame, THING_TABLE);
    MwRect nook = front_floor(frame, 0);

    nook = (MwRect){bar.x + bar.width + 1, nook.y, nook.width - bar.width - 1, nook.height};
    mid_wall(level, nook, &(Piece){.thing = THING_HEARTH}, 1);
    level_furnish(level, front_floor(frame, 2), ROLE_COMMON_ROOM);
    level_add_room(level, front_floor(frame, 0), ROLE_COMMON_ROOM);
    add_back_room(level, west_room(frame, INN_KITCHEN_FIFTHS), ROLE_KITCHEN);
    add_back_room(level, east_room(frame, INN_KITCHEN_FIFTHS), ROLE_PANTRY);
}

static void
build_shop(Level *level, Frame frame)
{
    build_front(level, frame, MW_WEST);
}

static void
furnish_shop(Level *level, Frame frame)
{
    MwRect counter = lay_bar(level, frame, THING_COUNTER);

    level_set_thing(level, (MwPoint){counter.x + (counter.width - 1) / 2, counter.y}, THING_TILL);
    level_set_thing(level, (MwPoint){counter.x + counter.width - 1, counter.y}, THING_COUNTER_END);
    level_furnish(level, front_floor(frame, 2), ROLE_SALES_FLOOR);
    level_add_room(level, front_floor(frame, 0), ROLE_SALES_FLOOR);
    add_back_room(level, back_floor(frame), ROLE_STOCKROOM);
}

#define TAVERN_STORE_FIFTHS 2

static void
build_tavern(Level *level, Frame frame)
{
    build_front(level, frame, MW_EAST);
    divide_back(level, frame, TAVERN_STORE_FIFTHS);
}

static void
furnish_tavern(Level *level, Frame frame)
{
    MwRect front = front_floor(frame, 0);
    /* Two cells lie behind the bar, and two past its end if there is room. */
    MwRect bar = {front.x + front.width - 3, front.y, 1, MAX(2, front.height - 2)};
    MwRect taproom = {front.x, front.y, bar.x - front.x, front.height};
    MwRect behind = {bar.x + 2, bar.y, 1, bar.height};

    MW_FOR_CELLS (at, bar)
        level_try(level, at, THING_TABLE);
    keep_free(level, (MwRect){bar.x - 1, bar.y, 3, bar.height + 1});
    mid_wall(level, taproom, &(Piece){.thing = THING_HEARTH}, 1);
    level_furnish(level, (MwRect){taproom.x, taproom.y + 1, taproom.width, taproom.height - 1},
                  ROLE_TAPROOM);
    level_add_room(level, front_floor(frame, 0), ROLE_TAPROOM);
    by_any_wall(level, behind, &(Piece){.thing = THING_BARREL}, bar.height / 3);
    add_back_room(level, east_room(frame, TAVERN_STORE_FIFTHS), ROLE_KITCHEN);
    add_back_room(level, west_room(frame, TAVERN_STORE_FIFTHS), ROLE_STOREROOM);
}

const Plan inn_plan = {build_inn, furnish_inn};
const Plan shop_plan = {build_shop, furnish_shop};
const Plan tavern_plan = {build_tavern, furnish_tavern};
