/* The physical geography of a map that has no guide. */
#include "land.h"

void
terrain_shape(Land *land)
{
    climate_shape(land, TRUE);
    rivers_trace(land, 1);
}
