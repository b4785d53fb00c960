/* What is said of each place: a line of text, and what lies round a town. Both follow from the map.
 */
#include "places.h"

#include <math.h>

#define NEARBY_TOWNS 3
#define NEARBY_OTHERS 4
#define LEAST_ROADS_TO_TELL 3

static const struct {
    const char *tile, *text;
} openings[] = {
    {"city", "A city"},
    {"settlement", "A market town"},
    {"port", "A port"},
    {"village", "A village"},
    {"castle", "A castle"},
    {"dungeon", "A way underground"},
    {"ruins", "Ruins"},
    {"cave-entrance", "A cave"},
    {"mine", "A mine"},
    {"camp", "A camp"},
    {"standing-stones", "Standing stones"},
    {"watchtower", "A watchtower"},
    {"graveyard", "A burial ground"},
    {"oasis", "An oasis"},
    {"lighthouse", "A lighthouse"},
};

/* The first of these that a place has within `radius` cells says where it is. */
static const struct {
    LandformType type;
    int radius;
    const char *word;
} settings[] = {
    {LANDFORM_ISLAND, 0, "on"},   {LANDFORM_CAPE, 0, "on"},    {LANDFORM_BAY, 1, "on"},
    {LANDFORM_LAKE, 1, "by"},     {LANDFORM_SEA, 1, "by"},     {LANDFORM_RIVER, 1, "on"},
    {LANDFORM_FOREST, 0, "in"},   {LANDFORM_MARSH, 0, "in"},   {LANDFORM_DESERT, 0, "in"},
    {LANDFORM_RANGE, 1, "below"}, {LANDFORM_RIVER, 2, "near"}, {LANDFORM_FOREST, 1, "beside"},
    {LANDFORM_BAY, 2, "near"},    {LANDFORM_LAKE, 2, "near"},  {LANDFORM_RANGE, 2, "near"},
};

static const char *const grounds[BIOMES] = {
    [SNOW_HILLS] = "in snowy hills", [BADLANDS] = "in the badlands", [HILLS] = "in the hills",
    [GLACIER] = "on the ice",        [TAIGA] = "among pines",        [SNOW] = "in the snow",
    [SWAMP] = "in the marshes",      [DESERT] = "in the desert",     [JUNGLE] = "in the jungle",
    [SAVANNA] = "on the savanna",    [FOREST] = "in the woods",      [GRASS] = "in open country",
    [FARMLAND] = "among fields",
};

static int
square_distance(MwPoint a, MwPoint b)
{
    return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y);
}

static int
miles_between(const Land *land, MwPoint a, MwPoint b)
{
    int miles =
        round_off(sqrt(square_distance(a, b)) * mw_map_cell_feet(land->map) / FEET_PER_MILE);

    return MAX(miles, 1);
}

/* Returns the nearest of the eight points of the compass. The tangent of 22.5 degrees is 5/12. */
static const char *
direction_to(MwPoint from, MwPoint to)
{
    static const char *const points[3][3] = {{"northwest", "north", "northeast"},
                                             {"west", "north", "east"},
                                             {"southwest", "south", "southeast"}};
    MwPoint off = {to.x - from.x, to.y - from.y};
    int column = 12 * abs(off.x) <= 5 * abs(off.y) ? 1 : 2 * (off.x > 0);
    int row = 12 * abs(off.y) <= 5 * abs(off.x) ? 1 : 2 * (off.y > 0);

    return points[row][column];
}

static void
append_name(GString *text, const char *words, const char *name, LandformType type)
{
    name_append(g_string_append_c(g_string_append(text, words), ' '), name, type);
}

static void
append_setting(GString *text, const Geography *geography, MwPoint at)
{
    const Cell *cell = land_at(geography->land, at);

    for (guint i = 0; i < G_N_ELEMENTS(settings); i++) {
        const Landform *found = geography_near(geography, settings[i].type, at, settings[i].radius);

        if (!found)
            continue;
        append_name(g_string_append_c(text, ' '), settings[i].word, found->name, found->type);
        if (found->type <= LANDFORM_LAKE &&
            (found = geography_near(geography, LANDFORM_RIVER, at, 1)))
            append_name(text, " and", found->name, found->type);
        return;
    }
    if (cell->shore || grounds[cell->biome])
        g_string_append(g_string_append_c(text, ' '),
                        cell->shore ? "on the shore" : grounds[cell->biome]);
}

