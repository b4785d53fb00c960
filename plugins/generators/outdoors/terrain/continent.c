/* The outline of a continent: a spine of discs with limbs for peninsulas, from which gulfs are cut.
 * It is kept as the distance from the shore on a coarse lattice, with the map as a unit square. */
#include "../compass.h"
#include "terrain.h"

#define FINEST_LATTICE 33
#define SPINE_DISCS 7
#define LIMB_DISCS 4
#define MOST_LIMBS 6
#define GULF_DISCS 6
/* Of open sea, and the radius of the corners that the land keeps within. */
#define MARGIN 0.055F
#define CORNER 0.27F
#define TRIES 6

typedef struct {
    /* Its chance, against the others'. */
    int weight;
    /* The spine: the radius of its discs and how much it bends, for each step of 1. */
    float girth, bend;
    int limbs, gulfs, great_islands;
    /* The radius of the sea at the head of the first gulf; and whether that cuts right through. */
    float inland_sea;
    gboolean strait;
} Form;

/* clang-format off */
static const Form forms[] = {
    {3, 1.25F, 0.25F, 6, 2, 1},              /* A mainland with peninsulas. */
    {2, 0.95F, 0.62F, 5, 1, 1},              /* A crescent round a great gulf. */
    {2, 1.00F, 0.10F, 5, 1, 2},              /* A long land between great islands. */
    {2, 1.70F, 0.30F, 5, 2, 1, 0.11F},       /* Lands round an inland sea. */
    {2, 1.30F, 0.20F, 5, 2, 1, 0, TRUE},     /* Two lands across a strait. */
    {1, 1.10F, 0.45F, 4, 2, 3, 0, TRUE},     /* An archipelago. */
};
/* clang-format on */

typedef struct {
    float x, y, radius;
} Disc;

typedef struct {
    MwRng *rng;
    const Form *form;
    Disc discs[SPINE_DISCS + MOST_LIMBS * LIMB_DISCS];
    int count;
    /* The lattice has this many points each way. */
    int size;
    float inland[FINEST_LATTICE * FINEST_LATTICE];
} Continent;

static const Form *
draw_form(MwRng *rng)
{
    const Form *form = forms;
    int total = 0;

    for (guint i = 0; i < G_N_ELEMENTS(forms); i++)
        total += forms[i].weight;
    for (int pick = mw_rng_range(rng, 0, total - 1); pick >= form->weight; form++)
        pick -= form->weight;
    return form;
}

static void
grow_limb(Continent *continent, Walker walker, float girth)
{
    float turn = draw_between(continent->rng, -0.45F, 0.45F);
    float stride = draw_between(continent->rng, 0.35F, 0.7F);
    float radius = draw_between(continent->rng, 0.4F, 0.7F);

    walker_step(&walker, 0, 0.5F * girth);
    for (int i = 0; i < LIMB_DISCS; i++) {
        float swell = draw_between(continent->rng, 0.65F, 1.15F);

        walker_step(&walker, turn, stride);
        continent->discs[continent->count++] = (Disc){walker.x, walker.y, radius * swell};
        radius *= 0.88F;
    }
}

static void
grow_skeleton(Continent *continent)
{
    const Form *form = continent->form;
    MwRng *rng = continent->rng;
    Walker spine[SPINE_DISCS] = {walker_new(rng, 0, 0)};
    float bend = form->bend * draw_sign(rng);
    float side = draw_sign(rng);

    for (int i = 0; i < SPINE_DISCS; i++) {
        if (i) {
            spine[i] = spine[i - 1];
            walker_step(&spine[i], bend + draw_between(rng, -0.4F, 0.4F), 1);
        }
        continent->discs[continent->count++] =
            (Disc){spine[i].x, spine[i].y, form->girth * draw_between(rng, 0.5F, 1.3F)};
    }
    for (int limb = 0; limb < form->limbs; limb++, side = -side) {
        int root = limb * (SPINE_DISCS - 1) / (form->limbs - 1);
        Walker out = {spine[root].x, spine[root].y, -side * spine[root].dy, side * spine[root].dx};

        walker_step(&out, draw_between(rng, -0.7F, 0.7F), 0);
        grow_limb(continent, out, continent->discs[root].radius);
    }
}

