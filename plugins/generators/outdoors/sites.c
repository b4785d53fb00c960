/* What the markers of open country lead to. */
#include "wilds.h"

#define NEARBY 2
#define MOST_LEVELS 3

typedef struct {
    const char *tile;
    PoiKind interest;
    /* Of its own map, and the list that names it. */
    const char *archetype, *size, *names;
} Marker;

static const Marker markers[] = {
    {"city", SETTLEMENT, "town", "large", "town"},
    {"port", SETTLEMENT, "town", "medium", "port"},
    {"settlement", SETTLEMENT, "town", "medium", "town"},
    {"village", SETTLEMENT, "town", "small", "town"},
    {"castle", LANDMARK, "castle", "medium", "castle"},
    {"dungeon", DUNGEON, "dungeon", "medium", "dungeon"},
    {"ruins", LANDMARK, "dungeon", "medium", "ruins"},
    {"cave-entrance", LANDMARK, "cave", "medium", "cave"},
    {"mine", LANDMARK, "cave", "medium", "mine"},
    {NULL, LANDMARK},
};

/* Returns the side on which the nearest river passes, other than the sea's; or -1. */
static int
find_river_side(const Land *land, MwPoint at, int sea)
{
    MwRect window = land_window(land, at, NEARBY);
    int least = G_MAXINT;
    int best = -1;

    MW_FOR_CELLS (near, window) {
        const Cell *cell = land_at(land, near);
        int reach[4] = {at.y - near.y, near.x - at.x, near.y - at.y, at.x - near.x};

        for (int side = 0; side < 4 && cell->river && !cell->blank; side++) {
            int cost = 4 * mw_steps_between(at, near) - reach[side];

            if (side != sea && reach[side] > 0 && cost < least) {
                least = cost;
                best = side;
            }
        }
    }
    return best;
}

/* A town has its ways out, its river and its sea on the sides where this map shows them. */
static void
describe_town(const Land *land, MwPoint at, JsonObject *options)
{
    const Cell *cell = land_at(land, at);
    int sea = wilds_sea_side(land, at, cell->road);
    int river = find_river_side(land, at, sea);
    JsonArray *ways = cell->road ? mw_json_add_array(options, "ways") : NULL;
    Biome ground = cell->biome == TAIGA ? SNOW : class_of(cell);

    for (MwDirection side = MW_NORTH; side <= MW_WEST; side++)
        if (cell->road & ARM(side))
            json_array_add_string_element(ways, mw_side_names[side]);
    json_object_set_string_member(options, "river", river < 0 ? "none" : mw_side_names[river]);
    if (sea >= 0)
        json_object_set_string_member(options, "sea", mw_side_names[sea]);
    if (ground == SNOW || ground == DESERT || cell->biome == SAVANNA)
        json_object_set_string_member(options, "ground",
                                      biomes[ground == GRASS ? SAVANNA : ground].name);
}

void
wilds_open_sites(Land *land, const GArray *places)
{
    for (guint i = 0; i < places->len; i++) {
        Place place = g_array_index(places, Place, i);
        const Marker *marker = markers;

        while (marker->tile && !g_str_equal(marker->tile, place.tile))
            marker++;
        land_mark(land, place.at, 1, place.tile, marker->interest);
        if (!marker->archetype)
            continue;

        g_autoptr(JsonObject) options = json_object_new();
        int side = mw_preset_side(marker->size);
        MwSitePlan plan = {marker->archetype, side, side, options, .label = marker->names};

        if (g_str_equal(marker->archetype, "town"))
            describe_town(land, place.at, options);
        else if (!g_str_equal(marker->archetype, "castle"))
            json_object_set_int_member(options, "levels", mw_rng_range(&land->rng, 1, MOST_LEVELS));
        mw_map_add_link(land->map, place.at, mw_job_add_site(land->job, land->map, &plan));
    }
}
