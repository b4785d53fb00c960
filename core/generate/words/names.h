/* Names for places. */
#pragma once

#include <mapwright/rng.h>
#include <mapwright/words.h>

/* Returns the static lists of data/names.json. */
const MwWords *mw_place_words(void);

/* Returns a new name for a kind of place, from the lists in data/names.json. */
char *mw_place_name(const char *kind, MwRng *rng);
