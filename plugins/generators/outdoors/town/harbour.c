/* A port's waterfront, quays, piers and boats. */
#include "town.h"

#define WATERFRONT_INSET 1.9
#define PIER_SPACING 4
#define LONGEST_PIER 7
#define BUILDINGS_PER_PIER 55
#define MOST_USUAL_PIERS 12

/* The stretch of the sea's side that the town lies along. */
typedef struct {
    int first, middle, last;
} Reach;

static Reach
find_reach(const Town *town)
{
    MwDirection sea = town->programme->sea;
    int middle = (int)(sea % 2 ? town->middle.y : town->middle.x);
    Reach reach = {middle, middle, middle};
    int limit = town->programme->is_walled ? 92 : 100;

    while (reach.first > 0 && town_remoteness(town, town_shore_point(town, reach.first, 2)) < limit)
        reach.first--;
    while (reach.last + 1 < land_side_length(town->land, sea) &&
           town_remoteness(town, town_shore_point(town, reach.last, 2)) < limit)
        reach.last++;
    return reach;
}

static void
lay_waterfront(Town *town, Reach reach)
{
    g_autoptr(GArray) line = g_array_new(FALSE, FALSE, sizeof(Vec));

    for (int along = reach.first; along <= reach.last; along++)
        g_array_append_vals(line, (Vec[]){town_shore_point(town, along + 0.5, WATERFRONT_INSET)},
                            1);
    line_smooth(line, 2);
    town_lay_pieces(town, WATERFRONT, line, 1, town->programme->size >= TOWN);
}

/* Returns the first dry cell inward of the sea, which may be off the map. */
static MwPoint
find_shore(const Town *town, int along)
{
    MwDirection sea = town->programme->sea;
    MwPoint at = land_border_cell(town->land, sea, along, MAX(0, (int)town->sea_depths[along] - 1));

    while (town_is(town, at, IS_WATER))
        at = mw_point_step(at, sea, -1);
    return at;
}

/* Returns how many cells of pier fit beyond a quay, with water on both sides and at the end. */
static int
measure_pier(const Town *town, MwPoint quay, int wanted)
{
    MwDirection sea = town->programme->sea;
    int length = 0;

    for (; length < wanted; length++) {
        MwPoint at = mw_point_step(quay, sea, length + 1);
        guint needed =
            ARM(CLOCKWISE(sea)) | ARM(OPPOSITE(CLOCKWISE(sea))) | (length ? ARM(sea) : 0);

        if (!town_is(town, at, IS_SEA) || (town_sides(town, at, IS_SEA) & needed) != needed)
            break;
    }
    return length;
}

static void
moor(Town *town, MwPoint at, gboolean is_turned)
{
    if (town_is(town, at, IS_WATER) && !town_is(town, at, IS_DOCK | IS_STREET | IS_WALL)) {
        town_at(town, at)->ornament = BOAT;
        town_at(town, at)->is |= is_turned ? IS_TURNED : 0;
    }
}

