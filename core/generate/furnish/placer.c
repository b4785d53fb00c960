/* What the rules of placing share. */
#include "placer.h"

Shuffle
mw_shuffle(MwRng *rng, guint count)
{
    static const guint primes[] = {7, 11, 13, 17, 23, 29, 37, 43, 101, 1009, 10007, 100003};
    guint64 lot = mw_rng_next(rng);
    guint index = (lot >> 32) % G_N_ELEMENTS(primes);

    while (count && count % primes[index] == 0)
        index = (index + 1) % G_N_ELEMENTS(primes);
    return (Shuffle){count, count, count ? lot % count : 0,
                     count > 1000 && count % 100003 ? 100003 : primes[index]};
}

/* With a `most` that is less than would fit, they lie further apart. */
Spread
mw_spread(int from, int span, int size, int gap, int most)
{
    int count = MAX(span + gap, 0) / (size + gap);

    if (count > most) {
        count = most;
        gap = MAX(gap, (span - count * size) / MAX(count, 1));
    }
    if (count > 2 && count % 2 && (span - count * size) % 2)
        count--;

    int slack = span - count * size - (count - 1) * gap;

    return (Spread){count, from + slack / 2, size + gap, count > 1 ? slack % 2 : 0};
}

gboolean
mw_placer_put(Placer *placer, MwSpot spot, guint standing)
{
    if (placer->is_exact && placer->wanted - placer->placed < 2)
        standing &= ~MW_STAND_PAIRED;

    int count =
        is_done(placer) ? 0 : mw_floor_stage_group(placer->floor, placer->group, spot, standing);

    if (!count)
        return FALSE;
    mw_floor_commit(placer->floor);
    placer->floor->last = mw_group_cells(placer->group, spot);
    placer->placed += count;
    return TRUE;
}
