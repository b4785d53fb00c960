/* The tiles that presets and `features` name, and the props that stand for them on a floor plan. */
#pragma once

#include <mapwright/plugin.h>
#include <mapwright/stamp.h>

/* Those of a .gemap. Features are placed in this order, the choosiest first. */
typedef enum {
    TILE_VOID = MW_STAMP_VOID,
    TILE_WALL = MW_STAMP_WALL,
    TILE_FLOOR = MW_STAMP_FLOOR,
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
    /* What a blueprint brings that is none of these. */
    TILE_OTHER = TILES,
} Tile;

/* Sets of tiles, with a bit for each. */
#define ALL_FEATURES ((2U << TILE_OTHER) - (1U << FIRST_FEATURE))
#define ALL_FLOOR (~0U << TILE_FLOOR)
#define LIQUIDS (1U << TILE_WATER | 1U << TILE_DEEP_WATER | 1U << TILE_LAVA)
#define PATCHES (1U << TILE_GRASS | 1U << TILE_FLOOR_ALT)

/* Where in a room a tile likes to be. */
typedef enum {
    PLACEMENT_NONE,
    PLACEMENT_MIDDLE,
    PLACEMENT_ROWS,
    PLACEMENT_WALLS,
    PLACEMENT_SCATTER,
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
    /* The props of the interiors that count as one. The first takes the tile's place. */
    const char *props[8];
} TileInfo;

extern const TileInfo tile_info[TILES + 1];

/* The props that the tiles are built of. */
typedef struct {
    MwLegend legend;
    gboolean is_interior;
    const MwProp *props[TILES];
} Palette;

/* Returns the static palette of the glyph tiles, or of the interiors'. */
const Palette *palette_get(gboolean is_interior);

/* Returns the tile that a prop counts as. */
Tile tile_of_prop(const MwProp *prop);

/* Returns what is topmost on a cell, where doors and rugs are floor. */
Tile tile_at(const MwFloorPlan *plan, MwPoint at);

/* Counts a room's props that are of a set of tiles. */
int room_count(const MwPlanRoom *room, guint32 tiles);
int count_open_sides(const MwFloorPlan *plan, MwPoint at);

/* Puts a tile's prop on a cell, whether or not it fits. */
void room_put(MwFloorPlan *plan, const Palette *palette, Tile tile, MwPoint at);

/* Takes a room's prop away, by its place among them. */
void room_take(MwFloorPlan *plan, MwPlanRoom *room, guint index);

/* Returns whether a tile takes the place of the floor, unless it is a covering. */
static inline gboolean
tile_is_ground(Tile tile)
{
    return tile_info[tile].placement >= PLACEMENT_PATCH && tile != TILE_GRASS;
}

static inline const MwPlanProp *
room_prop(const MwPlanRoom *room, guint index)
{
    return &g_array_index(room->props, MwPlanProp, index);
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

static inline gboolean
cell_is_open(const MwFloorPlan *plan, MwPoint at)
{
    return mw_plan_use(plan, at) >= MW_USE_DOOR &&
           !(mw_plan_cell(plan, at)->marks & MW_MARK_BLOCKED);
}

static inline MwRect
cells_around(MwPoint at)
{
    return (MwRect){at.x - 1, at.y - 1, 3, 3};
}
