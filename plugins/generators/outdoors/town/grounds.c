/* What lies between the buildings, and the small things that stand on it. */
#include "town.h"

#define EAVES 0.62
#define SAILS 1.3

static void
set_use(Town *town, const Lot *lot, Use use)
{
    MW_FOR_CELLS (at, lot->box)
        if (town_at(town, at)->lot == lot->number)
            town_at(town, at)->use = use;
}

/* Trodden earth before the door and between the wings, with a cart or a haystack on it. */
static void
lay_farmyard(Town *town, const Lot *lot)
{
    MwPoint ahead = mw_point_step((MwPoint){lot->box.x, lot->box.y}, lot->facing, 2);
    MwRect yard =
        mw_rect_union(lot->box, (MwRect){ahead.x, ahead.y, lot->box.width, lot->box.height});

    yard = mw_rect_intersect(yard, town->bounds);
    MW_FOR_CELLS (at, yard) {
        Plot *plot = town_at(town, at);

        if (plot->is & (IS_WATER | IS_SHORE) || plot->use != USE_WILD)
            continue;
        plot->use = USE_YARD;
        if (!plot->lot && !(plot->is & (IS_UNBUILDABLE | IS_COVERED)) &&
            mw_rng_chance(town->rng, 1, 4))
            plot->ornament = mw_rng_chance(town->rng, 2, 3) ? HAYSTACK : CART;
    }
}

void
town_lay_yards(Town *town)
{
    /* Some of the houses that covered cells have been taken away. */
    for (gsize i = 0, area = land_area(town->land); i < area; i++)
        town->plots[i].is &= ~IS_COVERED;
    for (guint i = 0; i < town->lots->len; i++) {
        const Lot *lot = town_lot(town, i);

        if (lot->is_removed || !lot->shape)
            continue;
        if (!town_has_roof(town, lot)) {
            set_use(town, lot, lot->kind == KIND_GRAVEYARD ? USE_GRAVES : USE_YARD);
            continue;
        }
        town_flag_around(town, lot, 0.3, IS_COVERED);
        town_flag_around(town, lot, lot->kind == KIND_WINDMILL ? SAILS : EAVES, IS_BESIDE_BUILDING);
    }
    for (guint i = 0; i < town->lots->len; i++) {
        const Lot *lot = town_lot(town, i);

        if (!lot->is_removed && lot->kind == KIND_FARM && lot->frontage.street < 0)
            lay_farmyard(town, lot);
        if (!lot->is_removed && lot->kind == KIND_CASTLE) {
            MW_FOR_CELLS (at, lot->box)
                town_at(town, at)->use = USE_YARD;
        }
    }
}

/* Where houses are close, no grass grows between them; and a square reaches to their walls. */
static void
tread(Town *town, MwPoint at)
{
    Plot *plot = town_at(town, at);

    if (plot->use != USE_WILD || plot->is & (IS_WATER | IS_GREEN) || plot->remoteness > 104)
        return;

    gboolean is_built = plot->lot || plot->is & IS_BESIDE_BUILDING;

    if (is_built && town_sides(town, at, IS_SQUARE))
        plot->use = USE_PAVING;
    else if (plot->remoteness <= town->dense &&
             (is_built || __builtin_popcount(town_sides(town, at, IS_BESIDE_BUILDING)) >=
                              (plot->is & IS_STREET ? 1 : 2)))
        plot->use = USE_YARD;
}

static gboolean
is_bare(const Plot *plot)
{
    return !plot->lot && !plot->ornament &&
           !(plot->is & (IS_WATER | IS_WALL | IS_DOCK | IS_COVERED | IS_MARKED | IS_DESTINATION));
}

