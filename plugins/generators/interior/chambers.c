/* Divides a cavern into chambers by a watershed on the distance from the rock. Chambers start where
 * it is most open and spread to ever narrower floor, so they meet at the necks. */
#include "level.h"

/* A cell's clearance is its distance from the rock, diagonals counting one. */
#define LEAST_CLEARANCE 2
#define MOST_CLEARANCE 12
#define GREAT_CLEARANCE 4
/* How far a chamber spreads over floor of one clearance. The rest of a long neck is a passage. */
#define LONGEST_REACH 12
/* How far it spreads when it starts, over floor that is all as open. */
#define LONGEST_START 48
#define FEWEST_POOLS 6

typedef struct {
    int clearance, pools;
    guint handle;
} Chamber;

typedef struct {
    const Level *level;
    const guint8 *clearances;
    /* For each cell, its chamber from 1, or 0; and the step at which it got that. */
    guint *owners;
    guint8 *steps;
    /* Of Chamber. */
    GArray *chambers;
    /* The least clearance that is being shared out. */
    int clearance;
    /* The chamber that is being started; 0 while the others spread. */
    guint newest;
} Watershed;

G_STATIC_ASSERT((LONGEST_REACH + 1) * MOST_CLEARANCE <= G_MAXUINT8);

/* The two-pass chessboard distance transform. The border is rock, so no look leaves the map. */
static guint8 *
measure_clearances(const Level *level, int *greatest)
{
    gssize width = level->width;
    gssize count = width * level->height;
    guint8 *clearances = g_malloc0(count);

    for (gssize i = 0; i < count; i++)
        clearances[i] = level->codes[i] == CODE_ROOM ? MOST_CLEARANCE : 0;
    for (gssize step = 1; step >= -1; step -= 2) {
        *greatest = 0;
        for (gssize i = step > 0 ? 0 : count - 1; i >= 0 && i < count; i += step) {
            if (!clearances[i])
                continue;

            const guint8 *row = &clearances[i - step * width];
            int nearest = MIN(MIN(row[-1], row[0]), MIN(row[1], clearances[i - step]));

            clearances[i] = MIN(clearances[i], nearest + 1);
            *greatest = MAX(*greatest, clearances[i]);
        }
    }
    return clearances;
}

/* Returns the chamber that came beside a cell first, or 0. */
static guint
find_neighbour(const Watershed *shed, gsize index)
{
    const gsize sides[] = {index - shed->level->width, index + 1, index + shed->level->width,
                           index - 1};
    gsize first = sides[0];

    for (guint i = 1; i < G_N_ELEMENTS(sides); i++)
        if (shed->owners[sides[i]] &&
            (!shed->owners[first] || shed->steps[sides[i]] < shed->steps[first]))
            first = sides[i];
    return shed->owners[first];
}

static gboolean
is_open(const Watershed *shed, gsize index)
{
    return shed->clearances[index] >= shed->clearance && !shed->owners[index];
}

static gboolean
claim(MwPoint at, int distance, gpointer user)
{
    const Watershed *shed = user;
    gsize index = level_index(shed->level, at);

    if (distance > (shed->newest ? LONGEST_START : LONGEST_REACH) || !is_open(shed, index))
        return FALSE;
    shed->owners[index] = shed->newest ? shed->newest : find_neighbour(shed, index);
    shed->steps[index] =
        (MOST_CLEARANCE - shed->clearance) * (LONGEST_REACH + 1) + MIN(distance, LONGEST_REACH);
    return TRUE;
}

/* The chambers spread, and what they do not reach may start new ones. */
static void
share_out(Watershed *shed, gboolean starts_chambers)
{
    const MwRect inside = level_inside(shed->level);
    g_autoptr(GArray) fringe = g_array_new(FALSE, FALSE, sizeof(MwPoint));

    MW_FOR_CELLS (at, inside)
        if (is_open(shed, level_index(shed->level, at)) &&
            find_neighbour(shed, level_index(shed->level, at)))
            g_array_append_val(fringe, at);
    shed->newest = 0;
    mw_flood_from((const MwPoint *)fringe->data, fringe->len, claim, shed, NULL);
    if (!starts_chambers)
        return;
    MW_FOR_CELLS (at, inside) {
        if (!is_open(shed, level_index(shed->level, at)))
            continue;

        MwPoint last = at;

        shed->newest = shed->chambers->len + 1;
        /* A cell or two that stand out from the rest are only a bulge in the wall. */
        if (mw_flood(at, claim, shed, &last) > 2 || shed->clearance < LEAST_CLEARANCE)
            g_array_append_vals(shed->chambers, &(Chamber){shed->clearance}, 1);
        else
            shed->owners[level_index(shed->level, at)] =
                shed->owners[level_index(shed->level, last)] = 0;
    }
}

static const char *
name_chamber(const Chamber *chamber, gboolean has_way_in, gboolean has_treasure)
{
    if (has_way_in)
        return "Entrance cave";
    if (has_treasure)
        return "Treasure cave";
    if (chamber->clearance >= GREAT_CLEARANCE)
        return "Great cavern";
    if (chamber->pools >= FEWEST_POOLS)
        return "Cave of pools";
    return chamber->clearance > LEAST_CLEARANCE ? "Cavern" : "Small cave";
}

void
level_record_chambers(const Level *level, MwRecorder *recorder)
{
    const MwRect inside = level_inside(level);
    int greatest = 0;
    g_autofree guint8 *clearances = measure_clearances(level, &greatest);
    g_autofree guint *owners = g_new0(guint, (gsize)level->width * level->height);
    g_autofree guint8 *steps = g_malloc0_n(level->width, level->height);
    g_autoptr(GArray) chambers = g_array_new(FALSE, FALSE, sizeof(Chamber));
    Watershed shed = {level, clearances, owners, steps, chambers};

    for (shed.clearance = greatest; shed.clearance > 0; shed.clearance--)
        share_out(&shed, shed.clearance >= LEAST_CLEARANCE || chambers->len == 0);

    Chamber *all = (Chamber *)chambers->data;
    guint first = owners[level_index(level, level->landing)];
    guint last = level->has_treasure ? owners[level_index(level, level->treasure)] : 0;

    MW_FOR_CELLS (at, inside)
        if (level_thing(level, at) == THING_POOL && owners[level_index(level, at)])
            all[owners[level_index(level, at)] - 1].pools++;
    for (guint i = 0; i < chambers->len; i++) {
        const char *name = name_chamber(&all[i], i + 1 == first, i + 1 == last);

        all[i].handle = mw_recorder_add_room(recorder, &(MwRoomFields){"cavern", name});
    }
    MW_FOR_CELLS (at, inside)
        if (owners[level_index(level, at)])
            mw_recorder_add_floor(recorder, all[owners[level_index(level, at)] - 1].handle, at);
}
