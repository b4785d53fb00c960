/* A town's sea, river and docks. */
#include "town.h"

/* Across fewer cells, the sea or a river would lie on the plaza. */
#define LEAST_ACROSS 7
#define SHORTEST_SHORE_RUN 3
#define LONGEST_PIER 4
#define BEND_ODDS 3

static int
usual_depth(const Town *town)
{
    return MAX(1, round_off(land_side_length(town->land, CLOCKWISE(town->sea)) / 10.0));
}

void
town_lay_sea(Town *town)
{
    Land *land = town->land;

    if (town->sea >= 0 && land_side_length(land, CLOCKWISE(town->sea)) < LEAST_ACROSS)
        town->sea = -1;
    if (town->sea < 0)
        return;

    int usual = usual_depth(town);
    int swing = town->shorter_side >= MEDIUM_TOWN;
    int depth = usual;

    for (int along = 0, run = 0; along < land_side_length(land, town->sea); along++, run++) {
        int next = depth + mw_rng_range(&land->rng, -1, 1);

        if (run >= SHORTEST_SHORE_RUN && next != depth && next > 0 && abs(next - usual) <= swing) {
            depth = next;
            run = 0;
        }
        for (int inward = 0; inward < depth; inward++)
            land_at(land, land_border_cell(land, town->sea, along, inward))->biome =
                inward < depth - 2 ? DEEP_WATER : WATER;
    }
    coast_smooth(land);
    coast_lay_shoals(land);
}

/* Returns the side of the crossroads that the river passes on, or -1. */
static int
choose_river_side(Town *town)
{
    const char *asked = mw_job_string(town->land->job, "river");

    /* The sea and a river together would leave a small port no room for its buildings. */
    if (town->sea >= 0 && town->shorter_side < MEDIUM_TOWN)
        return -1;
    if (asked || !land_chance(town->land, "riverChance"))
        return side_named(asked);

    int side = mw_rng_range(&town->land->rng, MW_NORTH, MW_WEST);

    /* A port's flows into its sea. */
    return town->sea >= 0 && side % 2 == town->sea % 2 ? CLOCKWISE(side) : side;
}

/* Whether `at` is in line with one of the two sides of the wall's ring that face `side`. */
static gboolean
lines_up_with_ring(const Town *town, MwPoint at, MwDirection side)
{
    MwRect ring = town_ring(town);

    if (town->shorter_side < LARGE_TOWN)
        return FALSE;
    return side % 2 ? at.x == ring.x || at.x == ring.x + ring.width - 1
                    : at.y == ring.y || at.y == ring.y + ring.height - 1;
}

/* It keeps off the border and the plaza, and never runs along the wall. */
static gboolean
may_flow(const Town *town, MwPoint at, MwDirection side)
{
    MwPoint off = {at.x - town->crossroads.x, at.y - town->crossroads.y};
    int out[4] = {-off.y, off.x, off.y, -off.x};

    return out[side] > town->plaza_radius && land_holds(town->land, mw_point_step(at, side, 1)) &&
           !lines_up_with_ring(town, at, side);
}

void
town_lay_river(Town *town)
{
    Land *land = town->land;
    int side = choose_river_side(town);

    if (side < 0 || land_side_length(land, CLOCKWISE(side)) < LEAST_ACROSS)
        return;

    MwDirection flow = side % 2 ? MW_SOUTH : MW_EAST;
    int length = land_side_length(land, side);
    int clearance = town->sea < 0 ? 1 : usual_depth(town) + 3;
    MwPoint at;

    do {
        int inward = mw_rng_range(&land->rng, 1, land_side_length(land, CLOCKWISE(side)) / 2);

        at = land_border_cell(land, side, 0, inward);
    } while (!may_flow(town, at, side));
    river_extend(land, at, OPPOSITE(flow));
    /* Each bend has a straight channel beside it, where a bridge fits. */
    for (int along = 0, last_bend = 0; along < length; along++, at = mw_point_step(at, flow, 1)) {
        MwDirection aside = mw_rng_chance(&land->rng, 1, 2) ? side : OPPOSITE(side);

        if (mw_rng_chance(&land->rng, 1, BEND_ODDS) && along > last_bend + 1 &&
            MIN(along, length - 1 - along) >= clearance && !lines_up_with_ring(town, at, flow) &&
            may_flow(town, mw_point_step(at, aside, 1), side)) {
            river_extend(land, at, aside);
            at = mw_point_step(at, aside, 1);
            last_bend = along;
        }
        river_extend(land, at, flow);
    }
}

