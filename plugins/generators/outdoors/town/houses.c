/* Rows of houses. Each street is lined from end to end with shallow ones, the outermost are taken
 * away until the count is right, and those that stay grow back into their blocks. */
#include "town.h"

#define SLIDE 0.3
#define GROWTH_TRIES 3

/* The stretch of remoteness that one round of building fills. */
typedef struct {
    int least, most;
} Belt;

/* Returns from 0, where houses stand wall to wall, to 1 and more. */
static double
looseness(const Town *town, int remoteness)
{
    if (town->crowding || remoteness < town->dense)
        return 0;
    return MIN(1.2, (town->dense ? 0.15 : 0.5) +
                        (remoteness - town->dense) / (town->districts->len ? 170.0 : 110.0));
}

static const Shape *
choose_shape(const Town *town, const Shapes *shapes)
{
    return shapes->items[mw_rng_range(town->rng, 0, shapes->count - 1)];
}

/* Builds a house whose front begins `along` the street. Returns its width, or 0. */
static int
build_house(Town *town, int street, double along, int hand, const Shape *shape, double loose)
{
    Lot lot = {.kind = NO_KIND, .shape = shape};

    if (along + shape->front > street_length(town_street(town, street)) + 1)
        return 0;
    lot.frontage = town_frontage(town, street, along + shape->front / 2.0, hand);
    if (loose > 0) {
        lot.frontage.setback += random_between(town->rng, 0, 0.55) * MIN(1, loose);
        lot.frontage.outward =
            vec_turn(lot.frontage.outward, vec_of_angle(random_between(town->rng, -0.015, 0.015)));
    }
    lot.mirrored = mw_rng_chance(town->rng, 1, 2);
    if (!town_fit_lot(town, &lot))
        return 0;
    lot.district = town_district_at(town, lot.middle);
    lot.rank = town_remoteness(town, lot.middle) + random_between(town->rng, 0, 14);
    /* Houses string out along the main roads, and farthest in a suburb. */
    if (lot.rank > 100) {
        gboolean is_on_main = town_street(town, street)->rank == MAIN_STREET;

        lot.rank = 100 + (lot.rank - 100) * (is_on_main ? 0.5 : 1) * (lot.district >= 0 ? 0.4 : 1);
    }
    town_flag_around(town, town_put_lot(town, &lot), 0, IS_COVERED);
    return shape->front;
}

static void
build_row(Town *town, int street, int hand, Belt belt)
{
    double length = street_length(town_street(town, street));
    const GArray *line = town_street(town, street)->line;
    const Shape *shape = NULL;

    for (double along = 0; along < length - 1;) {
        /* Roughly where the middle of the smallest house would be. */
        guint index = MIN((guint)(along / LINE_STEP), line->len - 3);
        Vec way = vec_sub(VEC_AT(line, index + 2), VEC_AT(line, index));
        Vec within = vec_add(VEC_AT(line, index + 2), vec_right(way), 1.45 * hand);
        int remoteness = town_remoteness(town, within);

        if (remoteness < belt.least || remoteness > belt.most) {
            along += 1;
            continue;
        }
        if (town_is(town, vec_cell(within),
                    IS_COVERED | IS_SQUARE | IS_WATER | IS_WALL | IS_GREEN)) {
            along += 2 * SLIDE;
            continue;
        }
        if (!shape) {
            int style = town_style_of(town, town_district_at(town, within));

            shape = town->crowding ? town->tables->smallest
                                   : choose_shape(town, &town->tables->styles[style].shapes);
        }

        double loose = looseness(town, remoteness);
        int width = build_house(town, street, along, hand, shape, loose);

        if (!width && shape != town->tables->smallest &&
            (loose == 0 || mw_rng_chance(town->rng, 1, 4)))
            width = build_house(town, street, along, hand, town->tables->smallest, loose);
        along += width ? width + loose * random_between(town->rng, 0.2, 2.4) : SLIDE;
        shape = width ? NULL : shape;
    }
}

/* Returns how many buildings of the rows are wanted. A mill cannot stand in one. */
static int
count_wanted(const Town *town)
{
    int count = 0;

    for (int kind = 0; kind < town->tables->kind_count; kind++)
        if (kind != KIND_WATERMILL &&
            (town->programme->is_exact[kind] ||
             (town->tables->kinds[kind].environ && kind != KIND_WINDMILL)))
            count += town->programme->wanted[kind] - town->built[kind];
    return count;
}

static int
compare_ranks(gconstpointer a, gconstpointer b)
{
    double difference = (*(Lot *const *)a)->rank - (*(Lot *const *)b)->rank;

    return (difference > 0) - (difference < 0);
}

void
town_build_rows(Town *town)
{
    static const Belt belts[] = {{0, 100}, {101, 150}, {151, G_MAXUINT8}};
    guint first = town->lots->len;
    guint wanted = count_wanted(town);

    for (guint i = 0; i < G_N_ELEMENTS(belts); i++) {
        /* However many stand within the outline, some line the roads out. */
        StreetRank last = town->lots->len - first < wanted ? TRACK : MAIN_STREET;

        if (last == MAIN_STREET && (i > 1 || !town->districts->len))
            break;
        for (StreetRank rank = SQUARE_SIDE; rank <= last; rank++) {
            for (int street = 0; street < (int)town->streets->len; street++) {
                if (town_street(town, street)->rank != rank)
                    continue;
                build_row(town, street, -1, belts[i]);
                if (rank != SQUARE_SIDE)
                    build_row(town, street, 1, belts[i]);
            }
        }
    }

    g_autoptr(GPtrArray) houses = g_ptr_array_sized_new(town->lots->len - first);

    for (guint i = first; i < town->lots->len; i++)
        g_ptr_array_add(houses, town_lot(town, i));
    g_ptr_array_sort(houses, compare_ranks);
    for (guint i = wanted; i < houses->len; i++)
        town_remove_lot(town, houses->pdata[i]);
}

static void
grow(Town *town, const Lot *lot)
{
    const Shapes *grown = &town->tables->styles[town_style_of(town, lot->district)].grown;
    int first = mw_rng_range(town->rng, 0, grown->count - 1);
    int most = G_MAXINT;

    /* After a shape that does not fit, only a smaller one is worth a try. */
    for (int i = 0, tries = 0; i < grown->count && tries < GROWTH_TRIES; i++) {
        Lot larger = *lot;

        larger.shape = grown->items[(first + i) % grown->count];
        if (larger.shape->front != lot->shape->front || larger.shape->area >= most)
            continue;
        if (larger.shape == lot->shape)
            return;
        if (town_fit_lot(town, &larger)) {
            town_put_lot(town, &larger);
            return;
        }
        most = larger.shape->area;
        tries++;
    }
}

void
town_grow_houses(Town *town)
{
    for (guint i = 0; i < town->lots->len; i++)
        if (town_lot(town, i)->kind == NO_KIND && !town_lot(town, i)->is_removed)
            grow(town, town_lot(town, i));
}
