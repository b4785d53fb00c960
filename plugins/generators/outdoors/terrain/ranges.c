/* Mountain ranges: curving crests with spurs and passes, and the foothills beside them. */
#include "terrain.h"

#define MOST_STEPS 64
#define TRIES 6
#define CANDIDATES 10
/* In widths of a range: how far its foothills reach, and the length of a step along it. */
#define REACH 2.0F
#define STRIDE 0.55F
/* A crest ends where it meets this much of another's uplift. */
#define CROWDED 0.3F
#define STEPS_AT_SEA 3

typedef struct {
    Walker points[2 * MOST_STEPS + 1];
    /* Those in use, and how many of them are on land. */
    int first, last, ashore;
    /* Higher for one that is long, on land, and does not curl back. */
    float merit;
} Crest;

/* Returns the index of the walker's cell, or -1 off the map. */
static gssize
cell_under(const Land *land, const Walker *walker)
{
    MwPoint at = {(int)(walker->x + 1) - 1, (int)(walker->y + 1) - 1};

    return land_holds(land, at) ? (gssize)land_index(land, at) : -1;
}

/* Extends a crest from its middle, one way or the other. Returns the index of its end. */
static int
extend_crest(Terrain *terrain, Crest *crest, int way, int steps, float stride, float bend)
{
    Walker walker = crest->points[MOST_STEPS];
    int end = MOST_STEPS;
    float turn = bend;

    for (int astray = 0; steps > 0 && astray < STEPS_AT_SEA; steps--) {
        turn += 0.2F * (bend - turn) + draw_between(&terrain->rng, -0.12F, 0.12F);
        walker_step(&walker, (float)way * turn, (float)way * stride);

        gssize i = cell_under(terrain->land, &walker);

        if (i >= 0 && terrain->uplift[i] > CROWDED)
            break;
        astray = i < 0 || terrain->height[i] < 0 ? astray + 1 : 0;
        crest->ashore += !astray;
        end += way;
        crest->points[end] = walker;
    }
    return end;
}

static void
plan_crest(Terrain *terrain, Crest *crest, int steps, float stride)
{
    const Land *land = terrain->land;

    crest->ashore = 0;
    crest->merit = 0;
    for (int i = 0; i < TRIES; i++) {
        float x = draw_between(&terrain->rng, 0, (float)land->bounds.width);
        float y = draw_between(&terrain->rng, 0, (float)land->bounds.height);
        gssize cell = cell_under(land, &(Walker){x, y});

        if (cell < 0 || terrain->height[cell] < 0 || terrain->uplift[cell] > 0)
            continue;

        float side = draw_sign(&terrain->rng);
        float bend = side * draw_between(&terrain->rng, 0.025F, 0.075F);

        crest->points[MOST_STEPS] = walker_new(&terrain->rng, x, y);
        crest->ashore = 1;
        crest->last = extend_crest(terrain, crest, 1, steps / 2, stride, bend);
        crest->first =
            extend_crest(terrain, crest, -1, steps - (crest->last - MOST_STEPS), stride, bend);

        float dx = crest->points[crest->last].x - crest->points[crest->first].x;
        float dy = crest->points[crest->last].y - crest->points[crest->first].y;
        float straightness =
            (sqrtf(dx * dx + dy * dy) / stride + 1) / (float)(crest->last - crest->first + 1);

        crest->merit = (float)crest->ashore * MIN(straightness, 0.88F) * MIN(straightness, 0.88F);
        return;
    }
}

static void
raise_spur(Terrain *terrain, Walker walker, float width, float peak)
{
    float side = draw_sign(&terrain->rng);
    int steps = mw_rng_range(&terrain->rng, 3, 6);

    walker = (Walker){walker.x, walker.y, -side * walker.dy, side * walker.dx};
    walker_step(&walker, draw_between(&terrain->rng, -0.9F, 0.9F), 0);

    float turn = draw_between(&terrain->rng, -0.25F, 0.25F);

    for (int i = 1; i <= steps; i++) {
        float height = peak * (0.97F - 0.3F * (float)i / (float)steps);

        walker_step(&walker, turn, STRIDE * width);
        field_raise_cone(terrain->land, terrain->uplift, &walker, 0.8F * REACH * width * height,
                         height, 0);
    }
}

