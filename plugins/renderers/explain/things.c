/* What tiles are called in a sentence, and how many of each a zone has. */
#include "explain.h"

#include <string.h>

#define MOST_THINGS 48
#define LONGEST_NOUN 60

/* A catalog tile is called by its name, without "interior-" or a variant's number, unless the name
 * begins with one of these. */
static const struct {
    const char *prefix, *noun;
} renamings[] = {
    {"blood", "bloodstain"},
    {"cave-mouth", "cave mouth"},
    {"coast-", "coast"},
    {"counter-till", "till"},
    {"counter", "counter"},
    {"deepWater", "deep water"},
    {"dock-", "dock"},
    {"door", "door"},
    {"floorAlt", "floor"},
    {"mountain", "mountains"},
    {"river-bridge", "bridge"},
    {"river-ford", "ford"},
    {"river-", "river"},
    {"road-", "road"},
    {"snow-hills", "snowy hills"},
    {"snow-mountain", "snowy mountains"},
    {"stairsDown", "stairs down"},
    {"stairsUp", "stairs up"},
    {"town-gate", "gate"},
    {"town-wall", "town wall"},
    {"town-water-gate", "water gate"},
    {"treasure", "treasure pile"},
    {"volcanic", "volcanic rock"},
    {"wall-", "wall"},
};

/* Nouns that are measured in cells, and those that are the same for one and for many. */
static const char *const masses[] = {"bar",  "bridge", "counter", "deep water", "dock", "grass",
                                     "lava", "pool",   "rubble",  "water",      NULL};
static const char *const plurals[] = {"barracks",    "ruins",     "stables", "standing stones",
                                      "stairs down", "stairs up", NULL};

static char *
name_catalog_tile(const char *name)
{
    name += g_str_has_prefix(name, "interior-") ? strlen("interior-") : 0;
    for (guint i = 0; i < G_N_ELEMENTS(renamings); i++)
        if (g_str_has_prefix(name, renamings[i].prefix))
            return g_strdup(renamings[i].noun);
    return g_strchomp(g_strdelimit(g_strdup(name), "-0123456789", ' '));
}

GPtrArray *
things_name(const MwMap *map, const MwMap *flat)
{
    GPtrArray *nouns = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) named = g_hash_table_new(g_str_hash, g_str_equal);

    for (guint i = 1; i < map->palette->len; i++)
        if (mw_map_tile(map, i)->name)
            g_hash_table_add(named, mw_map_tile(map, i)->name);
    g_ptr_array_add(nouns, g_strdup("void"));
    for (guint i = 1; i < flat->palette->len; i++) {
        const MwTile *tile = mw_map_tile(flat, i);

        /* Flattening lends a nameless tile a name, and not every feature is a table. */
        if (!g_hash_table_contains(named, tile->name))
            g_ptr_array_add(nouns,
                            g_strdelimit(g_strdup(mw_meaning_name(tile->meaning)), "-", ' '));
        else if (mw_catalog_find(tile->name))
            g_ptr_array_add(nouns, name_catalog_tile(tile->name));
        else
            g_ptr_array_add(nouns, report_clip(tile->name, LONGEST_NOUN));
    }
    return nouns;
}

void
things_add(GArray *things, const Survey *survey, MwPoint at)
{
    const char *noun = noun_at(survey, at);
    MwMeaning meaning = meaning_at(survey, at);
    guint i = 0;

    if ((meaning == MW_MEANING_FLOOR && !g_str_equal(noun, "rubble")) ||
        meaning == MW_MEANING_DOOR || g_str_equal(noun, "none"))
        return;
    while (i < things->len && !g_str_equal(g_array_index(things, Thing, i).noun, noun))
        i++;
    if (i == MOST_THINGS)
        return;
    if (i == things->len)
        g_array_append_vals(things, &(Thing){noun, meaning}, 1);

    Thing *thing = &g_array_index(things, Thing, i);

    if (thing->count < MOST_SPOTS)
        thing->spots[thing->count] = at;
    thing->count++;
}

void
things_write(const GArray *things, JsonObject *owner)
{
    JsonArray *list = mw_json_add_array(owner, "features");

    for (guint i = 0; i < things->len; i++) {
        const Thing *thing = &g_array_index(things, Thing, i);
        JsonObject *entry = mw_json_push_object(list);

        json_object_set_string_member(entry, "name", thing->noun);
        json_object_set_int_member(entry, "count", thing->count);

        JsonArray *spots = mw_json_add_array(entry, "at");

        for (guint j = 0; j < MIN(thing->count, MOST_SPOTS); j++)
            mw_json_set_point(mw_json_push_object(spots), thing->spots[j]);
    }
}

char *
things_phrase(JsonObject *feature)
{
    const char *noun = mw_json_peek_string(feature, "name");
    int count = (int)mw_json_peek_int(feature, "count", 0);
    int stem = (int)strlen(noun) - 1;

    if (g_strv_contains(masses, noun))
        return count == 1 ? g_strdup(noun) : g_strdup_printf("%s (%d cells)", noun, count);
    if (g_strv_contains(plurals, noun))
        return count == 1 ? g_strdup(noun) : g_strdup_printf("%d %s", count, noun);
    if (count == 1)
        return g_strdup_printf("%s %s", words_article(noun), noun);
    if (g_str_has_suffix(noun, "shelf"))
        return g_strdup_printf("%d %.*sves", count, stem, noun);
    if (g_str_has_suffix(noun, "sis"))
        return g_strdup_printf("%d %.*ses", count, stem - 1, noun);
    if (stem > 0 && noun[stem] == 'y' && !strchr("aeiou", noun[stem - 1]))
        return g_strdup_printf("%d %.*sies", count, stem, noun);
    return g_strdup_printf("%d %s%s", count, noun, g_str_has_suffix(noun, "s") ? "" : "s");
}
