/* How many of each noun a zone has. */
#include "explain.h"

#define MOST_THINGS 48

void
things_add(GArray *things, const Survey *survey, MwPoint at)
{
    const char *noun = noun_at(survey, at);
    MwMeaning meaning = meaning_at(survey, at);
    const MwCatalogTile *tile = mw_catalog_find(mw_walk_tile(survey->walk, at)->name);
    guint i = 0;

    /* A large prop counts once, at its first piece. */
    if (mw_catalog_fact(tile, "size") && !g_str_has_suffix(tile->name, "-a"))
        return;
    if ((meaning == MW_MEANING_FLOOR && !tile_has_fact(survey, at, "litter")) ||
        meaning == MW_MEANING_DOOR || meaning == MW_MEANING_WALL || g_str_equal(noun, "none"))
        return;
    while (i < things->len && !g_str_equal(g_array_index(things, Thing, i).noun, noun))
        i++;
    if (i == MOST_THINGS)
        return;
    if (i == things->len)
        g_array_append_vals(things, &(Thing){noun}, 1);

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