/* Stretches the skeleton over the map, so that only its tips come near the border. */
static void
fit_skeleton(Continent *continent)
{
    float left = 0;
    float right = 0;
    float top = 0;
    float bottom = 0;
    const float room = 1 - 2.6F * MARGIN;

    for (const Disc *disc = continent->discs; disc < continent->discs + continent->count; disc++) {
        left = MIN(left, disc->x - disc->radius);
        right = MAX(right, disc->x + disc->radius);
        top = MIN(top, disc->y - disc->radius);
        bottom = MAX(bottom, disc->y + disc->radius);
    }
    for (Disc *disc = continent->discs; disc < continent->discs + continent->count; disc++) {
        disc->x = 0.5F + room * ((disc->x - left) / (right - left) - 0.5F);
        disc->y = 0.5F + room * ((disc->y - top) / (bottom - top) - 0.5F);
        disc->radius *= room / sqrtf((right - left) * (bottom - top));
    }
}

/* Adds a disc of land, or with a `sign` of -1 one of sea. */
static void
lay_disc(Continent *continent, Disc disc, float sign)
{
    float spacing = 1 / (float)(continent->size - 1);
    float *row = continent->inland;

    for (int y = 0; y < continent->size; y++, row += continent->size) {
        float dy = (float)y * spacing - disc.y;

        for (int x = 0; x < continent->size; x++) {
            float dx = (float)x * spacing - disc.x;
            float within = disc.radius - sqrtf(dx * dx + dy * dy);

            row[x] = sign * MAX(sign * row[x], within);
        }
    }
}

static float
inland_at(const Continent *continent, float x, float y)
{
    float last = (float)(continent->size - 1);

    return continent->inland[(int)(CLAMP(y, 0, 1) * last + 0.5F) * continent->size +
                             (int)(CLAMP(x, 0, 1) * last + 0.5F)];
}

/* Returns the farthest inland of a few points; with a `sign` of -1, the farthest out to sea. */
static Walker
find_remote_point(Continent *continent, float sign)
{
    Walker best = walker_new(continent->rng, 0, 0);
    float farthest = -G_MAXFLOAT;

    for (int i = 0; i < 2 * TRIES; i++) {
        float x = draw_between(continent->rng, 0.16F, 0.84F);
        float y = draw_between(continent->rng, 0.16F, 0.84F);

        if (sign * inland_at(continent, x, y) > farthest) {
            farthest = sign * inland_at(continent, x, y);
            best.x = x;
            best.y = y;
        }
    }
    return best;
}

static void
add_great_island(Continent *continent)
{
    Walker walker = find_remote_point(continent, -1);
    float turn = draw_between(continent->rng, -0.6F, 0.6F);
    Disc discs[3];

    for (int i = 0; i < 3; i++) {
        float room = -inland_at(continent, walker.x, walker.y) - 0.07F;
        float radius = draw_between(continent->rng, 0.035F, 0.08F);

        discs[i] = (Disc){walker.x, walker.y, MIN(radius, room)};
        walker_step(&walker, turn, 0.06F);
    }
    for (int i = 0; i < 3; i++)
        if (discs[i].radius > 0.01F)
            lay_disc(continent, discs[i], 1);
}

/* Returns how far the walker would go to reach the sea. */
static float
distance_to_sea(const Continent *continent, Walker walker)
{
    int steps = 0;

    while (steps < 25 && inland_at(continent, walker.x, walker.y) > -0.02F) {
        walker_step(&walker, 0, 0.04F);
        steps++;
    }
    return 0.04F * (float)steps;
}

/* Cuts a winding channel from the walker to the sea, with these radii at its two ends. */
static void
cut_channel(Continent *continent, Walker walker, float head, float mouth)
{
    float stride = MAX(distance_to_sea(continent, walker) / GULF_DISCS, 0.02F);
    float turn = draw_between(continent->rng, -0.5F, 0.5F);

    for (int i = 0; i <= GULF_DISCS; i++) {
        float radius = head + (mouth - head) * (float)i / GULF_DISCS;

        lay_disc(continent, (Disc){walker.x, walker.y, MAX(radius, 0.6F * stride)}, -1);
        walker_step(&walker, i < 2 ? turn : -0.6F * turn, stride);
    }
}

