/* The built-up area: an irregular polygon that every ray from the town's middle leaves once. */
#include "town.h"

#define USUAL_CORE 0.3
#define CELLS_PER_CASTLE 130
#define SMALLEST_WALLED_RADIUS 8
/* From the middle of the river. */
#define NARROWEST_FAR_BANK 9
#define WALL_FROM_RIVER 3
#define SAMPLES_PER_SIDE 28
#define HISTOGRAM_BARS 256

/* Returns the cells that the buildings within the outline need, with their streets and yards. */
static double
needed_area(const Town *town)
{
    const Programme *programme = town->programme;
    double each = (programme->size < TOWN   ? 13
                   : programme->size < CITY ? 10.8
                                            : 10.2) +
                  130.0 / (programme->size + 3);
    double core = mw_job_number(town->land->job, "core") / USUAL_CORE;
    double area = (each * programme->size + CELLS_PER_CASTLE * programme->wanted[KIND_CASTLE]) *
                  core * core * (1 + 0.4 * town->crowding);

    return MAX(area,
               programme->is_walled ? G_PI * SMALLEST_WALLED_RADIUS * SMALLEST_WALLED_RADIUS : 30);
}

void
town_choose_form(Town *town)
{
    const Programme *programme = town->programme;
    int shorter = MIN(town->bounds.width, town->bounds.height);
    int draw = mw_rng_range(town->rng, 1, 100);

    town->radius = sqrt(needed_area(town) / G_PI);
    town->square_radius = MIN(MIN(8, shorter / 8.0), 1.3 + 0.19 * sqrt(programme->size));
    town->dense = programme->size < MARKET_TOWN ? 0 : programme->size < TOWN ? 55 : 88;
    if (programme->is_walled || town->crowding)
        town->dense = 100;
    if (programme->size >= TOWN || programme->is_walled || programme->sea >= 0 || shorter < 24 ||
        town->crowding)
        return;
    if (draw <= 35) {
        town->form = GREEN_VILLAGE;
        town->square_radius += 1;
        town->dense = 0;
    } else if (draw <= 65) {
        town->form = STREET_VILLAGE;
        town->square_radius = 1.6;
    }
}

/* Returns how far a point is from the middle, as a share of the way to the outline. `sector` holds
 * the corner from which to look for the point's edge, and is left at that edge. */
static inline double
measure(const GArray *outline, Vec off, guint *sector)
{
    for (;;) {
        guint next = *sector + 1 < outline->len ? *sector + 1 : 0;
        Vec from = VEC_AT(outline, *sector);
        Vec to = VEC_AT(outline, next);

        if (vec_cross(from, off) < 0)
            *sector = (*sector ? *sector : outline->len) - 1;
        else if (vec_cross(to, off) > 0)
            *sector = next;
        else
            return vec_cross(off, vec_sub(to, from)) / vec_cross(from, to);
    }
}

Vec
town_point_toward(const Town *town, Vec direction, double share)
{
    guint sector = 0;

    return vec_add(town->middle, direction, share / measure(town->outline, direction, &sector));
}

/* Returns how many times longer from east to west than from north to south the town is. */
static double
choose_stretch(const Town *town)
{
    const Programme *programme = town->programme;
    double stretch = random_between(town->rng, 0.8, 1.25);

    if (town->form == STREET_VILLAGE)
        stretch = __builtin_popcount(programme->ways & EAST_WEST) >
                          __builtin_popcount(programme->ways & NORTH_SOUTH)
                      ? 2
                      : 0.5;
    else if (programme->sea >= 0)
        stretch *= programme->sea % 2 ? 0.9 : 1.1;
    return stretch * town->bounds.width / town->bounds.height;
}

