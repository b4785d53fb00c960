/* The patchwork of fields and gardens. The map is cut in two again and again, as a convex polygon,
 * and hedges follow some of the cuts. Roads, water, woods and buildings then cut the parcels. */
#include "town.h"

#define MOST_SIDES 12
#define LONGEST_FIELD 17
#define SMALLEST_FIELD 9
#define SMALLEST_GARDEN 4
#define SMALLEST_HEDGED 110
#define SHORTEST_HEDGE 5
#define WOOD_SIZE 15
/* Gardens reach this remoteness, and market gardens and orchards the next. */
#define TOWN_BELT 100
#define NEAR_BELT 125

typedef struct {
    Vec corners[MOST_SIDES];
    int count;
} Parcel;

typedef struct {
    Town *town;
    const Countryside *countryside;
    /* For each cell, a number that tells its parcel from those round it; 0 where nothing is sown.
     */
    guint16 *parcels;
    guint count;
} Survey;

static gboolean
is_vacant(const Plot *plot)
{
    return !plot->lot && plot->use == USE_WILD &&
           !(plot->is & (IS_UNBUILDABLE | IS_RESERVED | IS_BESIDE_BUILDING));
}

static void
plant_woods(const Survey *survey)
{
    Town *town = survey->town;

    if (!survey->countryside->woods)
        return;

    g_autofree float *noise = mw_noise_new(town->rng, town->bounds.width, town->bounds.height,
                                           (float)MIN(WOOD_SIZE + town->land->side / 10, 50), 2);
    float line = 0.88F - 0.0075F * (float)survey->countryside->woods;

    for (gsize i = 0, area = land_area(town->land); i < area; i++) {
        Plot *plot = &town->plots[i];

        if (plot->remoteness > 112 &&
            noise[i] + 0.003F * (float)(MIN(plot->remoteness, 200) - 175) > line &&
            (is_vacant(plot) || ((plot->is & ~IS_NEAR_BRIDGE) == IS_SHORE && !plot->lot)))
            plot->use = USE_WOOD;
    }
}

/* Returns the part of a parcel that lies to the right of a line, and stores the ends of the cut. */
static Parcel
clip(const Parcel *parcel, Vec through, Vec way, Vec cut[2])
{
    Parcel part = {0};

    for (int i = 0; i < parcel->count; i++) {
        Vec from = parcel->corners[i];
        Vec to = parcel->corners[(i + 1) % parcel->count];
        double here = vec_cross(way, vec_sub(from, through));
        double there = vec_cross(way, vec_sub(to, through));

        if (here >= 0 && part.count < MOST_SIDES)
            part.corners[part.count++] = from;
        if ((here >= 0) != (there >= 0) && part.count < MOST_SIDES)
            part.corners[part.count++] = cut[here >= 0] = vec_mix(from, to, here / (here - there));
    }
    return part;
}

static void
number_cells(Survey *survey, const Parcel *parcel, double top, double bottom)
{
    const Town *town = survey->town;
    guint16 number = 1 + survey->count++ % G_MAXUINT16;

    for (int y = MAX(0, round_off(top)); y < MIN(town->bounds.height, round_off(bottom)); y++) {
        double left = town->bounds.width;
        double right = 0;

        for (int i = 0; i < parcel->count; i++) {
            Vec from = parcel->corners[i];
            Vec to = parcel->corners[i + 1 < parcel->count ? i + 1 : 0];

            if ((from.y <= y + 0.5) != (to.y <= y + 0.5)) {
                double x = from.x + (to.x - from.x) * (y + 0.5 - from.y) / (to.y - from.y);

                left = MIN(left, x);
                right = MAX(right, x);
            }
        }
        for (int x = MAX(0, round_off(left)); x < MIN(town->bounds.width, round_off(right)); x++) {
            const Plot *plot = town_at(town, (MwPoint){x, y});

            if (is_vacant(plot) && !plot->hedge)
                survey->parcels[(gsize)y * town->bounds.width + x] = number;
        }
    }
}

static gboolean
suits_a_hedge(const Town *town, MwPoint at)
{
    return is_vacant(town_at(town, at)) && town_at(town, at)->remoteness > TOWN_BELT + 10;
}

static void
plant_hedge(Town *town, const Vec cut[2])
{
    g_autoptr(GArray) path = line_trace(cut, 2, town->bounds);

    for (guint first = 0, end = 0; first < path->len; first = ++end) {
        while (end < path->len && suits_a_hedge(town, CELL_AT(path, end)))
            end++;
        for (guint i = first + 1; i < end && end - first >= SHORTEST_HEDGE; i++) {
            MwPoint from = CELL_AT(path, i - 1);
            MwPoint to = CELL_AT(path, i);

            town_at(town, from)->hedge |= ARM(side_toward(from, to));
            town_at(town, to)->hedge |= ARM(side_toward(to, from));
        }
    }
}

