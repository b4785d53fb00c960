/* Buildings that have shapes of their own take their pick of the streets before the houses do. */
#include "town.h"

/* Of one kind. Any more stand where houses would. */
#define MOST_LANDMARKS 40
#define FIRST_REACH 7
#define REACHES 3
/* In cells, for any but the first of a kind. */
#define LARGEST_LATER 14
/* No street is laid through a cell whose middle is this near to a chief landmark. */
#define PRECINCT 1.05

typedef struct {
    int street, hand;
    double along, distance;
} Candidate;

static int
compare_candidates(gconstpointer a, gconstpointer b)
{
    double difference = ((const Candidate *)a)->distance - ((const Candidate *)b)->distance;

    return (difference > 0) - (difference < 0);
}

/* Returns the new places beside streets that are within `reach`, the best first. */
static GArray *
find_candidates(const Town *town, Vec anchor, double reach)
{
    GArray *candidates = g_array_new(FALSE, FALSE, sizeof(Candidate));

    for (int i = 0; i < (int)town->streets->len; i++) {
        const Street *street = town_street(town, i);

        if (!mw_rect_contains(mw_rect_grow(street->cells, (int)reach), vec_cell(anchor)))
            continue;
        for (guint j = 0; j < street->line->len; j += street->rank == SQUARE_SIDE ? 1 : 2) {
            Vec off = vec_sub(anchor, VEC_AT(street->line, j));
            Candidate pair[2] = {{i, 1, j * LINE_STEP}};

            if (vec_dot(off, off) > reach * reach)
                continue;
            pair[0].distance = vec_length(off) + 1.5 * street->rank;
            pair[1] = pair[0];
            pair[1].hand = -1;
            g_array_append_vals(candidates, pair, 2);
        }
    }
    g_array_sort(candidates, compare_candidates);
    return candidates;
}

/* Builds the grandest shape that fits near the anchor, of those up to `most_area`. */
static Lot *
build_near(Town *town, int kind, Vec anchor, int most_area)
{
    const Shapes *shapes = &town->tables->kinds[kind].shapes;
    Lot lot = {.kind = kind, .mirrored = mw_rng_chance(town->rng, 1, 2)};
    int first = 0;

    while (first + 1 < shapes->count && shapes->items[first]->area > most_area)
        first++;
    for (int ring = 0; ring < REACHES; ring++) {
        g_autoptr(GArray) candidates = find_candidates(town, anchor, FIRST_REACH << ring);

        /* Farther away is better than much smaller. */
        for (int i = first; i < MIN(shapes->count, first + 1 + 3 * ring); i++) {
            lot.shape = shapes->items[i];
            for (guint j = 0; j < candidates->len; j++) {
                const Candidate *each = &g_array_index(candidates, Candidate, j);

                lot.frontage = town_frontage(town, each->street, each->along, each->hand);
                if (town_fit_lot(town, &lot)) {
                    lot.district = town_district_at(town, lot.middle);
                    town->built[kind]++;
                    return town_put_lot(town, &lot);
                }
            }
        }
    }
    return NULL;
}

/* The first few go to the districts that the kind favours, and the rest anywhere. */
static Vec
choose_anchor(Town *town, int kind)
{
    const Choices *districts = &town->tables->kinds[kind].districts;
    int skipped = 0;

    for (int i = 0; i < districts->count; i++) {
        int district = town_find_district(town, districts->items[i]);

        if (district >= 0 && skipped++ == town->built[kind])
            return vec_of_cell(town_district(town, district)->middle);
    }

    Vec direction = vec_of_angle(random_between(town->rng, 0, 1));

    return town_point_toward(
        town, direction,
        !town->districts->len && !town->built[kind] ? 0.2 : random_between(town->rng, 0.4, 0.85));
}

