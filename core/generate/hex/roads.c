/* Lays each stretch of road, from one place, fork or end to the next, along its old line. */
#include "hexing.h"

#define COST_ROAD 4
#define COST_ON_LINE 5
#define COST_OFF_LINE 12
#define COST_RAISING 45
#define COST_FILLING 400

typedef struct {
    Hexing *hexing;
    /* The sides of each cell that have been followed; and the hexes where a road may end. */
    MwGrid *followed, *ends;
    /* The stretch's hexes, and its goal. */
    MwGrid *line;
    MwPoint goal;
} Roads;

static guint
sides_of(const Hexing *hexing, MwPoint cell)
{
    guint sides = 0;

    for (MwDirection side = MW_NORTH; side <= MW_WEST; side++)
        sides |= (guint)mw_hexing_leads(hexing, MW_NETWORK_ROAD, cell, side) << side;
    return sides;
}

static gboolean
is_stop(const Hexing *hexing, MwPoint cell)
{
    return __builtin_popcount(sides_of(hexing, cell)) != 2 ||
           mw_grid_get(hexing->placed, cell.x, cell.y);
}

/* A fork or an end whose hex is water moves ashore. */
static MwPoint
hex_of_stop(const Hexing *hexing, MwPoint cell)
{
    MwPoint at = hex_of_cell(hexing, cell);

    for (int side = 0; side < MW_MAX_SIDES && !hex_is_land(hexing, at); side++) {
        MwPoint next = hex_beside(hexing, at, side);

        if (hex_is_land(hexing, next) &&
            hex_at(hexing, next)->cell->body == cell_at(hexing, cell)->body)
            return next;
    }
    return at;
}

static int
cost_of_step(MwPoint to, MwDirection heading, gpointer user)
{
    const Roads *roads = user;
    const Hex *hex = hex_at(roads->hexing, to);
    int cost = mw_grid_get(roads->line, to.x, to.y) ? COST_ON_LINE : COST_OFF_LINE;

    if (hex->arms[MW_NETWORK_ROAD] >> (heading + 3) % 6 & 1)
        return COST_ROAD;
    if (hex_is_land(roads->hexing, to))
        return cost;
    return cost +
           (hex->is_kept || (!hex->ground && cost == COST_OFF_LINE) ? COST_FILLING : COST_RAISING);
}

static gboolean
is_goal(MwPoint at, gpointer user)
{
    return same_point(at, ((const Roads *)user)->goal);
}

static int
estimate(MwPoint at, gpointer user)
{
    const Roads *roads = user;

    return COST_ROAD * (int)mw_projection_steps(&roads->hexing->projection, at, roads->goal);
}

/* Returns one of the cells that is land, or NULL. */
static const Cell *
find_land(const Hexing *hexing, const GArray *cells)
{
    for (guint i = 0; i < cells->len; i++) {
        const Cell *cell = cell_at(hexing, g_array_index(cells, MwPoint, i));

        if (cell->ground && !ground_at(hexing, cell->ground)->is_water)
            return cell;
    }
    return NULL;
}

static void
lay_stretch(Roads *roads, const GArray *cells)
{
    Hexing *hexing = roads->hexing;
    const Cell *land = find_land(hexing, cells);
    g_autoptr(GArray) line = mw_hexing_trace(hexing, cells);
    g_autoptr(MwGrid) on_line = roads->line = mw_grid_new();
    MwRouteQuery query = {hex_of_stop(hexing, g_array_index(cells, MwPoint, 0)),
                          .cost = cost_of_step, .is_goal = is_goal, .estimate = estimate,
                          .user = roads};

    roads->goal = hex_of_stop(hexing, g_array_index(cells, MwPoint, cells->len - 1));
    for (guint i = 0; i < line->len; i++)
        mw_grid_set(on_line, g_array_index(line, MwPoint, i).x, g_array_index(line, MwPoint, i).y,
                    1);

    g_autoptr(GArray) route = land ? mw_router_find(hexing->router, &query) : NULL;

    for (guint i = 0; route && i < route->len; i++) {
        const MwPoint *at = &g_array_index(route, MwPoint, i);
        Hex *hex = hex_at(hexing, *at);

        if (!hex_is_land(hexing, *at))
            hex_become(hex, hex->other && hex->other->body == land->body ? hex->other : land);
        land = hex->cell;
        if (i)
            mw_hexing_join(hexing, MW_NETWORK_ROAD, at[-1], *at);
    }
}

