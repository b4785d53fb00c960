/* Where a world's people live: on good land, by rivers, and where ships can shelter. */
#include "realms.h"

#include <math.h>

#define CELLS_PER_TOWN 110
#define MOST_TOWNS_OF_REALM 8
/* Past this many places in a world, further realms have only their capitals. */
#define MOST_PLACES 400
#define LEAST_TOWNS_FOR_CITY 5
#define LEAST_MASS_FOR_TOWN 9
#define LEAST_WATER_FOR_PORT 24
#define CASTLE_CHANCE 50
#define RUIN_CHANCE 55
#define FIELD_CHANCE 65
/* Of the 24 cells round a harbour, at least the one and at most the other are water. */
#define LEAST_HARBOUR 4
#define MOST_HARBOUR 8

/* In hundredths. */
enum {
    BY_RIVER = 190,
    ON_COAST = 40,
    SHELTERED = 90,
    AT_RIVER_MOUTH = 40,
    LUCK = 120,
    BEST = 1000,
};

static const guint16 fertility[BIOMES] = {
    [GRASS] = 300, [FARMLAND] = 300, [SAVANNA] = 240,   [FOREST] = 190,
    [HILLS] = 170, [JUNGLE] = 120,   [TAIGA] = 120,     [SNOW] = 70,
    [DESERT] = 60, [SWAMP] = 50,     [SNOW_HILLS] = 40, [BADLANDS] = 40,
};

typedef gboolean (*SuitsFunc)(const World *world, guint cell);

static gboolean
is_wet(const Cell *cell)
{
    return is_water(cell);
}

/* Returns what a shore cell is worth as a harbour, or 0 if it is none. */
static int
rate_harbour(const Land *land, const Areas *waters, MwPoint at)
{
    MwRect window = land_window(land, at, 2);
    gboolean on_open_water = FALSE;
    int count = 0;

    MW_FOR_CELLS (near, window) {
        guint water = waters->labels[land_index(land, near)];

        count += water != 0;
        on_open_water |= mw_steps_between(at, near) == 1 &&
                         g_array_index(waters->sizes, guint, water) >= LEAST_WATER_FOR_PORT;
    }
    if (!on_open_water || count < LEAST_HARBOUR)
        return 0;
    return ON_COAST + (count <= MOST_HARBOUR ? SHELTERED : 0);
}

/* Returns, for each land mass, the largest area of it that roads can join. */
static guint *
find_heartlands(const World *world)
{
    const guint *sizes = (const guint *)world->reaches.sizes->data;
    guint *heartlands = g_new0(guint, world->masses.sizes->len);

    for (gsize i = 0; i < land_area(world->land); i++) {
        guint *best = &heartlands[world->masses.labels[i]];

        if (sizes[world->reaches.labels[i]] > sizes[*best])
            *best = world->reaches.labels[i];
    }
    return heartlands;
}

void
world_rate_land(World *world)
{
    Land *land = world->land;
    g_auto(Areas) waters = land_areas(land, is_wet);
    g_autofree guint *heartlands = find_heartlands(world);
    g_autofree guint8 *near = land_survey(land, 1);
    g_autofree guint16 *ranks = g_new0(guint16, land_area(land));

    world->room = g_malloc0(land_area(land));
    MW_FOR_CELLS (at, land->bounds) {
        gsize i = land_index(land, at);
        const Cell *cell = &land->cells[i];

        ranks[i] = is_water(cell) ? 0 : BEST;
        if (!is_open(cell) || world->reaches.labels[i] != heartlands[world->masses.labels[i]])
            continue;

        int harbour = cell->shore ? rate_harbour(land, &waters, at) : 0;
        int river = near[i] & NEAR_RIVER ? BY_RIVER + (harbour ? AT_RIVER_MOUTH : 0) : 0;

        world->room[i] = harbour ? ROOM_FOR_PORT : cell->shore ? ROOM_ON_SHORE : ROOM_INLAND;
        ranks[i] -= fertility[cell->biome] + harbour + river + mw_rng_range(&land->rng, 1, LUCK);
    }
    world->order = land_rank(land, ranks);
}

/* Whether another realm's land lies within `radius` king's moves. */
static gboolean
is_on_border(const World *world, guint cell, int radius)
{
    MwRect window = land_window(world->land, land_point(world->land, cell), radius);

    MW_FOR_CELLS (at, window)
        if (owner_at(world, at) != world->owners[cell] && !is_water(land_at(world->land, at)))
            return TRUE;
    return FALSE;
}

