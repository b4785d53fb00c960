/* One interior, on its way from a mask of cells to tiles. */
#pragma once

#include <mapwright/plugin.h>
#include <mapwright/recorder.h>

/* Those from CODE_DOOR on can be walked on, and those after it are floor. */
typedef enum {
    CODE_VOID,
    CODE_WALL,
    CODE_DOOR,
    CODE_CORRIDOR,
    CODE_ROOM,
    CODE_BOARDS,
} Code;

/* What lies on a floor cell, in the order of how much it is in the way. */
typedef enum {
    THING_NONE,
    /* No tile, and no place for one. */
    THING_AISLE,
    THING_RUBBLE,
    THING_POOL,
    /* The rules let a party cross these, but nobody should have to. */
    THING_BARREL,
    THING_CHEST,
    THING_ALTAR,
    THING_THRONE,
    THING_HEARTH,
    /* Obstacles. */
    THING_PILLAR,
    THING_BED,
    THING_TABLE,
    THING_BOOKSHELF,
    THING_SHELF,
    THING_COUNTER,
    THING_TILL,
    THING_COUNTER_END,
    /* Ways to other maps. The last has no tile: it is where a trapdoor might have been. */
    THING_STAIRS_UP,
    THING_STAIRS_DOWN,
    THING_TRAPDOOR,
    THING_NO_TRAPDOOR,
    THINGS,

    FIRST_FURNITURE = THING_BARREL,
    FIRST_OBSTACLE = THING_PILLAR,
    FIRST_WAY = THING_STAIRS_UP,
} Thing;

/* What a room is for. */
typedef enum {
    /* Ends a list. A room has it until it gets another. */
    ROLE_END,
    ROLE_EMPTY,
    ROLE_BEDROOM,
    ROLE_GUEST_ROOM,
    ROLE_DINING,
    ROLE_LIBRARY,
    ROLE_STOREROOM,
    ROLE_CHAPEL,
    ROLE_KITCHEN,
    ROLE_PANTRY,
    ROLE_STOCKROOM,
    /* Main rooms. */
    ROLE_THRONE_ROOM,
    ROLE_PARLOUR,
    ROLE_NAVE,
    ROLE_STUDY,
    ROLE_MESS,
    ROLE_MEETING_HALL,
    ROLE_DEPOT,
    ROLE_COMMON_ROOM,
    ROLE_TAPROOM,
    ROLE_SALES_FLOOR,
    /* These are not furnished by their role. */
    ROLE_CORRIDOR,
    ROLE_ENTRANCE,
    ROLE_CHAMBER,
    ROLE_ROUND_CHAMBER,
    ROLE_PILLARED_HALL,
    ROLE_STAIR_ROOM,
    ROLE_TREASURE_ROOM,
    ROLES,
} Role;

typedef struct {
    MwRect floor;
    Role role;
    /* Only a dungeon's rooms have the rest: a place on the lattice, and the cell that corridors
     * aim for. */
    MwRect slot;
    MwPoint hub;
    gboolean round;
} Room;

typedef struct {
    MwJob *job;
    MwMap *map;
    int width, height;
    /* Of Code and of Thing, row after row. */
    guint8 *codes, *things;
    /* Of Room. */
    GArray *rooms;
    /* Furnishings draw on their own stream, so that changing them moves no wall. */
    MwRng layout, looks;
    /* The door in the border, or the stairs back. */
    MwPoint way_in;
    /* In a cave or a dungeon, the floor that the way in leads to. */
    MwPoint landing;
    /* The chest at the far end. */
    gboolean has_treasure;
    MwPoint treasure;
    /* Lived in. */
    gboolean lit;
    /* Cut from rock, not built. */
    gboolean rough;
} Level;

/* A room of three by three, in which stairs or a chest can be walked round, and its wall. */
#define SMALLEST_SIDE 5

static inline gsize
level_index(const Level *level, MwPoint at)
{
    return (gsize)at.y * level->width + at.x;
}

