/* A town's sea and river. Each is a curve that never doubles back along its side of the map. */
#include "town.h"

#define SHALLOWS 5
#define QUAY_SPACING 5
/* In hundredths of a cell. */
#define BANK_CLEARANCE 60

/* Returns the point that is `along` a side from its north or west end, and `inward` of it. */
static Vec
from_side(const Town *town, MwDirection side, double along, double inward)
{
    if (side % 2)
        return (Vec){side == MW_WEST ? inward : town->bounds.width - inward, along};
    return (Vec){along, side == MW_NORTH ? inward : town->bounds.height - inward};
}

Vec
town_shore_point(const Town *town, double along, double inward)
{
    MwDirection sea = town->programme->sea;
    int index = CLAMP((int)along, 0, land_side_length(town->land, sea) - 1);

    return from_side(town, sea, along, town->sea_depths[index] + inward);
}

/* Returns 1 at 0, falling smoothly to a quarter at 1 and -1. */
static double
bump(double x)
{
    return 1 / ((1 + x * x) * (1 + x * x));
}

/* A bay before the town, with a headland to one side of it. */
static void
lay_sea(Town *town)
{
    Land *land = town->land;
    MwDirection sea = town->programme->sea;
    int length = land_side_length(land, sea);
    int across = land_side_length(land, CLOCKWISE(sea));
    double scale = MIN(across, 1.2 * length);
    double bay = length * random_between(town->rng, 0.45, 0.55);
    double bay_width = scale * random_between(town->rng, 0.16, 0.3);
    double bay_depth = scale * random_between(town->rng, 0.07, 0.14);
    double cape = bay + bay_width * (mw_rng_chance(town->rng, 1, 2) ? 1.3 : -1.3);
    double lean = random_between(town->rng, -0.12, 0.12) * scale / length;
    Ripple ripple = ripple_new(town->rng, MIN(0.025 * scale, 4), MIN(0.3 * scale + 6, 60));

    town->sea_depths = g_new(double, length);
    for (int along = 0; along < length; along++) {
        /* A pier needs three cells of straight shore. */
        int at_quay = along - along % QUAY_SPACING + 1;
        int place =
            along % QUAY_SPACING < 3 && fabs(at_quay - bay) < 0.7 * town->radius ? at_quay : along;
        double depth = 0.18 * scale + lean * (place - bay) + ripple_at(&ripple, place) +
                       bay_depth * bump((place - bay) / bay_width) -
                       0.08 * scale * bump((place - cape) / (0.15 * scale));

        town->sea_depths[along] = depth = MAX(1, depth);
        for (int inward = 0; inward < round_off(depth); inward++) {
            MwPoint at = land_border_cell(land, sea, along, inward);

            land_at(land, at)->biome = inward < depth - SHALLOWS ? DEEP_WATER : WATER;
            town_at(town, at)->is |= IS_SEA;
        }
    }
    town->middle = town_shore_point(
        town, bay, MIN(0.28 * across, MAX(town->square_radius + 3.5, 0.5 * town->radius)));
}

/* Like MAX(value, 0), with a rounded corner. */
static double
soften(double value)
{
    return (value + sqrt(value * value + 3)) / 2;
}

static void
lay_river(Town *town)
{
    Land *land = town->land;
    MwDirection side = town->programme->river;
    int length = land_side_length(land, side);
    int across = land_side_length(land, CLOCKWISE(side));
    double scale = MIN(MIN(across, length), 240);
    double width = CLAMP(0.03 * scale + 0.9, 1, 3.6) * random_between(town->rng, 0.85, 1.1);
    Vec corner = from_side(town, side, 0, 0);
    double abreast = side % 2 ? town->middle.y : town->middle.x;
    double middle = fabs(vec_dot(vec_sub(town->middle, corner), vec_of_side(side)));
    double nearest =
        MIN(middle, across / 2.0) - town->square_radius - width / 2 - MIN(3.5, scale / 12);
    double apart = scale * random_between(town->rng, 0.02, 0.07);
    double lean = random_between(town->rng, -0.4, 0.4);
    double curl = random_between(town->rng, -0.3, 0.3) / length;
    Ripple ripple = ripple_new(town->rng, 0.065 * scale, 0.45 * scale + 10);

    town->river = g_array_sized_new(FALSE, FALSE, sizeof(Vec), length);
    for (int along = 0; along < length; along++) {
        double inward[2];

        for (int end = 0; end < 2; end++) {
            double off = along + end - abreast;
            double away = apart + soften(lean * off + curl * off * off) + ripple_at(&ripple, off);
            /* It keeps clear of the square, and less so of the road that it runs beside. */
            double leeway = 0.04 * scale * (1 - bump(off / town->radius));

            inward[end] = width / 2 + 1 + soften(nearest + leeway - soften(away) - width / 2 - 1);
        }

        Vec point = from_side(town, side, along + 0.5, (inward[0] + inward[1]) / 2);
        double slope = inward[1] - inward[0];
        double half = width / 2 * sqrt(1 + slope * slope);
        int first =
            MIN(round_off((inward[0] + inward[1]) / 2 - half), (int)MIN(inward[0], inward[1]));
        int last =
            MAX(round_off((inward[0] + inward[1]) / 2 + half) - 1, (int)MAX(inward[0], inward[1]));

        if (!town_is(town, vec_cell(point), IS_SEA))
            g_array_append_val(town->river, point);
        for (int i = MAX(0, first); i <= MIN(last, across - 1); i++) {
            Cell *cell = land_at(land, land_border_cell(land, side, along, i));

            cell->biome = MIN(cell->biome, WATER);
        }
    }
}

double
town_beyond_river(const Town *town, Vec at)
{
    if (!town->river || !town->river->len)
        return -G_MAXDOUBLE;

    MwDirection side = town->programme->river;
    Vec off = vec_sub(at, VEC_AT(town->river, 0));
    int along = CLAMP(round_off(side % 2 ? off.y : off.x), 0, (int)town->river->len - 1);

    return vec_dot(vec_sub(at, VEC_AT(town->river, along)), vec_of_side(side));
}

/* Smoothing the coast floods a few more cells, which belong to the water that they touch. */
static void
note_water(Town *town)
{
    const Cell *cell = town->land->cells;

    MW_FOR_CELLS (at, town->bounds) {
        Plot *plot = town_at(town, at);

        if (is_water(cell)) {
            if (!(plot->is & IS_SEA))
                plot->is |= town->river ? IS_RIVER : IS_SEA;
            plot->disc_radius = BANK_CLEARANCE;
        } else if (cell->shore) {
            plot->is |= IS_SHORE;
        }
        cell++;
    }
}

void
town_lay_water(Town *town)
{
    const Programme *programme = town->programme;

    town->middle.x = town->bounds.width * random_between(town->rng, 0.47, 0.53);
    town->middle.y = town->bounds.height * random_between(town->rng, 0.47, 0.53);
    if (programme->sea < 0 && programme->river < 0)
        return;
    if (programme->sea >= 0)
        lay_sea(town);
    if (programme->river >= 0) {
        if (programme->sea != OPPOSITE(programme->river))
            town->middle =
                vec_add(town->middle, vec_of_side(programme->river),
                        -0.04 * land_side_length(town->land, CLOCKWISE(programme->river)));
        lay_river(town);
    }
    coast_smooth(town->land);
    note_water(town);
}
