/* The archetypes that are built above ground: building, castle and upper-floor. */
#pragma once

#include "../floor-job.h"

#include <mapwright/storeys.h>

#define USUAL_LEAST_PLAN 8

typedef struct {
    MwJob *job;
    MwMap *map;
    const char *kind;
    gboolean is_castle;
    /* May be NULL. */
    const MwFootprint *footprint;
    MwFloorPlan *plan;
    MwStairwells stairs;
} Building;

/* generate.c */

/* Makes the ground floor or the upper floor of that environ; or all floors, if the options say what
 * they hold. */
gboolean building_generate(MwJob *job, MwMap *map, const char *kind, gboolean upper,
                           GError **error);

/* sites.c */

void building_add_upper_floor(const Building *building);
gboolean building_has_floor_below(const Building *building);
void building_add_floor_below(const Building *building);
void building_set_title(const Building *building);

/* request.c */

/* Returns whether the options say anything of rooms, floors, features or creatures. */
gboolean building_is_requested(MwJob *job);

/* Returns a new array of the MwRoomRequest in the option `rooms`, or NULL. */
GArray *building_read_rooms(MwJob *job, GError **error);

/* footprint.c */

/* Returns whether the options say what shape it has or where its door is. */
gboolean building_has_footprint(MwJob *job);

/* Returns the new footprint that the options give, or NULL. It puts that in the request, with a
 * size that suits if none was asked for. */
MwFootprint *building_read_footprint(MwJob *job, const MwProgramme *programme,
                                     MwBuildingRequest *request, GError **error);

/* floors.c */

/* Makes a map for every floor. */
gboolean building_generate_floors(Building *building, const MwPlanSetting *setting,
                                  const MwBuildingRequest *sized, GError **error);
