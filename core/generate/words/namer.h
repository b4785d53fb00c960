/* What the host needs to make a job's namer. */
#pragma once

#include <mapwright/names.h>

/* Returns a new namer for a map with these checked options. `title` is what the map is called
 * already, or NULL. */
MwNamer *mw_namer_for(JsonObject *options, guint64 seed, const char *title);

MwNamer *mw_namer_ref(MwNamer *namer);
