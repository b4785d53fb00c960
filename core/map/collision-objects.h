/* What the files that change a map's collision objects need from collisions.c. */
#pragma once

#include "collision-choice.h"

#include <mapwright/collisions.h>

/* Adds the outlines with which an object blocks, on a layer with that verdict. Returns its own. */
MwVerdict mw_collisions_outline(MwCollisions *collisions, const MwLayer *layer, MwVerdict of_layer,
                                const MwObject *object, GArray *outlines);
