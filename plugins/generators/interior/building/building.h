/* The archetypes that are built above ground: building, castle and upper-floor. */
#pragma once

#include "../floor-job.h"

#define USUAL_LEAST_PLAN 8

/* Makes the ground floor or the upper floor of that environ. */
gboolean building_generate(MwJob *job, MwMap *map, const char *kind, gboolean upper,
                           GError **error);