static void
divide(Survey *survey, const Parcel *parcel)
{
    Town *town = survey->town;
    Vec longest = {0};
    Vec least = parcel->corners[0];
    Vec most = least;
    double area = 0;

    for (int i = 0; i < parcel->count; i++) {
        Vec at = parcel->corners[i];
        Vec edge = vec_sub(parcel->corners[(i + 1) % parcel->count], at);

        area += vec_cross(at, edge) / 2;
        longest = vec_dot(edge, edge) > vec_dot(longest, longest) ? edge : longest;
        least = (Vec){MIN(least.x, at.x), MIN(least.y, at.y)};
        most = (Vec){MAX(most.x, at.x), MAX(most.y, at.y)};
    }

    Vec middle = vec_mix(least, most, 0.5);
    double length = MAX(most.x - least.x, most.y - least.y);
    double usual = CLAMP(town_remoteness(town, middle) - 65, 30, MIN(105, 25 + town->land->side));

    if (parcel->count < 3 ||
        (area < usual * random_between(town->rng, 0.7, 1.4) && length < LONGEST_FIELD)) {
        number_cells(survey, parcel, least.y, most.y);
        return;
    }

    /* The last cut may run the long way, to make strips. */
    gboolean is_strip = area < 2 * usual && length < LONGEST_FIELD && area > 6.5 * length &&
                        mw_rng_chance(town->rng, 1, 2);
    double tilt = area > 6 * usual ? 0.045 : 0.015;
    Vec along = vec_turn(vec_unit(longest), vec_of_angle(random_between(town->rng, -tilt, tilt)));
    Vec way = is_strip ? along : vec_right(along);
    Vec through =
        vec_add(middle, along, is_strip ? 0 : length * random_between(town->rng, -0.12, 0.12));
    Vec cut[2] = {through, through};
    Parcel halves[] = {clip(parcel, through, way, cut),
                       clip(parcel, through, vec_scale(way, -1), cut)};

    if (halves[0].count < 3 || halves[1].count < 3) {
        number_cells(survey, parcel, least.y, most.y);
        return;
    }
    if (!is_strip && area > SMALLEST_HEDGED &&
        mw_rng_chance(town->rng, survey->countryside->hedges, 100))
        plant_hedge(town, cut);
    divide(survey, &halves[0]);
    divide(survey, &halves[1]);
}

/* Returns the fields: what is joined of each parcel, by squares of four cells, so that none has a
 * sliver. */
static Areas
find_fields(const Survey *survey)
{
    MwRect bounds = survey->town->bounds;
    gsize width = bounds.width;
    g_autofree guint8 *open = g_malloc0(width * bounds.height);

    for (gsize y = 0; y + 1 < (gsize)bounds.height; y++) {
        for (gsize i = y * width; i + 1 < (y + 1) * width; i++) {
            const guint16 *own = &survey->parcels[i];

            if (own[0] && own[0] == own[1] && own[0] == own[width] && own[0] == own[width + 1]) {
                open[i] |= ARM(MW_EAST) | ARM(MW_SOUTH);
                open[i + 1] |= ARM(MW_WEST) | ARM(MW_SOUTH);
                open[i + width] |= ARM(MW_EAST) | ARM(MW_NORTH);
                open[i + width + 1] |= ARM(MW_WEST) | ARM(MW_NORTH);
            }
        }
    }
    return areas_find(bounds, open);
}

typedef struct {
    gboolean is_chosen, is_turned;
    Use use;
} Crop;

/* `at` is the field's first cell. It differs from the fields before it, or they would merge. */
static Crop
choose_crop(const Survey *survey, MwPoint at, guint size)
{
    Town *town = survey->town;
    int remoteness = town_remoteness(town, (Vec){at.x + 1, MIN(at.y + 2, town->bounds.height - 1)});
    int belt = remoteness < TOWN_BELT || size < 2 * SMALLEST_FIELD ? 0
               : remoteness < NEAR_BELT                            ? 1
                                                                   : 2;
    Crop crop = {TRUE, mw_rng_chance(town->rng, 1, 2)};
    MwPoint north = {at.x + 1, MAX(0, at.y - 1)};
    MwPoint west = {MAX(0, at.x - 1), at.y};

    if (size < (remoteness < NEAR_BELT ? SMALLEST_GARDEN : SMALLEST_FIELD))
        return crop;
    if (!belt && remoteness >= NEAR_BELT)
        belt = 2;
    for (int try = 0; try < 3; try++) {
        crop.use = town_choose(town, &survey->countryside->uses[belt]);
        if (crop.use == USE_WILD ||
            (crop.use != town_at(town, north)->use && crop.use != town_at(town, west)->use))
            break;
    }
    return crop;
}

void
town_lay_fields(Town *town)
{
    Vec size = {town->bounds.width, town->bounds.height};
    g_autofree guint16 *parcels = g_new0(guint16, land_area(town->land));
    Survey survey = {town, town_countryside(mw_job_string(town->land->job, "ground")), parcels};

    plant_woods(&survey);
    divide(&survey, &(Parcel){{{0, 0}, {size.x, 0}, size, {0, size.y}}, 4});

    g_auto(Areas) fields = find_fields(&survey);
    g_autofree Crop *crops = g_new0(Crop, fields.sizes->len);
    const guint *label = fields.labels;

    MW_FOR_CELLS (at, town->bounds) {
        Plot *plot = town_at(town, at);
        Crop *crop = &crops[*label];

        if (*label && !crop->is_chosen)
            *crop = choose_crop(&survey, at, g_array_index(fields.sizes, guint, *label));
        if (*label++ && !plot->hedge) {
            plot->use = crop->use;
            plot->is |= crop->is_turned && crop->use >= USE_WHEAT ? IS_TURNED : 0;
        }
    }
}