/* Returns the nearest of `towns` that is not the place itself, or NULL. */
static const Place *
find_nearest(const GPtrArray *towns, const Place *place)
{
    const Place *best = NULL;

    for (guint i = 0; i < towns->len; i++) {
        const Place *town = towns->pdata[i];

        if (town != place &&
            (!best || square_distance(town->at, place->at) < square_distance(best->at, place->at)))
            best = town;
    }
    return best;
}

static void
describe(GString *text, const Geography *geography, const GPtrArray *towns, const Place *place)
{
    const Land *land = geography->land;
    int roads = __builtin_popcount(land_at(land, place->at)->road);
    const Place *town = place->capital ? NULL : find_nearest(towns, place);

    for (guint i = 0; i < G_N_ELEMENTS(openings); i++)
        if (g_str_equal(openings[i].tile, place->tile))
            g_string_assign(text, openings[i].text);
    if (place->capital && place->realm) {
        append_name(g_string_truncate(text, 0), "The capital of", place->realm, LANDFORM_NONE);
        g_string_append_c(text, ',');
    }
    append_setting(text, geography, place->at);
    if (roads >= LEAST_ROADS_TO_TELL) {
        g_string_append(text, roads == 4 ? ", where four roads meet" : ", where three roads meet");
    } else if (town) {
        int miles = miles_between(land, town->at, place->at);

        g_string_append_printf(text, ", %d mile%s %s", miles, miles == 1 ? "" : "s",
                               direction_to(town->at, place->at));
        append_name(text, " of", town->name, LANDFORM_NONE);
    }
    g_string_append_c(text, '.');
}

static gboolean
is_secret(const Place *place)
{
    return mw_json_peek_bool(place->source, "secret", FALSE);
}

void
gazetteer_write(const Geography *geography, const GArray *places)
{
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(GPtrArray) towns = g_ptr_array_new();

    for (guint i = 0; i < places->len; i++)
        if (is_town_tile(place_at(places, i)->tile) && !is_secret(place_at(places, i)))
            g_ptr_array_add(towns, place_at(places, i));
    for (guint i = 0; i < places->len; i++) {
        const Place *place = place_at(places, i);
        JsonObject *feature = mw_map_add_feature(geography->land->map, "place", NULL);
        const char *said = mw_json_peek_string(place->source, "text");

        mw_json_set_point(feature, place->at);
        json_object_set_string_member(feature, "name", place->name);
        json_object_set_string_member(feature, "type", place->tile);
        if (place->capital)
            json_object_set_boolean_member(feature, "capital", TRUE);
        if (is_secret(place))
            json_object_set_boolean_member(feature, "secret", TRUE);
        if (place->realm)
            json_object_set_string_member(feature, "realm", place->realm);
        if (!said)
            describe(text, geography, towns, place);
        json_object_set_string_member(feature, "text", said ? said : text->str);
    }
}

/* Keeps the `room` nearest places in `list`, in order. */
static void
keep_if_near(const Place **list, int room, const Place *place, MwPoint to)
{
    for (int i = 0; i < room && place; i++) {
        const Place *held = list[i];

        if (!held || square_distance(place->at, to) < square_distance(held->at, to)) {
            list[i] = place;
            place = held;
        }
    }
}

void
gazetteer_list_nearby(const Land *land, const GArray *places, guint index, JsonObject *options)
{
    const Place *nearest[NEARBY_OTHERS + NEARBY_TOWNS] = {0};
    MwPoint from = place_at(places, index)->at;
    JsonArray *list = mw_json_add_array(options, "nearby");

    for (guint i = 0; i < places->len; i++) {
        const Place *place = place_at(places, i);

        if (i == index || is_secret(place))
            continue;
        if (is_town_tile(place->tile))
            keep_if_near(nearest + NEARBY_OTHERS, NEARBY_TOWNS, place, from);
        else
            keep_if_near(nearest, NEARBY_OTHERS, place, from);
    }
    for (guint i = 0; i < G_N_ELEMENTS(nearest); i++) {
        if (!nearest[i])
            continue;

        JsonObject *entry = mw_json_push_object(list);

        json_object_set_string_member(entry, "name", nearest[i]->name);
        json_object_set_string_member(entry, "type", nearest[i]->tile);
        json_object_set_string_member(entry, "direction", direction_to(from, nearest[i]->at));
        json_object_set_int_member(entry, "miles", miles_between(land, from, nearest[i]->at));
        if (nearest[i]->setting)
            json_object_set_string_member(entry, "setting", nearest[i]->setting);
    }
}