static gboolean
build_pier(Town *town, int along, int spacing)
{
    MwDirection sea = town->programme->sea;
    int longest = CLAMP(2 + town->land->side / 22, 2, LONGEST_PIER);
    Pier pier = {find_shore(town, along)};
    MwPoint inland = mw_point_step(pier.quay, sea, -1);

    for (guint i = 0; i < town->piers->len; i++) {
        MwPoint other = g_array_index(town->piers, Pier, i).quay;

        if (abs((sea % 2 ? other.y : other.x) - along) < spacing)
            return FALSE;
    }
    if (!town_holds(town, inland) || town_is(town, pier.quay, IS_STREET | IS_RESERVED) ||
        town_is(town, inland, IS_WATER | IS_WALL | IS_DOCK) ||
        town_sides(town, pier.quay, IS_WATER) != ARM(sea))
        return FALSE;
    pier.length = measure_pier(town, pier.quay, longest - mw_rng_range(town->rng, 0, longest / 3));
    if (!pier.length)
        return FALSE;
    town_at(town, pier.quay)->is |= IS_DOCK;
    if (!town_lay_track(town, inland, OPPOSITE(sea))) {
        town_at(town, pier.quay)->is &= ~IS_DOCK;
        return FALSE;
    }
    town_at(town, inland)->street |= ARM(sea);
    town_at(town, inland)->is |= IS_DESTINATION;
    town_at(town, pier.quay)->disc_radius = 50;
    for (int i = 1; i <= pier.length; i++) {
        MwPoint at = mw_point_step(pier.quay, sea, i);
        int hand = i % 4 < 2 ? 1 : -1;

        town_at(town, at)->is |= IS_DOCK;
        town_at(town, at)->ornament = NO_ORNAMENT;
        if (i % 2 == 0 && mw_rng_chance(town->rng, 3, 4))
            moor(town, mw_point_step(at, CLOCKWISE(sea), hand), sea % 2);
    }
    g_array_append_val(town->piers, pier);
    return TRUE;
}

/* Outward from the middle of the waterfront; closer together if they do not all fit. */
static void
build_piers(Town *town, Reach reach)
{
    int size = town->programme->size;
    int length = land_side_length(town->land, town->programme->sea);
    guint count = mw_json_peek_int(
        mw_job_options(town->land->job), "piers",
        MIN(MOST_USUAL_PIERS, 1 + (size >= MARKET_TOWN) + size / BUILDINGS_PER_PIER));

    gboolean is_counted = mw_json_member(mw_job_options(town->land->job), "piers") != NULL;

    for (int pass = 0; pass < (is_counted || !town->piers->len ? 2 : 1); pass++) {
        for (int i = 0; i < 2 * length && town->piers->len < count; i++) {
            int along = reach.middle + (i % 2 ? -(i + 1) / 2 : i / 2);

            if (pass ? along >= 0 && along < length : along >= reach.first && along <= reach.last)
                build_pier(town, along, pass ? 2 : PIER_SPACING);
        }
    }
}

/* Paves the strip between the waterfront and the water, and anchors boats off it. */
static void
lay_quays(Town *town, Reach reach)
{
    MwDirection sea = town->programme->sea;

    for (int along = reach.first; along <= reach.last; along++) {
        MwPoint shore = find_shore(town, along);
        MwPoint roads = mw_point_step(shore, sea, mw_rng_range(town->rng, 3, 11));
        int width = 0;

        if (mw_rng_chance(town->rng, 1, 7) && town_sides(town, roads, IS_SEA) == 15 &&
            !town_sides(town, roads, IS_DOCK))
            moor(town, roads, mw_rng_chance(town->rng, 1, 2));
        while (width < 4 && !town_is(town, mw_point_step(shore, sea, -width), IS_STREET))
            width++;
        if (width == 4 || !town_is(town, mw_point_step(shore, sea, -width), IS_PAVED))
            continue;
        for (; width >= 0; width--) {
            Plot *plot = town_at(town, mw_point_step(shore, sea, -width));

            plot->use = plot->is & IS_WATER ? USE_WILD : USE_PAVING;
        }
    }
}

void
town_build_harbour(Town *town)
{
    if (town->programme->sea >= 0) {
        Reach reach = find_reach(town);

        lay_waterfront(town, reach);
        build_piers(town, reach);
        lay_quays(town, reach);
    }
    for (guint i = 0; town->river && town->programme->size >= TOWN && i < town->river->len; i++) {
        MwPoint at = vec_cell(VEC_AT(town->river, i));

        if (mw_rng_chance(town->rng, 1, 14) && town_sides(town, at, IS_RIVER) == 15 &&
            town_at(town, at)->remoteness < 120 && !town_sides(town, at, IS_STREET | IS_WALL))
            moor(town, at, town->programme->river % 2 == 0);
    }
}
