#include "key.h"

#include "key-parts.h"

static const char *const directions[] = {
    "north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest", NULL};

const MwOption town_nearby_site = {.type = MW_OPTION_OBJECT,
                                   .fields = (const MwOption[]){
                                       {"name", .required = TRUE},
                                       {"type", .required = TRUE, .help = "The tile of its marker"},
                                       {"setting"},
                                       {"direction", .required = TRUE, .choices = directions},
                                       {"miles", MW_OPTION_INT, .required = TRUE, .max = 1000000},
                                       {0},
                                   }};

/* The places first and then the people, so that each avoids the words of the one before. */
static void
name_places(const Key *key, MwNamer *namer)
{
    for (guint i = 0; i < key->places->len; i++) {
        Building *place = key->places->pdata[i];

        place->title = mw_namer_next(namer, place->tile, NULL);
    }
    for (guint i = 0; i < key->places->len; i++) {
        Building *place = key->places->pdata[i];

        if (place->has_inside || mw_grammar_list_for(key->grammar, "concern", place->tile))
            place->keeper = mw_namer_next(namer, "person", NULL);
    }
}

static void
write_story(const Key *key)
{
    JsonObject *neighbour = key_nearest_settlement(key);
    guint mark = mw_grammar_mark(key->grammar);

    if (neighbour)
        key_set_site(key, neighbour);
    g_free(key->map->story);
    key->map->story = g_strdup(mw_grammar_sentence(key->grammar, "story"));
    mw_grammar_forget(key->grammar, mark);
}

static void
set_text(JsonObject *feature, const char *field, const char *text)
{
    if (text && *text)
        json_object_set_string_member(feature, field, text);
}

static void
describe_keeper(Key *key, const Building *place, JsonObject *feature)
{
    guint mark = mw_grammar_mark(key->grammar);
    const char *manner = key_say(key, "manner", NULL);
    gboolean is_of_trade = mw_rng_chance(&key->rng, 2, 3);

    key_set_other(key, place, mw_rng_range(&key->rng, 0, G_MAXINT16));
    set_text(feature, "keeper", place->keeper);
    set_text(feature, "trait",
             key_join(key, manner, key_say(key, "concern", is_of_trade ? place->tile : NULL)));
    mw_grammar_forget(key->grammar, mark);
}

/* Says the most telling thing about where it stands that is true, and has not been said. */
static const char *
say_where(const Key *key)
{
    static const char *const lists[] = {"landmark", "district", "street"};
    const char *sentence = "";

    for (guint i = 0; i < G_N_ELEMENTS(lists) && !*sentence; i++)
        sentence = key_say(key, "where", lists[i]);
    return sentence;
}

static void
write_place(Key *key, guint index)
{
    const Building *place = key->places->pdata[index];
    const District *district = key_district(key, place);
    JsonObject *feature = mw_map_add_feature(key->map, "place", NULL);
    guint mark = mw_grammar_mark(key->grammar);

    key_survey_place(key, place);

    const char *look = key_say(key, "look", place->tile);

    mw_json_set_point(feature, place->door);
    json_object_set_int_member(feature, "number", index + 1);
    set_text(feature, "name", place->title);
    set_text(feature, "type", place->tile);
    set_text(feature, "district", district ? district->name : NULL);
    set_text(feature, "text", key_join(key, look, say_where(key)));
    if (place->keeper)
        describe_keeper(key, place, feature);
    key_add_rumours(key, place, feature);
    mw_grammar_forget(key->grammar, mark);
}

void
town_write_key(MwJob *job, MwMap *map, MwNamer *namer, GArray *buildings, const GArray *districts)
{
    g_autoptr(GPtrArray) places = g_ptr_array_new();
    g_autoptr(GPtrArray) sites = g_ptr_array_new();
    g_autoptr(GHashTable) said = g_hash_table_new(g_str_hash, g_str_equal);
    Key key = {job,          map,           buildings,
               districts,    places,        mw_rng(mw_job_seed(job), "key"),
               .said = said, .sites = sites};
    g_autoptr(MwGrammar) grammar = mw_grammar_new(key_words(), NULL, &key.rng);

    key.grammar = grammar;
    mw_grammar_set(grammar, mw_namer_culture(namer), NULL);
    key_choose_places(&key);
    name_places(&key, namer);
    key_survey_town(&key);
    key_gather_sites(&key);
    write_story(&key);
    for (guint i = 0; i < places->len; i++)
        write_place(&key, i);
    g_free(key.sights);
}
