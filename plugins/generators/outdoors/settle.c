/* Settlements and keeps, and the roads between them. */
#include "wilds.h"

#include <math.h>

#define SMALLEST_WITH_KEEP 22
#define SMALLEST_WITH_CITY 32
#define SMALLEST_WITH_TWO_EXITS 32
/* In king's moves. */
#define NEARBY 2
/* In a region, of good land. */
#define CELLS_PER_VILLAGE 120
#define MOST_USUAL_VILLAGES 48

/* In hundredths. */
enum {
    ON_GRASS = 300,
    BY_RIVER = 200,
    BY_WATER = 150,
    BY_HEIGHTS = 200,
    BY_ROAD = 170,
    LUCK = 50,
    BEST = 1000
};

/* How well a cell keeps the rules for a site; 0 if nothing can stand there. */
static int
fitness(const Land *land, MwPoint at)
{
    const Cell *cell = land_at(land, at);
    int margin = land_margin(land, at);

    if (!is_open(cell))
        return 0;
    return margin == 0                                      ? 1
           : cell->shore                                    ? 2
           : margin == 1 || is_near_blank(land, at, NEARBY) ? 3
                                                            : 4;
}

static gboolean
can_exit(const Land *land, const Areas *areas, MwPoint at, guint area)
{
    return areas->labels[land_index(land, at)] == area && is_open(land_at(land, at));
}

/* Returns, for each cell, whether a settlement may stand there: it is as fit as any, and in the
 * area with most such room, from which a road can leave the map if it can from any. */
static guint8 *
find_room(const Land *land, const Areas *areas, guint *chosen)
{
    guint8 *room = g_malloc0(land_area(land));
    g_autofree guint *counts = g_new0(guint, areas->sizes->len);
    g_autofree gboolean *leaves = g_new0(gboolean, areas->sizes->len);
    int best = 1;

    MW_FOR_CELLS (at, land->bounds) {
        gsize i = land_index(land, at);

        room[i] = areas->labels[i] ? fitness(land, at) : 0;
        best = MAX(best, room[i]);
        leaves[areas->labels[i]] |= room[i] == 1;
    }
    for (gsize i = 0; i < land_area(land); i++)
        counts[areas->labels[i]] += room[i] == best;
    *chosen = 0;
    for (guint area = 1; area < areas->sizes->len; area++)
        if (counts[area] &&
            (leaves[area] == leaves[*chosen] ? counts[area] > counts[*chosen] : leaves[area]))
            *chosen = area;
    for (gsize i = 0; i < land_area(land); i++)
        room[i] = room[i] == best && areas->labels[i] == *chosen;
    return room;
}

/* Returns the cells with room, the most attractive first. */
static GArray *
rank_room(Land *land, const guint8 *room, gboolean for_keep)
{
    g_autofree guint8 *near = land_survey(land, for_keep ? 1 : NEARBY);
    g_autofree guint16 *ranks = g_new0(guint16, land_area(land));

    for (gsize i = 0; i < land_area(land); i++) {
        if (!room[i])
            continue;

        int score = class_of(&land->cells[i]) == GRASS ? ON_GRASS : 0;

        if (for_keep)
            score += near[i] & NEAR_HEIGHTS ? BY_HEIGHTS : 0;
        else
            score += (near[i] & NEAR_RIVER ? BY_RIVER : 0) + (near[i] & NEAR_WATER ? BY_WATER : 0);
        score += near[i] & NEAR_ROAD ? BY_ROAD : 0;
        ranks[i] = BEST - score - (int)((mw_rng_next(&land->rng) >> 32) * LUCK >> 32);
    }
    return land_rank(land, ranks);
}

/* A region's towns are the ones that its world shows. */
static const char *
choose_marker(const Country *country, MwPoint at)
{
    Land *land = country->land;
    gboolean first = country->places->len == 0;

    if (country->has_parent)
        return "village";
    if (first && land->side >= SMALLEST_WITH_CITY)
        return "city";
    if (find_sea_side(land, at, 0) >= 0)
        return "port";
    return !first && land_chance(land, "villageChance") ? "village" : "settlement";
}

