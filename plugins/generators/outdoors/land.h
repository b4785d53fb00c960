/* An outdoor map before it has tiles: the ground of each cell, and what runs over it. */
#pragma once

#include <mapwright/plugin.h>

#include <stdlib.h>

typedef enum {
    DEEP_WATER,
    WATER,
    VOLCANIC,
    SNOW_MOUNTAIN,
    MOUNTAIN,
    SNOW_HILLS,
    BADLANDS,
    HILLS,
    GLACIER,
    TAIGA,
    SNOW,
    SWAMP,
    DESERT,
    JUNGLE,
    SAVANNA,
    FOREST,
    GRASS,
    FARMLAND,
    PLAZA,
    BIOMES,
} Biome;

#define MOST_VARIANTS 5

typedef struct {
    const char *name;
    int variants;
    /* The plain biome that the rules take it for. */
    Biome class;
} BiomeInfo;

extern const BiomeInfo biomes[BIOMES];

/* Sets of sides, as the autotiler has them. */
#define ARM(side) (1U << (side))
#define NORTH_SOUTH (ARM(MW_NORTH) | ARM(MW_SOUTH))
#define EAST_WEST (ARM(MW_EAST) | ARM(MW_WEST))
#define OPPOSITE(side) (((side) + 2) % 4)
#define CLOCKWISE(side) (((side) + 1) % 4)
#define SIDE_LETTERS "nesw"

typedef struct {
    guint8 biome;
    /* The sides that each crosses. */
    guint8 river, road, wall;
    /* The corners of a land cell that touch water. */
    guint8 shore;
    /* Outside the outline of a guided map. */
    guint8 blank : 1;
    /* Under a marker, a building or a dock; and too near a marker for another. */
    guint8 taken : 1, crowded : 1;
    /* A road may end here. */
    guint8 joined : 1;
    /* A road here would ford a river, and not bridge it. */
    guint8 remote : 1;
    /* Its road is one that the parent map shows. */
    guint8 highway : 1;
} __attribute__((aligned(8))) Cell;

typedef enum {
    SETTLEMENT,
    LANDMARK,
    DUNGEON,
    POI_KINDS,
} PoiKind;

typedef struct Land {
    MwJob *job;
    MwMap *map;
    MwRect bounds;
    /* The side of a square of the same area. */
    int side;
    Cell *cells;
    /* For each cell, the rain that runs through it and the side by which that leaves. NULL in a
     * town. */
    guint32 *flow;
    guint8 *drain;
    /* The bounds and cells of the parent's land that a guided map shows; or NULL. */
    struct Land *guide;
    MwRng rng;
    /* The map's layers. Docks go straight onto `ways`, and markers onto `places`. */
    MwGrid *ground, *shores, *ways, *places;
    /* The cell notes of the latest marker of each kind, which the next may share. */
    JsonObject *notes[POI_KINDS];
} Land;

static inline gsize
land_area(const Land *land)
{
    return (gsize)land->bounds.width * land->bounds.height;
}

static inline gsize
land_index(const Land *land, MwPoint at)
{
    return (gsize)at.y * land->bounds.width + at.x;
}

static inline MwPoint
land_point(const Land *land, gsize index)
{
    return (MwPoint){(int)index % land->bounds.width, (int)index / land->bounds.width};
}

static inline gboolean
land_holds(const Land *land, MwPoint at)
{
    return (guint)at.x < (guint)land->bounds.width && (guint)at.y < (guint)land->bounds.height;
}

/* Returns NULL off the map. */
static inline Cell *
land_find(const Land *land, MwPoint at)
{
    return land_holds(land, at) ? &land->cells[land_index(land, at)] : NULL;
}

static inline Cell *
land_at(const Land *land, MwPoint at)
{
    return &land->cells[land_index(land, at)];
}

/* Returns how many cells lie between `at` and the nearest border. */
static inline int
land_margin(const Land *land, MwPoint at)
{
    int across = MIN(at.x, land->bounds.width - 1 - at.x);
    int down = MIN(at.y, land->bounds.height - 1 - at.y);

    return MIN(across, down);
}

/* `cell` may be NULL. */
static inline gboolean
is_water(const Cell *cell)
{
    return cell && cell->biome <= WATER;
}

static inline Biome
class_of(const Cell *cell)
{
    return biomes[cell->biome].class;
}

/* Whether something can be built on it. */
static inline gboolean
is_open(const Cell *cell)
{
    return !is_water(cell) && class_of(cell) != MOUNTAIN && !cell->blank && !cell->river &&
           !cell->wall && !cell->taken;
}

static inline int
round_off(double value)
{
    return (int)(value + 0.5);
}

/* land.c */

/* Returns BIOMES for any other word, and for NULL. */
Biome biome_named(const char *name);

/* Gives the map its size, which is a square unless another was asked for, and its layers. */
gboolean land_init(Land *land, MwJob *job, MwMap *map, int usual_side, GError **error);

#define PRESETS 5
/* The width of a cell of a world. */
#define WORLD_MILES 12

/* Likewise for an archetype with its own `sides` for the presets, from small to vast. */
gboolean land_init_presets(Land *land, MwJob *job, MwMap *map, const int *sides, int usual_side,
                           GError **error);

/* Likewise with the given size, whatever was asked for. */
gboolean land_init_sized(Land *land, MwJob *job, MwMap *map, int width, int height, GError **error);
void land_clear(Land *land);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Land, land_clear)

/* Returns TRUE as often in 100 as the named option says. */
gboolean land_chance(Land *land, const char *option);

