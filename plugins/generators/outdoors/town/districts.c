/* A district is the part of the town that is nearest to its middle. */
#include "town.h"

#define BUILDINGS_PER_DISTRICT 45
#define MOST_DISTRICTS 48
#define GUESSES 16

static void
add_district(Town *town, DistrictKind kind, Vec middle)
{
    District district = {kind, mw_rect_clamp(town->bounds, vec_cell(middle))};

    g_array_append_val(town->districts, district);
}

/* Returns the nearest district and stores how far it is, with suburbs or without. */
static int
find_nearest(const Town *town, Vec at, gboolean is_suburb, double *distance)
{
    double least = G_MAXDOUBLE;
    int nearest = -1;

    for (int i = 0; i < (int)town->districts->len; i++) {
        const District *district = town_district(town, i);
        Vec off = vec_sub(at, vec_of_cell(district->middle));

        if ((district->kind == DISTRICT_SUBURB) == is_suburb && vec_dot(off, off) < least) {
            least = vec_dot(off, off);
            nearest = i;
        }
    }
    *distance = sqrt(least);
    return nearest;
}

/* Returns the guess that is farthest from the other districts. It is on a street if `on_street`. */
static Vec
find_room(Town *town, gboolean on_street)
{
    Vec best = town->middle;
    double most = 0;

    for (int i = 0; i < GUESSES; i++) {
        Vec direction = vec_of_angle(random_between(town->rng, 0, 1));
        Vec at = town_point_toward(town, direction, random_between(town->rng, 0.55, 0.75));
        double distance;

        for (int j = 0; on_street && j < 200 && !town_is(town, vec_cell(at), IS_STREET); j++) {
            direction = vec_turn(direction, vec_of_angle(0.1 / town->radius));
            at = town_point_toward(town, direction, 0.55);
        }
        find_nearest(town, at, FALSE, &distance);
        if (distance > most && !town_is(town, vec_cell(at), IS_WATER | IS_SHORE | IS_RESERVED)) {
            most = distance;
            best = at;
        }
    }
    return best;
}

static void
add_docks(Town *town)
{
    const Programme *programme = town->programme;

    if (programme->sea >= 0) {
        double along = programme->sea % 2 ? town->middle.y : town->middle.x;

        add_district(town, DISTRICT_DOCKS, town_shore_point(town, along, 2));
        return;
    }
    for (guint i = 0; town->river && programme->size >= CITY && i < town->river->len; i++) {
        if (town_remoteness(town, VEC_AT(town->river, i)) < 72) {
            add_district(town, DISTRICT_DOCKS, VEC_AT(town->river, i));
            return;
        }
    }
}

/* On a main street, a little way outside the town. */
static void
add_suburbs(Town *town, int count)
{
    for (guint i = 0; i < town->streets->len && count > 0; i++) {
        const Street *street = town_street(town, (int)i);

        for (guint j = 0; j < street->line->len && street->rank == MAIN_STREET; j++) {
            int remoteness = town_remoteness(town, VEC_AT(street->line, j));

            if (remoteness > 112 && remoteness < 125) {
                add_district(town, DISTRICT_SUBURB, VEC_AT(street->line, j));
                count--;
                break;
            }
        }
    }
}

/* A city's greater districts have squares of their own. */
static void
add_inner_district(Town *town, DistrictKind kind)
{
    int size = town->programme->size;
    gboolean has_square =
        (kind == DISTRICT_TEMPLE && size >= CITY) ||
        ((kind == DISTRICT_CRAFTS || kind == DISTRICT_MARKET) && size >= 2 * CITY);
    Vec middle = find_room(town, has_square || kind == DISTRICT_TEMPLE);
    double distance;

    find_nearest(town, middle, FALSE, &distance);
    if (distance < 4)
        return;
    add_district(town, kind, middle);
    if (has_square && town_is(town, vec_cell(middle), IS_STREET))
        town_open_square(town, middle, random_between(town->rng, 2, 2.7));
}

void
town_choose_districts(Town *town)
{
    static const DistrictKind kinds[] = {DISTRICT_TEMPLE, DISTRICT_CRAFTS, DISTRICT_POOR,
                                         DISTRICT_RICH,   DISTRICT_POOR,   DISTRICT_CRAFTS,
                                         DISTRICT_MARKET};
    const Programme *programme = town->programme;
    int count = MIN(MOST_DISTRICTS, 2 + programme->size / BUILDINGS_PER_DISTRICT);

    if (programme->size < TOWN)
        return;
    add_district(town, DISTRICT_MARKET, town->middle);
    if (town->built[KIND_CASTLE])
        add_district(town, DISTRICT_KEEP, town_lot(town, town->lots->len - 1)->middle);
    add_docks(town);
    count = MAX(3, count - (int)town->districts->len);
    for (int i = programme->wanted[KIND_TEMPLE] ? 0 : 1; i < count; i++)
        add_inner_district(town, kinds[i % G_N_ELEMENTS(kinds)]);
    add_suburbs(town, 1 + MIN(2, programme->size / CITY));
}

int
town_district_at(const Town *town, Vec at)
{
    gboolean is_suburb = town_remoteness(town, at) > 100;
    double distance;
    int nearest = find_nearest(town, at, is_suburb, &distance);

    return is_suburb && distance > 0.6 * town->radius ? -1 : nearest;
}

int
town_find_district(const Town *town, DistrictKind kind)
{
    for (int i = 0; i < (int)town->districts->len; i++)
        if (town_district(town, i)->kind == kind)
            return i;
    return -1;
}

int
town_style_of(const Town *town, int district)
{
    if (district >= 0)
        return town_district(town, district)->kind;
    return town->districts->len ? DISTRICT_SUBURB : STYLE_VILLAGE;
}