/* At first each keeps its distance from the others. */
static gboolean
suits_settlement(const Land *land, const char *kind, MwPoint at, gboolean leniently,
                 gconstpointer user)
{
    const GArray *places = user;

    for (guint i = 0; i < places->len && !leniently; i++)
        if (mw_steps_between(at, g_array_index(places, Place, i).at) < land->side / 4)
            return FALSE;
    return !g_str_equal(kind, "port") || find_sea_side(land, at, 0) >= 0;
}

static int
count_towns(const GArray *places)
{
    int count = 0;

    for (guint i = 0; i < places->len; i++)
        count += is_town_tile(place_at(places, i)->tile);
    return count;
}

/* Poor land feeds fewer. */
static int
usual_settlements(const Country *country)
{
    static const guint8 tenths[BIOMES] = {
        [GRASS] = 10, [FARMLAND] = 10, [FOREST] = 7, [HILLS] = 7,
        [SWAMP] = 4,  [SNOW] = 3,      [DESERT] = 3,
    };
    const Land *land = country->land;
    guint yield = 0;

    if (!country->has_parent)
        return MAX(1, round_off(land->side / 10.0));
    for (gsize i = 0; i < land_area(land); i++)
        yield += land->cells[i].blank ? 0 : tenths[class_of(&land->cells[i])];

    int villages = round_off(yield / (10.0 * CELLS_PER_VILLAGE));

    return count_towns(country->places) + CLAMP(villages, 1, MOST_USUAL_VILLAGES);
}

static void
place_settlements(Country *country, const guint8 *room)
{
    Land *land = country->land;
    GArray *places = country->places;
    int count = wilds_count(land, "settlements", usual_settlements(country));
    /* A fifth of the side, unless that many would not fit. */
    int usual_gap = round_off(country->side * MIN(0.2, 0.6 / sqrt(MAX(count, 1))));
    int gap = wilds_count(land, "gap", MAX(4, usual_gap));
    int chance = mw_job_int(land->job, "fieldChance");
    g_autoptr(GArray) order = rank_room(land, room, FALSE);
    g_autofree guint8 *too_near = g_malloc0(land_area(land));

    wilds_add_asked(land, places, TRUE, order, suits_settlement, places);
    count -= count_towns(places);
    for (guint i = 0; i < places->len; i++) {
        const Place *place = place_at(places, i);

        keep_away(land, too_near, place->at, is_served_tile(place->tile) ? gap : NEARBY + 1);
        if (is_served_tile(place->tile))
            sow_fields(land, place->at, NEARBY, chance);
    }
    for (guint i = 0; i < order->len && count > 0; i++) {
        if (too_near[g_array_index(order, guint, i)])
            continue;

        MwPoint at = land_point(land, g_array_index(order, guint, i));

        keep_away(land, too_near, at, gap);
        places_add(land, places, at, choose_marker(country, at));
        sow_fields(land, at, NEARBY - country->has_parent, chance);
        count--;
    }
}

static void
place_keeps(Country *country, const guint8 *room)
{
    Land *land = country->land;
    GArray *places = country->places;
    int count = wilds_count(land, "keeps", land->side >= SMALLEST_WITH_KEEP);
    g_autoptr(GArray) order = count ? rank_room(land, room, TRUE) : NULL;

    for (guint i = country->inherited; count && i < places->len; i++)
        count -= g_str_equal(place_at(places, i)->tile, "castle");
    for (guint i = 0; count && i < order->len; i++) {
        if (land->cells[g_array_index(order, guint, i)].crowded)
            continue;
        places_add(land, places, land_point(land, g_array_index(order, guint, i)), "castle");
        count--;
    }
}

/* A spanning tree that grows from the roads that there are, or else from the first place, by the
 * nearest each time. It serves the places in one area. */
