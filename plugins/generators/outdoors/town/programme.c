/* What a town must have, from its size and its options. */
#include "town.h"

/* A border this wide holds fields, and does not count toward the number of buildings. */
#define FIELD_MARGIN 5
#define FEWEST_BUILDINGS 3
/* A map too small for that border still holds a hamlet. */
#define HAMLET 7
#define CELLS_PER_HAMLET_BUILDING 45
/* More would make the map's JSON too large to read back. */
#define MOST_USUAL_BUILDINGS 60000
#define MOST_BUILDINGS 100000
#define CELLS_OF_SIDE_PER_FARM 20
#define SMALLEST_VILLAGE 28
#define USUAL_SIDE 64
/* With its share of the streets, the water and the fields. */
#define CELLS_PER_ASKED_BUILDING 42
#define BUILDINGS_PER_CASTLE 12
#define SHORTEST_WALLED_SIDE 22
/* Across fewer cells, the sea or a river would leave no room for the town. */
#define LEAST_ACROSS 7
#define LEAST_ACROSS_RIVER 9
#define LEAST_FOR_SEA_AND_RIVER 14

static gboolean
read_counts(MwJob *job, Programme *programme, GError **error)
{
    const Tables *tables = town_tables();
    JsonObject *asked = mw_json_peek_object(mw_job_options(job), "buildings");
    g_autoptr(GList) names = asked ? json_object_get_members(asked) : NULL;
    g_autoptr(GPtrArray) known = g_ptr_array_new();

    for (int i = 0; i < tables->kind_count && asked; i++) {
        int kind = tables->ranked[i];
        const char *tile = tables->kinds[kind].tile;

        if (kind == KIND_CASTLE)
            continue;
        g_ptr_array_add(known, (gpointer)tile);
        programme->is_exact[kind] = mw_json_member(asked, tile) != NULL;
        programme->wanted[kind] = (int)mw_json_peek_int(asked, tile, 0);
    }
    for (GList *name = names; name; name = name->next) {
        if (g_ptr_array_find_with_equal_func(known, name->data, g_str_equal, NULL))
            continue;

        g_autofree char *all = mw_text_join(known);

        return mw_fail(error, MW_ERROR_INVALID_PARAMS,
                       "buildings: a town has no \"%s\"; it has: %s", (const char *)name->data,
                       all);
    }
    programme->is_exact[KIND_CASTLE] = TRUE;
    programme->wanted[KIND_CASTLE] = mw_job_bool(job, "castle");
    programme->counts_homes = mw_json_member(mw_job_options(job), "houses") != NULL;
    if (!programme->counts_homes)
        return TRUE;
    if (programme->is_exact[KIND_HOUSE] || programme->is_exact[KIND_COTTAGE])
        return mw_fail(error, MW_ERROR_INVALID_PARAMS,
                       "houses counts houses and cottages, so buildings cannot count them too");
    programme->is_exact[KIND_HOUSE] = programme->is_exact[KIND_COTTAGE] = TRUE;
    programme->wanted[KIND_HOUSE] = mw_job_int(job, "houses");
    return TRUE;
}

static int
count_wanted(const Programme *programme)
{
    int total = 0;

    for (int kind = 0; kind < MOST_KINDS; kind++)
        total += programme->wanted[kind];
    return total;
}

int
town_usual_side(MwJob *job)
{
    Programme programme = {0};

    if (!read_counts(job, &programme, NULL) || count_wanted(&programme) > MOST_BUILDINGS)
        return SMALLEST_VILLAGE;

    double total = count_wanted(&programme) + 0.4 * programme.wanted[KIND_HOUSE] +
                   BUILDINGS_PER_CASTLE * programme.wanted[KIND_CASTLE];
    int side = 2 * FIELD_MARGIN + round_off(sqrt(total * CELLS_PER_ASKED_BUILDING));

    return CLAMP(side, programme.counts_homes ? SMALLEST_VILLAGE : USUAL_SIDE, 2048);
}

static int
usual_size(const Land *land)
{
    double inner = (double)MAX(land->bounds.width - 2 * FIELD_MARGIN, land->bounds.width / 3) *
                   MAX(land->bounds.height - 2 * FIELD_MARGIN, land->bounds.height / 3);
    int each = mw_job_int(land->job, "cellsPerBuilding");
    int hamlet = MIN(HAMLET, (int)(land_area(land) / MAX(each, CELLS_PER_HAMLET_BUILDING)));

    return CLAMP((int)(inner / each), MAX(FEWEST_BUILDINGS, hamlet), MOST_USUAL_BUILDINGS);
}

