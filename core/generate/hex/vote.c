/* Gives each hex the ground that covers most of it. */
#include "hexing.h"

#include <mapwright/rng.h>

#include <math.h>

/* A hex is sampled on so many rings round its middle. */
#define RINGS 3
#define SAMPLES (1 + 3 * RINGS * (RINGS + 1))
/* In cells. A small hex looks beyond itself, which rounds off the corners of the cells. */
#define LEAST_RADIUS 0.62
#define RAGGEDNESS 0.16
/* A little under half, so that a coast keeps its capes. */
#define LEAST_LAND 0.46

typedef struct {
    /* The first of its cells, which is the nearest to the middle. */
    const Cell *cell;
    double votes;
} Tally;

/* From the middle outwards, within a radius of 1. */
static void
lay_samples(MwVertex samples[SAMPLES])
{
    const MwRect square = {-RINGS, -RINGS, 2 * RINGS + 1, 2 * RINGS + 1};
    int count = 0;

    for (int ring = 0; ring <= RINGS; ring++)
        MW_FOR_CELLS (at, square)
            if (ABS(at.x) + ABS(at.y) + ABS(at.x + at.y) == 2 * ring)
                samples[count++] = (MwVertex){(at.x + at.y / 2.0) / RINGS, at.y * 0.866 / RINGS};
}

static const Cell *
winner(const Hexing *hexing, const Tally *tallies, guint count, gboolean of_water)
{
    const Tally *best = NULL;

    for (const Tally *each = tallies; each < tallies + count; each++)
        if (ground_at(hexing, each->cell->ground)->is_water == of_water &&
            (!best || each->votes > best->votes))
            best = each;
    return best ? best->cell : NULL;
}

static MwVertex
sampled_middle(const Hexing *hexing, MwPoint at)
{
    MwVertex middle = mw_hexing_middle(hexing, at);
    int luck = (int)mw_variant_at(at.x, at.y, 9);
    MwPoint way = {luck % 3 - 1, luck / 3 - 1};
    double reach = hexing->size < 1 ? RAGGEDNESS * hexing->size * 2 : 0;

    return (MwVertex){middle.x + way.x * reach, middle.y + way.y * reach};
}

static void
vote(Hexing *hexing, MwPoint at, const MwVertex *samples)
{
    MwVertex middle = sampled_middle(hexing, at);
    double radius = fmax(0.48 * hexing->size, LEAST_RADIUS);
    Tally tallies[SAMPLES];
    guint count = 0;
    int filled = 0;
    int land = 0;

    for (int i = 0; i < SAMPLES; i++) {
        MwPoint point = {(int)floor(middle.x + samples[i].x * radius),
                         (int)floor(middle.y + samples[i].y * radius)};
        const Cell *cell = cell_at(hexing, mw_rect_clamp(hexing->extent, point));
        guint j = 0;

        if (!cell->ground)
            continue;
        while (j < count &&
               (tallies[j].cell->ground != cell->ground || tallies[j].cell->body != cell->body))
            j++;
        if (j == count)
            tallies[count++] = (Tally){cell};
        tallies[j].votes += ground_at(hexing, cell->ground)->weight;
        filled++;
        land += !ground_at(hexing, cell->ground)->is_water;
    }
    if (2 * filled < SAMPLES)
        return;

    Hex *hex = hex_at(hexing, at);
    gboolean is_land = land >= LEAST_LAND * filled;

    hex->land = (float)land / (float)filled;
    hex->cell = winner(hexing, tallies, count, is_land);
    hex_become(hex, winner(hexing, tallies, count, !is_land));
}

void
mw_hexing_vote(Hexing *hexing)
{
    MwVertex samples[SAMPLES];

    lay_samples(samples);
    MW_FOR_CELLS (at, hexing->bounds)
        vote(hexing, at, samples);
}