static void
follow(Roads *roads, MwPoint at, MwDirection side)
{
    g_autoptr(GArray) cells = g_array_new(FALSE, FALSE, sizeof(MwPoint));

    g_array_append_val(cells, at);
    for (;;) {
        guint back = 1U << (side + 2) % 4;

        at = mw_point_step(at, side, 1);
        g_array_append_val(cells, at);
        if (is_stop(roads->hexing, at)) {
            mw_grid_set(roads->followed, at.x, at.y,
                        mw_grid_get(roads->followed, at.x, at.y) | back);
            break;
        }
        side = (MwDirection)g_bit_nth_lsf(sides_of(roads->hexing, at) & ~back, -1);
    }
    lay_stretch(roads, cells);
}

static guint
arms_at(const Hexing *hexing, MwPoint at)
{
    return hex_is_empty(hexing, at) ? 0 : hex_at(hexing, at)->arms[MW_NETWORK_ROAD];
}

static void
cut(Hexing *hexing, MwPoint at, int side)
{
    MwPoint next = hex_beside(hexing, at, side);

    hex_at(hexing, at)->arms[MW_NETWORK_ROAD] &= (guint8) ~(1U << side);
    if (!hex_is_empty(hexing, next))
        hex_at(hexing, next)->arms[MW_NETWORK_ROAD] &= (guint8) ~(1U << (side + 3) % 6);
}

/* Of three hexes that are all joined, the two others lose their road; by choice, that of a place.
 */
static void
open_triangles(Hexing *hexing, gboolean at_places)
{
    MW_FOR_CELLS (at, hexing->bounds) {
        for (int side = 0; side < MW_MAX_SIDES && arms_at(hexing, at); side++) {
            guint both = 1U << side | 1U << (side + 1) % 6;
            MwPoint next = hex_beside(hexing, at, side);

            if ((arms_at(hexing, at) & both) == both &&
                arms_at(hexing, next) >> (side + 2) % 6 & 1 &&
                (hex_at(hexing, at)->has_place || !at_places))
                cut(hexing, next, (side + 2) % 6);
        }
    }
}

static void
trim_stub(const Roads *roads, MwPoint at)
{
    Hexing *hexing = roads->hexing;

    while (__builtin_popcount(arms_at(hexing, at)) == 1 && !hex_at(hexing, at)->has_place &&
           !mw_grid_get(roads->ends, at.x, at.y)) {
        int side = g_bit_nth_lsf(arms_at(hexing, at), -1);

        cut(hexing, at, side);
        at = hex_beside(hexing, at, side);
    }
}

void
mw_hexing_lay_roads(Hexing *hexing)
{
    g_autoptr(MwGrid) followed = mw_grid_new();
    g_autoptr(MwGrid) ends = mw_grid_new();
    Roads roads = {hexing, followed, ends};

    MW_FOR_CELLS (cell, hexing->extent) {
        guint sides = sides_of(hexing, cell);

        if (!sides || !is_stop(hexing, cell))
            continue;
        for (MwDirection side = MW_NORTH; side <= MW_WEST; side++)
            if ((sides & ~mw_grid_get(followed, cell.x, cell.y)) >> side & 1)
                follow(&roads, cell, side);

        MwPoint hex = hex_of_stop(hexing, cell);

        if (__builtin_popcount(sides) == 1)
            mw_grid_set(ends, hex.x, hex.y, 1);
        mw_hexing_lead_off(hexing, MW_NETWORK_ROAD, cell, hex);
    }
    open_triangles(hexing, TRUE);
    open_triangles(hexing, FALSE);
    MW_FOR_CELLS (at, hexing->bounds)
        trim_stub(&roads, at);
}
