/* Writes the options of a town or of open country. regions.json has the option for each word. */
#include "requirements.h"

#include <string.h>

/* Of a map whose main land the text names, in percent. */
#define LEAST_MAIN_LAND 15

typedef struct {
    Reading *reading;
    /* The table of options by word. */
    const char *table;
    gboolean is_town;
    /* The shortest side that the options need. */
    int least_side;
    /* The lands that the text gives no side. */
    GPtrArray *unplaced;
} Region;

static int
count_of(Reading *reading, const Phrase *phrase, const Token *token)
{
    if (token != phrase->head)
        return 1;
    if (phrase->count && phrase->count->class == W_NUMBER)
        return reading_draw(reading, phrase->count);
    return group_count(reading, phrase, NULL);
}

static void
write_amounts(Reading *reading, JsonObject *amounts, const char *amount)
{
    g_autoptr(GList) names = amounts ? json_object_get_members(amounts) : NULL;
    guint step = g_strcmp0(amount, "few") == 0 ? 0 : g_strcmp0(amount, "many") == 0 ? 2 : 1;

    for (GList *name = names; name; name = name->next)
        json_object_set_member(
            reading->plan, name->data,
            json_array_dup_element(mw_json_peek_array(amounts, name->data), step));
}

/* Sets the option that counts the thing. Returns whether that holds it to the number. */
static gboolean
write_count(Region *region, JsonObject *entry, int count, gboolean stated)
{
    JsonObject *plan = region->reading->plan;
    const char *building = mw_json_peek_string(entry, "building");
    const char *option = mw_json_peek_string(entry, "count");

    if (building) {
        JsonObject *buildings = mw_json_peek_object(plan, "buildings");

        json_object_set_int_member(buildings ? buildings : mw_json_add_object(plan, "buildings"),
                                   building, count);
    } else if (option && (stated || !count)) {
        /* "Two towns and three villages" are five settlements. */
        json_object_set_int_member(plan, option, count + mw_json_peek_int(plan, option, 0));
    }
    return region->is_town && stated && (building || option);
}

static JsonObject *
lands_of(Reading *reading)
{
    JsonObject *lands = mw_json_peek_object(reading->plan, "lands");

    return lands ? lands : mw_json_add_object(reading->plan, "lands");
}

/* Gives a land the side that it asks for, or if that is taken or NULL, the nearest that is free. */
static void
write_land(Reading *reading, const char *land, const char *side)
{
    JsonArray *sides = mw_json_peek_array(meaning(NULL, NULL), "sides");
    int count = (int)mw_json_length(sides);
    int first = mw_rng_range(&reading->rng, 0, count - 1);

    for (int i = 0; i < count; i++)
        if (g_strcmp0(side, json_array_get_string_element(sides, i)) == 0)
            first = i;
    for (int i = 0; i < count && (!side || mw_json_member(lands_of(reading), side)); i++)
        side = json_array_get_string_element(sides, (first + i) % count);
    json_object_set_string_member(lands_of(reading), side, land);
}

static void
write_other_lands(Region *region)
{
    const char *main = mw_json_peek_string(region->reading->plan, "biome");

    for (guint i = 0; i < region->unplaced->len; i++) {
        const char *land = region->unplaced->pdata[i];

        /* An island has its sea. */
        if (g_strcmp0(land, main) != 0 &&
            (!g_str_equal(land, "water") || reading_is_for(region->reading, "wilderness")))
            write_land(region->reading, land, NULL);
    }
}

static void
write_place(Reading *reading, const char *kind, int count, const Token *side)
{
    JsonArray *places = mw_json_peek_array(reading->plan, "places");
    JsonObject *place =
        mw_json_push_object(places ? places : mw_json_add_array(reading->plan, "places"));

    json_object_set_string_member(place, "kind", kind);
    json_object_set_int_member(place, "count", count);
    if (side)
        json_object_set_string_member(place, "side", side->value);
}

