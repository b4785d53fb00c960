/* The plan of a town. Nothing is written to the map until it is complete, so a plan that does not
 * work out can be dropped. */
#pragma once

#include "../land.h"
#include "geometry.h"
#include "tables.h"

/* The number of buildings from which a place is a market town, a town and a city. */
#define MARKET_TOWN 18
#define TOWN 50
#define CITY 130

/* What is true of a cell. */
enum {
    /* Part of the one network: a street, or a square. */
    IS_STREET = 1 << 0,
    IS_SQUARE = 1 << 1,
    IS_PAVED = 1 << 2,
    IS_RIVER = 1 << 3,
    IS_SEA = 1 << 4,
    IS_SHORE = 1 << 5,
    IS_WALL = 1 << 6,
    IS_DOCK = 1 << 7,
    /* A village green, which stays open. */
    IS_GREEN = 1 << 8,
    /* So near to a building or the wall that no new street may pass. */
    IS_RESERVED = 1 << 9,
    /* Under a building as it is posed, or close beside one. */
    IS_COVERED = 1 << 10,
    IS_BESIDE_BUILDING = 1 << 11,
    /* A street that ends here leads to something. */
    IS_DESTINATION = 1 << 12,
    /* Its furrows or its boat lie the other way. */
    IS_TURNED = 1 << 13,
    /* It has a well or the like. */
    IS_MARKED = 1 << 14,
    /* Only a main street may cross the river here. */
    IS_NEAR_BRIDGE = 1 << 15,
    IS_WATER = IS_RIVER | IS_SEA,
    IS_UNBUILDABLE = IS_STREET | IS_WATER | IS_SHORE | IS_WALL | IS_DOCK | IS_GREEN,
};

typedef enum {
    NO_ORNAMENT,
    TREE,
    BOAT,
    CART,
    HAYSTACK,
    STATUE,
    STALL,
    TOWER,
    ORNAMENTS,
} Ornament;

/* A cell of the plan. */
typedef struct {
    /* The number, from 1, of the lot whose footprint has it. */
    guint32 lot;
    guint16 is;
    /* The sides that each crosses. */
    guint8 street, wall, hedge;
    guint8 use, ornament;
    /* In hundredths of the way from the middle to the outline, up to 255. */
    guint8 remoteness;
    /* A disc that posed buildings keep out of, in hundredths of a cell from the cell's middle. */
    gint8 disc_x, disc_y;
    guint8 disc_radius;
} Plot;

/* In the order that they get their houses. */
typedef enum {
    SQUARE_SIDE,
    MAIN_STREET,
    WATERFRONT,
    RING_STREET,
    LANE,
    TRACK,
} StreetRank;

/* How far apart the points of a street's line are. */
#define LINE_STEP 0.5

typedef struct {
    StreetRank rank;
    /* Of Vec: its middle, as it is drawn. */
    GArray *line;
    MwRect cells;
    char *name;
} Street;

/* A place beside a street. */
typedef struct {
    int street;
    /* On the street's line, and the way from a building there toward the street. */
    Vec at, outward;
    /* From the line to the building's front. */
    double setback;
} Frontage;

#define NO_KIND (-1)

/* A building, a graveyard or a well, with where it stands. */
typedef struct {
    /* From 1. */
    guint number;
    int kind, district;
    /* NULL for what takes one cell of a square. */
    const Shape *shape;
    gboolean mirrored, is_removed;
    MwDirection facing;
    MwRect box;
    MwPoint door;
    /* Its pose: the turn, the same as a unit vector, and where the middle of its box is drawn. */
    int degrees;
    Vec axis, middle;
    /* With a street of -1 if it stands alone. */
    Frontage frontage;
    /* Houses are kept in rising order of it. */
    double rank;
} Lot;

typedef struct {
    MwPoint quay;
    int length;
} Pier;

