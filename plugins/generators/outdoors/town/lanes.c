/* Lanes divide the blocks between streets until none is too deep for two rows of houses. Each is
 * the cheapest chord through a cell that is far from any street. */
#include "town.h"

#include <string.h>

/* Distances are in tenths of a cell, and are known out to REACH cells. */
#define REACH 7
#define KERNEL_WIDTH 16
#define FAR 70
#define NEAR 33
#define DIRECTIONS 8
#define LONGEST_ARM 160
/* A lane that meets a street squarely is near it for three steps. */
#define MOST_NEAR_STEPS 6
#define NEAR_STEP_COST 3
#define DEAD_END_COST 13
#define DIAGONAL_COST 7
#define IMPOSSIBLE 1e9

typedef guint8 Row __attribute__((vector_size(KERNEL_WIDTH)));

typedef struct {
    Town *town;
    /* To the nearest street, for each cell and a margin of REACH. */
    guint8 *distances;
    gsize stride;
    Row kernel[2 * REACH + 1];
    /* How many streets are in the distances. */
    guint known;
} Survey;

typedef struct {
    Vec seed, way;
    Ripple ripple;
    /* How far it runs backward and forward. */
    int arms[2];
    int dead_ends;
    gboolean has_bridge;
    double cost;
} Chord;

static guint8 *
distance_at(const Survey *survey, MwPoint at)
{
    return &survey->distances[(gsize)(at.y + REACH) * survey->stride + at.x + REACH];
}

static void
stamp(Survey *survey, MwPoint at)
{
    for (int y = 0; y <= 2 * REACH; y++) {
        guint8 *row = distance_at(survey, (MwPoint){at.x - REACH, at.y + y - REACH});
        Row own;

        memcpy(&own, row, sizeof own);

        Row is_nearer = (Row)(survey->kernel[y] < own);

        own = (survey->kernel[y] & is_nearer) | (own & ~is_nearer);
        memcpy(row, &own, sizeof own);
    }
}

static void
note_new_streets(Survey *survey)
{
    const Town *town = survey->town;

    for (; survey->known < town->streets->len; survey->known++) {
        const GArray *line = town_street(town, (int)survey->known)->line;

        for (guint i = 0; i < line->len; i += 2)
            stamp(survey, mw_rect_clamp(town->bounds, vec_cell(VEC_AT(line, i))));
    }
}

static Vec
chord_point(const Chord *chord, double along)
{
    return vec_add(vec_add(chord->seed, chord->way, along), vec_right(chord->way),
                   ripple_at(&chord->ripple, along));
}

static gboolean
may_bridge(const Town *town, const Chord *chord, MwPoint at)
{
    return town_crosses_river(town, vec_side(chord->way)) &&
           MIN(fabs(chord->way.x), fabs(chord->way.y)) < 0.5 &&
           town->programme->size > 20 * town->programme->bridge_cost &&
           !town_is(town, at, IS_NEAR_BRIDGE);
}

/* Follows one arm to a street or an obstacle, and adds what it costs. */
static void
follow_arm(const Survey *survey, Chord *chord, int arm, int limit, double to_beat)
{
    const Town *town = survey->town;
    int near_steps = 0;
    int length = 1;

    for (; length < LONGEST_ARM && chord->cost + length < to_beat; length++) {
        MwPoint at = vec_cell(chord_point(chord, arm ? length : -length));

        if (!town_holds(town, at) || town_at(town, at)->remoteness > limit ||
            town_is(town, at, IS_SEA | IS_WALL | IS_RESERVED | IS_GREEN | IS_DOCK))
            break;
        if (town_is(town, at, IS_RIVER) && !chord->has_bridge) {
            if (!may_bridge(town, chord, at))
                break;
            chord->has_bridge = TRUE;
            chord->cost += town->programme->bridge_cost;
        }
        if (*distance_at(survey, at) <= 10) {
            chord->arms[arm] = length + 3;
            chord->cost += length + NEAR_STEP_COST * near_steps;
            return;
        }
        near_steps += *distance_at(survey, at) < NEAR || town_is(town, at, IS_SHORE);
        if (near_steps > MOST_NEAR_STEPS) {
            chord->cost = IMPOSSIBLE;
            return;
        }
    }
    chord->arms[arm] = length - 1;
    chord->dead_ends++;
    chord->cost += length + NEAR_STEP_COST * (near_steps + 2) + DEAD_END_COST;
}

