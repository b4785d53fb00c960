/* A world of realms, each of which opens into a map of the same land, towns and roads. */
#include "realms/realms.h"

static void
realm_clear(gpointer data)
{
    Realm *realm = data;

    g_clear_pointer(&realm->neighbours, g_array_unref);
    g_free(realm->name);
    g_free(realm->text);
}

static World
world_new(Land *land)
{
    World world = {land, geography_new(land), land_masses(land), roads_new(land)};

    roads_allow_passes(&world.roads);
    /* A road along the very shore would be lost in the coast's line. */
    world.roads.shore_cost = world.roads.costs[GRASS];
    world.reaches = roads_find_areas(&world.roads);
    world.owners = g_new0(guint, land_area(land));
    world.realms = g_array_set_size(g_array_new(FALSE, TRUE, sizeof(Realm)), 1);
    g_array_set_clear_func(world.realms, realm_clear);
    world.places = places_new();
    return world;
}

static void
world_clear(World *world)
{
    geography_clear(&world->geography);
    areas_clear(&world->masses);
    roads_clear(&world->roads);
    areas_clear(&world->reaches);
    g_clear_pointer(&world->order, g_array_unref);
    g_free(world->room);
    g_free(world->owners);
    g_free(world->nearest);
    g_array_unref(world->realms);
    g_array_unref(world->places);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(World, world_clear)

/* The party starts on the road beside the first capital, or else in the south. */
static void
choose_start(const World *world)
{
    Land *land = world->land;
    const Place *capital = world->places->len ? place_at(world->places, 0) : NULL;
    guint roads = capital ? land_at(land, capital->at)->road : 0;

    if (roads)
        land->map->start = mw_point_step(capital->at, g_bit_nth_msf(roads, -1), 1);
    else
        land_start_in_south(land, &world->masses);
}

static void
mark_places(const World *world)
{
    for (guint i = 0; i < world->places->len; i++) {
        const Place *place = place_at(world->places, i);

        land_mark(world->land, place->at, 1, place->tile,
                  is_town_tile(place->tile) ? SETTLEMENT : LANDMARK);
    }
}

gboolean
world_generate(MwJob *job, MwMap *map, GError **error)
{
    static const int sides[PRESETS] = {24, 36, 56, 80, 112};
    g_auto(Land) land = {0};

    if (!land_init_presets(&land, job, map, sides, sides[3], error))
        return FALSE;
    mw_set_string(&map->scale, "12 mi");
    terrain_shape(&land);

    g_auto(World) world = world_new(&land);

    geography_survey(&world.geography);
    world_rate_land(&world);
    world_grow_realms(&world);
    world_found_towns(&world);
    world_build_roads(&world);
    /* After the roads, so that none runs over them. */
    world_leave_ruins(&world);
    choose_start(&world);
    coast_lay_shoals(&land);
    mw_job_title(job, map, "world");
    world_name_all(&world);
    world_tell_story(&world);
    gazetteer_write(&world.geography, world.places);
    world_open_regions(&world);
    mark_places(&world);
    land_draw(&land);
    return TRUE;
}
