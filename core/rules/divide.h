#pragma once

#include <mapwright/rooms.h>

/* Fills in the zones' kinds, features and boxes, and the id of each cell's. */
void mw_zoning_divide(MwZoning *zoning, const MwWalkMap *walk);
