/* From colours to tiles. */
#include "wang-index.h"

#include <mapwright/rng.h>

#define ROUNDING 1e-9

gboolean
mw_wang_has(const MwWangSet *set, MwWangId id)
{
    return *wang_bucket(set->index, id & set->slots) != 0;
}

const MwWangTile *
mw_wang_tiles(const MwWangSet *set, MwWangId id, guint *count)
{
    const WangIndex *index = set->index;
    guint found = *wang_bucket(index, id & set->slots);

    *count = found ? index->patterns[found - 1].count : 0;
    return index->tiles + (found ? index->patterns[found - 1].first : 0);
}

MwWangTile
mw_wang_likeliest(const MwWangSet *set, MwWangId id)
{
    guint count;
    const MwWangTile *tiles = mw_wang_tiles(set, id, &count);
    const double *sums = set->index->sums + (tiles - set->index->tiles);
    MwWangTile best = {-1, 0};
    double most = 0;

    for (guint i = 0; i < count && tiles[i].flips == tiles[0].flips; i++) {
        double probability = sums[i] - (i ? sums[i - 1] : 0);

        if (probability > most - ROUNDING) {
            most = probability;
            best = tiles[i];
        }
    }
    return best;
}

MwWangTile
mw_wang_pick(const MwWangSet *set, MwWangId id, guint64 seed, MwPoint cell)
{
    guint count, low = 0;
    const MwWangTile *tiles = mw_wang_tiles(set, id, &count);
    const double *sums = set->index->sums + (tiles - set->index->tiles);
    MwRng rng = {seed};

    if (count < 2)
        return count ? tiles[0] : (MwWangTile){-1, 0};
    rng.state = mw_rng_next(&rng) ^ ((guint64)(guint32)cell.y << 32 | (guint32)cell.x);

    double share = (double)(mw_rng_next(&rng) >> 11) / (double)(G_GUINT64_CONSTANT(1) << 53);
    double target = share * sums[count - 1];

    /* Tiles of probability 0 are used only where there are no others. */
    for (guint high = sums[count - 1] > 0 ? count - 1 : 0; low < high;) {
        guint middle = (low + high) / 2;

        if (sums[middle] > target)
            high = middle;
        else
            low = middle + 1;
    }
    return tiles[low];
}