static void
raise_crest(Terrain *terrain, const Crest *crest, float width)
{
    MwRng *rng = &terrain->rng;
    int pass = crest->first + mw_rng_range(rng, 10, 28);
    int spur = crest->first + mw_rng_range(rng, 2, 7);
    float swell = 1;

    for (int i = crest->first; i <= crest->last; i++) {
        const Walker *at = &crest->points[i];
        int from_end = MIN(i - crest->first, crest->last - i);

        swell += 0.25F * (1 - swell) + draw_between(rng, -0.09F, 0.09F);

        float peak = swell * MIN(1, 0.76F + 0.06F * (float)from_end);

        if (abs(i - pass) <= 1 && from_end > 5)
            peak *= 0.66F;
        if (i > pass)
            pass += mw_rng_range(rng, 14, 26);
        field_raise_cone(terrain->land, terrain->uplift, at, REACH * width * peak, peak, 0);
        if (i == spur) {
            raise_spur(terrain, *at, width, peak);
            spur += mw_rng_range(rng, 6, 12);
        }
    }
}

void
ranges_raise(Terrain *terrain)
{
    Land *land = terrain->land;
    double mountain = mw_job_number(land->job, "mountain");
    double share = MAX(mountain, mw_job_number(land->job, "hills") / 4);
    /* Much mountain makes broad ranges. */
    float width = MAX(1.6F, MIN(terrain->feature / 4.1F, (float)land->side / 10) *
                                (float)MAX(1, 0.8 + 2 * mountain));
    float stride = STRIDE * width;
    int steps = (int)(share * (double)land_area(land) / (1.2F * width * stride)) + 1;

    terrain->uplift = g_new0(float, land_area(land));
    while (steps > 0 && share > 0) {
        Crest crests[2];
        int best = 0;
        int wanted = mw_rng_range(&terrain->rng, MOST_STEPS / 2, 3 * MOST_STEPS / 4);

        crests[best].ashore = 0;
        crests[best].merit = 0;
        for (int i = 0; i < CANDIDATES; i++) {
            plan_crest(terrain, &crests[!best], MIN(wanted, MAX(steps, 10)), stride);
            if (crests[!best].merit > crests[best].merit)
                best = !best;
        }
        if (crests[best].ashore)
            raise_crest(terrain, &crests[best], width);
        steps -= MAX(crests[best].ashore, 4) + 2;
    }
}

/* Gives the biome to the `count` cells of grass where uplift and noise come to the most. */
static void
mark_highest(Terrain *terrain, Biome biome, double count, const float *noise, float noisiness)
{
    Land *land = terrain->land;
    gsize area = land_area(land);
    g_autofree float *scores = g_new(float, area + 1);
    gsize grass = 0;

    for (gsize i = 0; i < area; i++) {
        const Cell *cell = &land->cells[i];

        /* The shore is low. */
        scores[grass] = terrain->uplift[i] + noisiness * noise[i] - (cell->shore ? 0.2F : 0);
        grass += cell->biome == GRASS;
    }

    float line = field_quantile(scores, grass, (double)grass - count);

    for (gsize i = 0, next = 0; i < area && next < grass; i++)
        if (land->cells[i].biome == GRASS && scores[next++] >= line)
            land->cells[i].biome = biome;
}

void
ranges_mark(Terrain *terrain, gsize area)
{
    MwJob *job = terrain->land->job;
    g_autofree float *noise = field_noise(terrain, terrain->feature * 0.7F, 1.5F);

    mark_highest(terrain, MOUNTAIN, mw_job_number(job, "mountain") * (double)area, noise, 0.2F);
    mark_highest(terrain, HILLS, mw_job_number(job, "hills") * (double)area, noise, 1.2F);
}
