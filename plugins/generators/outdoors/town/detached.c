/* The castle, the farms and the mills choose their ground first, and then get a track to it. */
#include "town.h"

#define GUESSES 12
#define TRIES_PER_FARM 4
#define MOST_TRACKS_TRIED 6
#define FARM_REACH 4
#define NEAREST_FARM 135
#define MOST_MILL_TRACKS 40
#define LONGEST_MILL_TRACK 11

/* Builds a lot that fits, if a track can reach its door. */
static gboolean
build_with_track(Town *town, Lot *lot, double margin)
{
    MwRect around = mw_rect_intersect(mw_rect_grow(lot->box, 3), town->bounds);
    guint16 before[LONGEST_WING + 6][LONGEST_WING + 6];
    MwPoint step = mw_point_step(lot->door, lot->facing, 1);

    MW_FOR_CELLS (at, around)
        before[at.y - around.y][at.x - around.x] = town_at(town, at)->is;
    lot->district = -1;

    Lot *own = town_put_lot(town, lot);

    town_flag_around(town, own, margin, IS_RESERVED);
    if (town_lay_track(town, step, lot->facing)) {
        town->built[lot->kind]++;
        town_at(town, step)->is |= IS_DESTINATION;
        return TRUE;
    }
    town_remove_lot(town, own);
    MW_FOR_CELLS (at, around)
        town_at(town, at)->is = before[at.y - around.y][at.x - around.x];
    return FALSE;
}

static gboolean
is_within(const Town *town, MwRect box, int least, int most)
{
    for (int i = 0; i < 4; i++) {
        MwPoint corner = {box.x + i % 2 * (box.width - 1), box.y + i / 2 * (box.height - 1)};
        int remoteness = town_remoteness(town, vec_of_cell(corner));

        if (remoteness < least || remoteness > most)
            return FALSE;
    }
    return TRUE;
}

/* Where a detached building may stand: how far from an anchor, and between what remoteness. */
typedef struct {
    Vec anchor;
    int reach, least, most;
    /* What it faces. */
    Vec toward;
} Wish;

/* Tries ever larger squares of cells round the anchor. */
static gboolean
build_near(Town *town, Lot *lot, const Wish *wish)
{
    MwPoint anchor = vec_cell(wish->anchor);
    int tracks = 0;

    for (int ring = 0; ring <= wish->reach; ring++) {
        for (int i = 0; i < MAX(1, 8 * ring); i++) {
            MwDirection side = ring ? i / (2 * ring) : 0;
            MwPoint at = mw_point_step(mw_point_step(anchor, side, ring), CLOCKWISE(side),
                                       ring ? i % (2 * ring) - ring : 0);

            lot->facing = vec_side(vec_sub(wish->toward, vec_of_cell(at)));

            const Footprint *footprint = lot_footprint(lot);
            MwRect box = {at.x - footprint->width / 2, at.y - footprint->height / 2,
                          footprint->width, footprint->height};

            if (!is_within(town, box, wish->least, wish->most) ||
                !town_fit_lot_alone(town, lot, (MwPoint){box.x, box.y}, 0))
                continue;
            if (build_with_track(town, lot, 0.95))
                return TRUE;
            if (++tracks == MOST_TRACKS_TRIED + wish->reach)
                return FALSE;
        }
    }
    return FALSE;
}

/* Returns how many of the cells round a point are water or street. */
static int
count_clutter(const Town *town, Vec at, int radius)
{
    MwRect window = land_window(town->land, vec_cell(at), radius);
    int count = 0;

    MW_FOR_CELLS (each, window)
        count += town_is(town, each, IS_WATER | IS_STREET);
    return count;
}

/* At the edge of the town, between two main streets, with its gate toward the square. */
gboolean
town_place_castle(Town *town)
{
    const Shapes *shapes = &town->tables->kinds[KIND_CASTLE].shapes;
    int size = town->programme->size;
    int first = size >= 2 * CITY ? 0 : size >= TOWN ? 1 : 2;
    Wish wish = {town->middle, (int)MIN(town->radius, 30), 0, 97, town->middle};
    int least = G_MAXINT;

    town_relax_streets(town);
    for (int i = 0; i < 2 * GUESSES; i++) {
        Vec direction = vec_of_angle(random_between(town->rng, 0, 1));
        Vec at = vec_add(town_point_toward(town, direction, 1), direction,
                         -shapes->items[first]->depth * 0.7);
        int clutter = count_clutter(town, at, 7);

        if (clutter < least && town_holds(town, vec_cell(at))) {
            least = clutter;
            wish.anchor = at;
        }
    }
    for (int pass = 0; pass < 2; pass++) {
        for (int i = first; i < shapes->count; i++) {
            Lot lot = {.kind = KIND_CASTLE, .shape = shapes->items[i]};

            if (build_near(town, &lot, &wish))
                return TRUE;
        }
        /* A wall that has no room for it is drawn again, larger. */
        if (town->programme->is_walled && town->crowding < 2)
            return FALSE;
        wish.most = G_MAXUINT8;
        wish.reach = MIN(60, MAX(town->bounds.width, town->bounds.height));
    }
    return FALSE;
}