/* Returns the cells of the map within `radius` king's moves. */
MwRect land_window(const Land *land, MwPoint at, int radius);

/* Returns the cell that is `along` a side from its north or west end, and `inward` of it. */
MwPoint land_border_cell(const Land *land, MwDirection side, int along, int inward);
int land_side_length(const Land *land, MwDirection side);

/* Lets a river cross a side of a cell, into whatever lies beyond. */
void river_extend(Land *land, MwPoint at, MwDirection side);

/* Returns the side that a name in mw_side_names stands for, or -1. */
int side_named(const char *name);

enum {
    NEAR_WATER = 1,
    NEAR_RIVER = 2,
    NEAR_HEIGHTS = 4,
    NEAR_FOREST = 8,
    NEAR_ROAD = 16,
    NEAR_LAND = 32,
};

/* Returns new NEAR_ bits for each cell: what lies within `radius` king's moves. */
guint8 *land_survey(const Land *land, int radius);

/* Connected areas of cells, numbered from 1. */
typedef struct {
    /* For each cell; 0 for none. */
    guint *labels;
    /* Of guint, by number. */
    GArray *sizes;
    guint largest;
} Areas;

/* `open_sides` has, for each cell, the sides by which it may be left or entered. */
Areas areas_find(MwRect bounds, const guint8 *open_sides);
void areas_clear(Areas *areas);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Areas, areas_clear)

/* Returns the areas of the cells that `belongs` accepts. */
Areas land_areas(const Land *land, gboolean (*belongs)(const Cell *cell));

/* Returns the land masses. */
Areas land_masses(const Land *land);

/* Returns a new array of the indices (guint) of the cells whose rank is not 0, by rising rank. */
GArray *land_rank(const Land *land, const guint16 *ranks);

/* Starts the party on the largest land mass, near the middle of the south border. */
void land_start_in_south(Land *land, const Areas *masses);

/* terrain/guide.c and terrain/region.c */

/* Gives each cell its biome and its larger rivers from the land that a parent map shows, and blanks
 * what lies outside the block. */
gboolean guide_follow(Land *land, JsonArray *rows, GError **error);

/* Sets the options that make a site show the cells of `box`, where its block is those whose label
 * is `label`. */
void guide_describe(const Land *land, MwRect box, const guint *labels, guint label,
                    JsonObject *options);

/* Returns the width and height of the map that shows `box`. */
MwPoint guide_size(MwRect box);

/* Returns the cell of a guided map that lies in the middle of a cell of its guide. */
static inline MwPoint
guide_middle(const Land *land, MwPoint at)
{
    return mw_rect_project(land->guide->bounds, land->bounds, at);
}

/* terrain/terrain.c */

/* Gives a map that has no guide its coast, heights, biomes and rivers. */
void terrain_shape(Land *land);

/* coast.c */

/* Widens the water until a coast piece fits each shore cell. Returns how many cells are water. */
gsize coast_smooth(Land *land);

/* Likewise, but first widens necks of land, fills lone cells of water, and breaks each straight
 * shore of more than `longest` cells. Water stays where it is taken, and within `margin` of the
 * border. */
gsize coast_shape(Land *land, int margin, int longest);

/* Returns the end of the name of the coast piece for those wet corners; NULL if there is none. */
const char *coast_piece(guint corners);

/* shoals.c */

/* Makes the water shallow beside land, and where an island could not otherwise be walked to. */
void coast_lay_shoals(Land *land);

/* roads.c */

typedef struct {
    Land *land;
    /* In tenths of a step on grass; 0 closes a biome. */
    int costs[BIOMES];
    int crossing_cost, turn_cost;
    /* What a cell on the shore or the border adds. */
    int shore_cost, border_cost;
    MwRouter *router;
    /* Of MwPoint: the joined cells. */
    GArray *network;
    /* The one that the route in hand aims for. */
    MwPoint aim;
    /* The winding line that it keeps near: from `origin` by the unit vector `along`. */
    struct {
        MwPoint origin;
        MwVertex along;
        double length, bow, phase;
    } line;
} Roads;

Roads roads_new(Land *land);
void roads_clear(Roads *roads);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Roads, roads_clear)

/* Returns the sides by which a road may enter or leave a cell. */
guint roads_open_sides(const Roads *roads, const Cell *cell);

/* Returns the areas that roads can join. */
Areas roads_find_areas(const Roads *roads);

/* Lets roads end on a cell. */
void roads_add_hub(Roads *roads, MwPoint at);

/* Returns the nearest joined cell, of which there must be one. */
MwPoint roads_nearest(const Roads *roads, MwPoint from);

/* Lays the cheapest road from a cell to the network. Returns whether there is one. */
gboolean roads_join(Roads *roads, MwPoint from, MwDirection heading);

/* Likewise for a road that comes onto the map through a side of a border cell. */
gboolean roads_enter(Roads *roads, MwPoint from, MwDirection side);

/* Lays the cheapest road between two cells, along those that there are where that is shorter. It
 * joins no cell to the network. Returns whether there is one. */
gboolean roads_link(Roads *roads, MwPoint from, MwPoint to);

/* Between these two calls roads may cross mountains. The second makes hills of those they cross. */
void roads_allow_passes(Roads *roads);
void roads_cut_passes(Roads *roads);

/* draw.c */

void land_draw(Land *land);

/* Puts a marker on a square of cells, as a point of interest. */
void land_mark(Land *land, MwPoint at, int span, const char *tile, PoiKind interest);

/* The archetypes. */

gboolean wilds_generate(MwJob *job, MwMap *map, GError **error);
gboolean world_generate(MwJob *job, MwMap *map, GError **error);
