/* Roads and streets. Each new one ends where it first meets the others. */
#include "land.h"

#include <math.h>

#define TENTHS 10
/* More than a step on grass: the search then heads for its aim, at the price of a route that
 * may be slightly dearer than the best. */
#define ESTIMATE_PER_STEP 18
/* Where bends are free, each cell adds up to this much of its own, so that roads wind. */
#define ROUGHNESS 7
/* Between two places: a step along a road that is there, and what one beside it adds. */
#define ON_ROAD 7
#define BESIDE_ROAD 9
#define PASS_COST 90

static int
read_cost(const Land *land, const char *of)
{
    g_autofree char *option = g_strconcat(of, "Cost", NULL);

    return round_off(TENTHS * mw_job_number(land->job, option));
}

Roads
roads_new(Land *land)
{
    Roads roads = {land, .network = g_array_new(FALSE, FALSE, sizeof(MwPoint))};

    for (Biome biome = 0; biome < BIOMES; biome++)
        roads.costs[biome] = read_cost(land, biomes[biomes[biome].class].name);
    roads.crossing_cost = read_cost(land, "crossing");
    roads.turn_cost = read_cost(land, "bend");
    roads.router = (roads.turn_cost ? mw_router_new : mw_router_new_plain)(land->bounds.width,
                                                                           land->bounds.height);
    return roads;
}

void
roads_clear(Roads *roads)
{
    mw_router_free(roads->router);
    g_array_unref(roads->network);
}

/* Bridges, fords and gates take only a straight road, over a straight river or wall. */
guint
roads_open_sides(const Roads *roads, const Cell *cell)
{
    guint barrier = cell->river | cell->wall;

    if (!roads->costs[cell->biome] || cell->blank || (cell->river && cell->wall))
        return 0;
    if (!barrier)
        return NORTH_SOUTH | EAST_WEST;
    return barrier == NORTH_SOUTH ? EAST_WEST : barrier == EAST_WEST ? NORTH_SOUTH : 0;
}

Areas
roads_find_areas(const Roads *roads)
{
    g_autofree guint8 *sides = g_malloc0(land_area(roads->land));

    for (gsize i = 0; i < land_area(roads->land); i++)
        sides[i] = roads_open_sides(roads, &roads->land->cells[i]);
    return areas_find(roads->land->bounds, sides);
}

void
roads_add_hub(Roads *roads, MwPoint at)
{
    if (!land_at(roads->land, at)->joined)
        g_array_append_val(roads->network, at);
    land_at(roads->land, at)->joined = TRUE;
}

MwPoint
roads_nearest(const Roads *roads, MwPoint from)
{
    const MwPoint *cells = (const MwPoint *)roads->network->data;
    gint64 least = G_MAXINT64;

    for (guint i = 0; i < roads->network->len; i++)
        least = MIN(least, mw_steps_between(from, cells[i]) << 32 | i);
    return cells[(guint32)least];
}

static int
step_cost(MwPoint to, MwDirection heading, gpointer user)
{
    const Roads *roads = user;
    const Cell *cell = land_at(roads->land, to);
    const Cell *from = land_at(roads->land, mw_point_step(to, heading, -1));

    if (!(roads_open_sides(roads, cell) & roads_open_sides(roads, from) & ARM(heading)))
        return 0;
    return roads->costs[cell->biome] +
           (roads->turn_cost ? 0 : (int)mw_variant_at(to.x, to.y, ROUGHNESS)) +
           (cell->river || cell->wall ? roads->crossing_cost : 0) +
           (cell->shore || from->shore ? roads->shore_cost : 0) +
           (land_margin(roads->land, to) ? 0 : roads->border_cost);
}

static gboolean
is_joined(MwPoint at, gpointer user)
{
    return land_at(((Roads *)user)->land, at)->joined;
}

static int
estimate(MwPoint at, gpointer user)
{
    return is_joined(at, user) ? 0 : ESTIMATE_PER_STEP * mw_steps_between(at, ((Roads *)user)->aim);
}

static void
lay(Land *land, const GArray *route)
{
    for (guint i = 0; route && i + 1 < route->len; i++) {
        MwPoint at = g_array_index(route, MwPoint, i);
        MwPoint next = g_array_index(route, MwPoint, i + 1);
        MwDirection side = MW_NORTH;

        while (mw_steps_between(mw_point_step(at, side, 1), next))
            side++;
        land_at(land, at)->road |= ARM(side);
        land_at(land, next)->road |= ARM(OPPOSITE(side));
    }
}

gboolean
roads_join(Roads *roads, MwPoint from, MwDirection heading)
{
    roads->aim = roads_nearest(roads, from);

    g_autoptr(GArray) route =
        mw_router_find(roads->router, &(MwRouteQuery){from, heading, step_cost, is_joined, estimate,
                                                      roads->turn_cost, roads});

    lay(roads->land, route);
    for (guint i = 0; route && i < route->len; i++)
        roads_add_hub(roads, g_array_index(route, MwPoint, i));
    return route != NULL;
}

static int
link_cost(MwPoint to, MwDirection heading, gpointer user)
{
    const Land *land = ((const Roads *)user)->land;
    const Cell *cell = land_at(land, to);

    if (cell->road & ARM(OPPOSITE(heading)))
        return ON_ROAD;

    int cost = step_cost(to, heading, user);

    if (!cost || cell->road || land_margin(land, to) == 0)
        return cost;

    int across = heading % 2 ? land->bounds.width : 1;

    return cost + (cell[across].road || cell[-across].road ? BESIDE_ROAD : 0);
}

static gboolean
is_aim(MwPoint at, gpointer user)
{
    return mw_steps_between(at, ((Roads *)user)->aim) == 0;
}

/* Partly as the crow flies, so that a road runs straight for its aim where all ways cost alike. */
static int
link_estimate(MwPoint at, gpointer user)
{
    MwPoint aim = ((Roads *)user)->aim;
    MwPoint off = {at.x - aim.x, at.y - aim.y};

    return (int)(4 * mw_steps_between(at, aim)) + (int)(10 * sqrt(off.x * off.x + off.y * off.y));
}

gboolean
roads_link(Roads *roads, MwPoint from, MwPoint to)
{
    roads->aim = to;

    g_autoptr(GArray) route =
        mw_router_find(roads->router, &(MwRouteQuery){from, MW_NORTH, link_cost, is_aim,
                                                      link_estimate, roads->turn_cost, roads});

    lay(roads->land, route);
    return route != NULL;
}

void
roads_allow_passes(Roads *roads)
{
    for (Biome biome = VOLCANIC; biome <= MOUNTAIN; biome++)
        roads->costs[biome] = PASS_COST;
}

void
roads_cut_passes(Roads *roads)
{
    static const Biome lower[] = {
        [VOLCANIC] = BADLANDS, [SNOW_MOUNTAIN] = SNOW_HILLS, [MOUNTAIN] = HILLS};
    Land *land = roads->land;

    for (Biome biome = VOLCANIC; biome <= MOUNTAIN; biome++)
        roads->costs[biome] = 0;
    for (Cell *cell = land->cells; cell < land->cells + land_area(land); cell++)
        if (cell->road && class_of(cell) == MOUNTAIN)
            cell->biome = lower[cell->biome];
}

gboolean
roads_enter(Roads *roads, MwPoint from, MwDirection side)
{
    if (!roads_join(roads, from, OPPOSITE(side)))
        return FALSE;
    land_at(roads->land, from)->road |= ARM(side);
    return TRUE;
}