/* Rates a place in the fields: clear of the town, the water and the latest buildings there, and a
 * short way from a road. */
static double
rate_farmland(const Town *town, Vec at, guint first_lot)
{
    int remoteness = town_remoteness(town, at);
    double room = MAX(14, town->land->side / 4.0);

    if (remoteness < NEAREST_FARM || count_clutter(town, at, 2))
        return -1000.0 + remoteness;
    for (guint j = MAX(first_lot + 16, town->lots->len) - 16; j < town->lots->len; j++)
        room = MIN(room, vec_distance(at, town_lot(town, j)->middle));

    Vec road = town_nearest_street(town, at);

    return room - 0.8 * MAX(7, vec_distance(at, road)) -
           (town_is_across_river(town, at) != town_is_across_river(town, road) ? 10 : 0);
}

static Vec
find_farmland(Town *town, guint first_lot)
{
    Vec best = town->middle;
    double highest = -G_MAXDOUBLE;

    for (int i = 0; i < GUESSES; i++) {
        Vec at;

        at.x = random_between(town->rng, 4, town->bounds.width - 4);
        at.y = random_between(town->rng, 4, town->bounds.height - 4);

        double rating = rate_farmland(town, at, first_lot);

        best = rating > highest ? at : best;
        highest = MAX(highest, rating);
    }
    return best;
}

static void
place_in_fields(Town *town, int kind, guint first_lot)
{
    const Shapes *shapes = &town->tables->kinds[kind].shapes;
    int wanted = town->programme->wanted[kind];
    /* A hamlet's farms are no larger than its inn. */
    int first = town->programme->size < MARKET_TOWN ? shapes->count / 2 : 0;

    for (int i = 0; i < TRIES_PER_FARM * wanted && town->built[kind] < wanted; i++) {
        gboolean ends_road = kind == KIND_FARM && i < (int)town->road_ends->len;
        Wish wish = {ends_road
                         ? vec_add(VEC_AT(town->road_ends, i),
                                   vec_unit(vec_sub(VEC_AT(town->road_ends, i), town->middle)), 4)
                         : find_farmland(town, first_lot),
                     FARM_REACH + 2 * ends_road, 108, G_MAXUINT8};
        Lot lot = {.kind = kind, .mirrored = mw_rng_chance(town->rng, 1, 2)};

        wish.toward = town_nearest_street(town, wish.anchor);
        lot.shape = shapes->items[mw_rng_range(town->rng, first, shapes->count - 1)];
        lot.degrees = mw_rng_range(town->rng, -14, 14);
        build_near(town, &lot, &wish);
    }
}

/* With its back to the water. */
static gboolean
build_watermill(Town *town, Vec on_river, const Shape *shape, gboolean is_choosy, int *tracks)
{
    int river = town->programme->river;

    for (int bank = 0; bank < 2; bank++) {
        Lot lot = {
            .kind = KIND_WATERMILL, .shape = shape, .facing = bank ? river : OPPOSITE(river)};
        MwPoint at = vec_cell(on_river);

        while (town_is(town, at, IS_RIVER))
            at = mw_point_step(at, lot.facing, 1);

        const Footprint *footprint = lot_footprint(&lot);
        MwPoint corner = {at.x - (lot.facing == MW_WEST ? footprint->width - 1
                                  : river % 2           ? 0
                                                        : 1),
                          at.y - (lot.facing == MW_NORTH ? footprint->height - 1 : river % 2)};

        if (!town_fit_lot_alone(town, &lot, corner, IS_SHORE) ||
            (is_choosy &&
             vec_distance(lot.middle, town_nearest_street(town, lot.middle)) > LONGEST_MILL_TRACK))
            continue;
        if (build_with_track(town, &lot, 0.95))
            return TRUE;
        ++*tracks;
    }
    return FALSE;
}

/* Just outside the town and near a street if they can be, and then anywhere along the river. */
static void
place_watermills(Town *town)
{
    const Shapes *shapes = &town->tables->kinds[KIND_WATERMILL].shapes;
    guint length = town->river ? town->river->len : 0;
    guint first = mw_rng_range(town->rng, 0, (int)length);
    int tracks = 0;

    for (int pass = 0; pass < shapes->count + 2; pass++) {
        for (guint i = 0; i < length && tracks < MOST_MILL_TRACKS &&
                          town->built[KIND_WATERMILL] < town->programme->wanted[KIND_WATERMILL];
             i++) {
            Vec at = VEC_AT(town->river, (first + i) % length);
            int remoteness = town_remoteness(town, at);

            if ((pass || (remoteness > 108 && remoteness < 145)) &&
                build_watermill(town, at, shapes->items[MAX(0, pass - 2)], pass < 2, &tracks) &&
                pass < 2)
                i += length / 4;
        }
    }
}

void
town_place_farms_and_mills(Town *town)
{
    guint first_lot = town->lots->len;

    town_relax_streets(town);
    place_watermills(town);
    place_in_fields(town, KIND_FARM, first_lot);
    place_in_fields(town, KIND_WINDMILL, first_lot);
}
