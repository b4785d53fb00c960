/* One floor of a dungeon or a building, on its way from a graph of rooms to a map.
 * mapwright/room-maker.h has the stages that fill it in. Both may change between releases. */
#pragma once

#include <mapwright/map.h>
#include <mapwright/rng.h>

G_BEGIN_DECLS

/* A catalog tile's id plus one, and in the top bits a cell's flips; 0 for none. */
typedef guint16 MwPlanTile;

#define MW_PLAN_TILE_ID 0x0fffU

/* Returns a catalog tile, which is drawn with its back to the north, turned to have it to `back`.
 */
MwPlanTile mw_plan_tile(const MwCatalogTile *tile, MwDirection back);

/* Returns the static entry of a tile, or NULL for 0. */
const MwCatalogTile *mw_plan_tile_entry(MwPlanTile tile);

/* A thing that stands or lies on the floor, in one tile or several. */
typedef struct {
    /* As blueprints name it, such as "single-bed"; and what a sentence calls it. */
    const char *name, *noun;
    /* In cells, along its back and away from it. */
    int width, depth;
    /* In reading order, with its back to the north. */
    const MwCatalogTile *const *pieces;
    /* Other things may stand on it, as on a rug. */
    gboolean covering;
    /* A party does not walk over it. */
    gboolean blocks;
    /* If not 0, it has one cell, and `pieces` holds so many looks of it. */
    int variants;
} MwProp;

/* Returns the static prop whose tiles are interior-NAME or outdoor-NAME, or that with -a or -1 and
 * on; or NULL. */
const MwProp *mw_prop_find(const char *name);

/* Returns the static prop of one cell that any catalog tile makes. */
const MwProp *mw_prop_of_tile(const MwCatalogTile *tile);

/* Those from MW_USE_DOOR on are walked through, and those after it are floor. */
typedef enum {
    MW_USE_VOID,
    MW_USE_WALL,
    MW_USE_WINDOW,
    MW_USE_DOOR,
    MW_USE_CORRIDOR,
    MW_USE_ROOM,
} MwCellUse;

typedef enum {
    /* Nothing may stand here, as before a door. */
    MW_MARK_CLEAR = 1,
    /* What is here is not walked over: furniture, deep water or stairs. */
    MW_MARK_BLOCKED = 2,
    MW_MARK_STAIRS = 4,
    /* A wall that is thin, as between the rooms of a house. */
    MW_MARK_PARTITION = 8,
    /* The floor of a cave, or the rock round it. */
    MW_MARK_NATURAL = 16,
    /* A key, treasure, trap or creature is here. */
    MW_MARK_STOCKED = 32,
} MwCellMark;

typedef struct {
    guint8 use, marks;
    /* Without `ground`, the cell gets the floor, wall or door that its use and its room call for.
     */
    MwPlanTile ground, covering, prop;
    /* Its room's index plus one, or 0. */
    guint32 room;
} MwPlanCell;

typedef enum {
    MW_SHAPE_RECTANGLE,
    MW_SHAPE_ROUND,
    MW_SHAPE_OCTAGON,
    MW_SHAPE_CROSS,
    /* Round at the end that lies away from its way in. */
    MW_SHAPE_APSE,
    /* With alcoves down its long sides. */
    MW_SHAPE_ALCOVES,
    MW_SHAPE_L,
    MW_SHAPE_T,
    MW_SHAPE_CAVERN,
    MW_SHAPES,
} MwRoomShape;

/* What a room is for in the route. A setting has kinds of room for each. */
typedef enum {
    MW_ROLE_CHAMBER,
    MW_ROLE_ENTRANCE,
    /* Large, with several ways out. */
    MW_ROLE_HALL,
    /* Long and narrow, with rooms along it. */
    MW_ROLE_GALLERY,
    /* Small, with one door, and often one of a row. */
    MW_ROLE_CELL,
    /* Just before the goal. */
    MW_ROLE_ANTECHAMBER,
    MW_ROLE_GOAL,
    /* The goal of a level that has another below it. */
    MW_ROLE_STAIRS,
    /* Only a secret door leads to it. */
    MW_ROLE_SECRET,
    /* A piece of corridor. It is not furnished or keyed. */
    MW_ROLE_PASSAGE,
    MW_ROLES,
} MwRoomRole;

/* What a kind of room holds, and the kinds of room and the words of a kind of place. See
 * mapwright/blueprint.h. */
typedef struct MwBlueprint MwBlueprint;
typedef struct MwPlanSetting MwPlanSetting;

/* What a request wants somewhere. See mapwright/contents.h. */
typedef struct MwContents MwContents;

typedef struct MwPlanRoom MwPlanRoom;

/* A prop where it stands. */
typedef struct {
    const MwProp *prop;
    MwRect cells;
    MwDirection back;
} MwPlanProp;