/* Returns how many cells of pier fit beyond a quay, with water on both sides. */
static int
measure_pier(const Town *town, MwPoint quay)
{
    const Land *land = town->land;
    int wanted = CLAMP(round_off(town->shorter_side / 10.0), 1, LONGEST_PIER);
    int length = 0;

    for (; length < wanted; length++) {
        MwPoint at = mw_point_step(quay, town->sea, length + 1);

        /* Where the sea is deep enough, it stops short of the border. */
        if (!is_water(land_find(land, mw_point_step(at, CLOCKWISE(town->sea), 1))) ||
            !is_water(land_find(land, mw_point_step(at, CLOCKWISE(town->sea), -1))) ||
            (length && !land_holds(land, mw_point_step(at, town->sea, 1))))
            break;
    }
    return length;
}

static gboolean
suits_a_quay(const Town *town, MwPoint at)
{
    const Cell *inland = land_at(town->land, mw_point_step(at, town->sea, -1));

    for (int along = -1; along <= 1; along++) {
        const Cell *cell = land_find(town->land, mw_point_step(at, CLOCKWISE(town->sea), along));

        if (!cell || cell->road || cell->river || cell->wall || cell->taken)
            return FALSE;
    }
    return land_at(town->land, at)->shore == (ARM(town->sea) | ARM((town->sea + 3) % 4)) &&
           is_open(inland) && measure_pier(town, at) > 0;
}

static void
put_dock(Town *town, MwPoint at, const char *piece, char ending)
{
    g_autofree char *name = g_strdup_printf("dock-%s-%c", piece, ending);

    mw_grid_set(town->land->ways, at.x, at.y, mw_map_named_cell(town->land->map, name));
    land_at(town->land, at)->taken = TRUE;
}

/* The quay draws its own street. */
static void
build_dock(Town *town, MwPoint quay)
{
    MwPoint inland = mw_point_step(quay, town->sea, -1);
    int length = measure_pier(town, quay);

    if (!roads_join(town->roads, inland, OPPOSITE(town->sea)))
        return;
    land_at(town->land, inland)->road |= ARM(town->sea);
    put_dock(town, quay, "quay", SIDE_LETTERS[town->sea]);
    for (int i = 1; i < length; i++)
        put_dock(town, mw_point_step(quay, town->sea, i), "pier", town->sea % 2 ? 'h' : 'v');
    put_dock(town, mw_point_step(quay, town->sea, length), "pier-head", SIDE_LETTERS[town->sea]);
}

/* Each goes where its street is shortest. */
void
town_build_docks(Town *town)
{
    const Land *land = town->land;
    gint64 count = mw_json_peek_int(mw_job_options(land->job), "piers",
                                    town->shorter_side >= LARGE_TOWN ? 2 : 1);

    for (; town->sea >= 0 && count > 0; count--) {
        MwPoint best = {0};
        int least = G_MAXINT;

        for (int along = 0; along < land_side_length(land, town->sea); along++) {
            MwPoint at = land_border_cell(land, town->sea, along, 0);

            while (is_water(land_at(land, at)))
                at = mw_point_step(at, town->sea, -1);

            int steps = suits_a_quay(town, at)
                            ? mw_steps_between(at, roads_nearest(town->roads, at))
                            : G_MAXINT;

            if (steps < least) {
                least = steps;
                best = at;
            }
        }
        if (least < G_MAXINT)
            build_dock(town, best);
    }
}
