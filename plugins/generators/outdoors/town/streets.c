/* A town's plaza, its ways out and its lanes. */
#include "town.h"

#define CELLS_OF_SIDE_PER_LANE 5
#define LANE_GUESSES 4
/* Dearer than any way round. */
#define LAST_RESORT 400

static void
pave_plaza(Town *town)
{
    MwRect plaza = land_window(town->land, town->crossroads, town->plaza_radius);

    MW_FOR_CELLS (at, plaza) {
        land_at(town->land, at)->biome = PLAZA;
        roads_add_hub(town->roads, at);
    }
}

static guint
choose_ways(Town *town)
{
    int count = town->shorter_side >= LARGE_TOWN ? 4 : town->shorter_side >= MEDIUM_TOWN ? 3 : 2;
    guint ways = town->sea == MW_SOUTH ? 0 : ARM(MW_SOUTH);
    int first = mw_rng_range(&town->land->rng, MW_NORTH, MW_WEST);

    for (int i = 0; i < 4 && __builtin_popcount(ways) < count; i++)
        if ((first + i) % 4 != town->sea)
            ways |= ARM((first + i) % 4);
    return ways;
}

/* From near the middle of the side, or else from the next cell along that will do. */
static gboolean
lead_in(Town *town, MwDirection side, MwPoint *from)
{
    Land *land = town->land;
    int length = land_side_length(land, side);
    int along = length / 2 + mw_rng_range(&land->rng, -length / 8, length / 8);

    for (int i = 0; i < length; i++) {
        *from = land_border_cell(land, side, (along + i) % length, 0);
        if (is_open(land_at(land, *from)) && !land_at(land, *from)->shore &&
            roads_enter(town->roads, *from, side))
            return TRUE;
    }
    return FALSE;
}

/* From the farthest of a few cells of the core, so that lanes open up new ground. */
static void
lay_lane(Town *town)
{
    Land *land = town->land;
    MwRect core = mw_rect_intersect(mw_rect_grow(town->core, -1), mw_rect_grow(land->bounds, -1));
    MwPoint best = {0};
    int most = 1;

    for (int i = 0; i < LANE_GUESSES && core.width; i++) {
        MwPoint at;

        at.x = core.x + mw_rng_range(&land->rng, 0, core.width - 1);
        at.y = core.y + mw_rng_range(&land->rng, 0, core.height - 1);

        int steps = mw_steps_between(at, roads_nearest(town->roads, at));

        if (steps > most && is_open(land_at(land, at)) && !land_at(land, at)->shore) {
            most = steps;
            best = at;
        }
    }
    if (most > 1)
        roads_join(town->roads, best, mw_rng_range(&land->rng, MW_NORTH, MW_WEST));
}

void
town_lay_streets(Town *town)
{
    Land *land = town->land;
    guint ways = town->ways ? town->ways : choose_ways(town);
    /* In a small town a lane could take the ground that its three buildings need. */
    gint64 lanes = mw_json_peek_int(
        mw_job_options(land->job), "lanes",
        town->shorter_side >= MEDIUM_TOWN ? land->side / CELLS_OF_SIDE_PER_LANE : 0);
    gboolean entered = FALSE;

    town->roads->shore_cost = town->roads->border_cost = LAST_RESORT;
    pave_plaza(town);
    land->map->start = town->crossroads;
    for (int i = 0; i < 4; i++) {
        MwDirection side = (MW_SOUTH + i) % 4;
        MwPoint from;

        if (ways & ARM(side) && lead_in(town, side, &from) && !entered) {
            land->map->start = from;
            entered = TRUE;
        }
    }
    while (lanes-- > 0)
        lay_lane(town);
}