static void
join_places(Roads *roads, const GArray *places, const Areas *areas, guint area)
{
    const Land *land = roads->land;
    const Place *all = (const Place *)places->data;
    /* Below 0 for one that needs no road. */
    g_autofree int *distances = g_new(int, places->len);

    for (guint i = 0; i < places->len; i++) {
        distances[i] = -1;
        if (!is_served_tile(all[i].tile) || areas->labels[land_index(land, all[i].at)] != area)
            continue;
        if (roads->network->len == 0)
            roads_add_hub(roads, all[i].at);
        if (!land_at(land, all[i].at)->joined)
            distances[i] = (int)mw_steps_between(all[i].at, roads_nearest(roads, all[i].at));
    }
    for (;;) {
        guint next = 0;

        for (guint i = 1; i < places->len; i++)
            next = (guint)distances[i] < (guint)distances[next] ? i : next;
        if (distances[next] < 0)
            return;
        roads_join(roads, all[next].at, MW_NORTH);
        distances[next] = -1;
        for (guint i = 0; i < places->len; i++)
            distances[i] = MIN(distances[i], mw_steps_between(all[i].at, all[next].at));
    }
}

/* A village at the end of a road gets another to a neighbour that lies farther on. */
static void
close_loops(const Country *country, Roads *roads, const Areas *areas, guint area)
{
    const GArray *places = country->places;
    double spacing = country->side / sqrt(places->len);

    for (guint i = country->inherited; i < places->len; i++) {
        MwPoint from = place_at(places, i)->at;
        guint arms = land_at(country->land, from)->road;
        gint64 least = round_off(1.5 * spacing);
        const Place *best = NULL;

        if (!arms || arms & (arms - 1))
            continue;

        MwPoint back = mw_point_step((MwPoint){0}, g_bit_nth_lsf(arms, -1), 1);

        for (guint k = 0; k < places->len; k++) {
            const Place *other = place_at(places, k);
            gint64 steps = mw_steps_between(from, other->at);

            if (steps < least && is_town_tile(other->tile) &&
                (other->at.x - from.x) * back.x + (other->at.y - from.y) * back.y < 0 &&
                areas->labels[land_index(country->land, other->at)] == area) {
                least = steps;
                best = other;
            }
        }
        if (best)
            roads_link(roads, from, best->at);
    }
}

/* Runs a road off the map from the border cell nearest to a place, at least `apart` steps from
 * `*exit`, which becomes that cell. */
static gboolean
lead_out(Roads *roads, const Areas *areas, guint area, const GArray *places, int apart,
         MwPoint *exit)
{
    const Land *land = roads->land;
    MwPoint from = *exit;
    MwDirection way = MW_NORTH;
    int least = G_MAXINT;

    for (MwDirection side = MW_NORTH; side <= MW_WEST; side++) {
        for (int along = 0; along < land_side_length(land, side); along++) {
            MwPoint at = land_border_cell(land, side, along, 0);

            if (!can_exit(land, areas, at, area) || mw_steps_between(at, from) < apart)
                continue;
            for (guint i = 0; i < places->len; i++) {
                int steps = mw_steps_between(at, g_array_index(places, Place, i).at);

                if (steps < least) {
                    least = steps;
                    way = side;
                    *exit = at;
                }
            }
        }
    }
    return least < G_MAXINT && roads_enter(roads, *exit, way);
}

void
wilds_settle(Country *country)
{
    Land *land = country->land;
    GArray *places = country->places;
    g_auto(Roads) roads = roads_new(land);

    /* Roads would rather not hide the shore, nor leave a port on the side of its sea. */
    roads.shore_cost = roads.crossing_cost;
    roads.border_cost = roads.costs[GRASS];
    if (land->guide)
        wilds_follow_roads(country, &roads);

    g_auto(Areas) areas = roads_find_areas(&roads);
    guint area;
    g_autofree guint8 *room = find_room(land, &areas, &area);

    for (gsize i = 0; land->guide && i < land_area(land); i++)
        if (land->cells[i].road && areas.labels[i] == area)
            roads_add_hub(&roads, land_point(land, i));
    place_settlements(country, room);
    place_keeps(country, room);
    if (places->len == 0 || area == 0)
        return;
    join_places(&roads, places, &areas, area);
    if (country->has_parent)
        close_loops(country, &roads, &areas, area);
    /* Only the parent knows where a road goes on. */
    if (land->guide)
        return;
    country->has_exit = lead_out(&roads, &areas, area, places, 0, &land->map->start);
    if (country->has_exit && land->side >= SMALLEST_WITH_TWO_EXITS)
        lead_out(&roads, &areas, area, places, land->side,
                 &(MwPoint){land->map->start.x, land->map->start.y});
}