static int
largest_area(Town *town, int kind)
{
    /* The first temple is the largest of them, so that homes still make most of the town. */
    double growth = kind == KIND_TEMPLE || kind == KIND_GRAVEYARD ? 0.14 : 0.045;
    double area = (9 + growth * town->programme->size) * random_between(town->rng, 0.9, 1.25);

    return town->crowding ? 0 : (int)(town->built[kind] ? MIN(area, LARGEST_LATER) : area);
}

static void
place_kind(Town *town, int kind)
{
    for (int i = town->built[kind]; i < MIN(town->programme->wanted[kind], MOST_LANDMARKS); i++) {
        Vec anchor = choose_anchor(town, kind);

        build_near(town, kind, anchor, largest_area(town, kind));
    }
}

static Vec
place_chief(Town *town, int kind, Vec anchor)
{
    const Lot *lot = town->programme->wanted[kind]
                         ? build_near(town, kind, anchor, largest_area(town, kind))
                         : NULL;

    if (!lot)
        return anchor;
    town_flag_around(town, lot, PRECINCT, IS_RESERVED);
    return lot->middle;
}

void
town_place_chief_landmarks(Town *town)
{
    town_relax_streets(town);

    Vec temple = place_chief(town, KIND_TEMPLE, choose_anchor(town, KIND_TEMPLE));

    place_chief(town, KIND_TOWN_HALL, town->middle);
    place_chief(town, KIND_GRAVEYARD, vec_add(temple, vec_unit(vec_sub(temple, town->middle)), 4));
}

/* Puts a well or the like on the free cell that is nearest to the middle of a square. */
static gboolean
mark_square(Town *town, int kind, Vec middle)
{
    MwRect window = land_window(town->land, vec_cell(middle), (int)town->square_radius + 1);
    Lot lot = {.kind = kind, .frontage.street = -1};
    double least = G_MAXDOUBLE;

    MW_FOR_CELLS (at, window) {
        double distance = vec_distance(middle, vec_of_cell(at));

        if (distance < least && town_is(town, at, IS_SQUARE | IS_GREEN) &&
            !town_is(town, at, IS_MARKED) && !town_sides(town, at, IS_MARKED) &&
            town_sides(town, at, IS_STREET | IS_GREEN) == (NORTH_SOUTH | EAST_WEST)) {
            least = distance;
            lot.door = at;
        }
    }
    if (least == G_MAXDOUBLE)
        return FALSE;
    lot.box = (MwRect){lot.door.x, lot.door.y, 1, 1};
    lot.middle = vec_of_cell(lot.door);
    lot.district = town_district_at(town, lot.middle);
    town_at(town, lot.door)->is |= IS_MARKED;
    town_put_lot(town, &lot);
    town->built[kind]++;
    return TRUE;
}

static void
furnish_squares(Town *town)
{
    static const int kinds[] = {KIND_FOUNTAIN, KIND_WELL, KIND_MARKET};
    guint next = 0;

    for (guint i = 0; i < G_N_ELEMENTS(kinds) && town->squares->len; i++) {
        next = kinds[i] == KIND_MARKET ? 0 : next;
        while (town->built[kinds[i]] < town->programme->wanted[kinds[i]] &&
               (next < town->squares->len || town->programme->is_exact[kinds[i]]) &&
               mark_square(town, kinds[i], VEC_AT(town->squares, next % town->squares->len)))
            next++;
    }
}

void
town_place_landmarks(Town *town)
{
    town_relax_streets(town);
    for (guint i = 0; i < town->lots->len; i++)
        town_nudge_lot(town, town_lot(town, i));
    for (int i = 0; i < town->tables->kind_count; i++) {
        int kind = town->tables->ranked[i];

        if (town->tables->kinds[kind].shapes.count &&
            (kind >= NAMED_KINDS || kind == KIND_TEMPLE || kind == KIND_TOWN_HALL ||
             kind == KIND_GRAVEYARD))
            place_kind(town, kind);
    }
    furnish_squares(town);
}
