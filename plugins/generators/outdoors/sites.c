/* What the markers of open country lead to. */
#include "wilds.h"

#include <mapwright/names.h>

#define NEARBY 2
#define MOST_LEVELS 3
#define CASTLE_SIDE 35

/* A setting, and the list that names such a place. */
typedef struct {
    const char *setting, *names;
} Theme;

/* How large a town is: `usual`, but `larger` once in so many. */
typedef struct {
    const char *usual, *larger;
    int once_in;
    /* Its part of the names that the map hands down. */
    int names;
} Rank;

typedef struct {
    const char *tile;
    PoiKind interest;
    /* Of its own map. */
    const char *archetype;
    /* One of them is drawn. */
    Theme themes[4];
    Rank rank;
} Marker;

static const Rank capital_rank = {"huge", "vast", 5, 10};

static const Marker markers[] = {
    {"city", SETTLEMENT, "town", {{.names = "city"}}, {"large", "huge", 4, 6}},
    {"port", SETTLEMENT, "town", {{.names = "port"}}, {"medium", "large", 6, 3}},
    {"settlement", SETTLEMENT, "town", {{.names = "town"}}, {"medium", "large", 6, 3}},
    {"village", SETTLEMENT, "town", {{.names = "village"}}, {"small", "medium", 12, 1}},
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
    int sea = find_sea_side(land, at, cell->road);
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
    gboolean is_great = marker->interest == DUNGEON;

    plan->size_name = (is_great ? great : lesser)[mw_rng_range(&land->rng, 0, 3)];

    gboolean is_deep = is_great || mw_rng_chance(&land->rng, 1, 3);

    json_object_set_int_member(plan->options, "levels",
                               is_deep ? mw_rng_range(&land->rng, 1, MOST_LEVELS) : 1);
}

static const Marker *
find_marker(const char *tile)
{
    const Marker *marker = markers;

    while (marker->tile && !g_str_equal(marker->tile, tile))
        marker++;
    return marker;
}

static const Rank *
rank_of(const Place *place)
{
    return place->capital && is_town_tile(place->tile) ? &capital_rank
                                                       : &find_marker(place->tile)->rank;
}

void
wilds_name_places(Country *country)
{
    g_autoptr(MwNamer) namer = mw_namer_new(country->land->job);

    for (guint i = 0; i < country->places->len; i++) {
        Place *place = place_at(country->places, i);
        const Marker *marker = find_marker(place->tile);
        const Theme *theme = marker->archetype ? draw_theme(country->land, marker) : NULL;

        place->setting = theme ? theme->setting : NULL;
        place->realm = place->realm ? place->realm : country->realm;
        if (!place->name)
            place->name = mw_namer_next(namer, theme ? theme->names : place->tile, NULL);
    }
}

/* `names` is the sum of the parts of this town and those after it. */
static void
plan_town(const Country *country, guint index, int *names, MwSitePlan *plan)
{
    Land *land = country->land;
    const Place *place = place_at(country->places, index);
    const Rank *rank = rank_of(place);
    g_autoptr(MwNamer) namer = mw_namer_new(land->job);

    plan->size_name = mw_rng_chance(&land->rng, 1, rank->once_in) ? rank->larger : rank->usual;
    describe_town(land, place->at, plan->options);
    if (place->capital) {
        json_object_set_boolean_member(plan->options, "castle", TRUE);
        json_object_set_int_member(plan->options, "wallChance", 100);
    }
    gazetteer_list_nearby(land, country->places, index, plan->options);
    mw_namer_portion(namer, rank->names, *names);
    mw_namer_hand_down(namer, NULL, plan->options);
    *names -= rank->names;
}

void
wilds_open_sites(Country *country)
{
    Land *land = country->land;
    int names = 0;

    for (guint i = 0; i < country->places->len; i++)
        names += rank_of(place_at(country->places, i))->names;
    for (guint i = 0; i < country->places->len; i++) {
        const Place *place = place_at(country->places, i);
        const Marker *marker = find_marker(place->tile);

        land_mark(land, place->at, 1, place->tile, marker->interest);
        if (!marker->archetype)
            continue;

        g_autoptr(JsonObject) options = json_object_new();
        MwSitePlan plan = {marker->archetype, .options = options, .title = place->name};

        if (place->setting)
            json_object_set_string_member(options, "setting", place->setting);
        if (g_str_equal(marker->archetype, "town"))
            plan_town(country, i, &names, &plan);
        else if (g_str_equal(marker->archetype, "castle"))
            plan.width = plan.height = CASTLE_SIDE;
        else
            describe_underground(land, marker, &plan);
        mw_map_add_link(land->map, place->at, mw_job_add_site(land->job, land->map, &plan));
    }
}
