/* A world's roads are a greedy spanner: from the shortest pair of places up, two get a road unless
 * those so far already join them without much of a detour. That leaves loops, but no thicket. */
#include "realms.h"

#include <math.h>

/* How many times the straight line a journey may take before it gets a road of its own. */
#define DETOUR 2.1
#define DETOUR_BETWEEN_CAPITALS 1.5
#define NO_WAY (G_MAXINT / 4)
/* Lengths are in sixteenths of a cell. */
#define UNIT 16

typedef struct {
    int length;
    guint from, to;
} Pair;

static int
compare_pairs(gconstpointer a, gconstpointer b)
{
    return ((const Pair *)a)->length - ((const Pair *)b)->length;
}

/* Returns the new pairs of places that a road could join, shortest first. */
static GArray *
list_pairs(const World *world)
{
    guint count = world->places->len;
    GArray *pairs = g_array_new(FALSE, FALSE, sizeof(Pair));

    for (guint from = 0; from < count; from++) {
        for (guint to = from + 1; to < count; to++) {
            MwPoint a = place_at(world->places, from)->at;
            MwPoint b = place_at(world->places, to)->at;
            double length = sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));

            if (world->reaches.labels[land_index(world->land, a)] ==
                world->reaches.labels[land_index(world->land, b)])
                g_array_append_vals(pairs, &(Pair){(int)(UNIT * length), from, to}, 1);
        }
    }
    g_array_sort(pairs, compare_pairs);
    return pairs;
}

/* Shortens every journey that can use a new road. */
static void
update_journeys(int *journeys, gsize count, Pair road)
{
    for (int way = 0; way < 2; way++) {
        guint near = way ? road.to : road.from;
        guint far = way ? road.from : road.to;
        const int *onward = journeys + far * count;

        for (int *row = journeys; row < journeys + count * count; row += count) {
            int to_far = row[near] + road.length;

            if (to_far >= row[far])
                continue;
            for (gsize i = 0; i < count; i++)
                row[i] = MIN(row[i], to_far + onward[i]);
        }
    }
}

void
world_build_roads(World *world)
{
    gsize count = world->places->len;
    /* Between each two, by the roads so far. */
    g_autofree int *journeys = g_new0(int, 1 + (count * count));

    for (gsize i = 0; i < count * count; i++)
        journeys[i] = i % (count + 1) ? NO_WAY : 0;

    g_autoptr(GArray) pairs = list_pairs(world);

    for (guint i = 0; i < pairs->len; i++) {
        Pair pair = g_array_index(pairs, Pair, i);
        const Place *from = place_at(world->places, pair.from);
        const Place *to = place_at(world->places, pair.to);
        double detour = from->capital && to->capital ? DETOUR_BETWEEN_CAPITALS : DETOUR;

        if (journeys[pair.from * count + pair.to] > detour * pair.length &&
            roads_link(&world->roads, from->at, to->at))
            update_journeys(journeys, count, pair);
    }
    roads_cut_passes(&world->roads);
}
