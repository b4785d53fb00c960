/* Rivers, from the hills down to water, another river or the edge of the map. */
#include "land.h"

#define CELLS_OF_SIDE_PER_RIVER 12.0
/* Lets a river cross ripples in the noise. */
#define CLIMB 0.02F
#define SHORTEST 3
/* At first only a course of this share of the side will do, and none that ends in a pond. */
#define LONG_COURSE 0.17
#define TRIES_PER_RIVER 16
/* Chance outweighs this much of a difference in height, in thousandths, so that rivers wind. */
#define MEANDER 60

void
river_extend(Land *land, MwPoint at, MwDirection side)
{
    Cell *beyond = land_find(land, mw_point_step(at, side, 1));

    if (!is_water(land_at(land, at)))
        land_at(land, at)->river |= ARM(side);
    if (beyond && !is_water(beyond))
        beyond->river |= ARM(OPPOSITE(side));
}

/* Returns the sides through which a river that has come this far would end. */
static guint
find_outlets(const Land *land, MwPoint at)
{
    guint rivers = 0;
    guint water = 0;
    guint edge = 0;

    for (MwDirection side = MW_NORTH; side <= MW_WEST; side++) {
        const Cell *cell = land_find(land, mw_point_step(at, side, 1));

        if (!cell || cell->blank)
            edge = ARM(side);
        else if (is_water(cell))
            water = ARM(side);
        else if (cell->river)
            rivers |= ARM(side);
    }
    return rivers | water ? rivers | water : edge;
}

/* The course in hand is marked as taken. */
static gboolean
touches_course(const Land *land, MwPoint at, MwDirection behind)
{
    for (MwDirection side = MW_NORTH; side <= MW_WEST; side++) {
        const Cell *cell = land_find(land, mw_point_step(at, side, 1));

        if (side != behind && cell && cell->taken)
            return TRUE;
    }
    return FALSE;
}

/* Returns the side with the lowest ground that the river may take, or -1. */
static int
find_way_down(Land *land, MwPoint at)
{
    float highest = land->elevation[land_index(land, at)] + CLIMB;
    float lowest = G_MAXFLOAT;
    int way = -1;

    for (MwDirection side = MW_NORTH; side <= MW_WEST; side++) {
        MwPoint next = mw_point_step(at, side, 1);
        float height = land->elevation[land_index(land, next)];

        if (height > highest || !is_open(land_at(land, next)) ||
            touches_course(land, next, OPPOSITE(side)))
            continue;
        height += (float)mw_rng_range(&land->rng, 0, MEANDER) / 1000;
        if (height < lowest) {
            lowest = height;
            way = (int)side;
        }
    }
    return way;
}

typedef struct {
    MwPoint at;
    guint sides;
} RiverStep;

/* Returns whether the river was good enough to keep. */
static gboolean
trace(Land *land, MwPoint at, gboolean choosy, gboolean *made_pond)
{
    g_autoptr(GArray) course = g_array_new(FALSE, FALSE, sizeof(RiverStep));
    int way;

    do {
        RiverStep step = {at, find_outlets(land, at)};

        way = step.sides ? -1 : find_way_down(land, at);
        land_at(land, at)->taken = TRUE;
        if (way >= 0) {
            step.sides = ARM(way);
            at = mw_point_step(at, way, 1);
        }
        g_array_append_val(course, step);
    } while (way >= 0);

    gboolean pond = !g_array_index(course, RiverStep, course->len - 1).sides;
    gboolean kept =
        course->len - pond >= SHORTEST &&
        !(choosy && (pond || course->len < LONG_COURSE * MIN(land->side, mw_preset_side("vast"))));

    if (kept && pond) {
        land_at(land, at)->biome = WATER;
        *made_pond = TRUE;
    }
    for (guint i = 0; i < course->len; i++) {
        RiverStep step = g_array_index(course, RiverStep, i);

        land_at(land, step.at)->taken = FALSE;
        for (MwDirection side = MW_NORTH; kept && side <= MW_WEST; side++)
            if (step.sides & ARM(side))
                river_extend(land, step.at, side);
    }
    return kept;
}

void
rivers_trace(Land *land, double share)
{
    int wanted = round_off(share * mw_job_number(land->job, "rivers") *
                           MAX(1, land->side / CELLS_OF_SIDE_PER_RIVER));
    g_autoptr(GArray) springs = g_array_new(FALSE, FALSE, sizeof(MwPoint));
    gboolean made_pond = FALSE;

    MW_FOR_CELLS (at, land->bounds)
        if (land->elevation[land_index(land, at)] >= land->hill_line && is_open(land_at(land, at)))
            g_array_append_val(springs, at);
    for (int tries = wanted * TRIES_PER_RIVER; tries && wanted && springs->len; tries--) {
        gboolean choosy = MIN((guint)tries, springs->len) > (guint)wanted * TRIES_PER_RIVER / 3;
        guint pick = mw_rng_range(&land->rng, 1, (int)springs->len) - 1;
        MwPoint spring = g_array_index(springs, MwPoint, pick);

        g_array_remove_index_fast(springs, pick);
        wanted -= is_open(land_at(land, spring)) && trace(land, spring, choosy, &made_pond);
    }
    if (made_pond)
        coast_smooth(land);
}
