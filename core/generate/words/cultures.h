/* The cultures of data/cultures/, each of which is read when it is first needed. */
#pragma once

#include "name-forms.h"

/* Returns the place of an id among mw_cultures(), or -1. `id` may be NULL. */
int mw_culture_index(const char *id);

/* Returns the static forms (MwNameForm) of a kind of name in the culture at `index`, or NULL. */
const GArray *mw_culture_forms(int index, const char *kind);