static gboolean
suits_port(const World *world, guint cell)
{
    return world->room[cell] == ROOM_FOR_PORT &&
           g_array_index(world->masses.sizes, guint, world->masses.labels[cell]) >=
               LEAST_MASS_FOR_TOWN &&
           !is_on_border(world, cell, 1);
}

static gboolean
suits_town(const World *world, guint cell)
{
    return world->room[cell] == ROOM_INLAND && !is_on_border(world, cell, 1);
}

/* A castle watches a border, from the hills or below them. */
static gboolean
suits_castle(const World *world, guint cell)
{
    const Land *land = world->land;

    if (!suits_town(world, cell) || !is_on_border(world, cell, 3))
        return FALSE;

    MwRect window = land_window(land, land_point(land, cell), 2);

    MW_FOR_CELLS (at, window)
        if (!is_water(land_at(land, at)) && land_at(land, at)->biome <= HILLS)
            return TRUE;
    return FALSE;
}

static gboolean
suits_ruin(const World *world, guint cell)
{
    return !world->land->cells[cell].road && suits_town(world, cell);
}

/* Returns the fewest king's moves between places, at which they spread over most of the land. */
static int
usual_gap(const World *world)
{
    double area = MAX(1.0, (double)world->order->len / world->realms->len);
    int gap = round_off(0.62 * sqrt(area / MIN(2 + area / CELLS_PER_TOWN, MOST_TOWNS_OF_REALM)));

    return MAX(gap, 3);
}

/* Gives each realm as many of a marker as `wanted` has for it, where they keep the gap. */
static void
fill_quotas(World *world, int *wanted, const char *tile, SuitsFunc suits, int gap,
            gboolean worst_first)
{
    Land *land = world->land;
    GArray *places = world->places;
    g_autofree guint8 *too_near = g_malloc0(land_area(land));
    guint count = world->order->len;

    for (guint i = 0; i < places->len; i++)
        keep_away(land, too_near, place_at(places, i)->at, gap);
    for (guint i = 0; i < count && places->len < MOST_PLACES; i++) {
        guint cell = g_array_index(world->order, guint, worst_first ? count - 1 - i : i);

        if (too_near[cell] || wanted[world->owners[cell]] <= 0 || !suits(world, cell))
            continue;
        wanted[world->owners[cell]]--;
        keep_away(land, too_near, places_add(land, places, land_point(land, cell), tile)->at, gap);
    }
}

static int
count_towns(const Realm *realm)
{
    int count = 1 + (int)realm->cells / CELLS_PER_TOWN;

    return MIN(count, MOST_TOWNS_OF_REALM);
}

static int *
draw_lots(World *world, int chance)
{
    int *wanted = g_new0(int, world->realms->len);

    for (guint realm = 1; realm < world->realms->len; realm++)
        wanted[realm] = mw_rng_chance(&world->land->rng, chance, 100);
    return wanted;
}

void
world_found_towns(World *world)
{
    Land *land = world->land;
    guint realms = world->realms->len;
    int gap = usual_gap(world);
    g_autofree int *cities = g_new0(int, realms);
    g_autofree int *ports = g_new0(int, realms);
    g_autofree int *towns = g_new0(int, realms);
    g_autofree int *castles = draw_lots(world, CASTLE_CHANCE);

    for (guint i = 1; i < realms; i++) {
        const Realm *realm = realm_at(world, i);
        int count = count_towns(realm);

        if (world->room[land_index(land, realm->seat)])
            places_add(land, world->places, realm->seat, "city")->capital = TRUE;
        cities[i] = count >= LEAST_TOWNS_FOR_CITY;
        ports[i] = MAX(1, 2 * count / 5);
        towns[i] = MAX(1, count - cities[i] - ports[i]);
    }
    fill_quotas(world, cities, "city", suits_town, 3 * gap / 2, FALSE);
    fill_quotas(world, ports, "port", suits_port, 5 * gap / 4, FALSE);
    for (guint i = 1; i < realms; i++)
        towns[i] += cities[i] + ports[i];
    fill_quotas(world, towns, "settlement", suits_town, 5 * gap / 4, FALSE);
    fill_quotas(world, towns, "settlement", suits_town, gap, FALSE);
    for (guint i = 0; i < world->places->len; i++)
        if (g_str_equal(place_at(world->places, i)->tile, "city"))
            sow_fields(land, place_at(world->places, i)->at, 1, FIELD_CHANCE);
    fill_quotas(world, castles, "castle", suits_castle, MAX(3, 3 * gap / 4), FALSE);
}

void
world_leave_ruins(World *world)
{
    g_autofree int *ruins = draw_lots(world, RUIN_CHANCE);

    fill_quotas(world, ruins, "ruins", suits_ruin, usual_gap(world), TRUE);
}