struct MwPlanRoom {
    guint index;
    MwRoomRole role;
    MwRoomShape shape;
    /* The bounds of its floor. Before the layout, `width` is across its way in and `height` along.
     */
    MwRect box;
    gboolean placed;
    /* The way that one faces on coming in by its main door. */
    MwDirection heading;
    /* It mirrors that room, and is of the same kind; or NULL. */
    MwPlanRoom *twin;
    /* Rooms of one zone are reached with the same keys. */
    int zone;
    /* Of MwPlanLink and of MwPlanDoor, which the plan owns. The doors include its windows. */
    GPtrArray *links, *doors;

    const MwBlueprint *blueprint;
    /* These last as long as the plan; see mw_plan_keep(). Each may be NULL. */
    const char *type, *name, *text, *note;
    /* A family of floor tiles; NULL for the plan's. */
    const char *floor;
    gboolean lit;
    /* Of MwPlanProp. */
    GArray *props;

    /* Once it is recorded: its feature, which the map owns, and its number. NULL and 0 if it has
     * none. */
    JsonObject *feature;
    int number;
    /* The front end's own. */
    gpointer user;
    /* What is wanted in it. Borrowed; may be NULL. */
    const MwContents *contents;
};

/* A key, treasure, a trap, a creature or a light. */
typedef struct {
    MwFeatureKind kind;
    MwPoint at;
    /* NULL in a corridor. */
    MwPlanRoom *room;
    /* These last as long as the plan, and may be NULL. */
    const char *name, *note, *color;
    /* How many creatures, and how far a light reaches. */
    int count, radius;
    /* The level of a key that opens a door of another; else 0. */
    int level;
    /* Once it is recorded. */
    JsonObject *feature;
} MwPlanFind;

typedef enum {
    /* A gap in the wall. It is corridor, and has no feature. */
    MW_DOOR_ARCH,
    MW_DOOR_CLOSED,
    MW_DOOR_OPEN,
    MW_DOOR_PORTCULLIS,
    MW_DOOR_SECRET,
    MW_DOOR_WINDOW,
} MwDoorKind;

/* Two rooms that are joined. */
typedef struct {
    MwPlanRoom *ends[2];
    /* What hangs at each end. If the rooms share a wall, the later kind hangs in it. */
    MwDoorKind doors[2];
    /* If it is locked, where its key is to lie; and once it is stocked, that key. */
    MwPlanRoom *key_room;
    MwPlanFind *key;
    /* It saves going the long way round. */
    gboolean short_cut;
    /* Of MwPoint, once it is dug: its cells from wall to wall. */
    GArray *path;
    gpointer user;
} MwPlanLink;

/* A way through a room's wall. A double door is two of these. */
typedef struct {
    MwPoint at;
    MwDoorKind kind;
    /* The room, and the side of it. A door in a shared wall is among the doors of both. */
    MwPlanRoom *room;
    MwDirection side;
    /* NULL for a window and for the way in. */
    MwPlanLink *link;
    /* The link's key opens it. */
    gboolean locked;
    /* The prop that stands before it, or NULL. */
    const MwProp *behind;
    /* Once it is recorded. */
    JsonObject *feature;
} MwPlanDoor;

typedef struct {
    int width, height;
    /* Row after row. */
    MwPlanCell *cells;
    /* Of MwPlanRoom, MwPlanLink, MwPlanDoor and MwPlanFind. */
    GPtrArray *rooms, *links, *doors, *finds;
    /* Borrowed; may be NULL. */
    const MwPlanSetting *setting;
    /* The family of floor tiles of its corridors, and of rooms that have none. */
    const char *floor;
    /* Each stage draws on a stream of its own of `seed`. All floors of a place have one
     * `story_seed`. */
    guint64 seed, story_seed;
    /* From 1, and how many lie beyond this one. */
    int level, levels_beyond;
    /* The door in the border, or the stairs back; and its room. */
    MwPoint start;
    MwPlanRoom *entrance;
    /* The room that a dungeon leads to, and the one that a building is for. May be NULL. */
    MwPlanRoom *goal, *main_room;
    GStringChunk *strings;
    /* What is wanted of the whole place. Borrowed; may be NULL. */
    const MwContents *contents;
    gboolean ruined;
    /* The types of room that the setting is not to choose. The strings are borrowed. */
    GPtrArray *shunned;
    /* The creatures that the story is about, if a request names them. Borrowed; may be NULL. */
    const char *leader, *follower;
    /* The name of whoever runs the place. Borrowed; with NULL the story makes one up. */
    const char *keeper;
    /* It has no goal, but a floor beyond it does. */
    gboolean leads_to_goal;
} MwFloorPlan;

/* Returns a new void plan. */
MwFloorPlan *mw_floor_plan_new(int width, int height, guint64 seed);
void mw_floor_plan_free(MwFloorPlan *plan);

/* Returns a copy of `text` that lasts as long as the plan. */
const char *mw_plan_keep(MwFloorPlan *plan, const char *text);