/* Between a circle and a square, with a few broad lobes. */
static void
draw_corners(Town *town)
{
    int count = CLAMP(round_off(town->radius / 2.6), 8, MOST_CORNERS);
    double stretch = sqrt(choose_stretch(town));
    double squareness = random_between(town->rng, 0.1, 0.7);
    Vec tilt = vec_of_angle(random_between(town->rng, -0.06, 0.06));
    double phases[4];

    for (guint i = 0; i < G_N_ELEMENTS(phases); i++)
        phases[i] = random_between(town->rng, 0, 1);
    for (int i = 0; i < count; i++) {
        double angle = phases[0] + (i + random_between(town->rng, -0.25, 0.25)) / count;
        Vec way = vec_of_angle(angle);
        double length = random_between(town->rng, 0.95, 1.05) + 0.09 * sine(angle + phases[1]) +
                        0.09 * sine(3 * angle + phases[2]) + 0.04 * sine(5 * angle + phases[3]);

        length *= town->radius / (1 - squareness + squareness * MAX(fabs(way.x), fabs(way.y)));
        way = vec_turn(way, tilt);
        way = (Vec){way.x * length * stretch, way.y * length / stretch};
        g_array_append_val(town->outline, way);
    }
}

/* Returns by how much to enlarge the outline, so that it holds enough dry land. */
static double
find_enlargement(const Town *town)
{
    MwPoint stride = {1 + town->bounds.width / SAMPLES_PER_SIDE,
                      1 + town->bounds.height / SAMPLES_PER_SIDE};
    int histogram[HISTOGRAM_BARS] = {0};
    double wanted = needed_area(town) / (stride.x * stride.y);
    guint sector = 0;
    int bar = 0;

    for (MwPoint at = {0, stride.y / 2}; at.y < town->bounds.height; at.y += stride.y) {
        for (at.x = stride.x / 2; at.x < town->bounds.width; at.x += stride.x) {
            double share = measure(town->outline, vec_sub(vec_of_cell(at), town->middle), &sector);

            if (!town_is(town, at, IS_WATER | IS_SHORE))
                histogram[(int)MIN(100 * share, HISTOGRAM_BARS - 1)]++;
        }
    }
    for (int held = 0; held < wanted && bar < HISTOGRAM_BARS; bar++)
        held += histogram[bar];
    return MAX(0.8, bar / 100.0);
}

/* Returns the share of a corner's offset that keeps it on the map, with room outside. */
static double
share_that_fits(double middle, double off, int side)
{
    double margin = MIN(side / 4.0, 2.5 + side / 30.0);
    double room = MAX(0.5, (off > 0 ? side - middle : middle) - margin);

    return fabs(off) > room ? room / fabs(off) : 1;
}

/* A wall does not cross the river for a strip that has no room for houses. */
static void
keep_to_one_bank(Town *town)
{
    for (guint i = 0; i < town->outline->len; i++)
        if (town_beyond_river(town, vec_add(town->middle, VEC_AT(town->outline, i), 1)) >
            NARROWEST_FAR_BANK)
            return;
    for (guint i = 0; i < town->outline->len; i++) {
        Vec *corner = &VEC_AT(town->outline, i);

        while (town_beyond_river(town, vec_add(town->middle, *corner, 1)) > -WALL_FROM_RIVER &&
               vec_length(*corner) > 1.5 * town->square_radius + 3)
            *corner = vec_scale(*corner, 0.96);
    }
}

void
town_draw_outline(Town *town)
{
    draw_corners(town);

    double enlargement = find_enlargement(town);
    Plot *plot = town->plots;
    guint sector = 0;

    for (guint i = 0; i < town->outline->len; i++) {
        Vec corner = vec_scale(VEC_AT(town->outline, i), enlargement);
        double across = share_that_fits(town->middle.x, corner.x, town->bounds.width);
        double down = share_that_fits(town->middle.y, corner.y, town->bounds.height);

        VEC_AT(town->outline, i) = vec_scale(corner, MIN(across, down));
    }
    if (town->programme->is_walled)
        keep_to_one_bank(town);
    MW_FOR_CELLS (at, town->bounds) {
        double share = measure(town->outline, vec_sub(vec_of_cell(at), town->middle), &sector);

        (plot++)->remoteness = (guint8)MIN(100 * share, G_MAXUINT8);
    }
}
