/* Joins the parts of a name, and refuses what reads badly. */
#pragma once

#include "name-forms.h"

/* What still fits beside a marker on a map, in bytes. */
#define MW_LONGEST_NAME 28

/* Writes the name into `out`, and returns whether it is fit for use: short, easy to say, not rude,
 * and none of the known places in data/cultures/avoided.json. */
gboolean mw_spell_name(const MwNamePart *const *parts, guint count, char out[MW_LONGEST_NAME + 1]);