static Chord
find_chord(const Survey *survey, MwPoint seed, int limit)
{
    Town *town = survey->town;
    double first = random_between(town->rng, 0, 0.5 / DIRECTIONS);
    Ripple ripple = ripple_new(town->rng, 0.9 * town->programme->winding, 30);
    Chord best = {.cost = IMPOSSIBLE};

    for (int i = 0; i < DIRECTIONS; i++) {
        Chord chord = {vec_of_cell(seed), vec_of_angle(first + 0.5 * i / DIRECTIONS), ripple};
        double slant = 2 * chord.way.x * chord.way.y;

        chord.seed = vec_add(chord.seed, vec_right(chord.way), -ripple_at(&ripple, 0));
        chord.cost = DIAGONAL_COST * slant * slant;
        follow_arm(survey, &chord, 0, limit, best.cost);
        follow_arm(survey, &chord, 1, limit, best.cost);
        if (chord.dead_ends < 2 && chord.cost < best.cost)
            best = chord;
    }
    return best;
}

static gboolean
lay_lane(Survey *survey, MwPoint seed, int limit)
{
    Chord chord = find_chord(survey, seed, limit);
    g_autoptr(GArray) line = g_array_new(FALSE, FALSE, sizeof(Vec));

    if (chord.cost >= IMPOSSIBLE)
        return FALSE;
    for (int along = -chord.arms[0]; along <= chord.arms[1]; along++)
        g_array_append_vals(line, (Vec[]){chord_point(&chord, along)}, 1);

    int laid = town_lay_pieces(survey->town, LANE, line, 2 - chord.dead_ends, chord.has_bridge);

    note_new_streets(survey);
    return laid > 0;
}

/* Whether houses would fit beside a lane there. */
static gboolean
has_elbow_room(const Town *town, MwPoint at)
{
    for (int i = 0; i < 9; i++)
        if (town_is(town, (MwPoint){at.x + 2 * (i % 3 - 1), at.y + 2 * (i / 3 - 1)},
                    IS_WATER | IS_WALL | IS_GREEN | IS_RESERVED))
            return FALSE;
    return TRUE;
}

/* Tries the cells that are at least `depth` from a street, in a random order. */
static void
divide_blocks(Survey *survey, int depth, int limit)
{
    Town *town = survey->town;
    g_autoptr(GArray) seeds = g_array_new(FALSE, FALSE, sizeof(MwPoint));

    for (MwPoint at = {0, 0}; at.y < town->bounds.height; at.y++)
        for (at.x = at.y % 2; at.x < town->bounds.width; at.x += 2)
            if (town_at(town, at)->remoteness < limit - 10 && *distance_at(survey, at) >= depth)
                g_array_append_val(seeds, at);
    mw_rng_shuffle(town->rng, seeds);
    for (guint i = 0; i < seeds->len && town->lanes_left; i++) {
        MwPoint seed = CELL_AT(seeds, i);

        if (*distance_at(survey, seed) >= depth && has_elbow_room(town, seed))
            lay_lane(survey, seed, limit);
    }
}

void
town_lay_lanes(Town *town)
{
    static const int depths[] = {FAR, 60, 50, 44};
    gboolean is_counted = mw_json_member(mw_job_options(town->land->job), "lanes") != NULL;
    Survey survey = {town, .stride = town->bounds.width + 2 * REACH + 1};
    gsize size = survey.stride * (town->bounds.height + 2 * REACH);

    if (town->programme->size < MARKET_TOWN && !is_counted && !town->crowding)
        return;
    survey.distances = memset(g_malloc(size), FAR, size);
    MW_FOR_CELLS (at, ((MwRect){0, 0, KERNEL_WIDTH, 2 * REACH + 1}))
        survey.kernel[at.y][at.x] = (guint8)(10 * vec_length((Vec){at.x - REACH, at.y - REACH}));
    note_new_streets(&survey);
    for (guint i = 0; i < G_N_ELEMENTS(depths); i++)
        divide_blocks(&survey, depths[i], i + 1 < G_N_ELEMENTS(depths) ? 104 : 80);
    /* A town that is short of room, or that counts its lanes, goes on outside the outline. */
    if (is_counted || town->crowding)
        divide_blocks(&survey, 50, town->crowding > 1 ? 265 : 160);
    g_free(survey.distances);
}
