/* A town, on a river or the sea or neither. */
#include "town.h"

#define SMALLEST_CORE 3

static int
core_radius(const Land *land, int side)
{
    return MAX(SMALLEST_CORE, round_off(mw_job_number(land->job, "core") * side));
}

static gboolean
choose_sides(Town *town, GError **error)
{
    Land *land = town->land;
    JsonArray *ways = mw_json_peek_array(mw_job_options(land->job), "ways");

    town->sea = side_named(mw_job_string(land->job, "sea"));
    for (guint i = 0; i < mw_json_length(ways); i++)
        town->ways |= ARM(side_named(json_array_get_string_element(ways, i)) & 3);

    int river = side_named(mw_job_string(land->job, "river"));
    guint barred = town->ways | (river < 0 ? 0 : ARM(river));

    if (town->sea >= 0 && barred & ARM(town->sea))
        return mw_fail(error, MW_ERROR_INVALID_PARAMS,
                       "the sea lies to the %s, so no way out and no river can",
                       mw_side_names[town->sea]);
    /* Unless it is told otherwise, a town is entered from the south. */
    barred |= town->ways ? 0 : ARM(MW_SOUTH);
    while (town->sea < 0 && g_strcmp0(land->map->environ, "coast") == 0) {
        int side = mw_rng_range(&land->rng, MW_NORTH, MW_WEST);

        if (barred == (NORTH_SOUTH | EAST_WEST))
            return mw_fail(error, MW_ERROR_INVALID_PARAMS,
                           "the ways out and the river leave no side for the sea");
        town->sea = barred & ARM(side) ? -1 : side;
    }
    if (!land->map->environ)
        mw_set_string(&land->map->environ, town->sea < 0 ? "grassland" : "coast");
    return TRUE;
}

static void
lay_ground(Land *land)
{
    Biome ground = biome_named(mw_job_string(land->job, "ground"));

    for (gsize i = 0; i < land_area(land); i++)
        land->cells[i].biome = ground;
}

gboolean
town_generate(MwJob *job, MwMap *map, GError **error)
{
    g_auto(Land) land = {0};

    if (!land_init(&land, job, map, town_usual_side(job), error))
        return FALSE;

    g_auto(Roads) roads = roads_new(&land);
    MwPoint radii = {core_radius(&land, map->width), core_radius(&land, map->height)};
    Town town = {&land, &roads, MIN(map->width, map->height), {map->width / 2, map->height / 2}};

    town.plaza_radius = town.shorter_side >= HUGE_TOWN ? 2 : 1;
    town.core = (MwRect){town.crossroads.x - radii.x, town.crossroads.y - radii.y, 2 * radii.x + 1,
                         2 * radii.y + 1};
    if (!choose_sides(&town, error))
        return FALSE;
    lay_ground(&land);
    town_lay_sea(&town);
    town_lay_river(&town);
    /* Before the streets, which then cross it only where a gate fits. */
    town_raise_wall(&town);
    town_lay_streets(&town);
    town_build_docks(&town);
    if (!town_place_buildings(&town, error))
        return FALSE;
    land_draw(&land);
    mw_job_title(job, map, town.sea < 0 ? "town" : "port");
    return TRUE;
}
