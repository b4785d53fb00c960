/* What the markers of open country lead to. */
#include "wilds.h"

#define NEARBY 2
#define MOST_LEVELS 3
#define CASTLE_SIDE 35

/* A setting, and the list that names such a place. */
typedef struct {
    const char *setting, *names;
} Theme;

typedef struct {
    const char *tile;
    PoiKind interest;
    /* Of its own map. Only a town has a fixed preset. */
    const char *archetype, *size;
    /* One of them is drawn. */
    Theme themes[4];
} Marker;

static const Marker markers[] = {
    {"city", SETTLEMENT, "town", "large", {{.names = "town"}}},
    {"port", SETTLEMENT, "town", "medium", {{.names = "port"}}},
    {"settlement", SETTLEMENT, "town", "medium", {{.names = "town"}}},
    {"village", SETTLEMENT, "town", "small", {{.names = "town"}}},
    {"castle", LANDMARK, "castle", .themes = {{.names = "castle"}}},
    {"dungeon", DUNGEON, "dungeon",
     .themes = {{"crypt", "dungeon"}, {"prison", "prison"}, {"lair", "lair"}}},
    {"ruins", LANDMARK, "dungeon",
     .themes = {{"fortress", "ruined-fortress"},
                {"temple", "ruined-temple"},
                {"wizard-tower", "ruined-tower"}}},
    {"cave-entrance", LANDMARK, "cave", .themes = {{.names = "cave"}}},
    {"mine", LANDMARK, "dungeon", .themes = {{"mine", "mine"}}},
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

static const Theme *
draw_theme(Land *land, const Marker *marker)
{
    int count = 1;

    while (marker->themes[count].names)
        count++;
    return &marker->themes[mw_rng_range(&land->rng, 0, count - 1)];
}

/* A land's dungeon is its great adventure, and what lies under a landmark is mostly an evening's.
 */
static void
describe_underground(Land *land, const Marker *marker, MwSitePlan *plan)
{
    static const char *const great[] = {"medium", "large", "large", "huge"};
    static const char *const lesser[] = {"small", "small", "medium", "large"};

    plan->size_name =
        (marker->interest == DUNGEON ? great : lesser)[mw_rng_range(&land->rng, 0, 3)];
    json_object_set_int_member(plan->options, "levels", mw_rng_range(&land->rng, 1, MOST_LEVELS));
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
        const Theme *theme = draw_theme(land, marker);
        MwSitePlan plan = {marker->archetype, .options = options, .label = theme->names,
                           .size_name = marker->size};

        if (theme->setting)
            json_object_set_string_member(options, "setting", theme->setting);
        if (g_str_equal(marker->archetype, "town"))
            describe_town(land, place.at, options);
        else if (g_str_equal(marker->archetype, "castle"))
            plan.width = plan.height = CASTLE_SIDE;
        else
            describe_underground(land, marker, &plan);
        mw_map_add_link(land->map, place.at, mw_job_add_site(land->job, land->map, &plan));
    }
}