/* What the options ask for. */
typedef struct {
    /* By kind. With the option `houses`, KIND_HOUSE stands for cottages too. */
    int wanted[MOST_KINDS];
    gboolean is_exact[MOST_KINDS];
    gboolean counts_homes;
    /* The buildings in the town itself, without its farms and mills. */
    int size;
    /* Sides, or -1. */
    int sea, river;
    /* The sides that streets leave by. */
    guint ways;
    gboolean is_walled;
    /* How much streets wind, where 1 is usual; and what a bridge costs, in steps. */
    double winding, bridge_cost;
} Programme;

typedef enum {
    SQUARE_TOWN,
    STREET_VILLAGE,
    GREEN_VILLAGE,
} Form;

#define MOST_CORNERS 40

typedef struct {
    Land *land;
    const Tables *tables;
    const Programme *programme;
    MwRng *rng;
    MwRect bounds;
    Plot *plots;
    /* How many plans before this one had too little room. */
    int crowding;

    Form form;
    Vec middle;
    /* Of a circle as large as the built-up area, and of the main square. */
    double radius, square_radius;
    /* Out to this remoteness, houses stand wall to wall. */
    int dense;
    /* Of Vec, clockwise round the middle: the corners of the built-up area. */
    GArray *outline;
    /* How far the sea reaches in, along its side; and the river's line (Vec). Either may be NULL.
     */
    double *sea_depths;
    GArray *river;

    /* Of Street, Lot, District and Pier; of Vec, the middles of squares; of MwPoint, the gates. */
    GArray *streets, *lots, *districts, *piers, *squares, *gates;
    /* Of Vec: where roads that leave by a gate, but not the map, want a farm. */
    GArray *road_ends;
    /* Of MwPoint: every cell that a street has been laid on. */
    GArray *street_cells;
    MwPoint start;
    int lanes_left;
    int built[MOST_KINDS];

    MwRouter *router;
    /* For each block of cells, the first of its links to the lots that are posed over it. */
    guint *blocks;
    GArray *block_links;
} Town;

static inline Plot *
town_at(const Town *town, MwPoint at)
{
    return &town->plots[(gsize)at.y * town->bounds.width + at.x];
}

static inline gboolean
town_holds(const Town *town, MwPoint at)
{
    return (guint)at.x < (guint)town->bounds.width && (guint)at.y < (guint)town->bounds.height;
}

/* Returns whether any of `flags` is true of a cell, which may be off the map. */
static inline gboolean
town_is(const Town *town, MwPoint at, guint flags)
{
    return town_holds(town, at) && town_at(town, at)->is & flags;
}

/* Returns the sides of a cell beyond which that is so. */
static inline guint
town_sides(const Town *town, MwPoint at, guint flags)
{
    guint sides = 0;

    for (MwDirection side = MW_NORTH; side <= MW_WEST; side++)
        sides |= town_is(town, mw_point_step(at, side, 1), flags) ? ARM(side) : 0;
    return sides;
}

static inline int
town_remoteness(const Town *town, Vec at)
{
    return town_holds(town, vec_cell(at)) ? town_at(town, vec_cell(at))->remoteness : G_MAXUINT8;
}

static inline int
town_choose(const Town *town, const Choices *choices)
{
    return choices->items[mw_rng_range(town->rng, 0, choices->count - 1)];
}

static inline Street *
town_street(const Town *town, int index)
{
    return &g_array_index(town->streets, Street, index);
}

static inline Lot *
town_lot(const Town *town, guint index)
{
    return &g_array_index(town->lots, Lot, index);
}

static inline District *
town_district(const Town *town, int index)
{
    return &g_array_index(town->districts, District, index);
}

static inline const Footprint *
lot_footprint(const Lot *lot)
{
    return &lot->shape->footprints[lot->facing][lot->mirrored];
}

static inline gboolean
town_has_roof(const Town *town, const Lot *lot)
{
    return lot->kind == NO_KIND || town->tables->kinds[lot->kind].environ;
}