/* Stalls stand in loose rows round the main square. Others have a statue, or a cart. */
static Ornament
furnish_square(Town *town, MwPoint at)
{
    const Programme *programme = town->programme;

    if (town_sides(town, at, IS_SQUARE) != (NORTH_SOUTH | EAST_WEST) ||
        town_sides(town, at, IS_MARKED))
        return NO_ORNAMENT;
    for (guint i = 1; i < town->squares->len; i++)
        if (is_same_cell(at, vec_cell(VEC_AT(town->squares, i))))
            return STATUE;
    if (town->built[KIND_MARKET] && !programme->is_exact[KIND_MARKET] && at.y % 2 &&
        vec_distance(vec_of_cell(at), town->middle) < 1.6 * town->square_radius)
        return mw_rng_chance(town->rng, 3, 5) ? STALL : NO_ORNAMENT;
    return mw_rng_chance(town->rng, 1, 18) ? CART : NO_ORNAMENT;
}

static Ornament
choose_ornament(Town *town, MwPoint at, int trees)
{
    const Plot *plot = town_at(town, at);
    int chance = 0;

    if (plot->is & IS_STREET)
        return plot->is & IS_SQUARE ? furnish_square(town, at) : NO_ORNAMENT;
    if (plot->use == USE_FALLOW)
        return mw_rng_chance(town->rng, 1, 45) ? HAYSTACK : NO_ORNAMENT;
    if (plot->use == USE_PAVING)
        return mw_rng_chance(town->rng, 1, 25) ? CART : NO_ORNAMENT;
    if (plot->use == USE_WILD)
        chance = plot->hedge              ? 5
                 : plot->is & IS_SHORE    ? 6 + trees
                 : plot->is & IS_RESERVED ? 0
                                          : 10 * trees / (plot->remoteness < 130 ? 7 : 14);
    else if (plot->use == USE_YARD)
        chance = plot->is & IS_BESIDE_BUILDING ? 4 : 30;
    else if (plot->use == USE_PASTURE)
        chance = 1;
    return chance && mw_rng_chance(town->rng, chance, 100) ? TREE : NO_ORNAMENT;
}

/* Makes courts of the yards that cannot be walked to, since every open cell must be in reach. */
static void
close_courts(Town *town)
{
    gsize area = land_area(town->land);
    g_autofree guint8 *open = g_malloc(area);

    for (gsize i = 0; i < area; i++) {
        const Plot *plot = &town->plots[i];
        gboolean is_solid = (plot->lot && town_has_roof(town, town_lot(town, plot->lot - 1))) ||
                            (plot->is & IS_WALL && !(plot->is & (IS_STREET | IS_WATER))) ||
                            (town->land->cells[i].biome == DEEP_WATER && !(plot->is & IS_DOCK));

        open[i] = is_solid ? 0 : NORTH_SOUTH | EAST_WEST;
    }
    for (guint i = 0; i < town->lots->len; i++)
        if (!town_lot(town, i)->is_removed)
            open[land_index(town->land, town_lot(town, i)->door)] = NORTH_SOUTH | EAST_WEST;

    g_auto(Areas) areas = areas_find(town->bounds, open);
    guint reached = areas.labels[land_index(town->land, town->start)];

    for (gsize i = 0; i < area; i++) {
        Plot *plot = &town->plots[i];

        if (!areas.labels[i] || areas.labels[i] == reached)
            continue;
        if (plot->is & IS_WATER)
            town->land->cells[i].biome = DEEP_WATER;
        else
            plot->use =
                plot->use == USE_YARD || plot->use == USE_PAVING || plot->is & IS_BESIDE_BUILDING
                    ? USE_COURT
                    : USE_COURT_GARDEN;
        plot->ornament = NO_ORNAMENT;
        plot->hedge = 0;
    }
}

void
town_finish_grounds(Town *town)
{
    int trees = town_countryside(mw_job_string(town->land->job, "ground"))->trees;

    MW_FOR_CELLS (at, town->bounds) {
        tread(town, at);
        if (is_bare(town_at(town, at)))
            town_at(town, at)->ornament = choose_ornament(town, at, trees);
    }
    close_courts(town);
}
