/* What is too small for a continent's outline: chains of islands, inlets and lakes. */
#include "terrain.h"

#define TRIES 10
#define CELLS_OF_SIDE_PER_CHAIN 16
#define MOST_CHAINS 12
#define MOST_IN_CHAIN 7
#define CELLS_OF_SIDE_PER_INLET 5
/* In squares of the feature size. */
#define AREA_PER_LAKE 14
/* Steep, so that a small change of sea level leaves them as they are. */
#define STEEPNESS 1.5F

/* Returns the height under the walker; far above any ground if it is within `margin` of the edge.
 */
static float
height_under(const Terrain *terrain, const Walker *walker, float margin)
{
    const Land *land = terrain->land;

    if (MIN(walker->x, walker->y) < margin || walker->x >= (float)land->bounds.width - margin ||
        walker->y >= (float)land->bounds.height - margin)
        return G_MAXFLOAT;
    return terrain->height[land_index(land, (MwPoint){(int)walker->x, (int)walker->y})];
}

static Walker
draw_start(Terrain *terrain)
{
    float x = draw_between(&terrain->rng, 0, (float)terrain->land->bounds.width);
    float y = draw_between(&terrain->rng, 0, (float)terrain->land->bounds.height);

    return walker_new(&terrain->rng, x, y);
}

/* Finds the places of a chain's islands, which lie clear of the shore. Returns how many. */
static int
plan_chain(Terrain *terrain, float size, Walker *places)
{
    Walker walker = draw_start(terrain);
    float turn = draw_between(&terrain->rng, -0.4F, 0.4F);
    float margin = (float)terrain->sea_margin + 1.5F * size;
    int count = 0;

    /* It begins off a coast. */
    if (height_under(terrain, &walker, margin) < -5 * size)
        return 0;
    while (count < MOST_IN_CHAIN && height_under(terrain, &walker, margin) < -1.8F * size) {
        float aside = size * draw_between(&terrain->rng, -0.9F, 0.9F);

        /* On a corner of four cells, so that the least of them is two cells wide. */
        places[count++] = (Walker){floorf(walker.x - aside * walker.dy + 0.5F),
                                   floorf(walker.y + aside * walker.dx + 0.5F)};
        walker_step(&walker, turn, size * draw_between(&terrain->rng, 3.2F, 4.6F));
    }
    return count;
}

static void
raise_island(Terrain *terrain, Walker at, float radius)
{
    /* Its shoals reach the next of the chain. */
    field_raise_cone(terrain->land, terrain->height, &at, 2 * radius + 1.5F, STEEPNESS * radius,
                     -STEEPNESS * (radius + 1.5F));
}

void
islands_scatter(Terrain *terrain)
{
    float size = MAX(1, terrain->feature / 10);
    int chains = MIN(terrain->land->side / CELLS_OF_SIDE_PER_CHAIN, MOST_CHAINS);

    for (; chains > 0; chains--) {
        Walker places[2][MOST_IN_CHAIN];
        int best = 0;
        int count = 0;

        for (int i = 0; i < 2 * TRIES; i++) {
            int found = plan_chain(terrain, size, places[!best]);

            if (found > count) {
                count = found;
                best = !best;
            }
        }
        for (int i = 0; i < count; i++) {
            Walker at = places[best][i];
            Walker lobe = walker_new(&terrain->rng, at.x, at.y);
            float large = draw_between(&terrain->rng, 0, 1.3F - 0.12F * (float)i);

            raise_island(terrain, at, size * (1.1F + 0.6F * large * large));
            for (int lobes = (int)(0.7F + 2.8F * large); lobes > 0; lobes--) {
                walker_step(&lobe, 0.4F, 1.2F * size);
                raise_island(terrain, (Walker){floorf(lobe.x + 0.5F), floorf(lobe.y + 0.5F)},
                             1.1F * size);
            }
        }
    }
}

static void
sink_pool(Terrain *terrain, const Walker *middle, float radius)
{
    const Land *land = terrain->land;
    MwRect window = land_window(land, (MwPoint){(int)middle->x, (int)middle->y}, (int)radius + 1);

    MW_FOR_CELLS (at, window) {
        float dx = (float)at.x + 0.5F - middle->x;
        float dy = (float)at.y + 0.5F - middle->y;

        if (dx * dx + dy * dy < radius * radius)
            terrain->height[land_index(land, at)] =
                MIN(terrain->height[land_index(land, at)], -STEEPNESS);
    }
}

/* Finds a point on the shore, heading inland. Returns whether it did. */
static gboolean
find_shore(Terrain *terrain, float reach, Walker *found)
{
    for (int i = 0; i < 8 * TRIES; i++) {
        Walker ahead = *found = draw_start(terrain);

        if (fabsf(height_under(terrain, found, 2)) > 0.25F * reach)
            continue;
        walker_step(&ahead, 0, reach);

        float height = height_under(terrain, &ahead, 2);

        if (height > 0.55F * reach && height < G_MAXFLOAT)
            return TRUE;
    }
    return FALSE;
}

/* Fjords and firths, which end before they would cut off any land. */
void
inlets_cut(Terrain *terrain)
{
    float size = MAX(1, terrain->feature / 10);

    for (int left = terrain->land->side / CELLS_OF_SIDE_PER_INLET - 3; left > 0; left--) {
        Walker walker;
        int steps = mw_rng_range(&terrain->rng, 3, 9);

        if (!find_shore(terrain, 4 * size, &walker))
            continue;
        walker_step(&walker, 0, -size);
        for (int i = 0; i < steps; i++) {
            Walker ahead = walker;

            walker_step(&ahead, 0, 4 * size);
            if (i && height_under(terrain, &ahead, 0) < size)
                break;
            sink_pool(terrain, &walker, size * (0.75F + 0.5F * (float)(steps - i) / 9));
            walker_step(&walker, draw_between(&terrain->rng, -0.45F, 0.45F), 0.7F * size);
        }
    }
}

/* Lakes lie far inland, and off the ranges. */
void
lakes_scatter(Terrain *terrain)
{
    const Land *land = terrain->land;
    float feature = MAX(terrain->feature, 6);
    float lakes = (float)land_area(land) / (AREA_PER_LAKE * feature * feature);

    for (int left = (int)(lakes * draw_between(&terrain->rng, 0.5F, 1.5F)); left > 0; left--) {
        for (int i = 0; i < TRIES; i++) {
            Walker walker = draw_start(terrain);
            float height = height_under(terrain, &walker, feature / 2);

            if (height == G_MAXFLOAT || height < 0.5F * feature ||
                terrain->uplift[land_index(land, (MwPoint){(int)walker.x, (int)walker.y})] > 0.2F)
                continue;
            for (int pools = mw_rng_range(&terrain->rng, 2, 5); pools > 0; pools--) {
                float radius = feature * draw_between(&terrain->rng, 0.09F, 0.16F);

                sink_pool(terrain, &walker, radius);
                walker_step(&walker, draw_between(&terrain->rng, -0.8F, 0.8F), radius);
            }
            break;
        }
    }
}
