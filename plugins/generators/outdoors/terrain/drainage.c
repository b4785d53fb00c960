/* Which way water runs, and how much: Priority-Flood (Barnes, Lehman and Mulla, 2014), then flow
 * accumulation. The flood rises from the sea, and each cell drains to the one that reached it, so a
 * hollow fills and spills at its lowest saddle. */
#include "terrain.h"

#include <string.h>

#define LEVELS 4096
#define LEVELS_PER_UNIT 8
/* In levels. Bumps gather the water of an even slope, which would otherwise run in parallel. */
#define BUMPS 22
/* What each step of a straight run adds, past the second, so that rivers wind. */
#define STRAIGHTNESS 7
/* The border counts as this much higher, or most rivers would leave the map at once. */
#define EDGE_BARRIER 10
#define NOBODY G_MAXUINT

/* A bucket queue of cells.
 */
typedef struct {
    guint heads[LEVELS];
    guint64 occupied[LEVELS / 64], occupied_words;
    guint *next;
} Queue;

static inline void
queue_push(Queue *queue, guint entry, int level)
{
    guint bucket = MIN(level, LEVELS - 1);
    guint64 bit = G_GUINT64_CONSTANT(1) << bucket % 64;

    queue->next[entry] = queue->occupied[bucket / 64] & bit ? queue->heads[bucket] : NOBODY;
    queue->heads[bucket] = entry;
    queue->occupied[bucket / 64] |= bit;
    queue->occupied_words |= G_GUINT64_CONSTANT(1) << bucket / 64;
}

static inline guint
queue_pop(Queue *queue)
{
    guint word = __builtin_ctzll(queue->occupied_words);
    guint bucket = word * 64 + __builtin_ctzll(queue->occupied[word]);
    guint entry = queue->heads[bucket];

    queue->heads[bucket] = queue->next[entry];
    queue->occupied[word] &= ~((guint64)(queue->next[entry] == NOBODY) << bucket % 64);
    queue->occupied_words &= ~((guint64)!queue->occupied[word] << word);
    return entry;
}

typedef struct {
    Land *land;
    Queue queue;
    /* For each cell: its level, which is 0 for water; the sides that have a neighbour, or 0 once
     * the flood has reached it; and how far its water runs straight. */
    guint16 *levels;
    guint8 *sides, *waiting, *straight;
    gssize offsets[4];
} Flood;

static void
measure_levels(Flood *flood, const float *ground)
{
    Land *land = flood->land;
    gsize area = land_area(land);
    float lowest = G_MAXFLOAT;
    float highest = -G_MAXFLOAT;
    guint64 bumps = mw_rng_next(&land->rng);

    for (gsize i = 0; i < area; i++) {
        lowest = MIN(lowest, ground[i]);
        highest = MAX(highest, ground[i]);
    }

    float scale = MIN(LEVELS_PER_UNIT, (LEVELS - 8 * BUMPS) / (highest - lowest + 1));

    for (gsize i = 0; i < area; i++) {
        const Cell *cell = &land->cells[i];

        bumps = bumps * G_GUINT64_CONSTANT(6364136223846793005) + 1;

        int level = 1 + (int)((ground[i] - lowest) * scale) + (int)((bumps >> 48) * BUMPS >> 16);

        flood->levels[i] = is_water(cell) ? 0 : level;
        flood->waiting[i] = !cell->blank && !cell->taken;
    }
    memset(flood->sides, NORTH_SOUTH | EAST_WEST, area);
}

static inline void
reach(Flood *flood, guint cell, guint drain, int straight)
{
    int level = flood->levels[cell];

    flood->waiting[cell] = FALSE;
    flood->land->drain[cell] = drain;
    flood->straight[cell] = MIN(straight, 16);
    queue_push(&flood->queue, cell, level ? level + STRAIGHTNESS * MAX(straight - 2, 0) : 0);
}

/* The flood begins on the border. On a guided map it begins in all water and rivers,
 * and nothing else leaves the map, since a neighbour would not know of it. */
static void
open_outlets(Flood *flood)
{
    Land *land = flood->land;
    guint area = land_area(land);

    for (MwDirection side = MW_NORTH; side <= MW_WEST; side++) {
        for (int along = 0; along < land_side_length(land, side); along++) {
            guint i = land_index(land, land_border_cell(land, side, along, 0));

            flood->sides[i] &= ~ARM(side);
            if (land->guide || !flood->waiting[i])
                continue;
            flood->levels[i] += flood->levels[i] ? EDGE_BARRIER : 0;
            reach(flood, i, flood->levels[i] ? side : DRAIN_END, 0);
        }
    }
    for (guint i = 0; land->guide && i < area; i++) {
        if (flood->waiting[i] && (land->cells[i].river || !flood->levels[i])) {
            flood->levels[i] = 0;
            reach(flood, i, DRAIN_END, 0);
        }
    }
}

static guint
spread(Flood *flood, guint *order)
{
    const Land *land = flood->land;
    guint count = 0;

    while (flood->queue.occupied_words) {
        guint cell = queue_pop(&flood->queue);
        guint drain = land->drain[cell];
        guint open = 0;

        order[count++] = cell;
        for (guint side = 0; side < 4; side++)
            open |= (flood->waiting[cell + flood->offsets[side]] & 1U) << side;
        for (open &= flood->sides[cell]; open; open &= open - 1) {
            guint side = __builtin_ctz(open);
            guint next = cell + flood->offsets[side];
            gboolean is_sea = drain == DRAIN_END && !flood->levels[next];
            gboolean goes_on = drain == OPPOSITE(side) && flood->levels[cell];

            reach(flood, next, is_sea ? DRAIN_END : OPPOSITE(side),
                  goes_on ? flood->straight[cell] + 1 : 1);
        }
    }
    return count;
}

static void
accumulate(const Flood *flood, const GArray *order, const float *moisture)
{
    Land *land = flood->land;

    for (guint n = order->len; n-- > 0;) {
        guint cell = g_array_index(order, guint, n);
        guint drain = land->drain[cell];

        if (drain == DRAIN_END)
            continue;
        land->flow[cell] +=
            moisture ? 1 + (guint)(CLAMP(moisture[cell], 0, 1) * (2 * USUAL_RAIN - 1)) : USUAL_RAIN;
        if (flood->sides[cell] & ARM(drain))
            land->flow[cell + flood->offsets[drain]] += land->flow[cell];
    }
}

GArray *
drainage_route(Land *land, const float *ground, const float *moisture)
{
    gsize area = land_area(land);
    gssize width = land->bounds.width;
    g_autofree guint *next = g_new(guint, area);
    g_autofree guint16 *levels = g_new(guint16, area);
    /* `waiting` lies between the others, so that a look past its ends is harmless. */
    g_autofree guint8 *planes = g_malloc0(3 * area);
    Flood flood = {land,
                   {.next = next},
                   levels,
                   planes,
                   planes + area,
                   planes + 2 * area,
                   {-width, 1, width, -1}};
    GArray *order = g_array_sized_new(FALSE, FALSE, sizeof(guint), area);

    land->drain = memset(g_malloc(area), DRAIN_NONE, area);
    land->flow = g_new0(guint32, area);
    measure_levels(&flood, ground);
    open_outlets(&flood);
    g_array_set_size(order, spread(&flood, (guint *)order->data));
    accumulate(&flood, order, moisture);
    return order;
}
