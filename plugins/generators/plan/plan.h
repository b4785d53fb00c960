/* A plan, on its way from constraints to tiles. docs/plans.md says what each constraint means. */
#pragma once

#include "stamp.h"

/* Of the plan file's format. */
#define PLAN_VERSION 1
#define MOST_ROOMS 200
#define MOST_LEVELS 10
/* The most cells between the boxes of two rooms that are near each other. */
#define NEAR_GAP 5
/* These stand beside the four MwDirection values, and the corners follow them. */
#define SIDE_CENTER 4
#define SIDE_ANY 5

typedef enum {
    AMOUNT_UNSAID,
    AMOUNT_FEW,
    AMOUNT_SOME,
    AMOUNT_MANY,
    AMOUNT_EXACT,
} Amount;

typedef struct {
    Amount amount;
    int count;
} Constraint;

typedef struct Room Room;

struct Room {
    char *id;
    const char *name;
    const Preset *preset;
    /* As typed, or NULL. */
    const char *size, *text, *note;
    /* Whether it is lit, and whether the plan said so either way. */
    gboolean lit, states_light;
    /* From 1; 0 until it has one. */
    int level;
    int side;
    gboolean farthest;
    /* It stands for the `via` of a connection, and is no room of the plan. */
    gboolean is_via;
    /* The rooms that it lies north, east, south and west of, and last the one that it is near. */
    Room *beside[5];
    Constraint constraints[TILES];

    /* Its place in its level's list. */
    guint index;
    MwRect box;
    Stamp *stamp;
    /* How many of each tile its preset brought. */
    int drawn[TILES];
    /* Steps from the way into the level to its nearest and its farthest cell. */
    int nearest, deepest;
};

#define NEAR_ROOM(room) ((room)->beside[4])

typedef struct Link Link;

/* A corridor or a staircase. */
struct Link {
    /* The first is NULL for a staircase whose head is still to be chosen. */
    Room *ends[2];
    /* A door, or floor for none. */
    Tile door;
    /* Where the key of its doors lies, or NULL if they are not locked. */
    Room *key_room;
    gboolean secret, added;
    /* The second half of a connection with a `via`, and whether this is one. */
    Link *onward;
    gboolean is_onward;

    /* The cells that it would like between its rooms; -1 for a door in a wall that they share. */
    int gap;
    /* For an end that is a passage, the cell beyond its mouth, from the corner of its box. */
    MwPoint mouths[2];
    /* Of MwPoint: a corridor from wall to wall. */
    GArray *route;
    /* The two ends of a staircase, from the corners of the boxes. */
    MwPoint stairs[2];
};

typedef struct {
    int number;
    /* Of Room and of Link, which the plan owns but for the links that `added` holds. */
    GPtrArray *rooms, *links, *added;
    /* The room with the way in, and the one that must be the longest walk from it, or NULL. */
    Room *gate, *far;
    /* The staircase that is the way in, or NULL on the first level. */
    Link *approach;

    /* What the rooms should fill, and the cells to leave between them. */
    MwRect frame;
    int gap;
    /* The side of the gate's room that has the outer door. */
    MwDirection facing;
    /* The way in, from the corner of the gate's box. */
    MwPoint way_in;
    /* Of Tile. */
    MwGrid *tiles;
    MwMap *map;
    /* What sets its features' ids apart from those of other floors, or NULL. */
    char *floor;
} Level;

typedef struct {
    MwJob *job;
    MwRng rng;
    /* Of Preset, by kind. */
    GHashTable *presets;
    /* Of Room, Link and Level. The links are those that were listed, and staircases. */
    GPtrArray *rooms, *links, *levels;
    Room *entrance;
    Constraint constraints[TILES];
    /* Each level lies above the one before. */
    gboolean rises;
    gboolean joins_rest;
    int loops;
    /* What no level may outgrow; empty if there is no such bound. */
    MwRect bound;
    /* What stands at the entrance: a door, or stairs back to the map above. */
    Tile way_in;
    /* A wing for another map stays tight, and has its outer door towards `facing`. */
    gboolean is_wing;
    MwDirection facing;
} Plan;

