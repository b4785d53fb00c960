/* What the stages of a town's key share. */
#pragma once

#include "register.h"

#include <mapwright/grammar.h>
#include <mapwright/plugin.h>

typedef struct {
    MwJob *job;
    MwMap *map;
    GArray *buildings;
    const GArray *districts;
    /* Of Building: those that are listed, in the order of their numbers. */
    GPtrArray *places;
    MwRng rng;
    MwGrammar *grammar;
    /* The set of sentences that have been said. */
    GHashTable *said;
    /* For each entry of the map's palette, what key-facts.c takes it for. */
    guint *sights;
    /* Whether all of the town's water is the one or the other. */
    gboolean is_all_sea, is_all_river;
    /* Of JsonObject: the sites of `nearby`, in the order that rumours take them. */
    GPtrArray *sites;
    /* How many rumours there are of each sort. */
    guint site_rumours, local_rumours;
} Key;

static inline int
key_square_distance(MwPoint a, MwPoint b)
{
    return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y);
}

static inline const District *
key_district(const Key *key, const Building *building)
{
    return building->district < 0 ? NULL
                                  : &g_array_index(key->districts, District, building->district);
}

/* key-words.c */

/* Returns the static lists of data/words/town/. */
const MwWords *key_words(void);

/* Sets a variable to a name as it stands within a sentence, such as "the Temple of St Aldwin". */
void key_set_name(const Key *key, const char *variable, const char *name);

void key_set_number(const Key *key, const char *variable, int number);

/* Returns a sentence that has not been said yet, from the list PREFIX.KIND, or once that is used up
 * from PREFIX.any; or "". `kind` may be NULL. */
const char *key_say(const Key *key, const char *prefix, const char *kind);

/* Returns two sentences, of which either may be empty, as a text that the grammar owns. */
const char *key_join(const Key *key, const char *first, const char *second);

/* key-places.c */

/* Fills in `places`. */
void key_choose_places(Key *key);

/* key-facts.c. These tell the grammar what is true. */

void key_survey_town(Key *key);
void key_survey_place(const Key *key, const Building *place);

/* key-rumours.c */

void key_gather_sites(Key *key);

/* Returns the nearest of the sites that is a town, or NULL. */
JsonObject *key_nearest_settlement(const Key *key);

/* Sets the variables `site`, `miles` and `direction`. */
void key_set_site(const Key *key, JsonObject *site);

/* Sets `other` and `other-keeper` from a listed place that is not `place`, and returns it; or NULL.
 * Successive values of `turn` give different ones. */
const Building *key_set_other(const Key *key, const Building *place, guint turn);

void key_add_rumours(Key *key, const Building *place, JsonObject *feature);