/* Each returns a new one, which the plan owns. */
MwPlanRoom *mw_plan_add_room(MwFloorPlan *plan, MwRoomRole role, MwRect box);
MwPlanLink *mw_plan_add_link(MwFloorPlan *plan, MwPlanRoom *from, MwPlanRoom *to, MwDoorKind door);
MwPlanFind *mw_plan_add_find(MwFloorPlan *plan, MwFeatureKind kind, MwPoint at);

/* Gives a room the cells of its box that its shape covers. */
void mw_plan_carve(MwFloorPlan *plan, MwPlanRoom *room);

/* Returns whether a room's shape, turned to its heading, covers a cell. */
gboolean mw_room_covers(const MwPlanRoom *room, MwPoint at);

/* Opens the wall cell `at`, which lies on that side of `room`, and keeps the floor before it clear,
 * unless it is a window. `link` may be NULL. Returns the door, which the plan owns. */
MwPlanDoor *mw_plan_add_door(MwFloorPlan *plan, MwPlanRoom *room, MwDirection side, MwPoint at,
                             MwDoorKind kind, MwPlanLink *link);

/* Makes wall of every void cell that touches floor, if only by a corner. */
void mw_plan_wrap_walls(MwFloorPlan *plan);

/* Keeps only `area`, and moves everything so that it begins at 0,0. */
void mw_plan_crop(MwFloorPlan *plan, MwRect area);

/* Returns where `rect`, which lies on a plan of that size, comes to lie when the plan's north side
 * is turned to `back`. */
MwRect mw_rect_turn(MwRect rect, int width, int height, MwDirection back);

/* Turns a plan that has no props yet, so that its north side is to `back`. */
void mw_plan_turn(MwFloorPlan *plan, MwDirection back);

/* A plan that has been copied into a larger one, and where its copies begin in that one's lists. */
typedef struct {
    MwFloorPlan *plan;
    guint rooms, doors, finds;
} MwPlanPart;

/* Copies all of `part` but its void into `whole`, from `corner`. The copies borrow its strings. */
MwPlanPart mw_plan_insert(MwFloorPlan *whole, MwFloorPlan *part, MwPoint corner);

/* Once `whole` is recorded, gives a part the features of its copies, so that its key can be
 * written. */
void mw_plan_share_features(const MwFloorPlan *whole, MwPlanPart part);

/* Appends "a tent", "an oak" or "five tents". */
void mw_append_counted(GString *out, const char *noun, int count);

/* Returns the cells of a prop whose north-west cell is `corner`. */
MwRect mw_prop_cells(const MwProp *prop, MwPoint corner, MwDirection back);

/* Puts a prop there, whether or not it fits, and adds it to its room's. */
void mw_plan_put_prop(MwFloorPlan *plan, const MwProp *prop, MwPoint corner, MwDirection back);

/* Likewise for stairs, a ladder or a trapdoor, whose sides it keeps clear. */
void mw_plan_put_stairs(MwFloorPlan *plan, const MwProp *prop, MwPoint at, MwDirection back);

static inline MwRect
mw_plan_area(const MwFloorPlan *plan)
{
    return (MwRect){0, 0, plan->width, plan->height};
}

/* `at` must be on the plan. */
static inline MwPlanCell *
mw_plan_cell(const MwFloorPlan *plan, MwPoint at)
{
    return &plan->cells[(gsize)at.y * plan->width + at.x];
}

static inline MwCellUse
mw_plan_use(const MwFloorPlan *plan, MwPoint at)
{
    return mw_rect_contains(mw_plan_area(plan), at) ? mw_plan_cell(plan, at)->use : MW_USE_VOID;
}

static inline MwPlanRoom *
mw_plan_room(const MwFloorPlan *plan, guint index)
{
    return plan->rooms->pdata[index];
}

/* Returns the room whose floor has that cell, or NULL. */
static inline MwPlanRoom *
mw_plan_room_at(const MwFloorPlan *plan, MwPoint at)
{
    guint32 room = mw_rect_contains(mw_plan_area(plan), at) ? mw_plan_cell(plan, at)->room : 0;

    return room ? mw_plan_room(plan, room - 1) : NULL;
}

/* Returns the room at the other end of one of a room's links. */
static inline MwPlanRoom *
mw_link_beyond(const MwPlanLink *link, const MwPlanRoom *room)
{
    return link->ends[link->ends[0] == room];
}

static inline gboolean
mw_link_is_secret(const MwPlanLink *link)
{
    return link->doors[0] == MW_DOOR_SECRET || link->doors[1] == MW_DOOR_SECRET;
}

/* Returns the side of `room`, which is one of its two, on which a door lies. */
static inline MwDirection
mw_door_side(const MwPlanDoor *door, const MwPlanRoom *room)
{
    return door->room == room ? door->side : (door->side + 2) % 4;
}

static inline MwPoint
mw_rect_middle(MwRect rect)
{
    return (MwPoint){rect.x + rect.width / 2, rect.y + rect.height / 2};
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MwFloorPlan, mw_floor_plan_free)

G_END_DECLS