static inline Room *
room_at(const GPtrArray *rooms, guint index)
{
    return rooms->pdata[index];
}

static inline Link *
link_at(const GPtrArray *links, guint index)
{
    return links->pdata[index];
}

static inline Level *
plan_level(const Plan *plan, int number)
{
    return plan->levels->pdata[number - 1];
}

static inline gboolean
link_is_stairs(const Link *link)
{
    return !link->ends[0] || link->ends[0]->level != link->ends[1]->level;
}

static inline gboolean
link_touches(const Link *link, const Room *room)
{
    return link->ends[0] == room || link->ends[1] == room;
}

/* Returns the room at the other end, or NULL if `room` is at neither. */
static inline Room *
link_beyond(const Link *link, const Room *room)
{
    return link->ends[0] == room ? link->ends[1] : link->ends[1] == room ? link->ends[0] : NULL;
}

/* Returns the room that a connection leads to, past any `via`. */
static inline Room *
link_goal(const Link *link)
{
    return (link->onward ? link->onward : link)->ends[1];
}

/* Returns the cell where a corridor passes the wall of one of its rooms. */
static inline MwPoint
link_door(const Link *link, int end)
{
    return g_array_index(link->route, MwPoint, end ? link->route->len - 1 : 0);
}

static inline gboolean
constraint_rules_out(Constraint constraint)
{
    return constraint.amount == AMOUNT_EXACT && constraint.count == 0;
}

static inline MwPoint
box_middle(MwRect box)
{
    return (MwPoint){box.x + box.width / 2, box.y + box.height / 2};
}

/* Returns the columns and the rows between two boxes: -1 where they share one, less for more. */
static inline MwPoint
box_gaps(MwRect a, MwRect b)
{
    return (MwPoint){MAX(a.x - b.x - b.width, b.x - a.x - a.width),
                     MAX(a.y - b.y - b.height, b.y - a.y - a.height)};
}

/* Between a level's cells and those of a room's stamp. */
static inline MwPoint
room_to_level(const Room *room, MwPoint at)
{
    return (MwPoint){at.x + room->box.x, at.y + room->box.y};
}

static inline MwPoint
room_from_level(const Room *room, MwPoint at)
{
    return (MwPoint){at.x - room->box.x, at.y - room->box.y};
}

static inline gboolean
level_has_outer_door(const Plan *plan, const Level *level)
{
    return level->number == 1 && !tile_is_stairs(plan->way_in);
}

/* plan.c */

Plan *plan_new(MwJob *job, guint64 seed);
void plan_free(Plan *plan);
/* Each returns a new one, which the plan or `owner` owns. */
Room *plan_add_room(Plan *plan, const char *id, const Preset *preset);
Level *plan_add_level(Plan *plan);
Link *link_add(GPtrArray *owner, Room *from, Room *to, Tile door);
/* Returns the door that a connection gets unless it asks for another. */
Tile plan_usual_door(const Plan *plan);
/* Returns how many of `links` end in the room. */
int room_count_links(const Room *room, const GPtrArray *links);
/* Returns the doors that the room has so far, with the outer one. */
int level_count_doors(const Plan *plan, const Level *level, const Room *room);
/* Returns the smallest rectangle that holds the boxes. */
MwRect level_extent(const Level *level);
/* Returns a new array for mw_find_root(), of the rooms that are joined without passing `skip`. */
guint *level_group_rooms(const Level *level, const Room *skip);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Plan, plan_free)

/* The stages, in their order. Each that fails says which constraint it could not meet. */

/* read.c: the job's options, as rooms and links. */
gboolean plan_check_version(MwJob *job, GError **error);
gboolean plan_read(Plan *plan, GError **error);