static void
want(Programme *programme, int kind, int count)
{
    if (!programme->is_exact[kind])
        programme->wanted[kind] += count;
}

/* Only a great city has two of a landmark. */
static int
weight_of(int index, int size)
{
    const Kind *kind = &town_tables()->kinds[index];

    return kind->shapes.count && size < 3 * CITY ? 0 : kind->weight;
}

/* Each kind appears once before any does twice. */
static void
want_extras(Land *land, Programme *programme, int size, int count)
{
    const Tables *tables = town_tables();
    g_autoptr(GArray) kinds = g_array_new(FALSE, FALSE, sizeof(int));
    int weights = 0;

    for (int kind = 0; kind < tables->kind_count; kind++) {
        if (tables->kinds[kind].weight && tables->kinds[kind].from <= size &&
            !programme->is_exact[kind])
            g_array_append_val(kinds, kind);
    }
    mw_rng_shuffle(&land->rng, kinds);
    for (guint i = 0; i < kinds->len && count > 0; i++, count--) {
        programme->wanted[g_array_index(kinds, int, i)]++;
        weights += weight_of(g_array_index(kinds, int, i), size);
    }
    for (; count > 0 && weights; count--) {
        const int *kind = (const int *)kinds->data;

        for (int draw = mw_rng_range(&land->rng, 0, weights - 1);
             (draw -= weight_of(*kind, size)) >= 0;)
            kind++;
        programme->wanted[*kind]++;
    }
}

static void
want_buildings(Land *land, Programme *programme)
{
    const Tables *tables = town_tables();
    int homes = programme->wanted[KIND_HOUSE];
    int size = programme->counts_homes ? homes + homes / 3 : usual_size(land);
    /* A few houses do not have a whole town's trades. */
    int left = programme->counts_homes
                   ? MIN(MIN(usual_size(land), homes / 2), MOST_BUILDINGS - count_wanted(programme))
                   : size;

    for (int i = 0; i < tables->kind_count; i++) {
        int index = tables->ranked[i];
        const Kind *kind = &tables->kinds[index];
        int count =
            (kind->from >= 0 && kind->from <= size) + (kind->every ? size / kind->every : 0);

        if (!kind->weight)
            want(programme, index, kind->environ ? MIN(count, MAX(0, left)) : MIN(count, 8));
        if (kind->environ && index != KIND_CASTLE &&
            !(programme->counts_homes && index == KIND_HOUSE))
            left -= programme->wanted[index];
    }

    double share = mw_job_number(land->job, "extraShare");
    int extras = (int)MAX(0, programme->counts_homes ? MIN(left, homes * share) : left * share);

    /* Homes fill what the extras leave. */
    int total = left + count_wanted(programme);

    want_extras(land, programme, size, extras);
    want(programme, programme->is_exact[KIND_HOUSE] ? KIND_COTTAGE : KIND_HOUSE,
         MAX(0, total - count_wanted(programme)));
    for (int kind = 0; kind < tables->kind_count; kind++)
        if (kind != KIND_FARM && kind != KIND_WATERMILL && kind != KIND_WINDMILL &&
            (tables->kinds[kind].environ || programme->is_exact[kind]))
            programme->size += programme->wanted[kind];
}

/* What a small place lacks by chance, it still gets if the chance is 100. */
static gboolean
is_lucky(Land *land, const char *option, gboolean is_large_enough)
{
    return land_chance(land, option) && (is_large_enough || mw_job_int(land->job, option) == 100);
}

static void
want_the_rest(Land *land, Programme *programme)
{
    int size = programme->size;
    int farms = (int)mw_json_peek_int(mw_job_options(land->job), "farms",
                                      land->side / CELLS_OF_SIDE_PER_FARM);
    gboolean has_fountain = mw_rng_chance(&land->rng, MIN(size, CITY), CITY) && size >= MARKET_TOWN;

    want(programme, has_fountain ? KIND_FOUNTAIN : KIND_WELL, 1);
    want(programme, KIND_GRAVEYARD, is_lucky(land, "graveyardChance", size >= MARKET_TOWN));
    want(programme, KIND_FARM, farms);
    want(programme, KIND_WATERMILL, programme->river >= 0 ? 1 + (size >= CITY) : 0);
    if (farms && (programme->river < 0 || size >= MARKET_TOWN))
        want(programme, KIND_WINDMILL, 1 + (size >= CITY));
    programme->is_walled = is_lucky(land, "wallChance", size >= TOWN) &&
                           MIN(land->bounds.width, land->bounds.height) >= SHORTEST_WALLED_SIDE;
}

