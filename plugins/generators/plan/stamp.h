/* The tiles of one room, and the presets that they are made from. */
#pragma once

#include <mapwright/plugin.h>

#define LONGEST_ROOM 63

/* The 25 tiles of a .gemap. Features are placed in this order, the choosiest first. */
typedef enum {
    TILE_VOID,
    TILE_WALL,
    TILE_FLOOR,
    TILE_DOOR,
    TILE_DOOR_OPEN,
    TILE_STAIRS_UP,
    TILE_STAIRS_DOWN,
    TILE_THRONE,
    TILE_ALTAR,
    TILE_FOUNTAIN,
    TILE_PILLAR,
    TILE_LAVA,
    TILE_DEEP_WATER,
    TILE_WATER,
    TILE_BRIDGE,
    TILE_TREE,
    TILE_BAR,
    TILE_SHOP,
    TILE_TABLE,
    TILE_CAGE,
    TILE_GRAVE,
    TILE_TREASURE,
    TILE_TRAP,
    TILE_BLOOD,
    TILE_GRASS,
    TILE_FLOOR_ALT,
    TILES,

    FIRST_FEATURE = TILE_THRONE,
} Tile;

/* A set of tiles, with a bit for each. */
#define ALL_FEATURES ((1U << TILES) - (1U << FIRST_FEATURE))

/* Where in a room a tile likes to be. */
typedef enum {
    PLACEMENT_NONE,
    PLACEMENT_MIDDLE,
    PLACEMENT_ROWS,
    PLACEMENT_WALLS,
    PLACEMENT_SCATTER,
    PLACEMENT_CORNER,
    /* These cover areas, which stretch with a room. */
    PLACEMENT_PATCH,
    PLACEMENT_POOL,
    PLACEMENT_SPAN,
} Placement;

typedef struct {
    const char *name;
    Placement placement;
    /* The percentage of a room's floor that "many" covers. */
    int many;
    gboolean on_floor;
} TileInfo;

extern const TileInfo tile_info[TILES];

/* The set of tiles that the catalog calls walkable, once tiles_read_traits() has been called. */
extern guint32 walkable_tiles;
void tiles_read_traits(void);

static inline gboolean
tile_is_inside(Tile tile)
{
    return tile > TILE_WALL;
}

static inline gboolean
tile_is_walkable(Tile tile)
{
    return (walkable_tiles >> tile & 1) != 0;
}

static inline gboolean
tile_is_door(Tile tile)
{
    return tile == TILE_DOOR || tile == TILE_DOOR_OPEN;
}

static inline gboolean
tile_is_stairs(Tile tile)
{
    return tile == TILE_STAIRS_UP || tile == TILE_STAIRS_DOWN;
}

typedef enum {
    /* A wall that the preset offers for a door. */
    MARK_DOORWAY = 1,
    /* Floor that stays clear, as inside a door. */
    MARK_CLEAR = 2,
    /* Where the preset has stairs. */
    MARK_UP = 4,
    MARK_DOWN = 8,
} Mark;

typedef struct {
    guint8 tile, marks;
} Spot;

typedef struct {
    int width, height;
    Spot spots[];
} Stamp;

typedef enum {
    RESIZE_SCALE,
    RESIZE_REPEAT,
    RESIZE_LENGTH,
    RESIZE_NONE,
} Resize;

typedef struct {
    char *kind, *name;
    Stamp *stamp;
    Resize resize;
    /* It may be made larger than it is drawn, to hold its doors and features. */
    gboolean grows;
    /* A piece of corridor: it opens only at its doorways, and has no doors of its own. */
    gboolean passage;
} Preset;

static inline MwRect
stamp_area(const Stamp *stamp)
{
    return (MwRect){0, 0, stamp->width, stamp->height};
}

static inline MwRect
stamp_inside(const Stamp *stamp)
{
    return mw_rect_grow(stamp_area(stamp), -1);
}

/* `at` must be on the stamp. */
static inline Spot *
stamp_spot(const Stamp *stamp, MwPoint at)
{
    return (Spot *)&stamp->spots[at.y * stamp->width + at.x];
}

static inline Tile
stamp_tile(const Stamp *stamp, MwPoint at)
{
    return mw_rect_contains(stamp_area(stamp), at) ? stamp_spot(stamp, at)->tile : TILE_VOID;
}

static inline MwRect
cells_around(MwPoint at)
{
    return (MwRect){at.x - 1, at.y - 1, 3, 3};
}

/* stamp.c */

/* Returns a new void stamp, to be freed with g_free(). */
Stamp *stamp_new(int width, int height);
/* Replaces the stamp with its mirror image: left for right, top for bottom, then x for y. */
void stamp_mirror(Stamp **stamp, gboolean across, gboolean down, gboolean diagonal);
/* Count the cells inside the walls: those of one tile, and all of them. */
int stamp_count(const Stamp *stamp, Tile tile);
int stamp_count_floor(const Stamp *stamp);
gboolean stamp_has_mark(const Stamp *stamp, Mark mark);
gboolean stamp_touches_void(const Stamp *stamp, MwPoint at);
int stamp_count_walkable_sides(const Stamp *stamp, MwPoint at);
/* Returns whether a door could be at `at`, and if so stores the side that it would face. */
gboolean stamp_takes_door(const Stamp *stamp, const Preset *preset, MwPoint at, MwDirection *side);
/* Returns how many doors it could have at once. */
int stamp_count_doorways(const Stamp *stamp, const Preset *preset);
void stamp_wall_in(Stamp *stamp);

/* resize.c: returns a new stamp of the preset at that size. */
Stamp *preset_stamp(const Preset *preset, int width, int height);

/* ways.c */

/* Returns whether every walkable cell can be reached from every other, without crossing stairs. */
gboolean stamp_is_whole(const Stamp *stamp);
/* Clears a way to each part that is cut off. Water and lava in that way become `crossing`. */
void stamp_reconnect(Stamp *stamp, Tile crossing);

/* place.c */

/* Puts a tile where it likes to be and cuts nothing off, and stores where, unless `at` is NULL. It
 * covers floor, or failing that a tile whose bit is in `spare`. Unless it `must`, it leaves no nook
 * and takes no place before a door. Returns FALSE if there is no such cell. */
gboolean stamp_place(Stamp *stamp, Tile tile, guint32 spare, gboolean must, MwRng *rng,
                     MwPoint *at);

/* presets.c */

extern const MwOption preset_fields[];
void preset_free(gpointer data);
/* Adds the presets of the job's options to `known`. */
gboolean presets_read(MwJob *job, GHashTable *known, GError **error);
/* Returns the preset of a kind, which `known` owns; or NULL, with MW_ERROR_NOT_FOUND if there is
 * none. */
const Preset *presets_find(MwJob *job, GHashTable *known, const char *kind, GError **error);

/* drawing.c: returns a new stamp from a preset's `rows` and `legend`, or NULL. */
Stamp *stamp_parse(JsonObject *preset, GError **error);