/* A gulf takes the thickest land, by a short way from the sea. */
static void
cut_gulf(Continent *continent, float inland_sea, gboolean strait)
{
    Walker head = find_remote_point(continent, 1);
    float shortest = G_MAXFLOAT;

    for (int i = 0; i < TRIES / 2; i++) {
        Walker way = walker_new(continent->rng, head.x, head.y);
        Walker back = {way.x, way.y, -way.dx, -way.dy};
        float length =
            distance_to_sea(continent, way) + (strait ? distance_to_sea(continent, back) : 0);

        if (length < shortest) {
            shortest = length;
            head = way;
        }
    }
    if (strait) {
        cut_channel(continent, head, 0.035F, 0.06F);
        cut_channel(continent, (Walker){head.x, head.y, -head.dx, -head.dy}, 0.035F, 0.06F);
    } else if (inland_sea > 0) {
        cut_channel(continent, head, 0.05F, 0.03F);
        for (int i = 0; i < 3; i++) {
            lay_disc(continent, (Disc){head.x, head.y, inland_sea * (0.8F - 0.15F * (float)i)}, -1);
            walker_step(&head, 1.5F, 0.6F * inland_sea);
        }
    } else {
        walker_step(&head, 0, draw_between(continent->rng, 0.3F, 0.55F) * shortest);
        cut_channel(continent, head, 0.03F, draw_between(continent->rng, 0.035F, 0.07F));
    }
}

/* Each part of the map for which `lands` asks a ground has land to put it on. */
static void
add_asked_lands(Continent *continent, JsonObject *lands)
{
    for (int part = 0; lands && compass_parts[part]; part++) {
        Biome biome = biome_named(mw_json_peek_string(lands, compass_parts[part]));
        MwPoint off = {part % 3 - 1, part / 3 - 1};

        for (int i = 0; i < 3 && biome != BIOMES && biome != WATER; i++) {
            float out = 0.27F - 0.1F * (float)i;

            lay_disc(continent,
                     (Disc){0.5F + out * (float)off.x, 0.5F + out * (float)off.y,
                            0.16F - 0.03F * (float)i},
                     1);
        }
    }
}

/* Moves the shore in or out until `water` of the lattice is sea, and keeps it off the border. */
static void
level_shore(Continent *continent, double water)
{
    int count = continent->size * continent->size;
    float level = field_quantile(continent->inland, count, water * count);
    float spacing = 1 / (float)(continent->size - 1);
    float *inland = continent->inland;

    for (int y = 0; y < continent->size; y++) {
        for (int x = 0; x < continent->size; x++, inland++) {
            float dx = MAX(fabsf((float)x * spacing - 0.5F) - (0.5F - MARGIN - CORNER), 0);
            float dy = MAX(fabsf((float)y * spacing - 0.5F) - (0.5F - MARGIN - CORNER), 0);

            *inland = MIN(*inland - level, CORNER - sqrtf(dx * dx + dy * dy));
        }
    }
}

static void
add_to_heights(const Continent *continent, Terrain *terrain, float weight)
{
    MwRect bounds = terrain->land->bounds;
    float last = (float)(continent->size - 1);
    float stride = last / (float)bounds.width;
    float *height = terrain->height;

    for (int y = 0; y < bounds.height; y++) {
        float down = ((float)y + 0.5F) * last / (float)bounds.height;
        const float *above = continent->inland + (gsize)down * continent->size;
        float row[FINEST_LATTICE] = {0};

        down -= (float)(int)down;
        for (int x = 0; x < continent->size; x++)
            row[x] = weight * (above[x] + (above[x + continent->size] - above[x]) * down);
        for (int x = 0; x < bounds.width; x++) {
            float across = ((float)x + 0.5F) * stride;
            int left = (int)across;

            *height++ += row[left] + (row[left + 1] - row[left]) * (across - (float)left);
        }
    }
}

void
continent_raise(Terrain *terrain, float weight)
{
    const Land *land = terrain->land;
    Continent continent = {&terrain->rng, draw_form(&terrain->rng),
                           .size = CLAMP(land->side / 2, 16, FINEST_LATTICE)};
    const Form *form = continent.form;
    double water = mw_job_number(land->job, "water");
    /* A small map has no room for more than a bay. */
    gboolean roomy = land->side >= 30;

    for (int i = 0; i < continent.size * continent.size; i++)
        continent.inland[i] = -1;
    grow_skeleton(&continent);
    fit_skeleton(&continent);
    for (int i = 0; i < continent.count; i++)
        lay_disc(&continent, continent.discs[i], 1);
    level_shore(&continent, water);
    for (int i = 0; i < (roomy ? form->gulfs : 1); i++)
        cut_gulf(&continent, i || !roomy ? 0 : form->inland_sea, !i && roomy && form->strait);
    for (int i = 0; i < form->great_islands; i++)
        add_great_island(&continent);
    add_asked_lands(&continent, mw_json_peek_object(mw_job_options(land->job), "lands"));
    add_to_heights(&continent, terrain, weight * (float)land->side);
}