static gboolean
choose_sea(Land *land, Programme *programme, GError **error)
{
    int river = side_named(mw_job_string(land->job, "river"));
    guint barred = programme->ways | (river < 0 ? 0 : ARM(river));
    int sea = side_named(mw_job_string(land->job, "sea"));

    if (sea >= 0 && barred & ARM(sea))
        return mw_fail(error, MW_ERROR_INVALID_PARAMS,
                       "the sea lies to the %s, so no way out and no river can",
                       mw_side_names[sea]);
    /* Unless it is told otherwise, a town is entered from the south. */
    barred |= programme->ways ? 0 : ARM(MW_SOUTH);
    while (sea < 0 && g_strcmp0(land->map->environ, "coast") == 0) {
        int side = mw_rng_range(&land->rng, MW_NORTH, MW_WEST);

        if (barred == (NORTH_SOUTH | EAST_WEST))
            return mw_fail(error, MW_ERROR_INVALID_PARAMS,
                           "the ways out and the river leave no side for the sea");
        sea = barred & ARM(side) ? -1 : side;
    }
    if (!land->map->environ)
        mw_set_string(&land->map->environ, sea < 0 ? "grassland" : "coast");
    programme->sea = sea >= 0 && land_side_length(land, CLOCKWISE(sea)) >= LEAST_ACROSS ? sea : -1;
    return TRUE;
}

/* Returns the side of the square that the river passes on, or -1. */
static int
choose_river(Land *land, const Programme *programme)
{
    const char *asked = mw_job_string(land->job, "river");
    int side = side_named(asked);
    int sea = programme->sea;

    if (!asked && (land_chance(land, "riverChance") || programme->wanted[KIND_WATERMILL])) {
        side = mw_rng_range(&land->rng, MW_NORTH, MW_WEST);
        /* A port's flows into its sea. */
        side = sea >= 0 && side % 2 == sea % 2 ? CLOCKWISE(side) : side;
    }
    if (side < 0 || land_side_length(land, CLOCKWISE(side)) < LEAST_ACROSS_RIVER ||
        (sea >= 0 && MIN(land->bounds.width, land->bounds.height) < LEAST_FOR_SEA_AND_RIVER))
        return -1;
    return side;
}

static guint
choose_ways(Land *land, const Programme *programme)
{
    int count = 2 + (programme->size >= MARKET_TOWN) + (programme->size >= TOWN);
    guint ways = programme->sea == MW_SOUTH ? 0 : ARM(MW_SOUTH);
    int first = mw_rng_range(&land->rng, MW_NORTH, MW_WEST);

    for (int i = 0; i < 4 && __builtin_popcount(ways) < count; i++)
        if ((first + i) % 4 != programme->sea)
            ways |= ARM((first + i) % 4);
    return ways;
}

static void
read_costs(MwJob *job, Programme *programme)
{
    const char *ground = mw_job_string(job, "ground");
    double step = mw_job_number(job, g_str_equal(ground, "desert") ? "desertCost"
                                     : g_str_equal(ground, "snow") ? "snowCost"
                                                                   : "grassCost");

    programme->winding = 1.2 / (0.6 + mw_job_number(job, "bendCost") / step);
    programme->bridge_cost = mw_job_number(job, "crossingCost") / step;
}

gboolean
town_read_programme(Land *land, Programme *programme, GError **error)
{
    JsonArray *ways = mw_json_peek_array(mw_job_options(land->job), "ways");

    for (guint i = 0; i < mw_json_length(ways); i++)
        programme->ways |= ARM(side_named(json_array_get_string_element(ways, i)) & 3);
    if (!read_counts(land->job, programme, error) || !choose_sea(land, programme, error))
        return FALSE;
    if (count_wanted(programme) > MOST_BUILDINGS)
        return mw_fail(error, MW_ERROR_LIMIT, "%d buildings are asked for; the most is %d",
                       count_wanted(programme), MOST_BUILDINGS);
    programme->river = choose_river(land, programme);
    want_buildings(land, programme);
    want_the_rest(land, programme);
    if (!programme->ways)
        programme->ways = choose_ways(land, programme);
    read_costs(land->job, programme);
    return TRUE;
}