static void
ask_for(Region *region, Phrase *phrase, Token *token, JsonObject *entry, Requirement *requirement)
{
    Reading *reading = region->reading;
    gboolean is_head = token == phrase->head;
    Token *count = is_head ? phrase->count : NULL;
    Token *side = phrase->sides[0];
    const char *land = mw_json_peek_string(entry, "land");
    const char *place = mw_json_peek_string(entry, "place");
    const char *at = mw_json_peek_string(entry, "at");
    gboolean stated = count && count->class == W_NUMBER;
    int number = count_of(reading, phrase, token);

    mw_json_merge(reading->plan, mw_json_peek_object(entry, "yes"));
    write_amounts(reading, mw_json_peek_object(entry, "amount"),
                  count && count->class == W_AMOUNT ? count->value : token->amount);
    if (write_count(region, entry, number, stated && (number > 1 || !token->han)))
        requirement->most = number;
    if (land && side && !(g_str_equal(land, "water") && reading_is_for(reading, "island")))
        write_land(reading, land, side->value);
    else if (land && !side && phrase != reading->subject &&
             !g_ptr_array_find_with_equal_func(region->unplaced, land, g_str_equal, NULL))
        g_ptr_array_add(region->unplaced, (gpointer)land);
    /* Chinese has no plural, and "cities" on a region are several. */
    if (place && !count && token->han && !side && !(phrase->classes & ADJECTIVES))
        number = 2;
    if (place && !reading_is_for(reading, "world"))
        write_place(reading, place, number, side);
    if (place || mw_json_member(entry, "building") || mw_json_member(entry, "count"))
        requirement->least = stated ? number : MIN(number, 2);
    else if (!stated && token->plural)
        requirement->least = 2;
    if (count)
        count->used = !stated || requirement->least == number;
    if (at && side && is_compass_point(side->value))
        json_object_set_string_member(reading->plan, at, side->value);
    /* "A river from east to west" reaches both edges. */
    if (side && phrase->sides[1] && !land && !place && is_compass_point(side->value) &&
        is_compass_point(phrase->sides[1]->value)) {
        requirement->edges[0] = side;
        requirement->edges[1] = phrase->sides[1];
    } else {
        requirement->side = side;
    }
    region->least_side = (int)MAX(region->least_side, mw_json_peek_int(entry, "side", 0));
}

static void
read_word(Region *region, Phrase *phrase, Token *token)
{
    Reading *reading = region->reading;
    JsonObject *entry = meaning(region->table, token->value);
    JsonArray *tiles = mw_json_peek_array(meaning("regionTiles", token->value), "tiles");
    gboolean wanted = token->class != W_LACKING && !phrase->negation;

    if (!tiles || (token->class == W_MOOD && (!entry || !wanted)) ||
        (region->is_town && mw_json_member(meaning("places", token->value), "closeUp")))
        return;
    /* "Snowy mountains" are one land, and a "port town" is one place. */
    if (!region->is_town && token != phrase->head && phrase->head && phrase != reading->subject &&
        meaning_string("countries", phrase->head->value, "land") &&
        !g_str_equal(meaning_string("countries", phrase->head->value, "land"), "water")) {
        token->used = token->class == W_MOOD;
        return;
    }

    /* A town's river is water like its sea, so it cannot be told to be absent by that. */
    if (wanted && mw_json_member(entry, "tiles"))
        tiles = mw_json_peek_array(entry, "tiles");

    Requirement *requirement = require_tiles(reading, phrase, tiles, token->value);

    phrase_means(phrase, token, "%s%s", wanted ? "" : "no ", token->value);
    if (wanted) {
        ask_for(region, phrase, token, entry, requirement);
        return;
    }
    requirement->least = requirement->most = 0;
    mw_json_merge(reading->plan, mw_json_peek_object(entry, "no"));
    write_count(region, entry, 0, TRUE);
    if (phrase->negation)
        phrase->negation->used = TRUE;
}

/* "A swamp region", "a region of swamp" and "a snowy island" are mostly that. */
static void
read_main_land(Region *region, int i)
{
    Reading *reading = region->reading;
    Phrase *phrase = phrase_at(reading, i);
    int subject = phrase_index(reading, reading->subject);
    WordClass link;

    if (phrase->negation || phrase->sides[0] || mw_json_member(reading->plan, "biome") ||
        (i != subject && phrase_container(reading, subject, &link) != i))
        return;
    for (Token *token = phrase->first; token < phrase->end; token++) {
        JsonObject *entry = meaning("countries", token->value);
        const char *archetype = mw_json_peek_string(entry, "archetype");

        if (archetype && reading_is_for(reading, "wilderness")) {
            reading->archetype = archetype;
            token->used = TRUE;
        }
        if (!mw_json_member(entry, "biome") || reading_is_for(reading, "world"))
            continue;
        mw_json_copy_member(reading->plan, entry, "biome");
        require_tiles(reading, phrase,
                      mw_json_peek_array(meaning("regionTiles", token->value), "tiles"),
                      token->value)
            ->least_share = LEAST_MAIN_LAND;
    }
}