static inline MwRect
level_area(const Level *level)
{
    return (MwRect){0, 0, level->width, level->height};
}

/* Returns the cells that may be floor. */
static inline MwRect
level_inside(const Level *level)
{
    return mw_rect_grow(level_area(level), -1);
}

static inline Code
level_at(const Level *level, MwPoint at)
{
    return mw_rect_contains(level_area(level), at) ? level->codes[level_index(level, at)]
                                                   : CODE_VOID;
}

static inline void
level_put(Level *level, MwPoint at, Code code)
{
    level->codes[level_index(level, at)] = code;
}

/* `at` must be on the map. */
static inline Thing
level_thing(const Level *level, MwPoint at)
{
    return level->things[level_index(level, at)];
}

static inline void
level_set_thing(Level *level, MwPoint at, Thing thing)
{
    level->things[level_index(level, at)] = thing;
}

static inline Room *
level_room(const Level *level, guint index)
{
    return &g_array_index(level->rooms, Room, index);
}

/* level.c */

/* Starts a void level of the size asked for, or else of the size in `level`, or else medium. */
gboolean level_begin(Level *level, MwJob *job, MwMap *map, int least_side, GError **error);
void level_clear(Level *level);
void level_fill(Level *level, MwRect area, Code code);
/* Makes a corridor of whatever is void between two cells of a row or a column. */
void level_dig(Level *level, MwPoint from, MwPoint to);
void level_wrap_walls(Level *level);
void level_add_room(Level *level, MwRect floor, Role role);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Level, level_clear)

/* fit.c */

/* Returns whether `thing` can go there, cutting nothing off and crowding no door or stairs. */
gboolean level_fits(const Level *level, MwPoint at, Thing thing);
/* Puts it there if it fits, and returns whether it did. */
gboolean level_try(Level *level, MwPoint at, Thing thing);
/* Returns whether a door or stairs are in the eight cells round a cell of floor. */
gboolean level_is_by_way(const Level *level, MwPoint at);
/* Returns the farthest cell, on foot from the way in, that could take stairs. */
MwPoint level_find_farthest(const Level *level);
/* Puts a chest there. */
void level_hide_treasure(Level *level);

/* stairs.c */

gboolean level_is_behind_stairs(const Level *level);
/* Makes the way in: stairs back at `landing` if stairs lead here, and otherwise a door. */
void level_enter(Level *level, MwPoint door, MwPoint landing);
/* The same, with a tunnel from `from` to a door in the nearest border. */
void level_enter_by_tunnel(Level *level, MwPoint from, MwPoint landing);
/* Puts stairs or a trapdoor, and the site behind them. The site is as large as the level unless
 * `plan` has a size, and its way follows from `thing`. */
void level_add_stairs(Level *level, MwPoint at, Thing thing, MwSitePlan plan);
/* If `levels` asks for more, adds stairs to the next one, which has the same options. */
void level_descend(Level *level, const char *archetype);

#define LEVELS_OPTION                                                                              \
    {                                                                                              \
        "levels", MW_OPTION_INT, .fallback = "1", .min = 1, .max = 10,                             \
                                 .help = "This level and those below it; each is a map"            \
    }

/* rooms.c: places up to `wanted` rooms, and at least one. The first has room for stairs. */
void level_place_rooms(Level *level, int wanted, int percent_round);

/* corridors.c */
void level_join_rooms(Level *level, int rooms_per_loop);
void level_hang_doors(Level *level, int percent);

/* cavern.c */
void level_grow_cavern(Level *level);

/* chambers.c */
void level_record_chambers(const Level *level, MwRecorder *recorder);

/* record.c: adds the features to the map. */
void level_record(Level *level);

/* draw.c */
void level_draw(const Level *level, const char *kind);

/* The archetypes. */
extern const MwPlugin dungeon_plugin, cellar_plugin, cave_plugin, castle_plugin, upper_floor_plugin,
    building_plugin;
