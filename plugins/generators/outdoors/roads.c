/* Roads and streets. Each new one ends where it first meets the others. */
#include "land.h"

#include <math.h>

#define TENTHS 10
/* More than a step on grass: the search then heads for its aim, at the price of a route that
 * may be slightly dearer than the best. */
#define ESTIMATE_PER_STEP 16
#define LINK_ESTIMATE_PER_STEP 11
/* Where bends are free, all routes by sides between two cells are equally long. So a road keeps
 * near a winding line, and each cell off that adds so much, up to the most. */
#define STRAY_COST 4
#define MOST_STRAY_COST 10
/* Of the line's bends, in cells; and of its one long bow, as a share of its length. */
#define WAVE_LENGTH 11
#define WAVE_HEIGHT 1.1
#define BOW 0.13
/* Between two places: a step along a road that is there, and what one beside it adds. */
#define ON_ROAD 8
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

static void
aim_at(Roads *roads, MwPoint from, MwPoint to)
{
    MwPoint off = {to.x - from.x, to.y - from.y};
    double length = MAX(1, sqrt(off.x * off.x + off.y * off.y));

    roads->aim = to;
    roads->line.origin = from;
    roads->line.along = (MwVertex){off.x / length, off.y / length};
    roads->line.length = length;
    roads->line.bow = BOW * length * ((int)mw_variant_at(from.x + to.y, from.y + to.x, 5) - 2) / 2;
    roads->line.phase = mw_variant_at(to.x, from.y, 8) / 8.0;
}

/* Rises from 0 to 1 and falls again, as `share` goes from 0 to 1. */
static double
arch(double share)
{
    return share > 0 && share < 1 ? 4 * share * (1 - share) : 0;
}

static int
stray_cost(const Roads *roads, MwPoint at)
{
    MwPoint off = {at.x - roads->line.origin.x, at.y - roads->line.origin.y};
    double ahead = off.x * roads->line.along.x + off.y * roads->line.along.y;
    double aside = off.y * roads->line.along.x - off.x * roads->line.along.y;
    double swing = arch(ahead / roads->line.length);
    double halves = 2 * (fabs(ahead) / WAVE_LENGTH + roads->line.phase);
    double wave = ((int)halves % 2 ? -WAVE_HEIGHT : WAVE_HEIGHT) * arch(halves - (int)halves);
    double height = MIN(1, roads->line.length / WAVE_LENGTH);
    int cost = (int)(STRAY_COST * fabs(aside - swing * (roads->line.bow + height * wave)));

    return MIN(cost, MOST_STRAY_COST);
}

static int
step_cost(MwPoint to, MwDirection heading, gpointer user)
{
    const Roads *roads = user;
    const Cell *cell = land_at(roads->land, to);
    const Cell *from = land_at(roads->land, mw_point_step(to, heading, -1));

    if (!(roads_open_sides(roads, cell) & roads_open_sides(roads, from) & ARM(heading)))
        return 0;
    return roads->costs[cell->biome] + (roads->turn_cost ? 0 : stray_cost(roads, to)) +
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
    aim_at(roads, from, roads_nearest(roads, from));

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

static int
link_estimate(MwPoint at, gpointer user)
{
    return LINK_ESTIMATE_PER_STEP * (int)mw_steps_between(at, ((Roads *)user)->aim);
}

gboolean
roads_link(Roads *roads, MwPoint from, MwPoint to)
{
    aim_at(roads, from, to);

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