/* levels.c: gives every room a level, and every level its way in. */
gboolean plan_stack_levels(Plan *plan, GError **error);

/* check.c: refuses what no layout could satisfy. */
gboolean plan_check(const Plan *plan, GError **error);

/* planar.c: returns the first link that would have to cross another, or NULL. */
const Link *level_find_crossing(const Level *level);

/* build.c: all of the above and below, trying again until the levels have their tiles. */
gboolean plan_build(Plan *plan, GError **error);

/* sizes.c: gives the rooms their stamps, and the level its frame. More `slack` gives more room. */
gboolean level_size(Plan *plan, Level *level, int slack, GError **error);

/* arrange.c: moves the boxes until they suit the hints and the links. */
void level_scatter(Plan *plan, Level *level, int effort);
void level_settle(Plan *plan, Level *level, int effort);

/* join.c: adds the links that the plan leaves to us. */
gboolean level_join(Plan *plan, Level *level, int loops, GError **error);

/* hints.c */

/* Returns the side that a checked option names; SIDE_ANY for NULL. */
int side_named(const char *name);
/* Returns the column and the row of a side among a level's thirds: 0 to 2, or -1 for any. */
MwPoint side_thirds(int side);
/* Return by how many cells a room misses a hint; 0 if it does not. */
int room_misses_relation(const Room *room, int relation);
int room_misses_side(const Room *room, const Level *level, MwRect extent);
gboolean level_check_boxes(const Level *level, GError **error);
/* With `wholly`, the farthest room must also hold the farthest cell. */
gboolean level_check_tiles(Level *level, gboolean wholly, GError **error);
/* The options that name the relations, in the order of `beside`. */
extern const char *const relation_names[];

/* route.c: finds the outer door, and a corridor for each link. */
gboolean level_route(Plan *plan, Level *level, int slack, GError **error);

/* openings.c */

/* Turns each room towards its way in. */
void level_turn_rooms(Plan *plan, Level *level);
/* Cuts the doors into the stamps, and puts the stairs that are known. */
gboolean level_open_rooms(Plan *plan, Level *level, GError **error);
/* Puts the head of the staircase that we add, if any, in the farthest room. */
gboolean level_descend(Plan *plan, Level *level, GError **error);

/* furnish.c */
gboolean plan_furnish(Plan *plan, GError **error);

/* draw.c */

/* Makes the level's tiles afresh from its stamps and routes. */
void level_compose(const Plan *plan, Level *level);
/* Moves the level's boxes and routes. */
void level_shift(Level *level, MwPoint by);
/* Moves its tiles too. */
void level_move(Level *level, MwPoint by);
/* Walls in a cell of a grid of Tile, wherever that has void. */
void tiles_wall_in(MwGrid *tiles, MwPoint at);
/* Draws a tile; one that stands on floor goes into `things`, which may be `ground` too. */
void map_draw_tile(MwMap *map, MwLayer *ground, MwLayer *things, MwPoint at, Tile tile);
/* Finds the cell nearest to a room's middle whose tile is in a set, unless there is none. */
gboolean room_find_middle(const Room *room, guint32 tiles, MwPoint *at);
void level_name_rooms(const Level *level);

/* record.c: adds the features of a level whose tiles and boxes lie where they do on its map. Rooms
 * are numbered on from `*number`. */
void level_record(const Plan *plan, const Level *level, int *number);

/* locks.c */

/* Fails if a key lies behind its own door, once the levels are laid out. */
gboolean plan_check_locks(const Plan *plan, GError **error);
/* Adds the keys, and locks or hides the doors that level_record() has added. */
void plan_record_locks(const Plan *plan);

/* report.c */
void plan_report(const Plan *plan);

/* generate.c and extend.c */
gboolean plan_generate(MwJob *job, MwMap *map, GError **error);
gboolean plan_extend(MwJob *job, MwMap *map, GError **error);
