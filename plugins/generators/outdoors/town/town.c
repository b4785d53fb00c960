/* A town, on a river or the sea or neither. */
#include "town.h"

#include <mapwright/names.h>

/* After this many plans whose streets or wall found no way, a town does without its wall; and
 * after twice as many, without its river. */
#define PATIENCE 6
/* Each plan that has too little room is followed by a wider and denser one. */
#define MOST_CROWDING 3

typedef enum {
    PLANNED,
    NO_WAY,
    NO_ROOM,
} Outcome;

static void
clear_street(gpointer street)
{
    g_array_unref(((Street *)street)->line);
    g_free(((Street *)street)->name);
}

static void
clear_district(gpointer district)
{
    g_free(((District *)district)->name);
}

static Town
town_new(Land *land, const Programme *programme, int crowding)
{
    Biome ground = biome_named(mw_job_string(land->job, "ground"));
    Town town = {land,       town_tables(), programme,
                 &land->rng, land->bounds,  g_new0(Plot, land_area(land)),
                 crowding};

    for (gsize i = 0, area = land_area(land); i < area; i++)
        land->cells[i] = (Cell){.biome = ground};
    town.outline = g_array_new(FALSE, FALSE, sizeof(Vec));
    town.streets = g_array_new(FALSE, FALSE, sizeof(Street));
    town.lots = g_array_sized_new(FALSE, FALSE, sizeof(Lot), MIN(1000, 2 * programme->size));
    town.districts = g_array_new(FALSE, FALSE, sizeof(District));
    town.piers = g_array_new(FALSE, FALSE, sizeof(Pier));
    town.squares = g_array_new(FALSE, FALSE, sizeof(Vec));
    town.gates = g_array_new(FALSE, FALSE, sizeof(MwPoint));
    town.road_ends = g_array_new(FALSE, FALSE, sizeof(Vec));
    town.street_cells = g_array_new(FALSE, FALSE, sizeof(MwPoint));
    town.lanes_left = (int)mw_json_peek_int(mw_job_options(land->job), "lanes", G_MAXINT);
    g_array_set_clear_func(town.streets, clear_street);
    g_array_set_clear_func(town.districts, clear_district);
    town_prepare_lots(&town);
    return town;
}

static void
town_clear(Town *town)
{
    GArray *arrays[] = {town->outline,   town->river,       town->streets,     town->lots,
                        town->districts, town->piers,       town->squares,     town->gates,
                        town->road_ends, town->block_links, town->street_cells};

    for (guint i = 0; i < G_N_ELEMENTS(arrays); i++)
        if (arrays[i])
            g_array_unref(arrays[i]);
    g_clear_pointer(&town->router, mw_router_free);
    g_free(town->plots);
    g_free(town->sea_depths);
    g_free(town->blocks);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Town, town_clear)

/* Returns a kind of which fewer stand than were asked for, or NO_KIND. */
static int
find_shortage(const Town *town)
{
    for (int kind = 0; kind < town->tables->kind_count; kind++)
        if (town->programme->is_exact[kind] && town->built[kind] < town->programme->wanted[kind])
            return kind;
    return NO_KIND;
}

static Outcome
plan_town(Town *town)
{
    town_choose_form(town);
    town_lay_water(town);
    town_draw_outline(town);
    /* The wall has gates where it crosses these streets, and no later street crosses it. */
    if (!town_lay_main_streets(town) || (town->programme->is_walled && !town_raise_wall(town)))
        return NO_WAY;
    town_build_harbour(town);
    if (town->programme->wanted[KIND_CASTLE] && !town_place_castle(town))
        return NO_ROOM;
    town_choose_districts(town);
    town_place_chief_landmarks(town);
    town_lay_ring_streets(town);
    town_lay_lanes(town);
    town_place_farms_and_mills(town);
    town_place_landmarks(town);
    town_build_rows(town);
    town_grow_houses(town);
    town_assign_kinds(town);
    return find_shortage(town) == NO_KIND ? PLANNED : NO_ROOM;
}

static void
finish_town(Town *town)
{
    Land *land = town->land;
    int size = town->programme->size;
    g_autoptr(MwNamer) namer = mw_namer_new(land->job);

    town_prune_streets(town);
    town_lay_yards(town);
    town_lay_fields(town);
    town_finish_grounds(town);
    town_draw(town, mw_namer_culture(namer));
    mw_set_string(&land->map->scale, "20 ft");
    mw_namer_keep_all(namer);
    mw_job_title(land->job, land->map,
                 town->programme->sea >= 0 ? "port"
                 : size < MARKET_TOWN      ? "village"
                 : size < CITY             ? "town"
                                           : "city");
    town_write_labels(town);
    town_open_sites(town);
}

static gboolean
refuse(const Town *town, GError **error)
{
    int kind = find_shortage(town);

    if (kind == KIND_CASTLE)
        return mw_fail(error, MW_ERROR_INVALID_INPUT,
                       "the castle finds no room; try a larger size");
    return mw_fail(error, MW_ERROR_INVALID_INPUT, "%s: only %d of %d find room; %s",
                   town->tables->kinds[kind].tile, town->built[kind], town->programme->wanted[kind],
                   kind == KIND_WATERMILL && !town->river ? "they need a river"
                                                          : "try a larger size");
}

/* Gives up the wall, then the river, then the sea. Only a cramped map comes to this. */
static void
simplify(MwJob *job, Programme *programme)
{
    mw_job_warn(job, "the town has no room for its %s",
                programme->is_walled    ? "wall"
                : programme->river >= 0 ? "river"
                                        : "sea");
    if (programme->is_walled)
        programme->is_walled = FALSE;
    else if (programme->river >= 0)
        programme->river = -1;
    else
        programme->sea = -1;
}

gboolean
town_generate(MwJob *job, MwMap *map, GError **error)
{
    static const int preset_sides[PRESETS] = {28, 40, 64, 88, 116};
    g_auto(Land) land = {0};
    Programme programme = {0};
    int failures = 0;

    if (!land_init_presets(&land, job, map, preset_sides, town_usual_side(job), error) ||
        !town_read_programme(&land, &programme, error))
        return FALSE;
    for (int crowding = 0;;) {
        g_auto(Town) town = town_new(&land, &programme, crowding);
        Outcome outcome = plan_town(&town);

        if (outcome == PLANNED) {
            finish_town(&town);
            return TRUE;
        }
        if (outcome == NO_ROOM && crowding++ == MOST_CROWDING)
            return refuse(&town, error);
        if (outcome == NO_WAY && ++failures % PATIENCE == 0)
            simplify(job, &programme);
    }
}