/* In "hills with a mine to the north" the hills are there too. */
static void
share_sides(Reading *reading)
{
    for (int i = 2; i < phrase_count(reading); i++) {
        Phrase *phrase = phrase_at(reading, i);

        if (phrase_is(reading, i - 1, ONE(W_WITH)) && phrase_is(reading, i - 2, ONE(W_PLACE)) &&
            phrase - 2 != reading->subject && !phrase[-2].sides[0])
            phrase[-2].sides[0] = phrase->sides[0];
    }
}

/* A world has cities, towns and ports, but as many as it needs and where they suit it. One that is
 * told more than that is made as one great island. */
static void
settle_world(Reading *reading)
{
    static const char *const usual[] = {"city", "settlement", "port", NULL};

    for (int i = 0; i < phrase_count(reading) && reading_is_for(reading, "world"); i++) {
        const Phrase *phrase = phrase_at(reading, i);
        const char *place = phrase_is(reading, i, NOUNS) && phrase->head
                                ? meaning_string("countries", phrase->head->value, "place")
                                : NULL;

        if (place && (!g_strv_contains(usual, place) || phrase->negation || phrase->sides[0] ||
                      (phrase->count && phrase->count->class == W_NUMBER)))
            reading->archetype = "island";
    }
}

/* "An elven village" has elven names. */
static void
read_culture(Reading *reading)
{
    JsonObject *cultures = meaning("cultures", "byWord");
    g_autoptr(GList) words = json_object_get_members(cultures);
    g_autofree char *said =
        reading->subject ? g_ascii_strdown(phrase_words(reading, reading->subject), -1) : NULL;

    for (GList *word = said ? words : NULL; word; word = word->next) {
        const char *found = strstr(said, word->data);

        if (found && (found == said || !g_ascii_isalpha(found[-1])) &&
            !g_ascii_isalpha(found[strlen(word->data)]))
            json_object_set_string_member(reading->plan, "culture",
                                          mw_json_peek_string(cultures, word->data));
    }
}

gboolean
region_write(Reading *reading, GError **error)
{
    gboolean is_town = reading_is_for(reading, "town");
    g_autoptr(GPtrArray) unplaced = g_ptr_array_new();
    Region region = {reading, is_town ? "towns" : "countries", is_town, .unplaced = unplaced};
    JsonArray *size = mw_json_peek_array(reading->place, "size");

    positions_attach(reading, TRUE);
    share_sides(reading);
    settle_world(reading);
    read_culture(reading);
    if (!reading_is_for(reading, "world"))
        mw_json_merge(reading->plan, mw_json_peek_object(reading->place, "options"));
    for (int i = 0; i < phrase_count(reading); i++) {
        Phrase *phrase = phrase_at(reading, i);
        gboolean of_map = phrase <= reading->subject || phrase->class == W_TRAIT;

        if (phrase_is(reading, i, STRANGE | ONE(W_CHAT)))
            continue;
        if (!is_town)
            read_main_land(&region, i);
        for (Token *token = phrase->first; token < phrase->end; token++) {
            if (ONE(token->class) & (NOUNS | ONE(W_TRAIT) | ONE(W_LACKING) | ONE(W_MOOD)))
                read_word(&region, phrase, token);
            else if (token->class != W_LEVELS && (of_map || token->class != W_SIZE) &&
                     !phrase->negation && !reading_take(reading, phrase, token, error))
                return FALSE;
        }
    }
    write_other_lands(&region);
    /* A town that counts its houses takes the size that they need. */
    if (!mw_json_member(reading->plan, "houses") || reading->sides)
        reading_choose_size(reading, meaning("sizes", "country"), size);
    else
        reading_scale(reading);
    if (reading->width && !reading->size_is_asked) {
        reading->width = MAX(reading->width, region.least_side);
        reading->height = MAX(reading->height, region.least_side);
    }
    return TRUE;
}
