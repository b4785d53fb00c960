/* Settlements and keeps, and the roads between them. */
#include "wilds.h"

#include <math.h>

#define SMALLEST_WITH_KEEP 22
#define SMALLEST_WITH_CITY 32
#define SMALLEST_WITH_TWO_EXITS 32
/* In king's moves. */
#define NEARBY 2
#define LEAST_SEA 4

/* In hundredths. */
enum {
    ON_GRASS = 300,
    BY_RIVER = 200,
    BY_WATER = 150,
    BY_HEIGHTS = 200,
    LUCK = 50,
    BEST = 1000
};

int
wilds_count(const Land *land, const char *option, int usual)
{
    return (int)mw_json_peek_int(mw_job_options(land->job), option, usual);
}

int
wilds_sea_side(const Land *land, MwPoint at, guint barred)
{
    MwRect window = land_window(land, at, NEARBY);
    int pull[4] = {0};
    int count = 0;
    int best = -1;

    MW_FOR_CELLS (near, window) {
        if (!is_water(land_at(land, near)) || land_at(land, near)->blank)
            continue;
        count++;
        pull[near.x > at.x ? MW_EAST : MW_WEST] += abs(near.x - at.x);
        pull[near.y > at.y ? MW_SOUTH : MW_NORTH] += abs(near.y - at.y);
    }
    for (int side = 0; side < 4 && count >= LEAST_SEA; side++)
        if (!(barred & ARM(side)) && pull[side] > (best < 0 ? 0 : pull[best]))
            best = side;
    return best;
}

/* How well a cell keeps the rules for a site; 0 if nothing can stand there. */
static int
fitness(const Land *land, MwPoint at)
{
    const Cell *cell = land_at(land, at);
    int margin = land_margin(land, at);

    if (!is_open(cell))
        return 0;
    return margin == 0 ? 1 : cell->shore ? 2 : margin == 1 ? 3 : 4;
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
        ranks[i] = BEST - score - (int)((mw_rng_next(&land->rng) >> 32) * LUCK >> 32);
    }
    return land_rank(land, ranks);
}

static const char *
choose_marker(Land *land, MwPoint at, gboolean first)
{
    if (first && land->side >= SMALLEST_WITH_CITY)
        return "city";
    if (wilds_sea_side(land, at, 0) >= 0)
        return "port";
    return !first && land_chance(land, "villageChance") ? "village" : "settlement";
}

static void
sow_fields(Land *land, MwPoint around)
{
    MwRect window = land_window(land, around, NEARBY);

    MW_FOR_CELLS (at, window) {
        Cell *cell = land_at(land, at);

        if (class_of(cell) == GRASS && is_open(cell) && !cell->shore &&
            land_chance(land, "fieldChance"))
            cell->biome = FARMLAND;
    }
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
    return !g_str_equal(kind, "port") || wilds_sea_side(land, at, 0) >= 0;
}

static void
keep_away(const Land *land, guint8 *too_near, MwPoint at, int gap)
{
    MwRect window = land_window(land, at, gap - 1);

    MW_FOR_CELLS (near, window)
        too_near[land_index(land, near)] = TRUE;
}

static void
place_settlements(Land *land, const guint8 *room, GArray *places)
{
    int count = wilds_count(land, "settlements", MAX(1, round_off(land->side / 10.0)));
    /* A fifth of the side, unless that many would not fit. */
    int usual_gap = round_off(land->side * MIN(0.2, 0.6 / sqrt(MAX(count, 1))));
    int gap = wilds_count(land, "gap", MAX(4, usual_gap));
    g_autoptr(GArray) order = rank_room(land, room, FALSE);
    g_autofree guint8 *too_near = g_malloc0(land_area(land));

    wilds_add_asked(land, places, TRUE, order, suits_settlement, places);
    for (guint i = 0; i < places->len; i++) {
        keep_away(land, too_near, g_array_index(places, Place, i).at, gap);
        count += g_str_equal(g_array_index(places, Place, i).tile, "castle");
    }
    for (guint i = 0; i < places->len; i++)
        sow_fields(land, g_array_index(places, Place, i).at);
    for (guint i = 0; i < order->len && places->len < (guint)count; i++) {
        if (too_near[g_array_index(order, guint, i)])
            continue;

        MwPoint at = land_point(land, g_array_index(order, guint, i));

        keep_away(land, too_near, at, gap);
        wilds_add_place(land, places, at, choose_marker(land, at, places->len == 0));
        sow_fields(land, at);
    }
}

static void
place_keeps(Land *land, const guint8 *room, GArray *places)
{
    int count = wilds_count(land, "keeps", land->side >= SMALLEST_WITH_KEEP);
    g_autoptr(GArray) order = count ? rank_room(land, room, TRUE) : NULL;

    for (guint i = 0; count && i < places->len; i++)
        count -= g_str_equal(g_array_index(places, Place, i).tile, "castle");
    for (guint i = 0; count && i < order->len; i++) {
        if (land->cells[g_array_index(order, guint, i)].crowded)
            continue;
        wilds_add_place(land, places, land_point(land, g_array_index(order, guint, i)), "castle");
        count--;
    }
}

/* A spanning tree that grows from the first place, by the nearest each time. */
static void
join_places(Roads *roads, const GArray *places)
{
    const Place *all = (const Place *)places->data;
    g_autofree int *distances = g_new(int, places->len);

    for (guint i = 0; i < places->len; i++)
        distances[i] = G_MAXINT;
    roads_add_hub(roads, all[0].at);
    for (guint last = 0, joined = 1; joined < places->len; joined++) {
        guint next = last;

        distances[last] = -1;
        for (guint i = 0; i < places->len; i++) {
            distances[i] = MIN(distances[i], mw_steps_between(all[i].at, all[last].at));
            if (distances[i] >= 0 && (next == last || distances[i] < distances[next]))
                next = i;
        }
        roads_join(roads, all[next].at, MW_NORTH);
        last = next;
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

GArray *
wilds_settle(Land *land, gboolean *has_exit)
{
    GArray *places = g_array_new(FALSE, FALSE, sizeof(Place));
    g_auto(Roads) roads = roads_new(land);
    g_auto(Areas) areas = roads_find_areas(&roads);
    guint area;
    g_autofree guint8 *room = find_room(land, &areas, &area);

    place_settlements(land, room, places);
    place_keeps(land, room, places);
    if (places->len == 0)
        return places;
    /* Roads would rather not hide the shore, nor leave a port on the side of its sea. */
    roads.shore_cost = roads.crossing_cost;
    roads.border_cost = roads.costs[GRASS];
    join_places(&roads, places);
    *has_exit = lead_out(&roads, &areas, area, places, 0, &land->map->start);
    if (*has_exit && land->side >= SMALLEST_WITH_TWO_EXITS)
        lead_out(&roads, &areas, area, places, land->side,
                 &(MwPoint){land->map->start.x, land->map->start.y});
    return places;
}
