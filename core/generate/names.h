/* Names for places. */
#pragma once

#include <mapwright/rng.h>

/* Returns a new name for a kind of place, from the lists in data/names.json. */
char *mw_place_name(const char *kind, MwRng *rng);
