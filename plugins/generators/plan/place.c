/* Chooses the cell of a room for one more of a tile. */
#include "stamp.h"

/* Each outweighs every liking, and the one before it. */
#define COST_OF_PATCH 1000
#define COST_OF_FEATURE 10000
#define COST_OF_DOORSTEP 100000

typedef struct {
    MwPoint at;
    int cost;
} Choice;

/* What is in the eight cells round one. */
typedef struct {
    int same, same_sides, walls, things, liquid_sides;
    gboolean between_liquids;
} Neighbours;

static gboolean
is_liquid(const Stamp *stamp, MwPoint at)
{
    return tile_info[stamp_tile(stamp, at)].placement == PLACEMENT_POOL;
}

static Neighbours
look_around(const Stamp *stamp, MwPoint at, Tile tile)
{
    Neighbours company = {0};

    MW_FOR_CELLS (near, cells_around(at)) {
        Tile other = stamp_tile(stamp, near);
        gboolean by_side = mw_steps_between(at, near) == 1;

        company.same += other == tile;
        company.same_sides += by_side && other == tile;
        company.walls += by_side && other == TILE_WALL;
        company.things += other > TILE_FLOOR && tile_info[other].placement < PLACEMENT_PATCH;
        company.liquid_sides += by_side && is_liquid(stamp, near);
        company.between_liquids |=
            by_side && is_liquid(stamp, near) &&
            is_liquid(stamp, (MwPoint){2 * at.x - near.x, 2 * at.y - near.y});
    }
    return company;
}

/* How many of a cell's three mirror images have the tile. */
static int
count_twins(const Stamp *stamp, MwPoint at, Tile tile)
{
    MwPoint far = {stamp->width - 1 - at.x, stamp->height - 1 - at.y};

    return 2 * (stamp_tile(stamp, (MwPoint){far.x, at.y}) == tile) +
           (stamp_tile(stamp, (MwPoint){at.x, far.y}) == tile) + (stamp_tile(stamp, far) == tile);
}

static int
cost(const Stamp *stamp, MwPoint at, Tile tile, int jitter)
{
    Neighbours near = look_around(stamp, at, tile);
    MwPoint from_wall = {MIN(at.x, stamp->width - 1 - at.x), MIN(at.y, stamp->height - 1 - at.y)};
    int off_middle = ABS(2 * at.x + 1 - stamp->width) + ABS(2 * at.y + 1 - stamp->height);
    int off_lattice = from_wall.x % 2 + from_wall.y % 2;
    int twins = count_twins(stamp, at, tile);

    switch (tile_info[tile].placement) {
    case PLACEMENT_MIDDLE:
        return 4 * off_middle + 20 * near.things - 6 * twins + jitter / 8;
    case PLACEMENT_ROWS:
        return 30 * off_lattice + 12 * near.things - 20 * twins - off_middle + jitter / 4;
    case PLACEMENT_WALLS:
        return 10 * near.things - 30 * MIN(near.walls, 1) - 14 * near.same_sides - 6 * twins +
               jitter;
    case PLACEMENT_CORNER:
        return 30 * near.things - 8 * near.walls + jitter;
    case PLACEMENT_PATCH:
        return 4 * jitter - 14 * near.same - 20 * near.same_sides;
    case PLACEMENT_POOL:
        return off_middle + 12 * near.walls - 6 * near.same - 20 * near.same_sides + jitter;
    case PLACEMENT_SPAN:
        return off_middle - 90 * near.between_liquids - 20 * near.liquid_sides -
               30 * near.same_sides;
    default:
        return 20 * near.same + 4 * near.things + jitter;
    }
}

static gboolean
leaves_nook(const Stamp *stamp, MwPoint at)
{
    for (MwDirection side = MW_NORTH; side <= MW_WEST; side++) {
        MwPoint next = mw_point_step(at, side, 1);

        if (mw_rect_contains(stamp_inside(stamp), next) &&
            tile_is_walkable(stamp_tile(stamp, next)) &&
            stamp_count_walkable_sides(stamp, next) < 2)
            return TRUE;
    }
    return FALSE;
}

static gboolean
try_cell(Stamp *stamp, MwPoint at, Tile tile, gboolean tidy)
{
    Spot *spot = stamp_spot(stamp, at);
    Tile old = spot->tile;
    gboolean blocks = !tile_is_walkable(tile);
    gboolean harmless = !blocks && !tile_is_stairs(tile) && tile_is_walkable(old);

    spot->tile = tile;
    if (harmless || (!(tidy && blocks && leaves_nook(stamp, at)) && stamp_is_whole(stamp)))
        return TRUE;
    spot->tile = old;
    return FALSE;
}

static int
compare_choices(gconstpointer a, gconstpointer b)
{
    return ((const Choice *)a)->cost - ((const Choice *)b)->cost;
}

static GArray *
list_choices(const Stamp *stamp, Tile tile, guint32 spare, gboolean must, MwRng *rng)
{
    GArray *choices = g_array_new(FALSE, FALSE, sizeof(Choice));
    Mark own = tile == TILE_STAIRS_UP ? MARK_UP : tile == TILE_STAIRS_DOWN ? MARK_DOWN : 0;

    MW_FOR_CELLS (at, stamp_inside(stamp)) {
        const Spot *spot = stamp_spot(stamp, at);
        gboolean doorstep = spot->marks & MARK_CLEAR;

        if (spot->tile == tile || (spot->tile != TILE_FLOOR && !(spare >> spot->tile & 1)) ||
            (doorstep && !must))
            continue;

        Choice choice = {at, cost(stamp, at, tile, mw_rng_range(rng, 0, 15))};

        if (spot->tile != TILE_FLOOR && !(tile == TILE_BRIDGE && is_liquid(stamp, at)))
            choice.cost += tile_info[spot->tile].placement == PLACEMENT_PATCH ? COST_OF_PATCH
                                                                              : COST_OF_FEATURE;
        choice.cost += (doorstep ? COST_OF_DOORSTEP : 0) - (spot->marks & own ? COST_OF_PATCH : 0);
        g_array_append_val(choices, choice);
    }
    g_array_sort(choices, compare_choices);
    return choices;
}

gboolean
stamp_place(Stamp *stamp, Tile tile, guint32 spare, gboolean must, MwRng *rng, MwPoint *at)
{
    g_autoptr(GArray) choices = list_choices(stamp, tile, spare, must, rng);

    for (int tidy = TRUE; tidy >= !must; tidy--) {
        for (guint i = 0; i < choices->len; i++) {
            MwPoint cell = g_array_index(choices, Choice, i).at;

            if (!try_cell(stamp, cell, tile, tidy))
                continue;
            if (at)
                *at = cell;
            return TRUE;
        }
    }
    return FALSE;
}
